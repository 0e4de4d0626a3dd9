"""No command destroys a file of the user's."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_sentilex import SentilexError
from spacy_sentilex.model.store import model_folder


@pytest.fixture
def refused(run):
    Path("own.tsv").write_text("term\tscore\ngood\t2\n")
    Path("in.txt").write_text("mli7\n")
    Path("titled.csv").write_text("Export of March\nid,text\n1,good\n")
    Path("wrapped.json").write_text('{"next": 2, "data": [{"text": "good"}]}')
    Path("fallback.json").write_text('{"location": "hits.db", "seeds": "own.tsv"}')
    Path("theirs").mkdir()
    Path("theirs/model.json").write_text('{"format": "layers-model"}')
    Path("theirs/notes.txt").write_text("mine")
    os.link("stars.csv", "link.csv")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    def refused(line, message):
        before = contents()
        with pytest.raises(SentilexError, match=message):
            run(line)
        assert contents() == before

    return refused


@pytest.mark.parametrize(
    "line",
    [
        "score stars.csv --lexicon own.tsv -o own.tsv",
        "score stars.csv --model own.tsv -o ./own.tsv",
        "score stars.csv --fallback fallback.json -o fallback.json",
        "score stars.csv --fallback fallback.json -o own.tsv",
        "score stars.csv --fallback hits.db --seeds own.tsv -o own.tsv",
        "seeds stars.csv -o stars.csv",
        "seeds in.txt stars.csv -o link.csv",
        "export --model own.tsv -o own.tsv",
        "report stars.csv --lexicon own.tsv -o own.tsv",
        "index stars.csv --add -o stars.csv",
        "fit stars.csv --model theirs -o theirs",
        "pmi stars.csv -o stars.csv",
        "pmi --resource lexicon=own.tsv -o own.tsv",
        "translate-lexicon own.tsv -o own.tsv",
        "translate-lexicon own.tsv --dictionary stars.csv -o stars.csv",
        "expand own.tsv in.txt -o own.tsv",
        "expand own.tsv in.txt --added in.txt",
        "annotate stars.csv -o stars.csv",
        "annotate stars.csv --size 2 --dev-output stars.csv",
        "classify stars.csv --test link.csv -o link.csv",
        "predict own.tsv stars.csv -o own.tsv",
    ],
)
def test_no_output_replaces_an_input(refused, line):
    refused(line, "also an input")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score two-sheets.xlsx --sheet Jan -o two-sheets.xlsx", "lose its formulas"),
        ("score titled.csv -o titled.csv", "lose the title in row 1"),
        ("score wrapped.json -o wrapped.json", "lose the object around"),
        ("score nested.jsonl --format txt -o nested.jsonl", "lose its format"),
        ("transliterate in.txt -o in.txt", "lose its Arabizi"),
        ("export --model theirs -o theirs/model.json", "inside the input"),
        ("score theirs -o theirs/new.parquet", "inside the input"),
        ("expand own.tsv in.txt -o a.tsv --added a.tsv", "both outputs"),
        ("fit absent.csv -o theirs", "model.json is not one that spacy-sentilex wrote"),
    ],
)
def test_what_would_be_lost_is_named(refused, line, message):
    refused(line, message)


def test_a_file_that_survives_whole_may_be_its_own_output(run):
    before = Path("nested.jsonl").read_bytes()
    Path("in.jsonl.gz").write_bytes(gzip.compress(before))
    run("score in.jsonl.gz -o in.jsonl.gz")
    after = json.loads(gzip.decompress(Path("in.jsonl.gz").read_bytes()))
    assert after.items() > json.loads(before).items()


def test_a_model_is_saved_again_beside_the_users_files(scorer, tmp_path):
    scorer.save(tmp_path)
    (tmp_path / "train.csv").write_text("mine")
    with model_folder(tmp_path) as folder:  # as `fit` does
        scorer.save(folder)
    assert (tmp_path / "train.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "stream"), [("seeds - -o in.csv", "stdin"), ("seeds in.csv", "stdout")]
)
def test_a_redirected_stream_counts_as_its_file(tmp_path, line, stream):
    path = tmp_path / "in.csv"
    path.write_text("id,text\n1,good\n")
    with path.open("ab" if stream == "stdout" else "rb") as file:
        command = [sys.executable, "-m", "spacy_sentilex", *line.split()]
        done = subprocess.run(command, cwd=tmp_path, stderr=subprocess.PIPE, **{stream: file})
    assert done.returncode == 1 and b"would" in done.stderr
    assert path.read_text() == "id,text\n1,good\n"
