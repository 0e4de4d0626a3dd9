"""Group dated sums into periods of a length that suits their range."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .dates import HOURLY_DAYS, WrittenDate, examples_by_order
from .sums import COUNT, Sums

FEW_COMMENTS = 10  # a share of fewer says little
# How many periods a trend may have: the first for a small file, the second for a large one.
_SPARSE_PERIODS, MAX_PERIODS = 12, 72
# A date is a stray (1970-01-01, a mistyped year) if it lies far from all but this share.
_STRAY_SHARE, _STRAY_DAYS = 0.02, 366
_ASK = "Choose with --date-order day-first or --date-order month-first."


class Period(NamedTuple):
    name: str
    number: Callable[[datetime], int]  # consecutive for consecutive periods
    label: Callable[[int], str]


def _day(ordinal: int) -> str:
    return datetime.fromordinal(ordinal).date().isoformat()


_PERIODS = (
    Period(
        "hour", lambda t: t.toordinal() * 24 + t.hour, lambda n: f"{_day(n // 24)} {n % 24:02}:00"
    ),
    Period("day", datetime.toordinal, _day),
    Period("week", lambda t: (t.toordinal() - 1) // 7, lambda n: _day(n * 7 + 1)),
    Period("month", lambda t: t.year * 12 + t.month - 1, lambda n: f"{n // 12}-{n % 12 + 1:02}"),
    Period(
        "quarter", lambda t: t.year * 4 + (t.month - 1) // 3, lambda n: f"{n // 4} Q{n % 4 + 1}"
    ),
    Period("year", lambda t: t.year, str),
    Period("decade", lambda t: t.year // 10, lambda n: f"{n * 10}s"),
)


@dataclass
class Trend:
    period: str = ""
    rows: list[tuple[str, Array]] = field(default_factory=list)  # every period, even an empty one
    reading: str = ""  # how day and month were told apart
    warnings: list[str] = field(default_factory=list)


def _without_strays(dated: list[tuple[datetime, Array]]) -> list[tuple[datetime, Array]]:
    reach = np.cumsum([row[COUNT] for _, row in dated])
    ends = reach.searchsorted(reach[-1] * np.array([_STRAY_SHARE, 1 - _STRAY_SHARE]))
    first, last = (dated[end][0] for end in ends)
    margin = max(last - first, timedelta(_STRAY_DAYS))
    return [(time, row) for time, row in dated if max(first - time, time - last) <= margin]


def _period(times: list[datetime], has_hours: bool, comments: float) -> Period:
    first, last = times[0], times[-1]
    hourly = has_hours and last.toordinal() - first.toordinal() < HOURLY_DAYS
    hourly &= any(time.hour for time in times)
    monthly = first != last and all(time.day == 1 for time in times)
    periods = _PERIODS[0 if hourly else 3 if monthly else 1 :]
    most = np.clip(comments / FEW_COMMENTS, _SPARSE_PERIODS, MAX_PERIODS)
    fits = (p for p in periods if p.number(last) - p.number(first) < most)
    return next(fits, periods[-1])


def trend_of(sums: Sums[WrittenDate | None], column: str, order: str | None) -> Trend:
    """There are no rows, and a warning says why, where the dates would have to be guessed."""
    trend, ranked = Trend(), sums.ranked()
    written = [(stamp, row) for stamp, row in ranked if stamp]
    if any(s.read("day-first") != s.read("month-first") for s, _ in written):
        found = {order: ""} if order else examples_by_order(stamp for stamp, _ in written)
        if len(found) != 1:
            cause = "could be day-first or month-first"
            if found:
                cause = "mix " + " and ".join(f"{way} ({date})" for way, date in found.items())
            return Trend(warnings=[f"No trend: the dates in “{column}” {cause}. {_ASK}"])
        ((order, proof),) = found.items()
        trend.reading = f"Dates are read {order}" + (f", as {proof} shows." if proof else ".")
    dated = [(time, row) for stamp, row in written if (time := stamp.read(order))]
    if not dated:
        remedy = "Name another column with --date-column, or write dates as 2026-03-25."
        return Trend(warnings=[f"No trend: “{column}” has no readable date. {remedy}"])
    dated.sort(key=lambda pair: pair[0])
    kept = _without_strays(dated)
    total, readable, drawn = (sum(row[COUNT] for _, row in rows) for rows in (ranked, dated, kept))
    for count, cause in (
        (total - readable, f"with no readable date in “{column}”"),
        (readable - drawn, "dated far from all the others"),
    ):
        if count:
            trend.warnings.append(
                f"The trend leaves out {count:,.0f} comment{'s' * int(count > 1)} {cause}."
            )

    has_hours = all(stamp.hour is not None for stamp, _ in written)
    period = _period([time for time, _ in kept], has_hours, drawn)
    numbers = np.array([period.number(time) for time, _ in kept])
    values = np.zeros((numbers[-1] - numbers[0] + 1, len(kept[0][1])))
    np.add.at(values, numbers - numbers[0], [row for _, row in kept])
    trend.period = period.name
    trend.rows = [(period.label(n), row) for n, row in enumerate(values, int(numbers[0]))]
    return trend
