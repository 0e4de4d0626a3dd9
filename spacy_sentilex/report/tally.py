"""Sum up a batch of comments into a tally of bounded size, and merge tallies in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..engine.analysis import Analysis
from ..engine.languages import OTHER
from ..engine.scoring.evidence import features_of, score_of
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


class _TermColumns(NamedTuple):
    """The terms of all the texts of a batch."""

    text: Array
    words: list[str]
    negated: Array
    valence: Array
    contribution: Array
    counted: Array
    known: Array
    language: Array


def _term_columns(analyses: list[Analysis]) -> _TermColumns:
    rows = []
    for number, analysis in enumerate(analyses):
        columns = analysis.terms, analysis.contexts, features_of(analysis), analysis.first_words()
        for term, context, features, first in zip(*columns, strict=True):
            words = term.form
            if term.size > 1:
                words = " ".join(word.form for word in analysis.words[first : first + term.size])
            scored = context.negated, term.valence, features.contribution
            rows.append((number, words, *scored, term.words, term.known, term.language))
    text, forms, *rest = zip(*rows, strict=True) if rows else [()] * 8
    kinds = bool, float, float, int, bool, int
    return _TermColumns(np.array(text, int), list(forms), *map(np.array, rest, kinds))


def _term_sums(terms: _TermColumns, texts: list[str], chosen: Array, pull: Array) -> Sums[TermKey]:
    """For each chosen term: how many texts have it, its summed pull, and one of those texts."""
    rows = chosen.nonzero()[0]
    # Texts of a handy length come first, and so become the examples.
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    rows = rows[np.argsort(np.abs(lengths - _EXAMPLE_LENGTH)[terms.text[rows]], kind="stable")]
    words = [terms.words[row] for row in rows.tolist()]
    negated = terms.negated[rows] & (pull[rows] > 0)
    keys = list(zip(words, negated.tolist(), strict=True))
    places = list(zip(keys, terms.text[rows].tolist(), strict=True))
    counted = np.zeros(len(rows))
    counted[list(dict(zip(places, range(len(rows)), strict=True)).values())] = 1
    sums = Sums(keys, np.column_stack([counted, pull[rows]]))
    sums.examples = {
        key: texts[text] for key, text in reversed(places) if len(texts[text]) <= _LONGEST_EXAMPLE
    }
    return sums


def tally_batch(scorer: Scorer, comments: Comments) -> Tally | None:
    if not comments.texts:
        return None
    analyses = list(scorer.analyse(comments.texts))
    scores, terms = list(map(score_of, analyses)), _term_columns(analyses)
    raw, intensity, polarity = (
        np.array([getattr(score, name) for score in scores])
        for name in ("raw", "intensity", "polarity")
    )
    contribution, text, texts = terms.contribution, terms.text, comments.texts
    values = np.column_stack([np.ones(len(raw)), *(polarity == p for p in POLARITIES), intensity])
    strong = matters(contribution, terms.valence, text)
    drivers, extremes, pulls = {}, {}, []
    for side, sign in SIDES.items():
        pull, on_side = np.maximum(contribution * sign, 0) * strong, polarity == side
        drivers[side] = _term_sums(terms, texts, (pull > 0) & on_side[text], pull)
        extremes[side] = _extremes(comments, raw * sign * on_side)
        pulls.append(np.bincount(text, pull, len(texts)))
    weaker, stronger = np.sort(pulls, axis=0)
    mixture = weaker**2 / np.maximum(stronger, MIXED_CONTRIBUTION)  # strong, and evenly matched
    extremes["mixed"] = _extremes(comments, mixture * (weaker >= MIXED_CONTRIBUTION))
    known = terms.known
    unknown = ~known & (terms.counted > 0) & (terms.language != OTHER)
    return Tally(
        Sums((intensity * BINS).astype(int).clip(max=BINS - 1).tolist(), values),
        Sums([analysis.scale.language for analysis in analyses], values),
        Sums(written_dates(comments.dates), values) if comments.dates else Sums([], values[:0]),
        [Sums([c.strip()[:_LONGEST_VALUE] for c in cells], values) for cells in comments.groups],
        drivers,
        _term_sums(terms, texts, unknown, np.zeros(len(text))),
        extremes,
        int(terms.counted.sum()),
        int(terms.counted[known].sum()),
    )
