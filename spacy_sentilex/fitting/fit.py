"""Refine a model on rated messages. The default model and a user's model both come through here.

With the scopes held as the model finds them, a raw score is linear in the entries' corrections,
and so is a text's opinion in their opinion weights. Both are fitted together, close to the prior.
"""

from collections.abc import Sequence
from dataclasses import replace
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
from ..model.parts import CORRECTION, OPINION, VALENCE, WHEN_NEGATED
from ..model.store import Model
from .design import design_of
from .regression import minimize
from .sharing import Freedom, Sharing, traits_of

# A correction may take this much of a strong valence away, but never its sign.
_MOST_WEAKENING = 0.6
_OPINION_LOSS_WEIGHT = 0.12
_NOISE = 0.45  # of a label, in signed intensity
_STEP = 0.02  # weights are rounded to this; finer is noise, and does not compress


class Examples(NamedTuple):
    """Texts whose signed intensity (2 * intensity - 1) should lie between `low` and `high`."""

    texts: list[str]
    low: Array
    high: Array
    opinionated: Array  # 1 or 0; NaN where the source has no neutral class
    weight: float = 1.0

    @classmethod
    def of_ratings(
        cls, texts: list[str], ratings: Sequence[float], weight: float = 1.0, graded: bool = False
    ) -> "Examples":
        """From classes (-1, 0, 1), or with `graded` from ratings between -2 and 2."""
        rating = np.array(ratings, float)
        size, sign = np.abs(rating), np.sign(rating)
        near = np.interp(size, [0, 1, 2], [0, 0.5, 0.8]) if graded else 0.6 * (size > 0)
        far = np.interp(size, [0, 1, 2], [0, 0.75, 1]) if graded else 1.0 * (size > 0)
        low, high = np.sort([sign * near, sign * far], axis=0)
        polar = (size >= 0.5).astype(float)
        return cls(texts, low, high, polar if not polar.all() else polar * np.nan, weight)


def _rounded(values: Array) -> Array:
    return (np.round(values / _STEP) * _STEP).astype(np.float32)


