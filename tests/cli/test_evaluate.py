"""A case worked by hand: no text is called neutral, and three of six are wrong."""

import csv
import json
from pathlib import Path

import pytest

from spacy_sentilex.errors import SentilexError

LABELLED = """text,label
good,positive
bad,negative
bad trick,negative
cheap,negative
=good cheap,negative
bad day,neutral
"""


@pytest.fixture
def evaluate(run, small_lexicon):
    Path("in.csv").write_text(LABELLED)
    return lambda options: run(f"evaluate in.csv --model {small_lexicon} {options}")


def test_precision_recall_and_confusion(evaluate):
    figures = json.loads(evaluate("--json").stdout)
    assert figures["confusion"] == {
        "negative": {"negative": 2, "neutral": 0, "positive": 2},
        "neutral": {"negative": 1, "neutral": 0, "positive": 0},
        "positive": {"negative": 0, "neutral": 0, "positive": 1},
    }
    assert figures["classes"] == {
        "negative": {"precision": 2 / 3, "recall": 0.5, "rows": 4},
        "neutral": {"precision": None, "recall": 0, "rows": 1},
        "positive": {"precision": 1 / 3, "recall": 1, "rows": 1},
    }


def test_the_table_shows_the_same(evaluate):
    lines = [line.split() for line in evaluate("").stdout.splitlines()]
    assert ["negative", "0.667", "0.500", "2", "0", "2"] in lines
    assert ["neutral", "-", "0.000", "1", "0", "0"] in lines


def test_mistakes_are_written_surest_first(evaluate):
    assert "Wrote 3 mistakes" in evaluate("--mistakes wrong.csv").stderr
    with Path("wrong.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [
        (row["text"], row["label"], row["polarity"], row["strongest_terms"]) for row in rows
    ] == [
        ("'=good cheap", "negative", "positive", "good +2.00; cheap +1.00"),
        ("bad day", "neutral", "negative", "bad -2.00"),
        ("cheap", "negative", "positive", "cheap +1.00"),
    ]


def test_mistakes_never_replace_the_labels(evaluate):
    with pytest.raises(SentilexError, match="also an input"):
        evaluate("--mistakes in.csv")
    assert Path("in.csv").read_text() == LABELLED
