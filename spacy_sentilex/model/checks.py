"""Whether the parts of a model that was read from outside fit together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..engine import bearing
from ..engine.languages import READINGS
from ..engine.scoring.traits import BALANCE
from ..engine.settings import DOMAINS
from ..engine.text.letters import BUCKETS
from ..engine.words.cues import PARAMETERS
from ..engine.words.transliterate import LATIN_CONSONANTS, PLACES
from ..errors import SentilexError
from .aspects import StoredAspects
from .parts import COLUMNS, DomainWeights, Entries, StoredLexicon, StoredVocabulary

_LARGEST = 2000
# The longest word sums 144 of these log odds, and the exponential overflows past 709.
_LARGEST_LETTER_ODDS = 4.5
# What the codec gives for each declared type of a field.
_DECODED: dict[Any, Any] = {Sequence[str]: tuple, str: str, bool: bool, float: (int, float)}


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Give a failure to read a model as one clear error."""
    try:
        yield
    except SentilexError:
        raise
    except Exception as error:  # json and numpy each fail in many ways on bad bytes
        raise SentilexError(
            f"{name} is a corrupt model ({type(error).__name__}: {error}). Copy or save it again."
        ) from error


def _check_types(part: Any) -> None:
    """A file says for itself what form each field has, so it may name the wrong one."""
    for field in fields(part):
        value = getattr(part, field.name)
        if is_dataclass(field.type):
            _check_types(value)
        elif not isinstance(value, _DECODED.get(field.type, object)) or (
            isinstance(value, np.ndarray) and not value.dtype.isnative
        ):
            raise ValueError(f"{field.name} has the wrong type")


def _is_moderate(array: Array) -> bool:
    """False for NaN too."""
    return bool(array.min(initial=0) >= -_LARGEST and array.max(initial=0) <= _LARGEST)


def _numbers(array: Array, *shape: int) -> None:
    if array.dtype != np.float32 or array.shape != shape or not _is_moderate(array):
        raise ValueError("a table of numbers has the wrong shape or values")


def _indexes(array: Array, size: int, low: int, high: int) -> None:
    if not np.can_cast(array.dtype, np.int64) or array.dtype == bool or array.shape != (size,):
        raise ValueError("an index has the wrong shape")
    if size and not (low <= array.min() and array.max() < high):
        raise ValueError("an index points outside its table")


def check_vocabulary(vocabulary: StoredVocabulary) -> None:
    _check_types(vocabulary)
    size = len(vocabulary.words)
    _numbers(vocabulary.zipf, size)
    _numbers(vocabulary.affinity, size, READINGS)
    _numbers(vocabulary.letter_languages, BUCKETS, READINGS)
    odds = vocabulary.letter_languages
    if max(odds.max(), -odds.min()) > _LARGEST_LETTER_ODDS:
        raise ValueError("a letter weight is too large")
    _indexes(vocabulary.plain, size, 0, size)
    _indexes(vocabulary.arabic, size, -1, size)
    _indexes(vocabulary.variant_rows, len(vocabulary.variant_keys), 0, size)
    letters = vocabulary.transliterator
    vowels, consonants = len(letters.arabic_vowels), len(letters.arabic_consonants)
    candidates, pairs = len(letters.candidate_rows), len(letters.pair_vowels)
    _numbers(letters.vowel_weights, PLACES, len(letters.latin_vowels), vowels)
    _numbers(letters.vowel_priors, PLACES, vowels)
    _numbers(letters.consonant_weights, len(LATIN_CONSONANTS), consonants)
    _numbers(letters.consonant_priors, consonants)
    _numbers(np.array(letters.new_word_weight, np.float32))
    _numbers(letters.candidate_weights, candidates)
    _indexes(letters.skeleton_starts, len(letters.skeletons) + 1, 0, candidates + 1)
    _indexes(letters.candidate_rows, candidates, 0, size)
    _indexes(letters.candidate_starts, candidates, 0, pairs)
    _indexes(letters.pair_vowels, pairs, 0, vowels)
    _indexes(letters.pair_consonants, pairs, 0, consonants)
    if vocabulary.analyses.count("\t") != 4 * len(vocabulary.analyses.splitlines()) or len(
        vocabulary.written.split()
    ) != 2 * len(vocabulary.written.splitlines()):
        raise ValueError("a list of words is incomplete")
    if not size or not all(vocabulary.words) or " " in "".join(vocabulary.words):
        raise ValueError("the vocabulary is empty or holds a phrase")
    if "" not in letters.latin_vowels or letters.skeletons.dtype != np.uint64:
        raise ValueError("the letter rules are incomplete")
    speller = vocabulary.speller
    for ngrams in (speller.joint, speller.letters, speller.neighbours):
        _numbers(ngrams.weights, ngrams.grams.count("\n") + 1)
        _numbers(ngrams.backoffs, len(ngrams.weights))


