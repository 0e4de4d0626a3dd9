import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_sentilex import SentilexError
from spacy_sentilex.cli.app import app
from spacy_sentilex.cli.inspect import explain


def last_cells(result):
    return [line.split("\t")[-1] for line in result.stdout.splitlines()]


def test_score_adds_topics_on_request(run):
    texts = "great food, terrible service\nhello\nmy zorb is awful\n"
    assert last_cells(run("score", texts))[0] == "confidence"
    both = "food:positive; support:negative"
    assert last_cells(run("score --topics", texts)) == ["topics", both, "", ""]
    Path("mine.csv").write_text("term,topic\nzorb,zorbs\n")
    assert last_cells(run("score --topic-file mine.csv", texts))[1:] == [both, "", "zorbs:negative"]


def explained(*arguments):
    result = CliRunner().invoke(app, ["explain", *arguments], catch_exceptions=False)
    return result.stdout


def test_explain_toward_shows_the_evidence_of_whole_words():
    text = "I hate pineapples but I love Apple"
    result = json.loads(explained(text, "--toward", "apple", "--json"))
    assert (text[result["start"] : result["end"]], result["polarity"]) == ("Apple", "positive")
    assert sum(item["contribution"] for item in result["evidence"]) == pytest.approx(result["raw"])
    table = explained(text, "--toward", "pineapples")
    assert "polarity negative" in table and "hate" in table


@pytest.mark.parametrize("words", ["pears", " "])
def test_explain_toward_needs_words_of_the_text(words):
    with pytest.raises(SentilexError, match="is not in the text"):
        explain("I love apples", toward=words)
