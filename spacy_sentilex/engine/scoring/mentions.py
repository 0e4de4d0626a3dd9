"""Which topics a text is about, and the words that show each."""

import math
from collections.abc import Mapping, Sequence
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..keyed import key_of, word_map
from ..languages import ANY, EN
from ..ranges import Range
from ..records import Term
from ..signs import SIGN_STEP, SIGN_ZERO, Sign, sign_for
from ..words.lexicon import Lexicon
from ..words.lookup import Lookup

# English keys are kept apart, since `pain`, `sale` and `chair` are other things in French.
ENGLISH: Final = "en:"
# A longer text is read in passages, since the weights were fitted on comments.
PASSAGE_WORDS: Final = 60
# A topic's best sign adds at least this to its log odds, so that some words do show it.
_LEAST_SIGN: Final = 0.5
# A topic that a term names may fall this far short of even odds, in a passage that has no other
# or that sets two things in contrast.
_LENIENCE: Final = 1.0
_NO_SIGN: Final = Sign()


def sign_keys(word: Term) -> list[str]:
    """The names under which a model may list a word: its own root, then its entry's."""
    if word.is_name:
        return []
    keys = [word.own_root, word.entry_root] if word.entry_root else [word.own_root]
    return [ENGLISH + key for key in keys] if word.language == EN else keys


def relative_length(words: int) -> float:
    """1 for a usual comment, of 12 words. Weights are divided by its square root."""
    return float(words + 3) / 15


@mypyc_attr(acyclic=True)
class Mention:
    def __init__(self, topic: str, words: Range) -> None:
        self.topic = topic
        self.words = words


def _mention(mentions: list[Mention], topic: str, words: Range) -> None:
    """Add the topic in the order of its words, unless it is there."""
    place = 0
    for earlier in mentions:
        if earlier.topic == topic:
            return
        if earlier.words.start <= words.start:
            place += 1
    mentions.insert(place, Mention(topic, words))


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
        self.weights = weights
        found: dict[str, Sign] = {}
        for row, name in enumerate(signs):
            sign = sign_for(found, name.split(" "))
            sign.row = row * len(names)
            sign.named, sign.naming = named[row], naming[row]
        self.signs = word_map(found)


class UsersTopics:
    """`terms` are folded, by topic. They reach the words that a user's lexicon entry would."""

    def __init__(self, lexicon: Lexicon, lookup: Lookup, terms: Mapping[str, list[str]]) -> None:
        self.names = list(terms)
        self._lookup = lookup
        self._signs: dict[str, Sign] = {}
        for topic, name in enumerate(self.names):
            for term in terms[name]:
                for roots in lexicon.phrase_roots(term, ANY):
                    sign = sign_for(self._signs, roots)
                    sign.users_topics = [*(sign.users_topics or []), topic]

    def _signs_of(self, word: Term) -> list[Sign]:
        """A word may be a form of several of the user's."""
        signs = word.users_signs
        if signs is None:
            forms = self._lookup.forms_of(word, word.own_root)
            signs = word.users_signs = [self._signs[f] for f in forms if f in self._signs]
        return signs

    def _follow(self, words: list[Term], place: Range, sign: Sign, mentions: list[Mention]) -> None:
        """Add the topics of the longer terms that begin with the words at `place`, then theirs."""
        if sign.following is not None and place.end < len(words):
            for own in self._signs_of(words[place.end]):
                if own in sign.following:
                    longer = Range(place.start, place.end + 1)
                    self._follow(words, longer, sign.following[own], mentions)
        for topic in sign.users_topics or []:
            _mention(mentions, self.names[topic], place)

    def add_mentions(self, words: list[Term], mentions: list[Mention]) -> None:
        for index, word in enumerate(words):
            for sign in self._signs_of(word):
                self._follow(words, Range(index, index + 1), sign, mentions)


