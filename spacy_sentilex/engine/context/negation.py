"""What a negator acts on, and when it only seems to negate."""

from typing import Final

from mypy_extensions import i64

from ..languages import is_european
from ..ranges import Range
from ..records import STRONG_VALENCE, Cue
from ..tags import NEGATION
from .walk import Walk

# Reaches are in terms. They were chosen on the dev sets, where they matter little.
_ANSWERED_REACH: Final = 8  # the question or claim that a bare "no" answers
_DENIAL_TERMS: Final = 6  # the longest bare denial: "ce n'est pas le cas"
_RAISED_REACH: Final = 10  # after "not think"
_ANY_REACH: Final = 6  # after "not any"
_ASIDE_REACH: Final = 6  # between two commas
_RAISED_ASIDE_REACH: Final = 12  # the same, where "not think" still waits for its clause
_SUPERLATIVE_REACH: Final = 8
_LONGEST_SCOPE: Final = 28
_CLEAR_VALENCE: Final = 2 * STRONG_VALENCE
_CLEARER_BY: Final = 0.3
_FAINTLY_BAD: Final = -STRONG_VALENCE / 2


def negate(walk: Walk, index: i64) -> None:
    cue, following = walk.terms[index].cue, walk.terms[index + 1]
    role = cue.role
    if role == "native" and is_european(following.language) and not following.expected:
        return
    if cue.group == "only" and not walk.is_a(index + 1, "deniable"):
        return  # in Algerian غير means "only", except before a Standard adjective
    if _expects_yes(walk, index) or (following.form.isdecimal() and _means_number(walk, index)):
        walk.tag_one(index, walk.tags.silent)
        return
    near = index - 2 if walk.terms[index - 1].grades else index - 1
    if walk.is_a(index, "except") and walk.negations and walk.negations[-1].end >= near:
        return  # "nothing but": it ends the negation before it, and opens none
    if walk.contexts[index].muted or _is_superlative(walk, index) or deny(walk, index):
        return
    shown = start = index
    if role == "suffix" or role == "closer" or role == "weak-closer":
        opening = _opening(walk, index, role)
        if opening is None:
            return
        shown, start = opening.start, opening.end
    resumed = end = index + 1
    raised = cue.group == "doubt" or walk.find_class(start, index, "raising") >= 0
    if role == "attached":
        resumed = index
        end = max(_scope_end(walk, index, cue, cue.forward + 1, False), index + 1)
    elif raised or not walk.holds_verdict(start, index):
        resumed = _after_aside(walk, index, index + 1, raised or start < index)
        end = _scope_end(walk, resumed, cue, _RAISED_REACH if raised else cue.forward, raised)
    end = _extended(walk, start, end)
    walk.tag(start, index, cue.tag)
    # In "there are no faults" the verb is not what is missing.
    denies_blame = walk.strong(end - 1) and walk.terms[end - 1].valence < 0
    in_aside = False
    for inside in range(resumed, end):
        in_aside = in_aside != walk.ends(inside)
        if walk.terms[inside].is_word and not in_aside:
            walk.tag_one(inside, cue.tag)
            if denies_blame and inside < end - 1 and walk.is_a(inside, "filler"):
                walk.tag_one(inside, walk.tags.silent)
    if role != "attached":
        walk.untag(index, index + 1, NEGATION)
        # A negator's own valence stands in only for a scope that has none: "they never called".
        if _holds_loaded(walk, start, index) or _holds_loaded(walk, resumed, end):
            walk.tag_one(index, walk.tags.operator)
    walk.show_negation(shown, end)


def _expects_yes(walk: Walk, index: i64) -> bool:
    """ "Isn't it awful?" says that it is."""
    if not (walk.ends(index - 1) and walk.is_a(index, "tag-question")):
        return False
    return walk.terms[walk.clause_end(index, _LONGEST_SCOPE)].cue.group == "question"


def _means_number(walk: Walk, index: i64) -> bool:
    """As in "order no 4455"."""
    return walk.is_a(index, "numero") and walk.is_a(index - 1, "identified")


def reverse_rest(walk: Walk, index: i64) -> None:
    """SentiALG's rule: a negation reverses everything after it."""
    role = walk.role(index)
    if role == "weak-closer" or walk.negations:
        return
    shown = walk.clause_start(index, 1) if role == "suffix" else index
    walk.tag(shown, walk.last, walk.tags.reversal)
    if role != "attached":
        walk.untag(index, index + 1, NEGATION)
    walk.show_negation(shown, walk.last)


