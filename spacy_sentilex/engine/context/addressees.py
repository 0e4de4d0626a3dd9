"""The name with which a comment opens, which is read as if it were not there."""

from typing import Final

from mypy_extensions import i64

from ..languages import ARQ, is_arabic_script, is_european
from ..records import FAINT_VALENCE, STRONG_VALENCE, Word
from ..settings import VARIANT, WORD
from ..text.foreign import is_foreign_word
from ..text.normalize import HANDLE
from ..words.lookup import Lookup
from .name_signs import FAMILY_STARTS, GREETINGS, is_family_name, opens_phrase

_MOST_NAME_WORDS: Final = 4
_EVERYDAY_ZIPF: Final = 4.8  # between "joy" and "super"
_SHORTEST_COMMENT: Final = 2  # tokens, after an unknown word that is taken for a name
_OPENING: Final = 120  # characters, which hold a name and the words after it
_SURELY: Final = 0.8  # the chance of a language from which a word is in no other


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
    if is_first and word.form in GREETINGS:
        # "Mabrouk Karim" congratulates him.
        return is_family_name(following.form, following.naming) or following.naming == "particle"
    if not (word.capitalised or is_arabic):
        return not is_first or following.naming == "always"
    if not is_first or (
        word.naming == "mostly" and (is_arabic or _changes_script(word, following))
    ):
        return not opens_phrase(word.naming, lookup.term(following, following.likeliest))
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
        return following.row < 0 and following.form.startswith(FAMILY_STARTS)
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
        return not _is_loaded(word, lookup) or is_family_name(following.form, following.naming)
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
