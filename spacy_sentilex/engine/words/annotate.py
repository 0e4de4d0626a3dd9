"""Word-level results for people to read: normal form, Arabic spelling, language, stem."""

import math
import re
from typing import Final

from ..languages import ARQ, CODES, FR, is_arabic, is_arabic_script
from ..records import Term, WordForms
from ..text.vocabulary import Vocabulary
from .stem import Stemmer
from .transliterate import Transliterator, romanize

_FINAL_TA: Final = re.compile("(?<=[^اوي]{2})ه$")
# In Zipf. Digits make an Arabizi spelling less ambiguous, so it is preferred.
_FOR_DIGITS: Final = 0.7


def is_arabizi(word: Term) -> bool:
    return word.language == ARQ and not is_arabic_script(word.form)


class Spellings:
    """How folded Arabic words are usually written, in each script."""

    def __init__(self, vocabulary: Vocabulary, arabizi_rows: list[int], written: str) -> None:
        forms = written.split()
        self.written = dict(zip(forms[::2], forms[1::2], strict=True))  # with ة, ى and hamza
        self.arabizi: dict[str, str] = {}
        merits: dict[str, float] = {}
        for row in arabizi_rows:
            word, arabic = vocabulary.words[row], vocabulary.words[vocabulary.arabic[row]]
            merit = vocabulary.zipf[row] + math.log10(vocabulary.chance(row, ARQ) + 1e-6)
            if not word.isalpha():
                merit += _FOR_DIGITS
            if merit >= merits.get(arabic, -math.inf):
                self.arabizi[arabic], merits[arabic] = word, merit


class Annotator:
    def __init__(
        self,
        vocabulary: Vocabulary,
        spellings: Spellings,
        stemmer: Stemmer,
        transliterator: Transliterator,
    ) -> None:
        self._vocabulary = vocabulary
        self._spellings = spellings
        self._stemmer = stemmer
        self._transliterator = transliterator

    def _spell(self, form: str) -> str:
        """The folded Arabic spelling. An unknown one is tried again as affixes on a known stem."""
        vocabulary = self._vocabulary
        spelt = self._transliterator.spell(form)
        if spelt in vocabulary.rows:
            return spelt
        least = math.inf
        for cut in self._stemmer.affixes(form, ARQ).cuts(form):
            row = vocabulary.row(cut.stem)
            is_known = row >= 0 and vocabulary.arabic[row] >= 0
            if is_known and len(cut.stem) > 3 and not cut.suffix.restores and cut.cost <= least:
                stem = vocabulary.words[vocabulary.arabic[row]]
                spelt, least = cut.prefix.arabic + stem + cut.suffix.arabic, cut.cost
        return spelt

    def _written(self, form: str, folded: str) -> str:
        """Put back the letters that folding took."""
        written = self._spellings.written.get(folded)
        if written is None and folded not in self._vocabulary.rows and form[-1] not in "h7":
            written = _FINAL_TA.sub("ة", folded)
        return written or folded

    def _usual_arabizi(self, arabic: str) -> str:
        return self._spellings.arabizi.get(arabic) or romanize(arabic)

    def annotate(self, word: Term) -> WordForms:
        """The answer is kept on the term, as is that of `stem`."""
        annotation = word.annotation
        if annotation is None:
            normalized, arabic = word.form, ""
            if is_arabizi(word):
                spelt = self._spell(word.form)
                normalized = self._usual_arabizi(spelt) or word.form
                arabic = self._written(word.form, spelt)
            annotation = word.annotation = WordForms(normalized, arabic, CODES[word.language] or "")
        return annotation

    def stem(self, word: Term) -> str:
        """The dictionary form, in the word's own script. French and English are left whole."""
        stem = word.stem
        if stem is None:
            stem = word.stem = self._stem(word.form, word.language)
        return stem

    def _stem(self, form: str, language: int) -> str:
        vocabulary, stemmer = self._vocabulary, self._stemmer
        if not is_arabic(language):
            return form
        stem = stemmer.analyse(form, language).stem
        if is_arabic_script(form):
            return self._spellings.written.get(stem, stem)
        arabic, row = self._spell(form), vocabulary.row(stem)
        if stem != form and row >= 0:
            if len(stem) > 4 and vocabulary.chance(row, FR) > 0.5 and vocabulary.arabic[row] < 0:
                return stem
            if stemmer.has_own_affixes or arabic not in vocabulary.rows:
                arabic = self._spell(stem)
        return self._usual_arabizi(stemmer.analyse(arabic, language).stem if arabic else "") or form

    def annotate_all(self, words: list[Term]) -> list[WordForms]:
        return [self.annotate(word) for word in words]

    def stem_all(self, words: list[Term]) -> list[str]:
        return [self.stem(word) for word in words]
