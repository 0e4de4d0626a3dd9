"""A fair sample of a stream, in bounded memory."""

from collections.abc import Callable
from heapq import heappush, heapreplace
from typing import Generic, TypeVar

import numpy as np

from ..arrays import Array

Item = TypeVar("Item")


class Sample(Generic[Item]):
    """Keeps the `size` items that drew the highest lots. The same stream gives the same sample."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lots = np.random.default_rng(0)
        self._heap: list[tuple[float, int, Item]] = []
        self.offered = 0

    def offer(self, rows: Array, item_at: Callable[[int], Item]) -> None:
        """Offer some `rows` of a batch. Only those that are kept are made into items."""
        heap, lots = self._heap, self._lots.random(len(rows))
        lowest = heap[0][0] if len(heap) == self._size else -1.0
        for index in np.flatnonzero(lots > lowest).tolist():
            entry = float(lots[index]), self.offered + index, item_at(int(rows[index]))
            if len(heap) < self._size:
                heappush(heap, entry)
            elif entry > heap[0]:
                heapreplace(heap, entry)
        self.offered += len(rows)

    def items(self) -> list[Item]:
        """In the stream's order."""
        return [item for _, _, item in sorted(self._heap, key=lambda entry: entry[1])]

    @property
    def scale(self) -> float:
        """How many items of the stream each kept one stands for."""
        return max(self.offered / self._size, 1.0)
