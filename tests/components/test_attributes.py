"""How the components work together, and what they leave on a Doc."""

import pytest

SOURCES = {"user", "phrase", "word", "variant", "transliteration", "stem", "split", "guess", "cue"}


def test_the_first_three_components_change_no_score(pipeline, nlp, texts, results):
    expected = results(pipeline().pipe(texts))
    assert results(nlp.pipe(texts)) == results(map(nlp, texts)) == expected
    for name in nlp.pipe_names[:3]:
        assert results(pipeline(**{name: {}}).pipe(texts)) == expected


@pytest.mark.parametrize(
    ("name", "config", "text", "polarity"),
    [
        ("arabizi_normalizer", {"spellings": {"zrb": "awful"}}, "ZRB", "negative"),
        ("arabizi_normalizer", {"spellings": {"top": "table"}}, "top", "neutral"),
        ("arabizi_normalizer", {"spellings": {"table": "awful"}}, "table", "negative"),
        ("arabizi_normalizer", {"lang": "fr"}, "pain", "neutral"),
        ("dalg_stemmer", {"prefixes": ["ظظ"]}, "ظظجميل", "positive"),
        ("dalg_stemmer", {"suffixes": ["xq"]}, "mli7xq", "positive"),
        ("negation_scope", {"negators": ["zorb"]}, "zorb good", "negative"),
        ("negation_scope", {"negators": ["hardly ever"]}, "hardly ever good", "negative"),
        ("negation_scope", {"false_negators": ["not half"]}, "not half good", "positive"),
        ("negation_scope", {"negation": "off"}, "not good", "positive"),
        ("negation_scope", {"negation": "off"}, "ma3jebnich", "positive"),
        ("negation_scope", {"negation": "rest"}, "not today, awful", "positive"),
    ],
)
def test_their_settings_do(name, config, text, polarity, pipeline, nlp, results):
    doc = pipeline(**{name: config})(text)
    assert doc._.polarity == polarity
    assert results([doc]) != results([nlp(text)])


def test_the_scorer_may_come_first(pipeline, nlp, texts, results):
    other = pipeline()
    for name in reversed(nlp.pipe_names[:3]):
        other.add_pipe(name)
    assert results(other.pipe(texts)) == results(nlp.pipe(texts))


def test_docs_from_different_pipelines_share_a_batch(pipeline, nlp):
    own = pipeline(negation_scope={"negators": ["zorb"]})
    docs = [own("zorb good"), nlp("zorb good"), own("zorb good")]
    scored = pipeline().get_pipe("pmi_lexicon_scorer").pipe(docs)
    assert [doc._.polarity for doc in scored] == ["negative", "positive", "negative"]


@pytest.mark.parametrize(
    ("text", "scopes"),
    [
        ("It is not good, but cheap", ["not good"]),
        ("not clean and never friendly", ["not clean", "never friendly"]),
        ("ce n'est pas bon, merci", ["n'est pas bon"]),
        ("ma3jebnich, ghali", ["ma3jebnich"]),
        ("ma 3jebni ch, ghali", ["ma 3jebni ch"]),
        ("ما نحبكم ش", ["ما نحبكم ش"]),
        ("الطعام ليس جيدا، شكرا", ["ليس جيدا"]),
        ("Satisfait : non", ["Satisfait : non"]),
        ("ما شاء الله", []),
        ("not only cheap", []),
        ("machine", []),
        ("", []),
    ],
)
def test_negation_spans_hold_each_scope_with_its_cues(nlp, text, scopes):
    _, doc = nlp.pipe(["not the first", text])
    assert [span.text for span in doc.spans["negation"]] == scopes
    assert [span.text for span in nlp(doc).spans["negation"]] == scopes
    inside = {token.i for span in doc.spans["negation"] for token in span}
    assert {token.i for token in doc if token._.negated} <= inside


def test_evidence_is_plain_and_adds_up(nlp, scorer, texts):
    types = {"start": int, "end": int, "term": str, "source": str, "negated": bool}
    for doc, raw in zip(nlp.pipe(texts), scorer.score(texts).raw, strict=True):
        evidence = doc._.sentiment_evidence
        assert (type(doc._.intensity), type(doc._.polarity)) == (float, str)
        assert sum(item["contribution"] for item in evidence) == pytest.approx(raw)
        for item in evidence:
            assert {key: type(item[key]) for key in types} == types
            assert type(item["contribution"]) is float
            assert item["source"] in SOURCES


@pytest.mark.parametrize(
    ("text", "written", "negated"),
    [
        ("😀  the  WONDERFUL thing", "WONDERFUL", False),
        ("\u200fشيء جمـــيل", "جمـــيل", False),
        ("İİ ﷲ ﬁ not goooood", "goooood", True),
        ("a waste  of money", "waste  of money", False),
        ("#SoHappy", "Happy", False),
    ],
)
def test_evidence_points_at_the_text_as_written(nlp, text, written, negated):
    found = [(text[e["start"] : e["end"]], e["negated"]) for e in nlp(text)._.sentiment_evidence]
    assert any(written in words and flag == negated for words, flag in found), found


def test_an_unprocessed_doc_has_no_values(nlp, results):
    doc = nlp.make_doc("not good")
    assert results([doc]) == [[None] * 4]
    assert (doc[:]._.intensity, doc[1]._.stem, doc[1]._.negated) == (None, "", False)
