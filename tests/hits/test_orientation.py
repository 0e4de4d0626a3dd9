import csv
from math import log2

import pytest

from spacy_sentilex import SentilexError
from spacy_sentilex.hits import FallbackWarning, Orientation, Orienter, build_index, formula
from spacy_sentilex.hits.seeds import read_seeds
from spacy_sentilex.hits.tokens import FOLDING_VERSION, index_forms


def test_eq3_keeps_its_constant_and_eq5_drops_it():
    # Three to one beside the term, and three to one in the corpus: the term takes no side.
    assert formula.shrunk(30, 10, 300, 100).log_odds == pytest.approx(0)
    assert formula.eq5(30, 10, 300, 100).log_odds == pytest.approx(log2(3), abs=0.001)
    assert formula.shrunk(30, 10, 100, 100).log_odds == pytest.approx(log2(32 / 12))


@pytest.mark.parametrize("name", formula.FORMULAS)
def test_no_hits_are_neutral(name):
    assert formula.FORMULAS[name](0, 0, 900, 7) == Orientation()


def test_valence_grows_with_hits_and_stays_on_the_scale():
    valences = [formula.shrunk(hits, 0, 1000, 1000).valence for hits in (2, 3, 10, 100, 10**12)]
    assert 0 == valences[0] < valences[1] < 0.5 < valences[2] < valences[3] < valences[4] <= 5
    assert formula.shrunk(0, 100, 1000, 1000).valence == pytest.approx(-valences[3])


def test_folding_is_that_of_its_version():
    """If this fails, older indexes would miss: raise FOLDING_VERSION."""
    text = "Café, DON'T #happy_day sooooo جَمِيـلٌ أحسن مدرسة mli7 :))) 😀 @bob a.com/x 12 AB12345 !!!"
    folded = "café don't happy day so جميل احسن مدرسه mli7 :) 😀 @ @ @ @"
    assert (FOLDING_VERSION, index_forms([text, "", "\ud800\0x"])) == (1, [folded, "", "x"])


@pytest.mark.parametrize(
    ("language", "good", "bad"),
    [
        ("en", "#ZORBLAAAX", "quindle"),
        ("fr", "flouzard", "grouzard"),
        ("arq", "zegwi9", "bro9zi"),
        ("arq", "زغوق", "برقظ"),
        ("ar", "زغـــوق", "بَرقظ"),
    ],
)
def test_default_seeds_serve_each_language(index, language, good, bad):
    up, down = Orienter(index).orient([good, bad], language)
    assert (up[:2], down[:2]) == ((40, 0), (0, 40))
    assert down.valence < -1 < 1 < up.valence


def test_the_window_counts_the_words_between_in_either_order(tmp_path):
    gaps = [" x, " * gap for gap in range(13)]
    texts = [f"very nice {gap} excellent" for gap in gaps] + [f"poor {g} very nice" for g in gaps]
    build_index([*texts, "very x nice excellent"], tmp_path / "hits.db")
    for window in (0, 10):
        config = {"location": tmp_path / "hits.db", "seeds": "lsis", "window": window}
        assert Orienter(config).orient(["very_nice"])[0][:2] == (window + 1, window + 1)


@pytest.mark.parametrize(
    "phrase",
    [
        "",
        "!!!",
        '"',
        "😀",
        "\0",
        'a" OR "zorblax',
        "zorb*",
        "NEAR(a b)",
        "text:x",
        "@zorblax",
        "12",
    ],
)
def test_no_phrase_is_syntax_or_matches_everything(index, phrase):
    assert Orienter(index).orient([phrase]) == [Orientation()]


def test_a_seed_does_not_match_itself(index):
    assert Orienter(index).orient(["excellent", "really excellent"]) == [Orientation()] * 2


def test_a_language_that_the_corpus_lacks_has_no_hits(tmp_path):
    build_index(["zorblax great", "bad"], tmp_path / "hits.db")
    assert Orienter(tmp_path / "hits.db").orient(["زغوق"], "ar") == [Orientation()]


def test_a_corpus_with_no_seeds_is_reported(tmp_path):
    build_index(["zorblax table"], tmp_path / "hits.db")
    with pytest.warns(FallbackWarning, match="sentilex seeds"):
        assert Orienter(tmp_path / "hits.db").orient(["zorblax"]) == [None]


def test_the_papers_seeds():
    seeds = read_seeds("lsis")
    assert seeds["en"] == (("excellent",), ("poor",))
    assert list(map(len, seeds["ar"])) == [7, 7] and "مخيف" in seeds["ar"].negative
    assert seeds["fr"] == read_seeds("default")["fr"]


def test_own_seeds_are_folded_and_used(index):
    swapped = {"positive": ["TERRIBLE"], "negative": ["excellent"]}
    for seeds in (swapped, {"en": swapped}):
        assert Orienter({"location": index, "seeds": seeds}).orient(["zorblax"])[0].valence < -1


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"seeds": "turney"}, "no preset or file"),
        ({"seeds": {"positive": ["a"]}}, "positive and a negative"),
        ({"seeds": {"positive": "good", "negative": "bad"}}, "seeds takes"),
        ({"seeds": {"positive": ["!!"], "negative": ["b"]}}, "not a word"),
        ({"seeds": {"positive": ["a"], "negative": ["A"]}}, "both positive and negative"),
        ({"seeds": {"de": {}}}, "choose from"),
        ({"formula": "eq4"}, "choose from"),
        ({"window": -1}, "whole number"),
        ({"timeout": "5"}, "a number"),
        ({"backend": "bing"}, "no back end"),
        ({"options": {"field": "x"}}, "Wrong options"),
        ({"location": "http://127.0.0.1/x"}, "back end is sqlite"),
        ({"location": "absent.db"}, "sentilex index"),
        ({"api_key": "x"}, "environment variables"),
    ],
)
def test_wrong_settings(index, config, message):
    with pytest.raises(SentilexError, match=message):
        Orienter({"location": index} | config).open()


def test_picked_seeds_occur_in_messages_of_their_sign(sentilex, tmp_path):
    texts = ["wonderful, I love it", "awful, I hate it", "great, an awful horrible mess"] * 5
    (tmp_path / "own.tsv").write_text("wonderful\t3\nlove\t3\ngreat\t3\nawful\t-3\nhate\t-3\n")
    options = "--count", 2, "--lang", "en", "--model", tmp_path / "own.tsv"
    sentilex("seeds", "-", "-o", tmp_path / "seeds.csv", *options, input="\n".join(texts))
    seeds = read_seeds(tmp_path / "seeds.csv")["en"]
    assert list(map(set, seeds)) == [{"wonderful", "love"}, {"awful", "hate"}]
    with open(tmp_path / "seeds.csv", encoding="utf-8-sig") as rows:
        assert {row["seed"]: row["uses"] for row in csv.DictReader(rows)}["awful"] == "10"
