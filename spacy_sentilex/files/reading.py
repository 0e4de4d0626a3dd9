"""Open a file, a Parquet folder or standard input as a table."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

from ..errors import SentilexError
from . import delimited, json_records
from .content import Chunk, Content
from .formats import extension_of, known_format, require_format
from .layout import Layout
from .options import ReadOptions
from .source import Source
from .table import Table

_DEFAULTS = ReadOptions()
# How each format starts, for input that has no name to go by. The first match counts.
_STARTS = {
    "xlsx": rb"PK\x03\x04",
    "parquet": rb"PAR1[\0-\x1f]",
    "jsonl": rb'(\xef\xbb\xbf)?\s*\{\s*"[^\n]*\}\s*\n\s*\{',
    "json": rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*\[\s*"[^"]*"\s*(,|\]\s*\Z)',
}
_ARRAY_START = rb"(\xef\xbb\xbf)?\s*\["


@contextmanager
def open_table(
    source: str | Path,
    options: ReadOptions = _DEFAULTS,
    *,
    headerless: Sequence[str] | None = None,
) -> Iterator[Table]:
    """Open a file, a folder of Parquet files, or standard input for "-".

    `headerless` names the columns of a file that turns out to have no header.
    """
    path = str(source)
    with ExitStack() as stack:
        if _is_parquet_folder(path):
            require_format("parquet", path)
            from . import parquet

            table = Table(path, "parquet", parquet.read_folder(path), None, options.column)
        else:
            opened = Source(path, options.encoding, stack)
            format, content = _read(opened, options, Layout(options.column, headerless))
            table = Table(path, format, content, opened, options.column)
        if options.sheet is not None and not table.content.part:
            raise SentilexError(f"{table.name} has no sheets. Leave out --sheet.")
        yield table
    if options.announce and (summary := table.summary()):
        options.announce(summary)


def read_texts(source: str | Path, options: ReadOptions = _DEFAULTS) -> Iterator[str]:
    """Yield the text of each row."""
    with open_table(source, options) as table:
        index = table.find("text")
        for batch in table.batches(1000):
            yield from table.texts(batch, index)


def _is_parquet_folder(path: str) -> bool:
    if path == "-" or not os.path.isdir(path):
        return False
    return any(
        entry.suffix == ".parquet" or ("=" in entry.name and entry.is_dir())
        for entry in Path(path).iterdir()
    )


def _read(source: Source, options: ReadOptions, layout: Layout) -> tuple[str, Content]:
    """The format, and the content."""
    name = source.name
    spelling = options.format or extension_of(name)
    is_unnamed = not options.format and source.size is None and not known_format(spelling)
    if is_unnamed:
        start = source.start()
        spelling = next((f for f, pattern in _STARTS.items() if re.match(pattern, start)), "txt")
    format = require_format(spelling, name, is_input=True)
    if format == "jsonl" and re.match(_ARRAY_START, source.start()):
        format = "json"
    if format == "xlsx":
        from . import excel

        return format, excel.read(source.rewound(), name, options, layout)
    if format == "parquet":
        from . import parquet

        return format, parquet.read(source.rewound(), name)
    if format == "json":
        return format, json_records.read_document(source, options)
    if format == "jsonl":
        return format, json_records.read_lines(source)
    later = source.blocks()
    first = next(later)
    blocks = chain([first], later)
    if format == "txt" and (layout.headerless or options.delimiter):
        format = "tsv"
    elif format == "txt" and not options.format:
        format = delimited.table_format(first.lines, layout, needs_name=not is_unnamed) or "txt"
    if format != "txt":
        return format, delimited.read(blocks, name, format, options, layout)
    chunks = (
        Chunk(range(line, line + len(lines)), [[text.rstrip("\r\n")] for text in lines])
        for line, lines, *_ in blocks
    )
    return format, Content(["text"], chunks, [], has_header=False)
