"""Small inputs with the right result. A failure is fixed for its kind, never for its text."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "cases").glob("behaviour*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
ALLOWED = {"not-negative": ("neutral", "positive"), "not-positive": ("neutral", "negative")}


def comparisons(expect):
    return [
        pytest.param(case["texts"], id=f"{case['kind']}: {case['texts'][0]}")
        for case in CASES
        if case["expect"] == expect
    ]


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        pytest.param(text, case["expect"], id=f"{case['kind']}: {text}")
        for case in CASES
        if case["expect"] not in ("same", "rising")
        for text in case["texts"]
    ],
)
def test_polarity(scorer, text, expect):
    scores = scorer.score([text], evidence=True)
    terms = ", ".join("{term} {contribution:+.2f}".format_map(item) for item in scores.evidence[0])
    assert scores.polarity[0] in ALLOWED.get(expect, (expect,)), terms


@pytest.mark.parametrize("texts", comparisons("same"))
def test_same(scorer, texts):
    first, *others = scorer.score(texts).intensity.tolist()
    assert others == pytest.approx([first] * len(others))


@pytest.mark.parametrize("texts", comparisons("rising"))
def test_rising(scorer, texts):
    intensities = scorer.score(texts).intensity.tolist()
    assert all(lower < higher for lower, higher in pairwise(intensities)), intensities
