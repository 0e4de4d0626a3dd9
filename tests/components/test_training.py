import json
import subprocess
import sys

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.package import package
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

from spacy_sentilex import Scorer, SentilexError
from spacy_sentilex.evaluation.labelled import evaluate as evaluate_rows

SCORER = "pmi_lexicon_scorer"
SIDES = ("positive", "negative", "neutral")
UNSEEN = ["my chair is zorbly", "my chair is flomp"]
QUICK = {"freedom": 2, "from_nothing": True}


def pipeline(**config):
    nlp = spacy.blank("xx")
    nlp.add_pipe(SCORER, config=config)
    return nlp


def example(nlp, text, cats=None, **values):
    doc = nlp.make_doc(text)
    doc.cats = cats or {}
    for name, value in values.items():
        doc._.set(name, value)
    return Example(nlp.make_doc(text), doc)


def with_cats(nlp, jargon):
    return [
        example(nlp, text, {side.upper(): float(side == label) for side in SIDES})
        for text, label in zip(*jargon, strict=True)
    ]


@pytest.mark.slow
def test_spacy_trains_evaluates_and_packages(root, tmp_path, jargon):
    nlp, corpus = pipeline(prefix="sx_"), tmp_path / "rows.spacy"
    docs = [example(nlp, t, sx_polarity=label).reference for t, label in zip(*jargon, strict=True)]
    DocBin(docs=docs, store_user_data=True).to_disk(corpus)
    overrides = {
        "paths.train": str(corpus),
        "paths.dev": str(corpus),
        f"components.{SCORER}.prefix": "sx_",
        f"initialize.components.{SCORER}.freedom": 2,
    }
    train(root / "configs" / "train.cfg", tmp_path / "out", overrides=overrides)
    best = tmp_path / "out" / "model-best"
    assert json.loads((best / "meta.json").read_text())["performance"]["sentiment_macro_f1"] > 0.9

    evaluate(str(best), corpus, tmp_path / "figures.json")
    figures = json.loads((tmp_path / "figures.json").read_text())
    assert figures["sx_sentiment_accuracy"] > 0.9 and figures["sx_sentiment_kendall"] > 0.7

    package(best, tmp_path, name="jargon", version="1.0", create_sdist=False)
    source, site = tmp_path / "xx_jargon-1.0", tmp_path / "site"
    (requirement,) = json.loads((source / "meta.json").read_text())["requirements"][-1:]
    assert requirement.replace("_", "-").startswith("spacy-sentilex")
    install = "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--target"
    subprocess.run([sys.executable, *install, site, source], check=True, capture_output=True)
    code = (
        f"import spacy; print(*(d._.sx_polarity for d in spacy.load('xx_jargon').pipe({UNSEEN})))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=site, text=True)
    assert printed.split() == ["positive", "negative"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", ["scorer", "full"])
def test_assembling_leaves_the_model_alone(root, scorer, name):
    config = spacy.util.load_config(root / "configs" / f"{name}.cfg")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    assert nlp.get_pipe(SCORER).model is scorer.model
    assert nlp("machi mli7")._.intensity == pytest.approx(scorer.score(["machi mli7"]).intensity[0])


@pytest.mark.slow
def test_spacy_assemble_keeps_a_lexicon_whose_file_is_gone(root, tmp_path):
    words = tmp_path / "words.tsv"
    words.write_text("zorbly\t4\n")
    command = "-m", "spacy", "assemble", root / "configs" / "full.cfg", tmp_path / "out"
    subprocess.run([sys.executable, *command, "--paths.lexicon", words], check=True)
    words.unlink()
    doc = spacy.load(tmp_path / "out")("It is zorbly. It is not zorbly.")
    assert [sentence._.polarity for sentence in doc.sents] == ["positive", "negative"]


def test_initialize_fits_to_cats(jargon):
    nlp = pipeline()
    nlp.config["initialize"]["components"][SCORER] = QUICK
    nlp.initialize(lambda: with_cats(nlp, jargon))
    assert [doc._.polarity for doc in nlp.pipe(UNSEEN)] == ["positive", "negative"]


@pytest.mark.parametrize("place", ["first", "last"])
def test_the_fit_follows_another_components_negators(place):
    nlp = pipeline()
    nlp.add_pipe("negation_scope", config={"negators": ["не"]}, **{place: True})
    labels = {"не хороший": "negative", "не плохой": "positive"}
    examples = [example(nlp, text, polarity=label) for text, label in labels.items()] * 4
    nlp.get_pipe(SCORER).initialize(lambda: examples, nlp=nlp, **QUICK)
    assert nlp("хороший")._.intensity > 0.5 > nlp("плохой")._.intensity
    assert nlp.get_pipe(SCORER).model.settings == {}


def test_examples_without_labels_give_a_warning(scorer):
    nlp = pipeline()
    examples = [example(nlp, text, {"SPORT": 1.0}) for text in UNSEEN]
    with pytest.warns(UserWarning, match="store_user_data=True"):
        nlp.initialize(lambda: examples)
    assert nlp.get_pipe(SCORER).model is scorer.model
    figures = nlp.evaluate(examples)
    assert {value for name, value in figures.items() if name.startswith("sentiment")} == {None}


def test_nlp_evaluate_agrees_with_the_bulk_figures(jargon, rows):
    nlp = pipeline(lexicon={"zorbly": 3})
    figures = nlp.evaluate(with_cats(nlp, jargon))
    expected = evaluate_rows(rows, Scorer(nlp.get_pipe(SCORER).model))
    assert {name: figures[f"sentiment_{name}"] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "gold", "accuracy"),
    [
        ("awful", {"cats": {"POSITIVE": 0.0}}, 1),
        ("awful", {"cats": {"pos": 0.2, "neg": 0.8, "SPORT": 1.0}}, 1),
        ("", {"cats": {"pos": 0.0, "neg": 0.0}}, 1),
        ("awful", {"cats": {"pos": 1.0, "neg": 1.0}}, None),
        ("awful", {"cats": dict.fromkeys(SIDES, 0.0)}, None),
        ("awful", {"intensity": 0.0}, 1),
        ("awful", {"intensity": 0.45}, 0),
        ("awful", {"intensity": 0.45, "polarity": "Negative"}, 1),
    ],
)
def test_ways_to_give_a_gold_label(text, gold, accuracy):
    nlp = pipeline()
    assert nlp.evaluate([example(nlp, text, **gold)])["sentiment_accuracy"] == accuracy


@pytest.mark.parametrize(
    "gold", [{"intensity": 4}, {"intensity": "high"}, {"polarity": "meh"}, {"cats": {"pos": -1}}]
)
def test_a_bad_gold_label_names_its_text(gold):
    nlp = pipeline()
    with pytest.raises(SentilexError, match="of 'the kettle'"):
        nlp.evaluate([example(nlp, "the kettle", **gold)])


def test_a_correction_on_a_scored_doc_wins_over_what_was_predicted():
    nlp = pipeline()
    docs = list(nlp.pipe(["awful"] * 3))
    docs[0]._.polarity, docs[1]._.intensity, docs[2].cats = "positive", 0.9, {"positive": 1.0}
    figures = nlp.evaluate([Example(nlp.make_doc(doc.text), doc) for doc in docs])
    assert figures["sentiment_accuracy"] == 0


def test_two_scorers_keep_their_own_figures():
    nlp = pipeline()
    nlp.add_pipe(SCORER, "second", config={"prefix": "sx_", "lexicon": {"awful": 4}})
    figures = nlp.evaluate([example(nlp, "awful", {"negative": 1.0})])
    assert (figures["sentiment_accuracy"], figures["sx_sentiment_accuracy"]) == (1, 0)
