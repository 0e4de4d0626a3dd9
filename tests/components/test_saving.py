"""Pipelines and Docs survive each way that spaCy stores them."""

import json
import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_sentilex import SentilexError

TEXT = "zorblat service, walou good"
ATTRIBUTES = ["intensity", "polarity", "sentiment_coverage", "sentiment_evidence"]


@pytest.fixture(scope="module")
def custom(pipeline):
    return pipeline(
        stages=True,
        negation_scope={"negators": ["walou"]},
        pmi_lexicon_scorer={"lexicon": {"zorblat": -4}},
    )


def test_a_saved_pipeline_loads_in_a_new_process_without_its_files(
    pipeline, python, small_lexicon, tmp_path, results
):
    model, lexicon = shutil.copy(small_lexicon, tmp_path), tmp_path / "own.tsv"
    lexicon.write_text("zorblat\t-4\n")
    nlp = pipeline(
        stages=True,
        negation_scope={"negators": ["walou"]},
        pmi_lexicon_scorer={"model": str(model), "lexicon": str(lexicon)},
    )
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "small.tsv").unlink()
    lexicon.unlink()
    printed = python(
        f"""
        import json, spacy
        doc = spacy.load("saved")({TEXT!r})
        print(json.dumps([[doc._.get(name) for name in {ATTRIBUTES}]]))
        """
    )
    assert json.loads(printed) == results([nlp(TEXT)])
    assert [item["term"] for item in json.loads(printed)[0][3]] == ["zorblat", "good"]


def test_a_setting_can_be_changed_at_load(custom, tmp_path):
    custom.to_disk(tmp_path / "saved")
    nlp = spacy.load(tmp_path / "saved", config={"components.negation_scope.negation": "off"})
    assert nlp("not good")._.polarity == "positive"


def test_to_bytes_carries_the_model(custom, pipeline, results):
    other = pipeline(negation_scope={"negators": ["walou"]}, stages=True)
    assert results([other(TEXT)]) != results([custom(TEXT)])
    other.from_bytes(custom.to_bytes())
    assert results([other(TEXT)]) == results([custom(TEXT)])


def test_a_pickled_pipeline_works_in_a_new_process(custom, python, tmp_path):
    (tmp_path / "nlp.pickle").write_bytes(pickle.dumps(custom))
    script = f"import pickle; print(pickle.load(open('nlp.pickle', 'rb'))({TEXT!r})._.intensity)"
    assert float(python(script)) == custom(TEXT)._.intensity


def test_a_stored_doc_keeps_everything(custom, store, everything, texts):
    for doc in custom.pipe([TEXT, *texts]):
        assert everything(store(doc)) == everything(store(store(doc))) == everything(doc)


def test_a_copy_is_edited_alone(nlp, everything):
    doc = nlp("not clean")
    before, copy = everything(doc), doc.copy()
    copy[1]._.normalized = "dirty"
    copy.spans["negation"] = []
    assert everything(nlp(copy)) != before == everything(doc) == everything(nlp(doc))


def test_attributes_are_read_in_a_process_with_no_pipeline(pipeline, python, tmp_path):
    doc = pipeline(stages=True, prefix="sx_")("ma3jebnich, la livraison est en retard")
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "docs.spacy")
    values = """[
        doc._.sx_polarity, doc._.sx_sentiment_evidence, doc[:1]._.sx_intensity,
        [[t._.sx_stem, t._.sx_arabic, t._.sx_negated, t._.sx_valence] for t in doc],
    ]"""
    printed = python(
        f"""
        import json, spacy, spacy_sentilex
        from spacy.tokens import DocBin
        from spacy_sentilex.model.store import default_model
        spacy_sentilex.register_attributes("sx_")
        (doc,) = DocBin().from_disk("docs.spacy").get_docs(spacy.Vocab())
        print(json.dumps({" ".join(values.split())}))
        assert default_model.cache_info().currsize == 0
        """
    )
    assert json.loads(printed) == eval(values)


def test_to_json_and_back(nlp, texts, results, everything):
    for doc in nlp.pipe(texts):
        data = json.loads(json.dumps(doc.to_json(underscore=ATTRIBUTES), allow_nan=False))
        copy = Doc(nlp.vocab).from_json(data)
        assert results([copy]) == results([doc])
        assert everything(nlp(copy)) == everything(doc)


def test_a_doc_from_a_newer_release(nlp):
    doc = nlp("good")
    doc.user_data["._.", "sentiment_record", None, None] = [99, b""]
    with pytest.raises(SentilexError, match="Upgrade"):
        doc[:]._.get("intensity")
