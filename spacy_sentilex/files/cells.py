"""One cell as a text, a number or a label."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, cast

from .names import fold, label_names

Label = Literal["positive", "negative", "neutral"]

# Python reads 1_0 as ten; a space in place of the underscore makes it fail.
_NUMBER_SIGNS = str.maketrans(",٫．，−–－＋_", "....---+ ", "\u200e\u200f\u061c")


def cell_text(cell: object) -> str:
    """None and NaN are empty, and nested values are JSON."""
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, dict | list):
        return to_json(cell)
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "backslashreplace")
    return str(cell)


def as_list(column: Sequence[Any]) -> Sequence[Any]:
    """An array's cells as Python's own values. Any other column stays as it is."""
    return column.tolist() if hasattr(column, "tolist") else column


def is_filled(cell: object) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def encodable(text: str) -> str:
    """Spell out lone surrogates, which UTF-8 cannot hold."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def parse_number(cell: object) -> float | None:
    """The finite number in a cell, or None. A comma is always a decimal mark."""
    try:
        number = float(cell_text(cell).translate(_NUMBER_SIGNS))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def parse_label(cell: object) -> Label | None:
    """The class that a cell names in words, or None."""
    return _label(cell) if isinstance(cell, str) else None


@lru_cache(maxsize=256)
def _label(text: str) -> Label | None:
    return cast("Label | None", label_names().get(fold(text)))


def _json_value(value: Any) -> Any:
    if hasattr(value, "isoformat"):
        return value.isoformat()
    return value.tolist() if hasattr(value, "tolist") else cell_text(value)


to_json = json.JSONEncoder(ensure_ascii=False, default=_json_value).encode
