"""Write a new table, or an input table with more columns."""

import codecs
import gzip
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, cast

from ..errors import SentilexError
from . import delimited, json_records
from .atomic import atomic_path, is_device, reporting_full_disk
from .cells import as_list
from .content import WriteColumns
from .formats import extension_of, is_gzip_name, known_format, require_format
from .names import fold, unique_names
from .overwriting import would_replace
from .table import Batch, Table

_STANDARD_OUTPUT = (None, "-", "/dev/stdout")
_JSON_FORMATS = {"json", "jsonl"}


class TableWriter:
    """Made by `write_table`."""

    def __init__(self, columns: list[str], write: WriteColumns) -> None:
        self.columns = columns
        self._write = write

    def write(self, rows: Iterable[Sequence[Any]]) -> None:
        if columns := list(zip(*rows, strict=True)):
            self._write(columns)


class TableExtender:
    """Made by `extend_table`. `columns` has the added columns under their final names."""

    def __init__(self, columns: list[str], write: WriteColumns, as_original: bool) -> None:
        self.columns = columns
        self._write = write
        self._as_original = as_original

    def write(self, batch: Batch, added_columns: Sequence[Any]) -> None:
        """Write a batch with one list or array for each added column."""
        rows = batch.originals if self._as_original else batch.rows
        self._write([*zip(*rows, strict=True), *added_columns])


@contextmanager
def write_table(
    target: str | Path | None, columns: Sequence[str], *, format: str | None = None
) -> Iterator[TableWriter]:
    """Write a file atomically, or standard output for None and "-".

    `format` applies where the target has no known extension.
    """
    header = unique_names(columns)
    with _output(target, header, _output_format(target, format, "tsv"), None) as write:
        yield TableWriter(header, write)


@contextmanager
def extend_table(
    table: Table, target: str | Path | None, added: Sequence[str], format: str | None = None
) -> Iterator[TableExtender]:
    """Like `write_table`, for every row and column of `table` followed by the `added` columns.

    The target may be the table's own file only if nothing in that file would be lost.
    """
    stream_format = {"csv": "csv", "json": "jsonl", "jsonl": "jsonl"}.get(table.format, "tsv")
    format = _output_format(target, format, stream_format)
    _check_nothing_is_lost(table, target, format)
    # Output of the input's kind keeps its nesting and its types.
    is_same_kind = format == table.format or {format, table.format} == _JSON_FORMATS
    original = table.content.original_header if is_same_kind else None
    columns = original or table.columns
    # Spreadsheets and SQL engines take "Polarity" and "polarity" for one name.
    taken = set(map(fold, columns))
    names = [f"sentilex_{name}" if fold(name) in taken else name for name in added]
    header = unique_names(columns + names)
    with _output(target, header, format, table.content.arrow_schema) as write:
        yield TableExtender(header, write, bool(original))


def _check_nothing_is_lost(table: Table, target: str | Path | None, format: str) -> None:
    if not would_replace(target, table.path):
        return
    if target in _STANDARD_OUTPUT or table.size is None:
        lost = "what it holds"
    elif table.format == "xlsx":
        lost = "its formulas, its formatting and any other sheet"
    elif format != table.format and not {format, table.format} <= {"txt", "tsv"}:
        lost = f"its format, {table.format}"
    elif not (lost := table.content.unread):
        return
    raise SentilexError(f"Writing over {table.name} would lose {lost}. Name another output.")


def _output_format(target: str | Path | None, given: str | None, stream_format: str) -> str:
    if target in _STANDARD_OUTPUT:
        return require_format(given or stream_format, "standard output")
    name = str(target)
    extension = extension_of(name)
    fallback = stream_format if is_device(name) else extension
    return require_format(known_format(extension) or given or fallback, name)


@contextmanager
def _output(
    target: str | Path | None, header: list[str], format: str, arrow_schema: Any
) -> Iterator[WriteColumns]:
    is_stdout = target is None or str(target) in _STANDARD_OUTPUT
    name = "standard output" if is_stdout else str(target)
    stream: IO[bytes]
    with reporting_full_disk(name), ExitStack() as stack:
        if is_stdout:
            sys.stdout.flush()
            stream = sys.stdout.buffer
            stack.callback(stream.flush)
        else:
            stream = stack.enter_context(open_output(name))
        if format == "csv" and not is_stdout and not is_device(name):
            stream.write(codecs.BOM_UTF8)  # Without it, Excel reads Arabic as Latin letters.
        write = stack.enter_context(_writer(stream, header, name, format, arrow_schema))
        takes_arrays = format not in ("xlsx", "parquet", *_JSON_FORMATS)
        yield write if takes_arrays else lambda columns: write(list(map(as_list, columns)))


@contextmanager
def open_output(name: str) -> Iterator[IO[bytes]]:
    """A file that appears whole or not at all, gzipped if its name says so."""
    with atomic_path(name) as path, path.open("wb") as stream:
        if not is_gzip_name(name):
            yield stream
            return
        # The level is the gzip command's. Without a name or a time, equal runs give equal files.
        with gzip.GzipFile("", "wb", 6, stream, mtime=0) as zipped:
            yield cast("IO[bytes]", zipped)


def _writer(
    stream: IO[bytes], header: list[str], name: str, format: str, arrow_schema: Any
) -> AbstractContextManager[WriteColumns]:
    if format in ("xlsx", "parquet") and is_gzip_name(name):
        raise SentilexError(f"{name}: .{format} files are compressed already. Leave out .gz.")
    if format == "xlsx":
        from . import excel

        return excel.writer(stream, header, name)
    if format == "parquet":
        from . import parquet

        return parquet.writer(stream, header, name, arrow_schema)
    if format in _JSON_FORMATS:
        return json_records.writer(stream, header, as_array=format == "json")
    return delimited.writer(stream, header, "," if format == "csv" else "\t")
