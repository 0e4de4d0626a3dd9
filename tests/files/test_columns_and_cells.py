import pytest

from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files import open_table, parse_label, parse_number


@pytest.mark.parametrize(
    ("header", "role", "given", "index"),
    [
        ("id,Review_Text ", "text", None, 1),
        ("snippet.textDisplay,snippet.textOriginal", "text", None, 1),
        ("Comments,Message", "text", None, 1),
        ("رقم,التَّعليق", "text", None, 1),
        ("polarity,ETIQUETTE", "label", None, 1),
        ("avis,publishedAt", "date", None, 1),
        ("Mot,Valeur", "term", None, 0),
        ("Mot,Valeur", "score", None, 1),
        ("text,Réponse 1", "text", "reponse_1", 1),
        ("text,other", "text", "2", 1),
        ("text,text", "text", "text_2", 1),
        ("id,text", "date", None, None),
    ],
)
def test_find(save, header, role, given, index):
    with open_table(save(header + "\na,b\n")) as table:
        assert table.find(role, given, required=False) == index


@pytest.mark.parametrize(
    ("header", "role", "given", "message"),
    [
        ("avis,comment", "text", None, "could each be the text.*'avis', 'comment'.*--column"),
        ("text,text", "text", None, "'text' and 'text_2'"),
        ("a,b", "text", None, "The columns are 'a', 'b'.*--column"),
        ("id,text", "text", "body", "no column 'body'"),
        ("id,text", "label", None, "--label-column"),
    ],
)
def test_find_lists_the_columns(save, header, role, given, message):
    with open_table(save(header + "\na,b\n")) as table, pytest.raises(SentilexError, match=message):
        table.find(role, given)


@pytest.mark.parametrize(
    "cells", [("12", "0"), ("1.2K", "N/A"), ("True", "2024-01-05"), ("http://a.example", "")]
)
def test_a_text_column_has_to_hold_text(save, cells):
    with open_table(save("comment,content\n{},👍\n{},0555\n".format(*cells))) as table:
        assert table.find("text") == 1
    with open_table(save("comment,id\n{},1\n{},2\n".format(*cells))) as table:
        assert table.find("text", "comment") == 0
        with pytest.raises(SentilexError, match="no text in 'comment'"):
            table.find("text")


def test_an_empty_column_does_not_win_by_its_name(save):
    with (
        open_table(save("comment,content\n,good\n")) as table,
        pytest.raises(SentilexError, match="could each"),
    ):
        table.find("text")


def test_numbers():
    cells = [" 0,5 ", "−1.5", "٣٫٥", 2, "1e-2", "－４．５"]
    assert list(map(parse_number, cells)) == [0.5, -1.5, 3.5, 2.0, 0.01, -4.5]


@pytest.mark.parametrize("cell", ["", None, True, "nan", "inf", 10**400, "1_0", "1,234.5", "good"])
def test_not_numbers(cell):
    assert parse_number(cell) is None


@pytest.mark.parametrize(
    ("label", "cells"),
    [
        ("positive", ["POS", " Positive ", "positif", "ايجابي"]),
        ("negative", ["NEG", "Négatif", "negatif", "سلبى"]),
        ("neutral", ["neu", "Neutre", "محايد"]),
        (None, ["1", -1, "", None, "not positive"]),
    ],
)
def test_labels(label, cells):
    assert set(map(parse_label, cells)) == {label}
