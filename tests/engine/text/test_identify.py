"""The language of a text and of each word."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Это ужасный сервис",
        "这个产品太差了",
        "とても悪いです",
        "यह बहुत खराब है",
        "שירות גרוע מאוד",
        "Πολύ κακή εξυπηρέτηση",
        "ⴰⵣⵓⵍ ⴼⵍⵍⴰⵡⵏ",
        "Die Lieferung war leider sehr schlecht",
        "Das Bad ist hell und die Küche ist groß",
        "El paquete llegó ayer por la tarde",
        "Non mi è piaciuto per niente questo albergo",
        "Bu ürünü hiç beğenmedim çok kötü",
        "Het eten was niet erg lekker",
        "Saya tidak suka makanan ini",
        "این محصول خیلی بد است و من دوستش ندارم",
        "یہ بہت خراب چیز ہے",
    ],
)
def test_other_languages_are_neutral_not_guessed(scorer, text):
    scores = scorer.score([text])
    assert (scores.polarity[0], scores.language[0], scores.intensity[0]) == ("neutral", None, 0.5)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("the delivery was late again", "en"),
        ("la livraison est encore en retard", "fr"),
        ("وصلت الشحنة متأخرة مرة أخرى", "ar"),
        ("علاش ما تجاوبوش راني نستنى", "arq"),
        ("rani nestana la livraison men lbare7", "arq"),
    ],
)
def test_text_language(scorer, text, language):
    assert scorer.score([text]).language[0] == language


def token(nlp, text, word):
    return next(token for token in nlp(text) if token.text == word)


@pytest.mark.parametrize(
    ("text", "word", "language"),
    [
        ("I am in pain", "pain", "en"),
        ("le pain est chaud", "pain", "fr"),
        ("this is bad", "bad", "en"),
        ("men bad nji 3andek", "bad", "arq"),
        ("ma voiture est rouge", "ma", "fr"),
        ("ma 3andi walou", "ma", "arq"),
        ("i dont know", "dont", "en"),
        ("le livre dont je parle", "dont", "fr"),
        ("rani nestana la livraison men lbare7", "livraison", "fr"),
        ("rani nestana la livraison men lbare7", "nestana", "arq"),
        ("واش راك خويا", "راك", "arq"),
        ("أعلنت الوزارة عن النتائج", "الوزارة", "ar"),
        ("good привет good", "привет", ""),
        ("good 2000 good", "2000", ""),
        ("good 😀 good", "😀", ""),
        ("good , good", ",", ""),
        ("see https://example.com now", "https://example.com", ""),
    ],
)
def test_word_language(nlp, text, word, language):
    assert token(nlp, text, word)._.language == language


@pytest.mark.parametrize("text", ["الخدمة خراب", "عندي مشكلات", "tro nul", "je recommande pa"])
def test_our_words_that_another_language_shares_are_read(scorer, text):
    assert scorer(text).polarity == "negative"
