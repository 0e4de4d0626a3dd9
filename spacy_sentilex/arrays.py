"""NumPy helpers for the code around the engine, which itself uses none."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def with_room(array: Array, size: int) -> Array:
    """The array, or a copy padded with zeros if it is shorter than `size`."""
    if len(array) >= size:
        return array
    larger = np.zeros((size + size // 2, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
