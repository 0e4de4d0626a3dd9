from spacy_sentilex import __version__
from spacy_sentilex.engine import pipeline


def test_the_version_says_how_the_engine_runs(run):
    how = "interpreted" if pipeline.__file__.endswith(".py") else "compiled"
    assert run("--version").output == f"spacy-sentilex {__version__} ({how})\n"
