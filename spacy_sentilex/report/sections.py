"""Turn a tally into the rows that the page shows."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..engine.text.normalize import fold_terms, loose_key
from ..files import parse_number
from ..model.scorer import Scorer
from .highlight import Passage, excerpt, salient
from .sums import CONTRIBUTION, COUNT, INTENSITY, NEGATIVE, POSITIVE, Sums
from .tally import POLARITIES, Comment, TermKey

# Our choices for the page's layout: rows of a table, and characters of a text.
VALUES_SHOWN, TERMS_SHOWN, UNKNOWN_SHOWN = 12, 12, 40
_COMMENT_LENGTH, _EXAMPLE_LENGTH, _DETAIL_LENGTH = 320, 80, 40


class Group(NamedTuple):
    name: str
    comments: int
    shares: dict[str, float]  # by polarity
    intensity: float

    @classmethod
    def of(cls, name: str, row: Array) -> "Group":
        means = (row / max(row[COUNT], 1)).tolist()
        shares = dict(zip(POLARITIES, means[NEGATIVE : POSITIVE + 1], strict=True))
        return cls(name, int(row[COUNT]), shares, means[INTENSITY])


class Breakdown(NamedTuple):
    column: str
    groups: list[Group]
    exact: bool


class RankedTerm(NamedTuple):
    text: str
    negated: bool
    comments: int
    contribution: float
    example: Passage | None


class Quote(NamedTuple):
    passage: Passage
    intensity: float
    polarity: str
    line: int
    details: list[str]


def breakdown(column: str, sums: Sums[str], total: Array) -> Breakdown:
    """The commonest values, and one row for all the rest."""
    shown = sums.ranked(None if len(sums) <= VALUES_SHOWN + 1 else VALUES_SHOWN)
    if all(not value or parse_number(value) is not None for value, _ in shown):  # such as stars
        shown.sort(key=lambda pair: (not pair[0], parse_number(pair[0])))
    groups = [Group.of(value or "(empty)", row) for value, row in shown]
    if others := len(sums) - len(shown):
        name = f"({others:,} other values)" if sums.exact else "(all other values)"
        groups.append(Group.of(name, total - np.sum([row for _, row in shown], axis=0)))
    return Breakdown(column, groups, sums.exact)


def drivers(scorer: Scorer, sums: Sums[TermKey]) -> list[RankedTerm]:
    """The terms that add the most to one side, each in a comment that has it."""
    ranked = sums.ranked(TERMS_SHOWN, CONTRIBUTION)
    texts = [sums.examples.get(term, "") for term, _ in ranked]
    found = scorer.score(texts, evidence=True).evidence or []
    words = []
    for ((name, negated), row), text, evidence in zip(ranked, texts, found, strict=True):
        spellings = [text[item["start"] : item["end"]] for item in evidence]
        wanted, *keys = map(loose_key, [name, *fold_terms(spellings)])
        matches = [
            (item, spelling)
            for item, spelling, key in zip(evidence, spellings, keys, strict=True)
            if key == wanted and item["negated"] == negated
        ]
        example = None
        if matches:
            item, spelling = matches[0]
            example = excerpt(text, [item], _EXAMPLE_LENGTH)
            # Folding drops hamzas and the dots of ة, which a reader expects.
            name = spelling.lower() if len(spelling) == len(name) else name
        words.append(RankedTerm(name, negated, int(row[COUNT]), row[CONTRIBUTION], example))
    return words


def unknown_words(sums: Sums[TermKey]) -> list[tuple[str, int, str]]:
    """Each word in more than one comment, with its count and an example."""
    return [
        (term[0], int(row[COUNT]), sums.examples.get(term, ""))
        for term, row in sums.ranked(UNKNOWN_SHOWN)
        if row[COUNT] > 1
    ]


def quotes(scorer: Scorer, comments: list[Comment]) -> list[Quote]:
    scores = scorer.score([comment.text for comment in comments], evidence=True)
    return [
        Quote(
            excerpt(comment.text, salient(evidence, polarity), _COMMENT_LENGTH),
            intensity,
            polarity,
            comment.line,
            [cell[:_DETAIL_LENGTH] for cell in comment.details if cell.strip()],
        )
        for comment, intensity, polarity, evidence in zip(
            comments, scores.intensity, scores.polarity, scores.evidence or [], strict=True
        )
    ]
