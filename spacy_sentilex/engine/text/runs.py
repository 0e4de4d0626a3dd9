"""Runs of characters between spaces, and the words that those met so far were read as."""

from __future__ import annotations

from typing import Final

from librt.threading import Lock
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..keyed import KEY_MASK, NO_KEY, SECRET, KeyMap, key_between
from ..records import Word
from .segment import closing_marks, is_mark

# Runs, and their characters, that are remembered before the cache starts afresh: about 100 MB.
MAX_RUNS: Final = 1 << 18
MAX_CHARACTERS: Final = 4_000_000
_LONGEST_RUN_KEPT: Final = 200  # of several words
_SPACE: Final = 0x20


@mypyc_attr(acyclic=True, free_list_len=1)
class Runs:
    """Those of one text. The marks that close a plain word are a run of their own."""

    def __init__(self, text: str) -> None:
        size: i64 = len(text)
        most = size // 3 + 2  # a guess, past which they grow
        keys, ends = vec[i64](capacity=most), vec[i64](capacity=most)
        secret = SECRET
        end: i64 = 0
        while end < size:
            start, key = end, NO_KEY
            # This is `key_between`, written out so that one pass finds the end too.
            letter: i64 = ord(text[end])
            while letter != _SPACE:
                key = ((key ^ key >> 32) + letter + 1) * secret & KEY_MASK
                end += 1
                if end == size:
                    break
                letter = ord(text[end])
            if start < end:
                cut = closing_marks(text, start, end) if is_mark(ord(text[end - 1])) else end
                if cut < end:
                    keys = append(keys, key_between(text, start, cut, NO_KEY))
                    ends = append(ends, cut)
                    key = key_between(text, cut, end, NO_KEY)
                keys, ends = append(keys, key), append(ends, end)
            end += 1
        self.keys = keys
        self._ends = ends
        self._text = text

    def text(self, index: i64) -> str:
        start: i64 = 0
        if index > 0:
            start = self._ends[index - 1]
        while ord(self._text[start]) == _SPACE:
            start += 1
        return self._text[start : self._ends[index]]


@mypyc_attr(acyclic=True)
class Several:
    """The words of a run that is not one word. The garbage collector would track a tuple."""

    def __init__(self, first: Word | None, rest: Word | Several | None) -> None:
        self.first = first
        self.rest = rest


def add_words(found: Word | Several | None, words: list[Word]) -> None:
    while isinstance(found, Several):
        if found.first is not None:
            words.append(found.first)
        found = found.rest
    if found is not None:
        words.append(found)


class RunCache:
    """A run is asked for by its key. Threads may share the cache."""

    def __init__(self) -> None:
        self.found: KeyMap[Word | Several] = KeyMap(0, marked=False)
        self._characters = 0
        self._writing = Lock()

    def make_room(self) -> None:
        """Take the full size now, which spares growing to it."""
        with self._writing:
            self.found = self.found.with_room(MAX_RUNS)

    def get(self, key: i64) -> Word | Several | None:
        found = self.found
        row = found.rows.row_by_key(key)
        return None if row < 0 else found.values[row]

    def keep(self, run: str, key: i64, found: Word | Several) -> None:
        with self._writing:
            self._characters += len(run)
            count = len(self.found.values)
            if count >= MAX_RUNS or self._characters > MAX_CHARACTERS:
                self.found, self._characters = KeyMap(count, marked=False), len(run)
            self.found = self.found.put(key, found)

    def keep_words(self, run: str, key: i64, words: list[Word], start: int) -> None:
        """The run was read as the `words` from `start` on."""
        if len(run) > _LONGEST_RUN_KEPT:
            return
        found: Word | Several = words[-1] if len(words) > start else Several(None, None)
        for index in range(len(words) - 2, start - 1, -1):
            found = Several(words[index], found)
        self.keep(run, key, found)
