"""The components among other pipelines, tokenizers, processes and libraries."""

import json
import os
from importlib.metadata import distribution
from importlib.util import find_spec

import pytest
import spacy
from spacy.util import ignore_error

from spacy_sentilex import SentilexError

ASSIGNS = {
    "arabizi_normalizer": {"token._.normalized", "token._.arabic", "token._.language"},
    "dalg_stemmer": {"token._.stem"},
    "negation_scope": {"token._.negated", "doc.spans"},
    "pmi_lexicon_scorer": {
        *(f"{owner}._.{name}" for owner in ("doc", "span") for name in ("intensity", "polarity")),
        *("doc._.sentiment_evidence", "span._.sentiment_evidence", "doc._.sentiment_coverage"),
        *("token._.valence", "token._.negated"),
    },
}
needs_asent = pytest.mark.skipif(not find_spec("asent"), reason="needs the evaluate extra")


def test_entry_points():
    points = distribution("spacy-sentilex").entry_points
    assert points.select(group="spacy_factories").names == {*ASSIGNS, "web_so_fallback"}
    assert points.select(group="console_scripts").names == {"sentilex"}
    assert all(callable(point.load()) for point in points)


def test_other_pipelines_do_not_pay_for_the_engine(python):
    loaded = python("import spacy, sys; spacy.blank('en'); print(*sys.modules)").split()
    assert "spacy_sentilex.components.factories" in loaded
    assert not [name for name in loaded if name.startswith("spacy_sentilex.engine")]


@pytest.mark.parametrize("name", ASSIGNS)
def test_assigns_is_declared_and_each_component_runs_alone(name):
    nlp = spacy.blank("xx")
    nlp.add_pipe(name)
    assigns = set(nlp.get_pipe_meta(name).assigns)
    assert assigns >= ASSIGNS[name]
    assert nlp.analyze_pipes()["problems"] == {name: []}
    doc = nlp("rizo machi mli7")
    owners = {"doc": doc, "span": doc[:], "token": doc[2]}
    for owner, _, attribute in (a.split(".") for a in assigns - {"doc.spans"}):
        assert owners[owner]._.get(attribute)


def test_analyze_pipes_names_the_attributes_with_their_prefix(pipeline):
    nlp = pipeline(stages=True, prefix="sx_")
    nlp.add_pipe("pmi_lexicon_scorer", name="plain")
    nlp.add_pipe("web_so_fallback", config={"prefix": "sx_"})
    nlp.add_pipe("web_so_fallback", name="astray", config={"prefix": "other_"})
    nlp.rename_pipe("dalg_stemmer", "stemmer")
    for own in (nlp, spacy.util.load_model_from_config(nlp.config)):
        found = own.analyze_pipes()
        assert found["summary"]["stemmer"]["assigns"] == ["token._.sx_stem"]
        assert "sx_sentiment_macro_f1" in found["summary"]["pmi_lexicon_scorer"]["scores"]
        assert found["attrs"]["doc._.polarity"]["assigns"] == ["plain"]
        assert found["attrs"]["doc._.sx_intensity"]["requires"] == ["web_so_fallback"]
        problems = {name: missing for name, missing in found["problems"].items() if missing}
        assert problems == {"astray": ["doc._.other_intensity"]}
    assert pipeline().analyze_pipes()["attrs"].keys() >= ASSIGNS["pmi_lexicon_scorer"]


@pytest.mark.parametrize("host", ["en", "ar", pytest.param("fr", marks=pytest.mark.slow), "xx"])
def test_the_host_language_changes_no_score(host, pipeline, nlp, texts, results):
    other = pipeline(stages=True, host=host)
    docs = list(other.pipe(texts))
    assert results(docs) == results(nlp.pipe(texts))
    for doc in docs:
        assert [t.text for t in doc] == [t.text for t in other.make_doc(doc.text)]


