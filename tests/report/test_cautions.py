from dataclasses import replace

import pytest

from spacy_sentilex import Scorer
from spacy_sentilex.model.parts import Overlay

VARIED = [f"nice {first}{second}ing" for first in "bcdfghjklm" for second in ("ab", "ol", "un")]


@pytest.mark.parametrize("column", ["Auteur", "from.name", "snippet.authorDisplayName"])
def test_one_author_with_much_of_the_file(report, column):
    rows = [(text, "Acme" if i < 12 else f"user{i}") for i, text in enumerate(VARIED)]
    page = report(["text", column], rows)
    (warning,) = page.warnings
    assert "One author, “Acme”, wrote 40%" in warning and warning in page.text()
    assert report(["text", column], rows, exclude={column: "Acme"}).warnings == []


def test_authors_who_write_alike_amounts_raise_nothing(report):
    assert report(["text", "author"], zip(VARIED, "abc" * 10, strict=True)).warnings == []


def test_one_repeated_text_whatever_its_handle_case_or_number(report_of):
    copies = [f"@user{i} {'Write' if i % 2 else 'write'} to us, case {i}" for i in range(10)]
    page = report_of(VARIED + copies)
    (warning,) = page.warnings
    assert "One repeated text makes up 25% of the comments: “••• write to us, case 0”" in warning
    assert warning in page.text()


def test_feedback_that_is_read_as_general(report_of, toy):
    model = replace(
        toy.model, lexicon=replace(toy.model.lexicon, overlay=Overlay(domain="feedback"))
    )
    general, feedback = Scorer(model), Scorer(replace(model, settings={"domain": "feedback"}))
    reviews = [f"{text} kettle" for text in VARIED]
    page = report_of(reviews, scorer=general)
    assert "--domain feedback" in page.warnings[0] and page.warnings[0] in page.text()
    assert report_of(VARIED, scorer=general).warnings == []
    assert report_of(reviews, scorer=feedback).warnings == []
    assert report_of(reviews, scorer=toy).warnings == []  # which has no such domain to offer
