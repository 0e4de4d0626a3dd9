"""What a text says about some of its words: its evidence, weighed by what lies between."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from ..analysis import Analysis, overlapping, terms_over
from ..bearing import Bearing, Passage
from ..context.clauses import (
    between_contrasts,
    clause_around,
    compared_with_reader,
    comparison_with,
    sentence_around,
)
from ..ranges import Range
from ..records import Term
from ..tags import CONTRAST, Context
from .evidence import Evidence, evidence_item
from .sums import Features, add_up, intensity_of, takes_side
from .traits import TargetWeights

REACH: Final = 25  # in terms, on each side of a target
# A sentence's sum and length tell nothing more past these, which few in the fit's data reach.
LARGEST_SUM: Final = 8.0
LONGEST_SENTENCE: Final = 40
MOST_LOG_WEIGHT: Final = 3.0
_MOST_ODDS: Final = 50.0
_OWN_VERDICT: Final = 0.5  # more evidence than the mere name of a thing usually has
_CLEAR_VERDICT: Final = 2.0  # the evidence of a word such as "good"
# The fit's data is mostly of reviews that take both sides, so these were chosen on the dev sets:
# the sentence's weight where the target's clause says nothing, the weight of its own score...
_SENTENCE_SHARE: Final = 0.15
_SCORE_SHARE: Final = 0.7
# ...and the log odds of being judged that a target loses for each unit by which the words around it
# fall short of this load. A negator, a degree word or any other cue is a load too.
_DOUBT: Final = 2.0
_FULL_LOAD: Final = 1.2
_CUE_LOAD: Final = 0.7
_OWN_LOAD: Final = 0.5  # the share for the target's own words: "dessert" is a pleasant word
_CLAUSE_ODDS: Final = 0.5  # what a clear verdict in the target's own clause adds to those odds
# From the fit's log odds to the scale of texts, on which "the food was great" then scores alike.
_GAIN: Final = 1.5
# "X is better than Y" blames Y less than it praises X. This is the scale of the tag `than-you`.
_OTHER_SIDE: Final = -0.6


@mypyc_attr(acyclic=True)
class Verdict:
    """On one target. `opinion` is the log odds that it is judged, as for a text."""

    def __init__(self, raw: float, opinion: float, in_clause: float = 0.0) -> None:
        self.raw = raw
        self.in_clause = in_clause  # the `verdict_size` of the target's own clause
        self.opinion = opinion
        self.intensity = intensity_of(raw)
        sided = takes_side(raw, opinion)
        self.polarity = "neutral" if not sided else "negative" if raw < 0 else "positive"


def plain_part(term: Term, context: Context, features: Features) -> float:
    """A term's evidence before length and contrast, which weigh it for the text as a whole."""
    if term.cue.ends_clause and not term.strong:
        return 0.0  # a "but" foretells a complaint, and does not say about what
    if len(context.tags) > 0:
        tag = context.find(CONTRAST)
        if tag is not None and tag.scale_positive > 0:
            return features.part / tag.scale_positive
    return features.part


def correction_scale(context: Context) -> float:
    """A correction was fitted as its word stands, and says nothing once that is turned round."""
    return 1.0 if context.opens_pair else 0.0


def verdict_size(clause_sum: float) -> float:
    """How clearly a clause takes a side by itself, from 0 to 1."""
    return min(abs(clause_sum) / _CLEAR_VERDICT, 1.0)


def reach_of(target: Range, count: int) -> Range:
    return Range(max(target.start - REACH, 0), min(target.end + REACH, count))


@mypyc_attr(acyclic=True)
class _Sums:
    def __init__(
        self, target: Range, sentence: Range, side: Range, own_verdict: float, listed: bool
    ) -> None:
        self.target = target
        self.sentence = sentence
        self.side = side  # the part of the sentence on the target's side of any "but"
        self.own_verdict = own_verdict  # the `verdict_size` of the target's clause
        self.raw = 0.0
        self.gain = 1.0  # by which it was scaled in the end
        self.opinion = 0.0
        self.evidence = 0.0
        self.sentence_sum = 0.0
        # Damped by length, as the score of a text is.
        self.score_share = _SCORE_SHARE / math.sqrt(float(sentence.end - sentence.start + 3))
        self.load = 0.0  # of the word that is most clearly praise or blame
        self.has_cue = False
        self.shares: dict[int, float] | None = {} if listed else None  # of `raw`, by term


