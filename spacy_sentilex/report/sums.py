"""Running sums by key, in bounded memory."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from ..arrays import Array, with_room

Key = TypeVar("Key", bound=Hashable)
# Columns of the sums over comments. Sums over terms have COUNT and CONTRIBUTION.
COUNT, NEGATIVE, NEUTRAL, POSITIVE, INTENSITY = range(5)
CONTRIBUTION = 1
# Bounds memory.
MAX_KEYS = 50_000


class Sums(Generic[Key]):
    """A row of numbers for each key, and perhaps an example. The first number is a count."""

    def __init__(self, keys: Sequence[Key], values: Array) -> None:
        self._rows: dict[Key, int] = {}
        self._values = np.zeros((0, values.shape[1]))
        self.examples: dict[Key, str] = {}
        self.exact = True
        self._add(keys, values)

    def _add(self, keys: Sequence[Key], values: Array) -> None:
        rows = self._rows
        places = np.array([rows.setdefault(key, len(rows)) for key in keys], np.intp)
        self._values = with_room(self._values, len(rows))
        np.add.at(self._values, places, values)

    def merge(self, other: "Sums[Key]") -> None:
        """Add later rows. Past MAX_KEYS the rarer half is forgotten, so counts may fall short."""
        self._add(list(other._rows), other._values[: len(other)])
        for key, example in other.examples.items():
            self.examples.setdefault(key, example)
        if len(self) > MAX_KEYS:
            keys, values = zip(*self.ranked(MAX_KEYS // 2), strict=True)
            self._rows, self._values = {key: i for i, key in enumerate(keys)}, np.array(values)
            self.examples = {key: self.examples[key] for key in keys if key in self.examples}
            self.exact = False

    def ranked(self, limit: int | None = None, column: int = COUNT) -> list[tuple[Key, Array]]:
        """Keys and their rows, the largest first; in a tie, the first to be seen."""
        keys = list(self._rows)
        order = np.argsort(-self._values[: len(keys), column], kind="stable")[:limit]
        return [(keys[row], self._values[row]) for row in order.tolist()]

    def __len__(self) -> int:
        return len(self._rows)
