"""Texts that a program hands over, in a list or a column of a frame."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from ..errors import SentilexError
from .cells import cell_text


def as_text(item: object, position: int) -> str:
    if isinstance(item, str):
        return item
    missing = isinstance(item, float | np.floating) and item != item
    if item is None or missing or type(item).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(item, Real | Decimal) and not isinstance(item, bool):
        return cell_text(item.item() if isinstance(item, np.generic) else item)
    raise SentilexError(f"Text {position} is of type {type(item).__name__}, not str.")


def check_iterable(texts: object) -> None:
    # A dict or a data frame would be read as its keys.
    if (
        isinstance(texts, str | bytes | Mapping)
        or hasattr(texts, "columns")
        or not isinstance(texts, Iterable)
    ):
        raise SentilexError(
            f"Give a list of texts, not a {type(texts).__name__}. For one text, use [text]."
        )


def as_texts(texts: Iterable[str | None]) -> list[str]:
    """A list of strings, in which None and NaN have become empty, and numbers their text."""
    check_iterable(texts)
    items: list[Any] = texts.to_pylist() if hasattr(texts, "to_pylist") else list(texts)
    if set(map(type, items)) <= {str}:
        return items
    return [as_text(item, position) for position, item in enumerate(items)]
