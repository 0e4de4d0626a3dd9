import pytest

from spacy_sentilex.engine.text.clean import clean

LONG_LINE = "the courier with the blue van and the yellow cap has brought parcels"


@pytest.fixture(scope="module")
def cleaned(scorer):
    return lambda text: clean(text, scorer.engine.vocabulary, {"hardly"}, {"جدا"})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not <b>good</b>", "not    good    "),
        ('<A href="x">y</A>', "            y    "),
        ("a&nbsp;b&quot;", "a      b      "),
        ("parcels\ncame", "parcels came"),
        ("parcels,\r\n  came", "parcels,\r   came"),
        ("hardly\n20", "hardly 20"),
        ("في\nالبيت", "في البيت"),
        (LONG_LINE + "\n20", LONG_LINE + " 20"),
    ],
)
def test_layout_is_blanked_and_every_character_keeps_its_place(cleaned, text, expected):
    assert cleaned(text) == expected and len(expected) == len(text)


@pytest.mark.parametrize(
    "text",
    [
        "I <3 it, 2 < 3 > 1",
        "<bad> <br> <p>",
        "salt & pepper",
        "hardly\nParcels",
        "hardly\n\nparcels",
        "parcels.\ncame",
        "parcels\n- came",
        "parcels\n20",
        "الطرد\nالبيت",
        "الطرد جدا\nالبيت",
        "الطرد " * 8 + "هنا " + "جدا\nالبيت",
        LONG_LINE + "\nparcels\n20".title(),
    ],
)
def test_text_and_real_breaks_stay(cleaned, text):
    assert cleaned(text) == text


def test_evidence_points_into_the_text_as_written(small):
    text = "it is <em>not</em>\r\n<b>good</b>"
    (item,) = small().score([text], evidence=True).evidence[0]
    assert text[item["start"] : item["end"]] == "good"
