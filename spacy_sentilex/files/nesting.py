"""Nested JSON objects as dotted columns, such as `snippet.textOriginal`."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..errors import SentilexError
from .content import Chunk

Record = dict[str, Any]

_MAX_COLUMNS = 16_384  # as in Excel
# An object with more keys is keyed by data, such as ids. It stays one cell, as a deeper one does.
_MAX_NESTED_KEYS = 500
_MAX_DEPTH = 8


class Fields:
    """The keys that some records have, in the order in which they first appear."""

    def __init__(self, depth: int = 0) -> None:
        self._last_values: Record = {}
        self._objects: dict[str, Fields] = {}
        self._plain: set[str] = set()  # keys that hold something other than an object or null
        self._depth = depth

    @property
    def top_level(self) -> list[str]:
        return list(self._last_values)

    def add(self, records: Iterable[Record]) -> None:
        inner: dict[str, list[Record]] = {}
        for record in records:
            self._last_values.update(record)
            for key, value in record.items():
                if type(value) is dict:
                    inner.setdefault(key, []).append(value)
                elif value is not None:
                    self._plain.add(key)
        for key, objects in inner.items() if self._depth < _MAX_DEPTH else ():
            fields = self._objects.setdefault(key, Fields(self._depth + 1))
            if len(fields._last_values) <= _MAX_NESTED_KEYS:
                fields.add(objects)

    def check_size(self, name: str) -> None:
        if len(self._last_values) > _MAX_COLUMNS:
            raise SentilexError(
                f"{name}: the rows have over {_MAX_COLUMNS:,} different keys. "
                "Use the same keys in each."
            )

    def header(self) -> list[str]:
        names = []
        for key in self._last_values:
            inner = self._spread(key)
            if inner is None or key in self._plain:
                names.append(key)
            if inner:
                names += [f"{key}.{name}" for name in inner.header()]
        return names

    def chunk(self, numbers: Sequence[int], records: list[Record]) -> Chunk:
        keys = self.top_level or ["text"]
        originals = [list(map(record.get, keys)) for record in records]
        if not self._objects:
            return Chunk(numbers, originals, originals)
        return Chunk(numbers, list(map(list, zip(*self._columns(records), strict=True))), originals)

    def _spread(self, key: str) -> "Fields | None":
        """The fields under this key, if they become columns."""
        inner = self._objects.get(key)
        return inner if inner and 0 < len(inner._last_values) <= _MAX_NESTED_KEYS else None

    def _columns(self, records: list[Record]) -> list[list[Any]]:
        columns = []
        for key in self._last_values:
            values = [record.get(key) for record in records]
            inner = self._spread(key)
            if inner is None:
                columns.append(values)
                continue
            if key in self._plain:
                columns.append([None if type(value) is dict else value for value in values])
            columns += inner._columns([value if type(value) is dict else {} for value in values])
        return columns
