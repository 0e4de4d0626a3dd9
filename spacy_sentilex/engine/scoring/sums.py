"""Add terms up into a score. Texts, spans, evidence and fitting all come through `add_up`."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..keyed import NO_KEY, count_distinct, key_of
from ..languages import CODES
from ..records import NO_PAIR, Pair, Term
from ..tags import Context
from ..text.normalize import HANDLE

# The raw score at which intensity is 0.85. It fixes the scale that every model is fitted to.
RAW_SPREAD: Final = 3.0
# A text can be neutral only with an intensity between 0.25 and 0.75...
NEUTRAL_RAW: Final = RAW_SPREAD / math.sqrt(3)
# ...and always is between 0.48 and 0.52.
FAINT_RAW: Final = 0.12
# How much a strong raw score argues, by itself, that the text holds an opinion.
RAW_OPINION: Final = 1.0
# Up to this many distinct words a text is a plain sum; past it, the sum is damped. Both were
# chosen on the dev sets, as was the trust.
_SHORT_TEXT_WORDS: Final = 3
_LENGTH_SOFTENING_WORDS: Final = 3
# Corrections were fitted on whole messages, and blur the ranking of single terms.
_TRUST_BY_WORDS: Final = [0.1, 0.1, 0.1, 0.3, 0.65, 1.0]
_MOST_LOGIT: Final = 50.0
_HANDLE_KEY: Final[i64] = key_of(HANDLE)


class Calibration:
    """From a text's two sums to the log odds of each side against neutral."""

    def __init__(
        self,
        own_side: float,
        other_side: float,
        opinion: float,
        bias: float,
        if_negative: float = 1.0,
        if_reply: float = 1.0,
    ) -> None:
        self.own_side = own_side  # for each unit of the raw score, as is the next
        self.other_side = other_side
        self.opinion = opinion
        self.bias = bias
        # Factors on the log odds. Praise is oftener ironic or only polite than blame is, and a
        # text with a handle or a link answers something that is not there to read.
        self.if_negative = if_negative
        self.if_reply = if_reply

    def chance(self, raw: float, opinion: float, is_reply: bool, takes_side: bool) -> float:
        """That the polarity is right."""
        size, shared = abs(raw), self.opinion * opinion + self.bias
        sharpness = (self.if_negative if raw < 0 else 1.0) * (self.if_reply if is_reply else 1.0)
        own = math.exp(min(sharpness * (shared + self.own_side * size), _MOST_LOGIT))
        other = math.exp(min(sharpness * (shared - self.other_side * size), _MOST_LOGIT))
        return (own if takes_side else 1.0) / (own + other + 1.0)


class Scale:
    """The constants for a text in one language."""

    def __init__(
        self,
        language: int,
        gain: float,
        opinion_bias: float,
        plain_sum: bool,
        wants_orientation: bool,
        least_trust: float = 0.0,
        calibration: Calibration | None = None,
    ) -> None:
        self.language = language
        self.code = CODES[language]
        self.gain = gain
        self.opinion_bias = opinion_bias  # the text's opinion before any word
        self.plain_sum = plain_sum
        self.wants_orientation = wants_orientation  # whether a fallback may revise it
        self.least_trust = least_trust  # in corrections, however short the text
        self.calibration = calibration or UNCALIBRATED


# The odds that a fit takes the two sums for, which serve until labels give better ones.
UNCALIBRATED: Final = Calibration(RAW_OPINION, RAW_OPINION, 1.0, 0.0)


