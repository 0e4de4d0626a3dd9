"""What a span or a token gets of its text's score."""

import pytest
import spacy


def test_sentences_have_their_own_scores_and_the_doc_needs_no_sentencizer(nlp):
    text = "The screen is wonderful. الخدمة سيئة جدا. It came on Monday."
    doc = spacy.pipeline.Sentencizer()(nlp.make_doc(text))
    assert nlp(doc)._.intensity == nlp(text)._.intensity
    assert [sentence._.polarity for sentence in doc.sents] == ["positive", "negative", "neutral"]
    assert doc[:]._.intensity == pytest.approx(doc._.intensity)


def test_an_entity_is_scored_in_its_context(pipeline):
    nlp = pipeline(pmi_lexicon_scorer={"lexicon": {"zorbly": 4}})
    ruler = spacy.blank("xx").add_pipe("entity_ruler")
    ruler.add_patterns([{"label": "PRODUCT", "pattern": "zorbly kettle"}])
    texts = "not a zorbly kettle", "a zorbly kettle", "a very zorbly kettle"
    negated, plain, raised = (ruler(nlp(text)).ents[0]._.intensity for text in texts)
    assert negated < 0.5 < plain < raised


def test_span_scores(nlp, texts):
    doc = nlp("Lovely staff. The food was not good. It is on the table.")
    spans = doc[:3], doc[3:9], doc[7:8], doc[9:]
    assert [span._.polarity for span in spans] == ["positive", "negative", "negative", "neutral"]
    assert (doc[4:4]._.intensity, doc[4:4]._.polarity) == (0.5, "neutral")
    for doc in nlp.pipe(texts):
        assert doc[:]._.intensity == pytest.approx(doc._.intensity)
        assert doc[:]._.polarity == doc._.polarity


def test_a_sentence_scores_the_same_however_long_its_document(nlp):
    short, long = (nlp("The staff were lovely. " + "It is on the table. " * n) for n in (1, 50))
    assert long[:5]._.intensity == pytest.approx(short[:5]._.intensity)


def test_every_sentence_of_a_long_document(pipeline):
    nlp = pipeline(stages=True)
    nlp.add_pipe("sentencizer")
    doc = nlp("Lovely staff. The food was not good. " * 500)
    assert [sentence._.polarity for sentence in doc.sents] == ["positive", "negative"] * 500
    assert sum(token._.negated for token in doc) == len(doc.spans["negation"]) == 500


@pytest.fixture(scope="module")
def phrases(pipeline):
    lexicon = {"we detest": -4, "on déteste": -4, "انا اكره": -4, "ana nekreh": -4}
    return pipeline(pmi_lexicon_scorer={"lexicon": lexicon | {"second shelf": -4}})


@pytest.mark.parametrize("text", ["we detest", "on déteste", "أنا أكره", "ana nekreh"])
def test_a_phrase_goes_to_its_word_that_leans_that_way(phrases, text):
    doc = phrases(text)
    assert [token._.valence for token in doc] == [0, -4]
    assert (doc[:1]._.intensity, doc[:1]._.sentiment_evidence) == (0.5, [])
    (item,) = doc[1:]._.sentiment_evidence
    assert (text[item["start"] : item["end"]], item["valence"]) == (doc[1].text, -4)
    assert doc[1:]._.polarity == "negative"


def test_every_matching_phrase_adds_to_its_words(pipeline, small_lexicon):
    nlp = pipeline(pmi_lexicon_scorer={"model": str(small_lexicon), "match": "all"})
    assert sum(token._.valence for token in nlp("cheap trick")) == -3 + 1 - 1


def test_an_idiom_is_shared_equally(phrases):
    doc = phrases("second shelf")
    assert [token._.valence for token in doc] == [-2, -2]
    assert doc._.intensity < doc[:1]._.intensity == doc[1:]._.intensity < 0.5


def test_a_pronoun_takes_nothing_of_the_models_phrase(nlp):
    assert nlp("I hate it")[:1]._.polarity == "neutral"


def test_a_spans_evidence_is_its_own(nlp, texts):
    for doc in nlp.pipe(texts):
        assert doc[:]._.sentiment_evidence == doc._.sentiment_evidence
    doc = nlp("Lovely staff. The room is not clean.")
    evidence = doc[3:]._.sentiment_evidence
    assert all(item["start"] >= doc[3].idx for item in evidence)
    assert any(item["negated"] and item["contribution"] < 0 for item in evidence)


def test_valence_is_the_words_own_before_its_context(phrases):
    plain, negated, raised = map(phrases, ["tasty", "never tasty", "extremely tasty"])
    assert plain[0]._.valence == negated[1]._.valence == raised[1]._.valence > 0
    assert phrases("tasty !")[1]._.valence == phrases.make_doc("tasty")[0]._.valence == 0
