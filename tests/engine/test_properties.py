"""What holds for any text."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st

import spacy_sentilex
from spacy_sentilex.engine import COMPILED
from spacy_sentilex.engine.text.normalize import fold, fold_terms, fold_token
from spacy_sentilex.engine.text.reader import WordReader
from spacy_sentilex.engine.text.segment import matched_offsets, token_offsets, tokens_of

WORDS = """good bad not no very but if or pas ne n' plus très mais nul pain dont ma ch machi mli7
bezzaf bsa7 ma3jebnich fra7t lconnexion ما ش ليس مليح جدا لكن والرائعة يا سعيد Mr waste of money
goooood #SoHappy @user www.a.dz 2000da 😍 👍🏽 :) :( . , ! ? : - ' &amp; \u200f \u0301 ـ ﷺ İ"""
pieces = st.sampled_from([*WORDS.split(), "\n", "\0"])


def mixtures(characters):
    piece = st.one_of(pieces, pieces, st.text(characters, max_size=4))
    joined = st.tuples(piece, st.sampled_from([" ", " ", ""])).map("".join)
    return st.lists(joined, max_size=12).map("".join) | st.text(characters, max_size=30)


any_text = mixtures(st.characters() | st.characters(categories=["Cs"]))
# spaCy's tokenizer refuses lone surrogates.
encodable_text = mixtures(st.characters(codec="utf-8"))
seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def rows(scores):
    columns = scores.intensity, scores.polarity, scores.coverage, scores.language, scores.evidence
    return list(zip(*columns, strict=True))


@pytest.fixture(scope="module", params=[{}, {"match": "all", "negation": "rest", "lang": "arq"}])
def any_scorer(request):
    return spacy_sentilex.load(**request.param)


@seeded
@given(any_text)
def test_scores_and_evidence_are_sound(any_scorer, text):
    scores = any_scorer.score([text], evidence=True)
    ((intensity, polarity, coverage, _, evidence),) = rows(scores)
    low, high = {"positive": (0.5, 1), "negative": (0, 0.5), "neutral": (0.25, 0.75)}[polarity]
    assert low < intensity < high
    assert 0 <= coverage <= 1
    assert sum(item["contribution"] for item in evidence) == pytest.approx(scores.raw[0])
    assert all(0 <= item["start"] < item["end"] <= len(text) for item in evidence)
    assert any_scorer.score([text]).intensity[0] == intensity


@seeded
@given(st.lists(any_text, max_size=6))
@example(["not", "good", "Satisfait :", "non", "ma 3jebni", "ch", "Mr", "Love", "good", "bezzaf"])
def test_batch_and_order_change_nothing(any_scorer, texts):
    together = rows(any_scorer.score(texts, evidence=True))
    assert together == [rows(any_scorer.score([text], evidence=True))[0] for text in texts]
    assert together == rows(any_scorer.score(texts[::-1], evidence=True))[::-1]


@seeded
@given(st.lists(encodable_text, max_size=3))
def test_the_pipeline_agrees_with_the_bulk_call(scorer, nlp, results, texts):
    docs = list(nlp.pipe(texts))
    assert results(docs) == [[*row[:3], row[4]] for row in rows(scorer.score(texts, True))]
    for doc in docs:
        assert doc[:]._.intensity == pytest.approx(doc._.intensity)
        for token in doc:
            assert isinstance(token._.normalized, str) and isinstance(token._.stem, str)
            assert not token._.arabic or token._.language == "arq"


# What the reader's shortcuts look at: plain letters of both scripts, handles and closing marks.
near_shortcuts = st.text("aAzZIdDxl@_.,!?،؟:' 137²éÉ÷ءأةىيـًؿڨگّٔ\n\"()*-…😡🏽#w/’", max_size=14)


