"""Choose seeds from a corpus: strong, frequent words whose messages share their sign."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from ..engine.languages import LANGUAGES, OTHER, is_arabic_script
from ..engine.pipeline import Engine
from ..engine.scoring.evidence import features_of
from ..engine.settings import STEM, TRANSLITERATION, USER, VARIANT, WORD
from ..errors import SentilexError
from .seeds import SIDES
from .tokens import query_forms, text_batches

# Our choices: a seed is clearly positive or negative, and occurs more than by chance.
_LEAST_VALENCE = 2.0
_LEAST_USES = 3
# Pseudo-uses of no agreement, so that a word with three lucky uses does not lead.
_DOUBT_USES = 5
_WORD_SOURCES = (USER, WORD, VARIANT, TRANSLITERATION, STEM)


class Candidate(NamedTuple):
    language: str
    polarity: str
    seed: str
    uses: int
    agreement: float  # -1 to 1: how far the rest of its messages lean its way


def _tally(engine: Engine, texts: Iterable[str]) -> dict[tuple[int, bool, str], list[float]]:
    """By language, sign and word: its uses, and the summed lean of the rest of their messages."""
    tallies: dict[tuple[int, bool, str], list[float]] = defaultdict(lambda: [0, 0.0])
    for text in chain.from_iterable(text_batches(texts)):
        analysis = engine.analyse(text)
        features = features_of(analysis)
        raw = sum(own.contribution for own in features)
        for term, context, own in zip(analysis.terms, analysis.contexts, features, strict=True):
            is_listed = term.source in _WORD_SOURCES and term.size == 1 and term.language != OTHER
            if is_listed and abs(term.valence) >= _LEAST_VALENCE and not context.muted:
                tally = tallies[term.language, term.valence < 0, term.form]
                tally[0] += 1
                # A service cannot see negation, so a negated use counts against the word.
                against = -math.copysign(1, term.valence)
                tally[1] += against if context.negated else math.tanh(raw - own.contribution)
    return tallies


def pick_seeds(engine: Engine, texts: Iterable[str], count: int) -> list[Candidate]:
    """Up to `count` seeds a side, best first, for each language and script that has both sides."""
    tallies = _tally(engine, texts)
    forms = query_forms([word for _, _, word in tallies])
    groups: dict[tuple[int, bool], list[dict[str, list[float]]]] = defaultdict(lambda: [{}, {}])
    for ((language, is_negative, word), tally), form in zip(tallies.items(), forms, strict=True):
        if form == word and tally[0] >= _LEAST_USES:
            groups[language, is_arabic_script(word)][is_negative][word] = tally
    picked = []
    for (language, _), sides in sorted(groups.items()):
        if not all(sides):
            continue
        # Midway between the two sides' contexts, so that a cheerful corpus favours neither.
        middle = (
            sum(sum(t[1] for t in s.values()) / sum(t[0] for t in s.values()) for s in sides) / 2
        )
        for polarity, sign, own, other in zip(SIDES, (1, -1), sides, sides[::-1], strict=True):
            candidates = [
                Candidate(
                    LANGUAGES[language],
                    polarity,
                    word,
                    int(uses),
                    round(sign * (lean - middle * uses) / (uses + _DOUBT_USES), 3),
                )
                for word, (uses, lean) in own.items()
                if word not in other
            ]
            candidates.sort(key=lambda c: (-c.agreement * c.uses**0.5, -c.uses, c.seed))
            picked += candidates[:count]
    if not picked:
        raise SentilexError(
            f"The corpus lacks positive and negative words that occur {_LEAST_USES} times or more. "
            "Use a larger one."
        )
    return picked
