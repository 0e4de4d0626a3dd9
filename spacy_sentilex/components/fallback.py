"""web_so_fallback."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from ..engine.scoring.traits import TargetWeights
from ..errors import SentilexError
from ..files import ReadOptions, atomic_directory, atomic_path, read_texts
from ..hits import Orienter, build_index
from ..hits.revision import revise
from ..hits.sqlite import copy_index
from ..model.store import built_in_aspects
from .base import Component
from .doc_values import write_scores
from .inherited import Anchor, anchor_key
from .record import DocRecord
from .stored import record_of

SAVED_VERSION = 1
_META, _INDEX = "fallback.json", "hits.db"
# What spaCy hands to `initialize` when there is no corpus.
_DUMMY_TEXT = "x y z "


def _remove(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # not a forked worker
        shutil.rmtree(folder, ignore_errors=True)


def _saved_files(meta: Any) -> list[str]:
    if not {"version", "config", "seeds"} <= set(meta):
        raise ValueError("another program's file")
    return [_INDEX] if meta["index"] else []


def _complete_target_weights(record: DocRecord) -> None:
    """A stored Doc has only the weights that its terms needed before they were revised."""
    if stored := record.weights:
        rows = built_in_aspects().target_weights.rows_for(record.analysis.terms) | stored.rows
        record.weights = TargetWeights(rows, stored.nearness, stored.balance)


class WebFallback(Component):
    """No file is opened before first use, because spacy.load runs the factory before from_disk."""

    def __init__(self, name: str, prefix: str, config: Mapping[str, Any]) -> None:
        super().__init__(name, prefix)
        self.orienter = Orienter(config)
        self._configured = {key: config.get(key) for key in ("seeds", "location")}
        self._scratch: Path | None = None

    def process(self, doc: Doc) -> None:
        self._revise([doc])

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """A batch's unknown words are asked about together."""
        for docs in minibatch(stream, batch_size):  # type: ignore[no-untyped-call]
            try:
                self._revise(docs)
            except Exception:
                # Find the doc at fault, so that a lenient handler loses no other.
                docs = list(super().pipe(docs))
            yield from docs

    def _revise(self, docs: list[Doc]) -> None:
        records = [r for doc in docs if (r := record_of(doc, self.prefix)) and r.scored]
        if len(records) < len(docs):
            raise SentilexError(
                f"{self.name} revises the scores of pmi_lexicon_scorer. Add that before it, "
                "with the same prefix."
            )
        self.orienter.open()
        if not self.orienter.has_source:
            return
        analyses = [record.analysis for record in records]
        texts = [own.text or doc.text for own, doc in zip(analyses, docs, strict=True)]
        revised = revise(self.orienter, analyses, texts)
        for doc, record, analysis in zip(docs, records, revised, strict=True):
            if weakref.ref(self) not in record.scorers:
                record.scorers += (weakref.ref(self),)
            if analysis is not record.analysis:
                # The scorer, if it runs again, must not take the revision for its own work.
                record.analysis, record.origin = analysis, None
                _complete_target_weights(record)
                write_scores(doc, self.prefix, record)
                doc.user_data[anchor_key(self.prefix)] = Anchor(record)

    def _use(self, **changes: Any) -> None:
        self.orienter = Orienter(asdict(self.orienter.settings) | changes)

    def _new_scratch(self) -> Path:
        """A place for an index that the user has not named. It goes when the component does."""
        folder = tempfile.mkdtemp(prefix="sentilex-")
        weakref.finalize(self, _remove, folder, os.getpid())
        self._scratch = Path(folder, _INDEX)
        return self._scratch

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        corpus: str | Sequence[str] | None = None,
        column: str | None = None,
        encoding: str | None = None,
        delimiter: str | None = None,
    ) -> None:
        """Index the `corpus` files, or else the examples if there is no index yet.

        The index is written to `location` if that is free. An existing file is never changed.
        """
        location = self.orienter.settings.location
        if self.orienter.settings.backend != "sqlite":
            if corpus:
                raise SentilexError("initialize builds only a local index. Use `sentilex index`.")
            return
        exists = location and os.path.exists(location)
        texts: Iterable[str]
        if corpus:
            options = ReadOptions(encoding, delimiter, column)
            paths = [corpus] if isinstance(corpus, str | Path) else corpus
            texts = chain.from_iterable(read_texts(path, options) for path in paths)
        else:
            examples = get_examples() if get_examples and not exists else ()
            found = (e.reference.text for e in examples if e.reference.text != _DUMMY_TEXT)
            if (first := next(found, None)) is None:
                return
            texts = chain([first], found)
        target = location if location and not exists else self._new_scratch()
        build_index(texts, target)
        self._use(location=target)

    def _local_index(self) -> Path | None:
        settings = self.orienter.settings
        if settings.backend != "sqlite" or not settings.location:
            return None
        self.orienter.open()  # a missing or corrupt index is not saved
        return Path(settings.location)

    def _meta(self, has_index: bool) -> bytes:
        seeds = {language: own._asdict() for language, own in self.orienter.seeds.items()}
        state = {"config": self._configured, "seeds": seeds, "index": has_index}
        meta = {"version": SAVED_VERSION, **state}
        return srsly.json_dumps(meta, indent=2).encode()

    def _restore(self, data: bytes, index: Callable[[], Path], name: object) -> None:
        """Take the saved seeds and index, except where the config has been overridden."""
        try:
            meta = srsly.json_loads(data)
            is_newer = meta["version"] > SAVED_VERSION
            if not is_newer:
                saved, own = meta["config"], self._configured
                changes = {"seeds": meta["seeds"]} if own["seeds"] == saved["seeds"] else {}
                is_local = self.orienter.settings.backend == "sqlite"
                has_index = (
                    meta["index"] and is_local and own["location"] in (None, saved["location"])
                )
        except (ValueError, KeyError, TypeError) as error:
            raise SentilexError(f"{name} is corrupt ({error!r}). Save it again.") from None
        if is_newer:
            raise SentilexError(f"{name} was saved by a newer release. Upgrade spacy-sentilex.")
        self._use(**changes, **({"location": index()} if has_index else {}))
        if has_index:
            self.orienter.open()

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        index, saved = self._local_index(), Path(path, _INDEX)
        if index and saved.is_file() and saved.samefile(index):
            # The index is open and already in place. Windows would refuse to move it.
            with atomic_path(Path(path, _META)) as meta:
                meta.write_bytes(self._meta(True))
            return
        with atomic_directory(path, _META, _saved_files) as folder:
            (folder / _META).write_bytes(self._meta(bool(index)))
            if index:
                copy_index(index, folder / _INDEX)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "WebFallback":
        meta = Path(path, _META)
        if not meta.is_file():
            raise SentilexError(f"{path} is not a whole component: it has no {_META}.")
        self._restore(meta.read_bytes(), lambda: Path(path, _INDEX), meta)
        return self

    def _unpack(self, data: bytes) -> Path:
        path = self._new_scratch()
        path.write_bytes(data)
        return path

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        index = self._local_index()
        return srsly.msgpack_dumps([self._meta(bool(index)), index and index.read_bytes()])

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "WebFallback":
        name = f"The saved component {self.name}"
        try:
            meta, index = srsly.msgpack_loads(data)
        except (ValueError, TypeError):
            raise SentilexError(f"{name} is corrupt. Save it again.") from None
        self._restore(meta, lambda: self._unpack(index or b""), name)
        return self

    def __getstate__(self) -> dict[str, Any]:
        # A pickle can outlive the scratch file, so it takes the index along.
        scratch = self._scratch
        in_use = scratch and str(scratch) == self.orienter.settings.location
        return self.__dict__ | {"_scratch": scratch.read_bytes() if scratch and in_use else None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if state["_scratch"]:
            self._use(location=self._unpack(state["_scratch"]))
