"""What processes share through the cache file: counts, the day's queries and the next free turn."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ..errors import SentilexError
from .backend import Query, Unavailable
from .sqlite import is_busy

CACHE_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"SXca")
_DAY_SECONDS = 86_400
# Our choice: a remote corpus changes, so its counts expire.
_KEPT_SECONDS = 30 * _DAY_SECONDS
_SETUP = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {CACHE_VERSION}",
    "CREATE TABLE counts(key BLOB PRIMARY KEY, hits INTEGER, time REAL) WITHOUT ROWID",
    "CREATE TABLE usage(service TEXT PRIMARY KEY, day INTEGER, queries INTEGER, turn REAL)",
)


class SharedCache:
    """Without a file it keeps no counts, and the budget and the turns are this process's own."""

    def __init__(self, path: str | None, service: str, corpus: str) -> None:
        self._path, self._service, self._corpus = path, service, corpus
        self._database: sqlite3.Connection | None = None

    def _open(self) -> sqlite3.Connection:
        database = sqlite3.connect(
            self._path or ":memory:", 30, isolation_level=None, check_same_thread=False
        )
        with database:
            database.execute("BEGIN IMMEDIATE")
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SETUP:
                    database.execute(statement)
            if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise sqlite3.DatabaseError("it is another kind of database")
            if database.execute("PRAGMA user_version").fetchone()[0] > CACHE_VERSION:
                raise SentilexError(
                    f"{self._path} is a cache from a newer release. Upgrade spacy-sentilex, "
                    "or name another file."
                )
            database.execute("DELETE FROM counts WHERE time < ?", [time.time() - _KEPT_SECONDS])
        return database

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[sqlite3.Connection]:
        try:
            database = self._database = self._database or self._open()
            with database:
                database.execute(f"BEGIN {mode}")
                yield database
        except sqlite3.DatabaseError as error:
            if is_busy(error):
                raise Unavailable(f"the cache {self._path} is locked", False) from None
            raise SentilexError(
                f"{self._path} is a corrupt cache, or cannot be written ({error}). "
                "Name a new file in a folder that exists."
            ) from None

    def _key(self, query: Query) -> bytes:
        """A digest, so that the file holds none of the users' words."""
        return hashlib.sha256(json.dumps([self._service, self._corpus, query]).encode()).digest()

    def read(self, queries: Sequence[Query]) -> dict[Query, int]:
        if not self._path:
            return {}
        with self._transaction("DEFERRED") as database:
            select = "SELECT hits FROM counts WHERE key = ?"
            rows = {q: database.execute(select, [self._key(q)]).fetchone() for q in queries}
        return {query: row[0] for query, row in rows.items() if row}

    def write(self, counts: Mapping[Query, int]) -> None:
        if self._path:
            rows = [(self._key(query), hits, time.time()) for query, hits in counts.items()]
            with self._transaction("IMMEDIATE") as database:
                database.executemany("INSERT OR REPLACE INTO counts VALUES (?, ?, ?)", rows)

    def reserve(self, queries: int, budget: int | None, rate: float | None) -> int:
        """Wait for a turn to send one request. Returns how many of its queries may go."""
        if budget is None and rate is None:
            return queries
        with self._transaction("IMMEDIATE") as database:
            now = time.time()
            today = int(now // _DAY_SECONDS)
            select = "SELECT queries * (day = ?), turn FROM usage WHERE service = ?"
            spent, turn = database.execute(select, [today, self._service]).fetchone() or (0, 0)
            allowed = queries if budget is None else min(queries, budget - spent)
            if allowed <= 0:
                raise Unavailable(f"the budget of {budget} queries a day is spent", False)
            turn = max(turn, now)
            row = self._service, today, spent + allowed, turn + (1 / rate if rate else 0)
            database.execute("INSERT OR REPLACE INTO usage VALUES (?, ?, ?, ?)", row)
        time.sleep(turn - now)
        return allowed

    def __del__(self) -> None:
        if self._database:
            self._database.close()
