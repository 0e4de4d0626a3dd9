"""Find the strong words that labels use in the opposite sense, as "sick" may be praise.

A fit only weakens a strong word, since a few sarcastic texts must not turn it round. And a
correction could not reverse it well: negation and other forms of the word go by its valence.
"""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from scipy.special import expit, xlogy

from ..arrays import Array
from ..engine.scoring.sums import Features, add_up
from ..model.parts import CORRECTION, VALENCE, WHEN_NEGATED
from ..model.store import Model
from .duplicates import text_hashes
from .labelled import Labelled

_LEAST_SHARE = 2 / 3  # of a word's texts that must take the other side
# The log likelihood ratio that the other sense must reach. That takes 15 texts at the least. At 6,
# chance reversed two words on the train splits.
_LEAST_EVIDENCE = 10.0


class StrongWords:
    """Each plain use of a strong entry in labelled texts. Copies of a text count once."""

    def __init__(self, model: Model, rows: Labelled) -> None:
        self._valences, self._classes = model.lexicon.entries.weights[:, VALENCE], rows.classes
        hashes = text_hashes([text.casefold() for text in rows.texts])
        self._distinct = np.unique(hashes, return_index=True)[1]
        engine = model.engine()
        rests: dict[tuple[int, int], float] = {}  # by entry and row: the raw score without it
        for row in self._distinct.tolist():
            read = engine.analyse(rows.texts[row])
            features: list[Features] = []
            raw = add_up(read.terms, read.contexts, read.pairs, read.scale, features).raw
            for term, context, own in zip(read.terms, read.contexts, features, strict=True):
                if (
                    term.strong
                    and term.entry.index >= 0
                    and own.modifier > 0
                    and not context.negated
                ):
                    key = term.entry.index, row
                    rests[key] = rests.get(key, raw) - own.contribution
        self._entry, self._row = np.array(list(rests), int).reshape(-1, 2).T
        self._rest = np.array(list(rests.values()))

    def contradicted(self, among: Array) -> frozenset[int]:
        """The entries whose texts, `among` the marked rows, take the other side.

        They must do so more often than their other words and the classes' shares explain: in a
        file of complaints, most texts with "thanks" are complaints too.
        """
        kept = among[self._row]
        entries, word = np.unique(self._entry[kept], return_inverse=True)
        side = -np.sign(self._valences[entries]).astype(int)
        classes = self._classes[self._row[kept]] * side[word]
        uses, against, along = (
            np.bincount(word, counted, len(entries)) for counted in (None, classes > 0, classes < 0)
        )
        totals = np.bincount(self._classes[self._distinct[among[self._distinct]]] + 1, minlength=3)
        odds_elsewhere = (totals[1 + side] - against + 1) / (totals[1 - side] - along + 1)
        chances = expit(np.log(odds_elsewhere)[word] + side[word] * self._rest[kept])
        chances = chances.clip(min=0.5)  # so that no few texts, however odd, are enough
        sided, expected = against + along, np.bincount(word, chances * (classes != 0), len(entries))
        possible = against > np.maximum(expected, _LEAST_SHARE * uses)
        entries, against, along, sided, expected = (
            column[possible] for column in (entries, against, along, sided, expected)
        )
        evidence = xlogy(against, against / expected) + xlogy(along, along / (sided - expected))
        return frozenset(entries[evidence >= _LEAST_EVIDENCE].tolist())


def with_reversed(model: Model, entries: Collection[int]) -> Model:
    """The model with these entries on the other side, less what was fitted of their old sense."""
    if not entries:
        return model
    old, rows = model.lexicon.entries, list(entries)
    weights = old.weights.copy()
    weights[rows, VALENCE] *= -1
    weights[rows, CORRECTION] = weights[rows, WHEN_NEGATED] = 0
    return replace(model, lexicon=replace(model.lexicon, entries=replace(old, weights=weights)))
