"""What a user has set on a Doc, which the stages follow in place of their own findings."""

from .analysis import overlapping, terms_over
from .context.scopes import Forced, Range
from .records import Term


class Edit:
    """`value` for the words in a range of characters.

    `field` is `normalized`, `arabic`, `stem` or `language`, which take a string; `negated`; or
    `silent`.
    """

    def __init__(self, field: str, start: int, end: int, value: str | bool) -> None:
        self.field = field
        self.start = start
        self.end = end
        self.value = value


def by_word(
    edits: list[Edit], field: str, words: list[int], offsets: list[Range]
) -> dict[int, str]:
    """The values set for `field`, each on the first of `words` that its range overlaps."""
    wanted, values = set(words), {}
    for edit in edits:
        if edit.field == field:
            found = overlapping(offsets, edit.start, edit.end)
            inside = [index for index in range(found.start, found.end) if index in wanted]
            if inside:
                values[inside[0]] = str(edit.value)
    return values


def forced_by(
    edits: list[Edit], terms: list[Term], firsts: list[int], offsets: list[Range]
) -> Forced:
    forced = Forced()
    for edit in edits:
        held = terms_over(terms, firsts, overlapping(offsets, edit.start, edit.end))
        if held.start < held.end:
            if edit.field == "silent":
                forced.silent.append(held)
            elif edit.field == "negated":
                (forced.negated if edit.value else forced.affirmed).append(held)
    return forced
