"""How often each word and phrase is positive and negative: counted in a stream, and mergeable."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array
from ..errors import SentilexError
from ..files import atomic_path
from ..files.texts import as_texts
from ..model import codec
from ..model.lexicon_file import MAX_PHRASE_WORDS
from .ngrams import GAP, Ngrams, WordIds, summed
from .resources import CountRow, LabelledText

T = TypeVar("T")
Totals = dict[int, tuple[int, int]]  # by words in a term: all positive and all negative counts

COUNTS_VERSION = 1
# Far above any published table, and millions of such counts still add up within 64 bits.
MAX_COUNT = 10**12
_SIDES = {"positive": 0, "negative": 1, "neutral": 2}
# Bounds memory; no result depends on it.
_CHUNK_ROWS = 20_000


def _chunks(items: Iterable[T]) -> Iterator[list[T]]:
    stream = iter(items)
    return iter(lambda: list(islice(stream, _CHUNK_ROWS)), [])


def _count_array(rows: Sequence[CountRow]) -> Array:
    for term, positive, negative in rows:
        if not (0 <= positive <= MAX_COUNT and 0 <= negative <= MAX_COUNT):
            raise SentilexError(f"The counts of {term!r} must be from 0 to {MAX_COUNT:,}.")
    return np.array([row[1:] for row in rows], np.int64)


@dataclass
class _CountsVersion:
    counts_version: Array


@dataclass
class _StoredCounts(_CountsVersion):
    words: list[str]
    lengths: Array  # a row for each term length: words, terms, positive total, negative total
    ids: Array  # the words of all the terms, end to end
    counts: Array


class TermCounts:
    """Counts of occurrences. Memory grows with the distinct terms, not with the texts.

    `max_words` is the length of the longest phrase taken from a text.
    """

    def __init__(self, max_words: int = 2) -> None:
        if not 1 <= max_words <= MAX_PHRASE_WORDS:
            raise SentilexError(f"max_words is {max_words}. Use 1 to {MAX_PHRASE_WORDS}.")
        self.max_words = max_words
        self.totals: Totals = {}
        self._words = WordIds()
        self._parts: dict[int, list[Ngrams]] = {}

    def add_texts(self, labelled: Iterable[LabelledText]) -> None:
        """Count the terms of (text, label) pairs. Neutral texts add nothing."""
        for chunk in _chunks(labelled):
            try:
                sides = np.array([_SIDES[label] for _, label in chunk])
            except KeyError as error:
                raise SentilexError(f"The label {error} is not one of {tuple(_SIDES)}.") from None
            texts = as_texts(text for text, label in chunk if label != "neutral")
            counts = np.eye(2, dtype=np.int64)[sides[sides < 2]]
            ids, owners = self._words.of_texts(texts)
            for size in range(1, min(self.max_words, len(ids)) + 1):
                windows = sliding_window_view(ids, size)
                whole = np.flatnonzero((windows != GAP).all(1))
                self._count(Ngrams(windows[whole], counts[owners[whole]]))

    def add_terms(self, rows: Iterable[CountRow]) -> int:
        """Pool (term, positive, negative) rows as published. Each is one term, however long.

        Returns how many rows can hold no entry, for their punctuation, link, handle or number.
        """
        left_out = 0
        for chunk in _chunks(rows):
            ids, owners = self._words.of_texts([" ".join(row[0].split()) for row in chunk])
            sizes = np.bincount(owners) - 1
            starts = (sizes + 1).cumsum() - sizes - 1
            usable = (np.bincount(owners, ids == GAP) == 1) & (sizes > 0)
            usable &= sizes <= MAX_PHRASE_WORDS
            counts = _count_array(chunk)
            for grams in _by_length(ids, starts[usable], sizes[usable], counts[usable]):
                self._count(grams)
            left_out += int((~usable).sum())
        return left_out

    def merge(self, other: "TermCounts") -> None:
        """Add the counts of another run."""
        ours = self._words.of_forms(list(other._words.ids))
        for size in list(other._parts):
            ids, counts = other._grams(size)
            self._keep(Ngrams(ours[ids], counts))
        for size, pair in list(other.totals.items()):
            self._add_totals(size, *pair)

    def tables(self, min_count: int = 1) -> Iterator[tuple[int, list[str], Array]]:
        """For each term length: the terms seen at least `min_count` times, and their counts."""
        words = np.array(list(self._words.ids), object)
        for size in sorted(self._parts):
            ids, counts = self._grams(size)
            chosen = counts.sum(1) >= max(min_count, 1)
            yield size, list(map(" ".join, zip(*words[ids[chosen].T], strict=True))), counts[chosen]

    def rows(self, min_count: int = 1) -> Iterator[CountRow]:
        """Plain (term, positive, negative) rows, in no set order."""
        for _, terms, counts in self.tables(min_count):
            yield from zip(terms, *counts.T.tolist(), strict=True)

    @classmethod
    def from_rows(
        cls, rows: Iterable[CountRow], totals: Mapping[int, Sequence[int]] | None = None
    ) -> "TermCounts":
        """The reverse of `rows`. If rare terms were dropped, `totals` must be from before."""
        made = cls()
        for chunk in _chunks(rows):
            ids = made._words.of_forms(" ".join(row[0] for row in chunk).split(" "))
            sizes = np.array([row[0].count(" ") + 1 for row in chunk])
            for grams in _by_length(ids, sizes.cumsum() - sizes, sizes, _count_array(chunk)):
                made._count(grams)
        if totals is not None:
            given = {size: (int(up), int(down)) for size, (up, down) in totals.items()}
            for size, least in made.totals.items():
                if np.less(given.get(size, (0, 0)), least).any():
                    raise SentilexError(
                        f"The totals for terms of {size} words are less than their rows add up "
                        "to. Give the totals of the same counts."
                    )
            made.totals = given
        return made

    def __len__(self) -> int:
        return sum(len(self._grams(size).ids) for size in self._parts)

    def save(self, path: str | Path) -> None:
        """Write every count, for `load` and `merge`."""
        grams = {size: self._grams(size) for size in self._parts}
        lengths = [
            (size, len(grams[size].ids) if size in grams else 0, *pair)
            for size, pair in self.totals.items()
        ]
        held = [grams[size] for size in self.totals if size in grams]
        stored = _StoredCounts(
            np.array(COUNTS_VERSION),
            list(self._words.ids),
            np.array(lengths, np.int64).reshape(-1, 4),
            np.concatenate([np.zeros(0, np.int32), *(part.ids.ravel() for part in held)]),
            np.concatenate([np.zeros((0, 2), np.int64), *(part.counts for part in held)]),
        )
        with atomic_path(path) as temporary:
            data = codec.encode(stored)
            temporary.write_bytes(data + sha256(data).digest())

    @classmethod
    def load(cls, path: str | Path) -> "TermCounts":
        try:
            data = Path(path).read_bytes()
        except OSError as error:
            raise SentilexError(f"{path}: cannot be read ({error.strerror}).") from None
        try:
            if (version := int(codec.decode(_CountsVersion, data).counts_version)) > COUNTS_VERSION:
                raise SentilexError(
                    f"{path} has counts format version {version}, newer than version "
                    f"{COUNTS_VERSION}, which this release reads. Upgrade spacy-sentilex."
                )
            if sha256(data[:-32]).digest() != data[-32:]:
                raise ValueError("it is truncated or altered")
            return cls._restore(codec.decode(_StoredCounts, data))
        except SentilexError:
            raise
        except Exception as error:  # json and numpy each fail in many ways on bad bytes
            raise SentilexError(
                f"{path} is corrupt, or is not a file of saved counts ({type(error).__name__}: "
                f"{error}). Write it again with --save-counts."
            ) from error

    @classmethod
    def _restore(cls, stored: _StoredCounts) -> "TermCounts":
        made = cls()
        ids, counts = stored.ids, stored.counts
        if (ids < 0).any() or (counts < 0).any():
            raise ValueError("it holds negative numbers")
        ids = made._words.of_forms(stored.words)[ids]
        for size, terms, positive, negative in stored.lengths.tolist():
            part = Ngrams(
                ids[: size * terms].reshape(terms, size), counts[:terms].reshape(terms, 2)
            )
            if (part.counts.sum(0) > (positive, negative)).any():
                raise ValueError("its totals are too small")
            made._keep(part)
            made._add_totals(size, positive, negative)
            ids, counts = ids[size * terms :], counts[terms:]
        return made

    def _count(self, grams: Ngrams) -> None:
        if len(grams.ids):
            self._keep(summed([grams]))
            self._add_totals(grams.ids.shape[1], *grams.counts.sum(0).tolist())

    def _add_totals(self, size: int, positive: int, negative: int) -> None:
        up, down = self.totals.get(size, (0, 0))
        self.totals[size] = up + positive, down + negative

    def _keep(self, grams: Ngrams) -> None:
        parts = self._parts.setdefault(grams.ids.shape[1], [])
        parts.append(grams)
        # As in a merge sort, only parts of like size are joined, so that no term is sorted often.
        while len(parts) > 1 and 2 * len(parts[-1].ids) >= len(parts[-2].ids):
            parts[-2:] = [summed(parts[-2:])]

    def _grams(self, size: int) -> Ngrams:
        parts = self._parts[size]
        if len(parts) > 1:
            parts[:] = [summed(parts)]
        return parts[0]


def _by_length(ids: Array, starts: Array, sizes: Array, counts: Array) -> Iterator[Ngrams]:
    for size in np.unique(sizes).tolist():
        chosen = sizes == size
        yield Ngrams(ids[starts[chosen, None] + np.arange(size)], counts[chosen])
