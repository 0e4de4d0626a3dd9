"""In feedback, the praise in a greeting is for the day, and not for the company."""

from typing import Final

from mypy_extensions import i64

from ..languages import is_arabic, is_arabic_script
from .passage import Passage

_REACH: Final = 10  # words on either side of the occasion
_MOST_NAME_WORDS: Final = 3  # of whoever is greeted: "to all at Acme Rail"
_KIND_VALENCE: Final = 0.5  # "restful" and "bright" are fainter than praise
_AND: Final = "و"  # written as part of the next word


def _is_kind(passage: Passage, index: i64) -> bool:
    word = passage.word(index)
    return word.is_word and word.valence >= _KIND_VALENCE and not passage.is_a(index, "thanking")


def _is_frame(passage: Passage, index: i64) -> bool:
    """Whether it is one of the plain words that greetings are made of."""
    classes = passage.word(index).classes
    return classes is not None and (
        "in-greeting" in classes
        or "and" in classes
        or "toward" in classes
        or "addressee" in classes
        or "occasion" in classes
        or "feast" in classes
    )


def _is_wish(passage: Passage, index: i64) -> bool:
    return passage.is_a(index, "wishing") or (
        passage.is_a(index, "bidding") and passage.opens(index)
    )


def _is_near_praise(passage: Passage, index: i64) -> bool:
    """A quick test that rules out most mentions of a day."""
    for other in range(max(index - _REACH, 0), min(index + _REACH + 1, len(passage.words))):
        word = passage.words[other]
        if word.strong and word.valence > 0:
            return True
    return False


def _start(passage: Passage, index: i64) -> i64:
    """Back from the occasion, as far as a verb of wishing."""
    for _ in range(_REACH):
        earlier = passage.before(index)
        if _is_wish(passage, earlier):
            return earlier
        if not (_is_kind(passage, earlier) or _is_frame(passage, earlier)):
            break
        index = earlier
    return index


def _last_of_salute(passage: Passage, index: i64) -> i64:
    """In صباح الورد والفل any noun may follow, and any other after an "and"."""
    last = index
    for _ in range(_REACH):
        following = passage.after(last)
        word = passage.word(following)
        is_joined = is_arabic_script(word.form) and word.form.startswith(_AND)
        is_wished = last == index or is_joined or passage.is_a(last, "and")
        is_plain = word.is_word and not word.cue.operates and word.valence > -_KIND_VALENCE
        if not (is_plain and (is_wished or _is_frame(passage, following))):
            break
        is_matter = passage.is_a(following, "thanking") or passage.is_a(following, "asking")
        if is_matter and not _is_frame(passage, following):
            break
        last = following
    return last


def _last(passage: Passage, index: i64, is_wished: bool) -> i64:
    """On from the occasion. Without a verb of wishing, "to the best team" is praise."""
    takes_praise = True
    for _ in range(_REACH):
        following = passage.after(index)
        if _is_frame(passage, following):
            if passage.is_a(following, "toward") or passage.is_a(following, "addressee"):
                takes_praise = is_wished and not passage.is_a(following, "toward")
        elif not (takes_praise and _is_kind(passage, following)):
            break
        index = following
    return index


def _stands_alone(passage: Passage, start: i64, index: i64, last: i64) -> bool:
    """ "Lovely evening, all" greets, and "lovely evening at the inn" praises."""
    end = passage.next_break(last, _MOST_NAME_WORDS + 1)
    if not (passage.breaks(end) and passage.opens(start)):
        return False
    is_addressed = passage.holds(index, last + 1, "addressee")
    if end != passage.after(last):
        is_named = is_addressed and passage.holds(index, last + 1, "toward")
        return is_named and not passage.holds_praise(last + 1, end)
    called = passage.after(end)
    if passage.is_a(called, "addressee") and passage.breaks(passage.after(called)):
        return True
    if is_addressed or not passage.holds(start, last + 1, "feast"):
        return is_addressed
    # With no one addressed, only a feast and its adjectives will do: not "the Sunday special".
    if is_arabic(passage.word(index).language):
        return start == index or passage.is_a(start, "comparative")
    return _is_kind(passage, start) and not passage.holds_praise(passage.after(index), last + 1)


def discount_greeting(passage: Passage, index: i64) -> None:
    """`index` is a time of day or a feast."""
    if not _is_near_praise(passage, index):
        return
    start = _start(passage, index)
    if passage.is_a(index, "salute") and passage.opens(index):
        start, last = index, _last_of_salute(passage, index)
    else:
        is_wished = _is_wish(passage, start) or passage.is_a(index, "wishing")
        if not (is_wished or passage.opens(start)):
            return
        last = _last(passage, index, is_wished)
        if not (is_wished or _stands_alone(passage, start, index, last)):
            return
    if not passage.holds_praise(start, last + 1):
        return
    end = last + 1
    while end <= last + _REACH and _adorns(passage, end):
        end += 1
    for inside in range(start, end):
        is_loaded = passage.term(inside).strong
        passage.tag(inside, passage.tags.silent if is_loaded else passage.tags.greeting)


def _adorns(passage: Passage, index: i64) -> bool:
    """Flowers and hearts after a greeting are part of it."""
    word = passage.word(index)
    return word.form == "!" or (word.kind == "symbol" and word.valence >= 0)
