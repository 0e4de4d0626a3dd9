"""Choose among the cuts of a word. A candidate counts only once a word list confirms it."""

from typing import Final

from mypy_extensions import mypyc_attr

from ..languages import ARQ, READINGS, is_arabic_script, read_facts
from ..text.normalize import loose_key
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
_FOR_PLURAL_PATTERN: Final = 0.8
_FOR_NOUN: Final = 0.4
_FOR_STEM: Final = 1.5  # in Zipf, like the next
_PER_LATER_SINGULAR: Final = 0.2
_SHORTEST_BEFORE_ENDING: Final = 2
_SHORTEST_RESPELT: Final = 4
_MOST_RESPELT_ZIPF: Final = 3.3  # a commoner word is meant as it is written
_UNKNOWN_ZIPF: Final = 1.0
_NEVER: Final = -99.0
_ARTICLE: Final = next(
    rule["affix"] for rule in read_facts("ar/affixes.tsv") if rule["attaches"] == "definite"
)


@mypyc_attr(acyclic=True)
class Morphology:
    def __init__(self, base: str, stem: str, negated: bool = False, is_made: bool = False) -> None:
        self.base = base  # without clitics and endings
        self.stem = stem  # the dictionary form
        self.negated = negated
        self.is_made = is_made  # a rule made the stem, where others only cut it out


class ListedAnalyses:
    """Model-labelled analyses, from lines of word, prefix, base, suffix and stem.

    `headwords` has a dictionary's nouns and adjectives, one on each line.
    """

    def __init__(self, lines: str, headwords: str = "") -> None:
        self._headword_lines = headwords
        self._headwords: set[str] | None = None
        self._by_loose_key: dict[str, str] | None = None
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

    def is_stem(self, word: str) -> bool:
        """Whether it is a dictionary form. The set is made on request, since a score needs none."""
        headwords = self._headwords
        if headwords is None:
            headwords = self._headwords = set(self._headword_lines.split())
        return word in self.stems or word in headwords

    def respelt(self, word: str) -> str:
        """The listed word or stem that differs only by letters that Algerians say alike, if any."""
        by_key = self._by_loose_key
        if by_key is None:
            words = [*self.parts, *sorted(self.stems)]
            by_key = self._by_loose_key = {_sound_of(own): own for own in words}
        return by_key.get(_sound_of(word), word)


class _PluralPattern:
    """Digits stand for consonants, and a first * for all that comes before an ending."""

    def __init__(self, row: dict[str, str]) -> None:
        self.plural = row["plural"]
        self.ending = self.plural[1:] if self.plural.startswith("*") else ""
        self.singulars = row["singular"].split()
        self.lead = float(row["lead"])

    def singulars_of(self, word: str) -> list[str] | None:
        plural = self.plural
        if self.ending:
            start = word.removesuffix(self.ending)
            if start == word or len(start) < _SHORTEST_BEFORE_ENDING:
                return None
            return [start + shape[1:] for shape in self.singulars]
        if len(word) != len(plural):
            return None
        for index in range(len(word)):
            if ord(plural[index]) > ord("9") and ord(plural[index]) != ord(word[index]):
                return None
        if word.endswith("ه") and plural[-1].isdigit():
            return None  # that is ة, and no consonant
        consonants: dict[str, str] = {}
        for slot, letter in zip(plural, word, strict=True):
            if slot.isdigit() and (
                letter in "اوي" or consonants.setdefault(slot, letter) != letter
            ):
                return None
        return ["".join([consonants.get(slot, slot) for slot in shape]) for shape in self.singulars]


_PLURAL_PATTERNS: Final = [_PluralPattern(row) for row in read_facts("ar/plurals.tsv")]


def _sound_of(word: str) -> str:
    """Dialect writes a last ة as ا too."""
    return loose_key(word[:-1] + "ه" if word.endswith("ا") else word)


def _without_ta(word: str) -> str:
    """Every ة is an ending, even on a noun that has no form without it."""
    return word.removesuffix("ه") if len(word) > 3 else word


