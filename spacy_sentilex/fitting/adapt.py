"""Fit a model to a user's labelled texts, as freely as held-out rows bear out."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import SentilexError
from ..model.parts import Entries, StoredLexicon
from ..model.scorer import Scorer, Scores, load
from .agreement import Figures, agreement
from .duplicates import text_hashes
from .fit import Examples, Freedom, refine
from .labelled import Labelled

# The constants were chosen on a held-out part of Twifil's train split.
FREEDOMS = (0.35, 0.7, 1.4, 2.8)
MAX_FREEDOM = 100.0
_UNCHECKED_FREEDOM = 1.4
_SHARES = Freedom(own=0.8, new=1.0, letters=0.25, kin=0.6, negated=0.6, opinion=1.2, least_uses=1)
# A class gives no strength. Asking this much signed intensity of it keeps the sides apart.
_CLASS_MARGIN = 0.8
LEAST_CHECKED_TEXTS = 10
_DECIDING = "macro_f1", "accuracy", "spearman"
_CHANCE = 0.12  # over the root of the rows: about the standard error of a gap between two fits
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


def from_nothing(start: Scorer | None = None) -> Scorer:
    """A scorer that knows no word but the user's own entries, for a new language."""
    return Scorer(replace((start or load()).model, lexicon=StoredLexicon(Entries.of({}))))


def _examples(rows: Labelled, freedom: float) -> Examples:
    # A weight on the rows is the same as its root on every share of freedom.
    examples = Examples.of_ratings(rows.texts, (2 * rows.signed).tolist(), freedom**2, rows.graded)
    # Labels with no neutral class ask for a model that takes sides.
    examples = examples._replace(opinionated=np.abs(rows.classes).astype(float))
    if rows.graded:
        return examples
    low, high = np.sort([rows.classes * _CLASS_MARGIN, rows.classes], axis=0)
    return examples._replace(low=low, high=high)


def _refined(start: Scorer, rows: Labelled, freedom: float) -> Scorer:
    return Scorer(refine(start.model, [_examples(rows, freedom)], _SHARES))


def _pared(start: Scorer, texts: list[str]) -> Scorer:
    """Only the entries that these texts use. It reads them alike, and fits much sooner."""
    lexicon = start.model.lexicon
    used = {term.entry.index for a in start.analyse(texts) for term in (*a.words, *a.terms)}
    lexicon = replace(lexicon, entries=lexicon.entries.select(sorted(used - {-1})))
    return Scorer(replace(start.model, lexicon=lexicon))


def _folds(texts: list[str]) -> list[Array]:
    """Masks of rows to hold out. Copies of a text stay together, whatever the order of the rows."""
    distinct, rank = np.unique(text_hashes([t.casefold() for t in texts]), return_inverse=True)
    if len(distinct) < LEAST_CHECKED_TEXTS:
        return []
    count = min(_FOLDS, math.ceil(_FOLDS * _ENOUGH_HELD_OUT / len(distinct)))
    return [rank % _FOLDS == fold for fold in range(count)]


def _figures(gold: Labelled, parts: list[Scores]) -> Figures:
    names = "intensity", "polarity", "coverage"
    return agreement(gold, *(np.concatenate([getattr(p, name) for p in parts]) for name in names))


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
    model = (start or load()).model
    start = (
        Scorer(replace(model, settings={**model.settings, **settings}))
        if settings
        else Scorer(model)
    )
    _check(rows, start, freedom)
    folds = _folds(rows.texts)
    held = [np.flatnonzero(fold) for fold in folds] or [np.zeros(0, int)]
    parts, gold = [rows.select(part) for part in held], rows.select(np.concatenate(held))
    trials = {0.0: _figures(gold, [start.score(gold.texts)])}
    if folds:
        pared = _pared(start, rows.texts)
        rests = [rows.select(np.flatnonzero(~fold)) for fold in folds]
        for amount in FREEDOMS if freedom is None else filter(None, [freedom]):
            scorers = (_refined(pared, rest, amount) for rest in rests)
            trials[amount] = _figures(
                gold,
                [scorer.score(part.texts) for scorer, part in zip(scorers, parts, strict=True)],
            )
    if freedom is None:
        freedom = _choose(trials, len(gold)) if folds else _UNCHECKED_FREEDOM
    if freedom:
        model = replace(_refined(start, rows, freedom).model, settings=model.settings)
    return Fit(Scorer(model), freedom, len(gold), trials[0.0], trials.get(freedom, trials[0.0]))
