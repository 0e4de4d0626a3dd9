"""Which topics a text is about, and the words that show each."""

import math
from collections.abc import Mapping, Sequence
from typing import Final

from mypy_extensions import i64

from ..context.walk import Range
from ..languages import ANY, ARQ, EN
from ..records import Term
from ..settings import NAME
from ..signs import SIGN_STEP, SIGN_ZERO, Sign, sign_for
from ..words.lexicon import Lexicon
from ..words.lookup import Lookup

# English keys are kept apart, since `pain`, `sale` and `chair` are other things in French.
ENGLISH: Final = "en:"
# A longer text is read in passages, since the weights were fitted on comments.
PASSAGE_WORDS: Final = 60
# A topic's best sign adds at least this to its log odds, so that some words do show it.
_LEAST_SIGN: Final = 0.5
# In a passage with no other, a topic that a term names may fall this far short of even odds.
_LENIENCE: Final = 1.0
_NO_SIGNS: Final[list[Sign]] = []


def sign_keys(word: Term) -> list[str]:
    """The names under which a model may list a word: its own root, then its entry's."""
    if word.source == NAME:
        return []
    keys = [word.own_root, word.entry_root] if word.entry_root else [word.own_root]
    return [ENGLISH + key for key in keys] if word.language == EN else keys


def relative_length(words: int) -> float:
    """1 for a usual comment, of 12 words. Weights are divided by its square root."""
    return (words + 3) / 15


class Mention:
    def __init__(self, topic: str, words: Range) -> None:
        self.topic = topic
        self.words = words


class BuiltInTopics:
    """model/aspects.py describes each field. `weights` has a row for each of `signs`."""

    def __init__(
        self,
        names: list[str],
        biases: list[list[float]],
        length_weights: list[float],
        signs: Sequence[str],
        weights: bytes,
        named: list[int],
        naming: list[float],
    ) -> None:
        self.names = names
        self.biases = biases
        self.length_weights = length_weights
        self.signs: dict[str, Sign] = {}
        width = len(names)
        for row, name in enumerate(signs):
            sign = sign_for(self.signs, name.split(" "))
            sign.weights = weights[row * width : (row + 1) * width]
            sign.named, sign.naming = named[row], naming[row]


class UsersTopics:
    """`terms` are folded, by topic. They reach the words that a user's lexicon entry would."""

    def __init__(self, lexicon: Lexicon, lookup: Lookup, terms: Mapping[str, list[str]]) -> None:
        self.names = list(terms)
        self._lookup = lookup
        self._signs: dict[str, Sign] = {}
        for topic, name in enumerate(self.names):
            for term in terms[name]:
                forms = [lexicon.shortened(form) for form in term.split(" ")]
                for reading in (ANY, ARQ):
                    sign = sign_for(self._signs, [lexicon.root(form, reading) for form in forms])
                    sign.users_topics = [*(sign.users_topics or []), topic]

    def signs_of(self, word: Term) -> list[Sign]:
        forms = self._lookup.forms_of(word, word.own_root)
        return [self._signs[form] for form in forms if form in self._signs]


class _Found:
    """The distinct signs of a passage, each with its first place."""

    def __init__(self) -> None:
        self.signs: list[Sign] = []
        self.starts: list[int] = []
        self.ends: list[int] = []


def _column_sum(rows: bytes, column: i64, width: i64) -> i64:
    total: i64 = 0
    size: i64 = len(rows)
    while column < size:
        steps: i64 = rows[column]
        total += steps - SIGN_ZERO
        column += width
    return total


def _mention(mentions: list[Mention], topic: str, found: _Found, sign: int) -> None:
    """Add the topic in the order of its words, unless it has come before."""
    start, place = found.starts[sign], 0
    for earlier in mentions:
        if earlier.topic == topic:
            return
        if earlier.words.start <= start:
            place += 1
    mentions.insert(place, Mention(topic, Range(start, found.ends[sign])))


