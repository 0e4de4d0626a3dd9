"""Docs that a release stored must open, whole, in every later one. Never remake the archives.

Each holds a DocBin for each of several pipelines, and in expected.json what that release read from
them. In record-1.zip, which release 0.1.0 wrote, no span cuts a phrase: it gave such a span the
whole phrase's score.
"""

import gzip
import json
import pickle
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sentilex
from spacy_sentilex.model.store import default_model

PIPELINES = ("scorer", "all", "stages", "prefix", "fallback", "match-all", "overrides")
STORED = [(version, name) for version in (1, 2) for name in PIPELINES]
# Release 0.1.0 called these not negated, against its own evidence: the first holds two words, and
# the second is in a phrase whose other word was set to be negated.
NOW_NEGATED = {"n'est", "خدمة"}


def opened(version, name):
    """The Docs, what was read from them, and the prefix."""
    prefix = "old_" if name == "prefix" else ""
    spacy_sentilex.register_attributes(prefix)
    with zipfile.ZipFile(Path(__file__).with_name(f"record-{version}.zip")) as archive:
        docs = DocBin().from_bytes(archive.read(f"{name}.spacy")).get_docs(spacy.Vocab())
        expected = json.loads(archive.read("expected.json"))[name]
    for values in expected if version == 1 else ():
        tokens = values["tokens"]
        for field in {"normalized", "stem"} & set(tokens):
            tokens[field] = list(map(respelt, tokens[field]))
    return list(docs), expected, prefix


def respelt(form):
    """Version 1 stored no forms. Which spelling stands for a word is up to the installed model."""
    if form not in ("mlih", "mliha", "bzf", "ma3jabnich", "3jab"):
        return form
    engine = default_model().engine({"lang": "arq"})
    return engine.annotator().annotate(engine.analyse(form).words[0]).normalized


def assert_reads_as(doc, expected, prefix):
    for field, values in expected["tokens"].items():
        values = ["" if value is None else value for value in values]
        if field == "negated":
            values = [v or token.text in NOW_NEGATED for token, v in zip(doc, values, strict=True)]
        assert [token._.get(prefix + field) for token in doc] == values, (doc.text, field)
    assert [span.text for span in doc.spans.get(f"{prefix}negation", ())] == expected["scopes"]
    for name, value in expected.get("doc", {}).items():
        if name == "sentiment_evidence":
            found = doc._.get(prefix + name)
            assert len(found) == len(value), doc.text
            for item, old in zip(found, value, strict=True):
                for key, was in old.items():
                    is_rounded = isinstance(was, float)
                    assert item[key] == (pytest.approx(was, abs=0.0011) if is_rounded else was)
        else:
            assert doc._.get(prefix + name) == value
    for start, end, intensity, polarity in expected.get("spans", ()):
        span = doc[start:end]
        assert span._.get(f"{prefix}intensity") == pytest.approx(intensity, abs=1e-5), span.text
        assert span._.get(f"{prefix}polarity") == polarity, span.text


@pytest.mark.parametrize(("version", "name"), STORED)
def test_every_attribute_reads_as_it_did(version, name):
    docs, expected, prefix = opened(version, name)
    for doc, values in zip(docs, expected, strict=True):
        assert_reads_as(doc, values, prefix)
        assert_reads_as(doc.copy(), values, prefix)  # which stores it in today's version


@pytest.fixture(scope="module")
def contrary(pipeline):
    """It disagrees with the stored answers."""
    lexicon = dict.fromkeys(["good", "clean", "propre", "نظيف", "mli7", "zorbly"], -4)
    return pipeline(stages=True, pmi_lexicon_scorer={"lexicon": lexicon})


@pytest.mark.parametrize(("version", "name"), [pair for pair in STORED if pair[1] != "prefix"])
def test_running_the_pipeline_gives_fresh_answers(contrary, everything, version, name):
    docs, expected, _ = opened(version, name)
    for doc, values in zip(docs, expected, strict=True):
        fresh = contrary.make_doc(doc.text)
        if name == "overrides":
            fresh[1]._.negated = values["tokens"]["negated"][1]
        assert everything(contrary(doc)) == everything(contrary(fresh))
    assert docs[0]._.intensity != expected[0].get("doc", {}).get("intensity")


@pytest.mark.parametrize("version", sorted({version for version, _ in STORED}))
def test_a_stored_doc_keeps_its_stages_settings(pipeline, version):
    doc = opened(version, "prefix")[0][0]
    own = pipeline(prefix="old_", pmi_lexicon_scorer={"lexicon": {"good": -4}})
    assert doc.text.startswith("zorb good") and doc._.old_polarity == "negative"
    assert (own(doc)._.old_polarity, doc[1]._.old_negated) == ("positive", True)


@pytest.mark.parametrize("version", sorted({version for version, _ in STORED}))
def test_a_stage_alone_leaves_a_stored_score_and_its_spans(nlp, version):
    docs, expected, _ = opened(version, "all")
    for doc, values in zip(docs, expected, strict=True):
        assert_reads_as(nlp.get_pipe("negation_scope")(doc), values, "")


def test_evidence_of_version_1_names_no_cause_that_was_not_stored():
    docs = opened(1, "scorer")[0]
    tags = [item["tags"] for doc in docs for item in doc._.sentiment_evidence]
    assert [] in tags
    assert {tag for own in tags for tag in own} == {"negation", "stored"}


@pytest.mark.filterwarnings("ignore::spacy_sentilex.hits.FallbackWarning")
def test_the_five_components_that_the_first_release_pickled_still_run():
    """They have the model of tests/model/format-1.zip, a spelling, a negator and an entry."""
    components = pickle.loads(gzip.decompress((Path(__file__).parent / "pickle-1.gz").read_bytes()))
    doc = spacy.blank("xx")("grt, walou good, zorblat")
    for component in components:
        doc = component(doc)
    assert doc[0]._.normalized == doc[0]._.stem == "good"
    assert [span.text for span in doc.spans["negation"]] == ["walou good"]
    found = [(item["term"], item["negated"]) for item in doc._.sentiment_evidence]
    assert found == [("good", False), ("good", True), ("zorblat", False)]


@pytest.mark.parametrize("packed", [[2, {}], [2, None], [1], "text", 7])
def test_a_damaged_record_is_refused(nlp, packed):
    doc = nlp.make_doc("good")
    doc.user_data["._.", "sentiment_record", None, None] = packed
    with pytest.raises(spacy_sentilex.SentilexError, match="damaged"):
        _ = doc._.sentiment_evidence