@mypyc_attr(acyclic=True, free_list_len=1)
class Score:
    """One text's result. docs/components.md describes each field."""

    def __init__(
        self,
        raw: float,
        opinion: float,
        polarity: str,
        confidence: float,
        coverage: float,
        language: str | None,
    ) -> None:
        self.raw = raw
        self.opinion = opinion
        self.intensity = intensity_of(raw)
        self.polarity = polarity
        self.confidence = confidence
        self.coverage = coverage
        self.language = language

    def __repr__(self) -> str:
        return (
            f"Score(intensity={self.intensity:.3f}, polarity={self.polarity!r}, "
            f"confidence={self.confidence:.2f}, coverage={self.coverage:.2f}, "
            f"language={self.language!r})"
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Score, (
            self.raw,
            self.opinion,
            self.polarity,
            self.confidence,
            self.coverage,
            self.language,
        )


@mypyc_attr(acyclic=True)
class Features:
    """One term's part in a score, and how far a unit of each of its weights would move that."""

    def __init__(
        self,
        contribution: float,
        part: float,
        modifier: float,
        valence: float,
        correction: float,
        when_negated: float,
        opinion: float,
        pair: float,
    ) -> None:
        self.contribution = contribution  # to the raw score
        self.part = part  # the same, before the text's length and gain
        self.modifier = modifier  # the scale that its context gave it
        self.valence = valence
        self.correction = correction
        self.when_negated = when_negated
        self.opinion = opinion  # its own, and that of the pair
        self.pair = pair  # the correction of the pair that it ends


def intensity_of(raw: float) -> float:
    """The fixed, strictly rising map from a raw score to (0, 1)."""
    return 0.5 + 0.5 * raw / math.sqrt(raw * raw + RAW_SPREAD * RAW_SPREAD)


def shift_share(valence: float) -> float:
    """How much of a tag's shift a term takes: a faint term is barely shifted."""
    return min(abs(valence) * 0.5, 1.0)


def takes_side(raw: float, opinion: float) -> bool:
    """Whether a text with these two sums is positive or negative, and not neutral."""
    size = abs(raw)
    return size > FAINT_RAW and (opinion + RAW_OPINION * size > 0 or size >= NEUTRAL_RAW)


def add_up(
    terms: list[Term],
    contexts: list[Context],
    pairs: list[Pair],
    scale: Scale,
    features: list[Features] | None = None,
) -> Score:
    """Score terms in their contexts. If a list is given, each term's features are added to it."""
    forms = vec[i64]([NO_KEY] * len(terms))
    is_reply = False
    count: i64 = len(terms)
    counted: i64 = 0
    words: i64 = 0
    known: i64 = 0
    for term in terms:
        words += term.words
        if term.known:
            known += term.words
        if term.lengthens:
            forms[counted] = term.form_key
            counted += 1
        elif term.form_key == _HANDLE_KEY:
            is_reply = True
    # Length is counted in distinct words and repeats are divided out, so a text said twice scores
    # the same as said once, while a word said twice still outweighs a word said once.
    distinct = count_distinct(forms, counted)
    length = max(distinct, _SHORT_TEXT_WORDS) + _LENGTH_SOFTENING_WORDS
    damping = math.sqrt(float(length) / (_SHORT_TEXT_WORDS + _LENGTH_SOFTENING_WORDS))
    factor = float(max(distinct, 1)) / (float(max(counted, 1)) * damping)
    trust = max(_TRUST_BY_WORDS[min(distinct, len(_TRUST_BY_WORDS) - 1)], scale.least_trust)
    unit = factor * scale.gain
    if scale.plain_sum:
        unit, trust = 1.0, 0.0

    raw = opinion = 0.0
    for index in range(count):
        term, context, pair = terms[index], contexts[index], pairs[index]
        valence = term.valence
        modifier = context.scale_negative if valence < 0 else context.scale_positive
        part = (valence + trust * term.correction) * modifier
        if context.shifts:
            shift = context.shift_negative if valence < 0 else context.shift_positive
            part += shift * shift_share(valence) + context.offset
            if not scale.plain_sum:
                part += term.entry.when_negated * context.when_negated
        opinion += term.opinion * context.opinion
        if pair is not NO_PAIR:
            part += trust * pair.correction * context.pair
            opinion += pair.opinion * context.opinion
        raw += part
        if features is not None:
            features.append(
                Features(
                    part * unit,
                    part,
                    modifier,
                    modifier * unit,
                    trust * modifier * unit,
                    context.when_negated * unit,
                    context.opinion * factor,
                    trust * context.pair * unit,
                )
            )
    raw *= unit
    opinion = opinion * factor + scale.opinion_bias

    sided = abs(raw) > 1e-6 if scale.plain_sum else takes_side(raw, opinion)
    polarity = "neutral" if not sided else "negative" if raw < 0 else "positive"
    confidence = scale.calibration.chance(raw, opinion, is_reply, sided)
    coverage = float(known) / float(max(words, 1))
    return Score(raw, opinion, polarity, confidence, coverage, scale.code)
