import os

from spacy_sentilex import __version__
from spacy_sentilex.engine import pipeline


def test_the_version_says_how_the_engine_runs(run):
    how = "interpreted" if pipeline.__file__.endswith(".py") else "compiled"
    # CI says which it means to test, so that the checkout cannot stand in for the wheel.
    assert how == os.environ.get("SENTILEX_TEST_ENGINE", how)
    assert run("--version").output == f"spacy-sentilex {__version__} ({how})\n"
