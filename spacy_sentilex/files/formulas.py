"""The apostrophe that stops a spreadsheet from running a CSV or TSV cell."""

import re
from collections.abc import Sequence

# Text that already starts with apostrophes gets one more, so that the guard can be undone.
_FORMULA = re.compile(r"'*[\t\r]*(?:[=@]|[+-](?![\d.,]*(?:[eE][+-]?\d+)?%?\Z))")
_FIRST_SIGNS = "'\t\r=@+-"
_SURE_SIGNS = ("@", "=")  # a cell that starts with one is spared the pattern
_SUSPECT = re.compile(f"\0[{_FIRST_SIGNS}]")
# An apostrophe after a letter starts no cell, and most apostrophes stand there.
_GUARD = re.compile(r"'(?<![^\W_]')[\t\r]*[=@+-]")


def guard(column: Sequence[str]) -> Sequence[str]:
    if not _SUSPECT.search("\0" + "\0".join(column)):
        return column
    return [
        "'" + cell
        if cell and cell[0] in _FIRST_SIGNS and (cell[0] in _SURE_SIGNS or _FORMULA.match(cell))
        else cell
        for cell in column
    ]


def may_be_guarded(text: str) -> bool:
    return _GUARD.search(text) is not None


def unguard(rows: list[list[str]]) -> None:
    for row in rows:
        index = 0  # `enumerate` would take as long as all the rest
        for cell in row:
            if cell and cell[0] == "'" and (cell[1:2] in _SURE_SIGNS or _FORMULA.match(cell)):
                row[index] = cell[1:]
            index += 1  # noqa: SIM113
