"""Hide what should not travel with a quote: who wrote to whom, how to reach them, obscenities."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..engine.analysis import Analysis
from ..engine.languages import LANGUAGES, read_facts
from ..engine.pipeline import Engine
from ..engine.records import Term
from ..engine.scoring.evidence import Evidence
from ..engine.settings import NAME
from ..engine.text.normalize import fold_token
from ..engine.text.segment import INVISIBLE

MASK = "•••"
_GAP = rf"[^\S\n]|[-‐‑–./()_{INVISIBLE}]"
_YEAR = r"(?:19|20)\d\d"
# Seven digits make the shortest phone number. Account and card numbers go with them.
_PRIVATE = re.compile(
    rf"""
    (?i:https?://|www\.)\S++ | (?i:\b(?:facebook|fb|instagram|tiktok|wa|t)\.(?:com|me)/)\S++
  | (?<![\w.+'%-])[\w.+'%-]++(?:[@＠]|\ @\ (?=[\w-]++\.\w))\w++(?:[.-]\w++)*+
  | [@＠][{INVISIBLE}]*+\w++(?:[.-]\w++)*+
  | (?P<harmless> \(?
        (?: \d\d?[-/.]\d\d?[-/.]{_YEAR} | {_YEAR}[-/.]\d\d?[-/.]\d\d? | {_YEAR}[-/]{_YEAR}
          | \d\d?/\d\d?/\d\d | [1-9]\d?[\ .]\d00[\ .]000
        )(?![-/.]?\d)
    )
  | [+(]{{0,2}}\d(?:(?:{_GAP}){{0,3}}+\d){{6,}}+
    """,
    re.VERBOSE,
)
# "And", "oh" and "the" are written as part of an Arabic word.
_ARABIC_PREFIXES = "و?(?:يا)?(?:[بفك]?ال|لل)?"


class Stretch(NamedTuple):
    start: int
    end: int


@cache
def _obscenities(language: int) -> re.Pattern[str]:
    """For a word that is read in this language."""
    patterns = []
    for own, code in enumerate(LANGUAGES):
        for row in read_facts(f"{code}/obscenities.tsv"):
            if row["where"] == "anywhere" or own == language:
                words = map(fold_token, row["words"].split())
                patterns += [re.escape(word).replace(r"\*", ".*") for word in words]
    return re.compile(f"{_ARABIC_PREFIXES}(?:{'|'.join(patterns)})")


def is_obscene(word: Term) -> bool:
    return word.is_word and _obscenities(word.language).fullmatch(word.form) is not None


def is_always_name(word: Term, engine: Engine) -> bool:
    return engine.reader.word(word.form).naming == "always"


def contacts(text: str) -> list[Stretch]:
    """Handles, links, e-mail addresses and phone numbers."""
    return [Stretch(*match.span()) for match in _PRIVATE.finditer(text) if not match["harmless"]]


def hidden_stretches(analysis: Analysis, engine: Engine) -> list[Stretch]:
    """What to mask in the text, in order. Neighbours are joined."""
    text, found = analysis.text, contacts(analysis.text)
    places = analysis.word_offsets()
    is_capitalised = [text[place.start : place.end].istitle() for place in places] + [False]
    for index, word in enumerate(analysis.words):
        start, end = places[index].start, places[index].end
        if word.source == NAME or is_obscene(word):
            found.append(Stretch(start, end))
        # The engine finds the names that open a text. Further on, it takes two capitalised words,
        # since one alone is as often a town.
        elif is_capitalised[index] and is_capitalised[index + 1] and is_always_name(word, engine):
            found.append(Stretch(start, places[index + 1].end))
    joined: list[Stretch] = []
    for stretch in sorted(found):
        if joined and not text[joined[-1].end : stretch.start].strip(" -"):
            joined[-1] = Stretch(joined[-1].start, max(joined[-1].end, stretch.end))
        else:
            joined.append(stretch)
    return joined


def touches(hidden: Sequence[Stretch], start: int, end: int) -> bool:
    return any(stretch.start < end and start < stretch.end for stretch in hidden)


def masked(
    text: str, hidden: Sequence[Stretch], items: Sequence[Evidence] = ()
) -> tuple[str, list[Evidence]]:
    """The text with a mask over each stretch, and the evidence that lies clear of them."""
    pieces, position = [], 0
    growth = [0]  # of the text, after each number of stretches
    for start, end in hidden:
        pieces += [text[position:start], MASK]
        position = end
        growth.append(growth[-1] + len(MASK) - (end - start))
    moved = []
    for item in items:
        passed = bisect_right(hidden, item["start"], key=lambda stretch: stretch.end)
        if not touches(hidden[passed : passed + 1], item["start"], item["end"]):
            by = growth[passed]
            moved.append(item | {"start": item["start"] + by, "end": item["end"] + by})
    return "".join([*pieces, text[position:]]), moved
