from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, strategies

from spacy_sentilex.report.dates import parse, written_dates
from spacy_sentilex.report.sums import Sums
from spacy_sentilex.report.trend import MAX_PERIODS, trend_of
from spacy_sentilex.report.wording import Wording

say = Wording("en").plain


def trend(cells, order=None, unit=None):
    sums = Sums(1)
    sums.add(written_dates(cells), np.ones((len(cells), 1)))
    return trend_of(sums, "date", order, unit)


def counts(found):
    return {str(start.date()): row[0] for start, row in found.periods if row[0]}


@pytest.mark.parametrize(
    ("cell", "hour"),
    [
        ("2026-03-25", None),
        (" 2026/3/25 ", None),
        ("2026-03-25T14:05:09Z", 14),
        ("2026-03-25T23:05:09.123-05:00", 23),
        ("2026-03-25T14:05:09+0000", 14),
        ("2026-03-25 14:05:09 UTC", 14),
        ("2026/03/25 2:05:09 PM GMT+1", 14),
        ("20260325", None),
        ("20260325T140509Z", 14),
        ("25/03/2026", None),
        ("25.3.26 14h05", 14),
        ("25-03-2026 12:05 am", 0),
        ("٢٥\u200f/٣\u200f/٢٠٢٦ ٢:٠٥ م", 14),
        ("Wed Mar 25 14:05:09 +0000 2026", 14),
        ("Wed, 25 Mar 2026 14:05:09 -0500", 14),
        ("Wed Mar 25 2026 14:05:09 GMT+0100 (Central European Time)", 14),
        ("March 25th, 2026 at 2:05\u202fPM", 14),
        ("25-Mar-26", None),
        ("mercredi 25 mars 2026 à 14:05", 14),
        ("25 مارس 2026", None),
        ("1774447509", 14),
        ("1774447509.0", 14),
        ("1774447509000", 14),
        ("1774447509000000000", 14),
        ("46106", None),
        ("46106,6", 14),
    ],
)
def test_ways_to_write_one_day(cell, hour):
    assert parse(cell).read("day-first") == datetime(2026, 3, 25, hour or 0)


@pytest.mark.parametrize("cell", ["", "2 days ago", "5", "2026", "14:05", "nan", "1e400", "May 5"])
def test_what_is_not_a_date(cell):
    assert parse(cell) is None


@given(strategies.lists(strategies.text("0123456789٣²/-.: TMarpm+", max_size=24), min_size=1))
def test_any_cells_are_drawn_or_warned_of(cells):
    found = trend(cells)
    assert found.warnings or sum(row[0] for _, row in found.periods) == len(cells)


def test_one_date_settles_the_order_of_the_whole_column():
    assert list(counts(trend(["03/04/2026", "13/04/2026"]))) == ["2026-04-03", "2026-04-13"]
    found = trend(["03/04/2026", "03/13/2026"])
    assert list(counts(found)) == ["2026-03-04", "2026-03-13"]
    assert say(found.reading) == "Dates are read month-first, as 03/13/2026 shows."


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["03/04/2026", "05/04/2026"], "could be day-first or month-first"),
        (["13/04/2026", "04/14/2026"], "mix day-first (13/04/2026) and month-first (04/14/2026)"),
    ],
)
def test_the_order_is_never_guessed(cells, cause):
    found = trend(cells)
    assert not found.periods
    assert cause in say(found.warnings[0]) and "--date-order" in say(found.warnings[0])
    assert trend(cells, "day-first").periods[0].start.month == 4


@pytest.mark.parametrize(
    ("days", "period"),
    [(1, "hour"), (18, "day"), (90, "week"), (200, "month"), (1500, "quarter"), (9000, "year")],
)
def test_the_period_suits_the_range(days, period):
    found = trend([str(datetime(2001, 1, 3, 9) + timedelta(days) * i / 999) for i in range(1000)])
    assert found.unit.name == period and len(found.periods) <= MAX_PERIODS
    assert sum(row[0] for _, row in found.periods) == 1000


def test_a_small_file_gets_longer_periods():
    assert trend(["2026-03-02", "2026-03-20", "2026-04-23"]).unit.name == "week"


def test_months_alone_are_drawn_by_month_with_their_gaps():
    found = trend(["2026-01", "mars 2026"])
    assert [start.month for start, _ in found.periods] == [1, 2, 3] and not found.is_unfinished


def test_a_chosen_period_shows_the_latest_and_says_what_it_leaves_out():
    found = trend([str(datetime(2026, 1, 1) + timedelta(day)) for day in range(100)], unit="day")
    assert len(found.periods) == MAX_PERIODS and found.periods[-1].start == datetime(2026, 4, 10)
    assert say(found.warnings[0]).endswith("leaves out: 28.")


def test_strays_and_unreadable_dates_are_left_out_aloud():
    found = trend(["2026-03-02", "2026-03-09"] * 60 + ["1970-01-01", "2026-02-30", "yesterday"])
    assert counts(found) == {"2026-03-02": 60, "2026-03-09": 60}
    assert "2 comments with no readable date" in say(found.warnings[0])
    assert "1 comment dated far" in say(found.warnings[1])
