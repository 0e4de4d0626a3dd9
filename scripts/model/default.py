"""Build the default model, stage by stage. docs/model.md describes the stages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import ANY, AR, EN, FR, LANGUAGES
from spacy_sentilex.engine.text.normalize import WORD, kind_of
from spacy_sentilex.fitting.fit import Examples, refine
from spacy_sentilex.fitting.regression import letter_features, ridge
from spacy_sentilex.model.parts import COLUMNS, Entries, StoredLexicon, StoredVocabulary
from spacy_sentilex.model.store import Model
from spacy_sentilex.model.tables import language_tables

from ..assets import Assets
from . import encoders
from .composition import fit_modifiers, fit_opposites
from .corpora import READERS, Message, model_rated, read_corpus
from .labels import labels_by_term
from .phrases import negation_priors, phrase_priors, quiet_cues
from .priors import PriorBuilder
from .ratings import Prior, Priors
from .teaching import fit_gains, self_labelled_examples, taught_examples
from .vocabulary import build_vocabulary

_OPINION_OF_AN_OPINION_WORD = 1.5
_GUESS_PENALTY, _GUESS_DAMPING = 15.0, 0.6
_TRAIT_DIMENSIONS, _TRAIT_SCALE = 192, 0.45
# Each corpus's weight in the fit, and whether its labels are ratings or plain classes.
_SOURCES = {
    "afrisenti-arq": (3.0, False),
    "rated-algerian": (0.8, True),
    "written-algerian": (1.4, True),
    "afrisenti-ary": (0.3, False),
    "tunizi": (0.15, False),
    "arsarcasm": (0.8, False),
    "written-arabic": (1.0, True),
    "written-french": (0.8, True),
    "goemotions": (0.3, True),
    "dynasent": (0.7, False),
    "rated-english": (1.2, True),
    "written-english": (1.2, True),
}
_MODEL_RATED = [name for name in _SOURCES if name.startswith(("rated-", "written-"))]
LEVERS = {
    "distillation": "1. Valences distilled from encoders",
    "labels": "2. Model-labelled phrases and comments",
    "composition": "3. Learnt composition",
    "teaching": "4. Teacher and self-training",
    "calibration": "5. Calibration",
}


def fit_guess(words: Sequence[str], valences: Sequence[float]) -> Array:
    """N-gram weights for the valence of an unknown word, damped because a guess is often wrong."""
    weights = ridge(letter_features(words), np.array(valences), _GUESS_PENALTY) * _GUESS_DAMPING
    return weights.astype(np.float32)


def _entries(priors: Priors, when_negated: Mapping[tuple[str, int], float]) -> Entries:
    weights = [
        (
            prior.valence,
            0,
            prior.opinionated * _OPINION_OF_AN_OPINION_WORD,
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


class DefaultBuild:
    """Each stage is worked out when first asked for, and kept."""

    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.cache = assets.project / "output" / "cache"

    @cached_property
    def corpora(self) -> dict[str, list[Message]]:
        corpora = {name: read_corpus(self.assets, name) for name in READERS}
        algerian = corpora["calyou"] + corpora["cotterell"] + corpora["dziriofn"]
        corpora["rated-algerian"] = model_rated(self.assets, "comments-algerian", algerian)
        corpora["rated-english"] = model_rated(
            self.assets, "comments-english", corpora["sentiment140"]
        )
        return corpora

    def _joined(self, *names: str) -> list[Message]:
        return [message for name in names for message in self.corpora[name]]

    @cached_property
    def vocabulary(self) -> StoredVocabulary:
        return build_vocabulary(self.assets, self.corpora)

    @cached_property
    def word_priors(self) -> Priors:
        groups = {
            "algerian": self._joined("rated-algerian", "afrisenti-arq", "written-algerian"),
            "arabic": self._joined("arsarcasm", "written-arabic", "afrisenti-ary"),
            "english": self._joined("goemotions", "dynasent", "written-english"),
            "french": self._joined("written-french"),
            **{name: self.corpora[name] for name in ("sentiment140", "motazsaad")},
        }
        return PriorBuilder(self.assets, self.vocabulary, groups, self.cache).words()

    def _valences(self, name: str) -> dict[str, float]:
        return {
            term: float(row["valence"]) for term, row in labels_by_term(self.assets, name).items()
        }

    @cached_property
    def composed(self) -> tuple[StoredLexicon, Priors]:
        """Words and phrases at their priors, with composition learnt."""
        priors = {key: p for key, p in self.word_priors.items() if self._is_shippable(key[0])}
        engine = Model(self.vocabulary, StoredLexicon(_entries(priors, {}))).engine({"lang": "en"})
        quiet_cues(priors, engine)
        when_negated = negation_priors(self.assets, priors, engine)
        rated = [
            (word, prior.valence)
            for (word, language), prior in priors.items()
            if prior.rated and language <= AR
        ]
        lexicon = StoredLexicon(
            _entries(priors, when_negated),
            fit_guess(*zip(*rated, strict=True)),
            False,
            [
                name
                for name, row in labels_by_term(self.assets, "names").items()
                if row["ambiguous"] == "1" and name in self.vocabulary.rows
            ],
            fit_modifiers(engine, self._valences("modified-english")),
            fit_opposites(engine, self._valences("phrases-english")),
        )
        model = Model(self.vocabulary, lexicon)
        engines = {code: model.engine({"lang": name}) for code, name in enumerate(LANGUAGES)}
        english = self._joined("sentiment140", "goemotions", "dynasent", "written-english")
        priors |= phrase_priors(self.assets, priors, engines, english, self.cache)
        priors |= {(mark, ANY): Prior(0.0, 0.0) for mark in "?!"}
        return replace(lexicon, entries=_entries(priors, when_negated)), priors

    @cached_property
    def traits(self) -> Array:
        """Encoder features, by which what is learnt of a word reaches its like in any language."""
        entries = self.composed[0].entries
        written = language_tables(self.vocabulary).spellings().written
        chosen = np.flatnonzero(entries.languages <= AR)
        terms = [written.get(term, term) for term in entries.select(chosen).terms]
        vectors = encoders.encode(encoders.MULTILINGUAL, terms, self.cache)
        for language in range(AR + 1):
            own = entries.languages[chosen] == language
            vectors[own] -= vectors[own].mean(0)
        # The encoder reads `pain` as English.
        rows = np.array([self.vocabulary.rows.get(term, 0) for term in terms])
        mostly_english = self.vocabulary.affinity[rows, EN] > self.vocabulary.affinity[rows, FR]
        vectors[(entries.languages[chosen] == FR) & mostly_english] = 0
        axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -_TRAIT_DIMENSIONS:]
        traits = np.zeros((len(entries), _TRAIT_DIMENSIONS), np.float32)
        traits[chosen] = vectors @ axes * _TRAIT_SCALE
        return traits

    def _sources(self, corpora: Mapping[str, list[Message]]) -> list[Examples]:
        sources = []
        for name, (weight, graded) in _SOURCES.items():
            if rated := [
                (text, rating) for text, rating in corpora.get(name, ()) if rating is not None
            ]:
                texts, ratings = zip(*rated, strict=True)
                sources.append(Examples.of_ratings(list(texts), ratings, weight, graded))
        return sources

    @cached_property
    def _taught(self) -> Examples:
        rated = self._joined("rated-english", "written-english", "dynasent")
        return taught_examples(rated, self.corpora["sentiment140"], self.cache)

    def _refined(self, sources: list[Examples], without: str | None) -> Model:
        lexicon, priors = self.composed
        kept = np.flatnonzero(
            [
                (prior.rated or without != "distillation")
                and (" " not in term or without != "labels")
                for (term, _), prior in priors.items()
            ]
        )
        lexicon = replace(lexicon, entries=lexicon.entries.select(kept))
        if without == "composition":
            lexicon = replace(lexicon, modifiers={}, opposites=np.ones_like(lexicon.opposites))
        traits = self.traits[kept] if without != "distillation" else None
        frozen = np.array([prior.silent for prior in priors.values()])[kept]
        return refine(Model(self.vocabulary, lexicon), sources, None, traits, frozen)

    @cached_property
    def _draft(self) -> tuple[Model, list[Message]]:
        """A first fit, and the rated messages that were kept from it."""
        corpora, held_out = dict(self.corpora), []
        for name in _MODEL_RATED:
            # In blocks, because neighbouring model-written comments are alike.
            marked = [(row // 30 % 8 == 0, message) for row, message in enumerate(corpora[name])]
            corpora[name] = [message for held, message in marked if not held]
            held_out += [message for held, message in marked if held]
        return self._refined(self._sources(corpora), None), held_out

    def model(self, without: str | None = None) -> Model:
        """The default model; or, to measure one of the LEVERS, the model without it."""
        dropped = _MODEL_RATED if without == "labels" else ()
        sources = self._sources(
            {n: messages for n, messages in self.corpora.items() if n not in dropped}
        )
        draft, held_out = self._draft
        if without != "teaching":
            sources += [self._taught, self_labelled_examples(draft, self.corpora["motazsaad"])]
        lexicon = self._refined(sources, without).lexicon
        # An entry for every language would give words of uncovered ones a score.
        kept = [
            row
            for row, (term, language) in enumerate(
                zip(lexicon.entries.terms, lexicon.entries.languages, strict=True)
            )
            if self._is_shippable(term) and not (language == ANY and kind_of(term) == WORD)
        ]
        lexicon = replace(lexicon, entries=lexicon.entries.select(kept))
        if without != "calibration":
            lexicon = replace(lexicon, gains=fit_gains(draft, held_out))
        return Model(self.vocabulary, lexicon)

    def _is_shippable(self, term: str) -> bool:
        """A word outside the vocabulary is too rare to ship, or an elongated twin of one inside."""
        return all(
            word in self.vocabulary.rows or kind_of(word) != WORD for word in term.split(" ")
        )
