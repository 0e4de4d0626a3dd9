"""The one analysis that a Doc holds, which every attribute reads."""

from typing import Any
from weakref import ref

from spacy.tokens import Doc

from ..engine.analysis import Analysis
from ..engine.records import WordForms
from ..engine.scoring.mentions import Mention
from ..engine.scoring.targets import Targets
from ..engine.scoring.traits import TargetWeights
from ..engine.tokens import TokenTable
from ..model.aspect_tables import AspectTables
from ..model.store import built_in_aspects

DocKey = Any  # a tuple, though spaCy's stubs say that the keys of user_data are strings
Offsets = tuple[int, int]
# What a user may set on a token, and the engine then follows.
EDITABLE = ("normalized", "arabic", "language", "stem", "negated")


def doc_key(name: str) -> DocKey:
    """Where spaCy keeps a Doc attribute. Such keys are dropped when a Doc is cut or joined."""
    return ("._.", name, None, None)


def text_key(name: str, start: int) -> DocKey:
    """The text of the token on which `name` was set, so that the value never moves to another."""
    return ("._.", f"{name}_text", start, None)


def end_of_edit(doc: Doc, name: str, start: int) -> int | None:
    """Where the value of `name` that was set at `start` ends, or None if its text is not there."""
    text = doc.user_data.get(text_key(name, start))
    if text is None:  # in a Doc of release 0.1.0, it is on the word at `start`
        return start + 1
    span = doc.char_span(start, start + len(text), alignment_mode="expand")
    if span is None or not span.text.startswith(text, start - span.start_char):
        return None
    return start + len(text)


def record_key(prefix: str) -> DocKey:
    return doc_key(f"{prefix}sentiment_record")


class DocRecord:
    """It holds no model, and becomes plain data when its Doc is saved or copied."""

    # Class attributes are the defaults: most Docs never have their own.
    origin: object = None  # stands for the engine that made the analysis, while that lives
    annotations: list[WordForms] | None = None  # by word, once the normaliser has run
    stems: list[str] | None = None
    scored = False
    scorers: tuple[ref[Any], ...] = ()  # the components that wrote the score, while they live
    edited = False  # a token attribute may have been set
    follows_edits = False  # the analysis was made with some
    scopes: list[Offsets] | None = None  # the negation spans as they were last written
    cleared: frozenset[Offsets] = frozenset()  # negation spans that the user took away...
    added: frozenset[Offsets] = frozenset()  # ...and put in
    tokens: TokenTable | None = None
    # The scorer's tables, from which the next two are worked out on request. A stored Doc has
    # those two instead, or neither if it is older than they are.
    aspects: AspectTables | None = None
    mentions: list[Mention] | None = None
    weights: TargetWeights | None = None
    targets: Targets | None = None

    def __init__(self, analysis: Analysis, stages: dict[str, str]) -> None:
        self.analysis = analysis
        self.stages = stages  # for each earlier component that has run, its settings as JSON

    def token_table(self) -> TokenTable:
        if self.tokens is None:
            self.tokens = TokenTable(self.analysis, self.annotations, self.stems)
        return self.tokens

    def topic_mentions(self) -> list[Mention]:
        if self.mentions is None:
            finder = (self.aspects or built_in_aspects()).built_in_finder
            self.mentions = finder.find(self.analysis.words, self.analysis.scale.language)
        return self.mentions

    def target_weights(self) -> TargetWeights:
        return self.weights or (self.aspects or built_in_aspects()).target_weights

    def verdicts(self) -> Targets:
        if self.targets is None:
            self.targets = Targets(self.analysis, self.target_weights())
        return self.targets
