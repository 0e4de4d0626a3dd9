"""Take apart words that were run together, as in hashtags: goodvibes."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..keyed import NO_KEY, key_between, word_map
from ..text.segment import ELIDED_WORDS, ELIDING_LETTERS
from ..text.vocabulary import Vocabulary

_SHORTEST_WORD: Final = 6
# The Zipf value that a part needs, by its length: short strings match by chance.
_PART_ZIPF: Final = [9.0, 7.0, 5.7, 4.3, 3.3]
_LEAST_CHANCE: Final = 0.1  # that a part is in the word's language
_ZIPF_OF_CERTAINTY: Final = 9.0  # so that a Zipf value less this is a log10 probability
_SHORTEST_HOST: Final = 5  # letters after an elided word; a shorter one matches by chance


def after_elision(word: str) -> str:
    """What follows an elided French word that lost its apostrophe, as in "lécoute"; or ""."""
    for elided in ELIDED_WORDS:
        size = len(elided)
        is_long = len(word) >= size + _SHORTEST_HOST
        if is_long and word.startswith(elided) and word[size] in ELIDING_LETTERS:
            return word[size:]
    return ""


class Splitter:
    def __init__(self, vocabulary: Vocabulary, language: int) -> None:
        zipfs: dict[str, float] = {}
        longest: dict[str, int] = {}  # by its first three letters, that a part can be
        for row, word in enumerate(vocabulary.words):
            zipf = vocabulary.zipf[row]
            if zipf < _PART_ZIPF[-1] - 1:
                break  # rows are in the order of frequency, but for a few respelt ones
            size = len(word)
            if (
                zipf >= _PART_ZIPF[min(size, 4)]
                and vocabulary.chance(row, language) > _LEAST_CHANCE
            ):
                zipfs[word] = zipf
                longest[word[:3]] = max(size, longest.get(word[:3], 0))
        self._zipfs, self._longest = word_map(zipfs), word_map(longest)

    def parts(self, word: str) -> list[str]:
        """The likeliest common words that make up `word`, if two or more do."""
        size: i64 = len(word)
        if size < _SHORTEST_WORD:
            return []
        # For each place, the best way to reach it: its worth, parts, and last part's start.
        worths = vec[float]([0.0] * (size + 1))
        counts, starts = vec[i64]([0] * (size + 1)), vec[i64]([-1] * (size + 1))
        for start in range(size):
            # Three letters a part on average, or any name would be a row of short words.
            if (start > 0 and starts[start] < 0) or 3 * (counts[start] + 1) > size:
                continue
            longest: i64 = (
                self._longest.get(key_between(word, start, min(start + 3, size), NO_KEY)) or 2
            )
            key = NO_KEY
            for end in range(start + 1, min(size, start + longest) + 1):
                key = key_between(word, end - 1, end, key)
                zipf = self._zipfs.get(key)
                if zipf is not None:
                    worth = worths[start] + zipf - _ZIPF_OF_CERTAINTY
                    if starts[end] < 0 or worth > worths[end]:
                        worths[end], counts[end], starts[end] = worth, counts[start] + 1, start
        parts: list[str] = []
        end = size if counts[size] > 1 else 0
        while end > 0:
            parts.append(word[starts[end] : end])
            end = starts[end]
        parts.reverse()
        return parts
