"""Arabizi to Arabic script, by weighted letter rules and word frequencies.

A word in either script is read as a row of syllables: a run of vowels and the consonant after it,
which the last syllable lacks. Two spellings can be the same word when their consonants agree in
class, and their syllables then line up one to one, so candidates are weighed without any search.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from librt.strings import StringWriter
from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from ..columns import FloatColumn, IntColumn
from ..keyed import NO_KEY, KeyMap, RowTable, joined, key_between, word_table
from ..languages import read_facts
from ..text.vocabulary import Vocabulary
from .speller import Speller

LETTERS: Final = read_facts("arq/letters.tsv")
VOWELS: Final = read_facts("arq/vowels.tsv")
# Consonant 0, of class 0, is the one that the last syllable lacks.
LATIN_CONSONANTS: Final = ["", *[letter for row in LETTERS for letter in row["latin"].split()]]
LATIN_CLASSES: Final = [
    0,
    *[number + 1 for number, row in enumerate(LETTERS) for _ in row["latin"].split()],
]
# Where a run of vowels stands: first, after one consonant, inside, before the last one, last.
PLACES: Final = 5
SKELETON_MASK: Final = (1 << 48) - 1  # so that sums of hashes fit a machine word

# In log10, chosen on the dev part of NArabizi.
_FOR_BOTH_WAYS: Final = 0.8  # a spelling that the syllables and the speller both find
_LISTED_LEAD: Final = 0.8  # of a listed spelling over the speller's best
_LONGEST_DOUBTFUL: Final = 3  # letters; neighbours hardly ever overrule a longer listed word
_SKELETON_BASE: Final = 0x9E3779B97F4A7C15  # the golden ratio in 64 bits
_POWERS: Final = vec[i64]([pow(_SKELETON_BASE, place + 1, 1 << 48) for place in range(64)])
_CONSONANTS: Final = word_table(LATIN_CONSONANTS, range(len(LATIN_CONSONANTS)))
_ANY_VOWELS: Final = 1  # the key before a run of vowels, so that an empty run has one too
_ROMAN: Final = {row["arabic"]: row["roman"] for row in VOWELS} | {
    letter: roman
    for row in LETTERS
    for letter, roman in zip(row["arabic"].split(), row["roman"].split(), strict=True)
}


@mypyc_attr(acyclic=True)
class Syllable:
    """Its vowels are the `letters` from `start` up to `end`."""

    def __init__(self, letters: str, start: i64, end: i64, consonant: i64) -> None:
        self._letters = letters
        self._start = start
        self._end = end
        self.consonant = consonant  # in LATIN_CONSONANTS

    @property
    def vowels(self) -> str:
        return self._letters[self._start : self._end]

    def rule_among(self, rules: KeyMap[LetterRule]) -> LetterRule:
        """That of its vowels. A run that has none is cut shorter, from each side in turn."""
        start, end = self._start, self._end
        while (rule := rules.get(key_between(self._letters, start, end, _ANY_VOWELS))) is None:
            if (end - start) % 2:
                start += 1
            else:
                end -= 1
        return rule


def _sounded(word: str) -> str:
    size: i64 = len(word)
    letters = StringWriter()
    last: i32 = -1
    for index in range(size):
        letter: i32 = ord(word[index])
        is_soft = letter == ord("c") and index + 1 < size and word[index + 1] in "eiéè"
        if is_soft or letter == ord("ç"):
            letter = ord("s")
        if letter != ord("'") and (letter != last or letter == ord("o") or letter == ord("e")):
            letters.append(letter)
        last = letter
    return letters.getvalue()


def sounded(word: str) -> list[str]:
    """The letters with a soft c as s, and without apostrophes or doubles, except oo and ee."""
    return list(_sounded(word))


def latin_syllables(word: str) -> list[Syllable]:
    letters = _sounded(word)
    size: i64 = len(letters)
    syllables: list[Syllable] = []
    start: i64 = 0
    index: i64 = 0
    while index < size:
        # A consonant of two letters comes before one of one.
        end = min(index + 2, size)
        consonant = _CONSONANTS.unlikely_row(key_between(letters, index, end, NO_KEY))
        if consonant < 0:
            end = index + 1
            consonant = _CONSONANTS.row_by_key(key_between(letters, index, end, NO_KEY))
        if consonant > 0:
            syllables.append(Syllable(letters, start, index, consonant))
            start = end
        index = end
    syllables.append(Syllable(letters, start, size, 0))
    return syllables


def place_of(position: int, syllables: int) -> int:
    """Which of the PLACES a syllable has in a word of so many."""
    if position == syllables - 1:
        return 4
    return 3 if 0 < position == syllables - 2 else min(position, 2)


def skeleton_of(classes: list[int]) -> int:
    """A hash of the classes of a word's consonants."""
    total: i64 = 0
    for position in range(min(i64(len(classes)), len(_POWERS))):
        total += i64(classes[position]) * _POWERS[position]
    return total & SKELETON_MASK


def likeliest(spellings: dict[str, float]) -> str:
    return max(spellings, key=lambda arabic: spellings[arabic])


