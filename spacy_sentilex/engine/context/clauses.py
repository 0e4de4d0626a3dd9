"""Where clauses and sentences end, and on which side of a comparison some words stand."""

from functools import cache
from typing import Final

from ..analysis import Analysis
from ..languages import read_facts
from ..ranges import Range
from ..records import Term
from ..text.normalize import fold_term
from ..words.cues import word_classes

SENTENCE_END: Final = "sentence-end"
CONTRAST_WORD: Final = "contrast"
CLAUSE_END: Final = "clause-end"

# In words: "than the old X", "more reliable by far than", and "prefer the old X to".
_STANDARD_REACH: Final = 4
_COMPARATIVE_REACH: Final = 4
_PREFERENCE_REACH: Final = 6


def boundary(term: Term) -> str:
    """What the term closes, or ""."""
    cue = term.cue
    if not cue.ends_clause:
        return ""
    if cue.ends_sentence:
        return SENTENCE_END
    return CONTRAST_WORD if cue.role == "contrast" else CLAUSE_END


def sentence_around(terms: list[Term], inner: Range, limits: Range) -> Range:
    """The sentence that holds the `inner` terms, as far as it lies within `limits`."""
    start, end = inner.start, inner.end
    while start > limits.start and not terms[start - 1].cue.ends_sentence:
        start -= 1
    while end < limits.end and not terms[end - 1].cue.ends_sentence:
        end += 1
    return Range(start, end)


def clause_around(terms: list[Term], inner: Range, limits: Range) -> Range:
    """As `sentence_around`, but without the marks and words that close clauses."""
    start, end = inner.start, inner.end
    while start > limits.start and not terms[start - 1].cue.ends_clause:
        start -= 1
    while end < limits.end and not terms[end].cue.ends_clause:
        end += 1
    return Range(start, end)


def between_contrasts(terms: list[Term], inner: Range, limits: Range) -> Range:
    """The terms within `limits` that no word such as "but" parts from the `inner` ones."""
    start, end = inner.start, inner.end
    while start > limits.start and boundary(terms[start - 1]) != CONTRAST_WORD:
        start -= 1
    while end < limits.end and boundary(terms[end]) != CONTRAST_WORD:
        end += 1
    return Range(start, end)


@cache
def _comparison_roles() -> dict[str, str]:
    roles = {term: "comparative" for term, own in word_classes().items() if "comparative" in own}
    for row in read_facts("xx/comparisons.tsv"):
        for term in row["terms"].split(" / "):
            roles[fold_term(term)] = row["role"]
    return roles


def _role(word: Term) -> str:
    roles = _comparison_roles()
    return roles.get(word.form) or roles.get(word.name, "")


def _follows(words: list[Term], index: int, role: str, reach: int) -> bool:
    for earlier in range(index - 1, max(index - reach, 0) - 1, -1):
        if words[earlier].cue.ends_clause:
            break
        if _role(words[earlier]) == role:
            return True
    return False


class Comparison:
    """Terms before `until`, and from `again` on, praise or blame the comparison's other side."""

    def __init__(self, until: int, again: int) -> None:
        self.until = until
        self.again = again


def comparison_with(analysis: Analysis, target: Range, first_word: int) -> Comparison | None:
    """The comparison whose standard the `target` terms are, as Y is in "X is better than Y"."""
    words, terms = analysis.words, analysis.terms
    for index in range(first_word - 1, max(first_word - _STANDARD_REACH, 0) - 1, -1):
        word, role = words[index], _role(words[index])
        if (
            role == "than"
            or role == "unlike"
            or (role == "standard" and _follows(words, index, "comparative", _COMPARATIVE_REACH))
            or (role == "over" and _follows(words, index, "prefers", _PREFERENCE_REACH))
        ):
            until, again = target.start, target.end if role == "unlike" else len(terms)
            while until > 0 and analysis.first_words()[until - 1] > index:
                until -= 1
            while again < len(terms) and not terms[again].cue.ends_clause:
                again += 1
            return Comparison(until, again)
        # "More than happy with the food" compares nothing with the food.
        if word.cue.ends_clause or (word.strong and word.valence > 0):
            break
    return None


def compared_with_reader(terms: list[Term], target: Range) -> int:
    """Where "than you" follows the target in its clause, as in "X is better than you"; or -1."""
    for index in range(target.end, min(target.end + _PREFERENCE_REACH, len(terms))):
        term = terms[index]
        if term.cue.ends_clause:
            break
        if term.cue.group == "than-you" and _role(term) in ("than-you", "than", "standard"):
            return index
    return -1
