"""The words that a word is a form of, by which a user's entry reaches it."""

from typing import Final

from ..languages import ARQ, EN, FR, LANGUAGES, OTHER, is_arabic, is_arabic_script, read_facts
from ..text.normalize import loose_key
from ..text.vocabulary import Vocabulary
from .stem import Morphology, Stemmer
from .transliterate import Transliterator

_SHORTEST_BASE: Final = 3
# A base may be this much rarer than its inflection, in Zipf: `amaze` beside `amazing`.
_MOST_RARER: Final = 2.0
_UNINFLECTED: Final = {
    language: {row["word"] for row in read_facts(f"{LANGUAGES[language]}/uninflected.tsv")}
    for language in (EN, FR)
}


class Inflections:
    def __init__(
        self, vocabulary: Vocabulary, stemmer: Stemmer, transliterator: Transliterator
    ) -> None:
        self._vocabulary = vocabulary
        self._stemmer = stemmer
        self._transliterator = transliterator

    def bases(self, form: str, language: int) -> list[Morphology]:
        """Nearest first. Each one's `stem` is a word that `form` may be an inflection of."""
        if language == OTHER:
            return []
        if not is_arabic(language):
            return [Morphology(base, base) for base in self._european(form, language)]
        if is_arabic_script(form):
            return self._arabic(form)
        spelt = self._transliterator.spell(form)
        return [Morphology(spelt, spelt), *self._arabic(spelt), *self._arabic(form)]

    def _arabic(self, form: str) -> list[Morphology]:
        found = self._stemmer.analyse(form, ARQ)
        words = [found.base, found.stem]
        if form.endswith("ه") and not found.base.endswith("ه"):
            words.insert(0, found.base + "ه")  # the feminine, less its clitics
        # Dialect also writes the article as a bare ل, which a listed analysis may leave on.
        for cut in self._stemmer.affixes(form, ARQ).cuts(form):
            if not (cut.suffix.text or cut.negated) and cut.stem.startswith(found.base):
                words.append(cut.stem)
        return [Morphology(word, word, found.negated) for word in words if word != form]

    def _european(self, form: str, language: int) -> list[str]:
        """For each ending, the commonest word that it may have been put on: `hate`, not `hat`."""
        vocabulary = self._vocabulary
        if form in _UNINFLECTED[language]:
            return []
        by_ending: dict[str, str] = {}
        for cut in self._stemmer.affixes(form, language).cuts(form):
            # `stopped` doubles a letter, and `chère` gains an accent.
            for base in (cut.stem, loose_key(cut.stem)):
                known = by_ending.get(cut.suffix.text)
                is_likelier = known is None or vocabulary.frequency(base) > vocabulary.frequency(
                    known
                )
                is_whole = base == cut.stem or language == FR or base == cut.stem[:-1]
                if len(base) >= _SHORTEST_BASE and is_whole and is_likelier:
                    by_ending[cut.suffix.text] = base
        least = vocabulary.frequency(form) - _MOST_RARER
        return [base for base in by_ending.values() if vocabulary.frequency(base) >= least]