def _holds_loaded(walk: Walk, start: i64, end: i64) -> bool:
    """Whether negating these means something by itself: "not pricey" is no complaint."""
    for index in range(start, end):
        term = walk.terms[index]
        if term.strong or term.expected or term.valence < _FAINTLY_BAD:
            return True
    return False


def _opening(walk: Walk, index: i64, role: str) -> Range | None:
    """What stands before the scope of pas, plus or ش proper: its opener, or nothing."""
    first = walk.clause_start(index, walk.tags.opener_reach)
    if not walk.contexts[index - 1].negated:
        for opener in range(index - 1, first - 1, -1):
            if walk.role(opener) == "opener":
                return Range(opener, opener + 1)
    verb = index - 2 if index - 2 >= first and walk.terms[index - 1].grades else index - 1
    follows_verb = role == "closer" and (
        walk.ends(index + 1) or (verb > first and walk.role(verb - 1) == "subject")
    )
    if first < index and (role == "suffix" or walk.terms[verb].expected or follows_verb):
        return Range(verb, verb)
    return Range(index, index) if role == "closer" else None


def _after_aside(walk: Walk, negator: i64, index: i64, mid_clause: bool) -> i64:
    """Where a scope goes on after an aside between commas at `index`: "not, to my mind, good"."""
    # A negator that opens its clause is an answer: "No, thanks, it is fine".
    opens = walk.ends(negator - 1) and not mid_clause and not walk.is_a(negator, "copula")
    if walk.terms[index].form == "," and not opens:
        waits = walk.is_a(index - 1, "raising")
        end = walk.clause_end(index + 1, _RAISED_ASIDE_REACH if waits else _ASIDE_REACH)
        if walk.terms[end].form == "," and end > index + 1:
            return end + 1
    return index


def _scope_end(walk: Walk, start: i64, cue: Cue, budget: i64, raised: bool) -> i64:
    """A scope runs to the first loaded term, unless that more likely opens a new statement."""
    # After "no" or "pas de" one noun is denied: "no ads great app".
    one_noun = cue.group == "no" or (cue.role == "closer" and walk.is_a(start, "of"))
    passed_content = False
    index = start
    while budget > 0 and index < start + _LONGEST_SCOPE:
        term = walk.terms[index]
        if term.cue.ends_clause:
            resumed = _after_aside(walk, index, index, True) if raised else index
            if resumed == index:
                break
            index = resumed
            continue
        if walk.is_a(index, "except") and index > start:
            break  # "nothing but good"
        if term.kind == "symbol":
            break  # an emoji is the writer's own face, whatever was denied
        passed_content = passed_content and not walk.is_a(index, "indefinite")
        if walk.is_a(index, "raising") and not raised and (index <= start + 1 or not one_noun):
            raised, one_noun, budget = True, False, _RAISED_REACH
        elif walk.is_a(index, "any"):
            passed_content, budget = False, max(budget, _ANY_REACH if cue.forward > 1 else 1)
        elif (raised or cue.group == "lack") and _gives_way(walk, index, budget):
            budget -= 1
        elif walk.strong(index) or term.expected:
            # Blame that follows other matter is seldom what is denied: "no towels rude staff".
            is_new = passed_content and not raised and term.valence < 0 and not term.expected
            return index if is_new else index + 1
        elif walk.is_a(index, "copula"):
            one_noun, budget = False, max(budget, cue.forward + 2)
        elif not term.grades and not walk.is_a(index, "filler"):
            budget -= 1
            if term.is_word and not (term.is_function_word or walk.is_a(index, "linking")):
                if one_noun and not walk.is_a(index + 1, "any"):
                    return index + 1
                passed_content = True
        index += 1
    return index


def _gives_way(walk: Walk, index: i64, budget: i64) -> bool:
    """Whether a mildly loaded word is only the subject of a clearer one: "the food is good"."""
    if abs(walk.terms[index].valence) >= _CLEAR_VALENCE or not walk.holds_verdict(index, index + 1):
        return False
    for later in range(index + 1, walk.clause_end(index + 1, budget + 2)):
        if walk.terms[later].valence >= abs(walk.terms[index].valence) + _CLEARER_BY:
            return True
    return False


def _extended(walk: Walk, start: i64, end: i64) -> i64:
    """The end of a negation's scope, with what is denied along with it."""
    terms = walk.terms
    for index in range(start, end):
        if terms[index].expected and terms[index].valence > _FAINTLY_BAD:
            # "Doesn't work well": praise straight after the verb is denied with it.
            after = end + 1 if walk.is_a(end, "this") and not walk.ends(end) else end
            after += 1 if terms[after].grades and not walk.strong(after) else 0
            is_praise = walk.strong(after) and terms[after].valence > 0 and terms[after].is_word
            if is_praise and not walk.ends(after) and not walk.is_a(after, "courtesy"):
                end = after + 1
            break
    if walk.role(end) == "or" and not walk.ends(end + 1):
        end = walk.reach(end + 1, 2)
    return end


