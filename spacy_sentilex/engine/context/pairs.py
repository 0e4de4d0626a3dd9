"""Word pairs: fitted weights for two terms side by side, which belong to the second."""

from ..records import NO_PAIR, Pair, Root, Term
from ..tags import Context
from ..words.lexicon import PAIR_JOINER


def find_pairs(terms: list[Term], contexts: list[Context]) -> list[Pair]:
    """For each term, the pair that it ends, or NO_PAIR."""
    pairs = [NO_PAIR] * len(terms)
    first: Root | None = None
    for index, term in enumerate(terms):
        if term.grades:
            continue  # so that an intensifier changes nothing but the word that it grades
        root = term.pair_root
        if root is not None and first is not None and first.pair_bits & root.bit:
            pair = None if first.pairs is None else first.pairs.get(root)
            if pair is not None:
                pairs[index] = pair
        first = root if contexts[index].opens_pair else None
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
