"""Tell names from the words that they are spelt like, so that naming someone changes no score."""

import re
from typing import Final

from mypy_extensions import i64

from ..languages import ARQ, is_arabic_script, is_european, read_facts
from ..records import FAINT_VALENCE, STRONG_VALENCE, Term, Word
from ..settings import VARIANT, WORD
from ..text.foreign import is_foreign_word
from ..text.normalize import HANDLE, fold_terms
from ..words.cues import word_classes
from ..words.lookup import Lookup
from .walk import Walk

_MOST_NAME_WORDS: Final = 4
_EVERYDAY_ZIPF: Final = 4.8  # between "joy" and "super"
_SHORTEST_COMMENT: Final = 2  # tokens, after an unknown word that is taken for a name
_OPENING: Final = 120  # characters, which hold a name and the words after it
_SMALL_WORD: Final = 3  # letters; up to this, a function word stays in lower case in a title
_SURELY: Final = 0.8  # the chance of a language from which a word is in no other
_LETTERS: Final = re.compile(r"\w+")
_ARTICLES: Final = tuple([t for t, own in word_classes().items() if "article" in own])
_COMPLEMENTS: Final = tuple([t for t, own in word_classes().items() if "complement" in own])
_SIGNS: Final = read_facts("xx/name-signs.tsv")


def _sign(name: str) -> list[str]:
    return fold_terms([t for r in _SIGNS if r["sign"] == name for t in r["terms"].split(" / ")])


_CALLING: Final = set(_sign("calling"))
_TELLING: Final = set(_sign("telling"))
_LINKS: Final = set(_sign("link"))
_RELATIVES: Final = set(_sign("relative"))
_PLACES: Final = set(_sign("place"))
_TO: Final = tuple(_sign("to"))
_TIMES: Final = set(_sign("time"))
_AND: Final = tuple(_sign("and"))
_PREDICATES: Final = set(_sign("predicate"))
_DETERMINERS: Final = set(_sign("determiner"))
_GREETINGS: Final = set(_sign("greeting"))
_FAMILY_STARTS: Final = tuple(_sign("family-start"))
_FAMILY_ENDS: Final = tuple(_sign("family-end"))


def _is_loaded(word: Word, lookup: Lookup) -> bool:
    term = lookup.term(word, word.likeliest)
    return (term.strong and term.known and not word.naming) or term.cue.negates


def _only_sounds_loaded(word: Word, lookup: Lookup) -> bool:
    """Many names are made from Arabic words of praise, whose weight they would borrow."""
    term = lookup.term(word, word.likeliest)
    if term.source == WORD or term.source == VARIANT or term.cue.negates or term.has_shape:
        return False
    if is_arabic_script(word.form):
        return word.row < 0 and abs(term.valence) < 2 * STRONG_VALENCE
    return term.language == ARQ and word.form.isalpha()


def _is_unknown(word: Word, lookup: Lookup) -> bool:
    """No list has it, and it is no spelling or inflection of a word that leans either way."""
    term = lookup.term(word, word.likeliest)
    is_cue = term.cue.acts and term.cue.role != "name"
    if word.row >= 0 or term.source == WORD or is_cue or term.expected or term.has_shape:
        return False
    return not term.known or abs(term.valence) < FAINT_VALENCE


def _is_family_name(form: str, naming: str) -> bool:
    return naming == "always" and (form.startswith(_FAMILY_STARTS) or form.endswith(_FAMILY_ENDS))


def _opens_phrase(naming: str, following: Term) -> bool:
    """As in سعيد جدا, سعيد بالخدمة and صباح الخير, where the first word is no name."""
    is_definite = following.form.startswith(_ARTICLES) and following.form not in _TIMES
    is_construct = naming == "sometimes" and is_definite
    return is_construct or following.grades or following.form.startswith(_COMPLEMENTS)


def _changes_script(word: Word, following: Word) -> bool:
    return following.is_word and is_arabic_script(word.form) != is_arabic_script(following.form)


def _is_listed_name(word: Word, following: Word | None, is_first: bool, lookup: Lookup) -> bool:
    """For a word that the lists have as a name."""
    if word.naming == "always":
        return True
    if word.naming == "particle":
        return following is not None and following.may_be_name
    if is_european(word.likeliest) and not is_first:
        # Not in "Karim Good app".
        return word.capitalised and (word.naming == "mostly" or word.zipf < _EVERYDAY_ZIPF)
    is_arabic = is_arabic_script(word.form)
    if following is None:
        return not is_first
    if is_first and word.form in _GREETINGS:
        # "Mabrouk Karim" congratulates him.
        return _is_family_name(following.form, following.naming) or following.naming == "particle"
    if not (word.capitalised or is_arabic):
        return not is_first or following.naming == "always"
    if not is_first or (
        word.naming == "mostly" and (is_arabic or _changes_script(word, following))
    ):
        return not _opens_phrase(word.naming, lookup.term(following, following.likeliest))
    # "Best Day" is no one, and "Joy Benali" someone.
    is_unlisted_name = following.capitalised and following.row < 0
    return is_unlisted_name or following.naming == "always" or following.naming == "particle"


def _stands_apart(text: str, words: list[Word], lookup: Lookup) -> bool:
    """Whether the comment begins only after the text's first word."""
    word, following = words[0], words[1]
    if following.grades and lookup.term(following, following.likeliest).cue.back > 0:
        return False
    if following.form == HANDLE:
        return len(words) > _SHORTEST_COMMENT
    if _changes_script(word, following):
        # Arabic takes in single Latin words: "adsl", "wifi".
        after = words[2:_MOST_NAME_WORDS]
        return word.capitalised or not any(is_arabic_script(other.form) for other in after)
    if not word.capitalised:
        return following.row < 0 and following.form.startswith(_FAMILY_STARTS)
    if following.capitalised or (word.likeliest == ARQ and following.en > _SURELY):
        return True
    opening = text[:_OPENING]
    runs = opening.split(None, 2)
    if not following.is_word or len(runs) < 2:
        return False
    return runs[1].istitle() and not (len(runs) > 2 and opening.istitle())


