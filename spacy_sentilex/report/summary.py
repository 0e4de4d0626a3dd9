"""The sentences of the first screen: how people feel, what they complain of, and what changed."""

from collections.abc import Iterator

from markupsafe import Markup

from .change import Change
from .groups import Group
from .phrases import RecurringPhrase
from .topics import TopicSection
from .trend import Period, Trend
from .wording import Wording

# Our choices for what a reader takes in at a glance.
_TOPICS_NAMED = 3
# One side leads if it has this many times the comments of the other.
_LEAD = 1.5
_PRAISE_WORTH_NAMING = 0.05  # of all comments


def feeling(total: Group, topics: list[TopicSection], wording: Wording) -> Iterator[Markup]:
    shares = total.shares
    leader, other = sorted(("negative", "positive"), key=shares.__getitem__, reverse=True)
    verdict = "divided"
    if shares["neutral"] > 0.5:
        verdict = "mostly-neutral"
    elif shares[leader] > _LEAD * shares[other]:
        verdict = f"mostly-{leader}" if shares[leader] > 0.5 else f"leans-{leader}"
    yield wording.say(f"feeling.{verdict}")
    yield wording.say(
        f"shares.{leader}", **{name: wording.percent(s) for name, s in shares.items()}
    )
    liked = [topic for topic in topics if topic.comments["positive"] > topic.complaints]
    best = max(liked, key=lambda topic: topic.comments["positive"], default=None)
    if best and best.comments["positive"] >= _PRAISE_WORTH_NAMING * total.comments:
        yield wording.say("top-praise", topic=wording.topic(best.name))


def complaints(
    topics: list[TopicSection], count: int, uncovered: int, wording: Wording
) -> Iterator[Markup]:
    """`count` is the number of complaints, of which `uncovered` are about no topic."""
    raised = [topic for topic in topics if topic.complaints][:_TOPICS_NAMED]
    if raised:
        first, *rest = raised
        is_tied = bool(rest) and rest[0].complaints == first.complaints
        named = [
            wording.say("share-of", name=wording.topic(t.name), share=wording.percent(t.share))
            for t in (raised if is_tied else rest)
        ]
        if is_tied:
            yield wording.say("top-complaints", topics=wording.listed(named))
        else:
            topic, share = wording.topic(first.name), wording.percent(first.share)
            yield wording.say("top-complaint", topic=topic, share=share, count=count)
            if named:
                yield wording.say("next-complaints", topics=wording.listed(named), count=len(named))
        if uncovered > first.complaints:
            yield wording.say("many-uncovered", share=wording.percent(uncovered / count))
    else:
        yield wording.say("no-topic-complaints" if count else "no-complaints")


def changes(
    trend: Trend, change: Change | None, phrases: list[RecurringPhrase], wording: Wording
) -> Iterator[Markup]:
    if change is None:
        yield wording.say("no-comparison" if trend.periods else "no-dates")
        return

    def name(period: Period) -> Markup:
        return wording.date(f"in.{trend.unit.name}", period.start)

    negative, earlier = change.negative, change.since_earlier
    # Whole numbers would hide a small change that is real.
    decimals = int(negative.direction != "noise" and abs(negative.difference) < 0.02)
    yield wording.say(
        f"change.{negative.direction}",
        latest=name(change.latest),
        before=name(change.before),
        now=wording.percent(negative.latest, decimals),
        then=wording.percent(negative.before, decimals),
    )
    if negative.direction == "noise" and earlier and earlier.direction != "noise":
        yield wording.say(f"earlier.{earlier.direction}", then=wording.percent(earlier.before))
    for direction in ("up", "down"):
        moved = [wording.topic(t) for t, one in change.moved.items() if one.direction == direction]
        if moved:
            yield wording.say(f"moved.{direction}", topics=wording.listed(moved[:_TOPICS_NAMED]))
    if change.still_raised:
        raised = list(map(wording.topic, change.still_raised[:_TOPICS_NAMED]))
        yield wording.say("still-raised", topics=wording.listed(raised))
    elif change.topics and not change.moved:
        yield wording.say("moved.none")
    if phrases and phrases[0].rise:
        yield wording.say("rising-phrase", phrase=phrases[0].examples[0].words)
