"""What a text is about: its topics, each with the words that show it and its own polarity."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Final

from ..analysis import Analysis
from ..languages import ANY, ARQ, EN
from ..records import Term
from ..settings import NAME
from ..signs import Hint, Sign
from ..words.lexicon import Lexicon
from ..words.lookup import Lookup
from .evidence import score_of

Topic = dict[str, Any]

# English keys are kept apart, since `pain`, `sale` and `chair` are other things in French.
ENGLISH: Final = "en:"
_NO_SIGNS: Final[list[Sign]] = []


def sign_keys(lexicon: Lexicon, word: Term) -> list[str]:
    """The names under which a model may list a word: its own root, then its entry's."""
    keys = [(ENGLISH if word.language == EN else "") + lexicon.root(word.form, word.language)]
    entry = word.entry
    if entry.index >= 0:
        language = lexicon.columns.languages[entry.index]
        is_english = language == EN or (language == ANY and word.language == EN)
        keys.append((ENGLISH if is_english else "") + lexicon.root(entry.term, language))
    return keys


def _add(signs: dict[str, Sign], keys: list[str], hint: Hint) -> None:
    for key in keys:
        if key not in signs:
            signs[key] = Sign()
    sign = signs[keys[0]]
    for key in keys[1:]:
        if sign.following is None:
            sign.following = {}
        sign = sign.following.setdefault(signs[key], Sign())
    sign.hints.append(hint)


class TopicTables:
    """model/aspects.py describes each field."""

    def __init__(
        self,
        names: list[str],
        biases: list[float],
        signs: Sequence[str],
        hints: list[Hint],
        users: Mapping[int, Sequence[str]],
    ) -> None:
        self.names = names
        self.biases = biases
        self.signs = signs
        self.hints = hints  # one for each of `signs`
        self.users = users  # by topic, the folded terms that the user gave it


class _Mention:
    """A topic's sum in one text, and the words of its best sign."""

    def __init__(self, topic: int) -> None:
        self.topic = topic
        self.total = 0.0
        self.seen: list[Hint] = []
        self.best: Hint | None = None
        self.start = 0
        self.end = 0


class TopicFinder:
    """An engine has one at most, since its words keep the finder's signs."""

    def __init__(self, lexicon: Lexicon, lookup: Lookup, tables: TopicTables) -> None:
        self.names = tables.names
        self._biases = tables.biases
        self._lexicon = lexicon
        self._lookup = lookup
        self._signs: dict[str, Sign] = {}
        for index, name in enumerate(tables.signs):
            _add(self._signs, name.split(" "), tables.hints[index])
        self._users: dict[str, Sign] = {}
        for topic, terms in tables.users.items():
            for term in terms:
                hint = Hint(topic, math.inf, True)
                forms = [lexicon.shortened(form) for form in term.split(" ")]
                for reading in (ANY, ARQ):
                    _add(self._users, [lexicon.root(form, reading) for form in forms], hint)

    def _signs_of(self, word: Term) -> list[Sign]:
        if word.source == NAME:
            return _NO_SIGNS
        signs: list[Sign] = []
        for key in sign_keys(self._lexicon, word):
            sign = self._signs.get(key)
            if sign is not None:
                signs.append(sign)
                break
        if self._users:
            forms = self._lookup.forms_of(word, self._lexicon.root(word.form, word.language))
            signs += [self._users[form] for form in forms if form in self._users]
        return signs or _NO_SIGNS

    def _signs_at(self, words: list[Term], index: int) -> list[Sign]:
        word = words[index]
        signs = word.signs
        if signs is None:
            signs = word.signs = self._signs_of(word)
        return signs

    def _follow(
        self, words: list[Term], start: int, end: int, sign: Sign, found: list[_Mention | None]
    ) -> None:
        """Count the sign of the words from `start` to `end`, and any phrase that it begins."""
        for hint in sign.hints:
            mention = found[hint.topic]
            if mention is None:
                mention = found[hint.topic] = _Mention(hint.topic)
            if hint not in mention.seen:
                mention.seen.append(hint)
                mention.total += hint.weight
                if mention.best is None or hint.weight > mention.best.weight:
                    mention.best, mention.start, mention.end = hint, start, end
        following = sign.following
        if following is not None and end < len(words):
            for own in self._signs_at(words, end):
                longer = following.get(own)
                if longer is not None:
                    self._follow(words, start, end + 1, longer, found)

    def find(self, analysis: Analysis) -> list[Topic]:
        """The text's topics, in the order of their words."""
        words = analysis.words
        found: list[_Mention | None] = [None] * len(self.names)
        for index in range(len(words)):
            for sign in self._signs_at(words, index):
                self._follow(words, index, index + 1, sign, found)
        topics: list[Topic] = []
        for mention in found:
            if mention is not None and mention.total + self._biases[mention.topic] > 0:
                score, offsets = score_of(analysis), analysis.word_offsets()
                topics.append(
                    {
                        "topic": self.names[mention.topic],
                        "polarity": score.polarity,
                        "intensity": score.intensity,
                        "start": offsets[mention.start].start,
                        "end": offsets[mention.end - 1].end,
                    }
                )
        topics.sort(key=lambda topic: topic["start"])
        return topics
