"""Which graphones a Latin letter may be, going by the letters on both sides of it.

A logistic model, whose features are windows around the letter. It sees what is still to come, which
an n-gram model cannot, so most letters leave the speller's search only one or two ways to go on.
"""

import math
from collections.abc import Sequence
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from ..keyed import NO_KEY, RowTable, joined, key_between

EDGE: Final = "#"  # before and after a word
_VOWELS: Final = "aeiouàâéèêîôû"
# The letters before and after that a window takes in. Chosen on held-out pairs, like the next.
_OF_LETTERS: Final = [
    (0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (3, 0), (0, 3), (2, 2),
]  # fmt: skip
# These see only which letters are vowels, and so carry over to words unlike any labelled one.
_OF_SHAPES: Final = [(1, 1), (2, 2), (3, 3), (1, 3), (3, 1), (4, 0), (0, 4)]
_BEFORE: Final = vec[i64]([before for before, _ in _OF_LETTERS + _OF_SHAPES])
_AFTER: Final = vec[i64]([after for _, after in _OF_LETTERS + _OF_SHAPES])
_PADDING: Final = EDGE * 4
_LEAST_WEIGHT: Final = -2.5  # in log10; a less likely graphone is not tried
_LN_10: Final = math.log(10)


def _shown(letters: Sequence[str]) -> str:
    """What the windows look at: the padded letters, and then their padded shapes."""
    shapes = ["V" if letter in _VOWELS else "C" for letter in letters]
    return "".join([_PADDING, *letters, _PADDING, *shapes, _PADDING])


def _bounds(window: i64, index: i64, letters: i64) -> tuple[i64, i64]:
    """Where in `_shown` a window around the letter at `index` starts and ends."""
    at = len(_PADDING) + index
    if window >= len(_OF_LETTERS):
        at += letters + len(_PADDING)
    return at - _BEFORE[window], at + _AFTER[window] + 1


def views_of(letters: Sequence[str]) -> list[list[str]]:
    """What each window shows, for each letter."""
    shown, windows = _shown(letters), range(len(_BEFORE))
    return [
        [shown[start:end] for start, end in [_bounds(w, index, len(letters)) for w in windows]]
        for index in range(len(letters))
    ]


def _window_key(letter: str, window: i64, text: str, start: i64, end: i64) -> i64:
    return key_between(text, start, end, joined(joined(ord(letter[0]), window), NO_KEY))


@mypyc_attr(acyclic=True)
class WindowWeight:
    """What a graphone gains, in log10, when the window of this number shows `view`."""

    def __init__(self, window: int, view: str, graphone: int, weight: float) -> None:
        self.window = window
        self.view = view
        self.graphone = graphone
        self.weight = weight


@mypyc_attr(acyclic=True)
class Option:
    """A graphone with the log10 of its chance."""

    def __init__(self, graphone: i64, weight: float) -> None:
        self.graphone = graphone
        self.weight = weight


class Windows:
    """`graphones` are sorted, and `weights` of one letter's window and view are adjacent."""

    def __init__(self, graphones: Sequence[str], weights: list[WindowWeight]) -> None:
        self._firsts: dict[str, int] = {}  # of each Latin letter's graphones
        self._counts: dict[str, int] = {}
        for number, graphone in enumerate(graphones):
            first = self._firsts.setdefault(graphone[0], number)
            self._counts[graphone[0]] = number - first + 1
        keys, starts = vec[i64](), vec[i64]()
        for index, own in enumerate(weights):
            key = _window_key(graphones[own.graphone], own.window, own.view, 0, len(own.view))
            if index == 0 or key != keys[-1]:
                keys, starts = append(keys, key), append(starts, index)
        self._rows = RowTable(keys, range(len(keys)))
        self._starts = append(starts, len(weights))  # by row, into the next two
        self._graphones = vec[i32]([own.graphone for own in weights])
        self._weights = vec[float]([own.weight for own in weights])

    def knows(self, letter: str) -> bool:
        return letter in self._firsts

    def options(self, letters: list[str]) -> list[list[Option]]:
        """The likely graphones of each letter. One that the model does not know has none."""
        shown, size, windows = _shown(letters), i64(len(letters)), len(_BEFORE)
        keys = vec[i64](capacity=size * windows)
        for index in range(size):
            letter = letters[index]
            for window in range(windows):
                start, end = _bounds(window, index, size)
                keys = append(keys, _window_key(letter, window, shown, start, end))
        rows = self._rows.rows_by_keys(keys)
        return [
            self._likely(letters[index], rows[index * windows : (index + 1) * windows])
            for index in range(size)
        ]

    def _likely(self, letter: str, rows: vec[i64]) -> list[Option]:
        if not self.knows(letter):
            return []
        first: i64 = self._firsts[letter]
        sums = vec[float]([0.0] * self._counts[letter])
        starts, graphones, weights = self._starts, self._graphones, self._weights
        for row in rows:
            if row >= 0:
                for at in range(starts[row], starts[row + 1]):
                    sums[i64(graphones[at]) - first] += weights[at]
        total = 0.0
        for own in sums:
            total += math.exp(own * _LN_10)
        log_total = math.log(total) / _LN_10
        options: list[Option] = []
        for index in range(len(sums)):
            if sums[index] - log_total > _LEAST_WEIGHT:
                options.append(Option(first + index, sums[index] - log_total))
        return options
