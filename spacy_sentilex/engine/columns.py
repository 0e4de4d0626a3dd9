"""Columns of a model's numbers. Those of one table share its bytes, so a row is fetched at once."""

from typing import Final

from librt.strings import read_f32_le, read_i32_le
from mypy_extensions import i64


class FloatColumn:
    """`start` and `row_size` are in bytes."""

    def __init__(self, table: bytes, start: i64, row_size: i64) -> None:
        self._table: Final = table
        self._start: Final = start
        self._row_size: Final = row_size

    def __getitem__(self, row: i64) -> float:
        return read_f32_le(self._table, self._start + row * self._row_size)

    def part(self, row: i64, index: i64) -> float:
        """Where a row holds several numbers."""
        return read_f32_le(self._table, self._start + row * self._row_size + 4 * index)


class IntColumn:
    """`start` and `row_size` are in bytes."""

    def __init__(self, table: bytes, start: i64, row_size: i64) -> None:
        self._table: Final = table
        self._start: Final = start
        self._row_size: Final = row_size

    def __getitem__(self, row: i64) -> int:
        return read_i32_le(self._table, self._start + row * self._row_size)
