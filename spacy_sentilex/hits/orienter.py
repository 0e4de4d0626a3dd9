"""The orientation of phrases, from one back end under one choice of settings."""

import os
import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from ..engine.languages import LANGUAGES, is_arabic_script
from ..errors import SentilexError
from .backend import FallbackWarning, Query, Unavailable
from .counter import HitCounter
from .formula import FORMULAS, Orientation
from .seeds import Seeds, read_seeds
from .settings import FallbackSettings
from .tokens import query_forms

FallbackSource = str | Path | Mapping[str, Any]
PhraseKey = tuple[str, str]  # a phrase and its language
# Bounds memory.
_TERMS_KEPT = 200_000
_NO_HITS = Orientation()


class _Session:
    """One process's connection, and what it has learnt."""

    def __init__(self, settings: FallbackSettings, seeds: Mapping[str, Seeds]) -> None:
        self.counter = HitCounter(settings)
        self._formula, self._window = FORMULAS[settings.formula], settings.window
        self._seeds = {
            (language, arabic): own.in_script(arabic, self.counter.backend.max_seeds)
            for language, own in seeds.items()
            for arabic in (False, True)
        }
        self._seed_words = {
            word for own in seeds.values() for side in own for s in side for word in s.split()
        }
        self._totals: dict[Seeds, tuple[int, int]] = {}
        self._known: dict[PhraseKey, Orientation] = {}

    def orient(self, terms: Sequence[PhraseKey]) -> list[Orientation | None]:
        if len(self._known) > _TERMS_KEPT:
            self._known, self._totals = {}, {}
        new = [term for term in dict.fromkeys(terms) if term not in self._known]
        groups: dict[Seeds, list[tuple[PhraseKey, str]]] = {}
        for term, form in zip(new, query_forms([phrase for phrase, _ in new]), strict=True):
            seeds = self._seeds_for(form, term[1])
            if form and all(seeds):
                groups.setdefault(seeds, []).append((term, form))
            else:
                self._known[term] = _NO_HITS
        for seeds, group in groups.items():
            totals = self._seed_totals(seeds)
            if totals and all(totals):
                self._count(group, seeds, totals)
            elif totals and self._has_any_seeds():
                # The corpus is in other languages.
                self._known |= {term: _NO_HITS for term, _ in group}
        return list(map(self._known.get, terms))

    def _seeds_for(self, form: str, language: str) -> Seeds:
        """A seed inside the phrase would match itself, so it leaves all four counts."""
        seeds, words = self._seeds[language, is_arabic_script(form)], set(form.split())
        if words.isdisjoint(self._seed_words):
            return seeds
        return Seeds(*(tuple(s for s in side if words.isdisjoint(s.split())) for side in seeds))

    def _count(
        self, group: list[tuple[PhraseKey, str]], seeds: Seeds, totals: tuple[int, int]
    ) -> None:
        hits = self.counter.count(
            [Query(form, side, self._window) for _, form in group for side in seeds]
        )
        for (term, _), positive, negative in zip(group, hits[::2], hits[1::2], strict=True):
            if positive is not None and negative is not None:
                self._known[term] = self._formula(positive, negative, *totals)

    def _seed_totals(self, seeds: Seeds) -> tuple[int, int] | None:
        if seeds not in self._totals:
            positive, negative = self.counter.count([Query("", side, 0) for side in seeds])
            if positive is None or negative is None:
                return None
            self._totals[seeds] = positive, negative
        return self._totals[seeds]

    def _has_any_seeds(self) -> bool:
        """A misspelt field or an empty index counts 0 for everything, and reports no error."""
        for seeds in self._seeds.values():
            totals = self._seed_totals(seeds)
            if totals is None or all(totals):
                return totals is not None
        self._totals = {}
        self.counter.pause(
            Unavailable(
                "the corpus lacks the positive or the negative seeds; check the index and its "
                "field, or pick seeds with `sentilex seeds`"
            )
        )
        return False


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
        self._session: _Session | None = None
        self._warned = False

    @cached_property
    def seeds(self) -> dict[str, Seeds]:
        return read_seeds(self.settings.seeds)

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
            with self._own_lock():
                self._current()
        elif not self._warned:
            self._warned = True
            warnings.warn(
                "web_so_fallback has no index, so it changes nothing. Make one with `sentilex "
                'index CORPUS -o hits.db`, and name it with config={"location": "hits.db"}.',
                FallbackWarning,
                stacklevel=2,
            )

    def _current(self) -> _Session:
        if self._session is None or self._session.counter.backend.has_changed():
            self._session = _Session(self.settings, self.seeds)
        return self._session

    def orient(self, phrases: Iterable[str], language: str = "en") -> list[Orientation | None]:
        """Each phrase's orientation against a language's seeds; None where no reply came."""
        if language not in LANGUAGES:
            raise SentilexError(f"language is {language!r}; choose from {LANGUAGES}.")
        if isinstance(phrases, str):
            raise SentilexError("Give a list of phrases, not a str. For one, use [phrase].")
        return self.orient_terms([(phrase, language) for phrase in phrases])

    def orient_terms(self, terms: Sequence[PhraseKey]) -> list[Orientation | None]:
        if not self.has_source:
            self.open()
            return [_NO_HITS] * len(terms)
        with self._own_lock():
            return self._current().orient(terms)

    def __reduce__(self) -> tuple[Any, ...]:
        # A file of seeds need not exist where the pickle is opened.
        seeds = {language: own._asdict() for language, own in self.seeds.items()}
        return Orienter, (asdict(self.settings) | {"seeds": seeds},)
