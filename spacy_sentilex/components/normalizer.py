"""arabizi_normalizer."""

from spacy.tokens import Doc

from ..engine.pipeline import Engine
from .record import DocRecord
from .stage import WordStage, own_words


class ArabiziNormalizer(WordStage):
    stage, fields = "normalizer", ("normalized", "arabic", "language")

    def write(self, doc: Doc, record: DocRecord, engine: Engine) -> None:
        record.annotations = engine.annotator().annotate_all(own_words(record, engine))