def test_a_trained_pipeline_gives_the_same_scores(nlp, texts, results):
    path = os.environ.get("SENTILEX_TEST_EN_CORE")
    if not path:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("needs en_core_web_sm: set SENTILEX_TEST_EN_CORE to its folder")
    trained = spacy.load(path)
    for name in ASSIGNS:
        trained.add_pipe(name)
    assert results(trained.pipe(texts)) == results(nlp.pipe(texts))
    sentences = trained("I love this phone. The battery is terrible.").sents
    assert [sentence._.polarity for sentence in sentences] == ["positive", "negative"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(method, python, pipeline, texts):
    texts = [*texts, "zorblat"]
    printed = python(
        f"""
        import json, multiprocessing, spacy
        if __name__ == "__main__":
            multiprocessing.set_start_method({method!r})
            nlp = spacy.blank("xx")
            for name in {list(ASSIGNS)[:3]}:
                nlp.add_pipe(name)
            nlp.add_pipe("pmi_lexicon_scorer", config=dict(lexicon=dict(zorblat=-4)))
            edited = nlp.make_doc("lovely")
            edited[0]._.normalized = "zorblat"
            print(json.dumps([
                [doc._.intensity, doc._.sentiment_evidence, str(doc.spans["negation"]),
                 [[t._.stem, t._.negated, t._.valence] for t in doc]]
                for doc in nlp.pipe([*{texts!r}, edited], n_process=2, batch_size=3)
            ]))
        """
    )
    nlp = pipeline(stages=True, pmi_lexicon_scorer={"lexicon": {"zorblat": -4}})
    *found, edited = json.loads(printed)
    assert edited[0] == nlp("zorblat")._.intensity
    assert found == [
        [
            doc._.intensity,
            doc._.sentiment_evidence,
            str(doc.spans["negation"]),
            [[t._.stem, t._.negated, t._.valence] for t in doc],
        ]
        for doc in nlp.pipe(texts)
    ]


def test_memory_zones(pipeline, texts, everything):
    nlp, rounds = pipeline(stages=True), []
    strings = len(nlp.vocab.strings)
    for _ in range(2):
        with nlp.memory_zone():
            docs = list(nlp.pipe(texts))
            labels = [span.label_ for doc in docs for span in doc.spans["negation"]]
            rounds.append(([*map(everything, docs)], labels))
    assert rounds[0] == rounds[1]
    assert len(nlp.vocab.strings) == strings
    assert [*map(everything, nlp.pipe(texts))] == rounds[0][0]


def test_two_pipelines_keep_their_own_models(pipeline, nlp, results):
    before = results([first := nlp("good")])
    other = pipeline(pmi_lexicon_scorer={"lexicon": {"good": -4}})("good")
    assert (first[:]._.polarity, other[:]._.polarity) == ("positive", "negative")
    assert results([first]) == results([nlp("good")]) == before


def test_a_prefix_keeps_two_scorers_apart(pipeline):
    nlp = pipeline(prefix="own_", stages=True, negation_scope={"negators": ["zorb"]})
    doc = nlp("zorb good")
    assert list(doc.spans) == ["own_negation"]
    assert all(key[1].startswith("own_") for key in doc.user_data)
    nlp.add_pipe("pmi_lexicon_scorer", name="plain")
    doc = nlp("zorb good")
    assert (doc._.own_polarity, doc._.polarity) == ("negative", "positive")
    assert (doc[:]._.own_polarity, doc[:]._.polarity) == ("negative", "positive")
    assert (doc[1]._.own_negated, doc[1]._.negated) == (True, False)


@needs_asent
@pytest.mark.parametrize(
    "steps",
    [
        ["nlp.add_pipe('asent_en_v1')", "nlp.add_pipe('pmi_lexicon_scorer')"],
        ["nlp.add_pipe('pmi_lexicon_scorer'); nlp.add_pipe('asent_en_v1')", "list(nlp.pipe('a'))"],
    ],
    ids=["asent first", "asent later"],
)
def test_a_clash_with_asent_names_the_remedy(steps, python):
    printed = python(
        f"""
        import asent, spacy
        nlp = spacy.blank("en")
        nlp.add_pipe("sentencizer")
        {steps[0]}
        try:
            {steps[1]}
        except ValueError as error:
            print(error)
        if "pmi_lexicon_scorer" in nlp.pipe_names:
            nlp.remove_pipe("pmi_lexicon_scorer")
        for name in {list(ASSIGNS)}:
            nlp.add_pipe(name, config=dict(prefix="sx_"))
        doc = nlp("I am not happy")
        print(doc._.sx_polarity, doc._.polarity.compound < 0)
        """
    )
    error, both = printed.splitlines()
    assert "prefix" in error
    assert both == "negative True"


@pytest.fixture
def faulty(nlp):
    doc = nlp.make_doc("from a newer release")
    doc.user_data["._.", "sentiment_record", None, None] = [99]
    return doc


@pytest.mark.parametrize("stages", [False, True])
def test_an_error_handler_loses_only_the_doc_at_fault(stages, pipeline, faulty):
    nlp, seen = pipeline(stages=stages), []
    with pytest.raises(SentilexError, match="Upgrade"):
        list(nlp.pipe(["good", faulty]))
    nlp.set_error_handler(lambda name, _, docs, error: seen.append([doc.text for doc in docs]))
    pairs = nlp.pipe([("good", 1), (faulty, 2), ("bad", 3)], as_tuples=True)
    assert [(doc._.polarity, key) for doc, key in pairs] == [("positive", 1), ("negative", 3)]
    assert seen == [[faulty.text]]


def test_an_ignored_error_leaves_one_doc_unscored(pipeline, faulty):
    nlp = pipeline()
    nlp.set_error_handler(ignore_error)
    assert nlp(faulty)._.intensity is None


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("arabizi_normalizer", {"lang": "de"}),
        ("dalg_stemmer", {"prefixes": [""]}),
        ("negation_scope", {"negation": "all"}),
        ("pmi_lexicon_scorer", {"match": "first"}),
        ("pmi_lexicon_scorer", {"lookup": ["words"]}),
        ("pmi_lexicon_scorer", {"lexicon": {"": 1}}),
    ],
)
def test_a_wrong_setting_is_refused_at_once(name, config):
    with pytest.raises(SentilexError, match=next(iter(config))):
        spacy.blank("xx").add_pipe(name, config=config)


@pytest.mark.parametrize("setting", ["model", "lexicon"])
def test_a_missing_file_is_named(setting, pipeline, tmp_path):
    with pytest.raises(SentilexError, match=r"absent\.tsv"):
        pipeline(pmi_lexicon_scorer={setting: str(tmp_path / "absent.tsv")})("good")
