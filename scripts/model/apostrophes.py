"""Copies of French messages as hurried people type them, and as some exports leave them."""

from collections.abc import Iterable

from .message import Message

_NO_APOSTROPHES = str.maketrans("", "", "'’")


def without_apostrophes(messages: Iterable[Message]) -> list[Message]:
    """A copy of each message that has an apostrophe: "jai attendu", "cest nul"."""
    texts = ((message, message.text.translate(_NO_APOSTROPHES)) for message in messages)
    return [message._replace(text=text) for message, text in texts if text != message.text]
