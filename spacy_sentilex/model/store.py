"""A model and its stored form: a folder of four files, described in docs/formats.md."""

import hashlib
import json
import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from ..engine.pipeline import Engine
from ..engine.settings import Settings
from ..errors import SentilexError
from ..files import atomic_directory
from . import codec
from .checks import check_entries, check_lexicon, check_vocabulary
from .parts import Entries, LexiconTable, StoredLexicon, StoredVocabulary
from .tables import language_tables, sentiment_tables

FORMAT_VERSION = 2
MAX_FILE_BYTES = 1 << 30
DEFAULT_PATH = Path(__file__).parent / "default"
META = "model.json"
FILES = (META, "vocabulary.bin", "lexicon.bin", "user.bin")
_ENGINES_KEPT = 3

# Equal content is held once in a process, however many pipelines open it.
_OPEN: WeakValueDictionary[str, Any] = WeakValueDictionary()
_LOCK = threading.Lock()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def model_folder(path: str | Path) -> AbstractContextManager[Path]:
    """An empty folder whose files replace the model at `path`, and nothing else there."""
    return atomic_directory(path, META, _saved_files)


def _saved_files(meta: Any) -> list[str]:
    if meta["format"] != "spacy-sentilex model":
        raise ValueError("another program's model")
    return list(meta["sha256"])


def _by_rows(lexicon: StoredLexicon, vocabulary: StoredVocabulary) -> StoredLexicon:
    """Terms that the vocabulary has are stored as its rows, so that memory holds them once."""
    terms = lexicon.entries.terms
    rows = [vocabulary.rows.get(term, -1) for term in terms]
    others = [term for term, row in zip(terms, rows, strict=True) if row < 0]
    return replace(
        lexicon, entries=replace(lexicon.entries, terms=others, rows=np.array(rows, np.int32))
    )


def _by_terms(lexicon: StoredLexicon, vocabulary: StoredVocabulary) -> StoredLexicon:
    entries = lexicon.entries
    if entries.rows is None or entries.rows.min(initial=0) < -1:
        raise ValueError("the entries' rows are missing or wrong")
    terms = np.fromiter(vocabulary.words, object, len(vocabulary.words))[entries.rows]
    terms[entries.rows < 0] = np.array(entries.terms, object)
    return replace(lexicon, entries=replace(entries, terms=tuple(terms.tolist())))


@dataclass(frozen=True, eq=False)
class Model:
    vocabulary: StoredVocabulary
    lexicon: StoredLexicon
    user: Entries = field(default_factory=lambda: Entries.of({}))
    # Settings that the model was saved with. Any that a caller gives win over them.
    settings: Mapping[str, Any] = field(default_factory=dict)
    _engines: dict[Settings, Engine] = field(default_factory=dict, init=False, repr=False)

    def chosen(self, settings: Mapping[str, Any] | None = None) -> Settings:
        """The saved settings, under these."""
        return Settings.of({"domain": self.lexicon.domain, **self.settings, **(settings or {})})

    def engine(self, settings: Mapping[str, Any] | None = None) -> Engine:
        """The engine for these settings, shared by everyone who asks for the same."""
        chosen = self.chosen(settings)
        with _LOCK:
            engine = self._engines.pop(chosen, None)
            self._engines[chosen] = engine or Engine(
                language_tables(self.vocabulary),
                sentiment_tables(self.lexicon.in_domain(chosen.domain), self.user, self.vocabulary),
                chosen,
            )
            if len(self._engines) > _ENGINES_KEPT:
                del self._engines[next(iter(self._engines))]
            return self._engines[chosen]

    def with_user_entries(self, table: LexiconTable) -> "Model":
        lexicon = self.lexicon
        if len(table.pairs):
            overlay = replace(lexicon.overlay, pairs=lexicon.overlay.pairs + table.pairs)
            lexicon = replace(lexicon, pairs=lexicon.pairs + table.pairs, overlay=overlay)
        return replace(self, lexicon=lexicon, user=self.user + table.entries)

    def table(self) -> LexiconTable:
        """The lexicon in its chosen domain, with the user's entries in place of the model's."""
        lexicon, own = self.lexicon.in_domain(self.chosen().domain), set(self.user.terms)
        kept = [row for row, term in enumerate(lexicon.entries.terms) if term not in own]
        return LexiconTable(lexicon.entries.select(kept) + self.user, lexicon.pairs)

    def to_files(self) -> dict[str, bytes]:
        parts = self.vocabulary, _by_rows(self.lexicon, self.vocabulary), self.user
        files = dict(zip(FILES[1:], map(codec.encode, parts), strict=True))
        meta = {
            "format": "spacy-sentilex model",
            "version": FORMAT_VERSION,
            "settings": dict(self.settings),
            "sha256": {name: _digest(data) for name, data in files.items()},
        }
        return {META: json.dumps(meta, indent=2).encode() + b"\n", **files}

    def save(self, path: str | Path) -> None:
        """Write a model folder. It appears whole or not at all."""
        with model_folder(path) as folder:
            for name, data in self.to_files().items():
                (folder / name).write_bytes(data)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_files, (self.to_files(), "A pickled model")


def _open(files: Mapping[str, bytes], meta: dict[str, Any]) -> Model:
    shared = meta["sha256"]["vocabulary.bin"]
    vocabulary = _OPEN.get(shared) or codec.decode(StoredVocabulary, files["vocabulary.bin"])
    check_vocabulary(vocabulary)
    _OPEN[shared] = vocabulary
    lexicon = _by_terms(codec.decode(StoredLexicon, files["lexicon.bin"]), vocabulary)
    user = codec.decode(Entries, files["user.bin"])
    check_lexicon(lexicon)
    check_entries(user)
    try:
        Settings.of(meta["settings"])
    except SentilexError as error:
        raise ValueError(error) from error
    return Model(vocabulary, lexicon, user, meta["settings"])


def from_files(files: Mapping[str, bytes], name: str) -> Model:
    """`name` says, in errors, where the files came from."""
    try:
        meta = json.loads(files[META])
        if meta["version"] > FORMAT_VERSION:
            raise SentilexError(
                f"{name} has model format version {meta['version']}, newer than version "
                f"{FORMAT_VERSION}, which this release reads. Upgrade spacy-sentilex."
            )
        for part in FILES[1:]:
            if _digest(files[part]) != meta["sha256"][part]:
                raise ValueError(f"{part} is truncated or altered")
        key = _digest(files[META])
        return _OPEN.get(key) or _OPEN.setdefault(key, _open(files, meta))
    except SentilexError:
        raise
    except Exception as error:  # json, zipfile and numpy each fail in many ways on bad bytes
        raise SentilexError(
            f"{name} is a corrupt model ({type(error).__name__}: {error}). Copy or save it again."
        ) from error


def read_folder(folder: Path) -> Model:
    for name in FILES:
        if not (folder / name).is_file():
            raise SentilexError(f"{folder} is not a whole model: it has no {name}.")
        if (folder / name).stat().st_size > MAX_FILE_BYTES:
            raise SentilexError(f"{folder / name} is over the limit of 1 GiB for a model file.")
    return from_files({name: (folder / name).read_bytes() for name in FILES}, str(folder))


@cache
def default_model() -> Model:
    return read_folder(DEFAULT_PATH)
