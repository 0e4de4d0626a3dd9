"""Group dated sums into periods of a length that suits their range."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .dates import HOURLY_DAYS, WrittenDate, examples_by_order
from .sums import COUNT, Sums
from .wording import Note

FEW_COMMENTS = 10  # a share of fewer says little
MAX_PERIODS = 72
# A small file gets fewer periods, down to the first number, so that each has about the second.
_SPARSE_PERIODS, _COMMENTS_IN_A_PERIOD = 12, 50
# A date is a stray (1970-01-01, a mistyped year) if it lies far from all but this share.
_STRAY_SHARE, _STRAY_DAYS = 0.02, 366


class Unit(NamedTuple):
    name: str
    most: int  # periods of this length, past which a reader thinks in the next
    number: Callable[[datetime], int]  # consecutive for consecutive periods
    start: Callable[[int], datetime]


def _months(name: str, most: int, length: int) -> Unit:
    return Unit(
        name,
        most,
        lambda time: (time.year * 12 + time.month - 1) // length,
        lambda number: datetime(number * length // 12, number * length % 12 + 1, 1),
    )


def _days(name: str, most: int, length: int) -> Unit:
    """The first day of the calendar was a Monday, so weeks start on one."""
    return Unit(
        name,
        most,
        lambda time: (time.toordinal() - 1) // length,
        lambda number: datetime.fromordinal(number * length + 1),
    )


_HOUR = Unit(
    "hour",
    MAX_PERIODS,
    lambda time: time.toordinal() * 24 + time.hour,
    lambda number: datetime.fromordinal(number // 24).replace(hour=number % 24),
)
UNITS = {
    unit.name: unit
    for unit in (
        _days("day", 31, 1),
        _days("week", 16, 7),
        _months("month", 36, 1),
        _months("quarter", 40, 3),
        _months("year", MAX_PERIODS, 12),
    )
}


class Period(NamedTuple):
    start: datetime
    sums: Array


@dataclass
class Trend:
    unit: Unit = UNITS["day"]
    periods: list[Period] = field(default_factory=list)  # even the empty ones
    first: datetime | None = None  # of the comments, as is the next
    last: datetime | None = None
    is_unfinished: bool = False  # the comments stop before the last period does
    order: str | None = None  # of day and month
    reading: Note | None = None  # how those were told apart
    warnings: list[Note] = field(default_factory=list)

    def start_of(self, stamp: WrittenDate | None) -> datetime | None:
        """The start of the period that holds this date."""
        time = stamp.read(self.order) if stamp and self.periods else None
        return self.unit.start(self.unit.number(time)) if time else None


def _without_strays(dated: list[Period]) -> list[Period]:
    reach = np.cumsum([row[COUNT] for _, row in dated])
    ends = reach.searchsorted(reach[-1] * np.array([_STRAY_SHARE, 1 - _STRAY_SHARE]))
    first, last = (dated[end].start for end in ends)
    margin = max(last - first, timedelta(_STRAY_DAYS))
    return [one for one in dated if max(first - one.start, one.start - last) <= margin]


def _are_months(times: list[datetime]) -> bool:
    return times[0].date() != times[-1].date() and all(time.day == 1 for time in times)


def _fitting_unit(times: list[datetime], has_hours: bool, comments: float) -> Unit:
    first, last = times[0], times[-1]
    units = list(UNITS.values())
    if _are_months(times):
        units = units[units.index(UNITS["month"]) :]
    elif has_hours and (last - first).days < HOURLY_DAYS and any(time.hour for time in times):
        return _HOUR
    most = max(comments / _COMMENTS_IN_A_PERIOD, _SPARSE_PERIODS)
    fits = (u for u in units if u.number(last) - u.number(first) < min(most, u.most))
    return next(fits, units[-1])


def trend_of(
    sums: Sums[WrittenDate | None], column: str, order: str | None, unit: str | None = None
) -> Trend:
    """There are no periods, and a warning says why, where the dates would have to be guessed."""
    trend, ranked = Trend(order=order), sums.ranked()
    written = [(stamp, row) for stamp, row in ranked if stamp]
    if any(s.read("day-first") != s.read("month-first") for s, _ in written):
        found = {order: ""} if order else examples_by_order(stamp for stamp, _ in written)
        if len(found) != 1:
            key = "dates-mixed" if found else "dates-ambiguous"
            return Trend(warnings=[Note(key, {"column": column, **found})])
        ((trend.order, proof),) = found.items()
        trend.reading = Note(f"read-{trend.order}" + "-as" * bool(proof), {"date": proof})
    dated = [Period(time, row) for stamp, row in written if (time := stamp.read(trend.order))]
    if not dated:
        return Trend(warnings=[Note("dates-none", {"column": column})])
    dated.sort(key=lambda one: one.start)
    kept = _without_strays(dated)
    total, readable, drawn = (sum(row[COUNT] for _, row in rows) for rows in (ranked, dated, kept))

    times = [one.start for one in kept]
    has_hours = all(stamp.hour is not None for stamp, _ in written)
    trend.unit = UNITS[unit] if unit else _fitting_unit(times, has_hours, drawn)
    trend.first, trend.last = times[0], times[-1]
    numbers = np.array([trend.unit.number(time) for time in times])
    if trend.unit is not _HOUR and not _are_months(times) and times[-1].date() < date.max:
        trend.is_unfinished = trend.unit.number(times[-1] + timedelta(1)) == numbers[-1]
    shown = numbers > numbers[-1] - MAX_PERIODS
    first, rows = int(numbers[shown][0]), np.array([one.sums for one in kept])
    values = np.zeros((numbers[-1] - first + 1, rows.shape[1]))
    np.add.at(values, numbers[shown] - first, rows[shown])
    trend.periods = [Period(trend.unit.start(n), row) for n, row in enumerate(values, first)]
    left_out = {
        "dates-unreadable": total - readable,
        "dates-stray": readable - drawn,
        "dates-early": rows[~shown, COUNT].sum(),
    }
    trend.warnings = [
        Note(key, {"count": int(count), "column": column, "periods": MAX_PERIODS})
        for key, count in left_out.items()
        if count
    ]
    return trend
