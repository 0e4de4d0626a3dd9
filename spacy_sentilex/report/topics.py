"""What the comments say of each topic."""

from typing import NamedTuple

from .change import Share
from .quotes import Quote, Quoter
from .sums import COMPLAINTS, COUNT, POLARITIES
from .tally import Tally
from .trend import Trend

QUOTES_SHOWN = 3
# A topic in fewer of the comments is folded away: many of its few matches are false.
_MINOR_SHARE = 0.01


class TopicSection(NamedTuple):
    name: str
    comments: dict[str, int]  # by their polarity on this topic
    share: float  # of all complaints
    history: list[Share]  # by period: of all comments, those that complain of it
    quotes: list[Quote]
    is_minor: bool

    @property
    def complaints(self) -> int:
        return self.comments["negative"]


def _quotes(topic: str, tally: Tally, quoter: Quoter, quoted: set[int]) -> list[Quote]:
    """Complaints, and other comments if those are too few. `quoted` has the lines shown so far."""
    quotes: list[Quote] = []
    for polarity in ("negative", "positive", "neutral"):
        comments = tally.by_topic[topic, polarity].items()
        wanted = QUOTES_SHOWN - len(quotes)
        if wanted:
            fresh = [comment for comment in comments if comment.line not in quoted]
            candidates = fresh if len(fresh) >= wanted else comments
            chosen = quoter.typical(candidates, topic, polarity, wanted)
            quoted.update(comment.line for comment in chosen)
            quotes += [quoter.quote(comment, topic) for comment in chosen]
    return quotes


def topic_sections(tally: Tally, trend: Trend, quoter: Quoter) -> list[TopicSection]:
    """The topics that come up, from the most complained of."""
    sections = []
    quoted: set[int] = set()
    for topic, column in sorted(tally.topic_columns.items(), key=lambda t: -tally.total[t[1]]):
        comments = {polarity: tally.by_topic[topic, polarity].offered for polarity in POLARITIES}
        if any(comments.values()):
            sections.append(
                TopicSection(
                    topic,
                    comments,
                    Share(tally.total[column], tally.total[COMPLAINTS]).value,
                    [Share(period.sums[column], period.sums[COUNT]) for period in trend.periods],
                    _quotes(topic, tally, quoter, quoted),
                    sum(comments.values()) < _MINOR_SHARE * tally.total[COUNT],
                )
            )
    return sections
