"""Tell a quoted cell of several lines from rows that two stray quotes have swallowed."""

import re
from collections.abc import Sequence

_DIGITS = re.compile(r"\d+")


def quoted_cell(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def unmistakable_row(cells: Sequence[str], delimiter: str) -> str:
    """The row of these written `cells`, with all of them quoted if it could pass for several."""
    row = delimiter.join(cells)
    if ("\n" in row or "\r" in row) and row.count(delimiter) >= 2 * (len(cells) - 1):
        return delimiter.join(cell if cell.startswith('"') else f'"{cell}"' for cell in cells)
    return row


def are_whole_rows(
    lines: Sequence[str], row: list[str], delimiter: str, block: Sequence[str]
) -> bool:
    """Whether `lines`, which parse as the one `row`, each look like a row of the same table.

    `block` is all the lines around them, themselves included.
    """
    width = len(row)
    split = [line.rstrip("\r\n").split(delimiter) for line in lines if line.strip()]
    if width < 2 or len(split) < 2 or any(len(cells) < width for cells in split):
        return False
    if "".join(lines).rstrip("\r\n") == delimiter.join(map(quoted_cell, row)):
        return False  # Stray quotes do not enclose every cell.
    if delimiter == "\t":
        return all(len(cells) == width for cells in split)
    # An id, a date or a rating beside the quoted cell recurs in the same place on every line.
    quoted = next(index for index, cell in enumerate(row) if "\n" in cell or "\r" in cell)
    for index in (*range(quoted), *range(quoted + 1 - width, 0)):
        if _DIGITS.search(row[index]) and all(_alike(row[index], cells[index]) for cells in split):
            return True
    # Failing that: no delimiter is a comma of prose, which a space follows, and no other cell
    # holds a quoted delimiter, which would show that the file's writer knows how to quote.
    if any(sum(not cell.startswith(" ") for cell in cells[1:]) != width - 1 for cells in split):
        return False
    sign = re.escape(delimiter)
    quoted_delimiter = re.compile(f'(?:^|{sign})"[^"]*{sign}[^"]*"')
    return not any(map(quoted_delimiter.search, block))


def _alike(cell: str, other: str) -> bool:
    return abs(len(cell) - len(other)) < 2 and _DIGITS.sub("0", cell) == _DIGITS.sub("0", other)
