"""Make `confidence` the chance that a polarity is right, from texts that a model has not seen."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import optimize
from scipy.special import logsumexp

from ..arrays import Array
from ..engine.scoring.sums import takes_side
from ..model.parts import StoredLexicon

# How many texts it takes to move a parameter half-way from where it starts.
_INERTIA_TEXTS = 8.0
_LEAST_REPLIES = 100  # with fewer, a few odd ones would set their factor, so it is 1
_SHARPNESS = (0.25, 4.0)  # bounds on each factor, well outside those of the default model


def classes_from(raw: Array, opinion: Array) -> Array:
    """The class that the engine gives to each pair of sums."""
    sided = np.fromiter(map(takes_side, raw.tolist(), opinion.tolist()), bool, len(raw))
    return (np.sign(raw) * sided).astype(int)


class HeldOut(NamedTuple):
    """What the engine's `Calibration` reads of each text, and its gold class and weight."""

    raw: Array
    opinion: Array
    is_reply: Array
    classes: Array
    weights: Array

    def select(self, rows: Array) -> "HeldOut":
        return HeldOut(*(column[rows] for column in self))


def calibration_of(lexicon: StoredLexicon) -> Array:
    """For each language, the parameters of the engine's `Calibration`."""
    return np.hstack([lexicon.calibration, lexicon.sharpness])


def with_calibration(lexicon: StoredLexicon, parameters: Array) -> StoredLexicon:
    calibration, sharpness = np.hsplit(parameters, [lexicon.calibration.shape[1]])
    return replace(lexicon, calibration=calibration, sharpness=sharpness)


def calibrate(texts: HeldOut, start: Array) -> Array:
    """The parameters of the engine's `Calibration` that best give the gold classes."""
    size, side = np.abs(texts.raw), np.where(texts.raw < 0, -1, 1)
    gold = texts.classes * side + 1, np.arange(len(size))  # the other side, neutral, its own side

    def loss(parameters: Array) -> float:
        own_side, other_side, slope, bias, if_negative, if_reply = parameters
        shared = slope * texts.opinion + bias
        logits = np.array(
            [shared - other_side * size, np.zeros(len(size)), shared + own_side * size]
        )
        logits *= np.where(side < 0, if_negative, 1) * np.where(texts.is_reply, if_reply, 1)
        surprise = texts.weights @ (logsumexp(logits, axis=0) - logits[gold])
        return float(surprise + _INERTIA_TEXTS / 4 * ((parameters - start) ** 2).sum())

    if_reply = _SHARPNESS if texts.is_reply.sum() >= _LEAST_REPLIES else (1.0, 1.0)
    bounds = [(0, 10), (-1, 10), (0, 10), (-10, 10), _SHARPNESS, if_reply]
    return optimize.minimize(loss, start.astype(float), bounds=bounds).x.round(3).astype(np.float32)
