import shutil

import pytest
from typer.testing import CliRunner

from spacy_sentilex.cli.app import app


@pytest.fixture
def run(tmp_path, monkeypatch, root):
    """Run a command in this process, in a folder with copies of the sample files."""
    shutil.copytree(root / "tests/files/cases", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(line, input=None):
        result = CliRunner().invoke(app, line.split(), input=input, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run
