"""negation_scope."""

from spacy.tokens import Doc

from ..engine.pipeline import Engine
from .record import DocRecord
from .spans import write_scopes
from .stage import Stage


class NegationScope(Stage):
    stage, fields = "negation", ("negated",)

    def write(self, doc: Doc, record: DocRecord, engine: Engine) -> None:
        write_scopes(doc, self._spans_key, record)
