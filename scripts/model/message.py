"""A text of a corpus."""

from typing import NamedTuple


class Message(NamedTuple):
    text: str
    rating: float | None = None  # -2 to 2; a plain class is -1, 0 or 1
    mood: float | None = None  # its rating in the general domain, where the two are told apart
