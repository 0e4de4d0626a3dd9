"""Words that are not the writer's verdict now: wished, past, reported, compared or polite."""

from typing import Final

from mypy_extensions import i64

from ..records import STRONG_VALENCE, Cue
from ..tags import CLOSING, CONTRAST, MODAL, NEGATION, STANCE
from .walk import Walk

_SENTENCE_REACH: Final = 25  # terms; further than this, two cues seldom belong together
_SIGN_OFF_TERMS: Final = 8  # a text of so many different ones that ends in thanks is signing off


def _tag_words(walk: Walk, start: i64, end: i64, cue: Cue) -> None:
    for index in range(start, end):
        if walk.terms[index].is_word:
            walk.tag_one(index, cue.tag)


def soften(walk: Walk, index: i64, cue: Cue) -> None:
    """A modal. With an unreal "if" in its sentence, "would" tells of what is not so."""
    end, tag = walk.reach(index + 1, cue.forward), cue.tag
    if cue.group == "would" and not walk.is_a(index, "potential"):
        first = walk.sentence_start(index, _SENTENCE_REACH)
        for other in range(first, walk.sentence_end(index, _SENTENCE_REACH)):
            if walk.terms[other].cue.group == "if":
                end, tag = walk.clause_end(index + 1, _SENTENCE_REACH), walk.tags.wished
    for inside in range(index + 1, end):
        if walk.terms[inside].is_word and walk.tags.unsurpassed not in walk.contexts[inside].tags:
            walk.tag_one(inside, tag)


def suspend(walk: Walk, index: i64, cue: Cue) -> None:
    """A wish, or "used to": the rest of the clause is not how things are."""
    is_habit = cue.group == "used-to" and walk.is_a(index - 1, "not-before-used-to")
    if not (walk.contexts[index].negated or is_habit):
        _tag_words(walk, index + 1, walk.clause_end(index + 1, cue.forward), cue)
        _tag_words(walk, walk.clause_start(index, cue.back), index, cue)


def _is_contradicted(walk: Walk, index: i64, first: i64, last: i64) -> bool:
    """Whether the writer says the opposite in another clause of the sentence."""
    start, end = walk.clause_start(index, _SENTENCE_REACH), walk.clause_end(index, _SENTENCE_REACH)
    theirs = walk.lean(index + 1, end)
    before, after = _writers_lean(walk, first, start), _writers_lean(walk, end, last)
    return theirs * before < 0 or theirs * after < 0


def _writers_lean(walk: Walk, start: i64, end: i64) -> float:
    return walk.lean(start, end) if walk.find_class(start, end, "writer") >= 0 else 0.0


def _holds_contrast(walk: Walk, start: i64, end: i64) -> bool:
    for index in range(start, end):
        if walk.role(index) == "contrast" or walk.terms[index].cue.group == "although":
            return True
    return False


def report(walk: Walk, index: i64, cue: Cue) -> None:
    """What others say, or what was expected, counts little beside the writer's own verdict."""
    first = walk.sentence_start(index, _SENTENCE_REACH)
    last = walk.sentence_end(index, _SENTENCE_REACH)
    # The writer's own people speak for the writer: "dear, but my kids love it".
    is_opposed = cue.group != "others" and _holds_contrast(walk, first, last)
    if is_opposed or _is_contradicted(walk, index, first, last):
        for inside in range(index + 1, walk.clause_end(index + 1, cue.forward)):
            if not walk.contexts[inside].negated and walk.terms[inside].is_word:
                walk.tag_one(inside, cue.tag)
    if cue.group == "expect":
        compare(walk, index, cue)


def compare(walk: Walk, index: i64, cue: Cue) -> None:
    """ "Better than you", "better elsewhere" and "I expected better" praise something else."""
    # In "better than before" and "better than the old one" the rival loses.
    if walk.is_a(index - 1, "than") or walk.contexts[index].negated:
        return
    for other in range(walk.clause_start(index, cue.back), walk.clause_end(index + 1, cue.forward)):
        context = walk.contexts[other]
        stands = not context.negated and walk.tags.unsurpassed not in context.tags
        if stands and walk.is_comparative(other):
            walk.tag_one(other, walk.tags.compared)


