"""The lexicon before any fit on messages: words and phrases at their priors."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import ANY, AR, ARQ, EN, FR, LANGUAGES, read_facts
from spacy_sentilex.engine.text.normalize import ELONGATION, WORD, kind_of
from spacy_sentilex.engine.words.cues import word_classes
from spacy_sentilex.fitting.fit import LEAST_WEIGHT
from spacy_sentilex.fitting.regression import letter_features, ridge
from spacy_sentilex.model.parts import COLUMNS, Entries, StoredLexicon, StoredVocabulary
from spacy_sentilex.model.store import Model
from spacy_sentilex.model.tables import language_tables

from ..assets import Assets
from . import encoders, names
from .composition import fit_modifiers, fit_opposites
from .labels import labels_by_term
from .message import Message
from .phrases import negation_priors, phrase_priors, quiet_cues
from .ratings import Prior, Priors
from .stars import rating_priors

# All chosen on the dev sets.
_OPINION_OF_AN_OPINION_WORD = 1.5
_GUESS_PENALTY, _GUESS_DAMPING = 15.0, 0.6
_COMPARATIVE_ENDINGS = (("er", ""), ("er", "e"), ("ier", "y"))
_VECTOR_DIMENSIONS, _VECTOR_SCALE = 192, 0.45


class PriorLexicon(NamedTuple):
    lexicon: StoredLexicon
    priors: Priors  # of its entries, in their order


def fit_guess(words: Sequence[str], valences: Sequence[float]) -> Array:
    """N-gram weights for the valence of an unknown word, damped because a guess is often wrong."""
    weights = ridge(letter_features(words), np.array(valences), _GUESS_PENALTY) * _GUESS_DAMPING
    return (np.round(weights * 256) / 256).astype(np.float32)


def _entries(priors: Priors, when_negated: Mapping[tuple[str, int], float]) -> Entries:
    weights = [
        (0, 0, 0, 0)
        if prior.silent
        else (
            prior.valence,
            0,
            max(prior.opinionated * _OPINION_OF_AN_OPINION_WORD, LEAST_WEIGHT),
            when_negated.get(key, 0),
        )
        for key, prior in priors.items()
    ]
    languages = np.array([language for _, language in priors], np.int8)
    return Entries(
        [term for term, _ in priors],
        languages,
        np.array(weights, np.float32).reshape(-1, len(COLUMNS)),
    )


def is_shippable(term: str, vocabulary: StoredVocabulary) -> bool:
    """A word outside the vocabulary is too rare to ship, and an elongated twin is never read."""
    return all(
        word in vocabulary.rows or not (kind_of(word) == WORD or ELONGATION.search(word))
        for word in term.split(" ")
    )


def _accusatives(priors: Priors, vocabulary: StoredVocabulary) -> Priors:
    """An Arabic adjective after "was" takes an ending, which is too short to cut off safely."""
    ending = next(r["affix"] for r in read_facts("ar/affixes.tsv") if r["attaches"] == "indefinite")
    return {
        (word + ending, AR): prior
        for (word, language), prior in priors.items()
        if language == AR
        and abs(prior.valence) >= 2
        and len(word) > 2
        and word + ending in vocabulary.rows
    }


def _comparatives(priors: Priors) -> Priors:
    """An English comparative that no one rated is as loaded as its adjective."""
    found: Priors = {}
    for word, classes in word_classes().items():
        if "comparative" in classes and not priors.get((word, EN), Prior(0, 0, rated=False)).rated:
            bases = [
                (word.removesuffix(a) + b, EN) for a, b in _COMPARATIVE_ENDINGS if word.endswith(a)
            ]
            for base in bases:
                if base in priors and priors[base].rated:
                    found[word, EN] = priors[base]
    return found


def prior_lexicon(
    assets: Assets,
    vocabulary: StoredVocabulary,
    words: Priors,
    english: Sequence[Message],
    cache: Path,
) -> PriorLexicon:
    """`words` have their priors already; frequent pairs are looked for in `english`."""

    def rated(name: str) -> dict[str, float]:
        return {term: float(row["valence"]) for term, row in labels_by_term(assets, name).items()}

    priors = _accusatives(words, vocabulary) | words | _comparatives(words)
    engine = Model(vocabulary, StoredLexicon(Entries.of({}))).engine()
    name_lists = names.name_lists(assets, vocabulary, priors)
    names.silence(assets, vocabulary, engine.stemmer, priors, name_lists.only_names)
    priors = {key: prior for key, prior in priors.items() if is_shippable(key[0], vocabulary)}
    engine = Model(vocabulary, StoredLexicon(_entries(priors, {}))).engine({"lang": "en"})
    quiet_cues(priors, engine)
    when_negated = negation_priors(assets, priors, engine)
    guessed = [
        (word, prior.valence)
        for (word, language), prior in priors.items()
        if prior.rated and language in (EN, FR, AR) and " " not in word
    ]
    lexicon = StoredLexicon(
        _entries(priors, when_negated),
        fit_guess(*zip(*guessed, strict=True)),
        modifiers=fit_modifiers(engine, rated("modified-english")),
        opposites=fit_opposites(engine, rated("phrases-english")),
    )
    model = Model(vocabulary, lexicon)
    engines = {code: model.engine({"lang": name}) for code, name in enumerate(LANGUAGES)}
    phrases = phrase_priors(assets, priors, engines, english, cache) | rating_priors(assets)
    priors |= {key: prior for key, prior in phrases.items() if is_shippable(key[0], vocabulary)}
    priors |= {(mark, ANY): Prior(0.0, 0.0) for mark in "?!"}
    return PriorLexicon(
        replace(lexicon, entries=_entries(priors, when_negated), **name_lists._asdict()), priors
    )


def entry_vectors(entries: Entries, vocabulary: StoredVocabulary, cache: Path) -> Array:
    """Encoder features, by which what is learnt of a word reaches its like in any language."""
    written = language_tables(vocabulary).spellings().written
    chosen = np.flatnonzero(~np.isin(entries.languages, (ARQ, ANY)) & entries.weights.any(1))
    terms = [written.get(term, term) for term in entries.select(chosen).terms]
    vectors = encoders.encode(encoders.MULTILINGUAL, terms, cache)
    for language in (EN, FR, AR):
        own = entries.languages[chosen] == language
        vectors[own] -= vectors[own].mean(0)
    # The encoder reads `pain` as English.
    rows = np.array([vocabulary.rows.get(term, 0) for term in terms])
    mostly_english = vocabulary.affinity[rows, EN] > vocabulary.affinity[rows, FR]
    vectors[(entries.languages[chosen] == FR) & mostly_english] = 0
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -_VECTOR_DIMENSIONS:]
    features = np.zeros((len(entries), axes.shape[1]), np.float32)
    features[chosen] = vectors @ axes * _VECTOR_SCALE
    return features
