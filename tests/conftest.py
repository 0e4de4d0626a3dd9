import os
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_sentilex
from scripts.assets import Assets

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def scorer():
    return spacy_sentilex.load()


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
