"""Words and phrases as rows of word ids, and their counts as sparse arrays."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from ..engine.arrays import with_room
from ..engine.languages import Array
from ..engine.normalize import SYMBOL, fold_terms
from ..engine.segment import segment
from ..engine.words import Words
from ..model.store import default_model

GAP = -1  # punctuation, a link, a handle, a number or the end of a text


class Ngrams(NamedTuple):
    """Terms of one length."""

    ids: Array  # a row of word ids for each term
    counts: Array  # a row of its positive and negative counts


def summed(parts: Sequence[Ngrams]) -> Ngrams:
    """Each distinct term of the parts once, with its counts added up."""
    ids, counts = map(np.concatenate, zip(*parts, strict=True))
    keys = ids[:, 0].astype(np.int64)
    for position, column in enumerate(ids.T[1:]):
        # Two ids fill a key, so a longer term goes by the rank of its start.
        keys = (np.unique(keys, return_inverse=True)[1] if position else keys) << 32 | column
    order = keys.argsort()
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return Ngrams(ids[order[firsts]], np.add.reduceat(counts[order], firsts))


class WordIds:
    """Numbers the words that can hold an entry, in the form in which the scorer reads them."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = {}
        self._reader: tuple[Words, Array] | None = None

    def of_forms(self, forms: Sequence[str]) -> Array:
        """The ids of words that are folded already."""
        ids = self.ids
        return np.array([ids.setdefault(form, len(ids)) for form in forms], np.int32)

    def of_texts(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """For each token: its id or GAP, and the index of its text."""
        if self._reader is None or self._reader[0].full:
            self._reader = Words(default_model().vocabulary, {}), np.zeros(0, np.int32)
        words, known = self._reader
        tokens = words.number(segment(texts))
        # By the engine's id: ours plus two, or 0 until the word is met.
        known = with_room(known, len(words.forms))
        new = np.unique(tokens[known[tokens] == 0])
        candidates = new[words.kinds[new] >= SYMBOL]
        forms = [words.forms[word] for word in candidates.tolist()]
        # A few forms, such as that of ½, would be read back from a lexicon as something else.
        stable = np.array([a == b for a, b in zip(forms, fold_terms(forms), strict=True)], bool)
        found = self.of_forms(list(compress(forms, stable)))
        known[new] = GAP + 2
        known[candidates[stable]] = found + 2
        self._reader = words, known
        ends = tokens == words.end
        return known[tokens] - 2, ends.cumsum() - ends

    def __getstate__(self) -> dict[str, Any]:
        return {"ids": self.ids, "_reader": None}
