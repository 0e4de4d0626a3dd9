"""Choose the evidence that matters, and lay it over a text that may run both ways."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..engine.scoring.evidence import Evidence
from ..engine.text.segment import LINK

# Most words add a little. A term matters if it adds this much, and this share of what the
# strongest term of its text adds...
LEAST_CONTRIBUTION, LEAST_SHARE = 0.25, 0.2
# ...and, if it is not itself a word of sentiment, only if it adds a lot.
LEAST_VALENCE, LARGE_CONTRIBUTION = 1.0, 1.0

_RTL = r"\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_LTR = rf"[^\W\d_{_RTL}]"
_LETTERS = {"rtl": re.compile(f"[{_RTL}]"), "ltr": re.compile(_LTR)}
# A run takes the digits of an Arabizi word (3ajbni, fra7) and the sign of a handle with it.
_RUNS = {
    "rtl": re.compile(rf"#?[{_RTL}](?:(?:(?!{_LTR}|[0-9]{{1,9}}+{_LTR})[^\n])*[{_RTL}])?"),
    "ltr": re.compile(rf"(?<![0-9])[@#]?[0-9]*+{_LTR}(?:[^{_RTL}\n]*[^\W{_RTL}])?/?"),
}
_LINK = re.compile(LINK, re.VERBOSE)
# Each character becomes one character, so offsets hold. Overrides would reverse the text around.
_SHOWN = {
    **dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)), "\u2060"),
    **dict.fromkeys((*range(9), *range(0x0B, 0x20), 0x7F, 0x85, 0x2028, 0x2029), " "),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
}


class Piece(NamedTuple):
    text: str
    evidence: Evidence | None


class Run(NamedTuple):
    direction: str
    pieces: list[Piece]


class MarkedText(NamedTuple):
    direction: str
    runs: list[Run]


def printable(text: object) -> str:
    return str(text).translate(_SHOWN)


def mattering(contributions: Sequence[float], valences: Sequence[float]) -> list[int]:
    """Which of a text's terms are worth showing."""
    strongest = max(map(abs, contributions), default=0.0)
    # In a long text every term adds little, so the floor comes down with the strongest.
    floor = min(max(LEAST_CONTRIBUTION, LEAST_SHARE * strongest), strongest / 2)
    return [
        index
        for index, size in enumerate(map(abs, contributions))
        if size > floor and (abs(valences[index]) >= LEAST_VALENCE or size >= LARGE_CONTRIBUTION)
    ]


def salient(
    evidence: Sequence[Evidence], polarity: str, everything: bool = False
) -> list[Evidence]:
    """The items that matter, in order and without overlap. An opinion always has one."""
    contributions = [item["contribution"] for item in evidence]
    valences = [item["valence"] for item in evidence]
    chosen = set(range(len(evidence)) if everything else mattering(contributions, valences))
    if evidence and polarity != "neutral":
        chosen.add(contributions.index((max if polarity == "positive" else min)(contributions)))
    items: list[Evidence] = []
    for item in sorted((evidence[i] for i in sorted(chosen)), key=lambda e: e["start"]):
        if not items or item["start"] >= items[-1]["end"]:
            items.append(item)
        elif abs(item["contribution"]) > abs(items[-1]["contribution"]):
            items[-1] = item
    return items


def direction_of(text: str) -> str:
    """That of most of the letters. Browsers go by the first, which is often in a name or link."""
    words = _LINK.sub("", text)
    rtl, ltr = (len(letters.findall(words)) for letters in _LETTERS.values())
    return "rtl" if rtl > ltr else "ltr"


def lay_out(text: str, items: Sequence[Evidence]) -> MarkedText:
    """Cut a text into runs of one direction, and those into plain and highlighted pieces."""
    text = printable(text)
    main = direction_of(text)
    other = "ltr" if main == "rtl" else "rtl"
    spans = [match.span() for match in _RUNS[other].finditer(text)]
    run_starts = {0: main} | {end: main for _, end in spans} | {start: other for start, _ in spans}
    item_starts: dict[int, Evidence | None] = {item["end"]: None for item in items}
    item_starts |= {item["start"]: item for item in items}
    cuts = sorted({*run_starts, *item_starts, len(text)})
    runs: list[Run] = []
    item = None
    for start, end in pairwise(cuts):
        if start in run_starts:
            runs.append(Run(run_starts[start], []))
        item = item_starts.get(start, item)
        runs[-1].pieces.append(Piece(text[start:end], item))
    return MarkedText(main, runs)


def excerpt(text: str, items: Sequence[Evidence], length: int) -> MarkedText:
    """The stretch of about `length` characters that holds the most evidence."""
    if len(text) <= length:
        return lay_out(text, items)
    start = 0
    if items:
        starts = np.array([item["start"] for item in items])
        reach = np.cumsum([0, *(abs(item["contribution"]) for item in items)])
        held = reach[starts.searchsorted(starts + length * 3 // 4)] - reach[:-1]
        start = min(max(int(starts[held.argmax()]) - length // 8, 0), len(text) - length)
    end = start + length
    if end < len(text):
        end = max(text.rfind(" ", end - length // 10, end), 0) or end
    if start:
        start = text.find(" ", start, start + length // 10) + 1 or start
    before, after = "… " * (start > 0), " …" * (end < len(text))
    shift = len(before) - start
    inside = [
        item | {"start": item["start"] + shift, "end": item["end"] + shift}
        for item in items
        if start <= item["start"] and item["end"] <= end
    ]
    return lay_out(before + text[start:end] + after, inside)