def remedy(walk: Walk, index: i64, cue: Cue) -> None:
    """A trouble that was mended or taken away is no complaint."""
    context = walk.contexts[index]
    if context.negated or context.find(MODAL) is not None or walk.is_a(index - 1, "infinitive"):
        return
    first = walk.clause_start(index, max(cue.back, 3))
    if walk.negations and any(first < n.end and n.start <= index + 1 for n in walk.negations[-4:]):
        return
    for other in range(walk.clause_start(index, cue.back), walk.clause_end(index + 1, cue.forward)):
        is_trouble = walk.terms[other].valence < 0 and walk.terms[other].is_word
        if is_trouble and other != index and not walk.contexts[other].negated:
            walk.tag_one(other, cue.tag)
            if walk.terms[other].strong and walk.terms[index].valence < 0:
                walk.tag_one(index, walk.tags.silent)  # "eliminated" is no bad word here


def supersede(walk: Walk, index: i64, cue: Cue) -> None:
    """After "now" or "then", a verdict of the other sign replaces the one before."""
    first = walk.sentence_start(max(index - 1, 0), _SENTENCE_REACH)
    before = walk.lean(first, index)
    if abs(before) < STRONG_VALENCE:
        return
    if cue.role == "until":
        if before > 0 and walk.find_class(walk.clause_start(index, cue.back), index, "was") >= 0:
            walk.tag(walk.clause_start(index, cue.back), index, walk.tags.past)
        return
    is_sequel = cue.ends_clause or walk.find_class(first, index, "was") >= 0
    if is_sequel and before * walk.lean(index + 1, walk.clause_end(index + 1, cue.forward)) < 0:
        _tag_words(walk, first, index, cue)


def scoff(walk: Walk, index: i64, cue: Cue) -> None:
    """ "Yeah right" or 🙄 takes back the praise before it, as far as a "but"."""
    following = walk.terms[index + 1]
    if walk.terms[index].is_word and following.is_word:
        return  # "yeah right on time"
    left, has_words = cue.back, False
    while index > 0 and left > 0:
        index -= 1
        term, context = walk.terms[index], walk.contexts[index]
        if term.cue.role in ("contrast", "scoff") or (has_words and term.cue.ends_sentence):
            break
        has_words = has_words or term.is_word
        left -= 0 if term.grades else 1
        stands = not context.negated and context.find(STANCE) is None
        if stands and walk.strong(index) and term.valence > 0 and term.is_word:
            walk.tag_one(index, cue.tag)


def oppose(walk: Walk, index: i64, since: i64) -> None:
    """Weigh down the sentence before a "but", back to `since`, and weigh up the rest of it."""
    # Each walk stops at another "but", so that many of them stay linear.
    end = index + 1
    while not walk.terms[end].cue.ends_sentence and walk.role(end) != "contrast":
        end += 1
    start = max(walk.sentence_start(index, index - since), since)
    walk.tag(start, index, walk.tags.before_contrast)
    walk.tag(index, end, walk.tags.after_contrast)


def close(walk: Walk, index: i64, cue: Cue) -> None:
    """An exclamation or a question mark weighs its sentence, unless the writer answers "yes"."""
    after = index + 1
    start = walk.sentence_start(index, index)
    is_answer = walk.terms[after].grades and (walk.ends(after + 1) or walk.is_a(after + 1, "yes"))
    if cue.role == "label" and (is_answer or walk.is_a(after, "yes")):
        walk.silence_asking(start, after)
    else:
        walk.tag(start, after, cue.tag)


def keep_denials_whole(walk: Walk) -> None:
    """What a bare "no" denies is the verdict, though it stands before a "but" or in a question."""
    for scope in walk.negations:
        for index in range(scope.start, scope.end):
            context = walk.contexts[index]
            if context.negated and context.find(NEGATION) is walk.tags.denied:
                walk.contexts[index] = context.without(CONTRAST).without(CLOSING).without(MODAL)


def discount_courtesy(walk: Walk, polite: list[int]) -> None:
    """Greetings, thanks, blessings and laughter around a complaint or a question are no praise."""
    has_matter = False
    for index in range(walk.last):
        group = walk.terms[index].cue.group
        if group == "question" or group == "please" or walk.is_a(index, "asking"):
            has_matter = True
    if not has_matter:
        praise = 0.0
        for index in polite:
            praise += walk.lean(index, index + 1)
        rest = walk.lean(0, walk.last) - praise
        # Degree words are not counted, so that adding one cannot turn praise into a sign-off.
        counted = [index for index in range(walk.last) if not walk.terms[index].grades]
        signs_off = len([index for index in counted if index > polite[-1]]) < 3
        signs_off = signs_off and 4 * len(polite) <= len(counted)
        signs_off = signs_off and len({walk.terms[i].form for i in counted}) >= _SIGN_OFF_TERMS
        has_matter = rest < 0 or (rest == 0 and (signs_off or len(walk.negations) > 0))
    if has_matter:
        for index in polite:
            walk.tag_one(index, walk.tags.courtesy)
