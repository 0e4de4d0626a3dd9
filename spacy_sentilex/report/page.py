"""Read a table once, and write its report."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from .. import __version__
from ..engine.languages import CODES
from ..errors import SentilexError
from ..files import Batch, ReadOptions, Table, open_table
from ..files.lines import write_lines
from ..model.parallel import map_batches
from ..model.scorer import Scorer, load
from . import sections
from .dates import ORDERS
from .sections import Breakdown, Group
from .tally import BINS, Comments, Tally, tally_batch
from .templating import templates
from .trend import FEW_COMMENTS, Trend, trend_of

# Bounds memory.
_BATCH_ROWS = 5000
_LANGUAGE_NAMES = {
    "en": "English",
    "fr": "French",
    "ar": "Standard Arabic",
    "arq": "Algerian dialect",
    None: "Other, or no words",
}


class _Reader:
    """Picks the report's columns out of a table's batches, and counts the rows with no text."""

    def __init__(self, table: Table, date_column: str | None, by: Sequence[str]) -> None:
        self.table, self.empty_rows = table, 0
        self.text = table.find("text")
        self.date = table.find("date", date_column, required=False)
        self.groups = [table.find("label", name, option="--by") for name in by]

    def comments(self, batch: Batch) -> Comments:
        filled = [bool(text.strip()) for text in self.table.texts(batch, self.text)]
        self.empty_rows += filled.count(False)

        def cells(index: int) -> list[str]:
            return list(compress(self.table.texts(batch, index), filled))

        dates = None if self.date is None else cells(self.date)
        lines = list(compress(batch.lines, filled))
        return Comments(lines, cells(self.text), dates, list(map(cells, self.groups)))


def _sections(tally: Tally, reader: _Reader, scorer: Scorer) -> dict[str, Any]:
    table, bins = reader.table, dict(tally.bins.ranked())
    total = np.sum(list(bins.values()), axis=0)
    languages = [Group.of(_LANGUAGE_NAMES[CODES[i]], row) for i, row in tally.languages.ranked()]
    chosen = [
        sections.breakdown(table.columns[index], sums, total)
        for index, sums in zip(reader.groups, tally.groups, strict=True)
    ]
    return {
        "name": Path(table.name).name,
        "column": table.columns[reader.text],
        "place": "row" if table.format in ("xlsx", "parquet") else "line",
        "empty_rows": reader.empty_rows,
        "total": Group.of("", total),
        "coverage": tally.known_words / max(tally.words, 1),
        "bins": [
            Group.of(f"{i / BINS:.2f} to {(i + 1) / BINS:.2f}", bins.get(i, total * 0))
            for i in range(BINS)
        ],
        "breakdowns": [*chosen, Breakdown("language", languages, True)],
        "drivers": {side: sections.drivers(scorer, sums) for side, sums in tally.terms.items()},
        "quotes": {kind: sections.quotes(scorer, found) for kind, found in tally.extremes.items()},
        "unknown": sections.unknown_words(tally.unknown),
        "terms_exact": all(sums.exact for sums in (tally.unknown, *tally.terms.values())),
        "few": FEW_COMMENTS,
        "version": __version__,
    }


def write_report(
    source: str | Path,
    target: str | Path,
    scorer: Scorer | None = None,
    *,
    by: str | Sequence[str] = (),
    date_column: str | None = None,
    date_order: str | None = None,
    workers: int = 1,
    options: ReadOptions | None = None,
    read: Callable[[Table, int], Iterator[Batch]] = Table.batches,
) -> list[str]:
    """Write one self-contained page about a file of comments, and return the page's warnings.

    `by` names columns to break the scores down by. `read` can add a progress bar.
    """
    if date_order is not None and date_order not in ORDERS:
        raise SentilexError(f"The date order is {date_order!r}. Use {' or '.join(ORDERS)}.")
    if os.path.isfile(source) and os.path.isfile(target) and os.path.samefile(source, target):
        raise SentilexError(f"{target}: the report would replace its own input. Name another file.")
    with open_table(source, options or ReadOptions()) as table, write_lines(target) as write:
        reader = _Reader(table, date_column, [by] if isinstance(by, str) else by)
        scorer = scorer or load()
        batches = map(reader.comments, read(table, _BATCH_ROWS))
        with map_batches(tally_batch, scorer, batches, workers) as results:
            tallies = (tally for _, tally in results if tally)
            if (first := next(tallies, None)) is None:
                raise SentilexError(
                    f"{table.name}: the column {table.columns[reader.text]!r} has no text. "
                    "Check the file, or choose another column with --column."
                )
            tally = reduce(Tally.merge, tallies, first)
        trend = Trend()
        if reader.date is not None:
            trend = trend_of(tally.dates, table.columns[reader.date], date_order)
        page = templates().get_template("page.html")
        periods = [Group.of(label, row) for label, row in trend.rows]
        write([page.render(_sections(tally, reader, scorer), trend=trend, periods=periods)])
    return trend.warnings
