import csv
import json
import shutil
from pathlib import Path

import pytest

import spacy_sentilex
from spacy_sentilex.errors import SentilexError

DOMAINS = [("", "positive"), ("--domain general", "positive"), ("--domain feedback", "neutral")]


@pytest.fixture
def run(run, two_domains):
    shutil.copytree(two_domains, "tiny")
    return run


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])


@pytest.mark.parametrize(("option", "polarity"), DOMAINS)
def test_score_explain_and_evaluate_take_a_domain(run, option, polarity):
    save("in.csv", [("👍", "positive"), ("awful", "negative")])
    run(f"score in.csv -o out.csv --model tiny {option}")
    thumb, awful = read("out.csv")
    assert thumb["polarity"] == polarity
    assert list(awful.items())[-1] == ("confidence", "0.4" if "feedback" in option else "0.333")
    explained = json.loads(run(f"explain 👍 --json --model tiny {option}").stdout)
    assert explained["polarity"] == polarity
    assert round(explained["confidence"], 3) == float(thumb["confidence"])
    figures = json.loads(run(f"evaluate in.csv --json --model tiny {option}").stdout)
    assert figures["confusion"]["positive"][polarity] == 1


@pytest.mark.parametrize(("domain", "thumb", "pair"), [("general", 2.5, -1), ("feedback", 0, -3)])
def test_export_writes_one_domain_with_its_pairs(run, domain, thumb, pair):
    run(f"export -o out.csv --model tiny --domain {domain}")
    rows = {row["term"]: row for row in read("out.csv")}
    assert float(rows["👍"]["score"]) == thumb
    assert (rows["cold + kettle"]["kind"], float(rows["cold + kettle"]["correction"])) == (
        "pair",
        pair,
    )
    # Corrections count in full only in a text of five words or more.
    texts = ["it is a cold kettle", "it is a kettle cold"]
    paired, apart = spacy_sentilex.load("out.csv").score(texts).raw
    assert (paired, apart) == pytest.approx(
        spacy_sentilex.load("tiny", domain=domain).score(texts).raw
    )
    assert paired < apart


def test_fit_starts_from_the_domain(run, jargon):
    save("in.csv", zip(*jargon, strict=True))
    run("fit in.csv -o fitted --model tiny --domain feedback --freedom 2")
    scores = spacy_sentilex.load("fitted").score(["zorbly", "👍"])
    assert scores.polarity.tolist() == ["positive", "neutral"]


def test_a_missing_domain_leaves_no_output(run, small_lexicon):
    save("in.csv", [("good", "positive")])
    with pytest.raises(SentilexError, match="no domain 'feedback'"):
        run(f"score in.csv -o out.csv --model {small_lexicon} --domain feedback")
    assert not Path("out.csv").exists()
