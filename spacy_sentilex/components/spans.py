"""`doc.spans["negation"]`: written from the analysis, and read back for the user's changes."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from .record import DocRecord, Offsets

NEGATION_LABEL = "NEGATION"


class AnchoredSpans(SpanGroup):
    """Spans that stay on their characters when tokens are merged or split, as spaCy's do not."""

    tokens = 0  # in the Doc, when the spans were last placed

    def _follow_tokens(self) -> None:
        doc = self.doc
        if len(doc) != self.tokens:
            self.tokens = len(doc)
            for index in range(len(self)):
                old = super().__getitem__(index)
                start, end = old.start_char, old.end_char
                span = doc.char_span(start, end, old.label, old.kb_id, alignment_mode="expand")
                if span is not None:
                    self[index] = span  # type: ignore[index]

    def __getitem__(self, index: int) -> Span:
        self._follow_tokens()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        self._follow_tokens()
        return super().__iter__()

    def to_bytes(self) -> bytes:
        self._follow_tokens()
        return super().to_bytes()

    def copy(self, *arguments: Any, **options: Any) -> SpanGroup:
        self._follow_tokens()
        return super().copy(*arguments, **options)


def write_scopes(doc: Doc, key: str, record: DocRecord) -> None:
    analysis, group = record.analysis, AnchoredSpans(doc, name=key)
    group.tokens, record.scopes = len(doc), []
    for terms in analysis.negations:
        place = analysis.offsets(terms.start, terms.end)
        span = doc.char_span(place.start, place.end, NEGATION_LABEL, alignment_mode="expand")
        if span is not None:
            group.append(span)
            record.scopes.append((span.start_char, span.end_char))
    doc.spans.data[key] = group


def _on_tokens(doc: Doc, scopes: list[Offsets]) -> set[Offsets]:
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in scopes)
    return {(span.start_char, span.end_char) for span in spans if span is not None}


def note_changed_scopes(doc: Doc, key: str, record: DocRecord) -> None:
    """Keep on the record which spans the user has taken away or added since they were written."""
    group = doc.spans.data.get(key, ())
    if record.scopes is None or not (record.scopes or len(group)):
        return
    found = [(span.start_char, span.end_char) for span in group]
    if found == record.scopes:
        return
    # A merge may have widened a span, which is no change.
    written, now = _on_tokens(doc, record.scopes), _on_tokens(doc, found)
    gone, new = written - now, now - written
    record.cleared, record.added = (
        (record.cleared - new) | (gone - record.added),
        (record.added - gone) | (new - record.cleared),
    )
    record.scopes = found
