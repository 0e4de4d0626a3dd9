"""What a model stores: plain columns, from which `tables.py` makes what the engine reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..engine.languages import ANY, READINGS
from ..engine.scoring.sums import UNCALIBRATED
from ..engine.settings import DOMAINS
from ..errors import SentilexError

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
class StoredNgrams:
    """Weights are log10."""

    grams: str = ""  # one on each line
    weights: Array = field(default_factory=lambda: np.zeros(1, np.float32))
    backoffs: Array = field(default_factory=lambda: np.zeros(1, np.float32))


@dataclass(frozen=True, eq=False)
class StoredSpeller:
    """What the engine's `Speller` reads. With no `graphones`, it offers no spelling."""

    graphones: Sequence[str] = ()
    # Of graphones. Lines that start with ~ are the weights of the engine's letter windows.
    joint: StoredNgrams = field(default_factory=StoredNgrams)
    letters: StoredNgrams = field(default_factory=StoredNgrams)  # of Arabic-script words
    # Two words, weighed by how much oftener than by chance they are neighbours.
    neighbours: StoredNgrams = field(default_factory=StoredNgrams)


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
    speller: StoredSpeller = field(default_factory=StoredSpeller)
    headwords: str = ""  # lines of nouns and adjectives that are their own dictionary form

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
class Pairs:
    """Two roots joined by " + ", each with a correction and an opinion weight."""

    names: Sequence[str] = ()
    weights: Array = field(default_factory=lambda: np.zeros((0, 2), np.float32))

    def __add__(self, other: "Pairs") -> "Pairs":
        return Pairs((*self.names, *other.names), np.concatenate([self.weights, other.weights]))

    def __len__(self) -> int:
        return len(self.names)


class LexiconTable(NamedTuple):
    """What a lexicon file holds."""

    entries: Entries
    pairs: Pairs = Pairs()
    domain: str = DOMAINS[0]


def _uncalibrated() -> Array:
    start = UNCALIBRATED.own_side, UNCALIBRATED.other_side, UNCALIBRATED.opinion, UNCALIBRATED.bias
    return np.array([start] * READINGS, np.float32)


@dataclass(frozen=True, eq=False, kw_only=True)
class DomainWeights:
    """What each domain has for itself, apart from the weights of entries."""

    domain: str = "general"
    pairs: Pairs = field(default_factory=Pairs)
    # By n-gram bucket, a correction and an opinion weight for a word with no entry of its own.
    letter_weights: Array = field(default_factory=lambda: np.zeros((0, 2), np.float32))
    # Fitted effects of tags, by cue word or cue group.
    modifiers: dict[str, list[float]] = field(default_factory=dict)
    # By a text's language: the scale of its raw score, its opinion before any word, and the
    # parameters of the engine's `Calibration`: the first four, and then its two factors.
    gains: Array = field(default_factory=lambda: np.ones(READINGS, np.float32))
    opinion_biases: Array = field(default_factory=lambda: np.full(READINGS, -1, np.float32))
    calibration: Array = field(default_factory=_uncalibrated)
    sharpness: Array = field(default_factory=lambda: np.ones((READINGS, 2), np.float32))
    least_trust: float = 0.0  # in corrections, however short a text


@dataclass(frozen=True, eq=False, kw_only=True)
class Overlay(DomainWeights):
    """A second domain on the same entries. With no `domain`, there is none."""

    domain: str = ""
    rows: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # the entries that differ
    changes: Array = field(default_factory=lambda: np.zeros((0, len(COLUMNS)), np.float32))


def _domain_weights(source: DomainWeights) -> dict[str, Any]:
    return {own.name: getattr(source, own.name) for own in fields(DomainWeights)}


@dataclass(frozen=True, eq=False)
class StoredLexicon(DomainWeights):
    entries: Entries
    # N-gram weights for the valence of a word with no entry; empty where there is no guess.
    letter_valences: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    # Whether words of uncovered languages are guessed too: for a model fitted on one.
    guesses_uncovered: bool = False
    # Given and family names: those that are sentiment words too, those of them that are more
    # often the name, and those that are nothing else.
    names: Sequence[str] = ()
    mostly_names: Sequence[str] = ()
    only_names: Sequence[str] = ()
    # Weights of two adjacent terms of opposite sign: [first, second][positive, negative].
    opposites: Array = field(default_factory=lambda: np.ones((2, 2), np.float32))
    user_pairs: Sequence[str] = ()  # the names of the pairs that the user gave, which no fit moves
    overlay: Overlay = field(default_factory=Overlay)

    def in_domain(self, domain: str) -> "StoredLexicon":
        """The lexicon of that one domain, with no overlay."""
        if domain == self.domain:
            return replace(self, overlay=Overlay())
        if domain != self.overlay.domain:
            raise SentilexError(
                f"This model has no domain {domain!r}; it was made for {self.domain!r}. "
                "Leave `domain` out, or start from the default model."
            )
        weights = self.entries.weights.copy()
        weights[self.overlay.rows] += self.overlay.changes
        entries = replace(self.entries, weights=weights)
        return replace(self, entries=entries, overlay=Overlay(), **_domain_weights(self.overlay))

    def with_overlay(self, other: "StoredLexicon") -> "StoredLexicon":
        """This lexicon, with `other`, which has the same entries, as its second domain."""
        changes = other.entries.weights - self.entries.weights
        rows = np.flatnonzero(changes.any(1)).astype(np.int32)
        overlay = Overlay(rows=rows, changes=changes[rows].round(2), **_domain_weights(other))
        return replace(self, overlay=overlay)