def check_entries(entries: Entries) -> None:
    _check_types(entries)
    _numbers(entries.weights, len(entries), len(COLUMNS))
    _indexes(entries.languages, len(entries), 0, READINGS)
    spelt_out = [] if entries.rows is None else np.flatnonzero(entries.rows < 0).tolist()
    if not all(isinstance(entries.terms[row], str) for row in spelt_out):
        raise ValueError("a term is not a text")


def _check_domain(weights: DomainWeights) -> None:
    _numbers(weights.pairs.weights, len(weights.pairs), 2)
    _numbers(weights.letter_weights, BUCKETS if weights.letter_weights.size else 0, 2)
    _numbers(weights.gains, READINGS)
    _numbers(weights.opinion_biases, READINGS)
    _numbers(weights.calibration, READINGS, 4)
    _numbers(weights.sharpness, READINGS, 2)
    for parameters in weights.modifiers.values():
        _numbers(np.array(parameters, np.float32), max(min(len(parameters), len(PARAMETERS)), 4))
    if weights.domain not in (*DOMAINS, "") or not 0 <= weights.least_trust <= 1:
        raise ValueError("a domain's name or trust is wrong")


def check_lexicon(lexicon: StoredLexicon) -> None:
    _check_types(lexicon)
    check_entries(lexicon.entries)
    _numbers(lexicon.letter_valences, BUCKETS if lexicon.letter_valences.size else 0)
    _numbers(lexicon.opposites, 2, 2)
    if lexicon.user_pairs and not set(lexicon.user_pairs) <= set(lexicon.pairs.names):
        raise ValueError("a pair of the user's has no weights")
    _check_domain(lexicon)
    _check_domain(overlay := lexicon.overlay)
    _indexes(overlay.rows, len(overlay.rows), 0, len(lexicon.entries))
    _numbers(overlay.changes, len(overlay.rows), len(COLUMNS))


def check_aspects(aspects: StoredAspects) -> None:
    _check_types(aspects)
    topics, targets = aspects.topics, aspects.targets
    _numbers(topics.biases, READINGS, len(topics.names))
    _numbers(topics.length_weights, len(topics.names))
    _numbers(topics.naming, len(topics.signs))
    _indexes(topics.named, len(topics.signs), -1, len(topics.names))
    _numbers(targets.nearness, max(len(targets.nearness), 1))
    _numbers(targets.balance, len(BALANCE))
    for table, kind, shape in (
        (topics.weights, np.uint8, (len(topics.signs), len(topics.names))),
        (targets.rows, np.int16, (len(targets.traits), bearing.COLUMNS)),
    ):
        if table.dtype != kind or table.shape != shape:
            raise ValueError("a table of weights has the wrong shape")


def check_topics(users: Any) -> None:
    for terms in users.values():
        if not isinstance(terms, list) or not all(isinstance(t, str) and t for t in terms):
            raise ValueError("a topic has no list of terms")
