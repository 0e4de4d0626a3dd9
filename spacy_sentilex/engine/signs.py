"""Words and phrases that show a topic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64, mypyc_attr

SIGN_STEP: Final = 0.1  # a sign's weights are held as unsigned 8-bit counts of these
SIGN_ZERO: Final = 128
_FILTER_BITS: Final = 62  # as many as a small compiled integer holds


@mypyc_attr(acyclic=True)
class Sign:
    """A word, or the words of a phrase so far. A further word's own sign leads to the next."""

    def __init__(self) -> None:
        self.row: i64 = -1  # where its weights for the built-in topics start, if it has any
        self.named: i64 = -1  # the built-in topic that it names...
        self.naming = 0.0  # ...and what that adds, however long the text
        self.users_topics: list[int] | None = None  # of which it is a term
        self.following: dict[Sign, Sign] | None = None
        # A Bloom filter of the keys of `following`, to save look-ups, and a word's own bit.
        self.followers: i64 = 0
        self.bit: i64 = 0


def sign_for(signs: dict[str, Sign], keys: Sequence[str]) -> Sign:
    """The sign of the phrase of these words, which is added to `signs` if it is new."""
    for key in keys:
        if key not in signs:
            signs[key] = Sign()
            signs[key].bit = 1 << (len(signs) % _FILTER_BITS)
    sign = signs[keys[0]]
    for index in range(1, len(keys)):
        if sign.following is None:
            sign.following = {}
        sign.followers |= signs[keys[index]].bit
        sign = sign.following.setdefault(signs[keys[index]], Sign())
    return sign
