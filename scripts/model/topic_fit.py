"""Fit the signs by which engine/scoring/mentions.py finds topics: a regression for each topic."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.analysis import Analysis
from spacy_sentilex.engine.languages import ARQ, OTHER, READINGS
from spacy_sentilex.engine.records import Term
from spacy_sentilex.engine.scoring.mentions import ENGLISH, relative_length, sign_keys
from spacy_sentilex.engine.signs import SIGN_STEP, SIGN_ZERO
from spacy_sentilex.fitting.regression import letter_features, minimize
from spacy_sentilex.model.aspects import StoredTopics

from .opinions import TOPICS, TopicLabels
from .target_fit import indicators

_LONGEST_NAME = 4  # in words
_STEPS = 50
# All that follows was chosen on the dev sets.
_LEAST_PAIR_COUNT = 2
_LEAST_GRAM_COUNT = 3
_LETTER_SHARE = 0.3  # words share weights through their letter n-grams
_PENALTY = 3.0
# Where a term that names a topic starts: its weight, and what it adds at any length.
_NAMED_WEIGHT, _NAMING = 2.0, 1.5
# A named term decides alone if this share of its texts are about its topic, counting a few that
# are. So `price` does, whatever else is said, while `modem` is as often about a late delivery.
_SURE_SHARE, _SURE_START, _DECISIVE = 0.85, 5, 100
_START_BIAS = -3.0
_SMOOTHING = 15  # texts at the base rate, added to a feature's own
_LEAST_STEPS = 3  # a sign with no larger weight is left out
_LENIENCE = 0.4  # added to the log odds: F1 is best where a topic is less likely than not


class TopicExample(NamedTuple):
    analysis: Analysis
    labels: TopicLabels
    trade: str  # of a corpus that is about one trade only, whose rates of topics must not ship
    weight: float


def _signs_of(
    examples: Sequence[TopicExample], named: Mapping[str, int], people: Set[str]
) -> list[set[str]]:
    """Words and pairs that the lexicon lists with some weight, and named terms."""
    named_words = {key for sign in named for key in sign.split(" ")}
    known: dict[Term, str] = {}

    def key_of(word: Term) -> str:
        if word not in known:
            own, *listed = sign_keys(word) or [""]
            may_ship = listed and word.is_word and word.entry_root not in people
            known[word] = own if own in named_words else listed[0] if may_ship else ""
        return known[word]

    found = []
    for example in examples:
        keys = [key_of(word) for word in example.analysis.words]
        signs = {f"{a} {b}" for a, b in pairwise(keys) if a and b}
        for size in range(3, _LONGEST_NAME + 1):
            signs |= named.keys() & {" ".join(keys[i : i + size]) for i in range(len(keys))}
        found.append((signs | set(keys)) - {""})
    return found


def _sharing(signs: Sequence[str]) -> sparse.csr_array:
    """Each sign's features: itself, and a word's letter n-grams."""
    is_word = np.array([" " not in sign for sign in signs])
    grams = letter_features([s.removeprefix(ENGLISH) if " " not in s else "" for s in signs])
    grams = sparse.diags_array(is_word * _LETTER_SHARE) @ grams
    grams.eliminate_zeros()
    common = np.flatnonzero(np.bincount(grams.indices) >= _LEAST_GRAM_COUNT)
    return sparse.hstack([sparse.eye_array(len(signs)), grams[:, common]], "csr", np.float32)


def _freedom(texts: sparse.csr_array, sharing: sparse.csr_array, about: Array, of: Array) -> Array:
    """A feature moves freely as far as its texts' rate of a topic is unusual, as in NBSVM.

    `about` and `of` are the weight that each text has for each topic, if about it and in all.
    """
    holders, sizes = (sharing.T > 0).astype(np.float32), texts.sum(1)
    base = (sizes @ about + 1) / (sizes @ of + 2)  # never 0, though no text may have the topic
    rate = (holders @ (texts.T @ about) + _SMOOTHING * base) / (
        holders @ (texts.T @ of) + _SMOOTHING
    )
    return (0.2 + 1.2 * np.minimum(abs(special.logit(rate) - special.logit(base)), 3)).astype("f4")


def _circumstances(examples: Sequence[TopicExample], lengths: Array) -> Array:
    """For each text: 1, its log length, its language, and its trade. Other languages go as ARQ."""
    languages = [example.analysis.scale.language for example in examples]
    trades = sorted({example.trade for example in examples} - {""})
    by_language = np.eye(READINGS)[[ARQ if code == OTHER else code for code in languages]]
    by_trade = [[example.trade == trade for trade in trades] for example in examples]
    columns = np.ones(len(examples)), np.log(lengths), by_language, np.array(by_trade)
    return np.column_stack(columns).astype(np.float32)


def fit_topics(
    examples: Sequence[TopicExample], named: Mapping[str, int], people: Set[str]
) -> StoredTopics:
    """`named` has the topic of each sign that names one. The names of `people` get no weight."""
    held = _signs_of(examples, named, people)
    counts = Counter(sign for own in held for sign in own)
    learnt = {
        sign for sign, count in counts.items() if " " not in sign or count >= _LEAST_PAIR_COUNT
    }
    learnt = {sign for sign in learnt if people.isdisjoint(sign.removeprefix(ENGLISH).split(" "))}
    signs = [*named, *sorted(learnt - named.keys())]
    present, sharing = indicators(held, signs), _sharing(signs)
    lengths = np.array([relative_length(len(e.analysis.words)) for e in examples], np.float32)
    texts, names_held = (
        (sparse.diags_array(lengths**-0.5) @ present).tocsr(),
        present[:, : len(named)],
    )
    circumstances = _circumstances(examples, lengths)
    about = np.array([[t in e.labels.sides for t in TOPICS] for e in examples], np.float32)
    weights = np.array(
        [[e.weight * (t not in e.labels.unlabelled) for t in TOPICS] for e in examples], np.float32
    )
    names = np.eye(len(TOPICS), dtype=np.float32)[list(named.values())]
    start = np.pad(names * _NAMED_WEIGHT, ((0, len(signs) - len(named)), (0, 0)))

    by_sign, by_feature = texts.T.tocsr(), sharing.T.tocsr()
    freedom = _freedom(texts, sharing, about * weights, weights)
    # Rare features get longer steps, which the optimiser would take long to learn.
    step = 1 / np.sqrt(by_feature.power(2) @ (by_sign @ weights) * freedom**2 / 20 + _PENALTY)
    naming_step, bias_step = 1 / np.sqrt(names_held.sum(0) / 10 + _PENALTY), 0.05

    def unpacked(flat: Array) -> tuple[Array, Array, Array]:
        own, naming, biases = np.split(flat.astype("f4"), [step.size, step.size + len(named)])
        biases = biases.reshape(-1, len(TOPICS)) * bias_step
        return own.reshape(step.shape) * step, naming * naming_step, biases

    def loss(flat: Array) -> tuple[float, Array]:
        own, naming, biases = unpacked(flat)
        odds = texts @ (sharing @ (own * freedom) + start) + circumstances @ biases + _START_BIAS
        odds += names_held @ (names * (_NAMING + naming)[:, None])
        errors = (special.expit(odds) - about) * weights
        value = (weights * (np.logaddexp(0, odds) - about * odds)).sum(dtype=float)
        value += _PENALTY * ((own**2).sum(dtype=float) + (naming**2).sum()) / 2
        slopes = (
            (by_feature @ (by_sign @ errors) * freedom + _PENALTY * own) * step,
            (((names_held.T @ errors) * names).sum(1) + _PENALTY * naming) * naming_step,
            circumstances.T @ errors * bias_step,
        )
        return value, np.concatenate([slope.ravel() for slope in slopes], dtype=float)

    size = step.size + len(named) + circumstances.shape[1] * len(TOPICS)
    own, naming, biases = unpacked(minimize(loss, size, _STEPS))
    steps = np.rint((sharing @ (own * freedom) + start) / SIGN_STEP).clip(-SIGN_ZERO, SIGN_ZERO - 1)
    # A word of a kept phrase needs no row: the engine gives it a sign all the same.
    kept = np.flatnonzero((abs(steps).max(1) >= _LEAST_STEPS) | start.any(1))
    right, seen = (((names_held.T @ own) * names).sum(1) for own in (about * weights, weights))
    is_sure = (right + _SURE_START) / (seen + _SURE_START) >= _SURE_SHARE
    by_language = biases[2 : 2 + READINGS].copy()
    by_language[OTHER] = by_language[ARQ]
    unnamed = (0, len(kept) - len(named))
    return StoredTopics(
        TOPICS,
        (by_language + biases[0] + _START_BIAS + _LENIENCE).round(2).astype(np.float32),
        biases[1].round(2).astype(np.float32),
        [signs[row] for row in kept],
        (steps[kept] + SIGN_ZERO).astype(np.uint8),
        np.pad(np.array(list(named.values()), np.int8), unnamed, constant_values=-1),
        np.pad((_NAMING + naming + _DECISIVE * is_sure).round(2).astype(np.float32), unnamed),
    )
