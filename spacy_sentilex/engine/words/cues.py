"""Words that act on other words: negators, degree words, modals, contrast and boundaries."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final, NamedTuple

from ..keyed import key_of, word_map
from ..languages import ANY, AR, ARQ, LANGUAGES, READINGS, is_arabic_script, read_facts
from ..records import NO_CUE, Cue
from ..settings import Settings
from ..tags import Tag
from ..text.normalize import fold_term

PARAMETERS: Final = (
    "scale_positive",
    "scale_negative",
    "shift_positive",
    "shift_negative",
    "offset",
    "opinion",
)
# What `modifiers = false` leaves in, beside the negators.
_NEGATION_ROLES: Final = ("plain", "label", "closing", "opener", "subject", "or", "false-negator")


class CueTerm(NamedTuple):
    term: str  # folded
    language: int
    group: str


@cache
def cue_groups() -> dict[str, dict[str, str]]:
    return {row["group"]: row for row in read_facts("cue-groups.tsv")}


@cache
def cue_terms() -> list[CueTerm]:
    return [
        CueTerm(fold_term(term), language, row["group"])
        for language, folder in enumerate([*LANGUAGES, "xx"])
        for row in read_facts(f"{folder}/cues.tsv")
        for term in row["terms"].split(" / ")
    ]


@cache
def word_classes() -> dict[str, set[str]]:
    """By folded term, the classes that the rules ask about. They hold in every language."""
    classes: dict[str, set[str]] = {}
    for folder in [*LANGUAGES, "xx"]:
        for row in read_facts(f"{folder}/classes.tsv"):
            for term in row["terms"].split(" / "):
                classes.setdefault(fold_term(term), set()).add(row["class"])
    things = {row["thing"] for own in LANGUAGES for row in read_facts(f"{own}/senses.tsv")}
    for own in classes.values():
        if own & things:
            own.add("thing")
    return classes


def effect_key(cue: CueTerm) -> str:
    """The name under which a model may hold an effect for this one cue."""
    return f"{cue.language}:{cue.term}"


def effect_of(group: str, name: str, effects: Mapping[str, Sequence[float]]) -> list[float]:
    """The PARAMETERS of the tag `name`: those among a model's `effects`, then its group's."""
    row, fitted = cue_groups()[group], effects.get(name, ())
    return [*fitted, *[float(row[parameter]) for parameter in PARAMETERS[len(fitted) :]]]


def _cue(group: str, name: str, effects: Mapping[str, Sequence[float]]) -> Cue:
    row, effect = cue_groups()[group], effect_of(group, name, effects)
    tag = Tag(name, row["tag"], effect[0], effect[1], effect[2], effect[3], effect[4], effect[5])
    return Cue(group, row["role"], row["ends"], int(row["back"]), int(row["forward"]), tag)


class Cues:
    """`effects` are a model's fitted PARAMETERS; `names` those that are also words."""

    def __init__(
        self, effects: Mapping[str, Sequence[float]], names: Sequence[str], settings: Settings
    ) -> None:
        self.groups = {group: _cue(group, group, effects) for group in cue_groups()}
        self.groups["plain"] = NO_CUE
        listed = [CueTerm(name, ANY, "name") for name in names]
        listed += [
            cue
            for cue in cue_terms()
            if settings.modifiers
            or self.groups[cue.group].negates
            or self.groups[cue.group].role in _NEGATION_ROLES
        ]
        listed += [CueTerm(fold_term(term), ANY, "not") for term in settings.negators]
        listed += [CueTerm(fold_term(t), ANY, "false-negator") for t in settings.false_negators]
        listed += [CueTerm(mark, ANY, "stop") for mark in ("\n", "<br>", "<br/>")]
        self.classes = word_map(word_classes())
        # Typed without their space, as ماشاء, these only look like negated words.
        self.glued_false_negators = {
            cue.term.replace(" ", "") for cue in listed if cue.group == "false-negator"
        }
        # Of two for one term, the later holds.
        self.listed = [(cue, self._fitted(cue, effects)) for cue in listed if cue.term]
        words: list[dict[str, Cue]] = [{} for _ in range(READINGS)]
        # Algerian has the cues of Standard Arabic, and a short text can be read as either.
        for cue, effect in self.listed:
            if is_arabic_script(cue.term) and cue.language in (AR, ARQ):
                words[ARQ if cue.language == AR else AR][cue.term] = effect
        for cue, effect in self.listed:
            for language in range(READINGS):
                if cue.language in (language, ANY):
                    words[language][cue.term] = effect
        self._words = [word_map(own) for own in words]

    def _fitted(self, cue: CueTerm, effects: Mapping[str, Sequence[float]]) -> Cue:
        key = effect_key(cue)
        return _cue(cue.group, key, effects) if key in effects else self.groups[cue.group]

    def open_forms(self) -> set[str]:
        """The cue words that act on what follows them. A degree word may look back instead."""
        return {
            cue.term
            for cue, own in self.listed
            if own.acts and own.forward > 0 and not (own.grades and own.back > 0)
        }

    def intensifiers(self) -> set[str]:
        return {cue.term for cue, own in self.listed if own.grades and own.tag.scale_positive > 1}

    def tag(self, group: str) -> Tag:
        return self.groups[group].tag

    def find(self, form: str, root: str, language: int) -> Cue:
        """A word's own cue, or else its root's."""
        words = self._words[language]
        cue = words.get(key_of(form))
        if cue is None and root is not form:
            cue = words.get(key_of(root))
        return NO_CUE if cue is None else cue
