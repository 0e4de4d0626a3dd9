"""Hashed letter n-grams: what can be said of a word from its spelling alone."""

from typing import Final

from mypy_extensions import i64

BUCKET_BITS: Final = 18
BUCKETS: Final = 1 << BUCKET_BITS
WEIGHT_ZERO: Final = 1 << 15  # weights are held as unsigned 16-bit counts of steps
_GOLDEN_RATIO: Final = 0x9E3779B1  # Knuth's multiplier for 32-bit hashes
_MASK: Final = 0xFFFFFFFF
_SHIFT: Final = 32 - BUCKET_BITS
_LONGEST_GRAM: Final = 4


def ngram_buckets(word: str) -> list[int]:
    """The buckets of the 2-, 3- and 4-grams of the word, with a space on each side of it."""
    text = f" {word} "
    size: i64 = len(text)
    buckets: list[int] = []
    start: i64 = 0
    while start < size - 1:
        running: i64 = ord(text[start])
        running = running * _GOLDEN_RATIO & _MASK
        end: i64 = start + 1
        while end < size and end < start + _LONGEST_GRAM:
            running = ((running ^ (running >> _SHIFT)) + ord(text[end])) * _GOLDEN_RATIO & _MASK
            buckets.append(running >> _SHIFT)
            end += 1
        start += 1
    return buckets


class LetterWeights:
    """A row of weights for each bucket. They are bytes, which compiled code reads fastest."""

    def __init__(self, data: bytes, columns: int, step: float) -> None:
        self._data = data
        self._columns: i64 = columns
        self._step = step

    def total(self, buckets: list[int], column: i64) -> float:
        data, width = self._data, 2 * self._columns
        steps: i64 = 0
        for bucket in buckets:
            at: i64 = bucket
            at = at * width + 2 * column
            low: i64 = data[at]
            high: i64 = data[at + 1]
            steps += low + 256 * high - WEIGHT_ZERO
        return float(steps) * self._step
