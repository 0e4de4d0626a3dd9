"""Context is a set of tags on a term. The effect of each distinct set is worked out once."""

from __future__ import annotations

from typing import Final

# Kinds of tag. A term holds one of each kind, or two of DEGREE.
NEGATION: Final = "negation"
DEGREE: Final = "degree"
MODAL: Final = "modal"
STANCE: Final = "stance"  # wished for, past, reported, compared, mended or excessive
COURTESY: Final = "courtesy"
CONTRAST: Final = "contrast"
CLOSING: Final = "closing"  # the mark that ends its sentence
BEFORE_OPPOSITE: Final = "before-opposite"
AFTER_OPPOSITE: Final = "after-opposite"
OPERATOR: Final = "operator"  # it acts on another term, and so has no valence itself
SILENT: Final = "silent"  # it has no weight at all here

_CONTEXTS_KEPT: Final = 50_000


class Tag:
    """Turns a valence v into scale * v + shift, with its own values for each sign of v.

    `offset` is added whatever the valence, and `opinion` scales the term's opinion weight.
    """

    def __init__(
        self,
        name: str,
        kind: str,
        scale_positive: float = 1.0,
        scale_negative: float = 1.0,
        shift_positive: float = 0.0,
        shift_negative: float = 0.0,
        offset: float = 0.0,
        opinion: float = 1.0,
    ) -> None:
        self.name = name
        self.kind = kind
        self.scale_positive = scale_positive
        self.scale_negative = scale_negative
        self.shift_positive = shift_positive
        self.shift_negative = shift_negative
        self.offset = offset
        self.opinion = opinion


class Context:
    """The joint effect of a term's tags."""

    def __init__(self, tags: list[Tag], known: dict[tuple[Tag, ...], Context]) -> None:
        self.tags = tags
        self._known = known
        self._next: dict[Tag, Context] = {}
        self.scale_positive = 1.0
        self.scale_negative = 1.0
        self.shift_positive = 0.0
        self.shift_negative = 0.0
        self.offset = 0.0
        self.negated = False
        self.muted = False  # its own valence does not count
        # The scales of the term's other weights.
        self.when_negated = 0.0
        self.opinion = 1.0
        self.pair = 1.0
        # Degree words and modals act first, then negation, then whatever weighs the whole clause.
        for tag in tags:
            if tag.kind == DEGREE or tag.kind == MODAL:
                self.scale_positive *= tag.scale_positive
                self.scale_negative *= tag.scale_negative
                self.shift_positive += tag.shift_positive
                self.shift_negative += tag.shift_negative
        for tag in tags:
            if tag.kind == NEGATION:
                self._apply(tag)
                self.negated, self.when_negated = True, 1.0
        for tag in tags:
            self.opinion *= tag.opinion
            if tag.kind != DEGREE and tag.kind != MODAL and tag.kind != NEGATION:
                self._weigh(tag)
        self.shifts = (
            self.negated or self.offset != 0 or self.shift_positive != 0 or self.shift_negative != 0
        )
        # A pair was fitted as its words stand, and says nothing once the first is turned round.
        self.opens_pair = not self.negated and self.pair != 0

    def _apply(self, tag: Tag) -> None:
        self.scale_positive *= tag.scale_positive
        self.scale_negative *= tag.scale_negative
        self.shift_positive = self.shift_positive * tag.scale_positive + tag.shift_positive
        self.shift_negative = self.shift_negative * tag.scale_negative + tag.shift_negative

    def _weigh(self, tag: Tag) -> None:
        if tag.kind == STANCE and self.negated:
            # "Wish it were not so slow": the negation has turned the sign that the stance reads.
            self._apply(Tag(tag.name, tag.kind, tag.scale_negative, tag.scale_positive))
        else:
            self._apply(tag)
        self.offset = self.offset * tag.scale_negative + tag.offset
        self.muted = self.muted or tag.kind == OPERATOR or tag.kind == SILENT
        self.when_negated *= tag.scale_negative
        if tag.kind != OPERATOR:
            is_whole = tag.kind == CONTRAST or tag.kind == CLOSING or tag.kind == COURTESY
            is_opposite = tag.kind == BEFORE_OPPOSITE or tag.kind == AFTER_OPPOSITE
            self.pair *= tag.scale_positive if is_whole else 1.0 if is_opposite else 0.0

    def find(self, kind: str) -> Tag | None:
        for tag in self.tags:
            if tag.kind == kind:
                return tag
        return None

    def _of(self, tags: list[Tag]) -> Context:
        key = tuple(tags)
        context = self._known.get(key)
        if context is None:
            context = Context(tags, self._known)
            if len(self._known) < _CONTEXTS_KEPT:
                self._known[key] = context
        return context

    def plus(self, tag: Tag) -> Context:
        """This context with `tag`, in place of an earlier one of its kind."""
        context = self._next.get(tag)
        if context is None:
            kept = [other for other in self.tags if other.kind != tag.kind]
            first = self.find(DEGREE) if tag.kind == DEGREE else None
            context = self._of([*kept, tag] if first is None else [*kept, first, tag])
            if len(self._known) < _CONTEXTS_KEPT:
                self._next[tag] = context
        return context

    def without(self, kind: str) -> Context:
        if self.find(kind) is None:
            return self
        return self._of([tag for tag in self.tags if tag.kind != kind])


def plain_context() -> Context:
    """The context with no tag, from which all the others of an engine come."""
    return Context([], {})
