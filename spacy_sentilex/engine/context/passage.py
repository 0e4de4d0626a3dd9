"""A text word by word, for the rules that know a greeting, a demand or sarcasm by its shape."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from ..languages import OTHER
from ..records import NO_ENTRY, Term
from ..settings import NONE
from ..tags import STANCE, Context, Tag
from ..words.cues import Cues

_MOST_LEAD_WORDS: Final = 5  # "hello dear team, please", before what a clause has to say


class ShapeTags:
    """The tags that these rules put on terms, which cue-groups.tsv describes."""

    def __init__(self, cues: Cues) -> None:
        self.edge = Term("", "punctuation", OTHER, NONE, NO_ENTRY, cues.groups["stop"])
        self.silent = cues.tag("silent")
        self.wished = cues.tag("wish")
        self.mended = cues.tag("mended")
        self.greeting = cues.tag("greeting")
        self.demand = cues.tag("demand")
        self.sarcasm = cues.tag("sarcasm")


@mypyc_attr(acyclic=True, free_list_len=1)
class Passage:
    """Indexes are of words, since a shape may begin or end inside a phrase.

    `after` and `before` pass over degree words, so that adding one changes no shape.
    """

    def __init__(
        self, tags: ShapeTags, words: list[Term], terms: list[Term], contexts: list[Context]
    ) -> None:
        self.tags = tags
        self.words = words
        self._terms = terms
        self._contexts = contexts
        self._holders: list[int] = []  # by word, as far as any rule has asked
        self._placed = 0  # terms
        self.has_demand = False

    def word(self, index: i64) -> Term:
        return self.words[index] if 0 <= index < len(self.words) else self.tags.edge

    def after(self, index: i64) -> i64:
        index += 1
        while self.word(index).grades and not self.word(index).strong:
            index += 1
        return index

    def before(self, index: i64) -> i64:
        index -= 1
        while self.word(index).grades and not self.word(index).strong:
            index -= 1
        return index

    def is_a(self, index: i64, word_class: str) -> bool:
        return self.word(index).is_a(word_class)

    def holds(self, start: i64, end: i64, word_class: str) -> bool:
        for index in range(start, end):
            if self.is_a(index, word_class):
                return True
        return False

    def breaks(self, index: i64) -> bool:
        """Whether it is a mark, an emoji, "but" or the text's edge. "And" breaks no shape."""
        word = self.word(index)
        if word.is_word:
            return word.cue.role == "contrast"
        return word.cue.ends_clause or word.kind == "symbol"

    def next_break(self, index: i64, limit: i64) -> i64:
        """The first break after `index`, or the word that is `limit` further on."""
        for _ in range(limit):
            index = self.after(index)
            if self.breaks(index):
                break
        return index

    def opens(self, index: i64) -> bool:
        """Whether only names and polite words stand between a break and this word."""
        for _ in range(_MOST_LEAD_WORDS):
            index = self.before(index)
            word = self.word(index)
            if self.breaks(index) or word.is_name or word.form == "@":
                return True
            is_polite = word.cue.group == "please" or self.is_a(index, "courtesy")
            if not (is_polite or self.is_a(index, "lead-in")):
                break
        return False

    def _holder(self, index: i64) -> i64:
        """The term that holds the word."""
        if self._terms is self.words:
            return index
        while len(self._holders) <= index:
            term = self._terms[self._placed]
            for _ in range(0 if term.overlaps else term.size):
                self._holders.append(self._placed)
            self._placed += 1
        return self._holders[index]

    def term(self, index: i64) -> Term:
        return self._terms[self._holder(index)]

    def continues(self, index: i64) -> bool:
        """Whether the word is in one phrase with the word before."""
        return 0 < index < len(self.words) and self._holder(index) == self._holder(index - 1)

    def context(self, index: i64) -> Context:
        return self._contexts[self._holder(index)]

    def stands(self, index: i64) -> bool:
        """Whether no earlier rule has negated, silenced or set aside the word."""
        context = self.context(index)
        return not (context.negated or context.muted) and context.find(STANCE) is None

    def praises(self, index: i64) -> bool:
        term = self.term(index)
        return term.strong and term.valence > 0 and term.is_word and self.stands(index)

    def holds_praise(self, start: i64, end: i64) -> bool:
        """Thanks and greetings apart."""
        for index in range(start, min(end, len(self.words))):
            if self.praises(index) and not self.term(index).is_courtesy:
                return True
        return False

    def tag(self, index: i64, tag: Tag) -> None:
        holder = self._holder(index)
        self._contexts[holder] = self._contexts[holder].plus(tag)

    def untag(self, index: i64, kind: str) -> None:
        holder = self._holder(index)
        self._contexts[holder] = self._contexts[holder].without(kind)
