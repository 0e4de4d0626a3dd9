"""A user's entry reaches its word's inflections and spellings, and no other word."""

import pytest

import spacy_sentilex
from spacy_sentilex.engine.languages import LANGUAGES, read_facts
from spacy_sentilex.engine.text.normalize import fold_term
from spacy_sentilex.engine.words.inflections import Inflections

# For each entry: texts that it reaches, and texts that it must not.
ENTRIES = {
    "crash": ("crashed, crashes, crashing, CRAAASHED", "cash, rash"),
    "lag": ("lags, lagged, lagging", "lager, flag"),
    "battery": ("batteries, battery's", "batter"),
    "cheap": ("cheaper, cheapest", "cheat"),
    "hat": ("hats", "hated, hates, hating"),
    "car": ("cars", "cared, caring, cares"),
    "corn": ("corns", "corner"),
    "new": ("newer", "news"),
    "even": ("evened", "evening, evenings"),
    "worry": ("worried, worries", "sorry"),
    "lack": ("lacking, lacks", "black"),
    "overprice": ("overpriced", "overprize"),
    "excite": ("excited", "exit"),
    "ad": ("ads", "add"),
    "ha": ("ha", "has"),
    "oblong": ("oblongue, oblongues", "oblige"),
    "رخيص": ("رخيصة, الرخيص", "رخصة"),
    "مكتب": ("المكتب", "مكتبة"),
    "مشكلة": ("مشكلتي, المشكلات", "شكل"),
    "lent": ("lente, lents, lentes", "lentille"),
    "cher": ("chère, cheres, chers", "chercher"),
    "génial": ("géniale, genial, géniaux", "génie"),
    "bloquer": ("bloqué, bloquées, bloque, bloquait, bloquent", "bloc"),
    "honteux": ("honteuse, honteuses", "honte"),
    "mer": ("mers", "mère"),
    "enfer": ("enfers", "enfant"),
    "port": ("ports", "porte, portes"),
    "بطيء": ("البطيء, بطيئة, بطيئين", "بطيخ"),
    "تأخير": ("التأخير, تاخيرات, وتأخيركم", "أخير"),
    "سعر": ("السعر, أسعار", "شعر"),
    "جامع": ("الجامع", "جامعة"),
    "حب": ("الحب", "حبوب, صاحب, حليب"),
    "t9il": ("t9ila, th9ila, ثقيلة", "9lil"),
    "khdem": ("yekhdem, nekhdmou, يخدم, mayekhdemch", "9dem"),
    "ghali": ("غالي, الغالي, ghalyin, وغالية", "ghalet"),
    "drop call": ("dropped calls, dropping call", "drop the call, call drop"),
    "écran noir": ("ecrans noirs", "écran. noir"),
    "خدمة بطيئة": ("الخدمة البطيئة, خدمات بطيئة", "خدمة سريعة"),
    "عرض هايلة": ("لعرض هايلة, العرض هايلة, 3ard hayla", "أرض هايلة"),
    "prix ghali": ("prix ghalya, prix غالي", "prix machi ghalet"),
}


@pytest.fixture(scope="module")
def own():
    return spacy_sentilex.load(lexicon=dict.fromkeys(ENTRIES, 4))


def reached(scorer, entry, texts):
    evidence = scorer.score(texts, evidence=True).evidence
    answer = "user", fold_term(entry)
    return [
        text
        for text, items in zip(texts, evidence, strict=True)
        if answer in [(item["source"], item["term"]) for item in items]
    ]


@pytest.mark.parametrize("entry", ENTRIES)
def test_an_entry_reaches_its_forms_only(own, entry):
    forms, others = (texts.split(", ") for texts in ENTRIES[entry])
    assert reached(own, entry, forms + others) == forms


@pytest.mark.parametrize("form", ["ghalya", "غالية"])
def test_an_entry_reaches_a_form_that_is_also_a_name(own, form):
    assert reached(own, "ghali", [form])


def test_a_negated_form_is_negated(own):
    assert own.score(["yekhdem", "mayekhdemch"]).polarity.tolist() == ["positive", "negative"]


def test_an_entry_of_zero_silences_its_forms_and_a_forms_own_entry_wins():
    scorer = spacy_sentilex.load(lexicon={"عرض هايلة": 0, "fail": 0, "failing": 4})
    scores = scorer.score(["لعرض هايلة", "failed", "failing"])
    assert scores.polarity.tolist() == ["neutral", "neutral", "positive"]


@pytest.mark.parametrize(
    ("code", "example", "base"),
    [
        (code, row["example"], row["base"])
        for code in ("en", "fr")
        for row in read_facts(f"{code}/inflections.tsv")
    ],
)
def test_each_rule_gives_the_base_of_its_example(scorer, code, example, base):
    engine = scorer.engine
    inflections = Inflections(engine.vocabulary, engine.stemmer, engine.transliterator)
    assert base in [found.stem for found in inflections.bases(example, LANGUAGES.index(code))]


def test_an_inflection_that_negates_goes_on_negating():
    assert spacy_sentilex.load(lexicon={"lack": -2})("it lacks charm").polarity == "negative"
