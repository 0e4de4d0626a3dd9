"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from types import NoneType
from typing import IO, Any, NamedTuple

from ..errors import SentilexError
from .cells import as_list, cell_text
from .content import Chunk, Content, Row, WriteColumns
from .decoding import MAX_ROW_SIZE, Block
from .formulas import guard, may_be_guarded, unguard
from .layout import HEADER_DEPTH, Layout
from .names import names_text
from .numbers import number_text, share_texts
from .options import ReadOptions
from .quotes import are_whole_rows, quoted_cell, unmistakable_row

_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"  # The csv module needs some delimiter, and nobody types this one.
_QUOTED = re.compile(r'"[^"]*"')
_SNIFFED_WIDTH = 10_000


class _Dialect(NamedTuple):
    delimiter: str
    padded: bool  # whether a space follows the delimiter
    quotes: str | None = None  # as in ReadOptions


class _Parsed(NamedTuple):
    starts: Sequence[int]  # the index of each row's first line
    rows: list[Row]
    lines_used: int  # fewer than were given, if a quote is at fault
    is_unclosed: bool = False  # whether more lines could mend that fault
    swallowed: int = 0  # the lines that two stray quotes enclose, if that is the fault


def read(
    blocks: Iterator[Block], name: str, format: str, options: ReadOptions, layout: Layout
) -> Content:
    first = next(blocks)
    delimiter, padded = options.delimiter, False
    if delimiter is None:
        delimiter, padded = _sniff(first.lines, format, layout)
    elif delimiter.lower() in ("tab", r"\t"):
        delimiter = "\t"
    elif len(delimiter) != 1 or delimiter in '"\r\n':
        raise SentilexError(
            f"--delimiter {delimiter!r} cannot separate cells. Give one character, or 'tab'."
        )
    if options.quotes not in (None, "cells", "text"):
        raise SentilexError(f"--quotes is {options.quotes!r}. Use cells or text.")
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_SIZE))
    dialect = _Dialect(delimiter, padded, options.quotes)
    return layout.arrange(_records(chain([first], blocks), name, dialect), name, delimiter)


def table_format(lines: list[str], layout: Layout, needs_name: bool) -> str | None:
    """The format, csv or tsv, if these first lines are a table and not a text each.

    With `needs_name`, only a known name among several columns shows a table.
    """
    delimiter, padded = _sniff(lines, "csv", layout)
    rows = _parse(lines[: 10 * HEADER_DEPTH], _Dialect(delimiter, padded, "cells")).rows
    header = layout.find_header(rows)
    names, *body = [row for row in rows[header or 0 :] if row] or [[]]
    if len(names) < 2:
        is_table = not needs_name and bool(body) and header == 0 and any(map(names_text, names))
    elif header is not None and not padded:
        is_table = not body or 2 * sum(len(row) >= len(names) for row in body) >= len(body)
    else:
        is_even = bool(body) and all(len(row) == len(names) for row in body)
        if header is None:
            is_table = is_even and not needs_name and not padded
        else:
            is_table = is_even and any(map(names_text, names))
    return ("tsv" if delimiter == "\t" else "csv") if is_table else None


