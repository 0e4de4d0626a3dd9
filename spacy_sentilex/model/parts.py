"""What a model stores: plain columns, from which `tables.py` makes what the engine reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..engine.languages import ANY, READINGS

# Columns of an entry's weights.
COLUMNS = ("valence", "correction", "opinion", "when_negated")
VALENCE, CORRECTION, OPINION, WHEN_NEGATED = range(4)
# Enough that one such entry makes a text of any usual length an opinion.
STATED_OPINION = 8.0


@dataclass(frozen=True, eq=False)
class StoredLetterRules:
    """Fitted letter weights, and Arabic words indexed by skeleton. Weights are log10."""

    latin_vowels: Sequence[str]
    arabic_vowels: Sequence[str]
    arabic_consonants: Sequence[str]  # "" closes a word
    vowel_weights: Array  # P(Latin | Arabic) by place, Latin run, Arabic run
    vowel_priors: Array  # P(Arabic) by place, Arabic run
    consonant_weights: Array
    consonant_priors: Array
    new_word_weight: float  # for a spelling that is in no word list
    skeletons: Array
    skeleton_starts: Array  # into the candidates, which are commonest first within a skeleton
    candidate_rows: Array
    candidate_weights: Array
    candidate_starts: Array  # into the next two, which hold the codes of each syllable
    pair_vowels: Array
    pair_consonants: Array


@dataclass(frozen=True, eq=False)
class StoredVocabulary:
    """The engine's `Vocabulary` describes the columns that the two share."""

    words: Sequence[str]
    zipf: Array
    affinity: Array
    plain: Array
    arabic: Array
    variant_keys: Sequence[str]  # loan keys, and loose keys that are not their own commonest word
    variant_rows: Array
    written: str  # lines of folded and written form, where Arabic spelling restores a letter
    analyses: str  # lines of word, prefix, base, suffix and stem
    letter_languages: Array  # n-gram weights for the language of an unknown word
    transliterator: StoredLetterRules

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))


@dataclass(frozen=True, eq=False)
class Entries:
    """Folded words and phrases, each with a language and a row of weights."""

    terms: Sequence[str]
    languages: Array
    weights: Array
    # Each term's vocabulary row or -1, if a stored model gave them: it saves looking them up.
    rows: Array | None = None

    @classmethod
    def of(cls, valences: Mapping[str, float]) -> "Entries":
        """Entries for every language, each an opinion unless its valence is 0."""
        weights = np.zeros((len(valences), len(COLUMNS)), np.float32)
        weights[:, VALENCE] = list(valences.values())
        weights[:, OPINION] = STATED_OPINION * (weights[:, VALENCE] != 0)
        return cls(list(valences), np.full(len(valences), ANY, np.int8), weights)

    def select(self, rows: Sequence[int] | Array) -> "Entries":
        rows = np.asarray(rows, np.intp)
        terms = [self.terms[row] for row in rows.tolist()]
        return Entries(terms, self.languages[rows], self.weights[rows])

    def rows_in(self, vocabulary: StoredVocabulary) -> Array:
        if self.rows is not None:
            return self.rows
        return np.array([vocabulary.rows.get(term, -1) for term in self.terms], np.int32)

    def __add__(self, other: "Entries") -> "Entries":
        return Entries(
            (*self.terms, *other.terms),
            np.concatenate([self.languages, other.languages]),
            np.concatenate([self.weights, other.weights]),
        )

    def __len__(self) -> int:
        return len(self.terms)


@dataclass(frozen=True, eq=False)
class StoredLexicon:
    entries: Entries
    # N-gram weights for the valence of a word with no entry; empty where there is no guess.
    letter_valences: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    # Whether words of uncovered languages are guessed too: for a model fitted on one.
    guesses_uncovered: bool = False
    # Names that are also sentiment words.
    names: Sequence[str] = ()
    # Fitted scales and shifts, by cue word or cue group.
    modifiers: dict[str, list[float]] = field(default_factory=dict)
    # Weights of two adjacent terms of opposite sign: [first, second][positive, negative].
    opposites: Array = field(default_factory=lambda: np.ones((2, 2), np.float32))
    # By a text's language: the scale of its raw score, and its opinion before any word.
    gains: Array = field(default_factory=lambda: np.ones(READINGS, np.float32))
    opinion_biases: Array = field(default_factory=lambda: np.full(READINGS, -1, np.float32))
