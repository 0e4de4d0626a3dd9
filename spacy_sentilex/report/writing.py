"""Read a table once, and write its report."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from ..errors import SentilexError
from ..files import Batch, ReadOptions, Table, open_table
from ..files.formats import extension_of, known_format
from ..files.lines import write_lines
from ..files.overwriting import would_replace
from ..model.parallel import map_batches
from ..model.scorer import Scorer, load
from .dates import ORDERS
from .frames import frame_table
from .page import Presentation, render
from .reading import CommentReader
from .sums import COUNT
from .tally import Tally, score_batch
from .trend import UNITS, Trend, trend_of
from .wording import Wording

# Bounds memory.
_BATCH_ROWS = 5000


class Report(list[str]):
    """The page's warnings, in English. `html` is the page, which a notebook shows inline."""

    html = ""

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        style = "width: 100%; height: 720px; border: 0"
        return f'<iframe sandbox style="{style}" srcdoc="{escape(self.html)}"></iframe>'


def _check_choice(name: str, value: str | None, choices: Collection[str]) -> None:
    if value is not None and value not in choices:
        raise SentilexError(f"The {name} is {value!r}. Use {' or '.join(choices)}.")


def _check_some_text(tally: Tally, reader: CommentReader) -> None:
    if tally.total[COUNT]:
        return
    table = reader.table
    if reader.excluded_rows:
        raise SentilexError(f"{table.name}: --exclude leaves no row with text.")
    raise SentilexError(
        f"{table.name}: the column {table.columns[reader.text]!r} has no text. "
        "Check the file, or choose another column with --column."
    )


def write_report(
    source: str | Path | Any,
    target: str | Path | None = None,
    scorer: Scorer | None = None,
    *,
    by: str | Sequence[str] = (),
    column: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    period: str | None = None,
    author_column: str | None = None,
    exclude: Mapping[str, object] | None = None,
    locale: str = "en",
    title: str | None = None,
    mask: bool = True,
    workers: int = 1,
    options: ReadOptions | None = None,
    read: Callable[[Table, int], Iterator[Batch]] = Table.batches,
) -> Report:
    """Make one self-contained page about comments, and return the list of its warnings.

    `source` is a file, or a pandas or polars frame. With no `target`, no file is written.
    `by` names columns to break the scores down by. `column`, `date_column` and `author_column`
    name those that have no usual name. `date_order` is day-first or month-first, and `period` is
    day, week, month, quarter or year. `exclude` maps a column to a value, or a list of values,
    whose rows are left out. `locale` is en, fr or ar. Without `mask`, quotes are shown whole.
    `workers` is a number of processes, `options` say how to read a file, and `read` can add a
    progress bar.
    """
    _check_choice("date order", date_order, ORDERS)
    _check_choice("period", period, UNITS)
    if not isinstance(exclude, Mapping | None):
        raise SentilexError(f"exclude takes a dict of columns to values, not {exclude!r}.")
    look = Presentation(Wording(locale), title, mask)
    options = options or ReadOptions()
    options = replace(options, column=column or options.column)
    with ExitStack() as stack:
        if not isinstance(source, str | os.PathLike):
            table = frame_table(source, options.column)
        elif target is not None and would_replace(target, os.fspath(source)):
            raise SentilexError(
                f"{target}: the report would replace its own input. Name another file."
            )
        else:
            table = stack.enter_context(open_table(os.fspath(source), options))
        if target and os.path.isfile(target) and known_format(extension_of(str(target))):
            raise SentilexError(f"{target}: the report would replace a table. Name an .html file.")
        write = None if target is None else stack.enter_context(write_lines(target))
        by = [by] if isinstance(by, str) else by
        reader = CommentReader(table, by, date_column, author_column, exclude or {})
        scorer = scorer or load()
        tally = Tally(scorer.topic_names, len(by))
        batches = map(reader.comments, read(table, _BATCH_ROWS))
        with map_batches(score_batch, scorer, batches, workers) as results:
            for comments, scored in results:
                tally.add(comments, scored)
        _check_some_text(tally, reader)
        trend = Trend()
        if reader.date is not None:
            trend = trend_of(tally.dates, table.columns[reader.date], date_order, period)
        page, warnings = render(tally, trend, reader, scorer, look)
        if write:
            write([page])
    report = Report(map(Wording("en").plain, warnings))
    report.html = page
    return report
