"""What the components share: error handling, and keeping a Doc's one analysis up to date."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any, cast

from spacy.tokens import Doc
from spacy.util import minibatch, raise_error

from ..engine.edits import Edit
from ..engine.pipeline import Engine
from ..engine.settings import Settings
from ..model.store import Model
from .extensions import Attribute, claim
from .inherited import Anchor, anchor_key, disinherit
from .record import EDITABLE, DocKey, DocRecord, end_of_edit, record_key
from .spans import note_changed_scopes, write_scopes
from .stored import record_of

_DEFAULTS = asdict(Settings())
# A stage that runs on several Docs in turn stays in the processor's cache. With many more, the Docs
# live long enough to cost the garbage collector as much again.
_BATCH_DOCS = 16


class Component:
    def __init__(self, name: str, prefix: str) -> None:
        self.name, self.prefix = name, prefix
        self.error_handler: Callable[..., Any] = raise_error
        self._set_up()

    def _set_up(self) -> None:
        """Work out what follows from the prefix. A pickle may hold an older release's."""
        self._attributes = self.attributes()
        claim(self._attributes)

    def attributes(self) -> Sequence[Attribute]:
        return ()

    def process(self, doc: Doc) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        claim(self._attributes)
        self.process(doc)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        claim(self._attributes)
        for doc in chain.from_iterable(minibatch(stream, min(batch_size, _BATCH_DOCS))):  # type: ignore[no-untyped-call]
            try:
                self.process(doc)
            except Exception as error:
                self.error_handler(self.name, self, [doc], error)
            else:
                yield doc

    def set_error_handler(self, error_handler: Callable[..., Any]) -> None:
        self.error_handler = error_handler

    def get_error_handler(self) -> Callable[..., Any]:
        return self.error_handler

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._set_up()


class EngineComponent(Component):
    """A component that runs the engine, under its own settings and those of the ones before it."""

    def __init__(self, name: str, prefix: str, settings: Mapping[str, Any]) -> None:
        super().__init__(name, prefix)
        checked = asdict(Settings.of(settings))
        # Only what differs from the default, so that a default never undoes another's choice.
        self.settings = {k: settings[k] for k in settings if checked[k] != _DEFAULTS[k]}
        if settings.get("domain") is not None:  # its default is the model's own
            self.settings["domain"] = settings["domain"]

    def _set_up(self) -> None:
        super()._set_up()
        prefix = self.prefix
        self._record_key = record_key(prefix)
        self._anchor_key = anchor_key(prefix)
        self._spans_key = f"{prefix}negation"
        self._editable = {prefix + field: field for field in EDITABLE}
        self._engine: tuple[dict[str, str], Engine] | None = None

    def engine_model(self) -> Model:
        raise NotImplementedError

    def engine(self, stages: dict[str, str]) -> Engine:
        """`stages` has the settings of the earlier components."""
        current = self._engine
        if current is None or current[0] != stages:
            earlier = {n: v for own in stages.values() for n, v in json.loads(own).items()}
            engine = self.engine_model().engine(earlier | self.settings)
            current = self._engine = stages.copy(), engine
        return current[1]

    def record(self, doc: Doc) -> DocRecord | None:
        data = doc.user_data
        record = data.get(self._record_key)
        if type(record) is DocRecord:
            return record
        return record_of(doc, self.prefix) if data else None

    def edits(self, doc: Doc, record: DocRecord | None) -> list[Edit]:
        """What the user has set on the Doc."""
        edits = []
        if record is not None and record.scopes is not None:
            note_changed_scopes(doc, self._spans_key, record)
            if record.cleared or record.added:
                edits += [Edit("negated", *scope, False) for scope in sorted(record.cleared)]
                edits += [Edit("negated", *scope, True) for scope in sorted(record.added)]
        if doc.user_data if record is None else record.edited:
            for key, value in cast("dict[DocKey, Any]", doc.user_data).items():
                is_ours = type(key) is tuple and len(key) == 4 and key[1] in self._editable
                if is_ours and value is not None and key[2] is not None and key[3] is None:
                    _, name, start, _ = key
                    if (end := end_of_edit(doc, name, start)) is not None:
                        edits.append(Edit(self._editable[name], start, end, value))
        return edits

    def analysed(
        self,
        doc: Doc,
        old: DocRecord | None,
        stages: dict[str, str],
        engine: Engine,
        edits: list[Edit],
    ) -> DocRecord:
        """The Doc's record, made anew unless it came from this engine and these edits."""
        if old is not None and old.origin is engine.origin and not edits and not old.follows_edits:
            return old
        text = (old is not None and old.analysis.text) or doc.text
        record = DocRecord(
            engine.analyse_edited(text, edits) if edits else engine.analyse(text), stages
        )
        record.origin = engine.origin
        if edits:
            record.edited = record.follows_edits = True
        data = doc.user_data
        if old is None and data:
            disinherit(doc, self.prefix)
        data[self._record_key], data[self._anchor_key] = record, Anchor(record)
        if old is not None:
            # What earlier components wrote must agree with the new analysis.
            record.cleared, record.added = old.cleared, old.added
            if old.annotations is not None:
                record.annotations = engine.annotator().annotate_all(record.analysis.words)
            if old.stems is not None:
                record.stems = engine.annotator().stem_all(record.analysis.words)
            if old.scopes is not None:
                write_scopes(doc, self._spans_key, record)
        return record

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_engine": None}