@settings(seeded, max_examples=500)
@given(any_text | near_shortcuts)
@example("a" * 999 + " " + "a" * 1000 + ". " + "ب" * 1001)
@example("well-made a-b.com lucky!-I 50سم 5سم@a.b 😡😡🏽a 👍🏽 12 ?!… ok., a--b")
@example("Jo's won't I'd l's 's a'b's http: a: @a: x;) #tag #3ami #TagMe #a.com")
@example("l'appli L’eau qu'il d'or. l'z l'I aujourd'hui jusqu'à j'ai/tu a/b 1/2 w/ /s @a_b_ @_")
@example("SoHappy iPhone, IAm. #SoHappy @a.b @² www. a.dz! xD ـ")
def test_the_readers_shortcuts_give_a_word_for_each_token(scorer, text):
    reader = WordReader(scorer.engine.vocabulary, {}, "auto")
    forms = ["@" if t[0] == "@" else reader.word(fold_token(t)).form for t in tokens_of(text)]
    for _ in ("new", "remembered"):
        assert [word.form for word in reader.read(text)] == forms
    assert [(place.start, place.end) for place in token_offsets(text)] == matched_offsets(text)


@pytest.mark.skipif(not COMPILED, reason="only compiled records lack the collector's header")
def test_deeply_nested_records_are_freed_without_harm():
    program = """
import spacy_sentilex
scorer = spacy_sentilex.load()
scorer("%$" * 90)
nested = None
for _ in range(500):
    nested = [scorer("good"), nested, scorer("bad")]
"""
    environment = os.environ | {"PYTHONMALLOC": "debug"}
    subprocess.run([sys.executable, "-P", "-c", program], env=environment, check=True)


def lines_run(work, *arguments):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work(*arguments)
    finally:
        sys.settrace(before)
    return count


@pytest.mark.skipif(COMPILED, reason="compiled lines cannot be counted")
@settings(seeded, max_examples=30)
@given(st.lists(pieces, min_size=1, max_size=4))
@example(["good", "but"])
@example(["not", "very"])
@example(["good", "!"])
@example(["ne", "ma"])
@example(["very"])
def test_work_is_linear_in_the_length_of_a_text(any_scorer, words):
    unit = " ".join(words) + " "
    any_scorer(unit * 40)  # so that neither count holds the working out of its words
    short, long = (lines_run(any_scorer.score, [unit * times], True) for times in (40, 160))
    assert long < 4.5 * short


@seeded
@given(any_text)
def test_normalising_twice_changes_nothing(text):
    once = fold(text.split())
    assert fold(once) == once


@seeded
@given(any_text)
@example("❤️\u200d🔥")
@example("½")
def test_a_folded_term_stays_as_it_is(text):
    # A character such as ⑴ folds into several tokens, which a second folding sets apart.
    assume(all(len(tokens_of(form)) < 2 for form in fold(tokens_of(text))))
    once = fold_terms([text])
    assert fold_terms(once) == once


@pytest.fixture(scope="module")
def respelt(texts):
    """Texts full of words that no list has, so that they go through the caches."""
    changes = (
        ("i", "ii"),
        ("e", "a"),
        ("o", "ooo"),
        (" ", "k "),
        (" ", " w"),
        ("ي", "يي"),
        ("a", ""),
    )
    return [text.replace(*a).replace(*b) for text in texts for a in changes for b in changes]


def test_threads_and_cache_state_change_nothing(scorer, respelt):
    expected = rows(scorer.score(respelt, evidence=True))
    fresh = spacy_sentilex.load(lexicon={})
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda text: rows(fresh.score([text], True))[0], respelt[::-1])
    assert list(found)[::-1] == expected


def test_threads_may_share_a_pipeline(nlp, texts, results):
    with ThreadPoolExecutor(4) as pool:
        assert results(pool.map(nlp, texts * 10)) == results(nlp.pipe(texts)) * 10


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_hash_seed_changes_nothing(scorer, python, respelt, seed):
    script = f"import spacy_sentilex as s; print(s.load().score({respelt!r}).intensity.tolist())"
    printed = python(script, env=os.environ | {"PYTHONHASHSEED": seed})
    assert json.loads(printed) == scorer.score(respelt).intensity.tolist()
