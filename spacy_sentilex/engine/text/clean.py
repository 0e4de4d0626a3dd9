"""Blank out what only lays a text out: markup, and line breaks inside a sentence.

Every character keeps its place, so that offsets hold for the text as written.
"""

import re
from typing import Final

from .normalize import fold_token
from .vocabulary import FUNCTION_WORD_ZIPF, Vocabulary

_MARKUP: Final = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|font|mark|small|big)(?:\s[^<>]{0,300})?>|&(?:nbsp|quot|#160);",
    re.IGNORECASE,
)
_LINE_BREAK: Final = re.compile(r"(?<!\w)([\w'’]{1,30}+),?[ \t]{0,8}+\r?\n(?=[ \t]{0,8}+(\w))")
# A line this long was more likely wrapped than ended. Mail wraps at 72, and terminals at 80.
_WRAPPED_LENGTH: Final = 55


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def clean(text: str, vocabulary: Vocabulary, cue_forms: set[str]) -> str:
    """`cue_forms` are words that act on what follows them, and so do not end a sentence."""
    if "<" in text or "&" in text:
        text = _MARKUP.sub(_blank, text)
    if "\n" not in text:
        return text
    pieces: list[str] = []
    position = 0
    for match in _LINE_BREAK.finditer(text):
        at, form, following = match.end() - 1, fold_token(match[1]), str(match[2])
        is_long = at - text.rfind("\n", max(at - _WRAPPED_LENGTH, 0), at) >= _WRAPPED_LENGTH
        is_open = form in cue_forms or vocabulary.frequency(form) >= FUNCTION_WORD_ZIPF
        if following.islower() or (not following.isupper() and (is_open or is_long)):
            pieces.append(text[position:at])
            position = at + 1
    pieces.append(text[position:])
    return " ".join(pieces)
