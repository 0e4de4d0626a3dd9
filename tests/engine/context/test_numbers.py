"""Numbers and names of files that only look like a rating, an emoticon or a word."""

import pytest


@pytest.fixture(scope="module")
def strong_terms(scorer):
    def find(text):
        (items,) = scorer.score([text], evidence=True).evidence
        return [item["term"] for item in items if abs(item["valence"]) > 1.5]

    return find


@pytest.mark.parametrize(
    "text",
    [
        "it came in 4/5 weeks",
        "taille 8/10",
        "date: 10/10",
        "Qty:3",
        "الكمية:3",
        "it ran <3 hours",
        "voir photo_top.jpg",
        "Screenshot_best.PNG",
    ],
)
def test_it_carries_no_sentiment(strong_terms, text):
    assert not strong_terms(text)


@pytest.mark.parametrize("text", ["room: 10/10", "order 4/5", "the soup <3"])
def test_a_rating_and_an_emoticon_still_count(scorer, text):
    assert scorer(text).polarity == "positive"


def test_no_before_a_number_may_mean_number(scorer):
    assert scorer("order no 4455 perfect").polarity == "positive"
    assert scorer("there was no 10 percent discount").polarity != "positive"


@pytest.mark.parametrize("text", ["je.suis.pas.content", "not.happy.at.all", "ماشي.مليح"])
def test_dots_that_stand_for_spaces_end_no_sentence(scorer, text):
    assert scorer(text).polarity == "negative"
