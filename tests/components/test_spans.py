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
