"""The orientation of phrases, from one back end under one choice of settings."""

import os
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from ..engine.languages import LANGUAGES
from ..errors import SentilexError
from .backend import FallbackWarning
from .formula import Orientation
from .seeds import Seeds, read_seeds
from .session import PhraseKey, Session
from .settings import FallbackSettings

FallbackSource = str | Path | Mapping[str, Any]
_NO_INDEX = Orientation(reason="there is no index")


class Orienter:
    """Takes the path of an index, or the settings of `web_so_fallback`.

    Threads may share it. A pickle holds only the settings, and each process connects for itself.
    """

    def __init__(self, source: FallbackSource) -> None:
        if not isinstance(source, str | os.PathLike | Mapping):
            raise SentilexError("A fallback is the path of an index, or a dict of settings.")
        values = source if isinstance(source, Mapping) else {"location": source}
        self.settings = FallbackSettings.of(values)
        self._process, self._lock = os.getpid(), threading.RLock()
        self._session: Session | None = None
        self._warned = False

    @cached_property
    def seeds(self) -> dict[str, Seeds]:
        return read_seeds(self.settings.seeds, self.settings.backend == "sqlite")

    @property
    def has_source(self) -> bool:
        return self.settings.backend != "sqlite" or bool(self.settings.location)

    def _own_lock(self) -> threading.RLock:
        if self._process != os.getpid():
            # After a fork, the lock and the connections are the parent's.
            self._process, self._lock, self._session = os.getpid(), threading.RLock(), None
        return self._lock

    def open(self) -> None:
        """Report a wrong setting, key or index now. Nothing is sent."""
        if self.has_source:
            with self.session():
                return
        if not self._warned:
            self._warned = True
            warnings.warn(
                "web_so_fallback has no index, so it changes nothing. Make one with `sentilex "
                'index CORPUS -o hits.db`, and name it with config={"location": "hits.db"}.',
                FallbackWarning,
                stacklevel=2,
            )

    @contextmanager
    def session(self) -> Iterator[Session]:
        """This process's connection, which no other thread uses meanwhile."""
        with self._own_lock():
            if self._session is None or self._session.backend.has_changed():
                self._session = Session(self.settings, self.seeds)
            yield self._session

    def orient(self, phrases: Iterable[str], language: str = "en") -> list[Orientation | None]:
        """Each phrase's orientation against a language's seeds; None where no reply came."""
        if language not in LANGUAGES:
            raise SentilexError(f"language is {language!r}; choose from {LANGUAGES}.")
        if isinstance(phrases, str):
            raise SentilexError("Give a list of phrases, not a str. For one, use [phrase].")
        terms = [(phrase, language) for phrase in phrases]
        if not all(isinstance(phrase, str) for phrase, _ in terms):
            raise SentilexError("One of the phrases is not a str. Leave it out.")
        return self.orient_terms(terms)

    def orient_terms(self, terms: Sequence[PhraseKey]) -> list[Orientation | None]:
        if not self.has_source:
            self.open()
            return [_NO_INDEX] * len(terms)
        with self.session() as session:
            return session.orient(terms)

    def __reduce__(self) -> tuple[Any, ...]:
        # A file of seeds need not exist where the pickle is opened.
        seeds = {language: own._asdict() for language, own in self.seeds.items()}
        return Orienter, (asdict(self.settings) | {"seeds": seeds},)
