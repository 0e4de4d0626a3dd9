"""Which of a workbook's sheets, or of a JSON object's lists, is the table."""

from collections.abc import Mapping

from ..errors import SentilexError
from .columns import Columns
from .content import Content
from .names import fold
from .options import ReadOptions


def choose_part(parts: Mapping[str, Content], kind: str, name: str, options: ReadOptions) -> str:
    """The part that the user named, or the only one that looks most like a table of texts.

    `kind` is "sheet" or "list", and `name` is the file's, for errors.
    """
    if (given := options.sheet) is not None:
        found = (
            [part for part in parts if part == given]
            or [part for part in parts if fold(part) == fold(given)]
            or [part for number, part in enumerate(parts, 1) if str(number) == given]
        )
        if len(found) != 1:
            raise SentilexError(
                f"{name}: there is no {kind} {given!r}. The {kind}s are "
                f"{', '.join(map(repr, parts))}. Choose one with --sheet."
            )
        return found[0]
    merits = {part: _merit(content, options.column) for part, content in parts.items()}
    best = max(merits.values())
    found = [part for part, merit in merits.items() if merit == best]
    if len(found) > 1 and parts[found[0]].sample:
        raise SentilexError(
            f"{name}: the {kind}s {' and '.join(map(repr, found))} could each be the table. "
            "Choose one with --sheet, or save it as a file of its own."
        )
    return found[0]


def _merit(content: Content, column: str | None) -> tuple[bool, float]:
    columns = Columns(content.header, content.sample)
    if column is not None:
        return bool(content.sample), bool(columns.by_name(column))
    if columns.by_role("term") and columns.by_role("score") and not columns.text():
        priority: int | None = 1  # a lexicon
    else:
        priority = columns.text_priority() if content.has_header else None
    return bool(content.sample), 1 / priority if priority else 0
