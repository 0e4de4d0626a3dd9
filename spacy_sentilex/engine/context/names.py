"""Tell names from the words that they are spelt like, so that naming someone changes no score."""

import re
from typing import Final

from mypy_extensions import i64

from ..languages import ARQ, is_arabic_script, is_european
from ..records import Term
from . import name_signs as signs
from .walk import Walk

_SMALL_WORD: Final = 3  # letters; up to this, a function word stays in lower case in a title
_LETTERS: Final = re.compile(r"\w+")


def _as_written(walk: Walk) -> set[str]:
    written = walk.written
    if written is None:
        written = walk.written = set(_LETTERS.findall(walk.text))
    return written


def _in_title_case(walk: Walk) -> bool:
    """Then a capital marks nothing. Degree words have no say, so adding one changes no other."""
    found = walk.in_title_case
    if found is None:
        written = _as_written(walk)
        found = walk.in_title_case = not any(
            term.form in written and (len(term.form) > _SMALL_WORD or not term.is_function_word)
            for term in walk.terms
            if term.is_word and not term.grades
        )
    return found


def _is_called(walk: Walk, index: i64) -> bool:
    """Whether it follows a verb of calling, asking or knowing: "ask Hope", "3ayet l Mabrouk"."""
    before = walk.terms[index - 1].form
    if before in signs.LINKS:
        verb = walk.terms[index - 2].form
        return verb in signs.CALLING or verb in signs.TELLING
    return before in signs.CALLING


def _has_family_name(walk: Walk, index: i64) -> bool:
    following = walk.terms[index + 1]
    if following.naming == "particle":
        return following.form in signs.FAMILY_STARTS or walk.terms[index + 2].naming != ""
    return signs.is_family_name(following.form, following.naming)


def _ends_name(following: Term) -> bool:
    """Whether the word before this one can be no adjective of it."""
    return not following.is_word or following.is_function_word or following.form in signs.TIMES


def _is_sure_name(term: Term) -> bool:
    if term.capitalised and term.naming == "mostly":
        return True
    is_listed = term.naming == "always" and (term.capitalised or not is_european(term.language))
    return is_listed or term.is_name


def _is_relative(term: Term) -> bool:
    return term.form in signs.RELATIVES or term.cue.group == "others"


def _is_among_names(walk: Walk, index: i64) -> bool:
    """As in "Sam and Faith", and "Faith and Sam"."""
    terms = walk.terms
    if terms[index - 1].form in signs.AND and _is_sure_name(terms[index - 2]):
        return True
    return terms[index + 1].form in signs.AND and _is_sure_name(terms[index + 2])


def _ends_full_name(walk: Walk, index: i64) -> bool:
    """As in "to Paul Noble" and "to P. Noble", but not in "driver Paul Perfect"."""
    given = walk.terms[index - 1]
    if given.form == "." and index > 1:
        index -= 1
        initial = walk.terms[index - 1].form
        if len(initial) > 1 or initial.upper() not in _as_written(walk):
            return False
    elif not _is_sure_name(given):
        return False
    return walk.is_a(index - 2, "before-name") or walk.is_a(index - 2, "of")


def _is_marked_by_capital(walk: Walk, index: i64) -> bool:
    term, before, following = walk.terms[index], walk.terms[index - 1], walk.terms[index + 1]
    if before.grades or (before.size == 1 and before.form in signs.DETERMINERS):
        return False
    if walk.is_a(index + 1, "after-name") or _is_among_names(walk, index):
        return True
    if _ends_full_name(walk, index):
        return _ends_name(following)
    if _is_called(walk, index) or _is_relative(before):
        return not term.is_function_word  # "my kids Love it"
    if walk.is_a(index - 1, "before-name"):
        return term.naming != "sometimes" or not _in_title_case(walk)
    if term.naming == "sometimes":  # writers stress such words with a capital: "I Love it"
        return term.language == ARQ and _is_marked_by_neighbours(walk, index)
    if term.naming != "mostly" and term.is_listed:
        return False
    if before.is_word or before.form == ",":
        return not _in_title_case(walk)
    # Any sentence opens with a capital.
    is_subject = following.form in signs.PREDICATES or following.form in signs.CALLING
    return term.naming == "mostly" and (walk.last == 1 or is_subject)


