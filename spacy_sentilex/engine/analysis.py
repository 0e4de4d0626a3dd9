"""What the stages found in one text."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from .ranges import Range
from .records import Pair, Term
from .scoring.sums import Scale
from .tags import Context
from .text.segment import token_offsets


@mypyc_attr(acyclic=True, free_list_len=1)
class Analysis:
    def __init__(
        self,
        text: str,
        words: list[Term],
        terms: list[Term],
        contexts: list[Context],
        pairs: list[Pair],
        negations: list[Range],
        scale: Scale,
    ) -> None:
        self.text = text
        self.cleaned = text  # as the reader met it, with the same offsets
        self.words = words  # each token, read alone
        self.terms = terms  # the same, with phrases joined
        self.contexts = contexts  # by term
        self.pairs = pairs  # by term: the pair that it ends
        self.negations = negations  # ranges of terms, cues included
        self.scale = scale
        self._word_offsets: list[Range] | None = None
        self._first_words: list[int] | None = None

    def word_offsets(self) -> list[Range]:
        """Worked out on request, since a score needs none."""
        offsets = self._word_offsets
        if offsets is None:
            offsets = token_offsets(self.cleaned)
            self._word_offsets = offsets
        return offsets

    def place_words(self, offsets: list[Range]) -> None:
        """Take offsets that are known already, such as those of a stored analysis."""
        self._word_offsets = offsets

    def first_words(self) -> list[int]:
        """For each term, the index of its first word."""
        firsts = self._first_words
        if firsts is None:
            firsts = self._first_words = first_words(self.terms)
        return firsts

    def offsets(self, start: int, end: int) -> Range:
        """The characters of the terms from `start` up to `end`."""
        words, firsts = self.word_offsets(), self.first_words()
        last = firsts[end - 1] + self.terms[end - 1].size - 1
        return Range(words[firsts[start]].start, words[last].end)

    def place_of(self, words: Range) -> Range:
        """The characters of some words. For a few, it is quicker than `word_offsets`."""
        offsets = self._word_offsets or token_offsets(self.cleaned, words.end)
        return Range(offsets[words.start].start, offsets[words.end - 1].end)

    def with_terms(self, terms: list[Term]) -> Analysis:
        """The same analysis, with other answers for its terms."""
        changed = Analysis(
            self.text, self.words, terms, self.contexts, self.pairs, self.negations, self.scale
        )
        changed.cleaned, changed._word_offsets = self.cleaned, self._word_offsets
        return changed


def first_words(terms: list[Term]) -> list[int]:
    firsts: list[int] = []
    word = 0
    for term in terms:
        firsts.append(word)
        if not term.overlaps:
            word += term.size
    return firsts


def overlapping(offsets: list[Range], start: int, end: int) -> Range:
    """Which of the words at `offsets` share a character with the range from `start` to `end`."""
    low, high = 0, len(offsets)
    while low < high:
        middle = (low + high) // 2
        if offsets[middle].end <= start:
            low = middle + 1
        else:
            high = middle
    while high < len(offsets) and offsets[high].start < end and start < end:
        high += 1
    return Range(low, high)


def terms_over(terms: list[Term], firsts: list[int], words: Range) -> Range:
    """The terms that hold any of these words. Overlapping phrases count where they begin."""
    low, high = 0, len(terms)
    while low < high:
        middle = (low + high) // 2
        if firsts[middle] < words.start:
            low = middle + 1
        else:
            high = middle
    if words.start == words.end:
        return Range(low, low)
    while high < len(terms) and firsts[high] < words.end:
        high += 1
    if low > 0 and firsts[low - 1] + terms[low - 1].size > words.start:
        low -= 1
    return Range(low, high)
