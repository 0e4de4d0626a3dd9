"""Measures of agreement with gold values. Classes are -1, 0 and 1."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import stats

from ..arrays import Array

Measure = Callable[[Array, Array], float]
CLASSES = {"negative": -1, "neutral": 0, "positive": 1}
_RESAMPLES = 500


def classes_of(polarities: Sequence[str] | Array) -> Array:
    return np.array([CLASSES[polarity] for polarity in polarities], int)


def accuracy(gold: Array, predicted: Array) -> float:
    return float(np.mean(gold == predicted))


def _f1(gold: Array, predicted: Array) -> tuple[Array, Array]:
    """F1 and size of each class that the gold values hold."""
    labels, sizes = np.unique(gold, return_counts=True)
    said = predicted[:, None] == labels
    return 2 * (said & (gold[:, None] == labels)).sum(0) / (sizes + said.sum(0)), sizes


def macro_f1(gold: Array, predicted: Array) -> float:
    return float(_f1(gold, predicted)[0].mean())


def weighted_f1(gold: Array, predicted: Array) -> float:
    scores, sizes = _f1(gold, predicted)
    return float(np.average(scores, weights=sizes))


def _correlation(function: Callable[..., tuple[float, float]]) -> Measure:
    def measure(gold: Array, predicted: Array) -> float:
        """NaN when either side is constant."""
        varies = len(gold) > 1 and np.ptp(gold) > 0 and np.ptp(predicted) > 0
        return float(function(gold, predicted)[0]) if varies else float("nan")

    return measure


kendall, spearman, pearson = map(_correlation, (stats.kendalltau, stats.spearmanr, stats.pearsonr))


def interval(measure: Measure, gold: Array, predicted: Array) -> tuple[float, float]:
    """A 95% bootstrap interval, from a fixed seed."""
    draws = np.random.default_rng(0).integers(len(gold), size=(_RESAMPLES, len(gold)))
    low, high = np.nanpercentile(
        [measure(gold[rows], predicted[rows]) for rows in draws], [2.5, 97.5]
    )
    return float(low), float(high)
