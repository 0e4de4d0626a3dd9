from math import log2

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sentilex
from spacy_sentilex.hits import build_index

LEXICON = "term\tscore\nnot\t-1\ngood\t2\nnot good\t-0.5\nlazy\t-2\nweekend\t1\n"
CORPUS = ["excellent lazy weekend", "a lazy weekend is excellent", "poor lazy weekend", "poor lazy"]
RULES = {
    "lang": "en",
    "lookup": ["phrase", "word", "orientation"],
    "match": "whole",
    "modifiers": False,
    "aggregate": "sum",
}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "lexicon.tsv"
    path.write_text(LEXICON)
    return str(path)


@pytest.fixture(scope="module")
def fallback(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "hits.db"
    build_index([*CORPUS, "excellent " + "lazy weekend " * 51], path)
    return {"location": str(path), "seeds": "lsis", "formula": "eq5"}


@pytest.fixture(scope="module")
def offline(lexicon):
    return spacy_sentilex.load(lexicon, negation="off", **RULES)


@pytest.mark.parametrize(
    ("text", "raw", "coverage"),
    [
        ("good", 2, 1),
        ("not good", -0.5, 1),
        ("#not_good", -0.5, 1),
        ('@someone "Not good!"', -0.5, 1),
        ("lazy weekend", 0, 0),
        ("not good weekend", 0, 0),
        ("not very good", 0, 0),
        ("", 0, 0),
    ],
)
def test_only_an_entry_for_the_whole_text_counts(offline, text, raw, coverage):
    score = offline(text)
    assert (score.raw, score.coverage) == pytest.approx((raw, coverage))


def test_the_fallback_is_asked_about_a_missing_phrase_whole(lexicon, fallback):
    scorer = spacy_sentilex.load(lexicon, fallback=fallback, negation="off", **RULES)
    scores = scorer.score(["Lazy weekend!", "weekend lazy good", "lazy weekend " * 51], True)
    assert scores.raw.tolist() == pytest.approx([log2(3 / 1), 0, 0], abs=0.02)
    (item,) = scores.evidence[0]
    assert (item["term"], item["source"], item["end"]) == ("lazy weekend", "orientation", 12)


def test_a_stored_doc_keeps_the_phrase_for_the_fallback(lexicon, fallback):
    nlp = spacy.blank("xx")
    nlp.add_pipe("pmi_lexicon_scorer", config={"model": lexicon, **RULES})
    stored = DocBin(docs=[nlp("lazy weekend")], store_user_data=True).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert doc._.polarity == "neutral"
    assert nlp.add_pipe("web_so_fallback", config=fallback)(doc)._.polarity == "positive"


def test_a_number_at_the_edge_belongs_to_a_listed_phrase():
    scorer = spacy_sentilex.load(match="whole", lexicon={"top 10": -3})
    assert scorer("top 10!").polarity == scorer("0 stars").polarity == "negative"
