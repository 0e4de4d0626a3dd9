"""The bulk call with topics, as a loop that is compiled with the rest."""

from .pipeline import Engine, ScoreColumns
from .scoring.evidence import score_of
from .scoring.mentions import TopicFinder
from .scoring.targets import Targets
from .scoring.topics import Topic, topics_of
from .scoring.traits import TargetWeights


def add_with_topics(
    columns: ScoreColumns,
    engine: Engine,
    texts: list[str],
    finder: TopicFinder,
    weights: TargetWeights,
) -> list[list[Topic]]:
    """Add each text's score to `columns`, and give each one's topics."""
    topics: list[list[Topic]] = []
    for text in texts:
        analysis = engine.analyse(text)
        mentions = finder.find(analysis.words, analysis.scale.language)
        if mentions:
            targets = Targets(analysis, weights)
            columns.add(targets.score)
            topics.append(topics_of(analysis, mentions, targets))
        else:
            columns.add(score_of(analysis))
            topics.append([])
    return topics
