"""What the stages hand to one another. Records are shared between texts, so none is changed."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i32, i64, mypyc_attr

from .bearing import Bearing
from .keyed import NO_KEY, key_of
from .languages import AR, ARQ, EN, FR, OTHER
from .settings import GUESS, GUESSED_NAME, NAME, NONE, WORD
from .signs import Sign
from .tags import Tag

# A scope ends at the first term with this much valence, since comments often have no
# punctuation. It is where the labelling guideline's "mild" begins, with a margin for noise.
STRONG_VALENCE: Final = 1.2
FAINT_VALENCE: Final = 0.5  # below this, a word is not worth telling from a name
FULL_VOTES: Final = 3
# Cues with these roles are only looked for by the rules of others.
_PASSIVE_ROLES: Final = ("plain", "opener", "subject", "title", "or", "false-negator")
# The word classes at which a rule of context/shapes.py starts.
_SHAPE_CLASSES: Final = (
    "thanking",
    "again",
    "light-demand",
    "demand",
    "salute",
    "feast",
    "occasion",
)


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
        self.grades = role == "degree" or role == "excess"
        self.operates = role not in _PASSIVE_ROLES and role not in (
            "name",
            "preposition",
        )  # on other terms
        self.acts = role not in _PASSIVE_ROLES and group != "colon"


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

    def is_silent(self) -> bool:
        """A name or an identity term: listed with no weight, which no fit may give it."""
        return self.index >= 0 and self.valence == 0 and self.correction == 0 and self.opinion == 0


NO_ENTRY: Final = Entry("", 0.0)


@mypyc_attr(acyclic=True)
class Pair:
    """The fitted weights of two terms side by side."""

    def __init__(self, correction: float, opinion: float) -> None:
        self.correction = correction
        self.opinion = opinion


NO_PAIR: Final = Pair(0.0, 0.0)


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

    # What every text's loops read. Compiled fields lie in this order, so these lie together.
    valence: float
    correction: float
    opinion: float
    form_key: i64
    root_key: i64
    pair_key: i64
    cue: Cue
    classes: set[str] | None  # from classes.tsv
    words: i64
    language: i32
    is_listed: bool
    is_word: bool
    known: bool
    lengthens: bool
    strong: bool
    grades: bool
    acts: bool
    has_shape: bool
    expected: bool
    is_function_word: bool
    is_courtesy: bool
    is_name: bool
    overlaps: bool
    capitalised: bool
    unreachable: bool
    inner_degree: Tag | None  # of a degree word inside a phrase
    other_reading: Term | None  # kept by the lookup: the same word in another language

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
        self.form_key = key_of(form)
        self.kind = kind
        self.language = language
        self.source = source
        self.entry = entry
        self.cue = cue
        self.size = size  # in words
        self.overlaps = overlaps  # its words are terms too, as when every n-gram is matched
        # What the loops ask of every term is repeated here, where they find it sooner.
        self.valence = valence = entry.valence
        self.correction = entry.correction
        self.opinion = entry.opinion
        self.strong = abs(valence) >= STRONG_VALENCE
        self.expected = abs(entry.when_negated) >= STRONG_VALENCE  # as "works" is
        self.known = source != NONE and source != GUESS
        self.is_listed = source == WORD
        self.is_word = kind == "word"
        self.grades = cue.grades
        # A rating such as 4/5, or an emoticon such as <3, may be a mere number here.
        self.acts = cue.acts or (valence != 0 and not self.is_word and form[-1:].isdigit())
        is_counted = self.is_word or kind == "symbol" or valence != 0
        self.is_name = source == NAME or source == GUESSED_NAME
        self.words = size if is_counted and not overlaps and not self.is_name else 0
        # A degree word must not dilute the others by making their text longer.
        self.lengthens = self.words > 0 and not (self.grades and not self.strong)
        # The lookup sets these before it hands the term on.
        self.own_root = form  # under which it stands in phrases
        self.entry_root = ""  # under which it stands in pairs, if it can
        self.root_key = NO_KEY  # the hashes of those two
        self.pair_key = NO_KEY
        self.user_keys: list[int] | None = None  # of the words of the user's phrases that it may be
        self.classes = None
        self.is_function_word = False
        self.is_courtesy = False
        self.has_shape = False
        self.shape = ""  # the first of _SHAPE_CLASSES that it is in
        self.capitalised = False
        self.naming = ""  # as its word's
        self.inner_degree = None
        self.other_reading = None
        self.spelling = ""  # whose letter weights were added to its entry's
        # Kept by the annotator once it is asked.
        self.annotation: WordForms | None = None
        self.stem: str | None = None
        # Kept by the topic finder and the target weights, once they are asked.
        self.sign: Sign | None = None
        self.users_signs: list[Sign] | None = None
        self.bearing: Bearing | None = None
        self.unreachable = False  # a fallback was asked about it and gave no reply

    def classify(self, classes: set[str] | None) -> None:
        self.classes = classes
        if classes is not None and self.valence > 0 and not self.entry.is_users:
            self.is_courtesy = "courtesy" in classes or (self.size > 1 and "blessing" in classes)
            self.acts = self.acts or self.is_courtesy
        if classes is not None and not self.entry.is_users:
            self.acts = self.acts or "honorific" in classes
            for name in _SHAPE_CLASSES:
                if name in classes and not self.has_shape:
                    self.has_shape, self.shape = True, name

    def is_a(self, word_class: str) -> bool:
        return self.classes is not None and word_class in self.classes

    @property
    def name(self) -> str:
        """The entry that answered, or else the folded word."""
        return self.entry.term or self.form

    def answered_by(self, entry: Entry, source: str) -> Term:
        return Term(
            self.form, self.kind, self.language, source, entry, self.cue, self.size, self.overlaps
        )

    def with_cue(self, cue: Cue) -> Term:
        term = Term(
            self.form,
            self.kind,
            self.language,
            self.source,
            self.entry,
            cue,
            self.size,
            self.overlaps,
        )
        term.pair_key, term.spelling = self.pair_key, self.spelling
        term.is_function_word = self.is_function_word
        return term


@mypyc_attr(acyclic=True)
class Word:
    """A folded token, with the chance that it is in each language. All are 0 for a non-word."""

    # As in Term, what every text's loops read comes first.
    en: float
    fr: float
    ar: float
    arq: float
    other: float
    lead: float
    likeliest: i32
    votes: i32
    term: Term | None  # kept by the lookup: its first reading, which leads to the others
    is_word: bool
    grades: bool
    may_be_name: bool
    capitalised: bool
    is_article: bool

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
        # The reader sets these before it hands the word on.
        self.naming = ""  # how often it is a name: always, mostly, sometimes; or a particle of one
        self.capitalised = False  # noted only of a word that may be a name
        self.zipf = 0.0
        self.may_be_name = False
        self.grades = False  # it is an intensifier in some language
        self.is_article = False  # in French, whatever else it is
        self.votes = FULL_VOTES  # for its text's language
        self.term = None
