"""Word pairs: fitted weights for two terms side by side, which belong to the second."""

from mypy_extensions import i64

from ..keyed import NO_KEY, KeyMap, joined, may_have
from ..records import NO_PAIR, Pair, Term
from ..tags import Context
from ..words.lexicon import PAIR_JOINER


def find_pairs(terms: list[Term], contexts: list[Context], listed: KeyMap[Pair]) -> list[Pair]:
    """For each term, the pair that it ends, or NO_PAIR."""
    pairs = [NO_PAIR] * len(terms)
    first, marks = NO_KEY, listed.rows.marks
    count: i64 = len(terms)
    for index in range(count):
        term = terms[index]
        if term.grades:
            continue  # so that an intensifier changes nothing but the word that it grades
        key = term.pair_key
        if first != NO_KEY and key != NO_KEY and may_have(marks, both := joined(first, key)):
            row = listed.rows.row_by_key(both)
            if row >= 0:
                pairs[index] = listed.values[row]
        first = key if contexts[index].opens_pair else NO_KEY
    return pairs


def pair_names(terms: list[Term], contexts: list[Context], keys: list[str]) -> list[str]:
    """For each term, the name of the pair that it would end, or "". `keys` name the terms."""
    names = [""] * len(terms)
    first = ""
    for index, term in enumerate(terms):
        if not term.grades:
            if first and keys[index]:
                names[index] = first + PAIR_JOINER + keys[index]
            first = keys[index] if contexts[index].opens_pair else ""
    return names
