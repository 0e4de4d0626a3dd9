"""What the three components before the scorer have in common."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

from spacy.tokens import Doc

from ..engine.pipeline import Engine
from ..engine.records import Term
from ..model.store import Model, default_model
from .base import EngineComponent
from .extensions import Attribute, token_attribute
from .record import DocRecord


class Stage(EngineComponent):
    """Leaves its result and its settings on the Doc's record, for the later components."""

    stage: ClassVar[str]
    fields: ClassVar[tuple[str, ...]]

    def __init__(self, name: str, prefix: str, settings: Mapping[str, Any]) -> None:
        super().__init__(name, prefix, settings)
        self._signature = json.dumps(self.settings)
        default_model()  # now, so that the first text does not wait for it

    def attributes(self) -> list[Attribute]:
        return [token_attribute(self.prefix, field) for field in self.fields]

    def engine_model(self) -> Model:
        return default_model()

    def write(self, doc: Doc, record: DocRecord, engine: Engine) -> None:
        raise NotImplementedError

    def process(self, doc: Doc) -> None:
        record = self.record(doc)
        stages = {} if record is None else record.stages
        stages[self.stage] = self._signature
        engine, edits = self.engine(stages), self.edits(doc, record)
        # A score's analysis stands until the scorer runs again, so that the two always agree.
        if record is None or not record.scored:
            record = self.analysed(doc, record, stages, engine, edits)
        self.write(doc, record, engine)
        record.tokens = None


def own_words(record: DocRecord, engine: Engine) -> list[Term]:
    """The record's words, for `engine` to annotate. Another engine's words are copied first."""
    words = record.analysis.words
    return words if record.origin is engine.origin else [w.with_cue(w.cue) for w in words]
