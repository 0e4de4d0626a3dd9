"""Each topic of a text with its own polarity."""

from typing import Any, Final

from ..analysis import Analysis
from .mentions import PASSAGE_WORDS, Mention
from .targets import Targets, Verdict

Topic = dict[str, Any]

# A topic is wider than the words that show it, so the whole text has a say: this much where their
# clause says nothing, and none where it is clear. Both shares were chosen on the dev sets.
_TEXT_SHARE: Final = 0.75
_TEXT_SHARE_OF_OPINION: Final = 0.7
_LEAST_SIDE: Final = 0.5  # the evidence of one term from which a text has taken its side


def topics_cell(topics: list[Topic]) -> str:
    """For a table: `network:negative; price:positive`."""
    return "; ".join([f"{topic['topic']}:{topic['polarity']}" for topic in topics])


def _is_mixed(targets: Targets) -> bool:
    """A comment that takes one side only takes it on each of its topics."""
    least = most = 0.0
    for features in targets.features:
        least, most = min(least, features.part), max(most, features.part)
    return min(most, -least) >= _LEAST_SIDE or len(targets.features) > PASSAGE_WORDS


def topics_of(analysis: Analysis, mentions: list[Mention], targets: Targets) -> list[Topic]:
    """`targets` are those of the same analysis."""
    topics: list[Topic] = []
    text, is_mixed = targets.score, _is_mixed(targets)
    for mention in mentions:
        raw, opinion = text.raw, text.opinion
        if is_mixed:
            own = targets.on_topic(mention.words)
            raw = own.raw + _TEXT_SHARE * (1 - own.in_clause) * (raw - own.raw)
            opinion = own.opinion + _TEXT_SHARE_OF_OPINION * (opinion - own.opinion)
        verdict, place = Verdict(raw, opinion), analysis.place_of(mention.words)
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
