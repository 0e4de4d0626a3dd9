"""What the user said about a file."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is None is worked out from the file. docs/files.md describes each option.

    `announce` is given one line that says what was read, once a table has been read to its end.
    """

    encoding: str | None = None
    delimiter: str | None = None
    column: str | None = None
    format: str | None = None
    sheet: str | None = None
    quotes: str | None = None
    announce: Callable[[str], object] | None = None
