"""Fit a model to a user's labelled texts, as freely as held-out rows bear out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..engine.languages import READINGS
from ..engine.scoring.sums import intensity_of
from ..errors import SentilexError
from ..model.parts import Entries, Pairs, StoredLexicon
from ..model.scorer import Scorer, load
from ..model.store import Model
from .agreement import Figures, agreement
from .calibration import HeldOut, calibrate, calibration_of, classes_from, with_calibration
from .duplicates import text_hashes
from .examples import Examples
from .fit import FitOptions, Fitter
from .labelled import Labelled, check_labelled
from .metrics import accuracy, classes_of
from .reversal import StrongWords, with_reversed
from .sharing import Freedom

# The constants were chosen on held-out parts of the train splits of Twifil and forsa.
FREEDOMS = (0.35, 0.7, 1.4, 2.8)
MAX_FREEDOM = 100.0
_UNCHECKED_FREEDOM = 1.4
_SHARES = Freedom(
    own=0.6,
    new=0.8,
    letters=0.22,
    european_letters=1,
    stem=0.4,
    pair=0.5,
    negated=0.5,
    traits=3,
    opinion=1.7,
    every_word=0.1,
)
# A word of which the labels say next to nothing stays unknown, so that a fallback is still asked.
_OPTIONS = FitOptions(
    intensity_weight=6, most_weakening=0.9, least_word_uses=1, least_word_change=0.1
)
# The trust in corrections that is tried for the shortest texts, beside full trust, once there are
# enough held-out rows to tell the two apart.
_LOW_TRUST, _LEAST_ROWS_FOR_TRUST = 0.3, 100
# Part of the way to equal classes: a rare one is still found, and a common one is not missed.
_BALANCE = 0.3
# A class gives no strength. Asking this much signed intensity of it keeps the sides apart.
_CLASS_MARGIN = 0.8
LEAST_CHECKED_TEXTS = 10
_DECIDING = "macro_f1", "accuracy", "spearman"
_CHANCE = 0.12  # over the root of the rows: about the standard error of a gap between fits
_FOLDS = 5
_ENOUGH_HELD_OUT = 2000  # rows; no further fold is run after these


@dataclass(frozen=True)
class Fit:
    """`before` and `after` are measured on `held_out` rows, each by a model that never saw it."""

    scorer: Scorer
    freedom: float  # 0 where the model was left as it was
    held_out: int
    before: Figures
    after: Figures
    reversed_words: tuple[str, ...] = ()  # strong entries that the labels use in the other sense


class _Trial(NamedTuple):
    """The two sums of each held-out row, from a fit that did not see it."""

    raw: Array
    opinion: Array
    figures: Figures


def from_nothing(start: Scorer | None = None) -> Scorer:
    """A scorer that knows no word but the user's own entries in `start`, for a new language."""
    model = (start or load()).model
    old = model.lexicon.in_domain(model.chosen().domain)
    weights = dict(zip(old.pairs.names, old.pairs.weights, strict=True))
    own = np.array([weights[name] for name in old.user_pairs], np.float32).reshape(-1, 2)
    lexicon = StoredLexicon(
        Entries.of({}),
        pairs=Pairs(old.user_pairs, own),
        user_pairs=old.user_pairs,
        guesses_uncovered=True,
        domain=old.domain,
    )
    return Scorer(replace(model, lexicon=lexicon))


def _examples(rows: Labelled) -> Examples:
    examples = Examples.of_ratings(rows.texts, (2 * rows.signed).tolist(), graded=rows.graded)
    # Labels with no neutral class ask for a model that takes sides.
    examples = examples._replace(classes=rows.classes, has_neutral=True).balanced(_BALANCE)
    if rows.graded:
        return examples
    low, high = np.sort([rows.classes * _CLASS_MARGIN, rows.classes], axis=0)
    return examples._replace(low=low, high=high)


def _folds(texts: list[str]) -> list[Array]:
    """Masks of rows to hold out. Copies of a text stay together, whatever the order of the rows."""
    distinct, rank = np.unique(text_hashes([t.casefold() for t in texts]), return_inverse=True)
    if len(distinct) < LEAST_CHECKED_TEXTS:
        return []
    count = min(_FOLDS, math.ceil(_FOLDS * _ENOUGH_HELD_OUT / len(distinct)))
    return [rank % _FOLDS == fold for fold in range(count)]


class _Fitters:
    """A fitter for any part of the rows, from a model with the words reversed that it reverses."""

    def __init__(self, model: Model, rows: Labelled) -> None:
        self.words, examples = StrongWords(model, rows), [_examples(rows)]
        self.reversing = cache(
            lambda entries: Fitter(with_reversed(model, entries), examples, _OPTIONS)
        )

    def of(self, among: Array) -> Fitter:
        return self.reversing(self.words.contradicted(among))


