"""Turn a model's stored arrays into the plain tables that the engine reads."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from librt.vecs import vec
from mypy_extensions import i16

from ..arrays import Array
from ..engine.columns import FloatColumn, IntColumn
from ..engine.keyed import word_table
from ..engine.records import Entry
from ..engine.scoring.sums import Calibration
from ..engine.tables import LanguageTables, SentimentTables
from ..engine.text.letters import BUCKETS, MOST_STEPS, LetterWeights
from ..engine.text.vocabulary import Vocabulary
from ..engine.words.cues import word_classes
from ..engine.words.lexicon import EntryColumns, as_meant, pair_table
from ..engine.words.speller import Ngrams, Speller
from ..engine.words.stem import ListedAnalyses
from ..engine.words.transliterate import SKELETON_MASK, Candidates, LetterRule, Transliterator
from .parts import (
    CORRECTION,
    OPINION,
    VALENCE,
    WHEN_NEGATED,
    Entries,
    StoredLetterRules,
    StoredLexicon,
    StoredNgrams,
    StoredSpeller,
    StoredVocabulary,
)

_LANGUAGE_TABLES: WeakKeyDictionary[StoredVocabulary, LanguageTables] = WeakKeyDictionary()


def _table(*arrays: Array) -> list[Any]:
    """A column for each array, with the numbers of a row side by side in memory."""
    kinds = [FloatColumn if array.dtype.kind == "f" else IntColumn for array in arrays]
    parts = [
        array.astype("<f4" if kind is FloatColumn else "<i4", copy=False).view("<i4")
        for array, kind in zip(arrays, kinds, strict=True)
    ]
    table = np.column_stack(parts)
    data, row_size = table.tobytes(), table.shape[1] * table.itemsize
    starts = accumulate([prod(part.shape[1:]) * table.itemsize for part in parts], initial=0)
    return [kind(data, start, row_size) for kind, start in zip(kinds, starts, strict=False)]


def letter_weights(weights: Array) -> LetterWeights:
    """The step is a power of two, so weights that are stored in coarser ones stay exact."""
    largest = max(float(weights.max()), -float(weights.min()), 2.0**-8)
    step = 2.0 ** np.ceil(np.log2(largest / MOST_STEPS))
    steps = np.rint(weights * np.float32(1 / step)).astype(np.int16)
    return LetterWeights(vec[i16](steps.ravel()), weights.size // BUCKETS, float(step))


def _rules(weights: Array, priors: Array, arabic: Sequence[str]) -> list[LetterRule]:
    joint = weights + priors
    columns = weights.tolist(), joint.argmax(1).tolist(), joint.max(1).tolist()
    return [LetterRule(own, arabic[best], most) for own, best, most in zip(*columns, strict=True)]


def ngrams_of(stored: StoredNgrams) -> Ngrams:
    return Ngrams(stored.grams, *_table(stored.weights, stored.backoffs))


def speller_of(stored: StoredSpeller, vocabulary: Vocabulary) -> Speller:
    joint, letters, neighbours = map(ngrams_of, (stored.joint, stored.letters, stored.neighbours))
    return Speller(vocabulary, stored.graphones, joint, letters, neighbours)


def _transliterator(
    stored: StoredLetterRules, speller: StoredSpeller, vocabulary: Vocabulary
) -> Transliterator:
    vowels = [
        dict(zip(stored.latin_vowels, _rules(weights, priors, stored.arabic_vowels), strict=True))
        for weights, priors in zip(stored.vowel_weights, stored.vowel_priors, strict=True)
    ]
    skeletons = (stored.skeletons & np.uint64(SKELETON_MASK)).tolist()
    rows, weights, starts = _table(
        stored.candidate_rows, stored.candidate_weights, stored.candidate_starts
    )
    candidates = Candidates(
        skeletons,
        _table(stored.skeleton_starts)[0],
        rows,
        weights,
        starts,
        stored.pair_vowels.astype(np.uint8).tobytes(),
        stored.pair_consonants.astype(np.uint8).tobytes(),
    )
    consonants = _rules(stored.consonant_weights, stored.consonant_priors, stored.arabic_consonants)
    return Transliterator(
        vocabulary,
        vowels,
        consonants,
        candidates,
        stored.new_word_weight,
        speller_of(speller, vocabulary),
    )


def language_tables(stored: StoredVocabulary) -> LanguageTables:
    """Made once for each vocabulary, however many models share it."""
    if stored not in _LANGUAGE_TABLES:
        zipf, affinity, plain, arabic = _table(
            stored.zipf, stored.affinity, stored.plain, stored.arabic
        )
        vocabulary = Vocabulary(
            tuple(stored.words),
            zipf,
            affinity,
            plain,
            arabic,
            word_table(stored.variant_keys, stored.variant_rows.tolist()),
            letter_weights(stored.letter_languages),
        )
        _LANGUAGE_TABLES[stored] = LanguageTables(
            vocabulary,
            _transliterator(stored.transliterator, stored.speller, vocabulary),
            ListedAnalyses(stored.analyses, stored.headwords),
            np.flatnonzero(stored.arabic >= 0).tolist(),
            stored.written,
        )
    return _LANGUAGE_TABLES[stored]


def _first_by(keys: Array, indexes: Array, size: int) -> Array:
    first = np.full(size, -1, np.int32)
    first[keys[::-1]] = indexes[::-1]
    return first


def _entry_columns(entries: Entries, vocabulary: StoredVocabulary) -> EntryColumns:
    rows, size = entries.rows_in(vocabulary), len(vocabulary.words)
    listed = np.flatnonzero(rows >= 0)
    order = listed[rows[listed].argsort(kind="stable")]
    same_word = rows[order[:-1]] == rows[order[1:]]
    next_of_word = np.full(len(entries), -1, np.int32)
    next_of_word[order[:-1][same_word]] = order[1:][same_word]
    spelt = vocabulary.arabic[rows[listed]]
    roots = vocabulary.plain[np.where(spelt >= 0, spelt, rows[listed])]
    languages, weights, following = _table(entries.languages, entries.weights, next_of_word)
    by_row, by_root = _table(_first_by(rows[listed], listed, size), _first_by(roots, listed, size))
    terms, without_row = tuple(entries.terms), np.flatnonzero(rows < 0).tolist()
    return EntryColumns(terms, languages, weights, following, by_row, by_root, without_row)


def _naming(lexicon: StoredLexicon) -> dict[str, str]:
    if not lexicon.only_names:
        return {}
    particles = [term for term, classes in word_classes().items() if "name-particle" in classes]
    kinds = {
        "sometimes": lexicon.names,
        "mostly": lexicon.mostly_names,
        "always": lexicon.only_names,
        "particle": particles,
    }
    return {name: kind for kind, names in kinds.items() for name in names}


def sentiment_tables(
    lexicon: StoredLexicon, user: Entries, vocabulary: StoredVocabulary
) -> SentimentTables:
    before, after = lexicon.opposites.tolist()
    opposites = {"before-opposite": [*before, 0.0, 0.0], "after-opposite": [*after, 0.0, 0.0]}
    weights = [list(map(as_meant, row)) for row in user.weights.tolist()]
    users = zip(user.terms, weights, strict=True)
    return SentimentTables(
        _entry_columns(lexicon.entries, vocabulary),
        [
            Entry(term, w[VALENCE], w[CORRECTION], w[OPINION], w[WHEN_NEGATED], is_users=True)
            for term, w in users
        ],
        pair_table(lexicon.pairs.names, _table(lexicon.pairs.weights)[0]),
        letter_weights(lexicon.letter_valences) if lexicon.letter_valences.size else None,
        letter_weights(lexicon.letter_weights) if lexicon.letter_weights.size else None,
        lexicon.guesses_uncovered,
        lexicon.names,
        _naming(lexicon),
        lexicon.modifiers | opposites,
        lexicon.gains.tolist(),
        lexicon.opinion_biases.tolist(),
        float(lexicon.least_trust),
        [Calibration(*row) for row in np.hstack([lexicon.calibration, lexicon.sharpness]).tolist()],
    )