@mypyc_attr(acyclic=True)
class _Found:
    """The distinct signs of a passage, each with its first place."""

    def __init__(self, words: list[Term]) -> None:
        self.words = words  # of the whole text
        self.signs: list[Sign] = []
        self.starts = vec[i64]()
        self.ends = vec[i64]()

    def add(self, sign: Sign, start: i64, end: i64) -> None:
        for earlier in self.signs:
            if earlier is sign:
                return
        self.signs.append(sign)
        self.starts = append(self.starts, start)
        self.ends = append(self.ends, end)

    def names(self, topic: int) -> bool:
        return any(sign.named == topic for sign in self.signs)

    def has_contrast(self) -> bool:
        return any(
            word.cue.role == "contrast" for word in self.words[self.starts[0] : self.ends[-1]]
        )

    def only_function_words(self, index: i64) -> bool:
        for place in range(self.starts[index], self.ends[index]):
            if not self.words[place].is_function_word:
                return False
        return True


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

    def _sign_of(self, word: Term) -> Sign:
        sign = word.sign
        if sign is None:
            for key in sign_keys(word):
                sign = sign or self._built_in.signs.get(key_of(key))
            sign = word.sign = sign or _NO_SIGN
        return sign

    def _signs_in(self, words: list[Term], start: i64, end: i64) -> _Found:
        found = _Found(words)
        # The known signs first, in a loop that fetches them all from memory at once.
        signs = [word.sign for word in words[start:end]]
        for first in range(start, end):
            sign: Sign | None = signs[first - start] or self._sign_of(words[first])
            after = first + 1
            while sign is not None:
                if sign.row >= 0:
                    found.add(sign, first, after)
                if sign.following is None or after == len(words):
                    break
                own = self._sign_of(words[after])
                sign = sign.following.get(own) if sign.followers & own.bit else None
                after += 1
        return found

    def _sums(self, found: _Found, unit: float) -> vec[float]:
        """What a passage's signs add to each built-in topic's log odds."""
        weights, columns = self._built_in.weights, i64(len(self._kept))
        sums = vec[float]([-float(SIGN_ZERO * len(found.signs)) * unit] * columns)
        for sign in found.signs:
            row = sign.row
            for column in range(columns):
                steps: i64 = weights[row + column]
                sums[column] += float(steps) * unit
            if sign.named >= 0:
                sums[sign.named] += sign.naming
        return sums

    def _best_sign(self, found: _Found, column: i64, unit: float) -> int:
        """Which sign best shows the topic, or -1. A term that names it comes before any cue."""
        best, best_names, most = -1, False, 0.0
        for index, sign in enumerate(found.signs):
            names = sign.named == column
            steps: i64 = self._built_in.weights[sign.row + column]
            weight = float(steps - SIGN_ZERO) * unit
            if names:
                weight += sign.naming
            is_best = weight > _LEAST_SIGN and (names if names != best_names else weight > most)
            if is_best and (names or not found.only_function_words(index)):
                best, best_names, most = index, names, weight
        return best

    def _add_built_in(
        self, found: _Found, words: int, language: int, mentions: list[Mention]
    ) -> None:
        built_in, length = self._built_in, relative_length(words)
        unit, log_length = SIGN_STEP / math.sqrt(length), math.log(length)
        biases, likeliest, most = built_in.biases[language], -1, -_LENIENCE
        sums = self._sums(found, unit)
        shown: list[int] = []
        for column in range(len(biases)):
            odds = biases[column] + built_in.length_weights[column] * log_length
            odds += sums[column]
            if odds > 0 or (odds > -_LENIENCE and found.names(column) and found.has_contrast()):
                shown.append(column)
            if odds > most:
                likeliest, most = column, odds
        if not shown and likeliest >= 0 and found.names(likeliest):
            shown.append(likeliest)
        for column in shown:
            best = self._best_sign(found, column, unit) if self._kept[column] else -1
            if best >= 0:
                place = Range(found.starts[best], found.ends[best])
                _mention(mentions, built_in.names[column], place)

    def find(self, words: list[Term], language: int) -> list[Mention]:
        """A mention for each topic of a text in this `language`, in the order of their words."""
        mentions: list[Mention] = []
        if self._users is not None:
            self._users.add_mentions(words, mentions)
        start = 0
        while start < len(words):
            end = _passage_end(words, start)
            self._add_built_in(self._signs_in(words, start, end), end - start, language, mentions)
            start = end
        return mentions
