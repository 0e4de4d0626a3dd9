"""Blank out what only lays a text out: markup, dots for spaces, line breaks inside a sentence.

Every character keeps its place, so that offsets hold for the text as written.
"""

import re
from typing import Final

from mypy_extensions import i64

from .normalize import fold_token
from .segment import LINK
from .vocabulary import FUNCTION_WORD_ZIPF, Vocabulary

_MARKUP: Final = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|mark|small|big)(?:\s[^<>]{0,300})?>|&(?:nbsp|quot|#160);",
    re.IGNORECASE,
)
_LINK: Final = re.compile(LINK, re.VERBOSE)
_BEFORE_DOT: Final = re.compile(r"(?<!\w)(\w{1,30}+)\.(?=[^\W\d_A-Z])")
_LINE_BREAK: Final = re.compile(r"(?<!\w)([\w'’]{1,30}+),?[ \t]{0,8}+\r?\n(?=[ \t]{0,8}+(\w))")
# A line this long was more likely wrapped than ended. Mail wraps at 72, and terminals at 80.
_WRAPPED_LENGTH: Final = 55
_FIRST_WORDS: Final = 40  # characters


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _is_long(text: str, end: int, intensifiers: set[str]) -> bool:
    """Of the line that ends here. Intensifiers are left out, so that adding one joins no lines."""
    start = max(end - 2 * _WRAPPED_LENGTH, 0)
    words = text[max(text.rfind("\n", start, end), start) : end].split()
    return sum([len(w) + 1 for w in words if fold_token(w) not in intensifiers]) >= _WRAPPED_LENGTH


def _lacks_spaces(text: str) -> bool:
    for index in range(min(i64(len(text)), _FIRST_WORDS)):
        if ord(text[index]) == ord(" "):
            return False
    return True


def _without_dots(text: str, cue_forms: set[str]) -> str:
    """Some type a dot for every space. That in "pas.bon" ends no sentence."""
    return _BEFORE_DOT.sub(
        lambda match: f"{match[1]} " if fold_token(match[1]) in cue_forms else match[0], text
    )


def clean(text: str, vocabulary: Vocabulary, cue_forms: set[str], intensifiers: set[str]) -> str:
    """`cue_forms` are words that act on what follows them, and so do not end a sentence."""
    if "<" in text or "&" in text:
        text = _MARKUP.sub(_blank, text)
    if _lacks_spaces(text) and "." in text and _LINK.search(text) is None:
        text = _without_dots(text, cue_forms)
    if "\n" not in text:
        return text
    pieces: list[str] = []
    position = 0
    for match in _LINE_BREAK.finditer(text):
        at, form, following = match.end() - 1, fold_token(match[1]), str(match[2])
        if following.isupper():
            continue
        is_common = form not in intensifiers and vocabulary.frequency(form) >= FUNCTION_WORD_ZIPF
        is_open = is_common or form in cue_forms
        if following.islower() or is_open or _is_long(text, at, intensifiers):
            pieces.append(text[position:at])
            position = at + 1
    pieces.append(text[position:])
    return " ".join(pieces)
