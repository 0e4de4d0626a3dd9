"""What is known of words apart from their sentiment: frequency, language and spelling."""

import math
from typing import Final

from librt.vecs import vec

from ..columns import FloatColumn, IntColumn
from ..keyed import RowTable, word_table
from ..languages import AR, ARQ, EN, FR, OTHER, READINGS
from .letters import LetterWeights, ngram_buckets
from .normalize import ELONGATION, loose_key

# One word in a thousand: articles, pronouns, auxiliaries and little else.
FUNCTION_WORD_ZIPF: Final = 6.0
_LATIN_LANGUAGES: Final = [EN, FR, ARQ, OTHER]
_ARABIC_LANGUAGES: Final = [AR, ARQ, OTHER]
_UNCOVERED: Final = [OTHER]


def script_languages(word: str) -> list[int]:
    """The languages that are written in the script of the word's last letter."""
    code = ord(word[-1])
    if code < 0x250:
        return _LATIN_LANGUAGES
    return _ARABIC_LANGUAGES if 0x621 <= code < 0x900 else _UNCOVERED


class Vocabulary:
    """Folded words, most frequent first. A word's row indexes every column; -1 is no row."""

    def __init__(
        self,
        words: tuple[str, ...],
        zipf: FloatColumn,
        affinity: FloatColumn,
        plain: IntColumn,
        arabic: IntColumn,
        variants: RowTable,
        letter_languages: LetterWeights,
    ) -> None:
        self.words: Final = words
        self.rows: Final = word_table(words, range(len(words)), marked=False)
        self.zipf: Final = zipf  # log10 of uses in a billion words, where it is used most
        self._affinity: Final = affinity
        self.plain: Final = plain  # row of its accented twin or original, or less "and" or "the"
        self.arabic: Final = arabic  # row of an Arabizi word's Arabic spelling
        self.variants: Final = variants  # rows by loan key, and by loose key where that is no word
        self._letter_languages: Final = letter_languages

    def row(self, form: str) -> int:
        return self.rows.row(form)

    def frequency(self, form: str) -> float:
        """The word's Zipf value, or 0."""
        row = self.row(form)
        return self.zipf[row] if row >= 0 else 0.0

    def chance(self, row: int, language: int) -> float:
        """P(language | word)."""
        return self._affinity.part(row, language)

    def chances(self, row: int) -> vec[float]:
        """P(language | word), by language."""
        chances = vec[float]([0.0] * READINGS)
        for language in range(READINGS):
            chances[language] = self.chance(row, language)
        return chances

    def guess_chances(self, form: str) -> vec[float]:
        """P(language | letters), by language, for a word that is not listed."""
        buckets, chances = ngram_buckets(form), vec[float]([0.0] * READINGS)
        total = 0.0
        for language in script_languages(form):
            chances[language] = math.exp(self._letter_languages.total(buckets, language))
            total += chances[language]
        for language in range(READINGS):
            chances[language] /= total
        return chances

    def shorten(self, form: str) -> str:
        """An elongated form with each run cut to two letters or to one, whichever is a word."""
        pieces = ELONGATION.split(form)  # every second piece is the letter of a run
        if len(pieces) == 1:
            return form
        single = "".join(pieces)
        double = "".join([piece * (1 + index % 2) for index, piece in enumerate(pieces)])
        # `good` and `god` are both words, but `soo` is only a rare spelling of `so`.
        if self.frequency(double) > max(self.frequency(single) - 1, 0.0):
            return double
        if single in self.rows or not single.isalpha():
            return single
        key = loose_key(single)
        row = self.variants.row(key)
        return self.words[row] if row >= 0 else key if key in self.rows else single