@mypyc_attr(acyclic=True)
class Targets:
    """The verdicts of one text. It keeps the text's own score, which it has to work out."""

    def __init__(self, analysis: Analysis, weights: TargetWeights) -> None:
        self._analysis = analysis
        self._terms = terms = analysis.terms
        self._weights = weights
        self.features: list[Features] = []
        self.score = add_up(terms, analysis.contexts, analysis.pairs, analysis.scale, self.features)

    def _bearing(self, index: int) -> Bearing:
        if 0 <= index < len(self._terms):
            return self._weights.bearing(self._terms[index])
        return self._weights.edge

    def _passing(self, index: int, passage: Passage) -> float:
        if index == 0 or not self._terms[index - 1].cue.ends_clause:
            return passage.plain
        cue = self._terms[index - 1].cue
        if cue.ends_sentence:
            return passage.opening_sentence
        return passage.opening_contrast if cue.role == "contrast" else passage.opening_clause

    def _add(
        self, sums: _Sums, index: int, bearing: Bearing, log_weight: float, turn: float
    ) -> None:
        """`turn` is 1, unless a comparison turns the term's evidence round."""
        analysis, term = self._analysis, self._terms[index]
        context, weight = analysis.contexts[index], math.exp(min(log_weight, MOST_LOG_WEIGHT))
        part = plain_part(term, context, self.features[index])
        correction = bearing.correction * correction_scale(context)
        corrected = part + correction
        share = weight * corrected
        # A word's company gives it evidence too, so it is loaded only as far as its valence agrees.
        load = min(abs(term.valence + correction), abs(corrected))
        if sums.target.start <= index < sums.target.end:
            load *= _OWN_LOAD
        if sums.sentence.start <= index < sums.sentence.end:
            sums.sentence_sum += part
            unsaid = 1 - sums.own_verdict
            kept = 1.0 if sums.side.start <= index < sums.side.end else unsaid
            share += (_SENTENCE_SHARE * unsaid + sums.score_share * kept) * part
            sums.has_cue = sums.has_cue or len(context.tags) > 0
        else:
            load = min(load, abs(share))
        sums.load = max(sums.load, load)
        sums.raw += share * turn
        sums.evidence += weight * abs(corrected)
        sums.opinion += weight * (term.opinion + analysis.pairs[index].opinion) * context.opinion
        if sums.shares is not None:
            sums.shares[index] = share * turn

    def _clause_sum(self, clause: Range) -> float:
        total = 0.0
        for index in range(clause.start, clause.end):
            context = self._analysis.contexts[index]
            total += plain_part(self._terms[index], context, self.features[index])
        return total

    def _gather(self, target: Range, first_word: int, listed: bool) -> _Sums:
        """Walk out from the target. With `first_word` below 0, comparisons are not read."""
        terms, nearness = self._terms, self._weights.nearness
        reach = reach_of(target, len(terms))
        clause, farthest = clause_around(terms, target, reach), len(nearness) - 1
        own_verdict = verdict_size(self._clause_sum(clause))
        sentence = sentence_around(terms, target, reach)
        side = between_contrasts(terms, target, sentence)
        sums = _Sums(target, sentence, side, own_verdict, listed)
        shelter = self._weights.shelter * own_verdict
        lost, reader = None, -1
        if first_word >= 0:
            lost = comparison_with(self._analysis, target, first_word)
            reader = compared_with_reader(terms, target)
        for index in range(target.start, target.end):
            bearing = self._bearing(index)
            self._add(sums, index, bearing, bearing.own_inside, 1.0)
        passed = self._passing(target.start, self._bearing(target.start).passage_before)
        for index in range(target.start - 1, reach.start - 1, -1):
            bearing, near = self._bearing(index), nearness[min(target.start - 1 - index, farthest)]
            if index == clause.start - 1:
                passed += shelter
            turned = lost is not None and sums.sentence.start <= index < lost.until
            turn = _OTHER_SIDE if turned else 1.0
            self._add(sums, index, bearing, passed + near + bearing.own_before, turn)
            passed += self._passing(index, bearing.passage_before)
        passed = 0.0
        for index in range(target.end, reach.end):
            bearing, near = self._bearing(index), nearness[min(index - target.end, farthest)]
            if index == clause.end:
                passed += shelter
            turn = 1.0
            if lost is not None and lost.again <= index < sums.sentence.end:
                turn = _OTHER_SIDE
            elif index < reader and terms[index].valence * self.features[index].part < 0:
                turn = 1.0 if self._analysis.contexts[index].negated else 1 / _OTHER_SIDE
            self._add(sums, index, bearing, passed + near + bearing.own_after, turn)
            passed += self._passing(index, bearing.passage_after)
        return sums

    def _opinion(self, target: Range, sums: _Sums) -> float:
        weights, sentence = self._weights, sums.sentence
        return (
            weights.bias
            + weights.opinion * sums.opinion
            + weights.evidence * math.log(1 + sums.evidence)
            + weights.sentence_sum * min(abs(sums.sentence_sum), LARGEST_SUM)
            + weights.sentence_length
            * math.log(min(sentence.end - sentence.start, LONGEST_SENTENCE))
            + self._bearing(target.start - 2).second_before
            + self._bearing(target.start - 1).just_before
            + self._bearing(target.start).first
            + self._bearing(target.end - 1).last
            + self._bearing(target.end).just_after
            + self._bearing(target.end + 1).second_after
        )

    def _verdict(self, target: Range, sums: _Sums) -> Verdict:
        odds = self._opinion(target, sums) + abs(sums.raw)
        odds += _CLAUSE_ODDS * (sums.own_verdict - 0.5)
        # In reviews a thing is seldom named without being judged; in a plain statement it is.
        odds -= _DOUBT * max(_FULL_LOAD - sums.load - (_CUE_LOAD if sums.has_cue else 0.0), 0.0)
        # A target that is likely only mentioned takes little of the evidence around it.
        sums.gain = _GAIN / (1 + math.exp(min(-odds, _MOST_ODDS)))
        raw = sums.raw * sums.gain
        return Verdict(raw, odds - abs(raw), sums.own_verdict)

    def on_topic(self, words: Range) -> Verdict:
        """The verdict on a topic's words. A topic is on both sides of a comparison."""
        target = terms_over(self._terms, self._analysis.first_words(), words)
        if abs(self._clause_sum(target)) >= _OWN_VERDICT:
            # Words such as "overpriced" name their topic and judge it at once.
            clause = clause_around(self._terms, target, reach_of(target, len(self._terms)))
            return Verdict(self._clause_sum(clause), 0.0, 1.0)
        return self._verdict(target, self._gather(target, -1, False))

    def toward(self, start: int, end: int, evidence: list[Evidence] | None = None) -> Verdict:
        """The verdict on a range of characters. If a list is given, the evidence is added to it."""
        analysis = self._analysis
        words = overlapping(analysis.word_offsets(), start, end)
        target = terms_over(self._terms, analysis.first_words(), words)
        if target.start >= target.end:
            return Verdict(0.0, 0.0)
        sums = self._gather(target, words.start, evidence is not None)
        verdict = self._verdict(target, sums)
        if evidence is not None and sums.shares is not None:
            for index, share in sorted(sums.shares.items()):
                if share != 0:
                    term, features = self._terms[index], self.features[index]
                    place = analysis.offsets(index, index + 1)
                    item = evidence_item(term, analysis.contexts[index], features, place)
                    item["in_text"], item["contribution"] = features.contribution, share * sums.gain
                    evidence.append(item)
        return verdict
