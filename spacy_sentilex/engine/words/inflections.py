"""The words that a word is a form of, by which a user's entry reaches it."""

import math
import re
from typing import Final

from ..languages import ARQ, EN, FR, LANGUAGES, OTHER, is_arabic, is_arabic_script, read_facts
from ..text.vocabulary import Vocabulary
from .stem import Morphology, Stemmer
from .transliterate import Transliterator

_SHORTEST_BASE: Final = 2
# A base may be this much rarer than its inflection, in Zipf: `bore` beside `boring`.
_MOST_RARER: Final = 2.0
_SURE_BASE: Final = 5  # letters, from which a word is not the start of another by chance
_ADJECTIVE: Final = re.compile("..ي.")  # the pattern فعيل
_UNINFLECTED: Final = {
    language: {row["word"] for row in read_facts(f"{LANGUAGES[language]}/uninflected.tsv")}
    for language in (EN, FR)
}


class _Rule:
    """One ending of a row of inflections.tsv."""

    def __init__(self, row: dict[str, str], ending: str) -> None:
        self.kind = row["kind"]
        self.ending = ending
        self.stem = re.compile(row["stem"])
        self.restores = row["restores"]
        self.witness = row["witness"]


def _rules_by_last_letter(language: int) -> dict[str, list[_Rule]]:
    rules: dict[str, list[_Rule]] = {}
    for row in read_facts(f"{LANGUAGES[language]}/inflections.tsv"):
        for ending in row["endings"].split():
            rules.setdefault(ending[-1], []).append(_Rule(row, ending))
    return rules


_RULES: Final = {language: _rules_by_last_letter(language) for language in (EN, FR)}


def _least(base: str, zipf: float) -> float:
    """What a base needs, given its form's frequency: `ads` is of `ad`, and `has` not of `ha`."""
    if len(base) >= _SURE_BASE:
        return 0.0
    return zipf if len(base) == _SHORTEST_BASE else zipf - _MOST_RARER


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
        # A noun whose dictionary form ends in ة is no feminine: جامعة is not a form of جامع.
        is_own_noun = found.stem == found.base + "ه" and not self._is_adjective(found)
        words = [found.stem] if is_own_noun else [found.base, found.stem]
        if found.base.endswith("ئ"):
            words.append(found.base[:-1] + "ء")  # a final hamza takes a seat before an ending
        if form.endswith("ه") and not found.base.endswith("ه"):
            words.insert(0, found.base + "ه")  # the feminine, less its clitics
        # Dialect also writes the article as a bare ل, which a listed analysis may leave on.
        for cut in self._stemmer.affixes(form, ARQ).cuts(form):
            if not (cut.suffix.text or cut.negated) and cut.stem.startswith(found.base):
                words.append(cut.stem)
            elif cut.stem == found.stem + "ه" and not (cut.negated or found.negated):
                words.append(cut.stem)  # its ة is written ت before a pronoun: مشكلتي
        return [Morphology(word, word, found.negated) for word in words if word != form]

    def _is_adjective(self, feminine: Morphology) -> bool:
        """By its shape: بطيئة, رخيصة. A noun such as مدينة is commoner than its base."""
        base, frequency = feminine.base, self._vocabulary.frequency
        has_shape = _ADJECTIVE.fullmatch(base) is not None
        return base.endswith("ئ") or (has_shape and frequency(feminine.stem) < frequency(base))

    def _european(self, form: str, language: int) -> list[str]:
        """Of each kind of ending, the commonest word that it may be on: `sing`, not `singe`."""
        if form in _UNINFLECTED[language]:
            return []
        if form.endswith("s") and form[:-1] in _UNINFLECTED[language]:
            return [form[:-1]]
        found: list[tuple[str, str, float]] = []
        most: dict[str, float] = {}
        for rule in _RULES[language].get(form[-1], []):
            base = self._base(form, rule, language)
            if len(base) > _SHORTEST_BASE or (len(base) == _SHORTEST_BASE and rule.ending == "s"):
                zipf = self._zipf(base, language)
                found.append((rule.kind, base, zipf))
                most[rule.kind] = max(zipf, most.get(rule.kind, 0.0))
        if not found:
            return []
        own = self._zipf(form, language)
        return [base for kind, base, zipf in found if zipf >= max(most[kind], _least(base, own))]

    def _base(self, form: str, rule: _Rule, language: int) -> str:
        if not form.endswith(rule.ending):
            return ""
        stem = form[: -len(rule.ending)]
        match = rule.stem.fullmatch(stem)
        if match is None:
            return ""
        # `corner` is no comparative, since there is no `cornest`.
        if rule.witness and form in self._vocabulary.rows:
            least = max(self._zipf(form, language) - _MOST_RARER, 0.0)
            if self._zipf(stem + rule.witness, language) <= least:
                return ""
        return match[1] + rule.restores

    def _zipf(self, word: str, language: int) -> float:
        """In this language: `passe` is common only in French."""
        vocabulary = self._vocabulary
        row = vocabulary.row(word)
        if row < 0:
            return 0.0
        return max(vocabulary.zipf[row] + math.log10(vocabulary.chance(row, language) + 1e-6), 0.0)
