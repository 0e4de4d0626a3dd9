"""Read a text as one term, as LSIS reads the phrases that it ranks (Htait et al. 2016)."""

from typing import Final

from ..languages import OTHER
from ..records import NO_CUE, Entry, Term
from ..settings import NONE, PHRASE, USER
from ..text.normalize import WORD, is_counted
from .phrases import Phrases

# The longest phrase that a lexicon may list. No fallback is asked about a longer text.
_MOST_WORDS: Final = 100


def join_whole(words: list[Term], phrases: Phrases) -> list[Term]:
    """The words as one term. Punctuation, links and handles at either end stay outside it.

    So does a number, unless it is part of a listed phrase: "0 stars".
    """
    counted = [index for index, word in enumerate(words) if is_counted(word.kind)]
    joined = phrases.join(words)
    held = [term for term in joined if term.size > 1 or is_counted(term.kind)]
    is_listed = len(held) == 1 and held[0].source in (PHRASE, USER)
    if is_listed and held[0].inner_degree is None:
        return joined
    if len(counted) < 2:
        return words
    start, end = counted[0], counted[-1] + 1
    return [*words[:start], _unlisted(words[start:end]), *words[end:]]


def _unlisted(words: list[Term]) -> Term:
    """A term with no valence, whose name is the phrase that a fallback will ask about."""
    size = len(words)
    languages = [word.language for word in words if word.language != OTHER]
    language = languages[0] if languages and size <= _MOST_WORDS else OTHER
    entry = Entry(" ".join([word.form for word in words]), 0.0)
    return Term(words[0].form, WORD, language, NONE, entry, NO_CUE, size)
