"""Parquet, through pyarrow."""

import datetime
import pickle
import tempfile
import zoneinfo
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import SentilexError
from .cells import cell_text, encodable
from .content import Chunk, Content, WriteColumns, sampled

_CHUNK_ROWS = 4096
_ERRORS = (pa.ArrowException, ValueError, TypeError, OverflowError)
# Spark's timestamps are microseconds; as nanoseconds, years such as 9999 would overflow.
_SPARK_TIMES = {"coerce_int96_timestamp_unit": "us"}
# Spark would go by this copy of the old schema, and not see added columns.
_SPARK_SCHEMA = b"org.apache.spark.sql.parquet.row.metadata"


def read(stream: IO[bytes], name: str) -> Content:
    with _reading(name):
        file = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False, **_SPARK_TIMES)
        return _content(file.schema_arrow, file.iter_batches(_CHUNK_ROWS, use_threads=False), name)


def read_folder(name: str) -> Content:
    """Read the parts that Spark writes. A subfolder named `key=value` gives a column."""
    import pyarrow.dataset as ds

    options = {"format": ds.ParquetFileFormat(**_SPARK_TIMES), "partitioning": "hive"}
    with _reading(name):
        found = ds.dataset(name, **options)
        schemas = [found.schema, *(part.physical_schema for part in found.get_fragments())]
        schema = pa.unify_schemas(schemas, promote_options="permissive")
        parts = ds.dataset(name, schema, **options).get_fragments()
        batches = (
            batch
            for part in parts
            for batch in part.to_batches(schema, batch_size=_CHUNK_ROWS, use_threads=False)
        )
        return _content(schema, batches, name)


def _content(schema: Any, batches: Iterable[Any], name: str) -> Content:
    header = _flat(pa.Table.from_batches([], schema)).column_names
    chunks, sample = sampled(_chunks(batches, name))
    return Content(
        header, chunks, sample, unit="row", original_header=schema.names, arrow_schema=schema
    )


def _chunks(batches: Iterable[Any], name: str) -> Iterator[Chunk]:
    start = 1
    with _reading(name):
        for batch in batches:
            table = pa.Table.from_batches([batch])
            rows = list(map(list, zip(*map(_cells, _flat(table).columns), strict=True)))
            originals: Sequence[Sequence[Any]] = rows
            types = table.schema.types
            if any(pa.types.is_struct(kind) or _exact(kind) != kind for kind in types):
                exact = [column.cast(_exact(column.type)).to_pylist() for column in table.columns]
                originals = list(zip(*exact, strict=True))
            yield Chunk(range(start, start + len(rows)), rows, originals)
            start += len(rows)


def _flat(table: Any) -> Any:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table


def _cells(column: Any) -> list[Any]:
    """pyarrow would need pandas for nanoseconds, and a time-zone database even for UTC."""
    cells = column.cast(_retyped(column.type, _in_microseconds), safe=False).to_pylist()
    if not pa.types.is_timestamp(column.type) or not column.type.tz:
        return cells
    zone = _zone(column.type.tz)
    return [cell and cell.replace(tzinfo=datetime.UTC).astimezone(zone) for cell in cells]


def _zone(name: str) -> datetime.tzinfo | None:
    try:
        if name[0] in "+-":
            return datetime.datetime.strptime(name, "%z").tzinfo
        return zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError):
        return datetime.UTC  # The instant is the same.


def _in_microseconds(kind: Any) -> Any:
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us")
    return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")


def _exact(kind: Any) -> Any:
    """The type with times as their counts of units, from which they can be written back."""
    return _retyped(kind, lambda _: pa.int64())


def _retyped(kind: Any, change: Callable[[Any], Any]) -> Any:
    """The type with `change` applied to each time in it, at any depth."""

    def field(inner: Any) -> Any:
        return inner.with_type(_retyped(inner.type, change))

    if pa.types.is_timestamp(kind) or pa.types.is_duration(kind) or pa.types.is_time64(kind):
        return change(kind)
    if pa.types.is_struct(kind):
        return pa.struct(map(field, kind))
    if pa.types.is_map(kind):
        return pa.map_(field(kind.key_field), field(kind.item_field))
    if pa.types.is_list(kind):
        return pa.list_(field(kind.value_field))
    return pa.large_list(field(kind.value_field)) if pa.types.is_large_list(kind) else kind


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except SentilexError:
        raise
    except (*_ERRORS, OSError) as error:
        raise SentilexError(
            f"{name}: not a readable Parquet file ({str(error).strip()}). Export it again."
        ) from None


@contextmanager
def writer(
    stream: IO[bytes], header: Sequence[str], name: str, source_schema: Any
) -> Iterator[WriteColumns]:
    """`source_schema`, if the rows came from Parquet, gives the types of the first columns.

    The last row can still change another column's type, so batches wait in a temporary file.
    """
    declared = pa.schema([]) if source_schema is None else source_schema
    types = declared.types + [pa.null()] * (len(header) - len(declared))
    notes = {key: note for key, note in (declared.metadata or {}).items() if key != _SPARK_SCHEMA}
    with tempfile.TemporaryFile() as spool:

        def write(columns: Sequence[Sequence[Any]]) -> None:
            for index, column in enumerate(columns):
                if index >= len(declared):
                    types[index] = _widen(types[index], column)
            pickle.dump(columns, spool)

        yield write
        end = spool.tell()
        spool.seek(0)
        schema = pa.schema(list(zip(map(encodable, header), types, strict=True)), notes or None)
        try:
            with pq.ParquetWriter(stream, schema) as file:
                while spool.tell() < end:
                    arrays = list(map(_array, pickle.load(spool), types))
                    file.write_batch(pa.record_batch(arrays, schema=schema))
        except _ERRORS as error:
            raise SentilexError(
                f"{name}: Parquet cannot hold these values ({error}). Write .jsonl instead."
            ) from None


def _widen(so_far: Any, column: Sequence[Any]) -> Any:
    """A type that also holds this column; text where there is none."""
    kinds = set(map(type, column)) - {type(None)}
    if str in kinds or (len(kinds) > 1 and kinds != {int, float}):
        return pa.string()
    try:
        schemas = [pa.schema({"cell": kind}) for kind in (so_far, pa.array(column).type)]
        kind = pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except _ERRORS:
        return pa.string()
    return pa.string() if "struct<>" in str(kind) else kind  # Parquet has no empty struct.


def _array(column: Sequence[Any], kind: Any) -> Any:
    if kind == pa.string():
        column = [None if cell is None else encodable(cell_text(cell)) for cell in column]
    return pa.array(column, kind)
