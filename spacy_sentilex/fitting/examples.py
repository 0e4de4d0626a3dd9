"""Labelled texts in the form that a fit takes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array

# The signed intensities that the guideline's ratings 0, 1 and 2 stand for: the least and the most.
_LEAST, _MOST = (0, 0.5, 0.8), (0, 0.75, 1)
_LEAST_FOR_A_CLASS = 0.6


class Examples(NamedTuple):
    """Texts whose signed intensity (2 * intensity - 1) should lie between `low` and `high`."""

    texts: list[str]
    classes: Array  # -1, 0 or 1
    low: Array
    high: Array
    weights: Array
    has_neutral: bool  # if not, the labels say nothing of when a text is neutral

    @classmethod
    def of_ratings(
        cls, texts: list[str], ratings: Sequence[float], weight: float = 1.0, graded: bool = False
    ) -> "Examples":
        """From classes (-1, 0, 1), or with `graded` from ratings between -2 and 2."""
        rating = np.array(ratings, float)
        size, sign = np.abs(rating), np.sign(rating)
        near = np.interp(size, [0, 1, 2], _LEAST) if graded else _LEAST_FOR_A_CLASS * (size > 0)
        far = np.interp(size, [0, 1, 2], _MOST) if graded else 1.0 * (size > 0)
        low, high = np.sort([sign * near, sign * far], axis=0)
        classes = (sign * (size >= 0.5)).astype(int)
        return cls(texts, classes, low, high, np.full(len(texts), weight), not classes.all())

    def balanced(self, power: float) -> "Examples":
        """With rare classes weighed up: wholly at a `power` of 1. The total weight stays."""
        weights = self.weights * np.bincount(self.classes + 1)[self.classes + 1] ** -float(power)
        return self._replace(weights=weights * self.weights.sum() / weights.sum())
