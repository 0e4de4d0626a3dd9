"""The ways of writing a word meet on one form."""

import pytest


@pytest.mark.parametrize(
    "spellings",
    [
        "good GOOD Good goooood go\u200bod ｇｏｏｄ",
        "happy haaaappy happyyyy happpppy",
        "déçu DÉÇU de\u0301c\u0327u",
        "isn't isn’t isnʼt isn´t",
        "جميل جمـــيل جَمِيلٌ ﺟﻤﻴﻞ \u200fجميل جميييييل جمیل",
        "أحسن احسن إحسن",
        "رائعة رائعه",
        "على علي",
        "كريم کريم",
        "mli7 mlih MLI7 mliiii7",
        "bezzaf bezaf bzaf bzf bezzzzaf",
        "9alb qalb",
        "khouya 5ouya khoya",
        "chwiya chwia shwiya",
    ],
)
def test_spellings_meet(nlp, spellings):
    forms = {word: nlp(word)[0]._.normalized for word in spellings.split(" ")}
    assert len(set(forms.values())) == 1, forms


@pytest.mark.parametrize("pair", ["good god", "loose lose", "poisson poison", "حب حرب", "7ar 3ar"])
def test_different_words_stay_apart(nlp, pair):
    assert len({nlp(word)[0]._.normalized for word in pair.split()}) == 2


@pytest.mark.parametrize(
    "word", ["goooood", "mliiih", "bzf", "nhabkoum", "جَمِيلٌ", "DÉÇU", "3ayaaan"]
)
def test_a_normal_form_is_its_own_normal_form(nlp, word):
    once = nlp(word)[0]._.normalized
    assert nlp(once)[0]._.normalized == once
