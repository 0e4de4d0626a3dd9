"""Tell names from the words that they are spelt like, so that tagging a friend changes no score."""

from typing import Final

from ..languages import ARQ, is_arabic_script, is_european
from ..records import Word
from ..words.cues import word_classes
from ..words.lookup import Lookup
from .walk import Walk

_MOST_NAME_WORDS: Final = 4
_FAINT_VALENCE: Final = 0.5
_EVERYDAY_ZIPF: Final = 4.8  # between "joy" and "super"
_SHORTEST_COMMENT: Final = 2  # tokens, after an unknown word that is taken for a name
_ARTICLES: Final = tuple([t for t, own in word_classes().items() if "article" in own])
_COMPLEMENTS: Final = tuple([t for t, own in word_classes().items() if "complement" in own])


def _is_loaded(word: Word, lookup: Lookup) -> bool:
    term = lookup.term(word, word.likeliest)
    return (term.strong and term.known and not word.naming) or term.cue.negates


def _only_sounds_loaded(word: Word, lookup: Lookup) -> bool:
    """Many names are words of praise in Arabic script, which their Latin spelling would borrow."""
    term = lookup.term(word, word.likeliest)
    is_borrowed = term.source != "word" and term.source != "variant" and term.language == ARQ
    return is_borrowed and word.capitalised and word.form.isalpha() and not term.cue.negates


def _is_unknown(word: Word, lookup: Lookup) -> bool:
    """No list has it, and it is no spelling or inflection of a word that leans either way."""
    term = lookup.term(word, word.likeliest)
    if word.row >= 0 or term.source == "word" or term.cue.acts or term.expected or term.has_shape:
        return False
    return not term.known or abs(term.valence) < _FAINT_VALENCE


def _is_capitalised(word: Word | None) -> bool:
    return word is not None and word.capitalised


def _opens_phrase(word: Word, following: Word | None, lookup: Lookup) -> bool:
    """As in سعيد جدا, سعيد بالخدمة and صباح الخير, where the first word is no name."""
    if following is None:
        return False
    is_construct = word.naming == "sometimes" and following.form.startswith(_ARTICLES)
    is_graded = lookup.term(following, following.likeliest).grades
    return is_construct or is_graded or following.form.startswith(_COMPLEMENTS)


def _is_listed_name(word: Word, following: Word | None, is_first: bool, lookup: Lookup) -> bool:
    """For a word that the lists have as a name."""
    if word.naming == "always":
        return True
    if word.naming == "particle":
        return following is not None and following.may_be_name
    if word.naming == "sometimes" and is_european(word.likeliest) and not is_first:
        return word.capitalised and word.zipf < _EVERYDAY_ZIPF  # not in "Karim Good app"
    if not (word.capitalised or is_arabic_script(word.form)):
        return not is_first or (following is not None and following.naming == "always")
    if not is_first:
        return not _opens_phrase(word, following, lookup)
    if following is None:
        return False
    if word.naming == "mostly":
        return not _opens_phrase(word, following, lookup)
    # "Best Day" is no one, and "Joy Benali" someone.
    is_unlisted_name = following.capitalised and following.row < 0
    return is_unlisted_name or following.naming == "always" or following.naming == "particle"


def _is_unlisted_name(words: list[Word], index: int, lookup: Lookup) -> bool:
    """For a rare word, after `index` words of a name."""
    word, is_arabic = words[index], is_arabic_script(words[index].form)
    following = words[index + 1] if index + 1 < len(words) else None
    if not (word.capitalised or is_arabic):
        return False
    if _is_loaded(word, lookup) and not (
        _only_sounds_loaded(word, lookup) and (index > 0 or _is_capitalised(following))
    ):
        return False
    if index == 1 or (index > 1 and words[index - 1].naming == "particle"):
        return True  # the family name
    if following is None:
        return False
    # If it is a misspelt word after all, a longer text loses little without it.
    is_apart = following.is_word and is_arabic != is_arabic_script(following.form)
    if _is_unknown(word, lookup) and (is_apart or len(words) > index + _SHORTEST_COMMENT):
        return True
    if index > 0:
        return False
    if is_arabic:
        return following.naming == "always" or following.naming == "particle"
    return following.capitalised or is_apart


def leading_names(words: list[Word], lookup: Lookup) -> int:
    """How many words at the start of a text are a person's name."""
    for index, word in enumerate(words[:_MOST_NAME_WORDS]):
        if not word.may_be_name or lookup.term(word, word.likeliest).entry.is_users:
            return index
        following = words[index + 1] if index + 1 < len(words) else None
        if word.naming:
            is_name = _is_listed_name(word, following, index == 0, lookup)
        else:
            is_name = _is_unlisted_name(words, index, lookup)
        if not is_name:
            return index
    return min(len(words), _MOST_NAME_WORDS)


def is_name_here(walk: Walk, index: int) -> bool:
    """Whether a name that is also a sentiment word is the name: "Dr Love", "Joy will call"."""
    title = index - 2 if index > 1 and walk.terms[index - 1].form == "." else index - 1
    if walk.role(title) == "title":
        return True
    term = walk.terms[index]
    if not term.capitalised and not is_arabic_script(term.form):
        return False
    return walk.is_a(index - 1, "before-name") or walk.is_a(index + 1, "after-name")


def governs_noun(walk: Walk, index: int) -> bool:
    """Whether a word of praise is here the preposition that it is spelt like: فور استلام الطرد."""
    if walk.ends(index + 1) or walk.ends(index + 2):
        return False
    noun, owner = walk.terms[index + 1], walk.terms[index + 2]
    is_noun = not (noun.strong or noun.is_function_word or noun.cue.acts)
    return is_noun and owner.form.startswith(_ARTICLES) and not noun.form.startswith(_ARTICLES)
