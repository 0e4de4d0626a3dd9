"""A few words of another language are not scored as the words of ours that they are spelt like."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "die Katze",
        "War gut",
        "das Bad",
        "der Rat",
        "sehr Gift",
        "Muy Mal",
        "no sirve",
        "Alles Mist!",
    ],
)
def test_a_foreign_phrase_is_in_no_covered_language(scorer, text):
    assert (scorer(text).language, scorer(text).polarity) == (None, "neutral")


@pytest.mark.parametrize(
    "text",
    [
        "gut",
        "my gut",
        "so bad",
        "die fast",
        "in vain",
        "honey bun cake",
        "la peste",
        "Giuseppe mal",
    ],
)
def test_a_phrase_of_ours_stays_covered(scorer, text):
    assert scorer(text).language is not None


def test_naming_the_language_settles_it(scorer):
    assert scorer.model.engine({"lang": "en"}).score("War gut").language == "en"
