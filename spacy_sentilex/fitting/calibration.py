"""Make `confidence` the chance that a polarity is right, from texts that a model has not seen."""

import numpy as np
from scipy import optimize
from scipy.special import logsumexp

from ..arrays import Array
from ..engine.scoring.sums import takes_side

# How many texts it takes to move a parameter half-way from where it starts.
_INERTIA_TEXTS = 8.0


def classes_from(raw: Array, opinion: Array) -> Array:
    """The class that the engine gives to each pair of sums."""
    sided = np.fromiter(map(takes_side, raw.tolist(), opinion.tolist()), bool, len(raw))
    return (np.sign(raw) * sided).astype(int)


def calibrate(
    raw: Array, opinion: Array, classes: Array, start: Array, weights: Array | float = 1.0
) -> Array:
    """The parameters of the engine's `Calibration` that best give the gold `classes`."""
    size, side = np.abs(raw), np.where(raw < 0, -1, 1)
    gold = classes * side + 1, np.arange(len(raw))  # the other side, neutral, its own side

    def loss(parameters: Array) -> float:
        own_side, other_side, slope, bias = parameters
        shared = slope * opinion + bias
        logits = np.array(
            [shared - other_side * size, np.zeros(len(raw)), shared + own_side * size]
        )
        surprise = (weights * (logsumexp(logits, axis=0) - logits[gold])).sum()
        return float(surprise + _INERTIA_TEXTS / 4 * ((parameters - start) ** 2).sum())

    bounds = [(0, 10), (-1, 10), (0, 10), (-10, 10)]
    return optimize.minimize(loss, start.astype(float), bounds=bounds).x.round(3).astype(np.float32)
