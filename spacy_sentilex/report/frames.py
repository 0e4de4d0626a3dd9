"""Read a pandas or polars frame as a table, without importing either."""

from collections.abc import Iterator
from typing import Any

from ..errors import SentilexError
from ..files import Table
from ..files.content import SAMPLE_ROWS, Chunk, Content, Row, sampled


def _rows(part: Any) -> list[Row]:
    if hasattr(part, "iloc"):
        return part.astype(object).where(part.notna(), None).to_numpy().tolist()
    return list(map(list, part.rows()))


def _chunks(frame: Any) -> Iterator[Chunk]:
    by_position = getattr(frame, "iloc", frame)
    for start in range(0, len(frame), SAMPLE_ROWS):
        rows = _rows(by_position[start : start + SAMPLE_ROWS])
        yield Chunk(range(start + 1, start + 1 + len(rows)), rows)


def frame_table(frame: Any, column: str | None) -> Table:
    """`column` names the text column. Rows are numbered from 1."""
    if type(frame).__name__ != "DataFrame" and not hasattr(type(frame), "itertuples"):
        raise SentilexError(
            f"Give a file's path, or a pandas or polars DataFrame, not a {type(frame).__name__}."
        )
    if hasattr(frame, "iloc"):
        # A named index, such as the dates, is a column to the reader.
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
    elif not hasattr(type(frame), "rows"):
        raise SentilexError("This DataFrame is not from pandas or polars. Convert it to either.")
    chunks, sample = sampled(_chunks(frame))
    content = Content(list(map(str, frame.columns)), chunks, sample, unit="row")
    return Table("DataFrame", "frame", content, None, column)
