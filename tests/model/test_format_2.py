"""A model of format 2 must open, whole, in every later release. Never remake format-2.zip.

It holds five entries, a user's entry, the pair "cold + kettle", a topic, and an overlay for
`feedback` with its own weights, pair, effect of "not" and calibration.
"""

import json

import pytest

import spacy_sentilex

# The raw score in `general` and in `feedback`.
EXPECTED = {
    "awful": (-4, -4),
    "good": (2, 2.5),
    "👍": (2.5, 0),
    "cold kettle": (-1, -3),
    "kettle cold": (0, 0),
    "not awful": (1.2, 4),
    "flomp": (-3, -3),
}


@pytest.fixture(params=["as stored", "saved again"])
def folder(request, two_domains, tmp_path):
    assert json.loads((two_domains / "model.json").read_text())["version"] == 2
    if request.param == "as stored":
        return two_domains
    spacy_sentilex.load(two_domains).save(tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("column", "domain", "confidence"), [(0, None, 1 / 3), (1, "feedback", 2 / 5)]
)
def test_each_domain(folder, column, domain, confidence):
    scorer = spacy_sentilex.load(folder, domain=domain)
    raw = dict(zip(EXPECTED, scorer.score(EXPECTED.keys()).raw.tolist(), strict=True))
    assert raw == pytest.approx({text: both[column] for text, both in EXPECTED.items()})
    assert scorer("awful").confidence == pytest.approx(confidence)


def test_the_topics(folder):
    scorer = spacy_sentilex.load(folder)
    assert scorer.topic_names == ["product"]
    found, none = scorer.score(["awful kettle", "awful"], topics=True).topics
    assert [(item["topic"], item["polarity"]) for item in found] == [("product", "negative")]
    assert none == []
