"""Sum up a batch of comments into a tally of bounded size, and merge tallies in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..engine.analysis import Analysis
from ..engine.languages import OTHER, Array
from ..engine.lexicon import VALENCE
from ..engine.settings import GUESS
from ..model.scorer import Scorer
from .dates import WrittenDate, written_dates
from .highlight import matters
from .sums import Sums

POLARITIES = ("negative", "neutral", "positive")
SIDES = {"negative": -1, "positive": 1}
BINS = 21  # odd, so that 0.5 lies in the middle of one
# Our choice for the page's layout.
COMMENTS_SHOWN = 8
# What each side of a mixed comment must add, at least.
MIXED_CONTRIBUTION = 0.75
# In characters: an example that fits a row, and two bounds on memory.
_EXAMPLE_LENGTH, _LONGEST_EXAMPLE, _LONGEST_VALUE = 45, 400, 200

TermKey = tuple[str, bool]  # folded words, and whether they are negated


class Comments(NamedTuple):
    """Columns of a batch of rows that have text."""

    lines: list[int]
    texts: list[str]
    dates: list[str] | None
    groups: list[list[str]]


class Comment(NamedTuple):
    merit: float
    line: int
    text: str
    details: list[str]


@dataclass
class Tally:
    bins: Sums[int]
    languages: Sums[int]
    dates: Sums[WrittenDate | None]
    groups: list[Sums[str]]
    terms: dict[str, Sums[TermKey]]  # by side
    unknown: Sums[TermKey]
    extremes: dict[str, list[Comment]]  # the two sides, and "mixed"
    words: int
    known_words: int

    def _sums(self) -> list[Sums]:  # type: ignore[type-arg]
        sums = self.bins, self.languages, self.dates, self.unknown
        return [*sums, *self.groups, *self.terms.values()]

    def merge(self, later: "Tally") -> "Tally":
        for ours, theirs in zip(self._sums(), later._sums(), strict=True):
            ours.merge(theirs)
        for kind, comments in self.extremes.items():
            both = sorted(comments + later.extremes[kind], key=lambda comment: -comment.merit)
            self.extremes[kind] = _first_distinct(both)
        self.words += later.words
        self.known_words += later.known_words
        return self


def _first_distinct(comments: Iterable[Comment]) -> list[Comment]:
    """Near copies, which share half their words, would crowd out the other comments."""
    found: dict[frozenset[str], Comment] = {}
    for comment in comments:
        words = frozenset(comment.text.casefold().split())
        if all(2 * len(words & other) < len(words | other) for other in found):
            found[words] = comment
        if len(found) == COMMENTS_SHOWN:
            break
    return list(found.values())


def _extremes(comments: Comments, merit: Array) -> list[Comment]:
    columns = [comments.dates, *comments.groups] if comments.dates else comments.groups
    order = np.argsort(-merit, kind="stable")[: np.count_nonzero(merit > 0)].tolist()
    return _first_distinct(
        Comment(merit[i], comments.lines[i], comments.texts[i], [cells[i] for cells in columns])
        for i in order
    )


def _term_sums(analysis: Analysis, texts: list[str], chosen: Array, pull: Array) -> Sums[TermKey]:
    """For each chosen term: how many texts have it, its summed pull, and one of those texts."""
    forms, ids, rows = analysis.forms, analysis.tokens.ids, chosen.nonzero()[0]
    # Texts of a handy length come first, and so become the examples.
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    rows = rows[np.argsort(np.abs(lengths - _EXAMPLE_LENGTH)[analysis.text[rows]], kind="stable")]
    first = np.arange(len(ids))[analysis.first_tokens][rows]
    sizes = np.broadcast_to(analysis.token_counts, len(chosen))[rows]
    words = [forms[word] for word in ids[first].tolist()]
    for i in (sizes > 1).nonzero()[0].tolist():
        words[i] = " ".join(forms[word] for word in ids[first[i] : first[i] + sizes[i]].tolist())
    negated = analysis.terms.negated[rows] & (pull[rows] > 0)
    keys = list(zip(words, negated.tolist(), strict=True))
    places = list(zip(keys, analysis.text[rows].tolist(), strict=True))
    counted = np.zeros(len(rows))
    counted[list(dict(zip(places, range(len(rows)), strict=True)).values())] = 1
    sums = Sums(keys, np.column_stack([counted, pull[rows]]))
    sums.examples = {
        key: texts[text] for key, text in reversed(places) if len(texts[text]) <= _LONGEST_EXAMPLE
    }
    return sums


def _tally(analysis: Analysis, comments: Comments) -> Tally:
    contribution, raw, intensity, polarity, _ = analysis.totals
    terms, text, texts = analysis.terms, analysis.text, comments.texts
    values = np.column_stack([np.ones(len(raw)), *(polarity == p for p in POLARITIES), intensity])
    strong = matters(contribution, terms.weights[:, VALENCE], text)
    drivers, extremes, pulls = {}, {}, []
    for side, sign in SIDES.items():
        pull, on_side = np.maximum(contribution * sign, 0) * strong, polarity == side
        drivers[side] = _term_sums(analysis, texts, (pull > 0) & on_side[text], pull)
        extremes[side] = _extremes(comments, raw * sign * on_side)
        pulls.append(np.bincount(text, pull, len(texts)))
    weaker, stronger = np.sort(pulls, axis=0)
    mixture = weaker**2 / np.maximum(stronger, MIXED_CONTRIBUTION)  # strong, and evenly matched
    extremes["mixed"] = _extremes(comments, mixture * (weaker >= MIXED_CONTRIBUTION))
    known = terms.source > GUESS
    unknown = ~known & (terms.words > 0) & (terms.language != OTHER)
    return Tally(
        Sums((intensity * BINS).astype(int).clip(max=BINS - 1).tolist(), values),
        Sums(analysis.languages.tolist(), values),
        Sums(written_dates(comments.dates), values) if comments.dates else Sums([], values[:0]),
        [Sums([c.strip()[:_LONGEST_VALUE] for c in cells], values) for cells in comments.groups],
        drivers,
        _term_sums(analysis, texts, unknown, np.zeros(len(text))),
        extremes,
        int(terms.words.sum()),
        int(terms.words[known].sum()),
    )


def _part(comments: Comments, rows: slice) -> Comments:
    lines, texts, dates, groups = comments
    return Comments(lines[rows], texts[rows], dates and dates[rows], [g[rows] for g in groups])


def tally_batch(scorer: Scorer, comments: Comments) -> Tally | None:
    tallies: list[Tally] = []
    start = 0
    for analysis in scorer.analyse(comments.texts):
        end = start + len(analysis.languages)
        tallies.append(_tally(analysis, _part(comments, slice(start, end))))
        start = end
    return reduce(Tally.merge, tallies) if tallies else None
