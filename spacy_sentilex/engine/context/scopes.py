"""Decide which terms each negator, degree word, modal and contrast acts on."""

from typing import Final

from ..languages import OTHER, is_european
from ..records import NO_CUE, NO_ENTRY, STRONG_VALENCE, Cue, Term
from ..settings import NONE, Settings
from ..tags import NEGATION, Context, Tag, plain_context
from ..words.cues import Cues

_ANSWER_REACH: Final = 4  # terms before a colon or a question mark that a closing "no" answers
_FAINTLY_BAD: Final = -STRONG_VALENCE / 2


class Range:
    """Of terms, or of characters; `end` is not included."""

    def __init__(self, start: int, end: int) -> None:
        self.start = start
        self.end = end


class Forced:
    """What the user has decided about some terms. Each list holds ranges of them."""

    def __init__(self) -> None:
        self.negated: list[Range] = []
        self.affirmed: list[Range] = []
        self.silent: list[Range] = []


class Scopes:
    """The context of each term, and each negation's range of terms, cues included."""

    def __init__(self, contexts: list[Context], negations: list[Range]) -> None:
        self.contexts = contexts
        self.negations = negations


class ScopeRules:
    def __init__(self, cues: Cues, settings: Settings) -> None:
        self.negation = settings.negation
        self.modifiers = settings.modifiers
        self.plain = plain_context()
        self.stop = cues.groups["stop"]
        self.end = Term("", "punctuation", OTHER, NONE, NO_ENTRY, self.stop)
        self.opener_reach = cues.groups["ne"].forward
        self.reversal = cues.tag("reversal")
        self.forced = self.reversal if self.negation == "rest" else cues.tag("not")
        self.damped = cues.tag("damped")
        self.before_contrast = cues.tag("before-contrast")
        self.after_contrast = cues.tag("after-contrast")
        self.before_opposite = cues.tag("before-opposite")
        self.after_opposite = cues.tag("after-opposite")
        self.operator = cues.tag("operator")
        self.silent = cues.tag("silent")

    def find(self, terms: list[Term], forced: Forced | None = None) -> Scopes:
        active: list[int] = []
        opposed: list[int] = []  # each term that has the other sign from the one before it
        before = 0.0
        for index, term in enumerate(terms):
            if term.cue.acts:
                active.append(index)
            if before * term.valence < -1:
                opposed.append(index)
            before = term.valence
        if not active and not opposed and forced is None:
            return Scopes([self.plain] * len(terms), [])
        walk = _Walk(self, terms)
        walk.run(active, opposed, forced)
        walk.contexts.pop()
        return Scopes(walk.contexts, walk.negations)


