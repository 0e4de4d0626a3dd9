"""Which column plays which role, by its name and by what it holds."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .cells import cell_text, is_filled
from .content import Row
from .names import column_key, column_priorities, fold, unique_names

Role = Literal["text", "label", "date", "term", "score"]

# Counts such as 1.2K, dates, links, and the words that exporters write for no value.
_NOT_TEXT = re.compile(
    r"[-+\s.,:/%()]*\d[-+\d\s.,:/%()TZ]*[kKM]?|https?://\S+|\[\]|\{\}|[-–—?.]"
    r"|#?N/?A|n/a|NaN|nan|NULL|null|None|(?i:true|false)"
)
# Low, since real comments include phone numbers and answers to contests.
_MIN_TEXT_SHARE = 0.2
# From this priority on, a name in columns.tsv often means something else, as `description` does.
_WEAK_PRIORITY = 3
_OUR_VERDICTS = ("intensity", "polarity")


class _Rank(NamedTuple):
    priority: int
    depth: int


class Columns:
    """A header and the first rows under it. Each search gives every column that fits best."""

    def __init__(self, header: Sequence[str], sample: Sequence[Row]) -> None:
        self.names = unique_names(header)
        self._header = header
        self._sample = sample

    def by_name(self, given: str) -> list[int]:
        """`given` is a name, however typed, or a number from 1."""
        if given in self.names:
            return [self.names.index(given)]
        key = fold(given)
        alike = [index for index, name in enumerate(self.names) if key and fold(name) == key]
        return alike or [index for index in range(len(self.names)) if str(index + 1) == given]

    def by_role(self, role: Role, excluded: Sequence[int] = ()) -> list[int]:
        ranks = {index: rank for index, rank in self._ranks(role).items() if index not in excluded}
        if not ranks:
            return []
        best = min(ranks.values())
        found = [index for index, rank in ranks.items() if rank == best]
        if role != "text":
            return found
        # A name alone cannot make an empty column win, nor `post.text` win over `body`.
        is_empty = not any(map(self._cells, found))
        return [
            index
            for index, rank in ranks.items()
            if rank == best
            or (is_empty and self._cells(index))
            or (rank.depth < best.depth and rank.priority < _WEAK_PRIORITY)
        ]

    def text(self, given: str | None = None) -> list[int]:
        return self.by_role("text", self.without_text()) if given is None else self.by_name(given)

    def text_priority(self) -> int | None:
        """How usual the text column's name is; 1 is the best."""
        return min((self._ranks("text")[index].priority for index in self.text()), default=None)

    def without_text(self) -> list[int]:
        """Columns that are named like the text but hold something else."""
        named = self._ranks("text")
        unfit = [index for index in named if not _is_text(self._cells(index))]
        if len(unfit) < len(named):
            return unfit
        # With no rival, `text` is trusted: nobody counts under that name.
        return [index for index in unfit if self.names[index] != "text"]

    def our_verdicts(self) -> list[int]:
        """The columns `intensity` and `polarity`, where `sentilex score` added them."""
        counts = Counter(re.sub(r"^sentilex|\d+$", "", fold(name)) for name in self.names)
        runs = counts["coverage"] or min(counts[name] for name in _OUR_VERDICTS)
        # Where the user had such a column, ours took a prefix: there is one more than runs.
        ours = [name for name in _OUR_VERDICTS if counts[name] <= runs]
        return [index for index, name in enumerate(self.names) if fold(name) in ours]

    def _ranks(self, role: Role) -> dict[int, _Rank]:
        priorities = column_priorities()[role]
        ranks = {
            index: _Rank(priorities[key], name.rstrip(". ").count("."))
            for index, name in enumerate(self._header)
            if (key := column_key(name)) in priorities
        }
        if role == "text" and len(self.names) == 1:
            return ranks or {0: _Rank(_WEAK_PRIORITY + 1, 0)}
        return ranks

    def _cells(self, index: int) -> list[object]:
        return [row[index] for row in self._sample if index < len(row) and is_filled(row[index])]


def _is_text(cells: Sequence[object]) -> bool:
    texts = [cell_text(cell).strip() for cell in cells if isinstance(cell, str | bytes)]
    worded = sum(not _NOT_TEXT.fullmatch(text[:200]) for text in texts)
    return worded >= _MIN_TEXT_SHARE * len(cells)
