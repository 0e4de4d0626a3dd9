"""Word-level results for people to read: normal form, Arabic spelling, language, stem."""

import math
import re
from typing import Final

from ..languages import ARQ, CODES, FR, is_arabic, is_arabic_script
from ..records import Term, WordForms
from ..text.vocabulary import Vocabulary
from .stem import ListedAnalyses, Stemmer
from .transliterate import Transliterator, likeliest, romanize

_FINAL_TA: Final = re.compile("(?<=[^اوي]{2})ه$")
# In Zipf. Digits make an Arabizi spelling less ambiguous, so it is preferred.
_FOR_DIGITS: Final = 0.7
_IN_REACH: Final = 2.5  # in log10; neighbours seldom make up for more
_MOST_SPELT: Final = 50_000  # words whose spellings are kept, which bounds the memory


def is_arabizi(word: Term) -> bool:
    return word.language == ARQ and not is_arabic_script(word.form)


def prepare_tables(analyses: ListedAnalyses, transliterator: Transliterator) -> None:
    """Ask once for each table that is made on request."""
    analyses.is_stem("a")
    analyses.respelt("a")
    transliterator.speller.spellings(["a"])
    transliterator.speller.attraction("a", "a")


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


class _Choices:
    """A word's best spelling, and the weights of those that its neighbours might prefer."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.best = likeliest(weights)
        least = weights[self.best] - _IN_REACH
        self.weights = {arabic: weight for arabic, weight in weights.items() if weight > least}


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
        self._spelt: dict[str, _Choices] = {}

    def _choices(self, form: str) -> _Choices:
        choices = self._spelt.get(form)
        if choices is None:
            if len(self._spelt) >= _MOST_SPELT:
                self._spelt.clear()
            choices = self._spelt[form] = _Choices(self._transliterator.spellings(form))
        return choices

    def _spell(self, form: str) -> str:
        """The folded Arabic spelling of a word that stands alone."""
        return self._choices(form).best

    def _neighbour(self, words: list[Term], index: int) -> str:
        if not 0 <= index < len(words):
            return ""
        return self._spell(words[index].form) if is_arabizi(words[index]) else words[index].form

    def _in_context(self, words: list[Term], index: int) -> WordForms:
        """The words on each side may choose another spelling: `ila` is الى, but الا before الله."""
        word, speller = words[index], self._transliterator.speller
        alone, choices = self.annotate(word), self._choices(word.form)
        if len(choices.weights) == 1:
            return alone
        before, after = self._neighbour(words, index - 1), self._neighbour(words, index + 1)
        best, most = choices.best, -math.inf
        for arabic, weight in choices.weights.items():
            weight += speller.attraction(before, arabic) + speller.attraction(arabic, after)
            if weight > most:
                best, most = arabic, weight
        if best == choices.best:
            return alone
        return WordForms(alone.normalized, self._written(word.form, best), alone.language)

    def _written(self, form: str, folded: str) -> str:
        """Put back the letters that folding took."""
        written = self._spellings.written.get(folded)
        if written is None and folded not in self._vocabulary.rows and form[-1] not in "h7":
            written = _FINAL_TA.sub("ة", folded)
        return written or folded

    def _usual_arabizi(self, arabic: str) -> str:
        return self._spellings.arabizi.get(arabic) or romanize(arabic)

    def annotate(self, word: Term) -> WordForms:
        """The word on its own. The answer is kept on the term, as is that of `stem`."""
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
        """The words of one text, in order."""
        return [
            self._in_context(words, index) if is_arabizi(word) else self.annotate(word)
            for index, word in enumerate(words)
        ]

    def stem_all(self, words: list[Term]) -> list[str]:
        return [self.stem(word) for word in words]
