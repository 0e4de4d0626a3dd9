"""How the components work together, and what they leave on a Doc."""

import pytest
from spacy.matcher import Matcher
from spacy.tokens import Span

import spacy_sentilex

SOURCES = {"user", "phrase", "word", "variant", "transliteration", "stem", "split", "guess", "cue"}
SCORER = "pmi_lexicon_scorer"


@pytest.fixture(scope="module")
def own(pipeline):
    phrases = "not bad", "pas terrible", "ليس سيئا", "machi khayeb"
    return pipeline(stages=True, **{SCORER: {"lexicon": dict.fromkeys(phrases, -4)}})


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
        ("ماشاء الله عليك", []),
        ("ماأروع الخدمة", []),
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


@pytest.mark.parametrize("phrase", ["not bad", "pas terrible", "ليس سيئا", "machi khayeb"])
@pytest.mark.parametrize("scorer_first", [False, True])
def test_a_users_phrase_takes_its_negator_out_of_every_attribute(own, phrase, scorer_first):
    doc = own.make_doc(phrase)
    for _, component in own.pipeline[:: -1 if scorer_first else 1]:
        doc = component(doc)
    ((source, negated),) = [(e["source"], e["negated"]) for e in doc._.sentiment_evidence]
    assert (source, negated, len(doc.spans["negation"])) == ("user", False, 0)
    assert not any(token._.negated for token in doc)
    assert sum(token._.valence for token in doc) == pytest.approx(-4)


def test_the_scorers_language_shows_on_the_tokens(pipeline):
    english, french = (
        pipeline(stages=True, **{SCORER: {"lang": lang}})("dont pain") for lang in ("en", "fr")
    )
    for doc, language in ((english, "en"), (french, "fr")):
        assert [token._.language for token in doc] == [language] * 2
        is_negated = any(item["negated"] for item in doc._.sentiment_evidence)
        assert doc[1]._.negated == bool(doc.spans["negation"]) == is_negated == (language == "en")
    assert english[1]._.valence < -1 < french[1]._.valence


def test_the_domain_and_the_confidence_are_those_of_the_bulk_call(pipeline, scorer, texts):
    domain = scorer.model.lexicon.overlay.domain or "general"
    scores = spacy_sentilex.load(domain=domain).score(texts)
    docs = list(pipeline(stages=True, **{SCORER: {"domain": domain}}).pipe(texts))
    assert [doc._.intensity for doc in docs] == scores.intensity.tolist()
    assert [doc._.sentiment_confidence for doc in docs] == scores.confidence.tolist()


def test_tokens_agree_with_the_evidence(nlp, texts):
    checked = 0
    for doc in nlp.pipe(texts):
        for item in doc._.sentiment_evidence:
            span = doc.char_span(item["start"], item["end"])
            if span is not None and item["modifier"]:
                assert any(token._.negated for token in span) == item["negated"]
                assert sum(t._.valence for t in span) == pytest.approx(item["valence"], abs=0.001)
                checked += 1
    assert checked > 10


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ({"language": "fr"}, ["la", "livraison"]),
        ({"language": {"IN": ["ar", "arq"]}, "negated": True}, ["mli7a"]),
        ({"language": ""}, ["!", ",", "2000da", "😀"]),
        ({"arabic": {"REGEX": "^مليح"}}, ["mli7a"]),
        ({"stem": "سيارة"}, ["السيارات"]),
        ({"normalized": "awful"}, ["AWFUUUL"]),
        ({"valence": {"<": -2}}, ["AWFUUUL"]),
    ],
    ids=str,
)
def test_matcher_patterns(nlp, pattern, words):
    matcher = Matcher(nlp.vocab, validate=True)
    matcher.add("found", [[{"_": pattern}]])
    texts = "! la livraison machi mli7a, 2000da 😀", "السيارات", "so AWFUUUL"
    assert [span.text for doc in nlp.pipe(texts) for span in matcher(doc, as_spans=True)] == words


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("We met at Pleasant Hill", "Pleasant Hill"),
        ("Il habite à Belle Merveille", "Belle Merveille"),
        ("نسكن في وادي السعادة", "وادي السعادة"),
        ("noskon f 7ay Lfar7a", "7ay Lfar7a"),
    ],
)
@pytest.mark.parametrize("labels", [True, ["GPE"], ["PERSON"], False], ids=str)
def test_silent_ents(pipeline, nlp, results, text, name, labels):
    own = pipeline(stages=True, **{SCORER: {"silent_ents": labels}})
    doc = own.make_doc(text)
    doc.ents = [doc.char_span(text.index(name), len(text), "GPE")]
    (entity,) = own(doc).ents
    if labels in (True, ["GPE"]):
        assert (doc._.polarity, entity._.sentiment_evidence) == ("neutral", [])
        assert not any(token._.valence for token in entity)
        doc.ents = []
    assert results([own(doc)]) == results([nlp(text)])
    assert max(token._.valence for token in entity) > 1


def test_a_silent_name_leaves_the_rest_of_its_text(pipeline):
    own = pipeline(**{SCORER: {"silent_ents": True}})
    doc = own.make_doc("Pleasant Hill is not pleasant")
    doc.ents = [Span(doc, 0, 2, "GPE")]
    assert own(doc)._.polarity == "negative"


def test_a_negator_in_a_silent_name_negates_nothing(pipeline):
    own = pipeline(**{SCORER: {"silent_ents": True}})
    doc = own.make_doc("Never Land is lovely")
    doc.ents = [Span(doc, 0, 2, "FAC")]
    assert own(doc)._.polarity == "positive"
