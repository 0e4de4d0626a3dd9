"""Read classifier format 1, which held naive Bayes as weights of features and their squares."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..model import codec
from .predictors import NaiveBayes


@dataclass
class _QuadraticWeights:
    linear: Array  # by feature and class
    square: Array  # zero in the bag's rows, which come first
    bias: Array


@dataclass
class _ClassifierFormat1:
    weights: _QuadraticWeights


def naive_bayes_of_format_1(data: bytes) -> NaiveBayes:
    """The same class scores, from the log of a normal density written out."""
    weights = codec.decode(_ClassifierFormat1, data).weights
    bag_width = np.count_nonzero(~weights.square.any(1))
    variance = -0.5 / weights.square[bag_width:].T
    mean = weights.linear[bag_width:].T * variance
    log_prior = weights.bias + 0.5 * (mean**2 / variance + np.log(variance)).sum(1)
    return NaiveBayes(log_prior, weights.linear[:bag_width].T, mean, variance)
