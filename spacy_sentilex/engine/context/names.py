"""Tell names from the words that they are spelt like, so that tagging a friend changes no score."""

from typing import Final

from ..languages import ARQ, is_arabic_script
from ..records import Word
from ..words.cues import word_classes
from ..words.lookup import Lookup
from .walk import Walk

_MOST_NAME_WORDS: Final = 4
_FAINT_VALENCE: Final = 0.5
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
    if word.row >= 0 or term.source == "word" or term.cue.acts or term.expected:
        return False
    return not term.known or abs(term.valence) < _FAINT_VALENCE


def _is_capitalised(word: Word | None) -> bool:
    return word is not None and word.capitalised


def _completes_adjective(word: Word, lookup: Lookup) -> bool:
    """As in سعيد جدا and سعيد بالخدمة, where the word before is no name."""
    return lookup.term(word, word.likeliest).grades or word.form.startswith(_COMPLEMENTS)


def leading_names(words: list[Word], lookup: Lookup) -> int:
    """How many words at the start of a text are a person's name."""
    count = 0
    while count < min(len(words), _MOST_NAME_WORDS):
        word = words[count]
        following = words[count + 1] if count + 1 < len(words) else None
        if not word.may_be_name or lookup.term(word, word.likeliest).entry.is_users:
            break
        is_arabic = is_arabic_script(word.form)
        is_marked = word.capitalised or is_arabic  # as a name would be, in its script
        if word.naming == "always":
            is_name = True
        elif word.naming == "particle":
            is_name = following is not None and following.may_be_name
        elif not is_marked:
            is_name = word.naming != "" and (
                count > 0 or (following is not None and following.naming == "always")
            )
        elif word.naming == "mostly" and (following is not None or count > 0):
            is_name = count > 0 or following is None or not _completes_adjective(following, lookup)
        elif word.naming == "sometimes" and count == 0:
            # "Best Day" is no one, and "Joy Benali" someone.
            is_name = following is not None and following.naming in ("always", "particle")
            is_name = is_name or (
                following is not None and following.capitalised and following.row < 0
            )
        elif _is_loaded(word, lookup) and not (
            _only_sounds_loaded(word, lookup) and (count > 0 or _is_capitalised(following))
        ):
            is_name = False
        elif count > 0:
            is_name = count == 1 or words[count - 1].naming == "particle"  # the family name
        elif following is None or not following.is_word:
            is_name = False
        elif _is_unknown(word, lookup) and (
            is_arabic != is_arabic_script(following.form)
            or (is_arabic and len(words) > 2 and _is_unknown(following, lookup))
        ):
            is_name = True  # alone, it is as likely a misspelt word
        elif is_arabic:
            is_name = following.naming == "always" or following.naming == "particle"
        else:
            is_name = following.capitalised or (
                is_arabic_script(following.form) and not word.naming
            )
        if not is_name:
            break
        count += 1
    return count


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
