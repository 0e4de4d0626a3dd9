"""Dictionary forms, from a few analyses and headwords given here."""

import pytest

from spacy_sentilex.engine.languages import ARQ
from spacy_sentilex.engine.words.stem import ListedAnalyses, Stemmer

LISTED = {"مفاتيح": "مفتاح", "اصوات": "صوت", "كوازن": "كوزينه", "ضواصه": "ضوصي"}


@pytest.fixture(scope="module")
def stem(scorer):
    lines = "\n".join(f"{plural}\t\t{plural}\t\t{one}" for plural, one in LISTED.items())
    stemmer = Stemmer(
        scorer.engine.vocabulary, ListedAnalyses(lines, "طاحونه\nلحاف\nمغزل\nدلاعه\nشوكه\nشوك")
    )
    return lambda word: stemmer.analyse(word, ARQ).stem


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        pytest.param("لحاف", "لحاف", id="a headword that looks prefixed"),
        pytest.param("طاحونه", "طاحونه", id="a headword that looks suffixed"),
        pytest.param("طواحين", "طاحونه", id="the plural of a headword"),
        pytest.param("مغازل", "مغزل", id="the plural of a rare headword"),
        pytest.param("دلاليع", "دلاعه", id="a plural that shows a doubled consonant"),
        pytest.param("شوكات", "شوكه", id="a sound plural of the feminine of two nouns"),
        pytest.param("طاحونتين", "طاحونه", id="a dual"),
        pytest.param("مفاتح", "مفتاح", id="a listed plural with a short vowel"),
        pytest.param("صوات", "صوت", id="a listed plural without its alif"),
        pytest.param("كوزينا", "كوزينه", id="a last alif for ta marbuta"),
        pytest.param("ظواصه", "ضوصي", id="letters that sound alike"),
    ],
)
def test_stem(stem, word, expected):
    assert stem(word) == expected


def test_ta_marbuta_is_no_consonant_of_a_plural(stem):
    assert stem("بطانه") != "بطنه"


def test_a_sound_plural_meets_its_unlisted_singular(stem):
    assert stem("قراجات") == stem("قراج")
