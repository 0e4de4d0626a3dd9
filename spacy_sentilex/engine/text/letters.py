"""Hashed letter n-grams: what can be said of a word from its spelling alone."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i16, i64

BUCKET_BITS: Final = 18
BUCKETS: Final = 1 << BUCKET_BITS
MOST_STEPS: Final = (1 << 15) - 1  # weights are held as 16-bit counts of steps
_GOLDEN_RATIO: Final = 0x9E3779B1  # Knuth's multiplier for 32-bit hashes
_MASK: Final = 0xFFFFFFFF
_SHIFT: Final = 32 - BUCKET_BITS
_SPACE: Final = 0x20


def _extended(gram: i64, letter: i64) -> i64:
    """The hash of a gram with one more letter. That of no letters is 0."""
    return ((gram ^ (gram >> _SHIFT)) + letter) * _GOLDEN_RATIO & _MASK


def ngram_buckets(word: str) -> vec[i64]:
    """The bucket of each 2-, 3- and 4-gram of a word, with a space on each side of it."""
    size: i64 = len(word)
    buckets = vec[i64]([0] * max(3 * size, 1))
    count: i64 = 0
    # The hashes of the last one, two and three letters.
    one = _extended(0, _SPACE)
    two: i64 = 0
    three: i64 = 0
    for index in range(size + 1):
        letter: i64 = ord(word[index]) if index < size else _SPACE
        if index >= 2:
            buckets[count] = _extended(three, letter) >> _SHIFT
            count += 1
        if index >= 1:
            three = _extended(two, letter)
            buckets[count] = three >> _SHIFT
            count += 1
        two = _extended(one, letter)
        buckets[count] = two >> _SHIFT
        count += 1
        one = _extended(0, letter)
    return buckets


class LetterWeights:
    """A row of weights for each bucket."""

    def __init__(self, steps: vec[i16], columns: i64, step: float) -> None:
        self._steps: Final = steps
        self._columns: Final = columns
        self._step: Final = step

    def total(self, buckets: vec[i64], column: i64) -> float:
        """The sum of one column's weights for a word's `ngram_buckets`."""
        weights, columns = self._steps, self._columns
        steps: i64 = 0
        for bucket in buckets:
            own: int = weights[columns * bucket + column]
            steps += own
        return float(steps) * self._step
