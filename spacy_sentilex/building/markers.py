"""Label texts by the emoticons or hashtags in them (Go et al. 2009; Kiritchenko et al. 2014)."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..engine.languages import read_facts
from ..engine.text.normalize import fold, loose_key
from ..engine.text.segment import EMOJI, EMOTICON, LINK, NUMBER
from ..errors import SentilexError
from .resources import LabelledText

_MARKER = rf"\#\w[\w\u0300-\u036f\u064b-\u065f]*+ | {EMOJI} | {EMOTICON}"
# Links, numbers and words are passed over whole, for the :/ of http:// and the :3 of 10:3.
_PIECE = re.compile(rf"[a-z]{{1,30}}+\ | {LINK} | {NUMBER} | ({_MARKER}) | \w++", re.VERBOSE)


@lru_cache(maxsize=4096)
def _key(marker: str) -> str:
    """:))) is :), but #good is not #god."""
    folded = fold([marker])
    return folded[0] if marker.startswith("#") else loose_key(folded[0])


class Markers:
    """`kinds` are emoticons or hashtags; `positive` and `negative` are the user's own markers."""

    def __init__(
        self, kinds: Sequence[str] = (), positive: Sequence[str] = (), negative: Sequence[str] = ()
    ) -> None:
        rows = read_facts("xx/markers.tsv")
        known = sorted({row["kind"] for row in rows})
        for kind in set(kinds).difference(known):
            raise SentilexError(f"Texts cannot be labelled by {kind!r}; choose from {known}.")
        self._labels = {
            _key(marker): row["label"]
            for row in rows
            if row["kind"] in kinds
            for marker in row["markers"].split()
        }
        for label, markers in (("positive", positive), ("negative", negative)):
            for marker in markers:
                if not re.fullmatch(_MARKER, marker, re.VERBOSE):
                    raise SentilexError(
                        f"The marker {marker!r} is not a #hashtag, an emoji or an emoticon."
                    )
                self._labels[_key(marker)] = label

    def label(self, text: str) -> LabelledText:
        """The text less its markers, which would give the label away, and that label.

        A text with no marker, or with markers of both sides, is neutral.
        """
        sides, kept, start = set(), [], 0
        for match in _PIECE.finditer(text):
            if match.lastindex and (side := self._labels.get(_key(match[1]))):
                sides.add(side)
                kept.append(text[start : match.start()])
                start = match.end()
        # A line break keeps the words on either side from counting as a phrase.
        return "\n".join([*kept, text[start:]]), sides.pop() if len(sides) == 1 else "neutral"
