"""Which format a name stands for, and whether its library is installed."""

import os
from importlib.util import find_spec

from ..errors import SentilexError

_FORMATS = ("txt", "csv", "tsv", "json", "jsonl", "xlsx", "parquet")
_ALIASES = {"ndjson": "jsonl", "text": "txt", "excel": "xlsx"}
_EXTRAS = {"xlsx": ("openpyxl", "excel"), "parquet": ("pyarrow", "parquet")}


def is_gzip_name(name: str) -> bool:
    return name.lower().endswith(".gz")


def extension_of(name: str) -> str:
    """The extension that tells the format: `.csv` for `reviews.csv.gz`."""
    return os.path.splitext(name[:-3] if is_gzip_name(name) else name)[1]


def known_format(spelling: str) -> str | None:
    """The format that an extension or an option's value names."""
    spelling = spelling.lower().lstrip(".")
    spelling = _ALIASES.get(spelling, spelling)
    return spelling if spelling in _FORMATS else None


def require_format(spelling: str, name: str, is_input: bool = False) -> str:
    format = known_format(spelling)
    if format is None:
        cause = f"the format {spelling!r} is not supported" if spelling else "it has no extension"
        way = "as the extension or with --format" if is_input else "as the extension"
        raise SentilexError(f"{name}: {cause}. Use one of {', '.join(_FORMATS)}, {way}.")
    if format in _EXTRAS:
        library, extra = _EXTRAS[format]
        if find_spec(library) is None:
            raise SentilexError(
                f"{name}: .{format} files need the {extra} extra. "
                f"Run: pip install 'spacy-sentilex[{extra}]'"
            )
    return format
