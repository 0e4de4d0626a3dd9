"""The names under which a pickle of release 0.1.0 holds the first three components."""

from .negation import NegationScope
from .normalizer import ArabiziNormalizer as Normalizer
from .stemmer import DalgStemmer as Stemmer

__all__ = ["NegationScope", "Normalizer", "Stemmer"]