def _sniff(lines: list[str], format: str, layout: Layout) -> tuple[str, bool]:
    """The delimiter, and whether a space follows it."""
    lines = [line[:_SNIFFED_WIDTH].rstrip("\r\n") for line in lines[:HEADER_DEPTH]]
    header = layout.find_header([re.split(f"[{_DELIMITERS}]", line) for line in lines])
    if header is None and format == "tsv" and (not layout.headerless or "\t" in "".join(lines)):
        return "\t", False
    # Titles and the punctuation in comments mislead the sniffer, so it sees the header alone,
    # or else the lower rows, and nothing in quotes.
    sample = _QUOTED.sub("x", "\n".join(lines) if header is None else lines[header])
    rows = sample.replace("'", "").replace('"', "").strip("\n").split("\n")
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        dialect = sniffer.sniff("\n".join(rows[(len(rows) - 1) // 2 :]), _DELIMITERS)
    except csv.Error:
        return _ONE_COLUMN, False
    if header is None and dialect.skipinitialspace and not layout.headerless:
        return _ONE_COLUMN, False  # Sentences that happen to have a comma each.
    return dialect.delimiter, dialect.skipinitialspace and dialect.delimiter != "\t"


def _records(blocks: Iterator[Block], name: str, dialect: _Dialect) -> Iterator[Chunk]:
    rest: list[str] = []
    for block in blocks:
        first_line, lines = block.first_line - len(rest), rest + block.lines
        parsed = _parse_single_lines(lines, dialect) or _parse(lines, dialect)
        rest = lines[parsed.lines_used :]
        continues = parsed.is_unclosed and not block.is_last and sum(map(len, rest)) <= MAX_ROW_SIZE
        if rest and not continues:
            if dialect.quotes or dialect.delimiter not in ("\t", _ONE_COLUMN):
                raise _quote_error(f"{name}, line {first_line + parsed.lines_used}", parsed)
            # Many programs write TSV and plain lists with no quoting: a quote is just text.
            dialect, rest = dialect._replace(quotes="text"), []
            parsed = _parse(lines, dialect)
        if may_be_guarded("".join(lines)):
            unguard(parsed.rows)
        if len(parsed.rows) == len(lines):
            yield Chunk(range(first_line, first_line + len(lines)), parsed.rows)
        else:
            yield Chunk([first_line + start for start in parsed.starts], parsed.rows)


def _quote_error(place: str, parsed: _Parsed) -> SentilexError:
    if parsed.swallowed:
        return SentilexError(
            f"{place}: quotes enclose {parsed.swallowed} lines that each look like a row. "
            "Give --quotes text if they are rows, or --quotes cells if they are one cell."
        )
    return SentilexError(
        f"{place}: a quoted cell does not end with its closing quote. Close it, and write a "
        'quote inside it as "". If no cell is quoted, give --quotes text.'
    )


def _reader(lines: list[str], dialect: _Dialect) -> Any:
    return csv.reader(
        lines,
        delimiter=dialect.delimiter,
        skipinitialspace=dialect.padded,
        quoting=csv.QUOTE_NONE if dialect.quotes == "text" else csv.QUOTE_MINIMAL,
        strict=True,
    )


def _parse_single_lines(lines: list[str], dialect: _Dialect) -> _Parsed | None:
    """None unless each line is a sound row. Those with no quote are split, which is quicker."""
    if dialect.padded:
        return None
    with_quotes = [line for line in lines if '"' in line]
    try:
        quoted_rows = list(_reader(with_quotes, dialect))
    except csv.Error:
        return None
    if len(quoted_rows) < len(with_quotes):
        return None
    quoted, delimiter = iter(quoted_rows), dialect.delimiter
    rows = [next(quoted) if '"' in line else line.rstrip("\r\n").split(delimiter) for line in lines]
    return _Parsed(range(len(lines)), rows, len(lines))


def _parse(lines: list[str], dialect: _Dialect) -> _Parsed:
    """Parse up to the first faulty quote."""
    reader = _reader(lines, dialect)
    starts: list[int] = []
    rows: list[Row] = []
    done = 0
    try:
        for row in reader:
            end = reader.line_num
            if end - done > 1 and not dialect.quotes:
                spanned = lines[done:end]
                if are_whole_rows(spanned, row, dialect.delimiter, lines):
                    return _Parsed(starts, rows, done, swallowed=len(spanned))
            starts.append(done)
            rows.append(row)
            done = end
    except csv.Error:
        return _Parsed(starts, rows, done, is_unclosed=reader.line_num == len(lines))
    return _Parsed(starts, rows, done)


@contextmanager
def writer(stream: IO[bytes], header: Sequence[str], delimiter: str) -> Iterator[WriteColumns]:
    # Joining whole columns is about twice as fast as csv.writer, which also leaves a lone CR
    # unquoted before Python 3.11.9.
    def write_cells(columns: Sequence[Sequence[str]]) -> None:
        text = "\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\n"
        if "\r" in text or text.count("\n") > len(columns[0]):
            rows = zip(*columns, strict=True)
            text = "".join(unmistakable_row(cells, delimiter) + "\n" for cells in rows)
        stream.write(text.encode("utf-8", "backslashreplace"))

    def write(columns: Sequence[Sequence[Any]]) -> None:
        write_cells([_format(column, delimiter) for column in columns])

    # The header shows a reader the delimiter, so no rival may stand there unquoted.
    rivals = [next((sign for sign in _DELIMITERS if sign in name), delimiter) for name in header]
    write_cells([_format([name], rival) for name, rival in zip(header, rivals, strict=True)])
    yield write


def _format(column: Sequence[Any], delimiter: str) -> Sequence[str]:
    """`column` may be an array."""
    if texts := share_texts(column):
        return texts
    column = as_list(column)
    kinds = set(map(type, column))
    if kinds <= {int, float} and "nan" not in (numbers := list(map(number_text, column))):
        return numbers
    if kinds == {str, NoneType}:
        column = [cell or "" for cell in column]
    elif kinds != {str}:
        column = [cell if type(cell) is str else cell_text(cell) for cell in column]
    cells = guard(column)
    joined = "".join(cells)
    if not any(sign in joined for sign in (delimiter, '"', "\r", "\n")):
        return cells
    return [
        quoted_cell(cell)
        if delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell
        else cell
        for cell in cells
    ]
