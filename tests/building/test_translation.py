import pytest

import spacy_sentilex
from spacy_sentilex import SentilexError
from spacy_sentilex.building.translation import (
    read_dictionary,
    read_valences,
    translate_lexicon,
)
from spacy_sentilex.engine.languages import is_arabic_script


def by_term(valences, pairs):
    return {entry.term: entry for entry in translate_lexicon(valences, pairs)}


def test_a_word_gets_the_mean_of_the_distinct_english_words_behind_it():
    pairs = [("excellent", "مليح"), ("Excellent", "مَليح"), ("generous", "مليح")]
    pairs += [("excellent", "bahi"), ("table", "tabla")]
    found = by_term({"excellent": 5, "generous": 2, "dull": -1}, pairs)
    assert {term: entry.valence for term, entry in found.items()} == {"مليح": 3.5, "bahi": 5}


@pytest.mark.parametrize("word", ["مليح", "mli7"])
def test_a_dictionary_in_one_script_gives_both(word):
    found = by_term({"good": 3}, [("good", word)])
    assert sorted(map(is_arabic_script, found)) == [False, True]
    assert {entry.valence for entry in found.values()} == {3}


def test_suspects_are_named_with_their_reason():
    valences = {"against": -2, "dear": 2, "costly": -2, "nice": 3, "ugly": -3, "love": 4}
    pairs = [("against", "في"), ("dear", "غالي"), ("costly", "غالي")]
    pairs += [("nice", "مليح"), ("ugly", "mli7"), ("love", "حب")]
    found = by_term(valences, pairs)
    assert "function word" in found["في"].suspect
    assert "disagree" in found["غالي"].suspect
    assert "مليح" in found["mli7"].suspect
    assert not found["حب"].suspect


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.tsv", "good\tمليح\ngood\tباهي\n"),
        ("plain.txt", "good\tمليح\ngood\tباهي\n"),
        ("swapped.csv", "darja,English\nمليح,good\nباهي,good\n,bad\n"),
        (
            "wiktionary.txt",
            "# English :: Darja\ngood {adj} (fine, sound) :: مليح {m} /mli7, mlih/, باهي [east]\n"
            "well {adv} SEE: good ::\n",
        ),
    ],
)
def test_dictionary_formats(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert read_dictionary(tmp_path / name) == [("good", "مليح"), ("good", "باهي")]


def test_a_useless_dictionary_is_refused(tmp_path):
    (tmp_path / "one.tsv").write_text("good\nbad\n")
    with pytest.raises(SentilexError, match="no translations"):
        read_dictionary(tmp_path / "one.tsv")
    with pytest.raises(SentilexError, match="first column"):
        translate_lexicon({"good": 3}, [("mli7", "good")])


def test_socal_files_and_tables_are_pooled(tmp_path):
    (tmp_path / "verb_dictionary1.11.txt").write_text("(cheer)_up\t2\nlove\t3\n")
    (tmp_path / "own.csv").write_text("term,score\nlove,5\n")
    assert read_valences(sorted(tmp_path.iterdir())) == {"cheer up": 2, "love": 4}


def test_the_shipped_dictionary_has_two_thousand_words_in_both_scripts():
    pairs = read_dictionary()
    for arabic in (True, False):
        assert len({word for word, own in pairs if is_arabic_script(own) == arabic}) >= 2000


@pytest.mark.slow
def test_the_command_writes_a_lexicon_that_loads(sentilex, tmp_path):
    (tmp_path / "en.tsv").write_text("good\t3\nagainst\t-2\n")
    (tmp_path / "dz.tsv").write_text("good\tmli7\nagainst\tفي\n", encoding="utf-8")
    command = "translate-lexicon", "en.tsv", "--dictionary", "dz.tsv", "-o", "out.tsv"
    for options, expected in (((), [3, -2]), (("--drop-suspects",), [3, 0])):
        assert "في: a function word" in sentilex(*command, *options, cwd=tmp_path).stderr
        scorer = spacy_sentilex.load(tmp_path / "out.tsv", aggregate="sum", lang="arq")
        assert scorer.score(["mli7", "في"]).raw.tolist() == expected
