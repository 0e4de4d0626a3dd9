"""An open table: its columns, and its rows in batches."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Literal, overload

from ..errors import SentilexError
from .cells import cell_text
from .columns import Columns, Role
from .content import Content, Row
from .source import Source


@dataclass(frozen=True)
class Batch:
    rows: list[Row]
    lines: list[int]
    _place: str
    originals: Sequence[Sequence[Any]] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def where(self, position: int) -> str:
        """Name a row for an error message, as in "reviews.csv, line 12"."""
        return f"{self._place} {self.lines[position]}"


_MOST_NAMED = 60  # columns, in an error


class Table:
    """Made by `open_table`. Its rows can be read once."""

    def __init__(
        self, path: str, format: str, content: Content, source: Source | None, column: str | None
    ) -> None:
        self.path = path
        self.name = source.name if source else path
        self.format = format
        self.content = content
        self.size = source.size if source else None
        self._columns = Columns(content.header, content.sample)
        self.columns = self._columns.names
        self._source = source
        self._text_column = column
        self._found: dict[Role, int] = {}
        self._row_count: int | None = None

    @property
    def bytes_read(self) -> int:
        """Progress towards `size`. A pipe or a folder has no size and stays at 0."""
        return self._source.bytes_read if self._source else 0

    def batches(self, size: int) -> Iterator[Batch]:
        """Yield the rows in order, `size` at a time."""
        if size < 1:
            raise SentilexError(f"The batch size is {size}. Use 1 or more.")
        place = f"{self.name}, {self.content.unit}"
        lines: list[int] = []
        rows: list[Row] = []
        originals: list[Sequence[Any]] = []
        count = 0
        for chunk in self.content.chunks:
            lines += chunk.lines
            rows += chunk.rows
            originals += chunk.originals
            count += len(chunk.rows)
            end = len(rows) - len(rows) % size
            for start in range(0, end, size):
                cut = slice(start, start + size)
                yield Batch(rows[cut], lines[cut], place, originals[cut])
            del lines[:end], rows[:end], originals[:end]
        self._row_count = count
        if self._source:
            self._source.finish()
        if rows:
            yield Batch(rows, lines, place, originals)

    def texts(self, batch: Batch, index: int) -> list[str]:
        """One column as strings; an empty cell, None and NaN give ""."""
        cells = list(map(itemgetter(index), batch.rows))
        if set(map(type, cells)) == {str}:
            return cells
        if index == self._found.get("text"):
            for position, cell in enumerate(cells):
                if cell and isinstance(cell, dict | list):
                    raise SentilexError(
                        f"{batch.where(position)}: {self.columns[index]!r} holds nested values, "
                        "not a text. Choose another column with --column."
                    )
        return list(map(cell_text, cells))

    def summary(self) -> str | None:
        """One line that says what was read, or None before the last row has been."""
        if self._row_count is None:
            return None
        facts = [self.content.part] if self.content.part else []
        if self.format != "txt":
            facts += [f"{role} in column {self.columns[i]!r}" for role, i in self._found.items()]
        encoding = self._source and self._source.encoding
        if encoding and not codecs.lookup(encoding).name.startswith("utf-8"):
            facts.append(f"encoding {encoding}")
        unit = ("line" if self.format == "txt" else "row") + "s" * (self._row_count != 1)
        return (
            f"Read {self._row_count:,} {unit} from {self.name}"
            + (f": {', '.join(facts)}." if facts else ".")
            + (f" Not read: {self.content.unread}." if self.content.unread else "")
        )

    @overload
    def find(
        self,
        role: Role,
        given: str | None = None,
        required: Literal[True] = True,
        *,
        option: str | None = None,
    ) -> int: ...

    @overload
    def find(
        self,
        role: Role,
        given: str | None = None,
        required: bool = True,
        *,
        option: str | None = None,
    ) -> int | None: ...

    def find(
        self,
        role: Role,
        given: str | None = None,
        required: bool = True,
        *,
        option: str | None = None,
    ) -> int | None:
        """The index of the column with this role, or of the one given by name or number.

        Errors name `option`: by default --column for the text and --ROLE-column for the rest.
        `required=False` gives None for an absent column; an ambiguous one is still an error.
        """
        if role == "text" and given is None:
            given = self._text_column
        unfit, why = self._unfit(role)
        found = (
            self._columns.by_role(role, unfit) if given is None else self._columns.by_name(given)
        )
        if len(found) == 1:
            self._found[role] = found[0]
            return found[0]
        if found:
            cause = f"{self._listed(found)} could each be the {role}"
        elif given is not None:
            cause = f"there is no column {given!r}"
        elif not required:
            return None
        elif named := self._columns.by_role(role):
            cause = f"{why} {self._listed(named)}"
        else:
            cause = f"no column has a usual name for the {role}"
        option = option or ("--column" if role == "text" else f"--{role}-column")
        if role == "text" and self.size is None and self.format in ("csv", "tsv"):
            option += ", or read each line as a text with --format txt"
        columns = ", ".join(repr(column[:80]) for column in self.columns[:_MOST_NAMED])
        if len(self.columns) > _MOST_NAMED:
            columns += f" and {len(self.columns) - _MOST_NAMED:,} more"
        raise SentilexError(
            f"{self.name}: {cause}. The columns are {columns}. Choose one with {option}."
        )

    def _unfit(self, role: Role) -> tuple[list[int], str]:
        """The columns that play this role only if the user says so, and why."""
        if role == "text":
            return self._columns.without_text(), "there is no text in"
        if role in ("label", "score") and "term" not in self._found:
            return self._columns.our_verdicts(), "`sentilex score` itself wrote"
        return [], ""

    def _listed(self, indices: Sequence[int]) -> str:
        return " and ".join(repr(self.columns[index]) for index in indices)
