"""Find what recurs in the complaints that no topic covers, so that a new problem shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from math import log
from typing import NamedTuple

from ..engine.records import Term
from .change import Change, Share, shift
from .masking import Stretch, is_obscene, touches
from .quotes import Example, Quoter
from .sample import Sample
from .sums import COMPLAINTS, COUNT
from .tally import Comment, Tally
from .terms import Usage
from .trend import Trend
from .words import WordKeys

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


class _Complaint(NamedTuple):
    comment: Comment
    words: list[Term]
    keys: list[str]  # "" where no phrase may pass: at punctuation, emoji, names and obscenities

    def places(self, size: int) -> Iterator[tuple[int, Phrase]]:
        for first in range(len(self.keys) - size + 1):
            phrase = tuple(self.keys[first : first + size])
            if "" not in phrase:
                yield first, phrase


def _may_be_listed(word: Term, keys: WordKeys) -> bool:
    return word.is_word and not keys.is_name(word) and not is_obscene(word)


def _read(comments: list[Comment], quoter: Quoter) -> list[_Complaint]:
    analyses = quoter.scorer.analyse([comment.text for comment in comments])
    complaints = []
    for comment, analysis in zip(comments, analyses, strict=True):
        words = analysis.words[:_WORDS_READ]
        keys = [
            quoter.keys.key(word) if _may_be_listed(word, quoter.keys) else "" for word in words
        ]
        complaints.append(_Complaint(comment, words, keys))
    return complaints


def _is_subject(word: Term, keys: WordKeys) -> bool:
    """Words such as "awful" and "works" name no problem, and have a list of their own."""
    return not (word.strong or word.expected or keys.is_empty(word))


def _stands_alone(words: list[Term], keys: WordKeys) -> bool:
    if any(keys.is_empty(word) and not word.cue.negates for word in (words[0], words[-1])):
        return False
    subjects = [word for word in words if _is_subject(word, keys)]
    return len(subjects) > 1 or any(map(keys.has_content, subjects))


def _recurring(complaints: list[_Complaint], keys: WordKeys) -> dict[Phrase, Usage]:
    """Phrases that can stand alone. Each size is sought only where the size before it recurs."""
    usages: dict[Phrase, Usage] = defaultdict(Usage)
    frequent: set[Phrase] = {()}
    for size in range(1, _LONGEST_PHRASE + 1):
        counts: Counter[Phrase] = Counter()
        for complaint in complaints:
            places = complaint.places(size)
            counts.update({p for _, p in places if p[1:] in frequent and p[:-1] in frequent})
        frequent = {phrase for phrase, count in counts.items() if count >= _LEAST_COMMENTS}
        for complaint in complaints:
            for first, phrase in complaint.places(size):
                if phrase in frequent and _stands_alone(
                    complaint.words[first : first + size], keys
                ):
                    usages[phrase].add(complaint.comment, complaint.words, first, size)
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
        return 0.0 if len(phrase) == 1 and lift < _LEAST_LIFT else count * log(1 + lift)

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
        usages = _recurring(_read(comments, self._quoter), self._quoter.keys)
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
        return any(
            _is_subject(word, self._quoter.keys) and not touches(signs, place.start, place.end)
            for word, place in zip(analysis.words, analysis.word_offsets(), strict=True)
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
