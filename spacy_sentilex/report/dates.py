"""Read date cells as exports write them. Day and month stay undecided until the column ends."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from ..engine.languages import read_facts
from ..files.cells import parse_number
from ..files.names import fold

ORDERS = ("day-first", "month-first")
HOURLY_DAYS = 3  # a column with more days than this is never drawn by the hour

# Room for a written-out weekday, month and time zone; it bounds the time spent on a cell.
_LONGEST_DATE = 80
_UNIX_EPOCH, _EXCEL_EPOCH = datetime(1970, 1, 1), datetime(1899, 12, 30)
_EXCEL_DAYS = 30_000, 80_000  # 1982 to 2119; smaller numbers are more likely counts or years
_UNIX_SECONDS = 4e8, 5e9  # 1982 to 2128
_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u061c\u202a\u202b\u202c"))
_TIME = re.compile(
    r"(?<!\d)(\d\d?)[:h]\d\d(?::\d\d(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b\.?|([صم])(?:باح|ساء|\b))?"
    r"\s*(?:utc|gmt)?(?:[+-]\d\d?(?::?\d\d)?(?![\d/-]))?",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?![\d/.-])")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?!\d)")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)\d{4}.*)?")
_PIECE = re.compile(r"\d+|[^\W\d_]+")


class WrittenDate(NamedTuple):
    """A date as it is written. Unless it is `unambiguous`, its day and month may be swapped."""

    year: int
    month: int
    day: int
    unambiguous: bool = True
    hour: int | None = None

    def read(self, order: str | None) -> datetime | None:
        swap = not self.unambiguous and order == "month-first"
        month, day = (self.day, self.month) if swap else (self.month, self.day)
        with suppress(ValueError):
            return datetime(self.year, month, day, self.hour or 0)
        return None


@cache
def _months() -> dict[str, int]:
    rows = read_facts("xx/months.tsv")
    return {fold(name): int(row["month"]) for row in rows for name in row["names"].split()}


def _year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 2000 if int(digits) < 69 else 1900)


def _of_number(number: float) -> WrittenDate | None:
    if _EXCEL_DAYS[0] <= number < _EXCEL_DAYS[1]:
        moment = _EXCEL_EPOCH + timedelta(seconds=round(number * 86_400))
        return WrittenDate(moment.year, moment.month, moment.day, True, moment.hour)
    for per_second in (1, 1e3, 1e6, 1e9):
        if _UNIX_SECONDS[0] <= number / per_second < _UNIX_SECONDS[1]:
            moment = _UNIX_EPOCH + timedelta(seconds=number / per_second)
            return WrittenDate(moment.year, moment.month, moment.day, True, moment.hour)
    return None


@lru_cache(maxsize=1 << 14)
def _of_words(text: str, hour: int | None) -> WrittenDate | None:
    """The date in a cell whose time has been taken out."""
    if found := _YEAR_FIRST.match(text):
        return WrittenDate(int(found[1]), int(found[2]), int(found[3] or 1), True, hour)
    if found := _YEAR_LAST.search(text):
        return WrittenDate(_year(found[3]), int(found[2]), int(found[1]), False, hour)
    pieces = _PIECE.findall(text)
    months = [month for piece in pieces if (month := _months().get(fold(piece)))]
    numbers = sorted(filter(str.isdecimal, pieces), key=len)
    # The last name is the month, since French "mar." may be a Tuesday.
    if months and list(map(len, numbers)) in ([4], [1, 4], [2, 4], [1, 2], [2, 2]):
        day = int(numbers[0]) if len(numbers) == 2 else 1
        return WrittenDate(_year(numbers[-1]), months[-1], day, True, hour)
    return None


def parse(cell: str) -> WrittenDate | None:
    """The date and hour on the clock that the cell gives; a Unix time is in UTC."""
    text = cell[:_LONGEST_DATE].strip()
    if not text.isascii():
        text = text.translate(_MARKS)
    if time := _TIME.search(text):
        hour, half = int(time[1]), time[2] or time[3]
        if half:
            hour = hour % 12 + 12 * (half in "pPم")
        return _of_words(f"{text[: time.start()]} {text[time.end() :]}".strip(), min(hour, 23))
    if found := _COMPACT.fullmatch(text):
        year, month, day = map(int, found.groups()[:3])
        return WrittenDate(year, month, day, True, int(found[4]) if found[4] else None)
    number = parse_number(text)
    return _of_words(text, None) if number is None else _of_number(number)


def written_dates(cells: Sequence[str]) -> list[WrittenDate | None]:
    """Each cell's date. Hours are dropped once they cannot be drawn, to keep tallies small."""
    parsed = {cell: parse(cell) for cell in set(cells)}
    distinct = set(filter(None, parsed.values()))
    if len({stamp[:3] for stamp in distinct}) > HOURLY_DAYS:
        days: dict[WrittenDate | None, WrittenDate] = {
            stamp: WrittenDate(*stamp[:4]) for stamp in distinct
        }
        parsed = {cell: days.get(stamp) for cell, stamp in parsed.items()}
    return [parsed[cell] for cell in cells]


def examples_by_order(column: Iterable[WrittenDate]) -> dict[str, str]:
    """For each order, a date that can be read in that order alone."""
    found: dict[str, str] = {}
    for stamp in column:
        possible = [order for order in ORDERS if stamp.read(order)]
        if len(possible) == 1:
            found.setdefault(possible[0], f"{stamp.day:02}/{stamp.month:02}/{stamp.year}")
    return found
