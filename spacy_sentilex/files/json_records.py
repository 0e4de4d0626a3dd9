"""JSON Lines, a JSON array, and an object that wraps one."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from ..errors import SentilexError
from .cells import to_json
from .columns import Columns
from .content import SAMPLE_ROWS, Chunk, Content, WriteColumns, sampled
from .names import names_text
from .nesting import Fields, Record
from .options import ReadOptions
from .parts import choose_part
from .source import Source

_DECODER = json.JSONDecoder(strict=False)
_NOT_SPACE = re.compile(r"\S")
_MAX_WRAPPING = 8  # objects around the list of rows


def read_lines(source: Source) -> Content:
    """Read twice, because a key may first appear on the last line."""
    fields = Fields()
    source.rewound()
    for _, records in _line_records(source):
        fields.add(records)
        fields.check_size(source.name)
    source.rewound()
    chunks = (fields.chunk(numbers, records) for numbers, records in _line_records(source))
    return _content(fields, chunks, "line")


def read_document(source: Source, options: ReadOptions) -> Content:
    """Read the whole file into memory. It may hold several values, as JSON Lines does."""
    values = _values(source.text(), source.name)
    items = [item for value in values for item in (value if type(value) is list else [value])]
    whole = _listed(items, source.name)
    is_record = _has_text(whole, options) and options.sheet is None
    is_one_object = len(values) == 1 and type(values[0]) is dict
    if is_record and not is_one_object:
        return whole
    # Several wrappers are the pages of one answer.
    lists: dict[str, list[Any]] = {}
    for wrapper in items:
        for path, inner in _lists(wrapper) if type(wrapper) is dict else ():
            lists.setdefault(path, []).extend(inner)
    parts = {path: _listed(inner, source.name) for path, inner in lists.items()}
    has_rows = any(part.has_header and _has_text(part, options) for part in parts.values())
    is_wrapper = is_one_object and not is_record
    # Records have lists too, of their tags or their links.
    if not parts or not (has_rows or is_wrapper or options.sheet):
        return whole
    path = choose_part(parts, "list", source.name, options)
    return replace(parts[path], part=f"list {path!r}", unread="the object around that list")


def _has_text(content: Content, options: ReadOptions) -> bool:
    columns = Columns(content.header, content.sample)
    if options.column is None and not any(map(names_text, content.header)):
        return False  # A lone column of any name would pass for the text.
    return bool(columns.text(options.column))


def _content(fields: Fields, chunks: Iterator[Chunk], unit: str) -> Content:
    return Content(
        fields.header() or ["text"],
        *sampled(chunks),
        unit=unit,
        original_header=fields.top_level or ["text"],
    )


def _listed(items: list[Any], name: str) -> Content:
    """A list of objects, or of texts."""
    for number, item in enumerate(items, 1):
        if type(item) is list:
            raise SentilexError(
                f'{name}, record {number}: a list is no row. Use one like {{"text": "good"}}.'
            )
    records = [item if type(item) is dict else {"text": item} for item in items]
    fields = Fields()
    fields.add(records)
    fields.check_size(name)
    numbers = range(1, len(records) + 1)
    cuts = (slice(start, start + SAMPLE_ROWS) for start in range(0, len(records), SAMPLE_ROWS))
    content = _content(fields, (fields.chunk(numbers[c], records[c]) for c in cuts), "record")
    return replace(content, has_header=dict in map(type, items))


def _lists(wrapper: Record, depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """Each list that could be rows, under its dotted name."""
    for key, value in wrapper.items():
        if type(value) is list and list not in map(type, value):
            yield key, value
        elif type(value) is dict and depth < _MAX_WRAPPING:
            yield from ((f"{key}.{path}", items) for path, items in _lists(value, depth + 1))


def _values(text: str, name: str) -> list[Any]:
    values, end = [], 0
    try:
        while start := _NOT_SPACE.search(text, end):
            value, end = _DECODER.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        place = f"{name}, line {error.lineno}" if hasattr(error, "lineno") else name
        raise SentilexError(
            f"{place}: invalid JSON ({getattr(error, 'msg', error)}). Export it again."
        ) from None
    return values


def _line_records(source: Source) -> Iterator[tuple[list[int], list[Record]]]:
    for block in source.blocks():
        numbers, records = [], []
        for number, line in enumerate(block.lines, block.first_line):
            if line.isspace():
                continue
            try:
                record = _DECODER.decode(line)
                if not isinstance(record, dict):
                    raise ValueError("not an object")
            except (ValueError, RecursionError) as error:
                raise SentilexError(
                    f"{source.name}, line {number}: invalid JSON Lines "
                    f"({getattr(error, 'msg', error)}). Put one whole object on each line, such "
                    'as {"text": "good"}, or give --format json.'
                ) from None
            numbers.append(number)
            records.append(record)
        yield numbers, records


@contextmanager
def writer(stream: IO[bytes], header: Sequence[str], as_array: bool) -> Iterator[WriteColumns]:
    is_empty = True

    def write(columns: Sequence[Sequence[Any]]) -> None:
        nonlocal is_empty
        rows = zip(*map(_finite, columns), strict=True)
        records = [to_json(dict(zip(header, row, strict=True))) for row in rows]
        if as_array:
            text = ("[\n" if is_empty else ",\n") + ",\n".join(records)
        else:
            text = "\n".join(records) + "\n"
        is_empty = False
        # This spells a lone surrogate exactly as JSON escapes it.
        stream.write(text.encode("utf-8", "backslashreplace"))

    yield write
    if as_array:
        stream.write(b"[]\n" if is_empty else b"\n]\n")


def _finite(column: Sequence[Any]) -> list[Any]:
    """JSON has no NaN or infinity."""
    return [
        None if isinstance(cell, float) and not math.isfinite(cell) else cell for cell in column
    ]
