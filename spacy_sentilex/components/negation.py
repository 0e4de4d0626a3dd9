"""negation_scope."""

from spacy.tokens import Doc

from ..engine.pipeline import Engine
from .record import DocRecord
from .spans import NEGATION_LABEL, offsets_of, placed, write_scopes
from .stage import Stage


class NegationScope(Stage):
    stage, fields = "negation", ("negated",)

    def process(self, doc: Doc) -> None:
        given = doc.spans.data.get(self._spans_key)
        is_first_run = given and ((old := self.record(doc)) is None or old.scopes is None)
        super().process(doc)
        if given and is_first_run and (record := self.record(doc)):
            # Spans with our label are an earlier run's, on a Doc that was stored or joined.
            added = (offsets_of(span) for span in placed(given) if span.label_ != NEGATION_LABEL)
            record.added = frozenset(added).difference(record.scopes or ())
            super().process(doc)

    def write(self, doc: Doc, record: DocRecord, engine: Engine) -> None:
        write_scopes(doc, self._spans_key, record)
