"""dalg_stemmer."""

from spacy.tokens import Doc

from ..engine.pipeline import Engine
from .record import DocRecord
from .stage import WordStage, own_words


class DalgStemmer(WordStage):
    stage, fields = "stemmer", ("stem",)

    def write(self, doc: Doc, record: DocRecord, engine: Engine) -> None:
        record.stems = engine.annotator().stem_all(own_words(record, engine))
