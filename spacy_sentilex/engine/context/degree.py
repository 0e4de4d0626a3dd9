"""Degree words, "too", and the weight of two opposite words side by side."""

from typing import Final

from mypy_extensions import i64

from ..records import Cue, Term
from ..tags import NEGATION
from .walk import Walk

_BACK_REACH: Final = 2  # of a degree word that finds nothing after it: "je recommande vraiment"


def _strong_before(walk: Walk, index: i64, limit: i64) -> i64:
    for earlier in range(index - 1, walk.clause_start(index, limit) - 1, -1):
        if walk.strong(earlier) and walk.terms[earlier].is_word:
            return earlier
    return -1


def _is_excess(walk: Walk, target: i64, cue: Cue) -> bool:
    """ "Too sweet" is a complaint, and "too cute" is not."""
    term = walk.terms[target]
    if not term.is_word or term.cue.operates or walk.contexts[target].negated:
        return False
    if walk.is_a(target, "measure"):
        return True
    return cue.group != "trop" and not term.strong and not term.is_function_word


def grade(walk: Walk, index: i64, cue: Cue) -> None:
    if cue.role == "excess":
        target = index - 1 if cue.back else index + 1
        if not cue.back and walk.role(target) == "degree" and walk.strong(target + 1):
            target += 1  # "trop vraiment lourd"
        if _is_excess(walk, target, cue):
            walk.tag_one(target, walk.tags.excessive)
            walk.tag_one(index, walk.tags.operator)
            return
    target = _strong_before(walk, index, cue.back)
    start, end = target, target + 1
    if target < 0:
        start, end = (
            index + 1,
            walk.reach(index + 1, cue.forward + (1 if cue.forward and walk.strong(index) else 0)),
        )
        if cue.group == "less" and walk.is_a(start, "than") and walk.strong(start + 1):
            end = start + 2  # "less than helpful"
        if start < end and walk.strong(end - 1):
            if walk.strong(index) and not walk.terms[end - 1].is_word:
                return  # in "super 👍" it is the verdict, and the emoji another
            start = target = end - 1
        elif cue.tag.scale_negative > 1 and not walk.strong(index):
            target = _strong_before(walk, index, _BACK_REACH)
            if target >= 0:
                start, end = target, target + 1
    if start == end and cue.back and not walk.ends(index - 1):
        start, end = index - 1, index  # nothing follows, so it grades even a faint word
    if target >= 0:
        # Its own weights were fitted where it stands alone, and could outweigh what it adds.
        walk.tag_one(index, walk.tags.operator)
        if not walk.contexts[target].negated:
            walk.untag(index, index + 1, NEGATION)  # a scope that stops short of the graded word
    if not walk.contexts[start if start < index else index].negated:
        walk.tag(start, end, cue.tag)
    elif cue.tag.scale_negative > 1:
        walk.tag(start, end, walk.tags.damped)  # "not very good" is milder than "not good"


def _is_content(term: Term) -> bool:
    return term.is_word and (term.strong or not term.is_function_word)


def _amplify(walk: Walk, word: i64, fault: i64, last: i64) -> bool:
    """ "An incredible mess" is a great one. In "an incredible horror film" the noun is to come."""
    while walk.terms[last + 1].grades:
        last += 1
    following = walk.terms[last + 1]
    is_whole = walk.ends(last + 1) or following.is_function_word or not following.is_word
    if not (is_whole and walk.is_a(word, "amplifier") and walk.strong(fault)):
        return False
    walk.tag_one(word, walk.tags.silent)
    walk.tag_one(fault, walk.tags.unsurpassed)
    return True


def weigh_opposites(walk: Walk, first: i64, second: i64) -> None:
    """In "happy accident" and "qualité médiocre" one word outweighs the other."""
    contexts = walk.contexts
    are_words = _is_content(walk.terms[first]) and _is_content(walk.terms[second])
    if are_words and not (
        contexts[first].negated or contexts[first].muted or contexts[second].muted
    ):
        if _amplify(walk, first, second, second) or _amplify(walk, second, first, second):
            return
        walk.tag_one(first, walk.tags.before_opposite)
        walk.tag_one(second, walk.tags.after_opposite)
