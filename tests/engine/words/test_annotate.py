"""The Arabic spelling and the stem of each word."""

import pytest


@pytest.fixture(scope="module")
def algerian(pipeline):
    return pipeline(stages=True, arabizi_normalizer={"lang": "arq"})


@pytest.mark.parametrize("word", ["bent", "dar", "rani", "rah", "had", "men"])
def test_a_lone_ambiguous_word_is_arabizi_when_asked(algerian, word):
    assert algerian(word)[0]._.language == "arq"


@pytest.mark.parametrize(
    ("word", "arabic"),
    [
        ("mli7", "مليح"),
        ("mliiih", "مليح"),
        ("bezzaf", "بزاف"),
        ("khouya", "خويا"),
        ("5ouya", "خويا"),
        ("3lach", "علاش"),
        ("9ahwa", "قهوة"),
        ("khedma", "خدمة"),
        ("ghali", "غالي"),
        ("n7ebbek", "نحبك"),
        ("3andkom", "عندكم"),
        ("mabrouk", "مبروك"),
        ("wa9tach", "وقتاش"),
        ("3la", "على"),
        ("fra7t", "فرحت"),
        ("livraison", ""),
        ("beautiful", ""),
        ("https://a.example/mli7", ""),
        ("@mli7", ""),
        ("2027", ""),
        ("2000da", ""),
        ("مليح", ""),
    ],
)
def test_transliteration(algerian, word, arabic):
    assert algerian(word)[0]._.arabic == arabic


@pytest.mark.parametrize(
    "forms",
    [
        "مليح مليحة ملاح المليح والمليحة",
        "mli7 mli7a mlah wmli7",
        "بكى بكيت يبكي بكينا يبكيو",
        "حب نحبك يحبوهم حبيت مانحبكمش",
        "كذاب كذابين الكذابين ياكذاب",
        "كتاب كتابها وبالكتاب لكتابكم",
        "سيارة سيارات سيارتك بالسيارة",
        "مصنع مصانع المصانع",
        "قلم أقلام",
        "شارع شوارع",
        "kedab kedabin kedaba",
        "nekhdem yekhdem tekhdem nekhdmou",
        "3jebni ma3jebnich 3jebna",
        "connexion lconnexion",
    ],
)
def test_forms_meet_on_one_stem(algerian, forms):
    stems = {word: algerian(word)[0]._.stem for word in forms.split()}
    assert len(set(stems.values())) == 1, stems
