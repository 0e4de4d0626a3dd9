"""Give each term its context: find a text's cues, and run the rule of each."""

from mypy_extensions import i64, mypyc_attr

from ..ranges import Range
from ..records import NO_CUE, Term
from ..settings import Settings
from ..tags import NEGATION, Context
from ..words.cues import Cues
from . import degree, names, negation, stance
from .walk import RuleTags, Walk


class Forced:
    """What the user has decided about some terms. Each list holds ranges of them."""

    def __init__(self) -> None:
        self.negated: list[Range] = []
        self.affirmed: list[Range] = []
        self.silent: list[Range] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Scopes:
    """The context of each term, and each negation's range of terms, cues included."""

    def __init__(self, contexts: list[Context], negations: list[Range]) -> None:
        self.contexts = contexts
        self.negations = negations


class ScopeRules:
    def __init__(self, cues: Cues, settings: Settings) -> None:
        self._negation = settings.negation
        self._modifiers = settings.modifiers
        self._tags = RuleTags(cues, settings)

    def find(self, text: str, terms: list[Term], forced: Forced | None = None) -> Scopes:
        if forced is not None and forced.silent:
            terms = terms.copy()  # the "Never" of a name negates nothing
            for name in forced.silent:
                for index in range(name.start, name.end):
                    terms[index] = terms[index].with_cue(NO_CUE)
        active: list[int] = []  # cues, and terms that oppose the one before
        before = 0.0
        for index, term in enumerate(terms):
            if term.acts or before * term.valence < -1:
                active.append(index)
            if not term.grades:
                before = term.valence
        if not active and forced is None:
            return Scopes([self._tags.plain] * len(terms), [])
        walk = Walk(self._tags, terms, text)
        # Negation comes first, since every other rule asks what it has left standing.
        for index in active:
            self._find_operators(walk, index)
        for index in active:
            if terms[index].cue.negates:
                if self._negation == "clause":
                    negation.negate(walk, index)
                elif self._negation == "rest":
                    negation.reverse_rest(walk, index)
            elif terms[index].cue.role == "denial" and self._negation == "clause":
                negation.deny(walk, index)
        if forced is not None:
            _obey(walk, forced)
        if self._modifiers:
            _modify(walk, active)
        walk.contexts.pop()
        return Scopes(walk.contexts, walk.negations)

    def _find_operators(self, walk: Walk, index: i64) -> None:
        """Take the valence from terms that are names or numbers here, or only a degree."""
        term, following = walk.terms[index], walk.terms[index + 1]
        if term.cue.role == "name":
            if self._modifiers and names.is_name_here(walk, index):
                walk.tag_one(index, walk.tags.silent)
        elif walk.is_a(index, "honorific"):
            if self._modifiers and (name := names.name_after(walk, index)) >= 0:
                walk.tag_one(name, walk.tags.silent)
        elif term.cue.role == "preposition":
            if self._modifiers and names.governs_noun(walk, index):
                walk.tag_one(index, walk.tags.silent)
        elif not term.is_word and term.valence != 0:
            if self._modifiers and _is_number(walk, index):
                walk.tag_one(index, walk.tags.silent)
        # "Terribly" is negative alone, and only a degree in "terribly good".
        elif term.grades and term.strong and walk.strong(index + 1) and following.is_word:
            walk.tag_one(index, walk.tags.silent)


def _is_number(walk: Walk, index: i64) -> bool:
    """As in "4/5 days", "<3 hours" and "date: 10/10"."""
    term = walk.terms[index]
    if term.size > 1 or term.entry.is_users or not term.form[-1:].isdigit():
        return False
    label = index - 2 if walk.terms[index - 1].cue.group == "colon" else index - 1
    return walk.is_a(index + 1, "counted") or walk.is_a(label, "numbered")


def _modify(walk: Walk, active: list[int]) -> None:
    last_contrast = 0
    polite: list[int] | None = None
    for index in active:
        term = walk.terms[index]
        cue = term.cue
        role = cue.role
        if term.inner_degree is not None and not walk.contexts[index].negated:
            walk.tag_one(index, term.inner_degree)
        if term.is_courtesy:
            polite = [] if polite is None else polite
            polite.append(index)
        if term.grades:
            degree.grade(walk, index, cue)
        elif cue.ends_sentence:
            stance.close(walk, index, cue)
        elif not cue.acts:
            pass
        elif role == "modal":
            stance.soften(walk, index, cue)
        elif role == "contrast":
            stance.oppose(walk, index, last_contrast)
            last_contrast = index
        elif role == "unreal":
            stance.suspend(walk, index, cue)
        elif role == "reported":
            stance.report(walk, index, cue)
        elif role == "rival":
            stance.compare(walk, index, cue)
        elif role == "remedy":
            stance.remedy(walk, index, cue)
        elif role == "now" or role == "until":
            stance.supersede(walk, index, cue)
        elif role == "scoff":
            stance.scoff(walk, index, cue)
        earlier = index - 2 if index > 1 and walk.terms[index - 1].grades else index - 1
        if walk.terms[earlier].valence * term.valence < -1 and not term.grades:
            degree.weigh_opposites(walk, earlier, index)
    if walk.negations:
        stance.keep_denials_whole(walk)
    if polite is not None:
        stance.discount_courtesy(walk, polite)


def _obey(walk: Walk, forced: Forced) -> None:
    contexts, tags = walk.contexts, walk.tags
    for terms in forced.silent:
        walk.tag(terms.start, terms.end, tags.silent)
    for terms in forced.affirmed:
        walk.untag(terms.start, terms.end, NEGATION)
        for index in range(terms.start, terms.end):
            if walk.terms[index].cue.negates and walk.role(index) != "attached":
                walk.tag_one(index, tags.operator)
    for terms in forced.negated:
        for index in range(terms.start, terms.end):
            is_negator = walk.terms[index].cue.negates and walk.role(index) != "attached"
            if is_negator and terms.end > terms.start + 1:
                walk.tag_one(index, tags.operator)
            elif not contexts[index].negated:
                walk.tag_one(index, tags.forced)
    scopes, walk.negations = walk.negations + forced.negated, []
    for scope in sorted(scopes, key=lambda scope: scope.start):
        was_affirmed = any(a.start < scope.end and scope.start < a.end for a in forced.affirmed)
        if not was_affirmed or any(contexts[i].negated for i in range(scope.start, scope.end)):
            walk.show_negation(scope.start, scope.end)
