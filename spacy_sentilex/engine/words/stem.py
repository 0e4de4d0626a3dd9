"""Choose among the cuts of a word. A candidate counts only once a word list confirms it."""

from typing import Final

from mypy_extensions import mypyc_attr

from ..languages import ARQ, READINGS, is_arabic_script, read_facts
from ..text.vocabulary import Vocabulary
from .affixes import NO_AFFIX, Affixes, Cut, affixes_for

# A stem of two letters is almost always a chance match, so it must be a listed verb or noun.
SHORT_STEM_COST: Final = 0.6
_SHORTEST_UNLISTED_CORE: Final = 4
# What an analysis gains against its cost. Chosen on the model-labelled analyses and dev data.
_PER_ZIPF: Final = 0.35
_MOST_ZIPF: Final = 5.5
_PER_LETTER_CUT: Final = 0.1
_FOR_LISTED_BASE: Final = 0.8
_FOR_ANY_CUT: Final = 0.6
_FOR_PLURAL_PATTERN: Final = 0.4
_UNKNOWN_ZIPF: Final = 1.0
_NEVER: Final = -99.0


@mypyc_attr(acyclic=True)
class Morphology:
    def __init__(self, base: str, stem: str, negated: bool = False) -> None:
        self.base = base  # without clitics and endings
        self.stem = stem  # the dictionary form
        self.negated = negated


class ListedAnalyses:
    """Model-labelled analyses, from lines of word, prefix, base, suffix and stem."""

    def __init__(self, lines: str) -> None:
        self.parts: dict[str, list[str]] = {}
        self.bases: set[str] = set()  # what the analyses leave when they take something off
        self.stems: set[str] = set()
        for line in lines.splitlines():
            word, prefix, base, suffix, stem = line.split("\t")
            self.parts[word] = [prefix, base, suffix, stem]
            self.stems.add(stem)
            if base != word:
                self.bases.add(base)
            if stem != word:
                self.bases.add(stem)


class _PluralPattern:
    """Digits stand for consonants."""

    def __init__(self, row: dict[str, str]) -> None:
        self.plural = row["plural"]
        self.singulars = row["singular"].split()
        self.lead = float(row["lead"])

    def singulars_of(self, word: str) -> list[str] | None:
        plural = self.plural
        if len(word) != len(plural):
            return None
        for index in range(len(word)):
            if ord(plural[index]) > ord("9") and ord(plural[index]) != ord(word[index]):
                return None
        consonants = {slot: word[at] for at, slot in enumerate(plural) if slot.isdigit()}
        if any(letter in "اوي" for letter in consonants.values()):
            return None
        return ["".join([consonants.get(slot, slot) for slot in shape]) for shape in self.singulars]


_PLURAL_PATTERNS: Final = [_PluralPattern(row) for row in read_facts("ar/plurals.tsv")]


def _without_ta(word: str) -> str:
    """Every ة is an ending, even on a noun that has no form without it."""
    return word.removesuffix("ه") if len(word) > 3 else word


class Stemmer:
    """`prefixes` and `suffixes` are the user's own."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        analyses: ListedAnalyses,
        prefixes: tuple[str, ...] = (),
        suffixes: tuple[str, ...] = (),
    ) -> None:
        self._vocabulary = vocabulary
        self.analyses = analyses
        self._prefixes = prefixes
        self._suffixes = suffixes
        self.has_own_affixes = len(prefixes) + len(suffixes) > 0
        self._arabic_rules: list[Affixes | None] = [None] * READINGS
        self._latin_rules: list[Affixes | None] = [None] * READINGS

    def affixes(self, word: str, language: int) -> Affixes:
        rules = self._arabic_rules if is_arabic_script(word) else self._latin_rules
        found = rules[language]
        if found is None:
            found = rules[language] = affixes_for(word, language, self._prefixes, self._suffixes)
        return found

    def listed(self, word: str) -> Morphology | None:
        """The word's model-labelled analysis, unless the user's own affixes may apply."""
        parts = self.analyses.parts.get(word)
        if parts is None:
            return None
        prefix, base, suffix, stem = parts
        if base.startswith(self._prefixes) or base.endswith(self._suffixes):
            return None
        # A listed prefix م is a negation only with ش, and otherwise "from".
        if prefix or suffix:
            for cut in self.affixes(word, ARQ).cuts(word):
                if (
                    cut.negated
                    and cut.prefix.text == prefix
                    and len(cut.suffix.text) <= len(suffix)
                ):
                    return Morphology(base, stem, True)
        return Morphology(base, stem)

    def singular(self, word: str) -> str:
        """The singular that a broken-plural pattern gives, if it is a common enough word."""
        vocabulary, stems = self._vocabulary, self.analyses.stems
        if word in stems:
            return word
        for pattern in _PLURAL_PATTERNS:
            singulars = pattern.singulars_of(word)
            if singulars is not None:
                merits = [vocabulary.frequency(s) + (1 if s in stems else 0) for s in singulars]
                best = singulars[merits.index(max(merits))]
                least = max(vocabulary.frequency(word) + pattern.lead, _UNKNOWN_ZIPF)
                if vocabulary.frequency(best) > least:
                    return best
        return word

    def _weight(self, stem: str) -> float:
        zipf, is_base = self._vocabulary.frequency(stem), stem in self.analyses.bases
        if len(stem) < 3:
            return _PER_ZIPF * zipf - SHORT_STEM_COST if is_base else _NEVER
        if not zipf and len(stem) < _SHORTEST_UNLISTED_CORE:
            return _NEVER
        weight = _PER_ZIPF * min(zipf or _UNKNOWN_ZIPF, _MOST_ZIPF)
        return weight + _FOR_LISTED_BASE if is_base else weight

    def analyse(self, word: str, language: int) -> Morphology:
        """The likeliest analysis of a word, by listed analyses and word frequencies."""
        listed = self.listed(word)
        if listed is not None:
            return listed
        if word in self.analyses.stems and not self.has_own_affixes:
            return Morphology(_without_ta(word), word)
        best = Cut(word, 0.0, False, NO_AFFIX, NO_AFFIX)
        most = max(self._weight(word), 0.0) - _FOR_ANY_CUT
        for cut in self.affixes(word, language).cuts(word):
            letters_cut = len(cut.prefix.text) + len(cut.suffix.text)
            weight = self._weight(cut.stem) + _PER_LETTER_CUT * letters_cut - cut.cost
            if weight > most:
                best, most = cut, weight
        # A broken plural can look like a word with affixes: نقود is not "we lead".
        singular = self.singular(word)
        if singular != word and self._weight(singular) + _FOR_PLURAL_PATTERN > most:
            return Morphology(_without_ta(word), singular)
        stem, prefix, suffix = best.stem, best.prefix, best.suffix
        if best.negated and suffix.text and stem not in self.analyses.bases:
            inner = self.analyse(stem, language)
        else:
            inner = self.listed(stem) or Morphology(_without_ta(stem), self.singular(stem))
        base = inner.base
        if prefix.inflection or suffix.inflection or suffix.restores:
            end = len(word) - len(suffix.text) + suffix.inflection
            base = word[len(prefix.text) - prefix.inflection : end]
        return Morphology(base, inner.stem, best.negated or inner.negated)
