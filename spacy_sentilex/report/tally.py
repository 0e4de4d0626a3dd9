"""The one pass: exact sums over all the comments, and samples for what needs their words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from heapq import merge
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..model.scorer import Scorer, Scores
from .dates import WrittenDate, written_dates
from .reading import CommentColumns
from .sample import Sample
from .sums import COMPLAINTS, COUNT, FIRST_TOPIC, INTENSITY, NEGATIVE, POLARITIES, UNCOVERED, Sums

BINS = 21  # odd, so that 0.5 lies in the middle of one
SIDES = {"negative": -1, "positive": 1}
STRONGEST_SHOWN = 6  # our choice for the page's layout
# A word in one comment of a hundred is then counted to within a seventh, 19 times in 20.
WORD_SAMPLE = 20_000
UNCOVERED_SAMPLE, COVERED_SAMPLE = 10_000, 5000  # complaints about no topic, and about one
QUOTE_SAMPLE = 200  # for each topic and polarity
# In characters. They bound the samples' memory, and the time that reading them again takes.
SAMPLED_LENGTH, _LONGEST_VALUE = 2000, 200


class Comment(NamedTuple):
    line: int
    text: str
    date: WrittenDate | None
    author: str
    groups: list[str]
    raw: float
    intensity: float
    polarity: str
    confidence: float
    is_complaint: bool


class ScoredBatch(NamedTuple):
    scores: Scores
    dates: list[WrittenDate | None]
    rows_by_topic: dict[tuple[str, str], list[int]]  # by the topic and its polarity


def score_batch(scorer: Scorer, comments: CommentColumns) -> ScoredBatch:
    """The part of the pass that workers share."""
    scores = scorer.score(comments.texts, topics=True)
    rows_by_topic = defaultdict(list)
    for row, topics in enumerate(scores.topics or []):
        for topic in topics:
            rows_by_topic[topic["topic"], topic["polarity"]].append(row)
    return ScoredBatch(replace(scores, topics=None), written_dates(comments.dates), rows_by_topic)


def first_distinct(comments: Iterable[Comment], most: int) -> list[Comment]:
    """Near copies, which share half their words, would crowd out the other comments."""
    found: dict[frozenset[str], Comment] = {}
    for comment in comments:
        words = frozenset(comment.text.casefold().split())
        if all(2 * len(words & other) < len(words | other) for other in found):
            found[words] = comment
        if len(found) == most:
            break
    return list(found.values())


class Tally:
    """`topics` are the scorer's, and `groups` is the number of columns to break scores down by."""

    def __init__(self, topics: Sequence[str], groups: int) -> None:
        self.topic_columns = {topic: column for column, topic in enumerate(topics, FIRST_TOPIC)}
        width = FIRST_TOPIC + len(topics)
        self.total = np.zeros(width)
        self.with_topic = 0
        self.bins: Sums[int] = Sums(width)
        self.languages: Sums[str | None] = Sums(width)
        self.dates: Sums[WrittenDate | None] = Sums(width)
        self.groups: list[Sums[str]] = [Sums(width) for _ in range(groups)]
        self.strongest: dict[str, list[Comment]] = {side: [] for side in SIDES}
        self.sample: Sample[Comment] = Sample(WORD_SAMPLE)
        self.uncovered: Sample[Comment] = Sample(UNCOVERED_SAMPLE)
        self.covered: Sample[Comment] = Sample(COVERED_SAMPLE)
        self.by_topic: dict[tuple[str, str], Sample[Comment]] = {
            (topic, polarity): Sample(QUOTE_SAMPLE) for topic in topics for polarity in POLARITIES
        }

    def _values(self, batch: ScoredBatch) -> Array:
        """A row for each comment, with the columns of `Sums`."""
        values = np.zeros((len(batch.scores), len(self.total)))
        values[:, COUNT], values[:, INTENSITY] = 1, batch.scores.intensity
        for polarity, column in POLARITIES.items():
            values[:, column] = batch.scores.polarity == polarity
        for topic, column in self.topic_columns.items():
            values[batch.rows_by_topic.get((topic, "negative"), []), column] = 1
        covered = values[:, FIRST_TOPIC:].any(axis=1)
        values[:, UNCOVERED] = values[:, NEGATIVE] * ~covered
        values[:, COMPLAINTS] = values[:, UNCOVERED] + covered
        return values

    def add(self, comments: CommentColumns, batch: ScoredBatch) -> None:
        values, scores = self._values(batch), batch.scores
        self.total += values.sum(axis=0)
        self.with_topic += len(set().union(*batch.rows_by_topic.values()))
        self.bins.add((scores.intensity * BINS).astype(int).clip(max=BINS - 1).tolist(), values)
        self.languages.add(scores.language.tolist(), values)
        if batch.dates:
            self.dates.add(batch.dates, values)
        groups = [[cell.strip()[:_LONGEST_VALUE] for cell in cells] for cells in comments.groups]
        for sums, cells in zip(self.groups, groups, strict=True):
            sums.add(cells, values)

        def comment(row: int, length: int | None = None) -> Comment:
            return Comment(
                comments.lines[row],
                comments.texts[row][:length],
                batch.dates[row] if batch.dates else None,
                comments.authors[row].strip()[:_LONGEST_VALUE] if comments.authors else "",
                [cells[row] for cells in groups],
                float(scores.raw[row]),
                float(scores.intensity[row]),
                scores.polarity[row],
                float(scores.confidence[row]),
                bool(values[row, COMPLAINTS]),
            )

        beginning = partial(comment, length=SAMPLED_LENGTH)
        self.sample.offer(np.arange(len(values)), beginning)
        self.uncovered.offer(np.flatnonzero(values[:, UNCOVERED]), beginning)
        self.covered.offer(np.flatnonzero(values[:, COMPLAINTS] - values[:, UNCOVERED]), beginning)
        for key, rows in batch.rows_by_topic.items():
            self.by_topic[key].offer(np.array(rows), comment)
        for side, sign in SIDES.items():
            rows_on_side = np.flatnonzero(scores.polarity == side)
            order = rows_on_side[np.argsort(-sign * scores.raw[rows_on_side], kind="stable")]
            later = map(comment, order.tolist())
            both = merge(self.strongest[side], later, key=lambda one: -abs(one.raw))
            self.strongest[side] = first_distinct(both, STRONGEST_SHOWN)
