"""How what is learnt of one entry reaches its spellings, its kin and its like."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..engine.languages import AR, ARQ, READINGS, is_arabic_script
from ..engine.pipeline import Engine
from ..engine.text.letters import BUCKETS
from ..model.parts import OPINION, VALENCE, Entries
from .regression import letter_features


@dataclass(frozen=True)
class Freedom:
    """How far each kind of weight is expected to move, on the scale of a valence."""

    own: float = 0.4  # an entry's own correction
    new: float = 0.6  # the valence of a word that had no entry
    letters: float = 0.1  # each letter n-gram, shared by the words that have it
    kin: float = 0.3  # shared by the spellings and forms of a word
    negated: float = 0.6
    opinion: float = 0.55  # relative to the above
    lean: float = 0.01  # a whole source, towards one side
    least_uses: int = 2  # for a word that had no entry to get one


def _members(groups: Sequence[Hashable | None]) -> sparse.csr_array:
    """A column for each group, marking its entries. None is no group."""
    columns: dict[Hashable, int] = {}
    rows = [row for row, group in enumerate(groups) if group is not None]
    cells = rows, [columns.setdefault(groups[row], len(columns)) for row in rows]
    return sparse.csr_array((np.ones(len(rows)), cells), (len(groups), len(columns) + 1))


def _spellings(engine: Engine, entries: Entries) -> list[tuple[str, int]]:
    """Each entry's term and language. Arabizi goes by its Arabic spelling, to learn with it."""
    spellings = list(zip(entries.terms, entries.languages.tolist(), strict=True))
    rows = np.flatnonzero(entries.languages == ARQ).tolist()
    latin = {
        word for row in rows for word in entries.terms[row].split() if not is_arabic_script(word)
    }
    arabic = dict(zip(latin, map(engine.transliterator.spell, latin), strict=True))
    for row in rows:
        spellings[row] = " ".join(arabic.get(w) or w for w in entries.terms[row].split()), AR
    return spellings


class Sharing:
    """The linear map from fitted parameters to a change in each entry."""

    def __init__(
        self,
        engine: Engine,
        listed: int,
        entries: Entries,
        seen: Array,
        free: Array,
        traits: Array,
        freedom: Freedom,
    ) -> None:
        spellings = _spellings(engine, entries)
        own = np.where(np.arange(len(entries)) < listed, freedom.own, freedom.new)
        # English and French words are all listed, and their letters say little more.
        spelt = [" " not in term and language >= AR for term, language in spellings]
        letters = letter_features([term for term, _ in spellings])
        stem = cache(lambda word: engine.stemmer.analyse(word, ARQ).stem)
        stems = [stem(t) if language == AR and " " not in t else None for t, language in spellings]
        blocks = [
            sparse.diags_array(np.array(spelt) * freedom.letters) @ letters,
            _members(stems) * freedom.kin,
            sparse.diags_array(own) @ _members(spellings),
        ]
        every = (sparse.diags_array(free.astype(float)) @ sparse.hstack(blocks)).tocsr()
        used = np.unique(every[seen].indices)
        self.buckets = used[used < BUCKETS]
        self._all, self._split = every[:, used], len(used)
        self._seen = self._all[seen]
        # The first of equal spellings is the Arabic one, which has encoder features.
        first = dict(zip(spellings[::-1], range(len(entries) - 1, -1, -1), strict=True))
        self._traits = traits[[first[spelling] for spelling in spellings]] * free[:, None]
        self._seen_traits = self._traits[seen]

    def forward(self, parameters: Array, everywhere: bool = False) -> Array:
        scattered, traits = (
            (self._all, self._traits) if everywhere else (self._seen, self._seen_traits)
        )
        return scattered @ parameters[: self._split] + traits @ parameters[self._split :].astype(
            np.float32
        )

    def backward(self, slope: Array) -> Array:
        return np.concatenate([slope @ self._seen, slope.astype(np.float32) @ self._seen_traits])

    def curvature(self, design: sparse.csr_array) -> Array:
        """Roughly how steeply each parameter moves the scores, to size its steps."""
        by_entry = design.power(2).sum(0)
        return np.concatenate([by_entry @ self._seen.power(2), by_entry @ self._seen_traits**2])


def traits_of(entries: Entries, extra: Array | None) -> Array:
    """Features by which a change reaches entries that the messages do not hold."""
    valence, opinion = entries.weights[:, VALENCE], entries.weights[:, OPINION].clip(0, 3) / 3
    basic = (
        np.array([valence, valence * opinion, np.abs(valence), opinion, np.minimum(valence, 0)]).T
        * 0.1
    )
    by_language = [basic * (entries.languages == language)[:, None] for language in range(READINGS)]
    extra = np.zeros((0, 0)) if extra is None else extra
    return np.hstack(
        [*by_language, np.pad(extra, ((0, len(entries) - len(extra)), (0, 0)))], dtype=np.float32
    )