def _base_of(word: str, singular: str) -> str:
    """A sound plural loses its ending, and a broken one keeps its shape."""
    base = _without_ta(singular)
    return base if len(word) > len(singular) and word.startswith(base) else _without_ta(word)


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
        """The singular that a plural pattern gives, if it is a common enough word."""
        vocabulary, analyses = self._vocabulary, self.analyses
        if analyses.is_stem(word):
            return word
        for pattern in _PLURAL_PATTERNS:
            singulars = pattern.singulars_of(word)
            if singulars is not None:
                best, most = word, max(vocabulary.frequency(word) + pattern.lead, _UNKNOWN_ZIPF)
                for place, singular in enumerate(singulars):
                    merit = vocabulary.frequency(singular) - _PER_LATER_SINGULAR * place
                    if analyses.is_stem(singular) or singular in analyses.parts:
                        merit = max(merit, _UNKNOWN_ZIPF) + _FOR_STEM
                    if merit > most:
                        best, most = singular, merit
                if best != word:
                    return best
        return word

    def _unlisted(self, stem: str, has_restored_ta: bool) -> Morphology:
        singular = self.singular(stem)
        is_made = has_restored_ta or singular != stem
        return Morphology(_base_of(stem, singular), singular, False, is_made)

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
        found = self._analyse(word, language)
        if found.is_made:
            # So that a plural meets its singular, whatever becomes of that as a word.
            return Morphology(found.base, self._analyse(found.stem, language).stem, found.negated)
        return found

    def _analyse(self, word: str, language: int) -> Morphology:
        listed = self.listed(word)
        if listed is not None:
            return listed
        if not self.has_own_affixes:
            if self.analyses.is_stem(word):
                return Morphology(_without_ta(word), word)
            twin = self._twin(word)
            if twin != word:
                meant = self._analyse(twin, language)
                return Morphology(self._by_rules(word, language).base, meant.stem, meant.negated)
        return self._by_rules(word, language)

    def _twin(self, word: str) -> str:
        is_rare = self._vocabulary.frequency(word) < _MOST_RESPELT_ZIPF
        if is_rare and len(word) >= _SHORTEST_RESPELT and is_arabic_script(word):
            return self.analyses.respelt(word)
        return word

    def _is_noun(self, word: str) -> bool:
        """Whether it is also met with the article, which no pronoun or conjugation goes with."""
        return self._vocabulary.frequency(_ARTICLE + word) > 0

    def _by_rules(self, word: str, language: int) -> Morphology:
        best = Cut(word, 0.0, False, NO_AFFIX, NO_AFFIX)
        most = max(self._weight(word), 0.0) - _FOR_ANY_CUT
        is_noun = self._is_noun(word)
        for cut in self.affixes(word, language).cuts(word):
            letters_cut = len(cut.prefix.text) + len(cut.suffix.text)
            weight = self._weight(cut.stem) + _PER_LETTER_CUT * letters_cut - cut.cost
            if is_noun and (cut.prefix.text or cut.suffix.last_attaches != "nominal"):
                weight -= _FOR_NOUN
            if weight > most:
                best, most = cut, weight
        # A broken plural can look like a word with affixes: نقود is not "we lead".
        singular = self.singular(word)
        if singular != word and self._weight(singular) + _FOR_PLURAL_PATTERN > most:
            return Morphology(_base_of(word, singular), singular, False, True)
        stem, prefix, suffix = best.stem, best.prefix, best.suffix
        if best.negated and suffix.text and stem not in self.analyses.bases:
            inner = self.analyse(stem, language)
        else:
            inner = self.listed(stem) or self._unlisted(stem, suffix.restores == "ه")
        base = inner.base
        if prefix.inflection or suffix.inflection or suffix.restores:
            end = len(word) - len(suffix.text) + suffix.inflection
            base = word[len(prefix.text) - prefix.inflection : end]
        return Morphology(base, inner.stem, best.negated or inner.negated, inner.is_made)
