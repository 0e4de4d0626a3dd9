import gc

import pytest
import spacy

TEXT = "The connection is awful but the zorb is great. I love Acme but I hate Globex"


def aspects(doc):
    spans = [doc[index : index + 1] for index in range(len(doc))]
    return doc._.sentiment_topics, [(s._.intensity_toward, s._.polarity_toward) for s in spans]


@pytest.fixture(scope="module")
def own(pipeline):
    return pipeline(pmi_lexicon_scorer={"topics": {"zorbs": ["zorb"]}})


def test_spans_know_what_is_said_about_them(nlp):
    doc = nlp("I love Acme but I hate Globex")
    assert (doc[2:3]._.polarity_toward, doc[6:]._.polarity_toward) == ("positive", "negative")
    assert doc[2:3]._.intensity_toward > 0.7 > 0.3 > doc[6:]._.intensity_toward
    assert doc[2:2]._.intensity_toward == 0.5


def test_a_doc_has_the_topics_of_the_bulk_call(nlp, scorer, texts):
    found = [doc._.sentiment_topics for doc in nlp.pipe(texts)]
    assert any(found) and found == scorer.score(texts, topics=True).topics


def test_a_doc_that_was_not_scored_has_neither(nlp):
    assert aspects(nlp.make_doc("bad")) == (None, [(None, None)])


def test_a_stored_doc_reads_the_same(nlp, own, texts, store):
    for doc in [*nlp.pipe([TEXT, *texts]), own(TEXT)]:
        assert aspects(store(doc)) == aspects(doc)


def test_a_doc_outlives_its_pipeline(pipeline, nlp):
    doc = pipeline(pmi_lexicon_scorer={"lexicon": {"flomp": -3}})(TEXT)
    gc.collect()
    assert aspects(doc) == aspects(nlp(TEXT))


def test_an_edit_reaches_both(nlp):
    doc = nlp("the price is good")
    assert doc[1:2]._.polarity_toward == doc._.sentiment_topics[0]["polarity"] == "positive"
    doc[3]._.negated = True
    doc = nlp(doc)
    assert doc[1:2]._.polarity_toward == doc._.sentiment_topics[0]["polarity"] == "negative"


def test_a_saved_pipeline_keeps_the_topics_of_a_file_that_is_gone(pipeline, tmp_path):
    file = tmp_path / "topics.csv"
    file.write_text("term,topic\nzorb,zorbs\n")
    pipeline(pmi_lexicon_scorer={"topics": str(file)}).to_disk(tmp_path / "pipeline")
    file.unlink()
    topics = spacy.load(tmp_path / "pipeline")(TEXT)._.sentiment_topics
    assert [(t["topic"], t["polarity"]) for t in topics] == [
        ("network", "negative"),
        ("zorbs", "positive"),
    ]
