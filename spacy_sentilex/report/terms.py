"""Count the words of the sampled comments: what drives each side, and what the model lacks."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.analysis import Analysis
from ..engine.languages import OTHER
from ..engine.records import Term
from ..engine.scoring.evidence import features_of
from ..engine.text.normalize import SYMBOL
from .highlight import mattering
from .quotes import Example, Quoter
from .sample import Sample
from .tally import SIDES, STRONGEST_SHOWN, Comment, first_distinct
from .words import WordFacts

# Our choices for the page's layout.
TERMS_SHOWN, EMOJI_SHOWN, UNKNOWN_SHOWN = 8, 8, 30
_EXAMPLE_LENGTH = 45  # in characters: one that fits a row
# What each side of a mixed comment must add, at least.
MIXED_CONTRIBUTION = 0.75


class Sighting(NamedTuple):
    """Some words of a comment."""

    text: str
    first: int
    size: int


@dataclass
class Usage:
    """How a term or a phrase is used."""

    lines: set[int] = field(default_factory=set)  # of its comments
    pull: float = 0.0
    spellings: Counter[str] = field(default_factory=Counter)
    sightings: dict[str, Sighting] = field(default_factory=dict)  # the handiest, by spelling

    def add(self, comment: Comment, words: list[Term], first: int, size: int) -> None:
        spelling = " ".join([word.form for word in words[first : first + size]])
        self.lines.add(comment.line)
        self.spellings[spelling] += 1
        known = self.sightings.get(spelling)
        if known is None or _misfit(comment.text) < _misfit(known.text):
            self.sightings[spelling] = Sighting(comment.text, first, size)

    def examples(self, quoter: Quoter, most: int = 1) -> list[Example]:
        """One for each of the commonest spellings, less those that must be masked."""
        found = (quoter.example(*self.sightings[s]) for s, _ in self.spellings.most_common(most))
        return [example for example in found if example]


def _misfit(text: str) -> int:
    return abs(len(text) - _EXAMPLE_LENGTH)


class TermKey(NamedTuple):
    words: str
    negated: bool = False


class RankedTerm(NamedTuple):
    example: Example
    negated: bool
    comments: int


Usages = defaultdict[TermKey, Usage]


class TermTally:
    """Reads the `sample` again, word by word. Counts are scaled up to the whole file."""

    def __init__(self, sample: Sample[Comment], quoter: Quoter) -> None:
        self._quoter, self._scale = quoter, sample.scale
        self._drivers: dict[str, Usages] = {side: defaultdict(Usage) for side in SIDES}
        self._emoji: dict[str, Usages] = {side: defaultdict(Usage) for side in SIDES}
        self._unknown: Usages = defaultdict(Usage)
        self._mixed: list[tuple[float, Comment]] = []
        self._words = self._known_words = 0
        self.outside_complaints: Counter[str] = Counter()  # by word: other comments with it
        self.copies: dict[int, list[Comment]] = defaultdict(list)  # by the hash of their words
        comments = sample.items()
        analyses = quoter.scorer.analyse([comment.text for comment in comments])
        for comment, analysis in zip(comments, analyses, strict=True):
            words = quoter.words.facts(analysis.words)
            self._count_words(comment, analysis, words)
            self._count_pulls(comment, analysis, words)

    def _count_words(self, comment: Comment, analysis: Analysis, words: list[WordFacts]) -> None:
        # The same reply to another customer differs only in names, handles and numbers.
        pairs = zip(analysis.words, words, strict=True)
        keys = tuple([facts.key for word, facts in pairs if word.words and not facts.is_name])
        if keys:
            self.copies[hash(keys)].append(comment)
        if not comment.is_complaint:
            self.outside_complaints.update(set(keys))
        for term, first in zip(analysis.terms, analysis.first_words(), strict=True):
            self._words += term.words
            if term.known:
                self._known_words += term.words
            elif term.is_word and term.language != OTHER:
                self._unknown[TermKey(term.form)].add(comment, analysis.words, first, term.size)

    def _count_pulls(self, comment: Comment, analysis: Analysis, words: list[WordFacts]) -> None:
        contributions = [features.contribution for features in features_of(analysis)]
        pulls = dict.fromkeys(SIDES, 0.0)
        for index in mattering(contributions, [term.valence for term in analysis.terms]):
            side = "positive" if contributions[index] > 0 else "negative"
            pulls[side] += abs(contributions[index])
            term, first = analysis.terms[index], analysis.first_words()[index]
            if side == comment.polarity and (term.is_word or term.kind == SYMBOL):
                keys = [word.key for word in words[first : first + term.size]]
                key = TermKey(" ".join(keys), term.is_word and analysis.contexts[index].negated)
                usage = (self._drivers if term.is_word else self._emoji)[side][key]
                usage.add(comment, analysis.words, first, term.size)
                usage.pull += abs(contributions[index])
        weaker, stronger = sorted(pulls.values())
        if weaker >= MIXED_CONTRIBUTION:
            self._mixed.append((weaker**2 / stronger, comment))  # strong, and evenly matched

    def _ranked(self, usages: Usages, most: int, least_comments: int = 1) -> list[RankedTerm]:
        ranked: list[RankedTerm] = []
        order = sorted(usages.items(), key=lambda pair: (-pair[1].pull, -len(pair[1].lines)))
        for key, usage in order:
            if len(ranked) == most or len(usage.lines) < least_comments:
                break
            for example in usage.examples(self._quoter):
                comments = round(len(usage.lines) * self._scale)
                ranked.append(RankedTerm(example, key.negated, comments))
        return sorted(ranked, key=lambda one: -one.comments)

    def drivers(self, side: str) -> list[RankedTerm]:
        """The words and phrases that add the most to the comments of one side."""
        return self._ranked(self._drivers[side], TERMS_SHOWN)

    def emoji(self, side: str) -> list[RankedTerm]:
        return self._ranked(self._emoji[side], EMOJI_SHOWN)

    def unknown(self) -> list[RankedTerm]:
        return self._ranked(self._unknown, UNKNOWN_SHOWN, least_comments=2)

    def mixed(self) -> list[Comment]:
        ranked = sorted(self._mixed, key=lambda pair: -pair[0])
        return first_distinct((comment for _, comment in ranked), STRONGEST_SHOWN)

    @property
    def coverage(self) -> float:
        return self._known_words / max(self._words, 1)