def _try(
    fitters: _Fitters, freedom: float, folds: list[Array], gold: Labelled, coverage: Array
) -> _Trial:
    # A weight on the rows is the same as its root on every share of freedom.
    solved = [fitters.of(~fold).solve(_SHARES, freedom**2 * ~fold) for fold in folds]
    raw = np.concatenate([own.raw[fold] for own, fold in zip(solved, folds, strict=True)])
    opinion = np.concatenate([own.opinion[fold] for own, fold in zip(solved, folds, strict=True)])
    polarity = np.array(["negative", "neutral", "positive"])[classes_from(raw, opinion) + 1]
    intensity = np.array(list(map(intensity_of, raw.tolist())))
    return _Trial(raw, opinion, agreement(gold, intensity, polarity, coverage))


def _trusting(start: Scorer, gold: Labelled) -> Model:
    """The starting model in its one domain, with the trust that short texts are to have.

    Full trust lets them learn all that the labels teach. But it also gives them the whole of the
    corrections that other labels taught, so it is withheld where those clearly mislead.
    """
    lexicon = start.model.lexicon.in_domain(start.engine.settings.domain)
    low, full = (
        replace(start.model, lexicon=replace(lexicon, least_trust=trust))
        for trust in (max(lexicon.least_trust, _LOW_TRUST), 1.0)
    )
    if len(gold) < _LEAST_ROWS_FOR_TRUST:
        return full

    def right(model: Model) -> float:
        return accuracy(gold.classes, classes_of(Scorer(model).score(gold.texts).polarity))

    return low if right(low) > right(full) + _CHANCE / len(gold) ** 0.5 else full


def _choose(trials: Mapping[float, Figures], held_out: int) -> float:
    """The least freedom that is as good as the best but for chance, and no worse than no fit."""
    merits = {
        freedom: sum(figures[name] or 0.0 for name in _DECIDING) / len(_DECIDING)
        for freedom, figures in trials.items()
    }
    enough = max(max(merits.values()) - _CHANCE / held_out**0.5, merits[0.0])
    return next((freedom for freedom in FREEDOMS if merits[freedom] >= enough), 0.0)


def _check(rows: Labelled, start: Scorer, freedom: float | None) -> None:
    if freedom is not None and not 0 <= freedom <= MAX_FREEDOM:
        raise SentilexError(f"The freedom is {freedom}. Use 0 to {MAX_FREEDOM:g}, such as 1.")
    if len(np.unique(rows.signed)) < 2:
        raise SentilexError(
            "Every text has the same label, so a fit would only push all scores one way. "
            "Add texts of another class."
        )
    if start.engine.settings.aggregate == "sum":
        raise SentilexError(
            'A model with aggregate = "sum" reads no fitted weight. Use aggregate = "scaled".'
        )


def fit(
    rows: Labelled,
    start: Scorer | None = None,
    *,
    freedom: float | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Fit:
    """Refine `start`, or the default model. The user's own entries stay as they are.

    `freedom` says how far weights may move; by default it is chosen by cross-validation, which may
    choose 0. `settings` hold during the fit, and are not saved with the model.
    """
    check_labelled(rows)
    model = (start or load()).model
    start = (
        Scorer(replace(model, settings={**model.settings, **settings}))
        if settings
        else Scorer(model)
    )
    _check(rows, start, freedom)
    folds = _folds(rows.texts)
    held_out = np.concatenate([np.zeros(0, int), *map(np.flatnonzero, folds)])
    gold = rows.select(held_out)
    scores = start.score(gold.texts)
    before = agreement(gold, scores.intensity, scores.polarity, scores.coverage)
    if freedom == 0:
        return Fit(Scorer(model), 0.0, len(gold), before, before)
    fitters = _Fitters(_trusting(start, gold), rows)
    amounts = FREEDOMS if freedom is None else [freedom]
    trials = {
        amount: _try(fitters, amount, folds, gold, scores.coverage) for amount in amounts if folds
    }
    if freedom is None:
        figures = {0.0: before} | {amount: trial.figures for amount, trial in trials.items()}
        freedom = _choose(figures, len(gold)) if folds else _UNCHECKED_FREEDOM
    if not freedom:
        return Fit(Scorer(model), 0.0, len(gold), before, before)
    contradicted = fitters.words.contradicted(np.ones(len(rows), bool))
    fitter = fitters.reversing(contradicted)
    lexicon, after = fitter.lexicon(fitter.solve(_SHARES, freedom**2)), before
    if folds:
        raw, opinion, after = trials[freedom]
        texts = HeldOut(
            raw, opinion, fitter.design.is_reply[held_out], gold.classes, np.ones(len(gold))
        )
        calibration = calibrate(texts, calibration_of(lexicon).mean(0))
        lexicon = with_calibration(lexicon, np.tile(calibration, (READINGS, 1)))
    saved = {name: value for name, value in model.settings.items() if name != "domain"}
    scorer = Scorer(replace(model, lexicon=lexicon, settings=saved))
    terms = model.lexicon.entries.terms
    turned = sorted({terms[entry] for entry in contradicted})
    return Fit(scorer, freedom, len(gold), before, after, tuple(turned))
