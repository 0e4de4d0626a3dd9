"""What passes between a table and the reader or writer of each format."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

Row = list[Any]
WriteColumns = Callable[[Sequence[Sequence[Any]]], None]
"""What each format's writer gives: a function that takes a batch, column by column."""

SAMPLE_ROWS = 1000
"""How many rows from the top show what each column holds."""


class Chunk(NamedTuple):
    lines: Sequence[int]
    """The number of the line, row or record at which each row starts."""
    rows: list[Row]
    originals: Sequence[Sequence[Any]] = ()
    """Each row as its own format holds it, where that differs: still nested, with exact times."""


@dataclass(frozen=True)
class Content:
    """Every row is as long as the header."""

    header: list[str]
    chunks: Iterator[Chunk]
    sample: list[Row]
    """The first rows, which `chunks` gives too."""
    has_header: bool = True
    unit: str = "line"
    original_header: list[str] | None = None
    arrow_schema: Any = None
    part: str = ""
    """Which sheet or list of the file this is, in words."""
    unread: str = ""
    """What else the file holds, in words: a copy of the rows would lack it."""


def sampled(chunks: Iterator[Chunk]) -> tuple[Iterator[Chunk], list[Row]]:
    """All the chunks, and their first rows."""
    head: list[Chunk] = []
    sample: list[Row] = []
    for chunk in chunks:
        head.append(chunk)
        sample += chunk.rows[: SAMPLE_ROWS - len(sample)]
        if len(sample) == SAMPLE_ROWS:
            break
    return chain(head, chunks), sample
