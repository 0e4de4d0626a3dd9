"""pmi_lexicon_scorer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from weakref import ref

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..engine.edits import Edit
from ..errors import SentilexError
from ..model.scorer import PREPARED_WORDS, UserLexicon, open_model
from ..model.store import Model, from_files, read_folder
from ..model.topic_file import UserTopics
from .base import EngineComponent
from .doc_values import write_scores
from .extensions import Attribute, scorer_attributes


class _Unopened(SentilexError, AttributeError):
    """spaCy asks each new component whether it has a `model`, before from_disk brings one."""


class LexiconScorer(EngineComponent):
    _silent_ents: bool | Sequence[str] = False  # for a pickle of release 0.1.0

    def __init__(
        self,
        name: str,
        prefix: str,
        settings: Mapping[str, Any],
        path: str | None = None,
        lexicon: UserLexicon | None = None,
        silent_ents: bool | Sequence[str] = False,
        topics: UserTopics | None = None,
    ) -> None:
        super().__init__(name, prefix, settings)
        self._sources = path, lexicon, topics
        self._model: Model | None = None
        self._silent_ents = silent_ents
        try:
            self.model = open_model(*self._sources)
        except SentilexError:
            # spacy.load comes here before from_disk, when the files may be gone or have changed.
            # So a fault in one of them waits for the first use, which from_disk forestalls.
            if not any(isinstance(source, str) for source in self._sources):
                raise
        else:
            self.engine({}).prepare(PREPARED_WORDS)

    @property
    def model(self) -> Model:
        if self._model is None:
            try:
                self._model = open_model(*self._sources)
            except SentilexError as error:
                raise _Unopened(*error.args) from None
        return self._model

    @model.setter
    def model(self, model: Model) -> None:
        self._model, self._engine = model, None

    def attributes(self) -> Sequence[Attribute]:
        return scorer_attributes(self.prefix)

    def engine_model(self) -> Model:
        return self.model

    def process(self, doc: Doc) -> None:
        record = self.record(doc)
        stages, edits = {} if record is None else record.stages, self.edits(doc, record)
        if labels := self._silent_ents:
            names = (ent for ent in doc.ents if labels is True or ent.label_ in labels)
            edits += [Edit("silent", name.start_char, name.end_char, True) for name in names]
        model, engine = self.model, self.engine(stages)
        record = self.analysed(doc, record, stages, engine, edits)
        record.aspects, record.scorers = model.aspects, (ref(self),)
        if model.topics:  # the user's own need the engine, which no getter has
            words, language = record.analysis.words, record.analysis.scale.language
            record.mentions = model.topic_finder(engine).find(words, language)
        write_scores(doc, self.prefix, record)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        freedom: float | None = None,
        from_nothing: bool = False,
    ) -> None:
        """Fit the model to the examples' labels. Without labels it stays as it is."""
        from .training import fitted_model  # scipy is slow to import, and scoring needs none

        examples = get_examples() if get_examples else ()
        self.model = fitted_model(self, examples, nlp, freedom, from_nothing)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        from .training import score_examples

        return score_examples(examples, self.prefix)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.model.save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "LexiconScorer":
        self.model = read_folder(Path(path))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.model.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "LexiconScorer":
        try:
            files = srsly.msgpack_loads(data)
        except ValueError as error:
            raise SentilexError(f"The saved component {self.name} is corrupt ({error}).") from error
        self.model = from_files(files, f"The saved component {self.name}")
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_model": self.model, "_engine": None}
