"""Show a comment, masked and highlighted, and choose the comments that are typical of a topic."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from math import sqrt
from statistics import median
from typing import NamedTuple

from ..engine.analysis import Analysis
from ..engine.scoring.evidence import Evidence, evidence_of
from ..engine.scoring.topics import Topic
from ..model.scorer import Scorer
from .dates import WrittenDate
from .highlight import MarkedText, excerpt, salient
from .masking import Stretch, contacts, hidden_stretches, masked, touches
from .tally import SIDES, Comment, first_distinct
from .words import WordIndex

# In characters, our choices for the page's layout: a quote, and an example in a row of a table.
_QUOTE_LENGTH, _EXAMPLE_LENGTH, _DETAIL_LENGTH = 280, 110, 40
# A quote of this many characters says something, and is read at a glance.
_HANDY_LENGTHS = range(35, 200)
# Chosen by reading the quotes of real files. The first keeps one common word from making a
# comment typical, and at the second distance from the middle intensity a comment's merit halves.
_FEW_WORDS, _NEAR_INTENSITY = 3, 0.12


class Quote(NamedTuple):
    passage: MarkedText
    comment: Comment
    date: datetime | None
    details: list[str]


class Example(NamedTuple):
    """Some words as one comment spells them, and that comment."""

    words: str
    passage: MarkedText


def subject_mark(start: int, end: int) -> Evidence:
    """Marks the words that a passage is shown for. It outweighs any term when a text is cut."""
    return {"start": start, "end": end, "contribution": 100.0, "subject": True}


class Quoter:
    """Everything that the page takes from a comment passes through here, to be masked."""

    def __init__(self, scorer: Scorer, mask: bool, date_order: str | None) -> None:
        self.scorer = scorer
        self.words = WordIndex(scorer.engine)
        self._mask = mask
        self._date_order = date_order

    def analyse(self, text: str) -> Analysis:
        return next(self.scorer.analyse([text]))

    def _hidden(self, analysis: Analysis) -> list[Stretch]:
        return hidden_stretches(analysis, self.scorer.engine) if self._mask else []

    def cell(self, text: str) -> str:
        """A value of another column. It is no sentence, so no name is looked for at its start."""
        return masked(text, contacts(text))[0] if self._mask else text

    def plain(self, text: str) -> str:
        return masked(text, self._hidden(self.analyse(text)))[0]

    def quote(self, comment: Comment, topic: str | None = None) -> Quote:
        """With a `topic`, the marks are on its words, and on those that take its side."""
        analysis = self.analyse(comment.text)
        items = salient(evidence_of(analysis), comment.polarity)
        for found in self.scorer.topics_of(analysis):
            if found["topic"] == topic:
                sign, subject = (
                    SIDES.get(found["polarity"], 0),
                    Stretch(found["start"], found["end"]),
                )
                items = [
                    item
                    for item in items
                    if item["contribution"] * sign > 0
                    and not touches([subject], item["start"], item["end"])
                ]
                items.append(subject_mark(*subject))
        items.sort(key=lambda item: item["start"])
        return Quote(
            excerpt(*masked(comment.text, self._hidden(analysis), items), _QUOTE_LENGTH),
            comment,
            self._date(comment.date),
            [self.cell(cell)[:_DETAIL_LENGTH] for cell in comment.groups],
        )

    def _date(self, stamp: WrittenDate | None) -> datetime | None:
        if stamp is None or not (stamp.unambiguous or self._date_order):
            return None
        return stamp.read(self._date_order)

    def example(self, text: str, first: int, size: int) -> Example | None:
        """`size` words from the word at `first`. None if they must be masked."""
        analysis = self.analyse(text)
        offsets, hidden = analysis.word_offsets(), self._hidden(analysis)
        start, end = offsets[first].start, offsets[first + size - 1].end
        if touches(hidden, start, end):
            return None
        passage = excerpt(*masked(text, hidden, [subject_mark(start, end)]), _EXAMPLE_LENGTH)
        return Example(" ".join(text[start:end].lower().split()), passage)

    def _sign(self, analysis: Analysis, topics: list[Topic], topic: str) -> tuple[str, ...]:
        """The words that show the topic."""
        words = self.words.facts(analysis.words)
        return tuple(
            word.key
            for found in topics
            if found["topic"] == topic
            for word, place in zip(words, analysis.word_offsets(), strict=True)
            if found["start"] <= place.start < found["end"]
        )

    def typical(
        self, comments: Sequence[Comment], topic: str, polarity: str, most: int
    ) -> list[Comment]:
        """Of comments with this `polarity` on the `topic`, those that stand best for the rest.

        They use the words that the others use, the model is sure of them, and their intensity
        is near the middle one.
        """
        if not comments:
            return []
        analyses = list(self.scorer.analyse([comment.text for comment in comments]))
        words = [self.words.facts(analysis.words) for analysis in analyses]
        wordings = [sorted({word.key for word in own if word.has_content}) for own in words]
        # Copies count once, or one campaign would be the most typical.
        uses = Counter(key for keys in set(map(tuple, wordings)) for key in keys)
        topics = [self.scorer.topics_of(analysis) for analysis in analyses]
        signs = [
            self._sign(analysis, found, topic)
            for analysis, found in zip(analyses, topics, strict=True)
        ]
        sign_uses = Counter(signs)
        middle = median(comment.intensity for comment in comments)

        def merit(index: int) -> tuple[int, float]:
            comment, keys = comments[index], wordings[index]
            flaws = (
                2 * (comment.polarity != polarity)
                + (len(comment.text) not in _HANDY_LENGTHS)
                + any(word.is_obscene for word in words[index])
                + (len(topics[index]) > 1)
            )
            likeness = sum(sqrt(uses[key]) for key in keys) / (len(keys) + _FEW_WORDS)
            likeness *= sqrt(sign_uses[signs[index]])
            nearness = 1 / (1 + (abs(comment.intensity - middle) / _NEAR_INTENSITY) ** 2)
            return -flaws, likeness * nearness * comment.confidence**2

        order = sorted(range(len(comments)), key=merit, reverse=True)
        return first_distinct((comments[index] for index in order), most)
