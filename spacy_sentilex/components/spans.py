"""`doc.spans["negation"]`: written from the analysis, and read back for the user's changes."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup

from .record import DocRecord, Offsets

NEGATION_LABEL = "NEGATION"
# How spaCy stores a span: id, kb_id, label, its range of tokens and its range of characters.
_STORED_SPAN = struct.Struct(">QQQllll")


def _is_in_place(span: Span) -> bool:
    return not len(span) or (span[0].idx, span[-1].idx + len(span[-1])) == offsets_of(span)


def offsets_of(span: Span) -> Offsets:
    return span.start_char, span.end_char


def _as_held(group: SpanGroup) -> list[Span]:
    return [SpanGroup.__getitem__(group, index) for index in range(len(group))]


def placed(group: SpanGroup) -> list[Span]:
    """The spans on their characters, whatever tokens have been merged or split since."""
    with suppress(IndexError):  # spaCy gives no span that a merge has left past the Doc's end
        spans = _as_held(group)
        if all(map(_is_in_place, spans)):
            return spans
    stored = map(_STORED_SPAN.unpack, srsly.msgpack_loads(SpanGroup.to_bytes(group))["spans"])
    found = (
        group.doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
        for span_id, kb_id, label, _, _, start, end in stored
    )
    return [span for span in found if span is not None]


class AnchoredSpans(SpanGroup):
    """Spans that stay on their characters when tokens are merged or split, as spaCy's do not."""

    def _bytes_of(self, spans: list[Span]) -> bytes:
        return SpanGroup(self.doc, name=self.name, attrs=self.attrs, spans=spans).to_bytes()

    def __getitem__(self, index: int) -> Span:
        with suppress(IndexError):
            if _is_in_place(span := super().__getitem__(index)):
                return span
        return placed(self)[index]

    def __iter__(self) -> Iterator[Span]:
        return iter(placed(self))

    def __delitem__(self, index: int) -> None:
        # spaCy 3.8 deletes the span before this one.
        spans = placed(self)
        del spans[index]
        self.from_bytes(self._bytes_of(spans))

    def to_bytes(self) -> bytes:
        return self._bytes_of(placed(self))

    def copy(self, *arguments: Any, **options: Any) -> SpanGroup:
        plain = super().copy(*arguments, **options)
        return AnchoredSpans(plain.doc, name=plain.name, attrs=plain.attrs, spans=list(plain))


def _on_tokens(doc: Doc, scopes: Iterable[Offsets]) -> set[Offsets]:
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in scopes)
    return {offsets_of(span) for span in spans if span is not None}


def _inside(scopes: Iterable[Offsets], outer: Offsets) -> list[Offsets]:
    return sorted((start, end) for start, end in scopes if outer[0] <= start and end <= outer[1])


def write_scopes(doc: Doc, key: str, record: DocRecord) -> None:
    analysis, group = record.analysis, AnchoredSpans(doc, name=key)
    record.scopes = []
    for terms in analysis.negations:
        place = analysis.offsets(terms.start, terms.end)
        scopes = [(place.start, place.end)]
        if record.cleared:
            for cleared in _on_tokens(doc, scopes) & record.cleared:
                scopes = _inside(record.added, cleared) or scopes  # the user narrowed it
        for start, end in scopes:
            span = doc.char_span(start, end, NEGATION_LABEL, alignment_mode="expand")
            if span is not None:
                group.append(span)
                record.scopes.append((span.start_char, span.end_char))
    doc.spans.data[key] = group


def note_changed_scopes(doc: Doc, key: str, record: DocRecord) -> None:
    """Keep on the record which spans the user has taken away or added since they were written."""
    group = doc.spans.data.get(key, ())
    if record.scopes is None or not (record.scopes or len(group)):
        return
    with suppress(IndexError):  # see `placed`
        if [offsets_of(span) for span in _as_held(group)] == record.scopes:
            return
    found = [offsets_of(span) for span in placed(group)] if len(group) else []
    # A merge may have widened a span, which is no change.
    written, now = _on_tokens(doc, record.scopes), _on_tokens(doc, found)
    gone, new = written - now, now - written
    withdrawn = {scope for outer in gone for scope in _inside(record.added, outer)}
    record.cleared, record.added = (
        (record.cleared - new) | (gone - record.added),
        (record.added - withdrawn) | (new - record.cleared),
    )
    record.scopes = found
