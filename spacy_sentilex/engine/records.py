"""What the stages hand to one another. Records are shared between texts, so none is changed."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from .languages import AR, ARQ, EN, FR, OTHER
from .settings import GUESS, NONE
from .tags import Tag

# A scope ends at the first term with this much valence, since comments often have no
# punctuation. It is where the labelling guideline's "mild" begins, with a margin for noise.
STRONG_VALENCE: Final = 1.2


class Cue:
    """What a word does to the words around it: a row of cue-groups.tsv, with its fitted effect."""

    def __init__(self, group: str, role: str, ends: str, back: int, forward: int, tag: Tag) -> None:
        self.group = group
        self.role = role
        self.ends_sentence = ends == "sentence"
        self.ends_clause = ends == "clause" or self.ends_sentence
        self.back = back  # reach in terms
        self.forward = forward
        self.tag = tag
        self.negates = tag.kind == "negation"
        self.acts = role != "plain"


NO_CUE: Final = Cue("plain", "plain", "", 0, 0, Tag("plain", ""))


@mypyc_attr(acyclic=True)
class Entry:
    """A line of the lexicon. docs/scoring.md explains the weights."""

    def __init__(
        self,
        term: str,
        valence: float,
        correction: float = 0.0,
        opinion: float = 0.0,
        when_negated: float = 0.0,
        index: int = -1,
        is_users: bool = False,
    ) -> None:
        self.term = term
        self.valence = valence
        self.correction = correction
        self.opinion = opinion
        self.when_negated = when_negated
        self.index = index  # among the model's own entries, else -1
        self.is_users = is_users


NO_ENTRY: Final = Entry("", 0.0)


class PhraseNode:
    """The phrases that begin with some words. Each further word's root leads to another node."""

    def __init__(self) -> None:
        self.following: dict[str, PhraseNode] = {}
        self.entry = NO_ENTRY
        self.cue = NO_CUE
        self.is_phrase = False


@mypyc_attr(acyclic=True)
class WordForms:
    """A word for people to read. "" stands for none."""

    def __init__(self, normalized: str, arabic: str, language: str) -> None:
        self.normalized = normalized
        self.arabic = arabic
        self.language = language


@mypyc_attr(acyclic=True)
class Term:
    """A word read in one language, or a phrase, with the entry that answers for it."""

    def __init__(
        self,
        form: str,
        kind: str,
        language: int,
        source: str,
        entry: Entry,
        cue: Cue = NO_CUE,
        size: int = 1,
        overlaps: bool = False,
    ) -> None:
        self.form = form  # folded; of a phrase, its first word's, as are the next two
        self.kind = kind
        self.language = language
        self.source = source
        self.entry = entry
        self.cue = cue
        self.size = size  # in words
        self.overlaps = overlaps  # its words are terms too, as when every n-gram is matched
        # The entry's weights are repeated here, where the scoring loop finds them sooner.
        self.valence = valence = entry.valence
        self.correction = entry.correction
        self.opinion = entry.opinion
        self.strong = abs(valence) >= STRONG_VALENCE
        self.known = source != NONE and source != GUESS
        is_counted = kind == "word" or kind == "symbol" or valence != 0
        self.words = size if is_counted and not overlaps else 0  # that it adds to its text
        # The lookup sets these before it hands the term on.
        self.root = form  # on which spellings of the word meet
        self.phrases: PhraseNode | None = None  # that begin with it
        self.user_keys: list[str] | None = None  # words of the user's phrases that it is a form of
        # Kept by the annotator once it is asked.
        self.annotation: WordForms | None = None
        self.stem: str | None = None
        self.unreachable = False  # a fallback was asked about it and gave no reply

    @property
    def name(self) -> str:
        """The entry that answered, or else the folded word."""
        return self.entry.term or self.form

    @property
    def expected(self) -> bool:
        """Whether its negation is a complaint, as that of "works" is."""
        return abs(self.entry.when_negated) >= STRONG_VALENCE

    def answered_by(self, entry: Entry, source: str) -> Term:
        return Term(
            self.form, self.kind, self.language, source, entry, self.cue, self.size, self.overlaps
        )

    def with_cue(self, cue: Cue) -> Term:
        return Term(
            self.form,
            self.kind,
            self.language,
            self.source,
            self.entry,
            cue,
            self.size,
            self.overlaps,
        )


@mypyc_attr(acyclic=True)
class Word:
    """A folded token, with the chance that it is in each language. All are 0 for a non-word."""

    def __init__(
        self,
        form: str,
        kind: str,
        row: int = -1,
        en: float = 0.0,
        fr: float = 0.0,
        ar: float = 0.0,
        arq: float = 0.0,
        other: float = 0.0,
    ) -> None:
        self.form = form
        self.kind = kind
        self.row = row  # in the vocabulary, else -1
        self.is_word = kind == "word"
        self.en = en
        self.fr = fr
        self.ar = ar
        self.arq = arq
        self.other = other
        self.likeliest = OTHER
        best, second = other, 0.0
        if arq >= best:
            self.likeliest, best, second = ARQ, arq, best
        else:
            second = arq
        if ar >= best:
            self.likeliest, best, second = AR, ar, best
        elif ar > second:
            second = ar
        if fr >= best:
            self.likeliest, best, second = FR, fr, best
        elif fr > second:
            second = fr
        if en >= best:
            self.likeliest, best, second = EN, en, best
        elif en > second:
            second = en
        if not self.is_word:
            self.likeliest = OTHER
        self.lead = best / (second + 1e-12)  # how many times likelier than the next language
        # Kept by the lookup: the term in its likeliest language, and those in others.
        self.term: Term | None = None
        self.other_terms: dict[int, Term] | None = None