def _passage_end(words: list[Term], start: int) -> int:
    limit = start + PASSAGE_WORDS
    if limit >= len(words):
        return len(words)
    for end in range(limit, start + PASSAGE_WORDS // 2, -1):
        if words[end - 1].cue.ends_sentence:
            return end
    return limit


class TopicFinder:
    """An engine's words meet one finder only, since they keep its signs.

    `names` are the topics that it gives. Those of `replaced` take no built-in signs.
    """

    def __init__(
        self, built_in: BuiltInTopics, users: UsersTopics | None, replaced: list[str]
    ) -> None:
        self._built_in = built_in
        self._users = users
        self._kept = [name not in replaced for name in built_in.names]
        own = [] if users is None else users.names
        kept = [name for name in built_in.names if name not in replaced or name in own]
        self.names = kept + [name for name in own if name not in kept]

    def _signs_of(self, word: Term) -> list[Sign]:
        signs = word.signs
        if signs is None:
            signs = [] if self._users is None else self._users.signs_of(word)
            for key in sign_keys(word):
                sign = self._built_in.signs.get(key)
                if sign is not None:
                    signs.append(sign)
                    break
            signs = word.signs = signs or _NO_SIGNS
        return signs

    def _follow(self, words: list[Term], start: int, end: int, sign: Sign, found: _Found) -> None:
        """Note the sign of the words from `start` to `end`, and any phrase that it begins."""
        following = sign.following
        if following is not None and end < len(words):
            for own in self._signs_of(words[end]):
                longer = following.get(own)
                if longer is not None:
                    self._follow(words, start, end + 1, longer, found)
        if len(sign.weights) > 0 or sign.users_topics is not None:
            for earlier in found.signs:
                if earlier is sign:
                    return
            found.signs.append(sign)
            found.starts.append(start)
            found.ends.append(end)

    def _best_sign(self, found: _Found, column: int, unit: float) -> int:
        """Which sign best shows the topic, or -1. A term that names it comes before any cue."""
        best, best_names, most = -1, False, 0.0
        for index, sign in enumerate(found.signs):
            if len(sign.weights) > 0:
                names = sign.named == column
                weight = (sign.weights[column] - SIGN_ZERO) * unit + (sign.naming if names else 0.0)
                if weight > _LEAST_SIGN and (names if names != best_names else weight > most):
                    best, best_names, most = index, names, weight
        return best

    def _add_built_in(
        self, found: _Found, words: int, language: int, mentions: list[Mention]
    ) -> None:
        built_in, length = self._built_in, relative_length(words)
        unit, log_length = SIGN_STEP / math.sqrt(length), math.log(length)
        biases, likeliest, most = built_in.biases[language], -1, -_LENIENCE
        rows = b"".join([sign.weights for sign in found.signs])
        names = [sign for sign in found.signs if sign.named >= 0]
        shown: list[int] = []
        for column in range(len(biases)):
            odds = biases[column] + built_in.length_weights[column] * log_length
            odds += float(_column_sum(rows, column, len(biases))) * unit
            for sign in names:
                if sign.named == column:
                    odds += sign.naming
            if odds > 0:
                shown.append(column)
            if odds > most:
                likeliest, most = column, odds
        if not shown and any(sign.named == likeliest for sign in names):
            shown.append(likeliest)
        for column in shown:
            best = self._best_sign(found, column, unit) if self._kept[column] else -1
            if best >= 0:
                _mention(mentions, built_in.names[column], found, best)

    def find(self, words: list[Term], language: int) -> list[Mention]:
        """A mention for each topic of a text in this `language`, in the order of their words."""
        mentions: list[Mention] = []
        users, start = self._users, 0
        while start < len(words):
            end, found = _passage_end(words, start), _Found()
            for index in range(start, end):
                for sign in self._signs_of(words[index]):
                    self._follow(words, index, index + 1, sign, found)
            if users is not None:
                for index, sign in enumerate(found.signs):
                    for topic in sign.users_topics or []:
                        _mention(mentions, users.names[topic], found, index)
            self._add_built_in(found, end - start, language, mentions)
            start = end
        return mentions
