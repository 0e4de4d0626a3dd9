import pytest

from scripts.model.graphones import fit_neighbours, fit_speller, kneser_ney
from spacy_sentilex.engine.words.windows import EDGE
from spacy_sentilex.model.tables import ngrams_of

WORDS = ["باب", "بار", "دار", "دين", "بدر", "رد"]


@pytest.mark.parametrize("least", [1, 2])
@pytest.mark.parametrize("history", ["", EDGE, "#ب", "با", "ار", "نن"])
def test_the_chances_of_the_next_letter_add_up_to_one(history, least):
    model = ngrams_of(kneser_ney(WORDS, 3, least)).trie()
    state = model.state_after(history)
    total = sum(10 ** model.step(state, ord(letter))[0] for letter in {EDGE, *"".join(WORDS)})
    assert total == pytest.approx(1, abs=0.04)


def test_a_digraph_and_the_article_are_learnt_and_a_translation_is_not():
    pairs = {"lkhir": "الخير", "lkhar": "الخار", "lkhor": "الخور", "lil": "مساء"}
    pairs |= {"rir": "رير", "rar": "رار", "ror": "رور", "ri": "ري", "ra": "را", "ro": "رو"}
    graphones = {"lال", "kخ", "h", "rر", "iي", "aا", "oو"}
    assert set(fit_speller(pairs, WORDS).graphones) == graphones


def test_neighbours_are_wanted_words_that_meet_in_several_messages():
    messages = [["صباح", "الخير", "فلان"]] * 3 + [["مساء", "النور"] * 5] + [["دار"]] * 20
    wanted = {"صباح", "الخير", "مساء", "النور", "دار"}
    found = fit_neighbours(messages, wanted)
    assert found.grams == "صباح الخير" and found.weights[0] > 0
