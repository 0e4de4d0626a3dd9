"""What a model stores for topics and targets. Words go by their roots, so any lexicon fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..arrays import Array
from ..engine.scoring.topics import TopicTables
from ..engine.signs import Hint

KEEP_BUILT_IN = "*"  # among a user's terms for a built-in topic: add to its words


@dataclass(frozen=True, eq=False)
class StoredTopics:
    names: Sequence[str]
    biases: Array  # by topic: its log odds before any word
    # A row for each sign and topic. A sign is the `sign_keys` of its words, with spaces between.
    signs: Sequence[str]
    topics: Array
    weights: Array
    naming: Array  # 1 if the sign names its topic, and 0 if it is a learnt cue


@dataclass(frozen=True, eq=False)
class StoredAspects:
    topics: StoredTopics


def topic_tables(stored: StoredTopics, users: Mapping[str, Sequence[str]]) -> TopicTables:
    """The built-in topics, less those that the user replaced, and then the user's own."""
    names = [name for name in dict.fromkeys([*stored.names, *users]) if users.get(name, True)]
    kept = {
        row: names.index(name)
        for row, name in enumerate(stored.names)
        if name not in users or KEEP_BUILT_IN in users[name]
    }
    biases = [0.0] * len(names)
    for row, topic in kept.items():
        biases[topic] = float(stored.biases[row])
    columns = stored.topics.tolist(), stored.weights.tolist(), stored.naming.tolist()
    rows = [row for row in zip(stored.signs, *columns, strict=True) if row[1] in kept]
    return TopicTables(
        names,
        biases,
        [sign for sign, *_ in rows],
        [Hint(kept[topic], weight, bool(naming)) for _, topic, weight, naming in rows],
        {
            names.index(name): [term for term in terms if term != KEEP_BUILT_IN]
            for name, terms in users.items()
            if terms
        },
    )
