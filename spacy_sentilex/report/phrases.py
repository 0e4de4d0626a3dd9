"""Find what recurs in the complaints that no topic covers, so that a new problem shows."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import chain
from math import log
from typing import NamedTuple

from ..engine.records import Term
from .change import Change, Share, shift
from .masking import Stretch, touches
from .quotes import Example, Quoter
from .sample import Sample
from .sums import COMPLAINTS, COUNT
from .tally import Comment, Tally
from .terms import Usage
from .trend import Trend
from .words import WordFacts

PHRASES_SHOWN, _SPELLINGS_SHOWN = 8, 3  # our choices for the page's layout
_LONGEST_PHRASE = 4
_WORDS_READ = 80  # of each comment, which bounds memory
_LEAST_COMMENTS, _LEAST_RISING = 3, 5  # comments in all, and in the latest period
# A longer phrase stands for a shorter one inside it if it is in this share of its comments.
_STANDS_FOR = 0.6
# One word alone is listed only if it is this many times commoner here than outside complaints.
_LEAST_LIFT = 3.0

Phrase = tuple[str, ...]  # the keys of its words


class RecurringPhrase(NamedTuple):
    phrase: Phrase
    examples: list[Example]  # by spelling, the commonest first
    comments: int
    rise: int  # its comments in the latest period if it is rising, and else 0


class _Complaint:
    def __init__(self, comment: Comment, words: list[Term], facts: list[WordFacts]) -> None:
        self.comment, self.words, self._facts = comment, words, facts
        self._keys = tuple([word.key for word in facts])
        # The phrases of the size that is being sought, by their first word. None holds a name.
        self.phrases: dict[int, Phrase] = {
            first: (word.key,)
            for first, word in enumerate(facts)
            if words[first].is_word and not word.is_name and not word.is_obscene
        }

    def lengthen(self) -> None:
        """Join each phrase with the one that starts a word later."""
        self.phrases = {
            first: self._keys[first : first + len(phrase) + 1]
            for first, phrase in self.phrases.items()
            if first + 1 in self.phrases
        }

    def stands_alone(self, first: int, size: int) -> bool:
        for edge in (first, first + size - 1):
            if self._facts[edge].is_empty and not self.words[edge].cue.negates:
                return False
        subjects = {w.key: w.has_content for w in self._facts[first : first + size] if w.is_subject}
        return len(subjects) > 1 or any(subjects.values())


def _recurring(comments: list[Comment], quoter: Quoter) -> dict[Phrase, Usage]:
    """Each size is sought only where the size before it recurs."""
    complaints = []
    analyses = quoter.scorer.analyse([comment.text for comment in comments])
    for comment, analysis in zip(comments, analyses, strict=True):
        words = analysis.words[:_WORDS_READ]
        complaints.append(_Complaint(comment, words, quoter.words.facts(words)))
    usages: dict[Phrase, Usage] = defaultdict(Usage)
    for size in range(1, _LONGEST_PHRASE + 1):
        counts = Counter(chain.from_iterable(set(one.phrases.values()) for one in complaints))
        for one in complaints:
            one.phrases = {at: p for at, p in one.phrases.items() if counts[p] >= _LEAST_COMMENTS}
            for first, phrase in one.phrases.items():
                if one.stands_alone(first, size):
                    usages[phrase].add(one.comment, one.words, first, size)
            one.lengthen()
    return {phrase: one for phrase, one in usages.items() if len(one.lines) >= _LEAST_COMMENTS}


def _holds(longer: Phrase, shorter: Phrase) -> bool:
    size = len(shorter)
    return any(longer[at : at + size] == shorter for at in range(len(longer) - size + 1))


def _fullest(phrase: Phrase, usages: dict[Phrase, Usage]) -> Phrase:
    least = _STANDS_FOR * len(usages[phrase].lines)
    fuller = [p for p, usage in usages.items() if len(usage.lines) >= least and _holds(p, phrase)]
    return max(fuller, key=lambda p: len(p) * len(usages[p].lines))


class PhraseFinder:
    """`outside` counts, for each word, the sampled comments that have it and are no complaints."""

    def __init__(
        self,
        tally: Tally,
        outside: Counter[str],
        trend: Trend,
        change: Change | None,
        quoter: Quoter,
    ) -> None:
        self._tally, self._trend, self._change, self._quoter = tally, trend, change, quoter
        self._outside = outside
        self._others = (tally.total[COUNT] - tally.total[COMPLAINTS]) / tally.sample.scale

    def _merit(self, phrase: Phrase, count: int, complaints: int) -> float:
        elsewhere = min(self._outside[key] for key in phrase)
        lift = count / complaints / ((elsewhere + 1) / (self._others + complaints))
        if len(phrase) == 1 and lift < _LEAST_LIFT:
            return 0.0
        return count * log(1 + lift) * sum(map(self._quoter.words.information, sorted(set(phrase))))

    def _rise(self, periods: Counter[datetime | None], scale: float, tests: int) -> int:
        """The phrase's comments in the latest period, if they are clearly more than before."""
        if self._change is None or periods[self._change.latest.start] < _LEAST_RISING:
            return 0
        latest = self._change.latest
        earlier = [period for period in self._trend.periods if period.start < latest.start]
        before = Share(
            sum(periods[period.start] for period in earlier),
            sum(period.sums[COUNT] for period in earlier) / scale,
        )
        now = Share(periods[latest.start], latest.sums[COUNT] / scale)
        return round(now.part * scale) if shift(before, now, tests).direction == "up" else 0

    def _found(self, sample: Sample[Comment], only_rising: bool) -> list[RecurringPhrase]:
        """The best first, after those that rise. A phrase that repeats another is left out."""
        comments = sample.items()
        usages = _recurring(comments, self._quoter)
        merits = {p: self._merit(p, len(one.lines), len(comments)) for p, one in usages.items()}
        starts = {comment.line: self._trend.start_of(comment.date) for comment in comments}
        rises = {
            phrase: self._rise(Counter(map(starts.get, one.lines)), sample.scale, len(usages))
            for phrase, one in usages.items()
        }
        candidates = [p for p in usages if merits[p] and (rises[p] or not only_rising)]
        found: list[RecurringPhrase] = []
        covered: set[int] = set()
        for candidate in sorted(candidates, key=lambda p: (not rises[p], -merits[p])):
            if 2 * len(usages[candidate].lines & covered) > len(usages[candidate].lines):
                continue
            phrase = _fullest(candidate, usages)
            usage = usages[phrase]
            covered |= usage.lines | usages[candidate].lines
            if examples := usage.examples(self._quoter, _SPELLINGS_SHOWN):
                count = round(len(usage.lines) * sample.scale)
                found.append(RecurringPhrase(phrase, examples, count, rises[phrase]))
            if len(found) == PHRASES_SHOWN:
                break
        return found

    def _says_more_than_its_topic(self, found: RecurringPhrase) -> bool:
        analysis = self._quoter.analyse(found.examples[0].words)
        signs = [Stretch(t["start"], t["end"]) for t in self._quoter.scorer.topics_of(analysis)]
        words = self._quoter.words.facts(analysis.words)
        return any(
            word.is_subject and not touches(signs, place.start, place.end)
            for word, place in zip(words, analysis.word_offsets(), strict=True)
        )

    def phrases(self) -> list[RecurringPhrase]:
        """Those that rise come first. They are sought in all complaints: a topic may hide one."""
        found = self._found(self._tally.uncovered, only_rising=False)
        for one in self._found(self._tally.covered, only_rising=True) if self._change else []:
            is_new = not any(other.rise and {*one.phrase} & {*other.phrase} for other in found)
            if is_new and one.rise and self._says_more_than_its_topic(one):
                found = [other for other in found if other.phrase != one.phrase] + [one]
        rising = sorted((one for one in found if one.rise), key=lambda one: -one.rise)
        steady = [one for one in found if not one.rise]
        rising = rising[: max(PHRASES_SHOWN // 2, PHRASES_SHOWN - len(steady))]
        return rising + sorted(steady[: PHRASES_SHOWN - len(rising)], key=lambda one: -one.comments)
