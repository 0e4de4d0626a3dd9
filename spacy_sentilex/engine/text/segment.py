"""Cut texts into tokens: words, emoji, emoticons, punctuation, and things with no sentiment."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from ..languages import read_facts
from ..ranges import Range

END: Final = "\0"  # closes each text of a batch

INVISIBLE = r"\u00ad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_ARABIC = (
    r"\u0610-\u061a\u0620-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\u0750-\u077f"
    r"\u08a0-\u08ff\ufb50-\ufd3d\ufd50-\ufdff\ufe70-\ufefc"
)
_MARKS = r"\u0300-\u036f\u0591-\u05c7\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"
_LETTER = rf"[^\W_{_ARABIC}]"
_APOSTROPHE = r"(?:['’ʼ´`‘′]|&\#39;|&apos;|\\'|â€™)"
# UTF-8 that was read as Windows-1252: é has become Ã©.
GARBLED = r"[ÃÅØÙ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_PICTURE = r"[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
ELIDING_LETTERS: Final = "aeiouyhàâéèêëîïôœ"  # before which a French word is elided
ELIDED_WORDS: Final = [row["word"] for row in read_facts("fr/elisions.tsv")]
_ELIDED = "|".join(ELIDED_WORDS)
CONTRACTIONS: Final = read_facts("en/contractions.tsv")
_CONTRACTED = "|".join(
    rf"(?:{row['after'].replace(' ', '|')})(?={_APOSTROPHE}{row['ending']}\b)"
    rf"|(?<=[a-z]){_APOSTROPHE}{row['ending']}\b"
    for row in CONTRACTIONS
)
_UNITS = "|".join(row["unit"] for row in read_facts("xx/units.tsv"))

_HANDLE = r"@\w++(?:\.\w++)*+"
_IN_LINK = r"[!-~\w]"
LINK = rf"""
    (?i:https?://|www\.(?=\w)){_IN_LINK}++ | {_HANDLE}
  | [\w+-]{{1,64}}+(?:\.[\w+-]{{1,64}}+){{0,4}}+@\w[\w.-]*+
  | (?:[A-Za-z0-9-]{{1,63}}+\.){{1,4}}(?:com|net|org|dz|fr|io|ly|co|uk)\b(?:/{_IN_LINK}*+)?
  | [A-Za-z0-9][A-Za-z0-9_-]{{0,63}}+\.(?i:pdf|png|jpe?g|gif|docx?|xlsx?|csv|zip|apk|mp[34])\b
"""
# A digit before one letter is usually Arabizi (3m, 7l), so a unit needs two digits or a decimal.
NUMBER = rf"(?:\d[\d.,:]{{0,30}}\d(?i:{_UNITS})|\d++(?:[.,:/]\d++){{0,9}})(?!{_LETTER})"
EMOJI = rf"""
    [\U0001f1e6-\U0001f1ff]{{2}}
  | {_PICTURE}(?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d{_PICTURE}){{0,16}}+
"""
EMOTICON = r"""
    (?:>?[:;=]['’]?[-^]?(?:\)++|\(++|[DdPpOoSs]{1,9}+|[\]\[/\\|*3])|(?:<|&lt;)/?3++|\(-?:)(?!\w)
  | \^[_.-]?\^ | -[_.]{1,9}- | >[_.]?<
"""

_SKIPPED = rf"""\ \#_"«»“”\t\r\u00a0{INVISIBLE}\-‐‑"""

_JOINED_ENDINGS: Final = ("'s", "'t", "'m", "'ll", "'re", "'ve")  # neither elide nor contract
_NOWHERE: Final[i64] = 0
_LONGEST_TOKEN: Final = 1000
_RUNS_KEPT: Final = 30_000  # with their offsets: about 10 MB
_LONGEST_RUN_KEPT: Final = 40
_LONGEST_RUN_CUT: Final = 80  # each cut copies the rest of the run

# No token holds a space, so a run of characters between spaces is cut alike wherever it stands.
# Lengths are capped so that no later stage can be slow on one token.
_TOKEN: Final = re.compile(
    rf"""(?=[^\ ])(
        [A-Za-z][a-z]{{0,30}}+(?=[\ ,!?\0]|\.[\ .\0])       # most words: spare them the rest
      | [{_ARABIC}][{_ARABIC}{INVISIBLE}]{{0,999}}+
      | [\0\n,] | [.!?؟…]++ | {_HANDLE}
      | (?<=[\#a-z])(?:[A-Z]?[a-z]{{1,30}}+(?=[A-Z])|[AI](?=[A-Z][a-z]))   # inside #SoHappy
      | (?i:{_ELIDED}){_APOSTROPHE}(?=(?i:[{ELIDING_LETTERS}\ \0]))
      | (?i:{_CONTRACTED})
      | (?![\-_])(?:{LINK}) | {NUMBER}
      | (?:{GARBLED}|{_LETTER})
        (?:{GARBLED}|{_LETTER}|[{_MARKS}{INVISIBLE}]|{_APOSTROPHE}(?={_LETTER})){{0,999}}+
      | {EMOJI} | {EMOTICON}
      | &(?:amp|quot|lt|gt|nbsp|\#39); | <br/?>? | />
      | (?<!\w)- | -(?!\w) | [^{_SKIPPED}]
    )""",
    re.VERBOSE,
)


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text.replace(END, " ") + " ")


def matched_offsets(text: str) -> list[tuple[int, int]]:
    """The start and end of each of `tokens_of(text)`."""
    return [match.span() for match in _TOKEN.finditer(text.replace(END, " ") + " ")]


_run_offsets: Final = lru_cache(_RUNS_KEPT)(matched_offsets)


def token_offsets(text: str, most: int = -1) -> list[Range]:
    """The same, sooner. Given `most`, it may stop once it has so many."""
    offsets: list[Range] = []
    position = 0
    for run in text.split(" "):
        if is_plain_word(run) or is_plain_handle(run):
            offsets.append(Range(position, position + len(run)))
        elif run:
            is_short = len(run) < _LONGEST_RUN_KEPT
            for start, end in _run_offsets(run) if is_short else matched_offsets(run):
                offsets.append(Range(position + start, position + end))
        if 0 <= most <= len(offsets):
            break
        position += len(run) + 1
    return offsets


def segment(texts: Sequence[str]) -> list[str]:
    """The tokens of all the texts, with END after each text."""
    return _TOKEN.findall("".join([text.replace(END, " ") + " \0 " for text in texts]))


def is_digit(code: i64) -> bool:
    return 0x30 <= code <= 0x39


def _is_latin(code: i64) -> bool:
    """An ASCII letter, or a small accented one of Latin-1."""
    return 0x61 <= code | 0x20 <= 0x7A or (0xE0 <= code <= 0xFF and code != 0xF7)


def _is_arabic(code: i64) -> bool:
    """A letter, such as the dialect's ڨ, or a vowel sign. A hamza or madda sign would compose."""
    return 0x621 <= code <= 0x652 or 0x679 <= code <= 0x6BE


def is_mark(code: i64) -> bool:
    """A comma, a stop, or an exclamation or question mark, in either script."""
    return code in (0x2C, 0x2E, 0x21, 0x3F, 0x60C, 0x61F)


def _latin_end(text: str, end: i64, limit: i64) -> i64:
    """Where the Latin letters and digits from `end` on end."""
    while end < limit:
        code: i64 = ord(text[end])
        # Most are small ASCII letters, which spares the interpreter two calls.
        if not (0x61 <= code <= 0x7A or _is_latin(code) or is_digit(code)):
            break
        end += 1
    return end


def _plain_end(text: str, start: i64, limit: i64) -> i64:
    """Where the letters from `start` end. Arabizi has digits, but never two to begin with."""
    end = start
    if end < limit and _is_arabic(ord(text[end])):
        while end < limit and _is_arabic(ord(text[end])):
            end += 1
        return end
    if end < limit and is_digit(ord(text[end])):
        end += 1
    if end == limit or not _is_latin(ord(text[end])):
        return start
    return _latin_end(text, end, limit)


def is_plain_word(run: str) -> bool:
    """Whether this is Latin letters or Arabic ones, and so one token as it stands."""
    size: i64 = len(run)
    return 0 < size < _LONGEST_TOKEN and _plain_end(run, 0, size) == size


def closing_marks(text: str, start: i64, end: i64) -> i64:
    """In a run that is a plain word and then marks, where the marks start. In any other, `end`."""
    cut = _plain_end(text, start, end)
    for index in range(cut, end):
        if not is_mark(ord(text[index])):
            return end
    return cut if start < cut < start + _LONGEST_TOKEN else end


def _is_picture(code: i64) -> bool:
    return 0x1F300 <= code <= 0x1FAFF


def _is_skin_tone(code: i64) -> bool:
    return 0x1F3FB <= code <= 0x1F3FF


def _digits_end(run: str) -> i64:
    size: i64 = len(run)
    end: i64 = 0
    while end < size and is_digit(ord(run[end])):
        end += 1
    return end


def is_one_token(run: str) -> bool:
    """True of a whole number, one picture, marks that end a sentence, and "Jo's" or "won't"."""
    if run.endswith(_JOINED_ENDINGS):
        return _plain_end(run, 0, len(run)) == run.rfind("'") > 0 and _is_latin(ord(run[0]))
    if len(run) == 1 and _is_picture(ord(run[0])):
        return True
    return _digits_end(run) == len(run) or not run.strip(".!?؟…")


def _is_bracket(code: i64) -> bool:
    """Or another sign that stands between words: a quotation mark, a star or a slash."""
    return code in (0x28, 0x29, 0x22, 0x2A, 0x2F)


def _is_elision(run: str, end: i64) -> bool:
    """Whether the word that ends here is the "l" of "l'appli"."""
    is_before_vowel = end + 1 < len(run) and run[end + 1] in ELIDING_LETTERS
    return is_before_vowel and run[:end].lower() in ELIDED_WORDS


def _closes_word(run: str, end: i64) -> bool:
    """Whether no token can go on from the Latin word or the handle that ends here."""
    code: i64 = ord(run[end])
    if code == ord("."):  # which may be that of an address
        return end + 1 == len(run) or is_mark(ord(run[end + 1]))
    if code == ord(":") or code == ord(";"):  # which may open an emoticon or a link
        return end + 1 == len(run)
    return is_mark(code) or _is_picture(code) or _is_bracket(code)


def _opening_end(run: str) -> i64:
    """Where the picture, marks, bracket or # with which a run begins end; or 0."""
    size: i64 = len(run)
    if size < 2:
        return 0
    first: i64 = ord(run[0])
    second: i64 = ord(run[1])
    is_letter = _is_latin(second) or _is_arabic(second)
    if _is_picture(first) and (is_letter or (_is_picture(second) and not _is_skin_tone(second))):
        return 1
    if first == ord("#") and _plain_end(run, 1, size) == size and run.islower():
        return 1  # a hashtag is cut further only at its capitals
    if _is_bracket(first) and is_letter:
        return 1
    end: i64 = 0
    while end < size and is_mark(ord(run[end])):
        end += 1
    return _NOWHERE if end == size or ord(run[end]) == ord("…") else end


def first_cut(run: str) -> i64:
    """A place at which the run's two parts read as they do together, or 0.

    A hyphen between two plain words is no part of either.
    """
    size: i64 = len(run)
    if size > _LONGEST_RUN_CUT:
        return 0
    end = _plain_end(run, 0, size) or _handle_end(run)
    if end == size:
        return 0
    if end == 0:
        end = _digits_end(run)
        # A number, with the Arabic word that it counts.
        if 0 < end < size and _is_arabic(ord(run[end])) and _plain_end(run, end, size) == size:
            return end
        return _opening_end(run)
    code: i64 = ord(run[end])
    if code == ord("-"):
        is_cut = end + 1 < size == _plain_end(run, end + 1, size) and _is_latin(ord(run[end + 1]))
        return end if is_cut and _is_latin(ord(run[0])) else _NOWHERE
    if (code == ord("'") or code == ord("’")) and _is_elision(run, end):
        return end + 1
    is_cut = _closes_word(run, end) or (_is_arabic(ord(run[0])) and code < 0x80)
    return end if is_cut else _NOWHERE


def _handle_end(run: str) -> i64:
    size: i64 = len(run)
    if size == 0 or ord(run[0]) != ord("@"):
        return 0
    end = _latin_end(run, 1, size)
    while end < size and ord(run[end]) == ord("_"):
        end = _latin_end(run, end + 1, size)
    return end if end > 1 else _NOWHERE


def is_plain_handle(run: str) -> bool:
    return _handle_end(run) == len(run) > 0


def is_plain_link(run: str) -> bool:
    if len(run) < 9 or ord(run[0]) != 0x68 or not run.startswith(("http://", "https://")):
        return False
    size: i64 = len(run)
    for index in range(size):
        if not 0x21 <= ord(run[index]) <= 0x7E:
            return False
    return True