def _is_comment(words: list[Word], start: i64) -> bool:
    """Whether the words from here on are enough for one. Intensifiers make it no longer."""
    rest = words[start : start + 2 * _MOST_NAME_WORDS]
    return len([word for word in rest if not word.grades]) >= _SHORTEST_COMMENT


def _is_unlisted_name(text: str, words: list[Word], index: i64, lookup: Lookup) -> bool:
    """For a rare word, after `index` words of a name."""
    word, is_arabic = words[index], is_arabic_script(words[index].form)
    following = words[index + 1] if index + 1 < len(words) else None
    if not (word.capitalised or is_arabic) or (index == 0 and is_foreign_word(word)):
        return False
    if index == 1 and _changes_script(words[0], word) and lookup.term(word, word.likeliest).known:
        return False  # a name is written in one script
    may_borrow = index == 0 or not is_arabic
    if _is_loaded(word, lookup) and not (may_borrow and _only_sounds_loaded(word, lookup)):
        return False
    if index == 1 or (index > 1 and words[index - 1].naming == "particle"):
        return True  # the family name
    if following is None:
        return False
    # If it is a misspelt word after all, a longer text loses little without it.
    is_comment = _changes_script(word, following) or _is_comment(words, index + 1)
    if is_comment and _is_unknown(word, lookup):
        return True
    if index > 0:
        return False
    if is_arabic and (following.naming == "always" or following.naming == "particle"):
        return not _is_loaded(word, lookup) or _is_family_name(following.form, following.naming)
    return _stands_apart(text, words, lookup)


def leading_names(text: str, words: list[Word], lookup: Lookup) -> i64:
    """How many of the `words` at the start of `text` are a person's name."""
    for index, word in enumerate(words[:_MOST_NAME_WORDS]):
        if not word.may_be_name or lookup.term(word, word.likeliest).entry.is_users:
            return index
        following = words[index + 1] if index + 1 < len(words) else None
        if word.naming:
            is_name = _is_listed_name(word, following, index == 0, lookup)
        else:
            is_name = _is_unlisted_name(text, words, index, lookup)
        if not is_name:
            return index
    return min(len(words), _MOST_NAME_WORDS)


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
    if before in _LINKS:
        verb = walk.terms[index - 2].form
        return verb in _CALLING or verb in _TELLING
    return before in _CALLING


def _has_family_name(walk: Walk, index: i64) -> bool:
    following = walk.terms[index + 1]
    if following.naming == "particle":
        return following.form in _FAMILY_STARTS or walk.terms[index + 2].naming != ""
    return _is_family_name(following.form, following.naming)


def _ends_name(following: Term) -> bool:
    """Whether the word before this one can be no adjective of it."""
    return not following.is_word or following.is_function_word or following.form in _TIMES


def _is_sure_name(term: Term) -> bool:
    if term.capitalised and term.naming == "mostly":
        return True
    is_listed = term.naming == "always" and (term.capitalised or not is_european(term.language))
    return is_listed or term.is_name


def _is_relative(term: Term) -> bool:
    return term.form in _RELATIVES or term.cue.group == "others"


def _is_among_names(walk: Walk, index: i64) -> bool:
    """As in "Sam and Faith", and "Faith and Sam"."""
    terms = walk.terms
    if terms[index - 1].form in _AND and _is_sure_name(terms[index - 2]):
        return True
    return terms[index + 1].form in _AND and _is_sure_name(terms[index + 2])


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
    if before.grades or (before.size == 1 and before.form in _DETERMINERS):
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
    is_subject = following.form in _PREDICATES or following.form in _CALLING
    return term.naming == "mostly" and (walk.last == 1 or is_subject)


def _is_marked_by_neighbours(walk: Walk, index: i64) -> bool:
    """For Arabic script, and Arabizi in lower case."""
    term, before, following = walk.terms[index], walk.terms[index - 1], walk.terms[index + 1]
    is_arabic = is_arabic_script(term.form)
    stops = _ends_name(following)  # not in وين احسن عرض
    if not term.naming:  # it has a clitic: اتصل بسعيد
        if term.form.startswith(_AND):
            return _is_sure_name(before)
        is_told = before.form in _TELLING or before.form in _CALLING
        return (is_told and term.form[0] in _LINKS) or (stops and term.form.startswith(_TO))
    if is_arabic and (walk.is_a(index - 1, "before-name") or walk.is_a(index + 1, "after-name")):
        return True
    if _has_family_name(walk, index):
        return before.form not in _DETERMINERS  # "alf mabrouk oum Rayan" congratulates her
    if _opens_phrase(term.naming, following):
        return False
    is_pointed_at = _is_called(walk, index) or before.form in _PLACES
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
    is_whole = _ends_name(following) or following.form in _PREDICATES
    return index if is_capitalised and (is_whole or walk.terms[honorific - 1].is_word) else -1


def governs_noun(walk: Walk, index: i64) -> bool:
    """Whether a word of praise is here the preposition that it is spelt like: فور استلام الطرد."""
    if walk.ends(index + 1) or walk.ends(index + 2):
        return False
    noun, owner = walk.terms[index + 1], walk.terms[index + 2]
    is_noun = not (noun.strong or noun.is_function_word or noun.cue.acts)
    return is_noun and owner.form.startswith(_ARTICLES) and not noun.form.startswith(_ARTICLES)
