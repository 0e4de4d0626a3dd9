"""Answer queries from an open local index."""

import sqlite3
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from .backend import Query
from .postings import NOWHERE, POSITION_BITS, Occurrences, SeedPlaces, not_negated, phrase_starts

# These two bound memory.
_SIDES_KEPT = 8
_PLACES_AT_ONCE = 1_000_000
_COUNT = "SELECT count(*) FROM messages WHERE messages MATCH ?"
_PLACES = f"SELECT group_concat(doc << {POSITION_BITS} | offset) FROM temp.places WHERE term = ?"


def has_casing(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = 'casing'").fetchone())


class IndexReader:
    """An open index, and the places of the seeds that it was last asked about."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute(
            "CREATE VIRTUAL TABLE temp.places USING fts5vocab(main, messages, instance)"
        )
        self._has_casing = has_casing(database)
        self._negators: tuple[str, ...] = ()
        self._negator_places = NOWHERE
        self._seeds: dict[str, Occurrences] = {}
        self._sides: dict[tuple[str, ...], SeedPlaces] = {}

    def _places(self, word: str) -> Array:
        (listed,) = self.database.execute(_PLACES, [word]).fetchone()
        return np.sort(np.fromstring(listed, np.int64, sep=",")) if listed else NOWHERE

    def _occurrences(self, phrase: str) -> Occurrences:
        # The table's tokenizer parts words at a double quote too.
        words = [self._places(word) for word in phrase.replace('"', " ").split()] or [NOWHERE]
        return Occurrences(not_negated(phrase_starts(words), self._negator_places), len(words))

    def _side(self, seeds: tuple[str, ...]) -> SeedPlaces:
        side = self._sides.pop(seeds, None)
        if side is None:
            self._seeds |= {s: self._occurrences(s) for s in seeds if s not in self._seeds}
            side = SeedPlaces([self._seeds[seed] for seed in seeds])
        self._sides[seeds] = side
        if len(self._sides) > _SIDES_KEPT:
            del self._sides[next(iter(self._sides))]
        return side

    def _uses(self, phrase: str) -> int:
        quoted = '"' + phrase.replace('"', '""') + '"'
        return self.database.execute(_COUNT, [quoted]).fetchone()[0]

    def _use_negators(self, negators: tuple[str, ...]) -> None:
        if negators != self._negators:
            self._negators, self._seeds, self._sides = negators, {}, {}
            self._negator_places = np.sort(np.concatenate([NOWHERE, *map(self._places, negators)]))

    def count(self, queries: Sequence[Query], negators: tuple[str, ...]) -> list[int]:
        """Nearness is not counted for a phrase or a seed that follows one of `negators`."""
        self._use_negators(negators)
        counts = [0] * len(queries)
        phrases: dict[str, Occurrences] = {}
        waiting: dict[tuple[tuple[str, ...], int], list[int]] = {}  # by seeds and window
        places = 0
        for number, (phrase, seeds, window) in enumerate(queries):
            if not seeds or (not phrase and len(seeds) == 1):
                counts[number] = self._uses(phrase or seeds[0])
            elif not phrase:
                counts[number] = self._side(seeds).messages()
            else:
                if phrase not in phrases:
                    phrases[phrase] = self._seeds.get(phrase) or self._occurrences(phrase)
                    places += len(phrases[phrase].starts)
                waiting.setdefault((seeds, window), []).append(number)
            if places > _PLACES_AT_ONCE or number == len(queries) - 1:
                for (side, reach), numbers in waiting.items():
                    asked = [phrases[queries[n].phrase] for n in numbers]
                    found = self._side(side).messages_near(asked, reach)
                    for n, hits in zip(numbers, found, strict=True):
                        counts[n] = hits
                phrases, waiting, places = {}, {}, 0
        return counts

    def casing(self, word: str) -> int:
        select = "SELECT total(lower) FROM casing WHERE word = ?"
        return int(self.database.execute(select, [word]).fetchone()[0]) if self._has_casing else 0

    def __del__(self) -> None:
        self.database.close()
