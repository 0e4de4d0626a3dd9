"""A large table of words, most of whose lookups find nothing."""

from typing import Final

from mypy_extensions import i64

FILTER_BITS: Final = 1 << 22  # half a megabyte, which rules out nineteen absent words in twenty


class WordTable:
    """`present` is a Bloom filter, with the bit `hash(word) % FILTER_BITS` set for each word.

    It stays in the processor's cache, where the dict does not.
    """

    def __init__(self, rows: dict[str, int], present: bytes) -> None:
        self.rows = rows
        self._present = present

    def row(self, word: str) -> int:
        """-1 for a word that the table lacks."""
        bit: i64 = hash(word)
        bit &= FILTER_BITS - 1
        byte: i64 = self._present[bit >> 3]
        return self.rows.get(word, -1) if (byte >> (bit & 7)) & 1 else -1
