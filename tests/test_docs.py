"""The README's and the docs' examples run, and their links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def examples(page):
    return [
        (kind, code)
        for skipped, kind, code in BLOCK.findall(page.read_text("utf-8"))
        if not skipped and (kind == "python" or (kind == "sh" and code.startswith("sentilex")))
    ]


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
@pytest.mark.slow
def test_examples_run(page, tmp_path):
    for folder in ("examples", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    # One program for the page, so that a block may use what an earlier one made.
    shell = "__import__('subprocess').run({!r}, shell=True, check=True)"
    script = "\n".join(
        code if kind == "python" else shell.format(f"set -e\n{code}")
        for kind, code in examples(page)
    )
    (tmp_path / "page.py").write_text(script, "utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [sys.executable, "page.py"],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_tables_are_whole(page):
    text = page.read_text("utf-8")
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", text))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert "-->\n<!-- end -->" not in text


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text()