class _Walk:
    """One text's cues, in passes. A last term that ends the text also stands before its first."""

    def __init__(self, rules: ScopeRules, terms: list[Term]) -> None:
        self.rules = rules
        self.terms = terms.copy()
        self.terms.append(rules.end)
        self.contexts = [rules.plain] * len(self.terms)
        self.negations: list[Range] = []
        self.last_contrast = 0

    def run(self, active: list[int], opposed: list[int], forced: Forced | None) -> None:
        rules, terms = self.rules, self.terms
        for index in active:
            role = terms[index].cue.role
            if role == "title":
                self.silence_name(index)
            # "Terribly" is negative alone, and only a degree in "terribly good".
            elif role == "degree" and self.strong(index) and self.strong(index + 1):
                self.tag(index, index + 1, rules.silent)
        for index in active:
            if terms[index].cue.negates:
                if rules.negation == "clause":
                    self.negate(index)
                elif rules.negation == "rest":
                    self.reverse_rest(index)
        if forced is not None:
            self.obey(forced)
        for index in active:
            cue = terms[index].cue
            if cue.role == "degree":
                self.grade(index, cue)
            elif cue.role == "modal":
                self.tag(index + 1, self.reach(index + 1, cue.forward), cue.tag)
            elif cue.role == "contrast":
                self.oppose(index)
            elif cue.ends_sentence and rules.modifiers:
                self.tag(self.sentence_start(index, 0), index + 1, cue.tag)
        if rules.modifiers:
            for index in opposed:
                self.weigh_opposites(index - 1, index)

    def tag(self, start: int, end: int, tag: Tag) -> None:
        contexts = self.contexts
        before = after = contexts[0]
        for index in range(start, end):
            if index == start or contexts[index] is not before:
                before = contexts[index]
                after = before.plus(tag)
            contexts[index] = after

    def cue(self, index: int) -> Cue:
        return self.terms[index].cue if index < len(self.terms) else NO_CUE

    def ends(self, index: int) -> bool:
        return self.terms[index].cue.ends_clause

    def strong(self, index: int) -> bool:
        return self.terms[index].strong and not self.contexts[index].muted

    def holds_verdict(self, start: int, end: int) -> bool:
        for index in range(start, end):
            if self.strong(index) or self.terms[index].expected:
                return True
        return False

    def holds_loaded(self, start: int, end: int) -> bool:
        """Whether negating these means something by itself: "not pricey" is no complaint."""
        for index in range(start, end):
            term = self.terms[index]
            if term.strong or term.expected or term.valence < _FAINTLY_BAD:
                return True
        return False

    def reach(self, start: int, limit: int, stop_at_expected: bool = False) -> int:
        """The end of a scope that runs to the first strong term within its clause."""
        end = start + limit
        while start < end and not self.ends(start):
            if self.strong(start) or (stop_at_expected and self.terms[start].expected):
                return start + 1
            start += 1
        return start

    def clause_start(self, end: int, limit: int) -> int:
        start = end
        while start > 0 and start > end - limit and not self.ends(start - 1):
            start -= 1
        return start

    def sentence_start(self, end: int, earliest: int) -> int:
        start = end
        while start > earliest and not self.terms[start - 1].cue.ends_sentence:
            start -= 1
        return start

    def silence_name(self, title: int) -> None:
        name = title + (2 if self.cue(title + 1) is self.rules.stop else 1)
        if self.cue(name).role == "name":
            self.tag(name, name + 1, self.rules.silent)

    def opening(self, index: int, role: str) -> Range | None:
        """What stands before the scope of pas, plus or ش proper: its opener, or nothing."""
        terms = self.terms
        first = self.clause_start(index, self.rules.opener_reach)
        if not self.contexts[index - 1].negated:
            for opener in range(index - 1, first - 1, -1):
                if terms[opener].cue.role == "opener":
                    return Range(opener, opener + 1)
        follows_verb = role == "closer" and (
            self.ends(index + 1) or (index - 2 >= first and terms[index - 2].cue.role == "subject")
        )
        if first < index and (role == "suffix" or terms[index - 1].expected or follows_verb):
            return Range(index - 1, index - 1)
        return Range(index, index) if role == "closer" else None

    def negate(self, index: int) -> None:
        terms, cue = self.terms, self.terms[index].cue
        role, following = cue.role, terms[index + 1]
        shown = start = index
        if role == "native" and is_european(following.language) and not following.expected:
            return
        if self.ends(index + 1) and terms[index - 1].cue.role == "label" and role != "attached":
            shown = start = self.clause_start(index - 1, _ANSWER_REACH)
        elif role == "suffix" or role == "closer" or role == "weak-closer":
            opening = self.opening(index, role)
            if opening is None:
                return
            shown, start = opening.start, opening.end
        end = index + 1
        if role == "attached":
            end = self.reach(index, cue.forward + 1, True)
        elif not self.holds_verdict(start, index):
            end = self.reach(index + 1, cue.forward, True)
        end = self.extended(start, end)
        if role == "attached":
            self.tag(start, end, cue.tag)
        else:
            self.tag(start, index, cue.tag)
            self.tag(index + 1, end, cue.tag)
            self.contexts[index] = self.contexts[index].without(NEGATION)
            # A negator's own valence stands in only for a scope that has none: "they never called".
            if self.holds_loaded(start, index) or self.holds_loaded(index + 1, end):
                self.tag(index, index + 1, self.rules.operator)
        self.show(shown, end)

    def extended(self, start: int, end: int) -> int:
        """The end of a negation's scope, with what is denied along with it."""
        terms = self.terms
        for index in range(start, end):
            if terms[index].expected:
                # "Doesn't work well": praise straight after the verb is denied with it.
                is_degree = terms[end].cue.role == "degree" and not self.strong(end)
                after = end + 1 if is_degree else end
                if self.strong(after) and not self.ends(after) and terms[after].valence > 0:
                    end = after + 1
                break
        if terms[end].cue.role == "or" and not self.ends(end + 1):
            end = self.reach(end + 1, 2)
        return end

    def show(self, start: int, end: int) -> None:
        if self.negations and self.negations[-1].end > start:
            earlier = self.negations.pop()
            start, end = min(start, earlier.start), max(end, earlier.end)
        self.negations.append(Range(start, end))

    def reverse_rest(self, index: int) -> None:
        """SentiALG's rule: a negation reverses everything after it."""
        role, end = self.terms[index].cue.role, len(self.terms) - 1
        if role == "weak-closer" or self.negations:
            return
        shown = self.clause_start(index, 1) if role == "suffix" else index
        self.tag(shown, end, self.rules.reversal)
        if role != "attached":
            self.contexts[index] = self.contexts[index].without(NEGATION)
        self.show(shown, end)

    def obey(self, forced: Forced) -> None:
        contexts = self.contexts
        for terms in forced.silent:
            self.tag(terms.start, terms.end, self.rules.silent)
        for terms in forced.affirmed:
            for index in range(terms.start, terms.end):
                contexts[index] = contexts[index].without(NEGATION)
                if self.terms[index].cue.negates and self.terms[index].cue.role != "attached":
                    self.tag(index, index + 1, self.rules.operator)
        scopes = self.negations + forced.negated
        for terms in forced.negated:
            for index in range(terms.start, terms.end):
                cue = self.terms[index].cue
                if cue.negates and cue.role != "attached" and terms.end > terms.start + 1:
                    self.tag(index, index + 1, self.rules.operator)
                elif not contexts[index].negated:
                    self.tag(index, index + 1, self.rules.forced)
        self.negations = []
        for scope in sorted(scopes, key=lambda scope: scope.start):
            inside = range(scope.start, scope.end)
            was_affirmed = any(a.start < scope.end and scope.start < a.end for a in forced.affirmed)
            if not was_affirmed or any(contexts[index].negated for index in inside):
                self.show(scope.start, scope.end)

    def grade(self, index: int, cue: Cue) -> None:
        start = -1
        if cue.back:
            for earlier in range(self.clause_start(index, cue.back), index):
                if self.strong(earlier):
                    start = earlier
            if start < 0 and self.ends(index + 1) and not self.ends(index - 1):
                start = index - 1  # nothing follows, so it grades even a faint or unknown word
        if start >= 0:
            end, inside_negation = start + 1, self.contexts[start].negated
        else:
            start, inside_negation = index + 1, self.contexts[index].negated
            end = self.reach(start, cue.forward)
        if not inside_negation:
            self.tag(start, end, cue.tag)
        elif cue.tag.scale_negative > 1:
            self.tag(start, end, self.rules.damped)  # "not very good" is milder than "not good"

    def oppose(self, index: int) -> None:
        """Weigh down the sentence before a "but", and weigh up the rest of it."""
        terms = self.terms
        # Each walk stops at another "but", so that many of them stay linear.
        end = index + 1
        while not terms[end].cue.ends_sentence and terms[end].cue.role != "contrast":
            end += 1
        self.tag(self.sentence_start(index, self.last_contrast), index, self.rules.before_contrast)
        self.tag(index, end, self.rules.after_contrast)
        self.last_contrast = index

    def weigh_opposites(self, first: int, second: int) -> None:
        """In "happy accident" and "qualité médiocre" one word outweighs the other."""
        contexts = self.contexts
        if not (contexts[first].negated or contexts[first].muted or contexts[second].muted):
            self.tag(first, second, self.rules.before_opposite)
            self.tag(second, second + 1, self.rules.after_opposite)
