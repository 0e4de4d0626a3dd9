"""Refine a model on rated messages. The default model and a user's model both come through here.

With the scopes held as the model finds them, a text's raw score and its opinion are linear in the
weights. They are fitted together, close to the prior, on the two questions that the engine asks:
whether a text takes a side, and which.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit

from ..arrays import Array
from ..engine.languages import READINGS
from ..engine.records import STRONG_VALENCE
from ..engine.scoring.sums import RAW_OPINION, RAW_SPREAD
from ..engine.text.letters import BUCKETS
from ..engine.text.normalize import PUNCTUATION, kind_of
from ..engine.words.cues import PARAMETERS, effect_of
from ..model.parts import CORRECTION, OPINION, VALENCE, WHEN_NEGATED, Pairs, StoredLexicon
from ..model.store import Model
from .design import TAG_PARAMETERS, design_of
from .examples import Examples
from .regression import minimize
from .sharing import Freedom, Sharing

# Weights are rounded to these steps; finer is noise, and does not compress.
_STEP, _PAIR_STEP, _LETTER_STEP = 0.02, 0.04, 1 / 256
# An entry with no weight at all is silent, so any other keeps at least this much opinion.
LEAST_WEIGHT = 0.01
_STATED_OPINION = 0.9  # from this opinion weight on, a word voices an opinion more often than not
_LIMIT_STIFFNESS = 30.0  # of the penalty on weakening a strong word past its limit
_TAG_CHANGES = (-0.85, 1.0)  # the least and the most, as a share of the tag's scale
_SOFT_CORNER = 0.2  # rounds off the size of a raw score near 0, where it has no slope
_LEAST_VARIANCE = 1e-6  # keeps the slope of a deviation finite
_STEPS = 50  # of L-BFGS; the dev figures stop moving at about 40


@dataclass(frozen=True)
class FitOptions:
    # The weight of a miss in signed intensity, squared, beside the classes' log likelihood.
    intensity_weight: float
    most_weakening: float  # the share of a strong valence that a correction may take away
    most_doubt: float = 1.0  # the same of the opinion weight of a word that voices an opinion
    side_slope: float = 1.0  # the log odds of a side against the other, for a unit of raw score
    # Each change to a weight is fitted as if it had noise of this variance, relative to its
    # square, so that no text leans on few of them (Wang and Manning 2013).
    dropout: float = 0.0
    least_word_uses: float = 2  # texts that must hold an unknown word for it to get an entry
    least_word_change: float = 0.0  # such a word is not listed if no weight moves by this much
    least_pair_uses: float = 2
    least_pair_weight: float = 0.02  # a fainter pair is not kept
    tags: Sequence[str] = ()  # whose effects are fitted too
    may_list: Callable[[str, int], bool] | None = None  # whether a word may get an entry


class Solution(NamedTuple):
    freedom: Freedom
    to_raw: Array
    to_opinion: Array
    to_negated: Array  # by item
    to_tags: Array  # by tag and TAG_PARAMETERS
    to_biases: Array  # by language
    raw: Array  # by text, as is the next, whether or not it had any weight in the fit
    opinion: Array


def _rounded(values: Array, step: float) -> Array:
    return (np.round(values / step) * step).astype(np.float32)


def _indicators(values: Array, size: int) -> sparse.csr_array:
    return sparse.csr_array(
        (np.ones(len(values)), (np.arange(len(values)), values)), (len(values), size)
    )


class Fitter:
    """A model and its examples, to be solved with any freedom and on any part of the examples.

    `vectors` has an encoder's features for each entry. `frozen` marks entries that must not
    change, beside the silent ones, such as names.
    """

    def __init__(
        self,
        model: Model,
        sources: Sequence[Examples],
        options: FitOptions,
        vectors: Array | None = None,
        frozen: Array | None = None,
    ) -> None:
        lexicon = model.lexicon
        if not lexicon.letter_weights.size:
            lexicon = replace(lexicon, letter_weights=np.zeros((BUCKETS, 2), np.float32))
        self._model, self._options = replace(model, lexicon=lexicon), options
        texts = [text for source in sources for text in source.texts]
        self.design = design = design_of(
            self._model,
            texts,
            options.least_word_uses,
            options.least_pair_uses,
            options.tags,
            options.may_list,
        )
        self._entries = entries = lexicon.entries + design.new
        self._free = np.ones(len(entries), bool)
        listed = len(lexicon.entries)
        self._free[:listed] = lexicon.entries.weights.any(1) & (True if frozen is None else ~frozen)
        self._sharing = Sharing(self._model.engine(), entries, design, self._free, vectors)
        self._seen = np.concatenate([design.entries, np.arange(listed, len(entries))])
        # A mark may tell that a text holds an opinion, but not which.
        self._valued = self._free.copy()
        self._valued[
            [i for i, t in enumerate(entries.terms) if len(t) == 1 and kind_of(t) == PUNCTUATION]
        ] = False

        self._classes, self._low, self._high, self._weights = (
            np.concatenate([getattr(source, name) for source in sources])
            for name in ("classes", "low", "high", "weights")
        )
        self._source = np.repeat(np.arange(len(sources)), [len(s.texts) for s in sources])
        self._has_neutral = np.array([source.has_neutral for source in sources])[self._source]

    def _label_loss(self, raw: Array, opinion: Array, weights: Array) -> tuple[float, Array, Array]:
        """The loss, and its slopes by each text's raw score and opinion."""
        size = np.hypot(raw, _SOFT_CORNER)
        is_sided, odds = self._classes != 0, opinion + RAW_OPINION * size
        whether = self._has_neutral * (np.logaddexp(0, odds) - is_sided * odds)
        by_odds = self._has_neutral * (expit(odds) - is_sided)
        side = self._options.side_slope * self._classes
        which = is_sided * np.logaddexp(0, -side * raw)
        norm = np.hypot(raw, RAW_SPREAD)
        miss = raw / norm - np.clip(raw / norm, self._low, self._high)
        strength = self._options.intensity_weight
        by_raw = (
            by_odds * RAW_OPINION * raw / size
            - side * expit(-side * raw)
            + strength * miss * RAW_SPREAD**2 / norm**3
        )
        value = weights @ (whether + which + strength * miss**2 / 2)
        return value, weights * by_raw, weights * by_odds

    def _noisy_loss(
        self, raw: Array, variance: Array, opinion: Array, weights: Array
    ) -> tuple[float, Array, Array, Array]:
        """The mean `_label_loss` a deviation either side of `raw`, and its slope by `variance`."""
        deviation = np.sqrt(variance + _LEAST_VARIANCE)
        above, below = (
            self._label_loss(raw + d, opinion, weights / 2) for d in (deviation, -deviation)
        )
        by_variance = (above[1] - below[1]) / (2 * deviation)
        return above[0] + below[0], above[1] + below[1], above[2] + below[2], by_variance

    def solve(self, freedom: Freedom, weights: Array | float = 1.0) -> Solution:
        """Fit with the examples' weights times these. A weight of 0 holds a text out."""
        design, shared, seen = self.design, self._sharing.map(freedom), self._seen
        weight = self._weights * weights
        valued = np.ones(design.by_raw.shape[1])
        valued[: len(seen)] = self._valued[seen]
        by_raw = design.by_raw @ sparse.diags_array(valued)
        by_negated = design.by_negated @ sparse.diags_array(valued * freedom.negated)
        by_opinion = design.by_opinion * freedom.opinion
        by_source = _indicators(self._source, self._source.max() + 1)
        by_scale = sparse.csr_array(design.by_tag[..., :2].reshape(len(weight), -1) * freedom.tag)
        by_tag_opinion = sparse.csr_array(design.by_tag[..., 2] * freedom.tag)
        # Parameters that no sharing comes between, for each of the two sums.
        raw_direct = sparse.hstack([by_negated, by_scale, by_source * freedom.source], format="csr")
        opinion_direct = sparse.hstack(
            [
                _indicators(design.language, READINGS),
                by_tag_opinion,
                by_source * freedom.source_opinion,
            ],
            format="csr",
        )
        curvatures = [
            *(shared.curvature(weight @ matrix.power(2)) for matrix in (by_raw, by_opinion)),
            *(weight @ matrix.power(2) for matrix in (raw_direct, opinion_direct)),
        ]
        cuts = np.cumsum([len(part) for part in curvatures])
        spreads = shared.spreads(design.by_opinion, self._classes, weight)
        stiffness = np.concatenate([spreads, spreads, np.ones(cuts[-1] - cuts[1])]) ** -2
        # Rare parameters get longer steps, which the optimiser would take long to learn.
        step = 1 / np.sqrt(stiffness + np.concatenate(curvatures) / 4)
        side, room = self._room_to_weaken(seen)
        doubt = self._room_to_doubt(seen) / freedom.opinion
        noise = by_raw.power(2) * self._options.dropout

        def loss(scaled: Array) -> tuple[float, Array]:
            parameters = scaled * step
            to_raw, to_opinion, raw_own, opinion_own = np.split(parameters, cuts[:-1])
            change, opinion_change = shared.forward(to_raw), shared.forward(to_opinion)
            raw = design.raw + by_raw @ change + raw_direct @ raw_own
            opinion = design.opinion + by_opinion @ opinion_change + opinion_direct @ opinion_own
            if self._options.dropout:
                value, raw_slope, opinion_slope, by_variance = self._noisy_loss(
                    raw, noise @ change**2, opinion, weight
                )
                by_item = raw_slope @ by_raw + 2 * change * (by_variance @ noise)
            else:
                value, raw_slope, opinion_slope = self._label_loss(raw, opinion, weight)
                by_item = raw_slope @ by_raw
            excess = np.maximum(-change[: len(seen)] * side - room, 0)
            doubted = np.maximum(-opinion_change[: len(seen)] - doubt, 0)
            by_item_opinion = opinion_slope @ by_opinion
            by_item_opinion[: len(seen)] -= _LIMIT_STIFFNESS * doubted
            by_item[: len(seen)] -= _LIMIT_STIFFNESS * excess * side
            slopes = [
                shared.backward(by_item),
                shared.backward(by_item_opinion),
                raw_slope @ raw_direct,
                opinion_slope @ opinion_direct,
            ]
            pull = stiffness * parameters
            value += (
                parameters @ pull + _LIMIT_STIFFNESS * (excess @ excess + doubted @ doubted)
            ) / 2
            return value, (np.concatenate(slopes) + pull) * step

        to_raw, to_opinion, raw_own, opinion_own = np.split(
            minimize(loss, cuts[-1], _STEPS) * step, cuts[:-1]
        )
        # A source's own lean is no part of the model.
        raw_own[-by_source.shape[1] :] = opinion_own[-by_source.shape[1] :] = 0
        items, tags = len(valued), len(design.tags)
        scales = raw_own[items : items + 2 * tags].reshape(tags, 2)
        return Solution(
            freedom,
            to_raw,
            to_opinion,
            raw_own[:items] * valued * freedom.negated,
            np.column_stack([scales, opinion_own[READINGS : READINGS + tags]]) * freedom.tag,
            opinion_own[:READINGS],
            design.raw + by_raw @ shared.forward(to_raw) + raw_direct @ raw_own,
            design.opinion + by_opinion @ shared.forward(to_opinion) + opinion_direct @ opinion_own,
        )

    def _room_to_weaken(self, rows: Array) -> tuple[Array, Array]:
        """The sign of each strong entry, or 0, and how far a correction may still weaken it."""
        weights = self._entries.weights[rows]
        valence = weights[:, VALENCE]
        side = (
            np.sign(valence)
            * (np.abs(valence) >= STRONG_VALENCE)
            * (rows < len(self._model.lexicon.entries))
        )
        # A mild word may be silenced, whatever the limit for a clear one.
        share = np.where(np.abs(valence) < 2 * STRONG_VALENCE, 1, self._options.most_weakening)
        return side, np.maximum(share * np.abs(valence) + weights[:, CORRECTION] * side, 0)

    def _room_to_doubt(self, rows: Array) -> Array:
        """How far the opinion weight of each entry may fall."""
        opinion, share = self._entries.weights[rows, OPINION], self._options.most_doubt
        return np.where((opinion > _STATED_OPINION) & (share < 1), share * opinion, np.inf)

    def effects(self, solution: Solution) -> dict[str, list[float]]:
        """The model's effects of tags, with those that were fitted changed."""
        effects = dict(self._model.lexicon.modifiers)
        for name, changes in zip(
            self.design.tags, solution.to_tags.clip(*_TAG_CHANGES), strict=True
        ):
            effect = effects[name] = effect_of(name, name, effects)
            for parameter, change in zip(TAG_PARAMETERS, changes.tolist(), strict=True):
                index = PARAMETERS.index(parameter)
                effect[index] = round(effect[index] * (1 + change), 3)
        return effects

    def _entry_weights(self, to_raw: Array, to_opinion: Array, to_negated: Array) -> Array:
        listed, weights = len(self._model.lexicon.entries), self._entries.weights.astype(float)
        side, room = self._room_to_weaken(np.arange(len(weights)))
        change = (to_raw + side * np.maximum(-to_raw * side - room, 0)) * self._valued
        weights[:listed, CORRECTION] += change[:listed]
        weights[listed:, VALENCE] = np.clip(weights[listed:, VALENCE] + change[listed:], -5, 5)
        weights[:, OPINION] += np.maximum(to_opinion, -self._room_to_doubt(np.arange(len(weights))))
        weights[self._seen, WHEN_NEGATED] += to_negated[: len(self._seen)]
        # Negating a clear word may not come to mean more of the same.
        weights[weights[:, WHEN_NEGATED] * side > 0, WHEN_NEGATED] = 0
        weights = np.where(self._free[:, None], _rounded(weights, _STEP), self._entries.weights)
        weights[self._free & ~weights.any(1), OPINION] = LEAST_WEIGHT
        return weights

    def _pairs(self, changes: Array) -> Pairs:
        old = self._model.lexicon.pairs
        rows = {
            name: row for row, name in enumerate(dict.fromkeys([*old.names, *self.design.pairs]))
        }
        weights = np.zeros((len(rows), 2))
        weights[[rows[name] for name in old.names]] = old.weights
        weights[[rows[name] for name in self.design.pairs]] += changes
        users = np.zeros(len(rows), bool)
        users[[rows[name] for name in self._model.lexicon.user_pairs]] = True
        kept = users | (np.abs(weights).max(1, initial=0) >= self._options.least_pair_weight)
        weights = np.where(users[:, None], weights, _rounded(weights, _PAIR_STEP))
        return Pairs(list(compress(rows, kept)), weights[kept].astype(np.float32))

    def lexicon(self, solution: Solution) -> StoredLexicon:
        """The fitted lexicon. Its entries are the model's, in order, and then the new ones."""
        freedom, old = solution.freedom, self._model.lexicon
        shared, first_pair = (
            self._sharing.map(freedom),
            self.design.by_raw.shape[1] - len(self.design.pairs),
        )
        parts = solution.to_raw, solution.to_opinion * freedom.opinion
        (to_raw, raw_letters), (to_opinion, opinion_letters) = (
            self._sharing.spread(shared, freedom, part) for part in parts
        )
        letters = old.letter_weights + np.column_stack([raw_letters, opinion_letters])
        weights = self._entry_weights(to_raw, to_opinion, solution.to_negated)
        kept = np.abs(weights - self._entries.weights).max(1) >= self._options.least_word_change
        kept[: len(old.entries)] = True
        return replace(
            old,
            entries=replace(self._entries, weights=weights).select(np.flatnonzero(kept)),
            pairs=self._pairs(
                np.column_stack([shared.forward(part)[first_pair:] for part in parts])
            ),
            letter_weights=_rounded(letters, _LETTER_STEP),
            modifiers=self.effects(solution),
            opinion_biases=(old.opinion_biases + solution.to_biases).astype(np.float32),
        )
