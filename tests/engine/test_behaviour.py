"""Small inputs with the right result. A failure is fixed for its kind, never for its text."""

import json
from pathlib import Path

import pytest

from scripts.experiments.customers import meets


def cases(pattern):
    paths = sorted((Path(__file__).parents[1] / "cases").glob(pattern))
    assert paths, pattern
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def failures(scorers, case):
    """Each text of the case that is wrong, with what its score came from."""
    scorer = scorers[case.get("domain", "general")]
    scores = scorer.score(case["texts"], evidence=True)
    met = meets(scorer, case["texts"], case["expect"])
    return [
        f"{text!r} is {scores.polarity[row]} ({scores.intensity[row]:.3f}), not {case['expect']}: "
        + ", ".join("{term} {contribution:+.2f}".format_map(item) for item in scores.evidence[row])
        for row, text in enumerate(case["texts"])
        if not met[row]
    ]


@pytest.mark.parametrize(
    "case",
    cases("behaviour*.jsonl") + cases("faults.jsonl"),
    ids=lambda case: f"{case['kind']}: {case['texts'][0]}",
)
def test_every_basic_case_passes(scorers, case):
    wrong = failures(scorers, case)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("name", "least"),
    [("constructions.jsonl", 0.9), ("constructions-fresh.jsonl", 0.78), ("shapes.jsonl", 0.9)],
)
def test_most_constructions_pass(scorers, name, least):
    texts = sum(len(case["texts"]) for case in cases(name))
    wrong = [line for case in cases(name) for line in failures(scorers, case)]
    assert 1 - len(wrong) / texts >= least, "\n".join(wrong)


@pytest.mark.parametrize(
    ("expect", "texts", "met"),
    [
        ("positive", ["good", "bad", "van"], [True, False, False]),
        ("neutral", ["good", "bad", "van"], [False, False, True]),
        ("not-negative", ["good", "bad", "van"], [True, False, True]),
        ("same", ["good", "GOOD"], [True, True]),
        ("same", ["good", "very good"], [False, False]),
        ("same-polarity", ["good", "very good"], [True, True]),
        ("same-polarity", ["good", "bad"], [False, False]),
        ("rising", ["good", "very good"], [True, True]),
        ("rising", ["good", "good"], [False, False]),
    ],
)
def test_each_expectation_can_fail(small, expect, texts, met):
    assert meets(small(), texts, expect) == met
