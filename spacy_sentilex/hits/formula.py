"""From hit counts to a valence (Turney 2002; Htait et al. 2016, eq. 3-5)."""

from math import log2, tanh
from typing import NamedTuple

# The constants were chosen on the dev part of `spacy project run fallback`.
# Hits added to a term's own, shared between the sides as the seeds' totals are.
SMOOTHING_HITS = 4.0
# With this many hits a term gets half of the valence that its orientation stands for.
HALF_TRUST_HITS = 12.0
# Fewer hits than this are chance: a name seen twice beside "great" has no sentiment.
LEAST_HITS = 3
# Co-occurrence alone never makes a word as strong as the strongest that are rated.
STRONGEST_VALENCE = 3.5
VALENCE_PER_BIT = 1.5
# Neutral words lean by a bit or two with their topic, so a lean well below this counts for little.
DOUBTFUL_BITS = 4.0
# Turney's guard against a zero on one side.
_EQ5_SMOOTHING_HITS = 0.01


class Orientation(NamedTuple):
    """A phrase's hits near each side's seeds, and what follows from them."""

    positive_hits: int = 0
    negative_hits: int = 0
    log_odds: float = 0.0  # in bits
    confidence: float = 0.0  # 0 to 1
    valence: float = 0.0  # -5 to 5, already multiplied by the confidence


def shrunk(positive: int, negative: int, positive_total: int, negative_total: int) -> Orientation:
    """Eq. 3, with its constant. Smoothing, shrinking and the scale are our additions."""
    share = positive_total / (positive_total + negative_total)
    odds = (positive + SMOOTHING_HITS * share) / (negative + SMOOTHING_HITS * (1 - share))
    hits = positive + negative
    log_odds = log2(odds * negative_total / positive_total) if hits else 0.0
    confidence = hits / (hits + HALF_TRUST_HITS) if hits >= LEAST_HITS else 0.0
    lean = log_odds * abs(log_odds) / (abs(log_odds) + DOUBTFUL_BITS)
    valence = STRONGEST_VALENCE * tanh(lean * VALENCE_PER_BIT / STRONGEST_VALENCE)
    return Orientation(positive, negative, log_odds, confidence, confidence * valence)


def eq5(positive: int, negative: int, positive_total: int, negative_total: int) -> Orientation:
    """The paper's ranking formula: no constant, and one hit is trusted as much as a million."""
    log_odds = log2((positive + _EQ5_SMOOTHING_HITS) / (negative + _EQ5_SMOOTHING_HITS))
    confidence = float(positive + negative > 0)
    return Orientation(positive, negative, log_odds, confidence, min(max(log_odds, -5.0), 5.0))


FORMULAS = {"shrunk": shrunk, "eq5": eq5}
