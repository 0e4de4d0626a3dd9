"""Count nearness from the places of words, at a cost that does not grow with the seeds' number."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array

# A place is a message's number, shifted by so many bits, plus a word's position in it. Places
# therefore sort as the corpus reads, and those of two messages are further apart than any window.
POSITION_BITS = 32
NOWHERE: Array = np.zeros(0, np.int64)
_NEGATOR_REACH = 2  # words, as in "not very good". Chosen on the dev sets.
_PAST_THE_END = np.iinfo(np.int64).max


def phrase_starts(words: Sequence[Array]) -> Array:
    """Where words with these places stand in a row."""
    starts = words[0]
    for position, places in enumerate(words[1:], 1):
        starts = np.intersect1d(starts, places - position, assume_unique=True)
    return starts


def not_negated(starts: Array, negators: Array) -> Array:
    """The `starts` with no negator just before them: "not good" is no sign of praise."""
    return starts[negators.searchsorted(starts) == negators.searchsorted(starts - _NEGATOR_REACH)]


class Occurrences(NamedTuple):
    """The sorted places at which a phrase begins."""

    starts: Array
    words: int


class SeedPlaces:
    """Where any of one side's seeds begins and ends."""

    def __init__(self, seeds: Sequence[Occurrences]) -> None:
        last = [np.array([_PAST_THE_END])]  # so that every search finds a place
        self._starts = np.sort(np.concatenate([seed.starts for seed in seeds] + last))
        self._ends = np.sort(np.concatenate([s.starts + (s.words - 1) for s in seeds] + last))

    def messages(self) -> int:
        return int(np.count_nonzero(np.diff(self._starts >> POSITION_BITS)))

    def messages_near(self, phrases: Sequence[Occurrences], window: int) -> list[int]:
        """For each phrase, the messages in which at most `window` words part it from a seed."""
        owners = np.repeat(np.arange(len(phrases)), [len(phrase.starts) for phrase in phrases])
        starts = np.concatenate([phrase.starts for phrase in phrases])
        after = starts + np.array([phrase.words for phrase in phrases])[owners]
        is_near = self._starts[self._starts.searchsorted(after)] <= after + window
        is_near |= self._ends[self._ends.searchsorted(starts - window - 1)] < starts
        owners, messages = owners[is_near], starts[is_near] >> POSITION_BITS
        is_first = np.ones(len(owners), bool)
        is_first[1:] = (owners[1:] != owners[:-1]) | (messages[1:] != messages[:-1])
        return np.bincount(owners[is_first], minlength=len(phrases)).tolist()