def romanize(word: str) -> str:
    """An Arabic-script word letter for letter in Arabizi."""
    return "".join([_ROMAN.get(letter, letter) for letter in word])


@mypyc_attr(acyclic=True)
class LetterRule:
    """How some Latin letters may be written in Arabic script. Weights are log10."""

    def __init__(self, weights: Iterable[float], likeliest: str, likeliest_weight: float) -> None:
        # P(these letters | Arabic ones), by the code of the Arabic ones.
        self.weights = vec[float](weights)
        self.likeliest: Final = likeliest
        self.likeliest_weight: Final = likeliest_weight


def _by_key(rules: dict[str, LetterRule]) -> KeyMap[LetterRule]:
    found: KeyMap[LetterRule] = KeyMap(len(rules))
    for vowels, rule in rules.items():
        found = found.put(key_between(vowels, 0, len(vowels), _ANY_VOWELS), rule)
    return found


def _skeleton_key(skeleton: i64) -> i64:
    """Never NO_KEY, though a word with no consonant has the skeleton 0."""
    return joined(skeleton + 1, NO_KEY)


class Candidates:
    """Arabic-script words as syllables, grouped by skeleton."""

    def __init__(
        self,
        skeletons: list[int],
        group_starts: IntColumn,
        rows: IntColumn,
        weights: FloatColumn,
        starts: IntColumn,
        vowels: bytes,
        consonants: bytes,
    ) -> None:
        self.groups: Final = RowTable(
            vec[i64]([_skeleton_key(own) for own in skeletons]), range(len(skeletons))
        )
        self.group_starts: Final = group_starts  # into the next three
        self.rows: Final = rows  # in the vocabulary
        self.weights = weights
        self.starts: Final = starts  # into the next two, which hold the codes of each syllable
        self.vowels: Final = vowels
        self.consonants: Final = consonants


class Transliterator:
    """`vowels` has rules by place and run, `consonants` by code."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        vowels: list[dict[str, LetterRule]],
        consonants: list[LetterRule],
        candidates: Candidates,
        new_word_weight: float,
        speller: Speller,
    ) -> None:
        self.speller: Final = speller
        self._vocabulary: Final = vocabulary
        self._vowels: Final = [_by_key(rules) for rules in vowels]
        self._consonants: Final = consonants
        self._candidates: Final = candidates
        self._new_word_weight: Final = new_word_weight  # for a spelling that is in no word list

    def spell(self, word: str) -> str:
        """An Arabizi word in folded Arabic script: its listed spelling, or else the likeliest."""
        vocabulary = self._vocabulary
        row = vocabulary.row(word)
        if row >= 0 and vocabulary.arabic[row] >= 0:
            return vocabulary.words[vocabulary.arabic[row]]
        syllables = latin_syllables(word)
        rules: list[LetterRule] = []  # for each syllable's vowels, then for its consonant
        to_beat = self._new_word_weight
        for position, syllable in enumerate(syllables):
            rules.append(syllable.rule_among(self._vowels[place_of(position, len(syllables))]))
            rules.append(self._consonants[syllable.consonant])
        for rule in rules:
            to_beat += rule.likeliest_weight
        skeleton = skeleton_of([LATIN_CLASSES[syllable.consonant] for syllable in syllables])
        row = self._best_candidate(skeleton, rules, to_beat)
        return vocabulary.words[row] if row >= 0 else "".join([rule.likeliest for rule in rules])

    def spellings(self, word: str) -> dict[str, float]:
        """Each likely spelling with its weight. Slower than `spell`, and more often right."""
        quick, row = self.spell(word), self._vocabulary.row(word)
        is_listed = row >= 0 and self._vocabulary.arabic[row] >= 0
        if is_listed and len(word) > _LONGEST_DOUBTFUL:
            return {quick: 0.0}
        found = self.speller.spellings(sounded(word))
        if is_listed or not found:
            found[quick] = max(found.values(), default=0.0) + _LISTED_LEAD
        elif quick in found:
            found[quick] += _FOR_BOTH_WAYS
        return found

    def _best_candidate(self, skeleton: int, rules: list[LetterRule], to_beat: float) -> int:
        candidates = self._candidates
        group = candidates.groups.row_by_key(_skeleton_key(skeleton))
        if group < 0:
            return -1
        weights, starts = candidates.weights, candidates.starts
        vowels, consonants = candidates.vowels, candidates.consonants
        best: i64 = -1
        first: i64 = candidates.group_starts[group]
        for candidate in range(first, i64(candidates.group_starts[group + 1])):
            weight = weights[candidate]
            if weight < to_beat:
                break  # the rest are rarer still, and letters only lower a weight
            at: i64 = starts[candidate]
            for index in range(0, i64(len(rules)), 2):
                weight += rules[index].weights[i64(vowels[at])]
                weight += rules[index + 1].weights[i64(consonants[at])]
                if weight < to_beat:
                    break
                at += 1
            if weight > to_beat or (best < 0 and weight == to_beat):
                best, to_beat = candidate, weight
        return candidates.rows[best] if best >= 0 else -1
