"""The chances of a letter's graphones, from a few pairs given here."""

import pytest

from scripts.model.graphones import fit_windows
from spacy_sentilex.engine.words.windows import Windows

GRAPHONES = ["aا", "bب", "h", "kخ", "kك", "rر"]
ALIGNED = [["kخ", "h", "aا", "rر"], ["bب", "aا", "kخ", "h"], ["kك", "aا", "rر"], ["bب", "kك"]] * 30


@pytest.fixture(scope="module")
def chances():
    numbers = {graphone: number for number, graphone in enumerate(GRAPHONES)}
    windows = Windows(GRAPHONES, fit_windows(ALIGNED, numbers))
    return lambda word: [
        {GRAPHONES[option.graphone]: 10**option.weight for option in options}
        for options in windows.options(list(word))
    ]


@pytest.mark.parametrize(("word", "graphone"), [("khab", "kخ"), ("kab", "kك")])
def test_the_letter_still_to_come_decides(chances, word, graphone):
    first = chances(word)[0]
    assert first[graphone] > 0.8
    assert sum(first.values()) == pytest.approx(1, abs=0.01)


def test_a_letter_with_one_graphone_is_sure_and_an_unknown_one_has_none(chances):
    assert chances("b1") == [{"bب": 1}, {}]
