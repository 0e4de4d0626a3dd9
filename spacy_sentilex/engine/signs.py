"""Words and phrases that show a topic."""

from __future__ import annotations


class Hint:
    """What a sign adds to one topic's log odds. A term that `names` the topic is enough alone."""

    def __init__(self, topic: int, weight: float, names: bool) -> None:
        self.topic = topic
        self.weight = weight
        self.names = names


class Sign:
    """A word, or the words of a phrase so far. A further word's own sign leads to the next."""

    def __init__(self) -> None:
        self.hints: list[Hint] = []
        self.following: dict[Sign, Sign] | None = None
