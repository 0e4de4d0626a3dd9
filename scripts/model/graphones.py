"""Fit the speller: align labelled pairs letter by letter, count n-grams and weigh windows."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from scipy import sparse

from spacy_sentilex.engine.words.speller import GRAPHONE_ORDER, LETTER_ORDER, symbol_of, window_line
from spacy_sentilex.engine.words.transliterate import LETTERS, VOWELS, sounded
from spacy_sentilex.engine.words.windows import EDGE, WindowWeight, views_of
from spacy_sentilex.fitting.regression import softmax_regression
from spacy_sentilex.model.parts import StoredNgrams, StoredSpeller

from .letter_rules import rounded_log

_MOST_ARABIC = 2  # letters for one Latin letter, as in the ال of `lbab`
_ROUNDS = 2
_LEAST_USES = 3  # a rarer graphone comes from a slip, or from a label that is no transliteration
_DISCOUNT = 0.85
_LEAST_WORDS = 3  # that hold a letter n-gram, for it to be stored
_LEAST_MESSAGES = 3  # that hold two neighbours, for them to be stored
_SMOOTHING = 0.5
# Chosen on held-out pairs.
_WINDOW_PENALTY = 2.0
_LEAST_VIEWS = 2  # of one window around one letter, for it to be a feature
_LEAST_WINDOW_WEIGHT = 0.04  # in log10; smaller ones are most of the weights, and change little
_ARABIC_VOWELS = {row["arabic"] for row in VOWELS}
_ALIKE = {
    latin[0] + arabic
    for row in LETTERS
    for latin in row["latin"].split()
    for arabic in row["arabic"].split()
}


@cache
def _first_cost(graphone: str) -> float:
    """Before anything is counted, a letter stands for its like, for a vowel or for nothing."""
    latin, arabic = graphone[0], graphone[1:]
    vowel = 1 if latin in "aeiouywéè2" else 4
    costs = [
        0 if latin + own in _ALIKE else vowel if own in _ARABIC_VOWELS else 8 for own in arabic
    ]
    return sum(costs) + len(costs) - 1 if costs else 1.5


def align(latin: Sequence[str], arabic: str, cost: Callable[[str], float]) -> list[str]:
    """The cheapest graphones that give both words, or none if the Arabic one is too long."""
    paths: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}  # by Arabic letters used
    for letter in latin:
        longer: dict[int, tuple[float, list[str]]] = {}
        for start, (so_far, graphones) in paths.items():
            for end in range(start, min(start + _MOST_ARABIC, len(arabic)) + 1):
                graphone = letter + arabic[start:end]
                # Of two equal ways, as for `ou`, the earlier letter is the written one.
                total = so_far + cost(graphone) - end * 1e-6
                if end not in longer or total < longer[end][0]:
                    longer[end] = total, [*graphones, graphone]
        paths = longer
    return paths.get(len(arabic), (0.0, []))[1]


def _aligned(pairs: Mapping[str, str]) -> list[list[str]]:
    cost: Callable[[str], float] = _first_cost
    for _ in range(_ROUNDS):
        words = [align(sounded(latin), arabic, cost) for latin, arabic in pairs.items()]
        uses = Counter(graphone for word in words for graphone in word)
        cost = defaultdict(lambda: 5.0, {g: -math.log(n) for g, n in uses.items()}).__getitem__
    return [word for word in words if word and min(map(uses.__getitem__, word)) >= _LEAST_USES]


def _stored(grams: list[str], chances: list[float], backoffs: list[float]) -> StoredNgrams:
    if not grams:
        return StoredNgrams()
    return StoredNgrams(
        "\n".join(grams), rounded_log(np.array(chances)), rounded_log(np.array(backoffs))
    )


def kneser_ney(words: Iterable[str], order: int, least: int = 1) -> StoredNgrams:
    """Interpolated Kneser-Ney, without the n-grams that are met under `least` times."""
    met: Counter[str] = Counter()
    for word in words:
        padded = EDGE + word + EDGE
        met.update(
            padded[start:end]
            for end in range(2, len(padded) + 1)
            for start in range(max(end - order, 0), end)
        )
    # A shorter n-gram counts the different symbols that it follows, unless it starts a word.
    follows = Counter(gram[1:] for gram in met)
    counts = {gram: follows.get(gram, count) for gram, count in met.items()}
    kept = sorted((g for g in met if met[g] >= least or len(g) == 1), key=lambda g: (len(g), g))
    totals: Counter[str] = Counter()
    for gram, count in counts.items():
        totals[gram[:-1]] += count
    backoffs: dict[str, float] = defaultdict(lambda: 1.0)
    own = {gram: (counts[gram] - _DISCOUNT) / totals[gram[:-1]] for gram in kept}
    for gram, share in own.items():
        backoffs[gram[:-1]] -= share
    chances = {"": 1 / sum(len(gram) == 1 for gram in kept)}
    for gram in kept:
        chances[gram] = own[gram] + backoffs[gram[:-1]] * chances[gram[1:]]
    return _stored(kept, [chances[gram] for gram in kept], [backoffs[gram] for gram in kept])


def fit_neighbours(messages: Sequence[Sequence[str]], wanted: set[str]) -> StoredNgrams:
    """The positive PMI of adjacent `wanted` words. A message counts each word and pair once."""
    alone = Counter(word for words in messages for word in wanted.intersection(words))
    together = Counter(
        pair for words in messages for pair in set(pairwise(words)) if wanted.issuperset(pair)
    )
    total = alone.total()
    ratios = {
        f"{first} {second}": (count + _SMOOTHING)
        / (alone[first] * alone[second] / total + _SMOOTHING)
        for (first, second), count in sorted(together.items())
        if count >= _LEAST_MESSAGES
    }
    kept = {pair: ratio for pair, ratio in ratios.items() if ratio > 1}
    return _stored(list(kept), list(kept.values()), [1.0] * len(kept))


def _letters_weights(uses: Sequence[tuple[int, list[str]]]) -> Iterator[WindowWeight]:
    """`uses` are those of one Latin letter: each a graphone's number, and the windows' views."""
    counts = Counter(feature for _, views in uses for feature in enumerate(views))
    features = sorted(feature for feature, count in counts.items() if count >= _LEAST_VIEWS)
    columns = {feature: column for column, feature in enumerate(features)}
    cells = [
        (row, columns[feature])
        for row, (_, views) in enumerate(uses)
        for feature in enumerate(views)
        if feature in columns
    ]
    shown = sparse.csr_array((np.ones(len(cells)), np.transpose(cells)), (len(uses), len(features)))
    graphones, classes = np.unique([graphone for graphone, _ in uses], return_inverse=True)
    targets, no_bars = np.eye(len(graphones))[classes], np.zeros(len(graphones))
    weights = softmax_regression(shown, targets, np.ones(len(uses)), no_bars, _WINDOW_PENALTY)
    weights /= math.log(10)
    for column, own in np.argwhere(np.abs(weights) >= _LEAST_WINDOW_WEIGHT):
        window, view = features[column]
        yield WindowWeight(window, view, int(graphones[own]), float(weights[column, own]))


def fit_windows(aligned: Iterable[list[str]], numbers: Mapping[str, int]) -> list[WindowWeight]:
    """A logistic model for each Latin letter. `numbers` are those of the graphones."""
    uses = defaultdict(list)
    for word in aligned:
        for graphone, views in zip(word, views_of([own[0] for own in word]), strict=True):
            uses[graphone[0]].append((numbers[graphone], views))
    return [
        weight
        for letter in sorted(uses)
        if len({graphone for graphone, _ in uses[letter]}) > 1
        for weight in _letters_weights(uses[letter])
    ]


def _with_windows(joint: StoredNgrams, windows: Sequence[WindowWeight]) -> StoredNgrams:
    weights = rounded_log(10 ** np.array([window.weight for window in windows]))
    return StoredNgrams(
        "\n".join([joint.grams, *map(window_line, windows)]),
        np.append(joint.weights, weights),
        np.append(joint.backoffs, np.zeros_like(weights)),
    )


def fit_speller(pairs: Mapping[str, str], words: Iterable[str]) -> StoredSpeller:
    """`pairs` are Arabizi words with their folded spelling, `words` folded Algerian ones."""
    aligned = _aligned(pairs)
    graphones = sorted({graphone for word in aligned for graphone in word})
    numbers = {graphone: number for number, graphone in enumerate(graphones)}
    rows = ("".join(symbol_of(numbers[graphone]) for graphone in word) for word in aligned)
    joint = _with_windows(kneser_ney(rows, GRAPHONE_ORDER), fit_windows(aligned, numbers))
    return StoredSpeller(graphones, joint, kneser_ney(words, LETTER_ORDER, _LEAST_WORDS))
