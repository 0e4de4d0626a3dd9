"""Recognise repeated messages in a stream, in eight bytes for each distinct one."""

import hashlib
from collections.abc import Sequence

import numpy as np

from ..arrays import Array


def text_key(text: str) -> str:
    """Names a text without holding it."""
    collapsed = " ".join(text.split()).encode("utf-8", "surrogatepass")
    return hashlib.sha1(collapsed, usedforsecurity=False).hexdigest()[:16]


def text_hashes(texts: Sequence[str], seed: int = 0) -> Array:
    """Uniform 64-bit numbers, equal for texts that differ only in white space."""
    keys = "".join([text_key(f"{seed} {text}") for text in texts])
    return np.frombuffer(bytes.fromhex(keys), ">u8").astype(np.uint64)


class Seen:
    """A set of hashes as sorted runs, each under half as long as the one before."""

    def __init__(self) -> None:
        self._runs: list[Array] = []

    def add(self, hashes: Array) -> Array:
        """Take in the hashes, and return the positions of those met for the first time."""
        new, positions = np.unique(hashes, return_index=True)
        for run in self._runs:
            absent = run.take(run.searchsorted(new), mode="clip") != new
            new, positions = new[absent], positions[absent]
        while self._runs and len(self._runs[-1]) <= 2 * len(new):
            new = np.concatenate([self._runs.pop(), new])
            new.sort(kind="stable")  # which merges two sorted runs in linear time
        if len(new):
            self._runs.append(new)
        return np.sort(positions)
