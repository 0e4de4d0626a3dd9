"""Build the default model, stage by stage. docs/model.md describes the stages."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import ANY, READINGS
from spacy_sentilex.engine.text.normalize import WORD, kind_of
from spacy_sentilex.fitting.calibration import HeldOut, calibrate, calibration_of, with_calibration
from spacy_sentilex.fitting.examples import Examples
from spacy_sentilex.fitting.fit import Fitter
from spacy_sentilex.model.parts import StoredLexicon, StoredVocabulary
from spacy_sentilex.model.store import Model

from ..assets import Assets
from .apostrophes import without_apostrophes
from .arabizi import arabizi_copies
from .corpora import READERS, model_rated, read_corpus
from .lexicon import PriorLexicon, entry_vectors, is_shippable, prior_lexicon
from .message import Message
from .priors import PriorBuilder
from .ratings import Priors
from .recipe import FITS, FITTED_TAGS, Corpus, read_recipe
from .typos import with_typos
from .vocabulary import build_vocabulary

# One block of rows in so many is held out. Neighbouring model-written comments are alike.
_BLOCK_ROWS, _HELD_OUT_BLOCKS = 30, 8
# The files of model-labelled ratings, each with the corpora that hold its texts.
_RATED = {
    "algerian": ("calyou", "cotterell", "dziriofn"),
    "arabic": ("arsarcasm",),
    "english": ("sentiment140",),
    "english-tweets": ("sentiment140",),
    "english-forums": ("goemotions",),
}
_FRENCH = ("written-french", "feedback-written-french", "written-french-accounts")


class DefaultBuild:
    """Each stage is worked out when first asked for, and kept."""

    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.cache = assets.project / "output" / "cache"
        self.recipe = read_recipe()

    @cached_property
    def corpora(self) -> dict[str, list[Message]]:
        corpora = {name: read_corpus(self.assets, name) for name in READERS}
        for labels, sources in _RATED.items():
            texts = (message for source in sources for message in corpora[source])
            corpora[f"rated-{labels}"] = model_rated(self.assets, f"comments-{labels}", texts)
        return corpora

    def _joined(self, *names: str) -> list[Message]:
        return [message for name in names for message in self.corpora[name]]

    @cached_property
    def plain_vocabulary(self) -> StoredVocabulary:
        return build_vocabulary(self.assets, self.corpora)

    @cached_property
    def word_priors(self) -> Priors:
        groups = {
            "algerian": self._joined("rated-algerian", "afrisenti-arq", "written-algerian"),
            "arabic": self._joined("arsarcasm", "written-arabic", "afrisenti-ary"),
            "english": self._joined("goemotions", "dynasent", "written-english"),
            "french": self._joined("written-french", "written-french-tweets"),
            **{name: self.corpora[name] for name in ("sentiment140", "motazsaad")},
        }
        return PriorBuilder(self.assets, self.plain_vocabulary, groups, self.cache).words()

    @cached_property
    def prior(self) -> PriorLexicon:
        english = self._joined("sentiment140", "goemotions", "dynasent", "written-english")
        return prior_lexicon(
            self.assets, self.plain_vocabulary, self.word_priors, english, self.cache
        )

    @cached_property
    def vocabulary(self) -> StoredVocabulary:
        return with_typos(self.plain_vocabulary, self.prior.priors)

    @cached_property
    def vectors(self) -> Array | None:
        return entry_vectors(self.prior.lexicon.entries, self.vocabulary, self.cache)

    def _to_copy(self, name: str) -> list[Message]:
        """Not the rows that calibrate, which the model must not have seen in any spelling."""
        rated = [message for message in self.corpora[name] if message.rating is not None]
        return list(compress(rated, ~_held_out(len(rated))))

    def messages(self, name: str) -> list[Message]:
        if name == "forsa-arabizi":
            return arabizi_copies(self.vocabulary, self._to_copy("forsa"))
        if name == "written-french-no-apostrophes":
            return without_apostrophes(m for source in _FRENCH for m in self._to_copy(source))
        return self.corpora[name]

    def examples(self, corpus: Corpus, domain: str) -> Examples:
        rated = [message for message in self.messages(corpus.name) if message.rating is not None]
        ratings = [
            (m.mood if domain == "general" and m.mood is not None else m.rating) or 0.0
            for m in rated
        ]
        examples = Examples.of_ratings(
            [m.text for m in rated], ratings, corpus.weights[domain], corpus.graded
        )
        return examples.balanced(corpus.balance)

    def _may_list(self, word: str, language: int) -> bool:
        """An entry for every language would give words of uncovered ones a score."""
        return is_shippable(word, self.vocabulary) and not (
            language == ANY and kind_of(word) == WORD
        )

    def fitter(self, lexicon: StoredLexicon, sources: list[Examples], tags: bool) -> Fitter:
        options = replace(
            FITS[lexicon.domain].options, may_list=self._may_list, tags=FITTED_TAGS if tags else ()
        )
        frozen = np.zeros(len(lexicon.entries), bool)
        frozen[: len(self.prior.priors)] = [prior.fixed for prior in self.prior.priors.values()]
        return Fitter(Model(self.vocabulary, lexicon), sources, options, self.vectors, frozen)

    def fitted(
        self, lexicon: StoredLexicon, domain: str, without: Collection[str] = ()
    ) -> StoredLexicon:
        """A first fit gives the tags' effects and, on rows that it has not seen, the confidence."""
        fit = FITS[domain]
        lexicon = replace(lexicon, domain=domain, least_trust=fit.least_trust)
        corpora = [c for c in self.recipe if c.weights[domain] and c.name not in without]
        sources = [self.examples(corpus, domain) for corpus in corpora]
        weights = np.concatenate(
            [
                _held_out(len(s.texts)) * c.confidence_weights[domain]
                for c, s in zip(corpora, sources, strict=True)
            ]
        )
        held_out = weights > 0
        first = self.fitter(lexicon, sources, tags=True)
        # Two corpora may rate the same text.
        every_text = [text for source in sources for text in source.texts]
        unseen = set(compress(every_text, held_out))
        draft = first.solve(fit.freedom, np.array([text not in unseen for text in every_text]))
        shifts, languages = np.array(fit.opinion_shifts, np.float32), first.design.language
        classes = np.concatenate([source.classes for source in sources])
        texts = HeldOut(
            draft.raw, draft.opinion + shifts[languages], first.design.is_reply, classes, weights
        )
        overall = calibrate(texts.select(held_out), calibration_of(lexicon)[0])
        calibration = [
            calibrate(texts.select(held_out & (languages == language)), overall)
            for language in range(READINGS)
        ]
        lexicon = with_calibration(lexicon, np.array(calibration))
        tempered = lexicon.calibration * np.array(fit.sureness, np.float32)[:, None]
        lexicon = replace(lexicon, calibration=tempered, modifiers=first.effects(draft))
        del first
        second = self.fitter(lexicon, sources, tags=False)
        lexicon = second.lexicon(second.solve(fit.freedom))
        return replace(lexicon, opinion_biases=lexicon.opinion_biases + shifts)

    def model(self, without: Collection[str] = ()) -> Model:
        """The default model; or, to measure what they add, one fitted `without` some corpora."""
        general = self.fitted(self.prior.lexicon, "general", without)
        return Model(
            self.vocabulary, general.with_overlay(self.fitted(general, "feedback", without))
        )


def _held_out(rows: int) -> Array:
    return np.arange(rows) // _BLOCK_ROWS % _HELD_OUT_BLOCKS == 0
