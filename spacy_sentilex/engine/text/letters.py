"""Hashed letter n-grams: what can be said of a word from its spelling alone."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

BUCKET_BITS: Final = 18
BUCKETS: Final = 1 << BUCKET_BITS
WEIGHT_ZERO: Final = 1 << 15  # weights are held as unsigned 16-bit counts of steps
_GOLDEN_RATIO: Final = 0x9E3779B1  # Knuth's multiplier for 32-bit hashes
_MASK: Final = 0xFFFFFFFF
_SHIFT: Final = 32 - BUCKET_BITS
_SPACE: Final = 0x20


def _extended(gram: i64, letter: i64) -> i64:
    """The hash of a gram with one more letter. That of no letters is 0."""
    return ((gram ^ (gram >> _SHIFT)) + letter) * _GOLDEN_RATIO & _MASK


@mypyc_attr(acyclic=True)
class _GramReader:
    """Is given the bucket of each 2-, 3- and 4-gram of a word, with a space on each side of it."""

    def take(self, bucket: i64) -> None:
        raise NotImplementedError

    def read(self, word: str) -> None:
        size: i64 = len(word)
        # The hashes of the last one, two and three letters.
        one = _extended(0, _SPACE)
        two: i64 = 0
        three: i64 = 0
        index: i64 = 0
        while index <= size:
            letter: i64 = ord(word[index]) if index < size else _SPACE
            if index >= 2:
                self.take(_extended(three, letter) >> _SHIFT)
            if index >= 1:
                three = _extended(two, letter)
                self.take(three >> _SHIFT)
            two = _extended(one, letter)
            self.take(two >> _SHIFT)
            one = _extended(0, letter)
            index += 1


class _BucketList(_GramReader):
    def __init__(self) -> None:
        self.buckets: list[int] = []

    def take(self, bucket: i64) -> None:
        self.buckets.append(bucket)


def ngram_buckets(word: str) -> list[int]:
    found = _BucketList()
    found.read(word)
    return found.buckets


@mypyc_attr(acyclic=True)
class LetterSums(_GramReader):
    """A word's summed weights, in steps, for up to five columns. Fields are unboxed; lists not."""

    def __init__(self, data: bytes, columns: i64, step: float) -> None:
        self._data = data
        self._columns = columns
        self._step = step
        self._first: i64 = 0
        self._second: i64 = 0
        self._third: i64 = 0
        self._fourth: i64 = 0
        self._fifth: i64 = 0

    def take(self, bucket: i64) -> None:
        data, at = self._data, 2 * self._columns * bucket
        self._first += _steps(data, at)
        if self._columns > 1:
            self._second += _steps(data, at + 2)
        if self._columns > 2:
            self._third += _steps(data, at + 4)
        if self._columns > 3:
            self._fourth += _steps(data, at + 6)
            self._fifth += _steps(data, at + 8)

    def column(self, index: int) -> float:
        if index < 2:
            return float(self._second if index else self._first) * self._step
        steps = self._third if index == 2 else self._fourth if index == 3 else self._fifth
        return float(steps) * self._step


def _steps(data: bytes, at: i64) -> i64:
    low: i64 = data[at]
    high: i64 = data[at + 1]
    return low + 256 * high - WEIGHT_ZERO


class LetterWeights:
    """A row of weights for each bucket. They are bytes, which compiled code reads fastest."""

    def __init__(self, data: bytes, columns: int, step: float) -> None:
        self._data = data
        self._columns = columns
        self._step = step

    def sums(self, word: str) -> LetterSums:
        sums = LetterSums(self._data, self._columns, self._step)
        sums.read(word)
        return sums
