"""Ratings of terms, the clues that predict them, and the blend of the two."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.building.pmi import pmi_difference
from spacy_sentilex.fitting.regression import held_out_ridge, kernel_ridge, letter_features

from .message import Message
from .vocabulary import count_words

# How much a prediction counts beside a model-labelled rating, whose weight is 1.
_PREDICTION_WEIGHT = 0.45
_PMI_HALF_COUNT = 20  # uses at which a word's PMI counts for half
_MOST_KERNEL_ROWS = 16_000


@dataclass
class Ratings:
    """Weighted ratings of words from several sources, with the kinds that labels give them."""

    sums: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    kinds: dict[str, str] = field(default_factory=dict)

    def add(self, valences: Mapping[str, float], weight: float) -> "Ratings":
        for term, valence in valences.items():
            self.sums[term] += weight * valence
            self.weights[term] += weight
        return self

    def add_labels(self, rows: Mapping[str, Mapping[str, str]], weight: float) -> "Ratings":
        self.kinds |= {term: row["kind"] for term, row in rows.items() if "kind" in row}
        return self.add(
            {t: float(row["valence"]) for t, row in rows.items() if row["valence"]}, weight
        )

    def of(self, terms: Sequence[str]) -> tuple[Array, Array]:
        """Each term's mean rating and total weight."""
        sums, weights = (
            np.array([d.get(term, 0) for term in terms]) for d in (self.sums, self.weights)
        )
        return sums / np.maximum(weights, 1e-9), weights


@dataclass(frozen=True)
class Prior:
    valence: float
    opinionated: float  # the chance that using the term voices an opinion
    rated: bool = True
    silent: bool = False  # a name, or a set phrase with no sentiment: no fitting may change it
    fixed: bool = False  # a stated rating, whose weights no fitting may change


SILENT = Prior(0.0, 0.0, silent=True)
Priors = dict[tuple[str, int], Prior]


def corpus_pmi(terms: Sequence[str], messages: Sequence[Message]) -> Array:
    """Each term's PMI difference, shrunk towards 0 by its count."""
    sides = [count_words(m for m in messages if (m.rating or 0) * sign > 0) for sign in (1, -1)]
    up, down = (np.array([side[term] for term in terms], float) for side in sides)
    pmi = pmi_difference(up, down, sides[0].total(), sides[1].total(), 1.0)
    return pmi * (up + down) / (up + down + _PMI_HALF_COUNT)


def distil(terms: Sequence[str], vectors: Array, ratings: Ratings) -> Array:
    """From encoder vectors: valence, and the chances of being an opinion and of being a name."""
    valence, weight = ratings.of(terms)
    kinds = [ratings.kinds.get(term) for term in terms]
    opinion = [
        kind == "o" if kind else abs(v) > 2.4 for kind, v in zip(kinds, valence, strict=True)
    ]
    known = np.zeros(len(terms), bool)
    known[np.argsort(-weight, kind="stable")[: min((weight > 0).sum(), _MOST_KERNEL_ROWS)]] = True
    return kernel_ridge(
        vectors, np.array([valence, opinion, [kind == "n" for kind in kinds]]).T, known
    )


def blend(terms: Sequence[str], ratings: Ratings, clues: Sequence[Array]) -> Array:
    """Each rating shrunk towards what the clues predict; without one, the prediction."""
    valence, weight = ratings.of(terms)
    features, root = np.array(clues).T, np.sqrt(weight)
    predicted = features @ np.linalg.lstsq(features * root[:, None], valence * root)[0]
    return np.clip(
        (weight * valence + _PREDICTION_WEIGHT * predicted) / (weight + _PREDICTION_WEIGHT), -5, 5
    )


def by_letters(terms: Sequence[str], ratings: Ratings) -> Array:
    valence, weight = ratings.of(terms)
    return held_out_ridge(letter_features(terms), valence, weight > 0, 8.0)
