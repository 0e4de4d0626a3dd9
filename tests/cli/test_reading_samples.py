"""Each command reads the right thing, and says what it read."""

import json
import re
from pathlib import Path

import pytest

from spacy_sentilex import SentilexError


def scored(run, arguments, input=None):
    said = run(f"score {arguments} -o out.jsonl", input).output
    return said, list(map(json.loads, Path("out.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize(
    ("arguments", "column", "last", "said"),
    [
        ("count-column.csv", "content", "great", "2 rows from count-column.csv: text in column"),
        ("summary-sheet.xlsx", "comment", "awful", "sheet 'Data'.*Not read: the sheet 'Summary'"),
        ("two-sheets.xlsx --sheet feb", None, None, "1 row .*'Feb'.*Not read: the sheet 'Jan'"),
        ("header-lost.csv --column 2", "what_they_said", "awful", "3 rows"),
        ("fr-then-ar-cp1256.csv", "comment", "منتج سيء جدا", "700 rows.*encoding cp1256"),
        ("macroman.csv", "comment", "Qualité médiocre", "encoding mac_roman"),
        ("cp850.csv", "comment", "Qualité médiocre", "encoding cp850"),
        ("stray-quotes.csv --quotes text", "comment", "ok", "5 rows"),
        ("stray-quotes.csv --quotes cells", "comment", "ok", "2 rows"),
        ("array.json", "text", "bad", "2 rows"),
    ],
)
def test_a_sample_is_read_and_announced(run, arguments, column, last, said):
    line, rows = scored(run, arguments)
    assert re.fullmatch(f"Read .*{said}.*\n", line)
    assert column is None or (rows[-1][column] == last and repr(column) in line)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two-sheets.xlsx", "'Jan' and 'Feb'.*--sheet"),
        ("header-lost.csv", "'what_they_said', 'kind'.*--column"),
        ("ragged.csv", "line 2: the row has 4 cells"),
        ("stray-quotes.csv", "line 2: quotes enclose 4 lines"),
    ],
)
def test_a_doubtful_sample_is_refused(run, name, message):
    with pytest.raises(SentilexError, match=message):
        scored(run, name)


def test_a_nested_text_is_scored_alone_and_stays_nested(run):
    _, (row,) = scored(run, "nested.jsonl")
    assert row["polarity"] == "negative"
    assert row["comment"] == {"text": "bad product", "author": "Happy Lovely"}


def test_csv_on_standard_input_is_a_table(run):
    said, rows = scored(run, "-", "id,text\n1,great\n")
    assert [(row["id"], row["text"]) for row in rows] == [("1", "great")]
    assert said == "Read 1 row from standard input: text in column 'text'.\n"


def test_a_scored_file_is_measured_against_its_own_ratings(run):
    run("score stars.csv -o scored.csv")
    output = run("evaluate scored.csv --json").output
    assert "column 'rating'" in output
    assert json.loads(re.search("^{.*", output, re.MULTILINE)[0])["accuracy"] == 0


@pytest.mark.parametrize("command", ["evaluate", "fit -o model", "pmi", "classify"])
def test_our_verdict_is_never_taken_for_a_label(run, command):
    run("score count-column.csv -o scored.csv")
    with pytest.raises(SentilexError, match=r"itself wrote 'polarity'.*--label-column"):
        run(f"{command} scored.csv")
