"""The check that every command passes before its work: no output replaces an input."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from pathlib import Path
from typing import Any

from ..errors import SentilexError
from ..files.overwriting import is_inside, would_replace

# Any other argument that names a file counts as an input, so that a new option is covered too.
_OUTPUTS = ("output", "dev_output", "added", "save_counts", "mistakes")
_TABLES = ("source", "corpora")
_SETTINGS_FILES = (".json", ".cfg")


def check_paths(arguments: Mapping[str, Any], kept: tuple[str, str] | None = None) -> None:
    """`kept` names an input and the output that keeps its content, and so may replace it."""
    outputs = {name: arguments[name] for name in _OUTPUTS if arguments.get(name) not in (None, "-")}
    for first, second in combinations(outputs.values(), 2):
        if os.path.realpath(first) == os.path.realpath(second) or would_replace(first, second):
            raise SentilexError(f"{first} is named for both outputs. Give two names.")
    if "output" not in outputs and any(would_replace("-", path) for _, path in _inputs(arguments)):
        raise SentilexError("Standard output goes into an input, which would be spoilt.")
    for output_name, output in outputs.items():
        for input_name, path in _inputs(arguments):
            if would_replace(output, path) and (input_name, output_name) != kept:
                raise SentilexError(f"{output} is also an input, and would be lost. Name another.")
            # A new file is harmless beside a model's, but would become part of a Parquet folder.
            is_part = input_name in _TABLES or (input_name == "model" and os.path.exists(output))
            if is_part and is_inside(output, path):
                raise SentilexError(f"{output} is inside the input {path}. Name another output.")


def _inputs(arguments: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, given in arguments.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if name in _OUTPUTS or not isinstance(value, str):
                continue
            path = value.partition("=")[2] if name == "resource" else value
            yield name, path
            if name in ("fallback", "config") and path.lower().endswith(_SETTINGS_FILES):
                yield from ((name, named) for named in _quoted_values(path))


def _quoted_values(path: str) -> list[str]:
    """Settings may name more inputs, such as an index or a lexicon."""
    if not os.path.isfile(path):
        return []
    return re.findall(r'"([^"\n]*)"', Path(path).read_text("utf-8", "replace"))
