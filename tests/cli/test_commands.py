"""sentilex score, explain, transliterate and export."""

import csv
import json
import os
import re

import pytest

import spacy_sentilex

ADDED = ["intensity", "polarity", "coverage", "language", "confidence"]
TEXTS = ["mli7 bezzaf", "", 'awful, "really"', "خدمة ممتازة"]


@pytest.fixture
def small_lexicon(tmp_path):
    path = tmp_path / "small.tsv"
    path.write_text("term\tscore\ncheap trick\t-3\nمليح\t3\n", encoding="utf-8")
    return path


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".txt":
            file.writelines(row["text"] + "\n" for row in rows)
        elif path.suffix == ".jsonl":
            file.writelines(json.dumps(row) + "\n" for row in rows)
        else:
            table = csv.DictWriter(file, rows[0], delimiter="," if path.suffix == ".csv" else "\t")
            table.writeheader()
            table.writerows(rows)
    return path


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix == ".jsonl":
            return list(map(json.loads, file))
        return list(csv.DictReader(file, delimiter="," if path.suffix == ".csv" else "\t"))


@pytest.mark.parametrize(
    ("source", "target"), [("txt", "csv"), ("csv", "jsonl"), ("tsv", "csv"), ("jsonl", "tsv")]
)
def test_score_agrees_with_the_bulk_call_in_each_format(sentilex, scorer, tmp_path, source, target):
    path = write(tmp_path / f"in.{source}", [{"id": "007", "text": text} for text in TEXTS])
    done = sentilex("score", path, "-o", tmp_path / f"out.{target}")
    rows, scores = read(tmp_path / f"out.{target}"), scorer.score(TEXTS)
    assert done.stdout == "" and re.fullmatch(r"Read 4 \w+ from .*\n", done.stderr)
    assert list(rows[0]) == ["id"] * (source != "txt") + ["text", *ADDED]
    assert [(row.get("id", "007"), row["text"]) for row in rows] == [("007", t) for t in TEXTS]
    for name in ("intensity", "coverage"):
        assert [float(row[name]) for row in rows] == pytest.approx(getattr(scores, name), abs=1e-4)
    for name in ("polarity", "language"):
        assert [row[name] or None for row in rows] == list(getattr(scores, name))


def test_standard_input_and_output_are_utf8_in_any_locale(sentilex):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = sentilex("score", input="مليح\n\nnul", env=os.environ | ascii_only)
    assert [line.split("\t")[:3:2] for line in done.stdout.splitlines()] == [
        ["text", "polarity"],
        ["مليح", "positive"],
        ["", "neutral"],
        ["nul", "negative"],
    ]


