"""Each topic of a text with its own polarity."""

from typing import Any, Final

from ..analysis import Analysis
from .mentions import Mention
from .targets import Targets, Verdict

Topic = dict[str, Any]

# A topic is wider than the words that show it, so the whole text has a say: this much where their
# clause says nothing, and none where it is clear. Both shares were chosen on the dev sets.
_TEXT_SHARE: Final = 0.75
_TEXT_SHARE_OF_OPINION: Final = 0.7


def topics_cell(topics: list[Topic]) -> str:
    """For a table: `network:negative; price:positive`."""
    return "; ".join([f"{topic['topic']}:{topic['polarity']}" for topic in topics])


def topics_of(analysis: Analysis, mentions: list[Mention], targets: Targets) -> list[Topic]:
    """`targets` are those of the same analysis."""
    topics: list[Topic] = []
    text = targets.score
    for mention in mentions:
        own, place = targets.on_topic(mention.words), analysis.place_of(mention.words)
        verdict = Verdict(
            own.raw + _TEXT_SHARE * (1 - own.in_clause) * (text.raw - own.raw),
            own.opinion + _TEXT_SHARE_OF_OPINION * (text.opinion - own.opinion),
        )
        topics.append(
            {
                "topic": mention.topic,
                "polarity": verdict.polarity,
                "intensity": verdict.intensity,
                "start": place.start,
                "end": place.end,
            }
        )
    return topics
