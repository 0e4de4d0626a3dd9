"""What a user has set on a Doc, which the stages follow in place of their own findings."""

from .analysis import overlapping, terms_over
from .context.scopes import Forced
from .ranges import Range
from .records import Term
from .text.normalize import fold_token
from .text.segment import tokens_of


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


def _is_elided(word: str) -> bool:
    return fold_token(word).endswith("'")


def by_word(
    edits: list[Edit], field: str, text: str, words: list[int], offsets: list[Range]
) -> dict[int, str]:
    """The values set for `field`, on those of `words` that each range overlaps.

    A language goes to them all. Any other value gives its first word to the first, and so on,
    except that a value for "j'aime" need not repeat the "j'".
    """
    wanted, values = set(words), {}
    for edit in edits:
        if edit.field == field:
            found, value = overlapping(offsets, edit.start, edit.end), str(edit.value)
            inside = [index for index in range(found.start, found.end) if index in wanted]
            if not inside and field == "normalized":  # a number or a mark may stand for a word
                inside = list(range(found.start, found.end))
            parts = [value] * len(inside) if field == "language" or not value else tokens_of(value)
            if not 0 < len(parts) <= len(inside):
                parts = value.split()  # one word may be given as "well-made"
            if 0 < len(parts) < len(inside) and not _is_elided(parts[0]):
                place = offsets[inside[0]]
                inside = inside[1:] if _is_elided(text[place.start : place.end]) else inside
            if field == "normalized" and value and 0 < len(parts) == len(inside):
                # spaCy cuts "don't" in two, and a value for "do" leaves the "n't" standing.
                rest = fold_token(text[edit.end : offsets[inside[-1]].end])
                if "'" in rest and not fold_token(parts[-1]).endswith(rest):
                    parts[-1] += rest
            for position in range(min(len(inside), len(parts))):
                values[inside[position]] = parts[position]
    return values


def forced_by(
    edits: list[Edit], terms: list[Term], firsts: list[int], offsets: list[Range]
) -> Forced:
    """Of two edits that disagree about a term, the later wins."""
    forced = Forced()
    affirmed: set[int] = set()
    for edit in edits[::-1]:
        held = terms_over(terms, firsts, overlapping(offsets, edit.start, edit.end))
        if held.start == held.end:
            continue
        if edit.field == "silent":
            forced.silent.append(held)
        elif edit.field == "negated" and edit.value:
            forced.negated += _without(held, affirmed)
        elif edit.field == "negated":
            forced.affirmed.append(held)
            affirmed.update(range(held.start, held.end))
    return forced


def _without(terms: Range, left_out: set[int]) -> list[Range]:
    pieces: list[Range] = []
    start = terms.start
    for index in range(terms.start, terms.end + 1):
        if index == terms.end or index in left_out:
            if start < index:
                pieces.append(Range(start, index))
            start = index + 1
    return pieces