@pytest.mark.parametrize("arguments", ["explain مليح", "explain --json مليح", "score مليح.csv"])
def test_arabic_is_printed_when_windows_redirects_output(sentilex, arguments):
    done = sentilex(
        *arguments.split(), check=False, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "مليح" in (done.stderr if arguments.startswith("score") else done.stdout)


def test_no_column_is_overwritten_even_in_place(sentilex, tmp_path):
    path = write(tmp_path / "in.csv", [{"text": "good", "polarity": "mine", "language": "mine"}])
    for _ in range(2):
        sentilex("score", path, "-o", path)
    (row,) = read(path)
    assert len(row) == 3 + 2 * len(ADDED)
    assert (row["polarity"], row["language"]) == ("mine", "mine")
    assert row["sentilex_polarity"] == row["sentilex_polarity_2"] == "positive"


def test_score_options(sentilex, tmp_path):
    (tmp_path / "own.tsv").write_text("zorblat\t-4\n")
    options = "--format", "csv", "--column", "b", "--lang", "fr", "--lexicon", tmp_path / "own.tsv"
    done = sentilex("score", "-", *options, input="a,b\ngood,zorblat\n")
    (row,) = csv.DictReader(done.stdout.splitlines())
    assert (row["polarity"], row["language"]) == ("negative", "fr")


def test_odd_json_values_pass_through(sentilex):
    rows = [{"text": "good \ud83d\0", "tags": [1, {"a": None}]}, {"text": None, "tags": 10**20}]
    done = sentilex("score", "--format", "jsonl", input="\n".join(map(json.dumps, rows)))
    scored = list(map(json.loads, done.stdout.splitlines()))
    assert [{key: row[key] for key in rows[0]} for row in scored] == rows
    assert [row["polarity"] for row in scored] == ["positive", "neutral"]


def test_explain_shows_each_contribution(sentilex, scorer):
    text = "ma3jebnich, ghali bezzaf"
    scores = scorer.score([text], evidence=True)
    summary, _, *lines = sentilex("explain", text).stdout.splitlines()
    assert f"{scores.intensity[0]:.3f}" in summary and "negative" in summary
    for line, item in zip(lines, scores.evidence[0], strict=True):
        assert float(line.split()[0]) == pytest.approx(item["contribution"], abs=0.006)
        assert text[item["start"] : item["end"]] in line and item["source"] in line
        assert ("negated" in line) == item["negated"] and "-0.00" not in line
    assert json.loads(sentilex("explain", "--json", text).stdout)["evidence"] == scores.evidence[0]


@pytest.mark.parametrize(("text", "polarity"), [("", "neutral"), ("good \udcff", "positive")])
def test_explain_odd_texts(sentilex, text, polarity):
    assert json.loads(sentilex("explain", "--json", text).stdout)["polarity"] == polarity


def test_transliterate_changes_only_arabizi(sentilex):
    kept = "la livraison  @mli7 https://a.example/3lach 2000da 😀"
    done = sentilex("transliterate", input=f"mli7 bezzaf!\n\n{kept}\n=khouya\n")
    assert done.stdout == f"مليح بزاف!\n\n{kept}\n=خويا\n"


def test_transliterate_adds_a_column_to_a_table(sentilex, tmp_path):
    path = write(tmp_path / "in.csv", [{"text": "mli7", "arabic": "mine"}])
    sentilex("transliterate", path, "-o", tmp_path / "out.jsonl")
    assert read(tmp_path / "out.jsonl") == [
        {"text": "mli7", "arabic": "mine", "sentilex_arabic": "مليح"}
    ]


def test_export_to_standard_output(sentilex, small_lexicon):
    lines = sentilex("export", "--model", small_lexicon).stdout.splitlines()
    entries = {row["term"]: float(row["score"]) for row in csv.DictReader(lines, delimiter="\t")}
    assert (len(entries), entries["cheap trick"], entries["مليح"]) == (2, -3, 3)


@pytest.mark.slow
def test_the_exported_default_model_loads_whole(sentilex, scorer, tmp_path):
    sentilex("export", "-o", tmp_path / "all.csv")
    before, after = (
        scorer.model.table()[0],
        spacy_sentilex.load(tmp_path / "all.csv").model.table()[0],
    )
    assert set(before.terms) ^ set(after.terms) == set()
    assert abs(before.weights - after.weights).max() < 1e-3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score absent.csv", "absent.csv"),
        ("score .", "directory"),
        ("score in.csv", "--column"),
        ("score in.csv --column c", "a.*b"),
        ("score in.txt -o out.pdf", "pdf"),
        ("score in.txt -o absent/out.csv", "absent"),
        ("score in.txt -o out.csv --lang de", "arq"),
        ("score in.txt -o out.csv --model absent", "absent"),
        ("score in.txt -o out.csv --encoding klingon", "klingon"),
        ("score broken.jsonl -o out.csv", "line 2"),
        ("explain good --lexicon broken.tsv", "line 2"),
        ("transliterate absent.txt -o out.txt", "absent.txt"),
        ("export --model . -o out.csv", "model.json"),
    ],
)
@pytest.mark.slow
def test_an_error_is_one_clear_line_and_writes_nothing(sentilex, tmp_path, arguments, message):
    files = {
        "in.csv": "a,b\n1,2\n",
        "in.txt": "good\n",
        "broken.jsonl": '{"text": "good"}\n{"text": \n',
        "broken.tsv": "good\t1\nbad\tvery\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = sentilex(*arguments.split(), check=False, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(f"sentilex: .*{message}.*\n", done.stderr), done.stderr
    assert {path.name for path in tmp_path.iterdir()} == set(files)
