import gc
import os
import subprocess
import sys
import textwrap
import zipfile
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import spacy

import spacy_sentilex
from scripts.assets import Assets
from spacy_sentilex.fitting.labelled import labelled

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
STAGES = ("arabizi_normalizer", "dalg_stemmer", "negation_scope")
SCORER = "pmi_lexicon_scorer"


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs in two processes. Tests that are named run in this one."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else 2


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A new process takes over a second to start, so a test that asks for one is slow."""
    for item in items:
        if {"python", "sentilex"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Else a tenth of the run goes to the garbage collector's walks over modules and models."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_words_prepared(monkeypatch):
    """An engine made for one test meets few words. Those of shared fixtures are prepared."""
    for module in ("model.scorer", "components.scorer"):
        monkeypatch.setattr(f"spacy_sentilex.{module}.PREPARED_WORDS", 0)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def scorer():
    return spacy_sentilex.load()


@pytest.fixture(scope="session")
def scorers(scorer):
    """The default model in each domain."""
    return {"general": scorer, "feedback": spacy_sentilex.load(domain="feedback")}


@pytest.fixture(scope="session", params=["general", "feedback"])
def either_domain(scorers, request):
    return scorers[request.param]


@pytest.fixture
def assets(monkeypatch):
    """The third-party data, from SENTILEX_DATA or ../shared/data."""
    folder = Path(os.environ.get("SENTILEX_DATA", SHARED / "data"))
    if not folder.is_dir():
        pytest.skip("needs the data sets: set SENTILEX_DATA")
    monkeypatch.setenv("SENTILEX_DATA", str(folder.resolve()))
    return Assets(ROOT)


@pytest.fixture(scope="session")
def sentilex():
    """Run the command in a new process. With `check`, it must succeed."""

    def run(*arguments, input=None, check=True, **options):
        command = [sys.executable, "-m", "spacy_sentilex", *map(str, arguments)]
        done = subprocess.run(
            command, input=input, capture_output=True, encoding="utf-8", **options
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def texts():
    """Every language, and what spaCy's tokenizers cut wrongly."""
    return [
        "The staff were lovely, but the room wasn't very clean.",
        "C'est un produit dont je suis content. Pas cher du tout !",
        "الخدمة ليست جيدة،والسعر مرتفع جداً.",
        "ma-3jebni-ch, ghali bezzaf",
        "fra7t bzf❤️ ya3tik sa7a 👍🏽",
        "مليح،بصح غالي",
        "#NotGood https://example.com/great @happy_user 2000da",
        "  two  spaces\n\nand\ta great tab ",
        "the parcel is on the table",
        "",
    ]


@pytest.fixture(scope="session")
def pipeline():
    """A blank pipeline with the scorer, after all three stages or after those given settings."""

    def make(*, stages=False, host="xx", prefix="", **configs):
        nlp = spacy.blank(host)
        for name in (*STAGES, SCORER):
            if stages or name in configs or name == SCORER:
                nlp.add_pipe(name, config={"prefix": prefix, **configs.get(name, {})})
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(pipeline):
    return pipeline(stages=True)


@pytest.fixture(scope="session")
def results():
    """What the scorer left on each doc."""
    names = "intensity", "polarity", "sentiment_coverage", "sentiment_evidence"
    return lambda docs: [[doc._.get(name) for name in names] for doc in docs]


@pytest.fixture(scope="session")
def small_lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "small.tsv"
    rows = "good\t2", "bad\t-2", "cheap\t1", "cheap trick\t-3", "trick\t-1", "مليح\t3", "غالي\t-1"
    path.write_text("\n".join(["term\tscore", *rows]), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def small(small_lexicon):
    """A scorer whose whole model is the small lexicon, so that scores can be worked by hand."""
    model = spacy_sentilex.load(small_lexicon).model

    @cache
    def make(**settings):
        return spacy_sentilex.Scorer(
            type(model)(model.vocabulary, model.lexicon, settings=settings)
        )

    return make


@pytest.fixture(scope="session")
def two_domains(tmp_path_factory):
    """The folder of a tiny model with both domains, which model/test_format_2.py describes."""
    folder = tmp_path_factory.mktemp("format-2")
    with zipfile.ZipFile(ROOT / "tests" / "model" / "format-2.zip") as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture
def python(tmp_path):
    """Run a script in a new process, and give what it printed."""

    def run(script, *arguments, **options):
        (tmp_path / "script.py").write_text(textwrap.dedent(script), encoding="utf-8")
        command = [sys.executable, "script.py", *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


THINGS = ["kettle", "strap", "lamp", "blanket"]


FRAMES = {
    "positive": ["the {} is zorbly", "such a zorbly {}"],
    "negative": ["the {} is flomp", "such a flomp {}"],
    "neutral": ["the {} is in the van", "where is the {}"],
}


@pytest.fixture(scope="session")
def jargon():
    """Texts whose only opinion words are invented, so that no default model knows them."""
    pairs = [
        (frame.format(thing), label)
        for label, frames in FRAMES.items()
        for frame, thing in product(frames, THINGS)
    ]
    return [text for text, _ in pairs], [label for _, label in pairs]


@pytest.fixture(scope="session")
def rows(jargon):
    return labelled(*jargon)
