"""Words that act on other words: negators, degree words, modals, contrast and boundaries."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final, NamedTuple

from ..languages import ANY, AR, ARQ, LANGUAGES, READINGS, is_arabic_script, read_facts
from ..records import NO_CUE, Cue
from ..settings import Settings
from ..tags import Tag
from ..text.normalize import fold_term

PARAMETERS: Final = ("scale_positive", "scale_negative", "shift_positive", "shift_negative")
# What `modifiers = false` leaves out.
_MODIFIER_ROLES: Final = ("title", "contrast", "modal", "degree")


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


def effect_key(cue: CueTerm) -> str:
    """The name under which a model may hold an effect for this one cue."""
    return f"{cue.language}:{cue.term}"


def _cue(group: str, name: str, effects: Mapping[str, Sequence[float]]) -> Cue:
    row = cue_groups()[group]
    effect = effects.get(name) or [float(row[parameter]) for parameter in PARAMETERS]
    tag = Tag(name, row["tag"], effect[0], effect[1], effect[2], effect[3])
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
            if settings.modifiers or self.groups[cue.group].role not in _MODIFIER_ROLES
        ]
        listed += [CueTerm(fold_term(term), ANY, "not") for term in settings.negators]
        listed += [CueTerm(fold_term(t), ANY, "false-negator") for t in settings.false_negators]
        listed.append(CueTerm("\n", ANY, "stop"))
        # Of two for one term, the later holds.
        self.listed = [(cue, self._fitted(cue, effects)) for cue in listed if cue.term]
        self._words: list[dict[str, Cue]] = [{} for _ in range(READINGS)]
        # Algerian has the cues of Standard Arabic, and a short text can be read as either.
        for cue, effect in self.listed:
            if is_arabic_script(cue.term) and cue.language in (AR, ARQ):
                self._words[ARQ if cue.language == AR else AR][cue.term] = effect
        for cue, effect in self.listed:
            for language in range(READINGS):
                if cue.language in (language, ANY):
                    self._words[language][cue.term] = effect

    def _fitted(self, cue: CueTerm, effects: Mapping[str, Sequence[float]]) -> Cue:
        key = effect_key(cue)
        return _cue(cue.group, key, effects) if key in effects else self.groups[cue.group]

    def tag(self, group: str) -> Tag:
        return self.groups[group].tag

    def find(self, form: str, root: str, language: int) -> Cue:
        """A word's own cue, or else its root's."""
        words = self._words[language]
        cue = words.get(form)
        if cue is None and root is not form:
            cue = words.get(root)
        return NO_CUE if cue is None else cue
