"""Numbers as text. Printing a float is slow, and scores of four decimals have few values."""

from functools import cache, lru_cache
from typing import Any

_STEPS = 10_000  # four decimals, as scores are written
_LEAST_ROWS = 1000  # fewer are printed sooner than the table is made

number_text = lru_cache(maxsize=2**14, typed=True)(repr)


@cache
def _step_texts() -> Any:
    import numpy as np

    return np.array([repr(step / _STEPS) for step in range(_STEPS + 1)], object)


def share_texts(column: Any) -> list[str] | None:
    """The `repr` of each cell, if this is a long array of shares from 0 to 1 in four decimals."""
    if len(column) < _LEAST_ROWS or getattr(column, "dtype", None) != "float64":
        return None
    if not 0 <= column.min() <= column.max() <= 1:
        return None
    steps = (column * _STEPS).round().astype(int)
    # As bytes, since -0.0 equals 0.0.
    if (steps / _STEPS).tobytes() != column.tobytes():
        return None
    texts: list[str] = _step_texts()[steps].tolist()
    return texts