def _is_superlative(walk: Walk, index: i64) -> bool:
    """ "Could not be happier" and "never seen such dirt" deny only that there is more of it."""
    first = walk.clause_start(index, 3)
    end = walk.clause_end(index + 1, _SUPERLATIVE_REACH)
    near = min(index + 4, end)
    never = walk.find_class(first, near, "never") >= 0
    head = _beyond_this(walk, index, end)
    if head < 0 and (never or walk.find_class(first, near, "potential") >= 0):
        head = walk.find_class(first, end, "thank")
        if head < 0 or walk.find_class(head, end, "enough") < 0:
            head = _unsurpassed_term(walk, index, end, never)
    if head < 0 or walk.find_class(first, index, "why") >= 0:
        return False
    for cue in range(first, end):
        if walk.terms[cue].cue.negates and cue != head:
            walk.tag_one(cue, walk.tags.silent)
    walk.tag_one(head, walk.tags.unsurpassed)
    return True


def _beyond_this(walk: Walk, index: i64, end: i64) -> i64:
    """The loaded word in "no duller than this", whatever the negator; else -1."""
    for head in range(index + 1, end - 1):
        if walk.is_a(head + 1, "than") and walk.is_comparative(head):
            return head if walk.find_class(head + 1, min(head + 3, end), "this") >= 0 else -1
    return -1


def _unsurpassed_term(walk: Walk, index: i64, end: i64, never: bool) -> i64:
    for head in range(index + 1, end):
        if walk.is_comparative(head) and not (head - 1 == index and walk.is_a(index, "more")):
            # "Can't get a better signal" is a plain complaint.
            is_sought = walk.find_class(index + 1, head, "indefinite") >= 0 and not never
            is_whole = head + 1 == end or walk.is_a(head + 1, "than")
            return head if is_whole or not is_sought else -1
    for head in range(index + 1, end if never else 0):
        if walk.strong(head) and not walk.terms[head].cue.operates:
            is_so = walk.find_class(max(head - 3, index + 1), head, "so") >= 0
            is_like_this = walk.find_class(head + 1, min(head + 3, end), "like-this") >= 0
            return head if is_so or is_like_this else -1
    return -1


def _is_bare(walk: Walk, start: i64, index: i64, end: i64) -> bool:
    """Whether the clause holds nothing but the denial at `index`."""
    for other in range(start, end):
        term = walk.terms[other]
        operates = term.cue.negates or term.grades or term.cue.role in ("opener", "subject")
        is_set_phrase = term.size > 1 and not term.strong  # "eh bien"
        is_matter = term.is_word and not (operates or is_set_phrase or walk.is_a(other, "denial"))
        if is_matter and other != index:
            return False
    return True


def deny(walk: Walk, index: i64) -> bool:
    """A clause that is only a "no" turns round the question or the claim before it."""
    start, end = walk.clause_start(index, _DENIAL_TERMS), walk.clause_end(index, _DENIAL_TERMS)
    # "Far from it" and "I was wrong" can mean nothing else, wherever they stand.
    retracts = walk.terms[index].cue.group == "retraction" and end == index + 1
    if not (walk.ends(start - 1) and walk.ends(end) and _is_bare(walk, start, index, end)):
        if not retracts:
            return False
        start = index
    if start == 0:
        return False
    mark = start
    while mark > 0 and walk.ends(mark - 1):
        mark -= 1
    first = walk.clause_start(mark, _ANSWERED_REACH)
    if walk.role(mark) != "label":
        sentence = walk.sentence_start(mark, 2 * _ANSWERED_REACH)
        claim = walk.find_role(sentence, mark, "reported")
        if claim < 0 and not retracts:
            return False
        first = first if claim < 0 else claim + 1
        if claim >= 0 and _holds_loaded(walk, first, mark):
            walk.tag_one(claim, walk.tags.silent)  # what was feared did not happen
    if not _holds_loaded(walk, first, mark):
        return False
    for other in range(first, mark):
        term = walk.terms[other]
        # A second "no" would undo the first: "they say it is not good. Far from it."
        if walk.contexts[other].negated:
            walk.untag(other, other + 1, NEGATION)
        elif term.is_word and _holds_loaded(walk, other, other + 1):
            walk.tag_one(other, walk.tags.denied)
    walk.tag(start, end, walk.tags.silent)
    walk.silence_asking(first, mark + 1)
    walk.show_negation(first, end)
    return True
