"""Sarcasm that shows on the surface: thanks for a harm, cheers for another one, scare quotes."""

import re
from typing import Final

from mypy_extensions import i64

from ..analysis import overlapping
from ..languages import is_arabic_script
from ..ranges import Range
from ..tags import COURTESY
from ..text.normalize import fold_token
from ..text.segment import token_offsets
from .passage import Passage

_REACH: Final = 8  # words of what is thanked for or cheered
_MOST_CHEER_WORDS: Final = 4  # "oh well done guys"
_HARM_VALENCE: Final = -2.0  # of a word that no class lists; "thanks for the warning" is fainter
# It opens with one set of characters, which `re` finds sooner than alternatives.
_QUOTED: Final = re.compile(
    r"""["«“&](?:(?<!&)|quot;)\s?(\w{2,30}(?: \w{2,30}){0,2})\s?(?:["»”]|&quot;)"""
)


def _mock(passage: Passage, start: i64, end: i64) -> None:
    """Turn the praise round, and silence the small words that go with it."""
    for index in range(start, end):
        if passage.praises(index):
            passage.untag(index, COURTESY)
            passage.tag(index, passage.tags.sarcasm)
        elif passage.term(index).is_word and not passage.term(index).strong:
            passage.tag(index, passage.tags.silent)


def _harms(passage: Passage, index: i64) -> bool:
    term = passage.term(index)
    is_harm = passage.is_a(index, "harm") or (term.is_word and term.valence <= _HARM_VALENCE)
    return is_harm and term.valence <= 0.5 and passage.stands(index)


def _pass_over(passage: Passage, index: i64, word_class: str) -> i64:
    """The first word after `index` that is neither of this class nor a number or a name."""
    for _ in range(_REACH):
        index = passage.after(index)
        if passage.breaks(index):
            break
        if passage.word(index).is_word and not passage.is_a(index, word_class):
            break
    return index


def _is_relieved(passage: Passage, start: i64, end: i64) -> bool:
    for index in range(start, end):
        if passage.is_a(index, "relief") or passage.word(index).cue.role == "remedy":
            return True
    return False


def weigh_thanks(passage: Passage, index: i64) -> None:
    """Thanks for a harm are a complaint, and thanks for relief from one are meant."""
    link = _pass_over(passage, index, "in-thanks")
    if passage.breaks(link):
        return
    is_linked = passage.is_a(link, "for")
    if not (is_linked or passage.is_a(link, "harm") or passage.is_a(link, "relief")):
        return
    start = index
    if index > 0 and not passage.praises(index):
        start = max(passage.before(index), 0)  # the "nice" of "nice job"
    matter = _pass_over(passage, link, "before-harm") if is_linked else link
    if passage.breaks(matter) or not (passage.praises(start) or passage.holds_praise(index, link)):
        return
    end = min(passage.next_break(matter, _REACH), len(passage.words))
    if _is_relieved(passage, matter, end):
        if passage.is_a(matter, "relief"):
            _credit(passage, start, matter, end)
        return
    is_harm = _harms(passage, matter)
    is_likely = is_harm or passage.is_a(passage.before(end), "harm-last")
    # What a listed harm befalls is often a good thing: "ruining our holiday".
    if (is_harm and passage.is_a(matter, "harm")) or (
        is_likely and not passage.holds_praise(matter, end)
    ):
        _mock(passage, start, link + 1 if is_linked else link)


def _credit(passage: Passage, thanks: i64, start: i64, end: i64) -> None:
    """The troubles in the range are past. If the text holds no more, its thanks are its point."""
    troubles = [
        index
        for index in range(start + 1, end)
        if passage.stands(index)
        and (
            _harms(passage, index)
            or (passage.term(index).strong and passage.term(index).valence < 0)
        )
    ]
    for index in troubles:
        passage.tag(index, passage.tags.mended)
    if troubles and passage.after(end) >= len(passage.words) and passage.before(thanks) < 0:
        passage.untag(thanks, COURTESY)


def _cheer_end(passage: Passage) -> i64:
    """Where the bare praise that opens the text ends, as in "Oh great, ..."; or 0."""
    index, end = passage.after(-1), 0
    for _ in range(_MOST_CHEER_WORDS):
        if passage.breaks(index):
            break
        word = passage.word(index)
        is_more = end > 0 and (passage.is_a(index, "in-thanks") or passage.continues(index))
        if is_more or (end == 0 and passage.praises(index)):
            end = index + 1
        elif not (word.is_name or word.form == "@" or passage.is_a(index, "lead-in")):
            break
        index = passage.after(index)
    return end


def mock_cheer(passage: Passage, again: i64) -> None:
    """ "Great, another delay": a harm that has come again is nothing to cheer."""
    cheer = _cheer_end(passage)
    if cheer == 0 or again < cheer:
        return
    start = passage.after(cheer - 1)
    is_apart = passage.breaks(start) and not passage.word(start).is_word
    end = min(passage.next_break(start, _REACH), len(passage.words))
    if again >= end or not (is_apart or start == again):
        return
    if passage.holds_praise(start, end) or _is_relieved(passage, start, end):
        return
    is_harmed = False
    for index in range(start, end):
        word = passage.word(index)
        if passage.context(index).negated and (passage.is_a(index, "harm") or word.valence < -1):
            return  # "no delay again"
        is_lacking = word.cue.group == "no" or (word.cue.group == "pas" and index > again)
        is_harmed = is_harmed or is_lacking or _harms(passage, index)
    if is_harmed:
        _mock(passage, 0, cheer)


def has_quotes(text: str) -> bool:
    return '"' in text or "«" in text or "“" in text or "&quot;" in text


def _is_bare_praise(passage: Passage, words: Range) -> bool:
    """With no capital to tell a name by, Arabic script counts only the listed adjectives."""
    last = passage.after(words.start - 1)
    if last >= words.end or passage.after(last) < words.end or not passage.praises(last):
        return False
    if is_arabic_script(passage.word(last).form):
        return passage.is_a(last, "boast")
    return passage.word(last).strong and not passage.term(last).is_courtesy


def mock_quoted(passage: Passage, text: str, cleaned: str) -> None:
    """Praise that stands only in quotes is someone else's word. A title or a name is none."""
    match = _QUOTED.search(text)
    if match is None or match[1].istitle():
        return
    forms = [fold_token(token) for token in match[1].split()]
    if not any(word.strong and word.form in forms for word in passage.words):
        return  # which spares finding the words' offsets
    words = overlapping(token_offsets(cleaned), match.start(1), match.end(1))
    count = len(passage.words)
    if not _is_bare_praise(passage, words) or passage.is_a(passage.before(words.start), "quoting"):
        return
    if passage.breaks(words.start - 1) and passage.breaks(words.end):
        return  # a verdict quoted whole
    start = passage.after(words.start - 1)
    end = start + 1
    while passage.continues(start):
        start -= 1
    while passage.continues(end):
        end += 1
    if not (passage.holds_praise(0, start) or passage.holds_praise(end, count)):
        passage.tag(start, passage.tags.sarcasm)
