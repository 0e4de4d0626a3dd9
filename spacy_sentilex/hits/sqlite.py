"""A local index: one SQLite file with an FTS5 table of positions. It holds no whole text."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import SentilexError
from ..files import atomic_path
from .backend import Backend, Query, Unavailable
from .index_reader import IndexReader, has_casing
from .tokens import FOLDING_VERSION, FORMAT_VERSION, casing_of, check_versions, messages

_APPLICATION_ID = int.from_bytes(b"SXhi")
# The engine has already cut the words, so only a space may part them: `:)` is one token.
_SCHEMA = {
    "about": "CREATE TABLE about(folding INTEGER, messages INTEGER)",
    "messages": (
        "CREATE VIRTUAL TABLE messages USING fts5(text, content='', columnsize=0, "
        r"""tokenize="ascii tokenchars '!#$%&''()*+,-./:;<=>?@[\]^_`{|}~'")"""
    ),
}
# See `Backend.casing`. An index of release 0.1.0 has no such table.
_CASING = "CREATE TABLE casing(word TEXT PRIMARY KEY, lower INTEGER) WITHOUT ROWID"
# As long as a reader waits by default.
_WRITER_WAIT_SECONDS = 10
# Bounds memory.
_SPELLINGS_HELD = 200_000
_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


@contextmanager
def _reporting(path: str | Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if isinstance(error, sqlite3.Error) and is_busy(error):
            raise Unavailable(f"{path} is being added to by another process", False) from None
        if getattr(error, "sqlite_errorname", "").startswith(_CANNOT_WRITE):
            raise SentilexError(
                f"{path}: cannot be read or written ({error}). Check its permissions and the "
                "free space."
            ) from None
        if "no such module" in str(error):
            raise SentilexError(
                "This Python's SQLite lacks FTS5. Use a build that has it."
            ) from None
        raise SentilexError(
            f"{path} is a corrupt index, or not an index ({error}). "
            "Copy it again, or build it with `sentilex index`."
        ) from None


@contextmanager
def _writing(path: str | Path) -> Iterator[None]:
    try:
        with _reporting(path):
            yield
    except Unavailable:
        raise SentilexError(f"{path} is in use by another process. Try again later.") from None


def _connect(path: str | Path, timeout: float) -> sqlite3.Connection:
    if not os.path.isfile(path):
        raise SentilexError(
            f"{path}: there is no such index. Make one with `sentilex index CORPUS -o {path}`."
        )
    # Not read-only, so that SQLite can undo the half of an addition that a killed process left.
    # Not a URI, in which SQLite refuses the host of a \\server\share path.
    database = sqlite3.connect(
        os.path.abspath(path), timeout, isolation_level=None, check_same_thread=False
    )
    try:
        _check(database, path)
    except BaseException:
        database.close()
        raise
    return database


def _check(database: sqlite3.Connection, path: str | Path) -> None:
    database.execute("PRAGMA trusted_schema = OFF")
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise sqlite3.DatabaseError("it lacks the mark of one")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    check_versions(str(path), version, FOLDING_VERSION)
    # A view or a trigger would be the file's own SQL, run by us.
    tables = dict(database.execute("SELECT name, sql FROM sqlite_master"))
    foreign = database.execute("SELECT 1 FROM sqlite_master WHERE type != 'table'").fetchone()
    if foreign or not _SCHEMA.items() <= tables.items():
        raise sqlite3.DatabaseError("its tables are not those of an index")
    if tables.get("casing", _CASING) != _CASING:
        raise sqlite3.DatabaseError("its table of capitals is not that of an index")
    folding = database.execute("SELECT max(folding) FROM about").fetchone()[0]
    check_versions(str(path), version, folding)


class Sqlite(Backend):
    batch_size, own_corpus, counts_uses = 10_000, True, True

    def __init__(self, location: str, timeout: float) -> None:
        self._path, self._timeout = location, timeout
        self._stamp = self._stat()
        self._reader: IndexReader | None = None
        self._negators: tuple[str, ...] = ()
        try:
            self.count([])
        except Unavailable:
            return  # the first query tries again

    def _stat(self) -> tuple[int, int, int] | None:
        try:
            status = os.stat(self._path)
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def has_changed(self) -> bool:
        # A file that has been deleted is still open here.
        return self._stat() not in (self._stamp, None)

    @contextmanager
    def _reading(self) -> Iterator[IndexReader]:
        with _reporting(self._path):
            reader = self._reader = self._reader or IndexReader(_connect(self._path, self._timeout))
            reader.database.execute("BEGIN")  # one lock for a batch
            try:
                yield reader
            finally:
                reader.database.rollback()

    def count(self, queries: Sequence[Query]) -> list[int]:
        with self._reading() as reader:
            return reader.count(queries, self._negators)

    def casing(self, word: str) -> int:
        with self._reading() as reader:
            return reader.casing(word)

    def pass_over_negated(self, negators: Sequence[str]) -> None:
        self._negators = tuple(negators)


def _add_casing(database: sqlite3.Connection, typed: Counter[str]) -> None:
    add = "INSERT INTO casing VALUES (?1, ?2) ON CONFLICT(word) DO UPDATE SET lower = lower + ?2"
    database.executemany(add, sorted(casing_of(typed).items()))
    typed.clear()


def _insert(database: sqlite3.Connection, texts: Iterable[str]) -> int:
    if not has_casing(database):
        database.execute(_CASING)
    typed: Counter[str] = Counter()
    added, (earlier,) = 0, database.execute("SELECT total(messages) FROM about").fetchone()
    for batch in messages(texts, typed):
        rows = enumerate(batch, int(earlier) + added)
        database.executemany("INSERT INTO messages(rowid, text) VALUES (?, ?)", rows)
        added += len(batch)
        if len(typed) > _SPELLINGS_HELD:
            _add_casing(database, typed)
    _add_casing(database, typed)
    database.execute("UPDATE about SET messages = messages + ?", [added])
    # In one segment, a query seeks each word once.
    database.execute("INSERT INTO messages(messages) VALUES ('optimize')")
    database.commit()
    return added


def copy_index(source: Path, target: Path) -> None:
    """Through SQLite, which waits for an addition in progress."""
    with _writing(source), closing(_connect(source, _WRITER_WAIT_SECONDS)) as database:
        database.execute("BEGIN")
        database.execute("SELECT 1 FROM about").fetchall()
        with closing(sqlite3.connect(target)) as copy:
            database.backup(copy)


def _create(texts: Iterable[str], path: str | Path) -> int:
    with atomic_path(path) as partial:
        with _reporting(path), closing(sqlite3.connect(partial)) as database:
            database.executescript(
                f"""PRAGMA journal_mode = OFF; PRAGMA auto_vacuum = FULL;
                PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};
                {";".join(_SCHEMA.values())}; INSERT INTO about VALUES ({FOLDING_VERSION}, 0);"""
            )
            added = _insert(database, texts)
        try:
            # Of several runs, only one can create the name, so none replaces another's index.
            Path(path).resolve().touch(exist_ok=False)
        except FileExistsError:
            raise SentilexError(
                f"Another process made {path} meanwhile, so these texts were not indexed. "
                "Run again with --add (add=True)."
            ) from None
    return added


def write_index(texts: Iterable[str], path: str | Path, add: bool) -> int:
    if not os.path.exists(path):
        return _create(texts, path)
    if not add:
        raise SentilexError(f"{path} exists. Add to it with --add (add=True), or delete it first.")
    with _writing(path), closing(_connect(path, _WRITER_WAIT_SECONDS)) as database:
        database.execute("BEGIN IMMEDIATE")
        try:
            return _insert(database, texts)
        except sqlite3.Error:
            # After a full disk, SQLite restores the file only when it is next read.
            database.rollback()
            database.execute("SELECT 1 FROM about").fetchall()
            raise
