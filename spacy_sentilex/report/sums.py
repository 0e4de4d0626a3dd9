"""Running sums by key, in bounded memory."""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from ..arrays import Array, with_room

Key = TypeVar("Key", bound=Hashable)
# Columns of the sums over comments. Each topic's complaints follow, from FIRST_TOPIC on.
COUNT, NEGATIVE, NEUTRAL, POSITIVE, INTENSITY, COMPLAINTS, UNCOVERED, FIRST_TOPIC = range(8)
POLARITIES = {"negative": NEGATIVE, "neutral": NEUTRAL, "positive": POSITIVE}
# Bounds memory.
MAX_KEYS = 50_000


class Sums(Generic[Key]):
    """A row of `width` numbers for each key. The first number is a count."""

    def __init__(self, width: int) -> None:
        self._rows: dict[Key, int] = {}
        self._values = np.zeros((0, width))
        self.exact = True

    def add(self, keys: Sequence[Key], values: Array) -> None:
        """Past MAX_KEYS the rarer half is forgotten, so counts may fall short."""
        rows = self._rows
        places = np.array([rows.setdefault(key, len(rows)) for key in keys], np.intp)
        self._values = with_room(self._values, len(rows))
        np.add.at(self._values, places, values)
        if len(self) > MAX_KEYS:
            kept, sums = zip(*self.ranked(MAX_KEYS // 2), strict=True)
            self._rows, self._values = {key: i for i, key in enumerate(kept)}, np.array(sums)
            self.exact = False

    def ranked(self, limit: int | None = None) -> list[tuple[Key, Array]]:
        """Keys and their rows, the commonest first; in a tie, the first to be seen."""
        keys = list(self._rows)
        order = np.argsort(-self._values[: len(keys), COUNT], kind="stable")[:limit]
        return [(keys[row], self._values[row]) for row in order.tolist()]

    def __len__(self) -> int:
        return len(self._rows)
