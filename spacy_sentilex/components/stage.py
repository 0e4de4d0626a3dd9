"""What the three components before the scorer have in common."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

from spacy.tokens import Doc

from ..engine.pipeline import Engine
from ..engine.records import Term
from ..engine.words.annotate import prepare_tables
from ..model.store import Model, default_model
from ..model.tables import language_tables
from .base import EngineComponent
from .doc_values import users_labels
from .extensions import Attribute, token_attribute
from .inherited import Anchor
from .record import DocRecord


class Stage(EngineComponent):
    """Leaves its result and its settings on the Doc's record, for the later components."""

    stage: ClassVar[str]
    fields: ClassVar[tuple[str, ...]]

    def __init__(self, name: str, prefix: str, settings: Mapping[str, Any]) -> None:
        super().__init__(name, prefix, settings)
        self._signature = json.dumps(self.settings)
        self.prepare()

    def prepare(self) -> None:
        """Open now what the first text would wait for."""
        default_model()

    def attributes(self) -> list[Attribute]:
        return [token_attribute(self.prefix, field) for field in self.fields]

    def engine_model(self) -> Model:
        return default_model()

    def write(self, doc: Doc, record: DocRecord, engine: Engine) -> None:
        raise NotImplementedError

    def process(self, doc: Doc) -> None:
        record = self.record(doc)
        stages = {} if record is None else record.stages
        earlier = stages.get(self.stage, "{}")
        stages[self.stage] = self._signature
        engine, edits = self.engine(stages), self.edits(doc, record)
        if record is None or not record.scored:
            record = self.analysed(doc, record, stages, engine, edits)
        else:
            if edits or record.follows_edits or earlier != self._signature:
                record = self._scored_again(doc, record)
            doc.user_data[self._anchor_key] = Anchor(record)  # a copied Doc has its original's
        self.write(doc, record, engine)
        record.tokens = None

    def _scored_again(self, doc: Doc, record: DocRecord) -> DocRecord:
        """A score's analysis changes only with the score, so that the two always agree."""
        scorers = [scorer() for scorer in record.scorers]
        if scorers and scorers[0] is not None:
            labels = users_labels(doc, self.prefix, record)
            for scorer in filter(None, scorers):
                scorer.process(doc)
            doc.user_data.update(labels)
        return self.record(doc) or record


class WordStage(Stage):
    """One that asks the annotator."""

    def prepare(self) -> None:
        tables = language_tables(default_model().vocabulary)
        prepare_tables(tables.analyses, tables.transliterator)
        tables.spellings()


def own_words(record: DocRecord, engine: Engine) -> list[Term]:
    """The record's words, for `engine` to annotate. Another engine's words are copied first."""
    words = record.analysis.words
    return words if record.origin is engine.origin else [w.with_cue(w.cue) for w in words]
