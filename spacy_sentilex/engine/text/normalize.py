"""Fold the ways of writing a token into one form. Text and lexicons both pass through here."""

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import Final

from librt.strings import StringWriter
from librt.vecs import vec
from mypy_extensions import i32, i64

from ..languages import read_facts
from .segment import (
    CONTRACTIONS,
    EMOJI,
    EMOTICON,
    GARBLED,
    INVISIBLE,
    LINK,
    NUMBER,
    is_plain_word,
    tokens_of,
)

# Kinds of token. Words and symbols count towards length and coverage.
PUNCTUATION: Final = "punctuation"
OPAQUE: Final = "opaque"  # a link, a handle, a number, or letters too many to be a word
HANDLE: Final = "@"  # the one form of every handle and link
SYMBOL: Final = "symbol"
WORD: Final = "word"

MAX_WORD_LETTERS: Final = 48
ELONGATION: Final = re.compile(r"([^\W\d]|[379()])\1\1+")
_DROPPED: Final = re.compile(
    rf"[{INVISIBLE}\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u0307"
    r"\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f \x1f]"
)
_KIND: Final = re.compile(
    rf"(?:({LINK}|{NUMBER})|({EMOJI}.*|{EMOTICON})|([^\W_].*))\Z", re.VERBOSE | re.DOTALL
)
_GARBLED: Final = re.compile(f"{GARBLED}|â€™")
_ENTITY: Final = re.compile(r"&(?:[a-z]+|#39);")
# Between pictures a joiner is part of the emoji.
_STRAY_JOINER: Final = re.compile("\u200d(?<![\u2190-\u2bff\U0001f000-\U0001faff].)")
_EXPANDED: Final = {"'" + row["ending"]: row["word"] for row in CONTRACTIONS}
_CHARACTERS_KEPT: Final = 20_000
_NO_LETTER: Final = -1
_TABLE_SIZE: Final = 0x700  # code points up to the end of Arabic


def _table(name: str) -> dict[int, str]:
    return {ord(letter): row["folded"] for row in read_facts(name) for letter in row["letters"]}


def _by_code_point(table: dict[int, str]) -> vec[i32]:
    """What each letter becomes, where that is one letter or none."""
    codes = vec[i32](range(_TABLE_SIZE))
    for code, folded in table.items():
        if code < _TABLE_SIZE and len(folded) < 2:
            codes[code] = ord(folded) if folded else _NO_LETTER
    return codes


_LETTERS: Final = _table("xx/folds.tsv")
_CONFUSIONS: Final = _by_code_point(_table("xx/confusions.tsv"))
_LOAN_LETTERS: Final = _by_code_point(_table("arq/loan-folds.tsv"))
_FOLDED: Final[dict[str, str]] = {"\u200d": "\u200d"}


def _fold_character(character: str) -> str:
    folded = _FOLDED.get(character)
    if folded is None:
        folded = character.translate(_LETTERS)
        if folded.isdecimal():
            folded = str(int(folded))
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", folded).lower())
        folded = _DROPPED.sub("", folded.translate(_LETTERS))
        if len(_FOLDED) < _CHARACTERS_KEPT:
            _FOLDED[character] = folded
    return folded


_PLAIN_LETTERS: Final = _by_code_point({c: _fold_character(chr(c)) for c in range(0x621, 0x6BF)})


def _first_change(word: str, table: vec[i32], drops_doubles: bool) -> i64:
    size: i64 = len(word)
    last: i64 = _NO_LETTER
    for index in range(size):
        code: i64 = ord(word[index])
        if code < _TABLE_SIZE and code != int(table[code]):
            return index
        if drops_doubles and code == last:
            return index
        last = code
    return size


def _mapped(word: str, table: vec[i32], drops_doubles: bool) -> str:
    """The word with its letters mapped or dropped."""
    size: i64 = len(word)
    if _first_change(word, table, drops_doubles) == size:
        return word
    letters = StringWriter()
    last: i32 = _NO_LETTER
    for index in range(size):
        code: i64 = ord(word[index])
        letter: i32 = table[code] if code < _TABLE_SIZE else ord(word[index])
        if letter != _NO_LETTER and not (drops_doubles and letter == last):
            letters.append(letter)
            last = letter
    return letters.getvalue()


def fold_plain_word(word: str) -> str:
    """`fold_token`, for what `is_plain_word` accepts."""
    return word.lower() if ord(word[0]) < 0x100 else _mapped(word, _PLAIN_LETTERS, False)


def _unescaped(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])


def _ungarbled(match: re.Match[str]) -> str:
    data = bytes([ord(c) if ord(c) < 0x100 else c.encode("cp1252")[0] for c in match[0]])
    return data.decode("utf-8", "ignore")


def fold_token(token: str) -> str:
    """The token without case, diacritics, tatweel, invisible marks or letter variants."""
    if "&" in token:
        token = _ENTITY.sub(_unescaped, token)
    if "\\'" in token:
        token = token.replace("\\'", "'")
    if token.isascii():
        form = token.lower().replace("`", "'").replace("\x1f", "")
    else:
        token = _GARBLED.sub(_ungarbled, token)
        form = "".join([_fold_character(c) for c in unicodedata.normalize("NFC", token)])
        if "\u200d" in form:
            form = _STRAY_JOINER.sub("", form)
        form = unicodedata.normalize("NFC", form)
    if len(form) > 1 and not form.strip(".!?"):
        return "?" if "?" in form else "!" if "!" in form else "."
    return _EXPANDED.get(form, form)


def fold(tokens: Sequence[str]) -> list[str]:
    return [fold_token(token) for token in tokens]


def fold_term(term: str) -> str:
    """A word or phrase as a lexicon holds it: its folded tokens, joined by spaces."""
    return " ".join([form for form in fold(tokens_of(" ".join(term.split()))) if form])


def fold_terms(terms: Sequence[str]) -> list[str]:
    return [fold_term(term) for term in terms]


def loose_key(form: str) -> str:
    """The key on which misspellings meet: no accents, apostrophes or doubled letters."""
    return _mapped(form, _CONFUSIONS, True)


def loan_key(form: str) -> str:
    """The key on which Arabic-script spellings of a foreign word meet: its consonants."""
    return "~" + _mapped(form, _LOAN_LETTERS, True)


def has_triple_letter(form: str) -> bool:
    """A quick test that rules out most forms before ELONGATION is tried."""
    size: i64 = len(form)
    for index in range(2, size):
        if ord(form[index]) == ord(form[index - 1]) == ord(form[index - 2]):
            return True
    return False


def kind_of(form: str) -> str:
    if is_plain_word(form) or form.isalpha():
        return WORD if len(form) <= MAX_WORD_LETTERS else OPAQUE
    if form.isdecimal():
        return OPAQUE
    match = _KIND.match(form)
    if match is None:
        return PUNCTUATION
    if match.lastindex == 2:
        return SYMBOL
    return WORD if match.lastindex == 3 and len(form) <= MAX_WORD_LETTERS else OPAQUE


def is_counted(kind: str) -> bool:
    return kind == WORD or kind == SYMBOL
