"""One text's terms while their tags are found: what the rules of every kind share."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from ..languages import OTHER
from ..ranges import Range
from ..records import NO_ENTRY, Term
from ..settings import NONE, Settings
from ..tags import DEGREE, Context, Tag, plain_context
from ..words.cues import Cues

_MOST_FREE_DEGREES: Final = 8  # in one scope; any more count towards its reach


class RuleTags:
    """The tags that rules put on terms themselves, which cue-groups.tsv describes."""

    def __init__(self, cues: Cues, settings: Settings) -> None:
        self.plain = plain_context()
        self.ending = [Term("", "punctuation", OTHER, NONE, NO_ENTRY, cues.groups["stop"])]
        self.opener_reach = cues.groups["ne"].forward
        self.reversal = cues.tag("reversal")
        self.forced = self.reversal if settings.negation == "rest" else cues.tag("not")
        self.denied = cues.tag("denied")
        self.damped = cues.tag("damped")
        self.unsurpassed = cues.tag("unsurpassed")
        self.excessive = cues.tag("excessive")
        self.wished = cues.tag("wish")
        self.compared = cues.tag("than-you")
        self.past = cues.tag("used-to")
        self.courtesy = cues.tag("courtesy")
        self.before_contrast = cues.tag("before-contrast")
        self.after_contrast = cues.tag("after-contrast")
        self.before_opposite = cues.tag("before-opposite")
        self.after_opposite = cues.tag("after-opposite")
        self.operator = cues.tag("operator")
        self.silent = cues.tag("silent")


@mypyc_attr(acyclic=True, free_list_len=1)
class Walk:
    """A last term ends the text. As index -1 it also stands before the first."""

    def __init__(self, tags: RuleTags, terms: list[Term], text: str) -> None:
        self.tags: Final = tags
        self.text: Final = text
        # Kept by the rules of names, once they ask.
        self.written: set[str] | None = None
        self.in_title_case: bool | None = None
        self.terms: Final = terms + tags.ending
        self.last: Final[i64] = len(terms)
        self.contexts: Final[list[Context]] = [tags.plain] * len(self.terms)
        self.negations: list[Range] = []

    def tag(self, start: i64, end: i64, tag: Tag) -> None:
        contexts = self.contexts
        before = after = contexts[0]
        for index in range(start, end):
            if index == start or contexts[index] is not before:
                before = contexts[index]
                after = before.plus(tag)
            contexts[index] = after

    def tag_one(self, index: i64, tag: Tag) -> None:
        self.contexts[index] = self.contexts[index].plus(tag)

    def untag(self, start: i64, end: i64, kind: str) -> None:
        for index in range(start, end):
            self.contexts[index] = self.contexts[index].without(kind)

    def role(self, index: i64) -> str:
        return self.terms[index].cue.role

    def is_a(self, index: i64, word_class: str) -> bool:
        return self.terms[index].is_a(word_class)

    def is_comparative(self, index: i64) -> bool:
        """A loaded word that is listed as one, or stands after "more"."""
        term = self.terms[index]
        if term.valence == 0 or self.contexts[index].muted or not term.is_word:
            return False
        return self.is_a(index, "comparative") or (term.strong and self.is_a(index - 1, "more"))

    def find_class(self, start: i64, end: i64, word_class: str) -> i64:
        """The first term of this class in the range, or -1."""
        for index in range(start, end):
            if self.is_a(index, word_class):
                return index
        return -1

    def find_role(self, start: i64, end: i64, role: str) -> i64:
        for index in range(start, end):
            if self.terms[index].cue.role == role:
                return index
        return -1

    def ends(self, index: i64) -> bool:
        return self.terms[index].cue.ends_clause

    def strong(self, index: i64) -> bool:
        return self.terms[index].strong and not self.contexts[index].muted

    def holds_verdict(self, start: i64, end: i64) -> bool:
        for index in range(start, end):
            if self.strong(index) or self.terms[index].expected:
                return True
        return False

    def lean(self, start: i64, end: i64) -> float:
        """The summed valence of the clear words in the range, as they stand so far."""
        total = 0.0
        for index in range(start, end):
            term, context = self.terms[index], self.contexts[index]
            if term.strong and term.is_word:
                context = context.without(DEGREE)  # else an intensifier could tip a rule
                scale = context.scale_negative if term.valence < 0 else context.scale_positive
                total += term.valence * scale
                if context.negated and term.valence > 0:
                    total -= 1
            elif term.expected and context.negated:
                total += term.entry.when_negated
        return total

    def reach(self, start: i64, limit: i64) -> i64:
        """The end of a scope that runs to the first strong term within its clause."""
        free = start + _MOST_FREE_DEGREES
        while limit > 0 and not self.ends(start):
            if self.strong(start):
                return start + 1
            if start >= free or not self.terms[start].grades:
                limit -= 1
            start += 1
        return start

    def _bound(self, index: i64, step: i64, limit: i64, of_sentence: bool) -> i64:
        """The first term from `index` on that ends a clause or sentence, or the one past `limit`.

        The limit keeps time linear in a text with no punctuation. A few degree words are not
        counted, so that adding one moves nothing out of reach.
        """
        free: i64 = _MOST_FREE_DEGREES
        while limit > 0:
            term = self.terms[index]
            if term.cue.ends_sentence if of_sentence else term.cue.ends_clause:
                break
            if term.grades and free > 0:
                free -= 1
            else:
                limit -= 1
            index += step
        return index

    def clause_start(self, end: i64, limit: i64) -> i64:
        return self._bound(end - 1, -1, limit, False) + 1

    def clause_end(self, start: i64, limit: i64) -> i64:
        return self._bound(start, 1, limit, False)

    def sentence_start(self, end: i64, limit: i64) -> i64:
        return self._bound(end - 1, -1, limit, True) + 1

    def sentence_end(self, start: i64, limit: i64) -> i64:
        return self._bound(start, 1, limit, True)

    def silence_asking(self, start: i64, end: i64) -> None:
        """A question that its writer answers is a statement, whatever its words and mark say."""
        for index in range(start, end):
            if self.role(index) == "label" or self.is_a(index, "asking"):
                self.tag_one(index, self.tags.silent)

    def show_negation(self, start: i64, end: i64) -> None:
        while self.negations and self.negations[-1].end > start:
            earlier = self.negations.pop()
            start, end = min(start, earlier.start), max(end, earlier.end)
        self.negations.append(Range(start, end))
