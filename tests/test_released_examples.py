"""A program that follows the docs of release 0.1.0 keeps working.

release-0.1.0/ holds that release's Python and shell examples, page by page, with the example
files and configs that they read. Never edit it: list a deliberate break in WITHDRAWN.
"""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pytest

RELEASE = Path(__file__).with_name("release-0.1.0")
BLOCK = re.compile(r"```(\w+)\n(.*?)```", re.DOTALL)
# Lines that ran only in a clone. The changelog gives the upgrade step of each.
WITHDRAWN = (
    "sentilex fit-experiment\n",
    "python benchmarks/synthetic.py 1000000 --language arq -o synthetic.txt\n",
)
OPENSEARCH = "http://localhost:9200/comments"
# What an example takes its reader to have done, by a word in that example.
BEFORE = {
    "--paths.dev dev.spacy": "cp train.spacy dev.spacy\n",
    '"infinigram"': 'nlp.remove_pipe("web_so_fallback")\n',
}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for bash"),
]


def blocks(page):
    return BLOCK.findall((RELEASE / "pages" / f"{page}.txt").read_text("utf-8"))


def needs_a_service(code):
    return OPENSEARCH in code or "pyspark" in code


@pytest.fixture
def run(tmp_path):
    """Run blocks as one program, in a folder with the files that the reader is to bring."""
    for folder in ("examples", "configs"):
        shutil.copytree(RELEASE / folder, tmp_path / folder)
    header, *rows = (RELEASE / "examples/labelled.csv").read_text("utf-8").splitlines(True)
    for name in ("tweets", "a-year-of-comments", "comments", "new"):
        (tmp_path / f"{name}.csv").write_text("".join([header, *rows * 5]), "utf-8")
    opinions = product(("الخدمة", "العرض", "السومة", "الريزو", "الحالة"), ("", "ماشي"))
    words = "مليح", "شباب", "هايل", "رائع", "ممتاز"
    messages = "".join(f"{thing} {no} {word}\n" for thing, no in opinions for word in words)
    for name in ("messages", "synthetic"):
        (tmp_path / f"{name}.txt").write_text(messages, "utf-8")
    (socal := tmp_path / "assets/downloads/so-cal").mkdir(parents=True)
    for part in ("adj", "adv", "noun", "verb"):
        entries = "good\t3\nbeautiful\t4\ngreat\t4\nexcellent\t5\nwonderful\t5\nbad\t-3\n"
        (socal / f"{part}_dictionary1.11.txt").write_text(entries)

    def run_blocks(chosen):
        assert chosen
        program = []
        for kind, code in chosen:
            for line in WITHDRAWN:
                code = code.replace(line, "")
            code = "".join(step for word, step in BEFORE.items() if word in code) + code
            shell = f"__import__('subprocess').run(['bash', '-ec', {code!r}], check=True)"
            program.append(code if kind == "python" else shell)
        (tmp_path / "page.py").write_text("\n".join(program), "utf-8")
        variables = {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "PYSPARK_PYTHON": sys.executable,
            "SPARK_LOCAL_IP": "127.0.0.1",
        }
        done = subprocess.run(
            [sys.executable, "page.py"],
            cwd=tmp_path,
            env=os.environ | variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr

    return run_blocks


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


@pytest.mark.parametrize("page", sorted(page.stem for page in (RELEASE / "pages").iterdir()))
def test_a_pages_examples_run(run, page):
    run([(kind, code) for kind, code in blocks(page) if not needs_a_service(code)])


def test_the_spark_example_runs(run):
    require(find_spec("pyspark") and shutil.which("java"), "Java and the spark extra")
    run([(kind, code) for kind, code in blocks("scale") if "pyspark" in code])


def test_the_opensearch_example_runs(run, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    require(server := os.environ.get("SENTILEX_TEST_OPENSEARCH"), ".ci/opensearch.sh")
    index = f"{server}/test-{os.urandom(8).hex()}"
    found = blocks("fallback")
    run([(kind, code.replace(OPENSEARCH, index)) for kind, code in found if OPENSEARCH in code])
