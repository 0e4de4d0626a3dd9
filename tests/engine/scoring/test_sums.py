"""Plain sums, coverage and length."""

import numpy as np
import pytest

from spacy_sentilex import Scorer
from spacy_sentilex.engine.languages import READINGS
from spacy_sentilex.fitting.calibration import with_calibration
from spacy_sentilex.model.store import Model

PLAIN = {"aggregate": "sum", "modifiers": False}


@pytest.mark.parametrize(
    ("settings", "text", "raw"),
    [
        ({}, "good good bad", 2),
        ({}, "good " * 50, 100),
        ({}, "very good but slightly bad!", 0),
        ({}, "a cheap trick", -3),
        ({"match": "all"}, "a cheap trick", -3 + 1 - 1),
        ({"lookup": ("word",)}, "a cheap trick", 1 - 1),
        ({"negation": "off"}, "not good", 2),
        ({"negation": "rest"}, "good, not cheap. good", 2 - 1 - 2),
        ({"negation": "rest"}, "مليح ماشي غالي، مليح", 3 + 1 - 3),
        ({"negation": "rest"}, "machi mli7, ghali", -3 + 1),
        ({"negation": "rest", "match": "all"}, "not a cheap trick", 3),
    ],
)
def test_the_papers_plain_sums(small, settings, text, raw):
    # The neighbours show that nothing reaches from one text into the next.
    scores = small(**PLAIN, **settings).score(["not", text, "good"])
    assert scores.raw.tolist() == pytest.approx([0, raw, 2])


@pytest.mark.parametrize(
    ("text", "coverage"),
    [("good", 1), ("good qzxv", 0.5), ("qzxv", 0), ("good, https://a.example 2000da !", 1)],
)
def test_coverage_is_the_share_of_known_words(small, text, coverage):
    assert small().score([text]).coverage[0] == coverage


def test_unknown_differs_from_neutral(scorer):
    known, unknown = scorer.score(["the table", "qzxvk wrrtpq"]).coverage
    assert (known, unknown) == (1, 0)


@pytest.mark.parametrize("text", ["", " \n\t", "...", "2027", "https://example.com/great"])
def test_a_text_without_words_is_neutral(scorer, text):
    scores = scorer.score([text], evidence=True)
    found = scores.intensity[0], scores.polarity[0], scores.coverage[0], scores.language[0]
    assert (found, scores.evidence) == ((0.5, "neutral", 0, None), [[]])


@pytest.mark.parametrize(
    "text",
    ["good.", "The food was not very good.", "mli7 bezzaf.", "خدمة سيئة.", "😡", "ok merci."],
)
def test_repeating_a_text_does_not_drive_it_to_an_extreme(scorer, text):
    scores = scorer.score([text, f"{text} " * 2, f"{text} " * 500])
    assert np.ptp(scores.intensity) < 0.05
    assert len(set(scores.polarity)) == 1


@pytest.mark.parametrize("sign", ["@karim", "https://a.example"])
def test_a_sign_of_a_reply_changes_the_confidence_and_not_the_score(small, sign):
    model = small().model
    calibration = with_calibration(model.lexicon, np.tile([1, 1, 1, 0, 1, 0.5], (READINGS, 1)))
    scorer = Scorer(Model(model.vocabulary, calibration))
    plain, reply = scorer("good"), scorer(f"good {sign}")
    assert reply.raw == plain.raw and reply.confidence < plain.confidence
