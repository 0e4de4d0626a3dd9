"""What a Doc made by `Span.as_doc` or `Doc.from_docs` has of the records of its sources.

spaCy drops the values of a Doc there, but copies those of its tokens and moves their offsets. So
each record is also kept as a value of the first character, whose offset then places its text.
"""

from bisect import bisect_right
from functools import cache
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from .record import DocKey, DocRecord


class Anchor:
    """It is never stored, since a piece of a text must not give away the rest."""

    __slots__ = ("record",)

    def __init__(self, record: DocRecord) -> None:
        self.record = record

    def __copy__(self) -> "Anchor":
        """The record as it is now. A component that runs later changes the first Doc alone."""
        self.record.token_table()  # once, and not for each sentence that is cut out
        frozen = DocRecord(self.record.analysis, {})
        vars(frozen).update(vars(self.record))
        return Anchor(frozen)

    def __deepcopy__(self, _: Any) -> "Anchor":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, ()


class Source(NamedTuple):
    """A record, and where its text lies in a Doc. That of a piece reaches past the piece's ends."""

    start: int
    end: int
    record: DocRecord


_SOURCES: WeakKeyDictionary[Doc, dict[str, list[Source]]] = WeakKeyDictionary()


@cache
def anchor_key(prefix: str) -> DocKey:
    return ("._.", f"{prefix}sentiment_anchor", 0, None)


def _anchor_keys(doc: Doc, prefix: str) -> list[DocKey]:
    start, keys = anchor_key(prefix)[:2], cast("dict[DocKey, Any]", doc.user_data)
    return [key for key in keys if type(key) is tuple and key[:2] == start]


def disinherit(doc: Doc, prefix: str) -> None:
    """For a Doc that gets a record of its own."""
    for key in _anchor_keys(doc, prefix):
        del doc.user_data[key]
    _SOURCES.pop(doc, None)


def _sources(doc: Doc, prefix: str) -> list[Source]:
    anchors = [(key[2], doc.user_data[key]) for key in _anchor_keys(doc, prefix)]
    sources, text = [], doc.text
    for start, anchor in anchors:
        if isinstance(anchor, Anchor):
            own = anchor.record.analysis.text
            # Where pieces were joined, other text may stand in the place of what was cut off.
            if own and text.startswith(own[max(-start, 0) : len(text) - start], max(start, 0)):
                sources.append(Source(start, start + len(own), anchor.record))
    return sorted(sources, key=lambda source: source.start)


def source_of(doc: Doc, prefix: str, start: int, end: int) -> Source | None:
    """The one that holds all of these characters, for a Doc with no record of its own."""
    if not doc.user_data:
        return None
    by_prefix = _SOURCES.setdefault(doc, {})
    if prefix not in by_prefix:
        by_prefix[prefix] = _sources(doc, prefix)
    sources = by_prefix[prefix]
    after = bisect_right(sources, start, key=lambda source: source.start)
    return sources[after - 1] if after and end <= sources[after - 1].end else None
