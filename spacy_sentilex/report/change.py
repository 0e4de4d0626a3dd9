"""The latest period against the one before, and whether a difference is more than noise."""

from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .sums import COUNT, NEGATIVE, POSITIVE
from .trend import FEW_COMMENTS, Period, Trend

_FALSE_ALARMS = 0.05
# A last period with fewer comments than this, and under half of the one before, has barely begun.
_BARELY_BEGUN = 50


class Share(NamedTuple):
    part: float
    whole: float

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    def reach(self, z: float) -> tuple[float, float]:
        """How far Wilson's interval goes below the share, and above it."""
        part, whole = self.part, max(self.whole, self.part)  # an estimated whole can fall short
        middle = (part + z * z / 2) / (whole + z * z)
        half = z * sqrt(part * (whole - part) / whole + z * z / 4) / (whole + z * z)
        return self.value - (middle - half), middle + half - self.value


class Shift(NamedTuple):
    """Two shares, and the interval of their difference."""

    before: float
    latest: float
    low: float
    high: float

    @property
    def difference(self) -> float:
        return self.latest - self.before

    @property
    def direction(self) -> str:
        return "up" if self.low > 0 else "down" if self.high < 0 else "noise"


def shift(before: Share, latest: Share, tests: int = 1) -> Shift:
    """Newcombe's 95% interval. It widens with the number of `tests`, by Bonferroni's rule."""
    z = NormalDist().inv_cdf(1 - _FALSE_ALARMS / 2 / tests)
    (before_below, before_above), (below, above) = before.reach(z), latest.reach(z)
    difference = latest.value - before.value
    low, high = difference - hypot(below, before_above), difference + hypot(above, before_below)
    return Shift(before.value, latest.value, low, high)


class Change(NamedTuple):
    before: Period
    latest: Period
    passed_over: Period | None  # a later one, with too few comments
    negative: Shift
    positive: Shift
    topics: dict[str, Shift]  # of all comments, those that complain of each; the largest first
    since_earlier: Shift | None  # of negative comments, against all the periods before the two
    still_raised: list[str]  # topics that did not move, and are above those periods

    @property
    def moved(self) -> dict[str, Shift]:
        return {topic: one for topic, one in self.topics.items() if one.direction != "noise"}


def _column_shift(before: Array, latest: Array, column: int, tests: int = 1) -> Shift:
    return shift(Share(before[column], before[COUNT]), Share(latest[column], latest[COUNT]), tests)


def change_of(trend: Trend, topic_columns: dict[str, int]) -> Change | None:
    """None if there are not two periods with enough comments."""
    filled = [period for period in trend.periods if period.sums[COUNT]]
    passed_over = None
    if len(filled) > 2 and filled[-1].sums[COUNT] < min(_BARELY_BEGUN, filled[-2].sums[COUNT] / 2):
        passed_over = filled.pop()
    if len(filled) < 2 or min(period.sums[COUNT] for period in filled[-2:]) < FEW_COMMENTS:
        return None
    *earlier, before, latest = filled
    raised = {t: c for t, c in topic_columns.items() if before.sums[c] or latest.sums[c]}
    topics = {t: _column_shift(before.sums, latest.sums, c, len(raised)) for t, c in raised.items()}
    since_earlier, still_raised = None, []
    if earlier:
        sums = np.sum([period.sums for period in earlier], axis=0)
        since_earlier = _column_shift(sums, latest.sums, NEGATIVE, tests=2)
        still_raised = [
            topic
            for topic, column in raised.items()
            if topics[topic].direction == "noise"
            and _column_shift(sums, latest.sums, column, 2 * len(raised)).direction == "up"
        ]
    return Change(
        before,
        latest,
        passed_over,
        _column_shift(before.sums, latest.sums, NEGATIVE),
        _column_shift(before.sums, latest.sums, POSITIVE),
        dict(sorted(topics.items(), key=lambda pair: -abs(pair[1].difference))),
        since_earlier,
        still_raised,
    )
