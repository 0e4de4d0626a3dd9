"""Dataclasses of arrays, strings and JSON values as bytes that are read in place.

The layout is a line of JSON that lists each part's name, form, type and shape, and then the parts.
Nothing is compressed, so nothing grows when opened; nothing is pickled, so nothing runs.
"""

import json
import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import numpy as np

from ..arrays import Array

T = TypeVar("T")
_ALIGNMENT = 16


def _bytes_of(text: str) -> Array:
    return np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)


def _flatten(value: Any, path: str) -> Iterator[tuple[str, str, Array]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _flatten(getattr(value, field.name), f"{path}/{field.name}")
    elif isinstance(value, np.ndarray):
        yield path, "array", value
    elif isinstance(value, list | tuple):
        yield path, "lines", _bytes_of("".join(line + "\n" for line in value))
    elif isinstance(value, str):
        yield path, "text", _bytes_of(value)
    elif value is not None:
        yield path, "json", _bytes_of(json.dumps(value))


def _padded(data: bytes) -> bytes:
    return data + b"\0" * (-len(data) % _ALIGNMENT)


def encode(value: Any) -> bytes:
    parts = list(_flatten(value, ""))
    header = [[path, form, array.dtype.str, array.shape] for path, form, array in parts]
    blocks = [json.dumps(header).encode() + b"\n", *(array.tobytes() for _, _, array in parts)]
    return b"".join(map(_padded, blocks))


def _read(form: str, array: Array) -> Any:
    if form == "array":
        return array
    text = str(array.data, "utf-8", "surrogatepass")
    if form == "lines":
        return tuple(text.split("\n")[:-1])  # unlike a list, the garbage collector skips it
    return text if form == "text" else json.loads(text)


def _assemble(kind: Any, values: dict[str, Any], path: str) -> Any:
    found = {}
    for field in fields(kind):
        name = f"{path}/{field.name}"
        if is_dataclass(field.type) and any(key.startswith(f"{name}/") for key in values):
            found[field.name] = _assemble(field.type, values, name)
        elif name in values:
            found[field.name] = values[name]
    return kind(**found)


def decode(kind: type[T], data: bytes) -> T:
    offset, values = data.index(b"\n") + 1, {}
    for path, form, type_code, shape in json.loads(data[:offset]):
        offset += -offset % _ALIGNMENT
        array = np.frombuffer(data, np.dtype(type_code), math.prod(shape), offset).reshape(shape)
        values[path], offset = _read(form, array), offset + array.nbytes
    return _assemble(kind, values, "")