def _is_marked_by_neighbours(walk: Walk, index: i64) -> bool:
    """For Arabic script, and Arabizi in lower case."""
    term, before, following = walk.terms[index], walk.terms[index - 1], walk.terms[index + 1]
    is_arabic = is_arabic_script(term.form)
    stops = _ends_name(following)  # not in وين احسن عرض
    if not term.naming:  # it has a clitic: اتصل بسعيد
        if term.form.startswith(signs.AND):
            return _is_sure_name(before)
        is_told = before.form in signs.TELLING or before.form in signs.CALLING
        return (is_told and term.form[0] in signs.LINKS) or (
            stops and term.form.startswith(signs.TO)
        )
    if is_arabic and (walk.is_a(index - 1, "before-name") or walk.is_a(index + 1, "after-name")):
        return True
    if _has_family_name(walk, index):
        return before.form not in signs.DETERMINERS  # "alf mabrouk oum Rayan" congratulates her
    if signs.opens_phrase(term.naming, following):
        return False
    is_pointed_at = _is_called(walk, index) or before.form in signs.PLACES
    if term.naming == "mostly":
        return is_pointed_at or _is_among_names(walk, index)
    return stops and is_pointed_at and not walk.is_a(index, "comparative")


def is_name_here(walk: Walk, index: i64) -> bool:
    """Whether a name that is also a sentiment word is the name: "Dr Love", "Joy will call"."""
    title = index - 2 if index > 1 and walk.terms[index - 1].form == "." else index - 1
    term, following = walk.terms[index], walk.terms[index + 1]
    is_plain = is_european(term.language) and not term.capitalised
    if following.grades and following.cue.back > 0 and not term.capitalised:
        return False  # أخي سعيد جدا
    if walk.role(title) == "title":
        # Not in "bonjour parfait merci".
        return not is_plain or term.naming == "mostly" or walk.is_a(title, "honorific")
    if term.capitalised:
        return _is_marked_by_capital(walk, index)
    if is_plain:
        return term.naming == "mostly" and _is_relative(walk.terms[index - 1])
    return _is_marked_by_neighbours(walk, index)


def name_after(walk: Walk, honorific: i64) -> i64:
    """The word that a capital makes a name, though no list has it: "Mme Bonheur". Else -1."""
    index = honorific + 2 if walk.terms[honorific + 1].form == "." else honorific + 1
    term = walk.terms[index]
    # Only an abbreviation has a stop after it. "Merci madame. Parfait" is two sentences.
    is_apart = index > honorific + 1 and len(walk.terms[honorific].form) > _SMALL_WORD
    if is_apart or not term.is_word or term.size > 1 or term.cue.operates or term.is_courtesy:
        return -1
    written = _as_written(walk)
    is_capitalised = term.form.capitalize() in written and term.form not in written
    following = walk.terms[index + 1]
    # Not in "Monsieur Bon courage".
    is_whole = _ends_name(following) or following.form in signs.PREDICATES
    return index if is_capitalised and (is_whole or walk.terms[honorific - 1].is_word) else -1


def governs_noun(walk: Walk, index: i64) -> bool:
    """Whether a word of praise is here the preposition that it is spelt like: فور استلام الطرد."""
    if walk.ends(index + 1) or walk.ends(index + 2):
        return False
    noun, owner = walk.terms[index + 1], walk.terms[index + 2]
    is_noun = not (noun.strong or noun.is_function_word or noun.cue.acts)
    return (
        is_noun
        and owner.form.startswith(signs.ARTICLES)
        and not noun.form.startswith(signs.ARTICLES)
    )
