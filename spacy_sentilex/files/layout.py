"""Where the table starts in a grid of cells, and how its rows line up with the header."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

from ..errors import SentilexError
from .cells import cell_text, is_filled, parse_number
from .columns import Columns
from .content import SAMPLE_ROWS, Chunk, Content, Row
from .names import column_key, column_priorities

HEADER_DEPTH = 30
"""How many rows from the top the header is looked for."""


class Layout:
    """Lays out CSV, TSV and Excel rows, given the user's column and the names to assume."""

    def __init__(self, column: str | None, headerless: Sequence[str] | None) -> None:
        self.headerless = list(headerless or ())
        self._column = column
        given = map(column_key, [column or "", *self.headerless])
        self._known = {key for key in given if key and not key.isdigit()}
        self._known.update(*column_priorities().values())

    def find_header(self, rows: Sequence[Row]) -> int | None:
        """The first row that holds a known column name and has only titles above it."""
        filled = [index for index, row in enumerate(rows[:HEADER_DEPTH]) if _count(row)]
        named = [index for index in filled if self._has_name(rows[index], index == filled[0])]
        if not named:
            return None
        index = named[0]
        # A title may itself be a known name, such as "Comments".
        if named[1:] and _count(rows[index]) == 1 and filled[filled.index(index) + 1] == named[1]:
            is_title = _count(rows[named[1]]) > 1 and _is_title(rows[index], rows[named[1]])
            index = named[1] if is_title else index
        is_set_apart = index and not _count(rows[index - 1]) and not _has_number(rows[index])
        # The user's own word settles it, as under a row of headings for groups of columns.
        is_given = self._column and self._column in rows[index] and not _has_number(rows[index])
        if is_given or (is_set_apart and not self.headerless):
            return index
        return index if all(_is_title(row, rows[index]) for row in rows[:index]) else None

    def arrange(
        self, chunks: Iterator[Chunk], name: str, delimiter: str | None, least_width: int = 0
    ) -> Content:
        """Split off the header. Without a delimiter, rows are a sheet's typed cells."""
        lines: list[int] = []
        rows: list[Row] = []
        for chunk in chunks:
            lines += chunk.lines
            rows += chunk.rows
            if len(rows) >= SAMPLE_ROWS and any(map(_count, rows)):
                break
        index = self.find_header(rows)
        if index is None and not self.headerless:
            index = _unnamed_header(rows[:HEADER_DEPTH])
        start = 0 if index is None else index + 1
        body = [row for row in rows[start:] if any(map(is_filled, row))]
        if index is None:
            written = self.headerless or ["text"]
            length = max(map(len, body), default=0)
        else:
            written = [cell_text(cell).strip() for cell in rows[index]]
            length = len(written)
        # In text, cells beyond the header's last delimiter come from an unquoted delimiter.
        fitting = [row for row in body if not delimiter or len(row) <= length]
        width = max(least_width, _extent(written), *map(_extent, fitting))
        header = (written + [""] * width)[:width]
        shape = _Shape(name, delimiter, width, length, text_is_last=False)
        if delimiter and body:
            lengths = Counter(map(len, body))
            usual = lengths.most_common(1)[0][0]
            # Where every row is too long by as much, the header lacks a name.
            is_unnamed = len(lengths) == 1 and usual > length and len(body) > 2
            is_last = Columns(header, body[:SAMPLE_ROWS]).text(self._column) == [width - 1]
            ends_blank = all(_extent(row) <= width for row in body if len(row) == usual)
            length = max(length, usual) if ends_blank else length
            shape = _Shape(name, delimiter, width, length, is_last and not is_unnamed)
        head = shape.align(Chunk(lines[start:], rows[start:]))
        return Content(
            header,
            chain([head], map(shape.align, chunks)),
            head.rows[:SAMPLE_ROWS],
            has_header=index is not None,
            unit="line" if delimiter else "row",
            unread=_titles(rows[: index or 0], lines),
        )

    def _has_name(self, row: Row, is_first: bool) -> bool:
        if self.headerless and _has_number(row):
            return False  # A lexicon's entry for "word" or "score".
        return any(
            isinstance(cell, str)
            and (is_first or not cell.startswith(" "))
            and column_key(cell) in self._known
            for cell in row
        )


@dataclass(frozen=True)
class _Shape:
    name: str
    delimiter: str | None
    width: int  # the columns of the table
    length: int  # the cells of a row, with the empty ones that the file ends its rows in
    text_is_last: bool

    def align(self, chunk: Chunk) -> Chunk:
        """Drop empty rows, pad short ones, and keep surplus cells inside a last column of text."""
        width, rows = self.width, chunk.rows
        is_even = self.delimiter and set(map(len, rows)) == {width}
        if is_even and all(map(str.strip, map(itemgetter(0), rows))):
            return chunk
        kept_lines, kept_rows = [], []
        for line, row in zip(chunk.lines, rows, strict=True):
            if not (extent := _extent(row)):
                continue
            if self.delimiter and len(row) > self.length and self.text_is_last:
                row[width - 1 :] = [self.delimiter.join(row[width - 1 : extent])]
            elif extent > width or (self.delimiter and len(row) > self.length):
                raise self._too_long(line, extent if extent > width else len(row))
            row[width:] = ["" if self.delimiter else None] * (width - len(row))
            kept_lines.append(line)
            kept_rows.append(row)
        return Chunk(kept_lines, kept_rows)

    def _too_long(self, line: int, cells: int) -> SentilexError:
        unit, remedy = "row", "Give each column a name"
        if self.delimiter:
            unit = "line"
            remedy += f", and put a text that holds {self.delimiter!r} in quotes"
        return SentilexError(
            f"{self.name}, {unit} {line}: the row has {cells} cells, but the header has "
            f"{self.width}. {remedy}."
        )


def _unnamed_header(rows: Sequence[Row]) -> int | None:
    """The first row with two cells, or the one above it if that only lacks an index's name."""
    index = next((index for index, row in enumerate(rows) if _count(row) > 1), None)
    if index and _lacks_one_name(rows[index - 1], rows[index]):
        return index - 1
    return index


def _titles(rows: Iterable[Row], lines: Sequence[int]) -> str:
    titled = [
        line
        for line, row in zip(lines, rows, strict=False)
        if _count(row) and not cell_text(row[0]).startswith("sep=")
    ]
    if len(titled) > 1:
        return f"the titles in rows {titled[0]} to {titled[-1]}"
    return f"the title in row {titled[0]}" if titled else ""


def _count(row: Row) -> int:
    return sum(map(is_filled, row))


def _has_number(row: Row) -> bool:
    return any(parse_number(cell) is not None for cell in row)


def _lacks_one_name(row: Row, below: Row) -> bool:
    """Whether this is a header with a blank, as pandas writes above its index."""
    return _extent(row) >= _extent(below) and _count(row) == _extent(row) - 1


def _is_title(row: Row, header: Row) -> bool:
    # A cell that starts with a space was split off a sentence at a comma.
    cells = [text for text in map(cell_text, row) if text and not text.startswith(" ")]
    if not cells or cells[0].startswith(("# ", "sep=")):
        return True
    if _lacks_one_name(row, header) or (len(cells) > 1 and _has_number(header)):
        return False
    return len(cells) < _count(header)


def _extent(row: Row) -> int:
    end = len(row)
    while end and not is_filled(row[end - 1]):
        end -= 1
    return end
