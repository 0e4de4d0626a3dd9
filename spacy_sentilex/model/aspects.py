"""What a model stores for topics and targets. Words go by name, so any lexicon fits."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..arrays import Array


@dataclass(frozen=True, eq=False)
class StoredTopics:
    names: Sequence[str]
    biases: Array  # by a text's language and topic: the log odds before any word
    length_weights: Array  # by topic, for the log of a passage's relative length
    # A sign is one of the `sign_keys` of each of its words, with spaces between.
    signs: Sequence[str]
    weights: Array  # by sign and topic, in the engine's SIGN_STEP from SIGN_ZERO
    named: Array  # by sign: the topic that it names, or -1 for a learnt cue...
    naming: Array  # ...and what it adds for that


@dataclass(frozen=True, eq=False)
class StoredTargets:
    """The engine's `TargetWeights` describes each field."""

    traits: Sequence[str]
    rows: Array
    nearness: Array
    balance: Array


@dataclass(frozen=True, eq=False)
class StoredAspects:
    topics: StoredTopics
    targets: StoredTargets
