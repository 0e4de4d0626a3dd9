"""Open a model's topics and target weights, for those who ask."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from ..engine.pipeline import Engine
from ..engine.scoring.mentions import BuiltInTopics, TopicFinder, UsersTopics
from ..engine.scoring.traits import TargetWeights
from . import codec
from .aspects import StoredAspects
from .checks import blaming, check_aspects
from .topic_file import KEEP_BUILT_IN


class AspectTables:
    """`data` are encoded `StoredAspects`. It holds no lexicon, so a Doc may keep it."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def stored(self) -> StoredAspects:
        with blaming("The model's aspects.bin"):
            aspects = codec.decode(StoredAspects, self.data)
            check_aspects(aspects)
        return aspects

    @cached_property
    def target_weights(self) -> TargetWeights:
        stored = self.stored.targets
        rows = dict(zip(stored.traits, stored.rows.tolist(), strict=True))
        return TargetWeights(rows, stored.nearness.tolist(), stored.balance.tolist())

    @cached_property
    def _built_in(self) -> BuiltInTopics:
        stored = self.stored.topics
        return BuiltInTopics(
            list(stored.names),
            stored.biases.tolist(),
            stored.length_weights.tolist(),
            stored.signs,
            stored.weights.tobytes(),
            stored.named.tolist(),
            stored.naming.tolist(),
        )

    @cached_property
    def built_in_finder(self) -> TopicFinder:
        return TopicFinder(self._built_in, None, [])

    def finder(self, engine: Engine, users: Mapping[str, Sequence[str]]) -> TopicFinder:
        """For the built-in topics under the user's own."""
        if not users:
            return self.built_in_finder
        terms = {n: [t for t in own if t != KEEP_BUILT_IN] for n, own in users.items() if own}
        replaced = [name for name, own in users.items() if KEEP_BUILT_IN not in own]
        return TopicFinder(
            self._built_in, UsersTopics(engine.lexicon, engine.lookup, terms), replaced
        )