def refine(
    model: Model,
    sources: Sequence[Examples],
    freedom: Freedom | None = None,
    traits: Array | None = None,
    frozen: Array | None = None,
) -> Model:
    """A model fitted to the sources, each of which may lean its own way without harm.

    `traits` has extra features for each entry. `frozen` marks entries that must not change; by
    default, those that have no weight at all, such as names.
    """
    freedom = freedom or Freedom()
    engine, lexicon = model.engine(), model.lexicon
    design = design_of(model, [text for source in sources for text in source.texts])
    entries, size = lexicon.entries + design.new, len(lexicon.entries)
    free = np.ones(len(entries), bool)
    free[:size] = lexicon.entries.weights.any(1) if frozen is None else ~frozen
    marks = np.array([kind_of(term) == PUNCTUATION for term in entries.terms], bool)
    seen = np.unique(design.opinion.indices)
    sharing = Sharing(engine, size, entries, seen, free, traits_of(entries, traits), freedom)
    valued = (free & ~marks)[seen]
    corrections = design.correction[:, seen] @ sparse.diags_array(valued * 1.0)
    negations = design.negated[:, seen] @ sparse.diags_array(valued * freedom.negated)
    opinions = design.opinion[:, seen] * (freedom.opinion / _OPINION_LOSS_WEIGHT**0.5)

    low, high, polar = (np.concatenate([source[i] for source in sources]) for i in (1, 2, 3))
    source = np.repeat(np.arange(len(sources)), [len(s.texts) for s in sources])
    weight = np.array([s.weight for s in sources])[source] / _NOISE**2
    polar_weight, polar = weight * _OPINION_LOSS_WEIGHT * ~np.isnan(polar), np.nan_to_num(polar)
    opinion = design.opinion @ entries.weights[:, OPINION] + lexicon.opinion_biases[design.language]
    by_source = sparse.csr_array(
        (np.full(len(source), float(len(sources) > 1)), (np.arange(len(source)), source))
    )
    by_language = sparse.csr_array(
        (np.ones(len(source)), (np.arange(len(source)), design.language)), (len(source), READINGS)
    )
    leans, biases = by_source * freedom.lean, sparse.hstack([by_language, by_source * 0.1]).tocsr()
    curvatures = [
        sharing.curvature(corrections) * 0.1,
        sharing.curvature(opinions) * 0.02,
        *(matrix.power(2).sum(0) * 0.05 for matrix in (negations, leans, biases)),
    ]
    cuts = np.cumsum([len(part) for part in curvatures])
    step = 1 / np.sqrt(1 + np.concatenate(curvatures) * weight.mean())

    def loss(scaled: Array) -> tuple[float, Array]:
        parameters = scaled * step
        to_correct, to_opine, to_negate, to_lean, to_bias = np.split(parameters, cuts[:-1])
        raw = design.raw + corrections @ sharing.forward(to_correct) + negations @ to_negate
        logit = (
            opinion
            + opinions @ sharing.forward(to_opine)
            + biases @ to_bias
            + RAW_OPINION * np.abs(raw)
        )
        leaning = raw + leans @ to_lean
        norm = np.hypot(leaning, RAW_SPREAD)
        miss = leaning / norm - np.clip(leaning / norm, low, high)
        value = weight @ miss**2 / 2 + polar_weight @ (np.logaddexp(0, logit) - polar * logit)
        by_logit = polar_weight * (expit(logit) - polar)
        by_leaning = weight * miss * RAW_SPREAD**2 / norm**3
        by_raw = by_leaning + by_logit * RAW_OPINION * np.sign(raw)
        slopes = [
            sharing.backward(by_raw @ corrections),
            sharing.backward(by_logit @ opinions),
            by_raw @ negations,
            by_leaning @ leans,
            by_logit @ biases,
        ]
        return value + parameters @ parameters / 2, (np.concatenate(slopes) + parameters) * step

    to_correct, to_opine, to_negate, _, to_bias = np.split(
        minimize(loss, cuts[-1], 120) * step, cuts[:-1]
    )
    weights = entries.weights.astype(float)
    change = sharing.forward(to_correct, True) * ~marks
    weights[:size, CORRECTION] += change[:size]
    weights[size:, VALENCE] = np.clip(weights[size:, VALENCE] + change[size:], -5, 5)
    weights[:, OPINION] += sharing.forward(to_opine, True) * (
        freedom.opinion / _OPINION_LOSS_WEIGHT**0.5
    )
    weights[seen, WHEN_NEGATED] += to_negate * valued * freedom.negated
    stated = entries.weights[:, OPINION]
    weights[:, OPINION] = np.where(
        stated > 0.9, weights[:, OPINION].clip(stated.clip(0, 1.5) * 0.7), weights[:, OPINION]
    )
    valence = weights[:, VALENCE]
    excess = -_MOST_WEAKENING * np.abs(valence) - weights[:, CORRECTION] * np.sign(valence)
    weights[:, CORRECTION] += (
        np.sign(valence) * excess.clip(0) * (np.abs(valence) >= 2 * STRONG_VALENCE)
    )

    # Nor may negating a clear word come to mean more of the same.
    same = (np.abs(valence) >= STRONG_VALENCE) & (weights[:, WHEN_NEGATED] * valence > 0)
    weights[same, WHEN_NEGATED] = 0

    letter_valences = np.zeros(BUCKETS) + (
        lexicon.letter_valences if lexicon.letter_valences.size else 0
    )
    letter_valences[sharing.buckets] += to_correct[: len(sharing.buckets)] * freedom.letters
    kept = np.flatnonzero(np.concatenate([np.ones(size, bool), design.uses >= freedom.least_uses]))
    refined = replace(
        lexicon,
        entries=replace(entries, weights=_rounded(weights)).select(kept),
        letter_valences=(np.round(letter_valences * 256) / 256).astype(np.float32),
        guesses_uncovered=lexicon.guesses_uncovered or not size,
        opinion_biases=(lexicon.opinion_biases + to_bias[:READINGS]).astype(np.float32),
    )
    return replace(model, lexicon=refined)
