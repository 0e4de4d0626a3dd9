"""The trie against the plain definition of a back-off model."""

from itertools import product

import pytest

from scripts.model.graphones import kneser_ney
from spacy_sentilex.model.parts import StoredNgrams
from spacy_sentilex.model.tables import ngrams_of

WORDS = ["abba", "abc", "cab", "bab", "aab", "c"]


@pytest.mark.parametrize("least", [1, 2])
def test_a_weight_is_that_of_the_longest_listed_gram_after_backing_off(least):
    stored = kneser_ney(WORDS, 3, least)
    rows = {gram: row for row, gram in enumerate(stored.grams.split("\n"))}

    def by_definition(gram):
        if gram in rows:
            return stored.weights[rows[gram]]
        backoff = stored.backoffs[rows[gram[:-1]]] if gram[:-1] in rows else 0
        return backoff + by_definition(gram[1:])

    trie = ngrams_of(stored).trie()
    for gram in map("".join, product("#abcz", "abcz", "abcz", "abc#")):
        weight, _ = trie.step(trie.state_after(gram[:-1]), ord(gram[-1]))
        assert weight == pytest.approx(by_definition(gram)), gram


@pytest.mark.parametrize("stored", [kneser_ney(WORDS, 3), StoredNgrams()])
def test_an_unseen_symbol_is_unlikely_and_forgets_the_history(stored):
    trie = ngrams_of(stored).trie()
    weight, state = trie.step(trie.state_after("#a"), ord("z"))
    assert weight <= -6 and state == trie.state_after("")
