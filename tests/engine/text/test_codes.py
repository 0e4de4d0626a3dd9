import pytest

import spacy_sentilex

CODES = "4G 3g 2h 5min 2go 1mo 8mb 2eme 20alf s23 rj45 hg8145v5 b1 ps5 adsl mdr 3jours note9 s8"


@pytest.fixture(scope="module")
def transliterate():
    return spacy_sentilex.load(lang="arq").engine.transliterate


@pytest.mark.parametrize("code", CODES.split())
def test_a_code_stays_as_it_was_typed(transliterate, code):
    assert transliterate(f"3andi {code} bezzaf") == f"عندي {code} بزاف"


@pytest.mark.parametrize("word", ["3am", "7l", "3nd", "9am", "7da", "sa77a", "l79t", "ma3a"])
def test_arabizi_with_digits_is_no_code(transliterate, word):
    assert not any(letter.isascii() for letter in transliterate(word))


def test_a_code_makes_no_neighbour_arabizi(transliterate):
    assert transliterate("La 4G ne marche pas depuis 2h") == "La 4G ne marche pas depuis 2h"


def test_an_article_before_a_french_word_is_french(transliterate):
    assert transliterate("rani f la poste, la la") == "راني ف la poste, لا لا"


def test_a_code_borrows_no_arabic_words_weight(scorer):
    (evidence,) = scorer.score(["chrit ps5"], evidence=True).evidence
    assert all(item["term"].isascii() for item in evidence if item["start"] == 6)
    assert scorer("chrit ps5").polarity == "neutral"
