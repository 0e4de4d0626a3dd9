"""Tables that are searched by a 64-bit hash, and never read the text that it stands for.

Waiting for memory is much of a first pass. A dict waits three times for a word, one wait after the
other, and these once. The hashes are keyed anew in each process, and a search finds another word's
by a chance of about one in 10¹³. Every key comes from `key_of`, `key_between` or `joined`.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Final, Generic, TypeVar

from librt.vecs import append, vec
from mypy_extensions import i64, u8

Value = TypeVar("Value")

NO_KEY: Final[i64] = 0  # also that of "", which no table holds
KEY_MASK: Final = (1 << 63) - 1  # so that the interpreter's integers wrap as a machine's do
# Secret, so that no text can be written to share a key with another.
SECRET: Final[i64] = int.from_bytes(os.urandom(8)) & KEY_MASK | 1
_MULTIPLIER: Final = 0x2545F4914F6CDD1D  # of the generator xorshift*
_FREE: Final = 0
_MARK_SHIFT: Final = 40  # past the bits that choose a slot


def key_between(text: str, start: i64, end: i64, key: i64) -> i64:
    """The key of `text[start:end]`, put after the letters that have `key`. No string is cut."""
    if start >= end:
        return key
    # With a letter read before the loop, the C compiler looks at the string's layout only once.
    letter: i64 = ord(text[start])
    secret = SECRET
    while True:
        key = ((key ^ key >> 32) + letter + 1) * secret & KEY_MASK
        start += 1
        if start == end:
            return key
        letter = ord(text[start])


def key_of(word: str) -> i64:
    return key_between(word, 0, len(word), NO_KEY)


def joined(first: i64, second: i64) -> i64:
    """The key of two keys in this order. `first` may be any number."""
    return (first * _MULTIPLIER + second) & KEY_MASK


def _size_for(keys: i64) -> i64:
    """A power of two that leaves half of the slots free."""
    size: i64 = 8
    while size < 2 * keys:
        size *= 2
    return size


def count_distinct(keys: vec[i64], count: i64) -> i64:
    """Among the first `count` keys. NO_KEY is not counted."""
    slots = vec[i64]([NO_KEY] * _size_for(2 * count))
    last = len(slots) - 1
    distinct: i64 = 0
    for index in range(count):
        key = keys[index]
        slot = key & last
        while slots[slot] != NO_KEY and slots[slot] != key:
            slot = (slot + 1) & last
        if slots[slot] != key:
            slots[slot] = key
            distinct += 1
    return distinct


def may_have(marks: vec[u8], key: i64) -> bool:
    """False for nearly every key that the table with these `marks` lacks."""
    mark: int = marks[key & (len(marks) - 1)]
    return (mark >> (key >> _MARK_SHIFT & 7)) & 1 != 0


class RowTable:
    """A row number for each of `keys`, with `room` for more keys whose rows are below that.

    A `marked` table fails sooner. The marks of a large one would be one more wait for memory.
    """

    def __init__(
        self, keys: vec[i64], rows: Sequence[int], room: i64 = 0, marked: bool = True
    ) -> None:
        size = _size_for(max(len(keys), room))
        # A slot holds its row in place of the key's low bits, which served to choose the slot.
        self._slots: Final = vec[i64]([_FREE] * size)
        self._row_bits: i64 = max(size, _size_for(max(rows, default=0))) - 1
        # A Bloom filter, small enough to stay in the processor's cache, for searches that fail.
        marks: i64 = size if marked else 1
        self.marks: Final = vec[u8]([0] * marks)
        numbers = vec[i64](rows)
        for index in range(len(keys)):
            self.add(keys[index], numbers[index])

    def _slot_for(self, key: i64) -> i64:
        """The key's slot, or the free one that it would take, by linear probing."""
        slots = self._slots
        last = len(slots) - 1
        slot = key & last
        while slots[slot] != _FREE and slots[slot] ^ key > self._row_bits:
            slot = (slot + 1) & last
        return slot

    def add(self, key: i64, row: i64) -> None:
        if key != NO_KEY:
            marks = self.marks
            mark: int = 1 << (key >> _MARK_SHIFT & 7)
            marks[key & (len(marks) - 1)] |= mark
            self._slots[self._slot_for(key)] = key & ~self._row_bits | row + 1

    def row_by_key(self, key: i64) -> i64:
        """-1 for a key that the table lacks."""
        slot = self._slot_for(key)
        return (self._slots[slot] & self._row_bits) - 1

    def rows_by_keys(self, keys: vec[i64]) -> vec[i64]:
        """Most keys are in their first slot, and a short loop fetches many of those at once."""
        slots, row_bits = self._slots, self._row_bits
        last = len(slots) - 1
        rows = vec[i64]([slots[key & last] for key in keys])
        for index in range(len(keys)):
            if rows[index] ^ keys[index] <= row_bits:
                rows[index] = (rows[index] & row_bits) - 1
            else:
                rows[index] = self.row_by_key(keys[index])
        return rows

    def unlikely_row(self, key: i64) -> i64:
        """As `row_by_key`, and sooner where most keys are not there."""
        if not may_have(self.marks, key):
            return -1
        return self.row_by_key(key)

    def row(self, word: str) -> int:
        """-1 for a word that the table lacks."""
        return self.unlikely_row(key_of(word))

    def __contains__(self, word: str) -> bool:
        return self.row(word) >= 0


def word_table(words: Sequence[str], rows: Sequence[int], marked: bool = True) -> RowTable:
    keys = vec[i64](capacity=len(words))
    for word in words:
        keys = append(keys, key_of(word))
    return RowTable(keys, rows, 0, marked)


class KeyMap(Generic[Value]):
    """Values by key, side by side in the order of their coming. Threads may read as one writes."""

    def __init__(self, room: i64 = 0, marked: bool = True) -> None:
        self._room: Final = _size_for(room) // 2
        self._marked: Final = marked
        self._keys = vec[i64]()
        self.rows: Final = RowTable(vec[i64](), [], room, marked)
        self.values: Final[list[Value]] = []

    def get(self, key: i64) -> Value | None:
        row = self.rows.unlikely_row(key)
        return None if row < 0 else self.values[row]

    def has(self, key: i64) -> bool:
        return self.rows.unlikely_row(key) >= 0

    def put(self, key: i64, value: Value) -> KeyMap[Value]:
        """The map that has the value: this one, or a larger one in its place."""
        row = self.rows.row_by_key(key)
        if row >= 0:
            self.values[row] = value
        elif len(self._keys) == self._room:
            return self.with_room(2 * self._room).put(key, value)
        else:
            self.values.append(value)
            self.rows.add(key, len(self._keys))
            self._keys = append(self._keys, key)
        return self

    def with_room(self, room: i64) -> KeyMap[Value]:
        """A map that holds these values, and so many in all before it must grow."""
        if room <= self._room:
            return self
        larger: KeyMap[Value] = KeyMap(room, self._marked)
        for row in range(len(self._keys)):
            larger.put(self._keys[row], self.values[row])
        return larger


def word_map(values: Mapping[str, Value]) -> KeyMap[Value]:
    """A map that is asked with `key_of(word)`."""
    found: KeyMap[Value] = KeyMap(len(values))
    for word, value in values.items():
        found = found.put(key_of(word), value)
    return found
