"""How well scores agree with a user's labels. Every command and component reports these."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array
from . import metrics

if TYPE_CHECKING:
    from .labelled import Labelled

CLASSES = metrics.CLASSES
MEASURES = ("macro_f1", "weighted_f1", "accuracy", "kendall", "spearman", "coverage")
Figures = dict[str, float | None]


def agreement(gold: "Labelled", intensity: Array, polarity: Array, coverage: Array) -> Figures:
    """A figure that cannot be measured, such as a correlation with a constant, is None."""
    if not len(gold):
        return dict.fromkeys(MEASURES)
    classes = gold.classes, metrics.classes_of(polarity)
    values = (
        metrics.macro_f1(*classes),
        metrics.weighted_f1(*classes),
        metrics.accuracy(*classes),
        metrics.kendall(gold.signed, intensity),
        metrics.spearman(gold.signed, intensity),
        float(np.mean(coverage)),
    )
    return {name: None if np.isnan(v) else v for name, v in zip(MEASURES, values, strict=True)}
