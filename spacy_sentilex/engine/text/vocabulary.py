"""What is known of words apart from their sentiment: frequency, language and spelling."""

import math
from collections.abc import Sequence
from typing import Final

from ..languages import AR, ARQ, EN, FR, OTHER, READINGS
from .letters import LetterWeights
from .normalize import ELONGATION, loose_key
from .table import WordTable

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
        table: WordTable,
        zipf: Sequence[float],
        affinity: Sequence[float],
        plain: Sequence[int],
        arabic: Sequence[int],
        variants: WordTable,
        letter_languages: LetterWeights,
    ) -> None:
        self.words = words
        self._table = table
        self.rows = table.rows
        self.zipf = zipf  # log10 of uses in a billion words, in the language that uses it most
        self.affinity = affinity  # P(language | word), READINGS values for each row
        self.plain = plain  # row of its accented twin, its original, or it less "and" or "the"
        self.arabic = arabic  # row of an Arabizi word's Arabic spelling
        self.variants = variants  # rows by loan key, and by loose key where that is no word
        self._letter_languages = letter_languages

    def row(self, form: str) -> int:
        return self._table.row(form)

    def frequency(self, form: str) -> float:
        """The word's Zipf value, or 0."""
        row = self.row(form)
        return self.zipf[row] if row >= 0 else 0.0

    def chance(self, row: int, language: int) -> float:
        """P(language | word)."""
        return self.affinity[row * READINGS + language]

    def guess_chances(self, form: str) -> list[float]:
        """P(language | letters), by language, for a word that is not listed."""
        sums = self._letter_languages.sums(form)
        chances = [0.0] * READINGS
        total = 0.0
        for language in script_languages(form):
            odds = math.exp(sums.column(language))
            chances[language] = odds
            total += odds
        return [odds / total for odds in chances]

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
