"""Pick the report's columns and rows out of a table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from ..engine.languages import read_facts
from ..files import Batch, Table
from ..files.cells import cell_text
from ..files.columns import Columns
from ..files.names import column_key, fold
from ..fitting.label_scales import label_key


class CommentColumns(NamedTuple):
    """The rows of a batch that are reported on. A column that the table lacks is empty."""

    lines: list[int]
    texts: list[str]
    dates: list[str]
    authors: list[str]
    groups: list[list[str]]


@dataclass
class Exclusion:
    column: int
    value: str
    rows: int = 0  # that have this value, so far


def _named_column(table: Table, name: str, option: str) -> int:
    """`Table.find` words the error. It is not asked otherwise, as it would announce a label."""
    found = Columns(table.columns, ()).by_name(name)
    return found[0] if len(found) == 1 else table.find("label", name, option=option)


def _author_column(columns: Sequence[str]) -> int | None:
    for row in read_facts("xx/author-columns.tsv"):
        for index, column in enumerate(columns):
            if fold(row["name"]) in (fold(column), column_key(column)):
                return index
    return None


def _values(given: object) -> list[str]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return list(map(cell_text, given))
    return [cell_text(given)]


class CommentReader:
    """Counts the rows that it leaves out. The arguments are those of `write_report`."""

    def __init__(
        self,
        table: Table,
        by: Sequence[str],
        date_column: str | None,
        author_column: str | None,
        exclude: Mapping[str, object],
    ) -> None:
        self.table = table
        self.text = table.find("text")
        self.date = table.find("date", date_column, required=False)
        self.author = _author_column(table.columns)
        if author_column is not None:
            self.author = _named_column(table, author_column, "--author-column")
        self.groups = [_named_column(table, name, "--by") for name in by]
        self.exclusions = [
            Exclusion(_named_column(table, name, "--exclude"), value)
            for name, given in exclude.items()
            for value in _values(given)
        ]
        self.empty_rows = self.excluded_rows = 0

    def _wanted(self, batch: Batch) -> list[bool]:
        wanted = [True] * len(batch)
        for exclusion in self.exclusions:
            cells, key = self.table.texts(batch, exclusion.column), label_key(exclusion.value)
            spellings = {cell for cell in set(cells) if label_key(cell) == key}
            for row, cell in enumerate(cells):
                if cell in spellings:
                    wanted[row] = False
                    exclusion.rows += 1
        self.excluded_rows += wanted.count(False)
        for row, text in enumerate(self.table.texts(batch, self.text)):
            if wanted[row] and not text.strip():
                wanted[row] = False
                self.empty_rows += 1
        return wanted

    def comments(self, batch: Batch) -> CommentColumns:
        wanted = self._wanted(batch)

        def cells(index: int | None) -> list[str]:
            return [] if index is None else list(compress(self.table.texts(batch, index), wanted))

        return CommentColumns(
            list(compress(batch.lines, wanted)),
            cells(self.text),
            cells(self.date),
            cells(self.author),
            list(map(cells, self.groups)),
        )
