"""Pool labelled files and published resources into one set of counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ..errors import SentilexError
from ..files import Batch, ReadOptions, Table, open_table, parse_label, parse_number
from ..model.lexicon_file import read_entries
from . import resources
from .counts import TermCounts
from .markers import Markers
from .resources import CountRow, File, LabelledText, Rated

Classes = dict[str | float, str]


def _texts(label: str, path: File, encoding: str | None) -> Iterator[LabelledText]:
    return ((line, label) for line in resources.read_lines(path, encoding))


def _words(sign: float, path: File, encoding: str | None) -> Iterator[Rated]:
    return ((word, sign) for word in resources.word_list(path, encoding))


def _lexicon(path: File, encoding: str | None) -> Iterator[Rated]:
    entries = read_entries(path, ReadOptions(encoding))
    return zip(entries.terms, entries.weights[:, 0].tolist(), strict=True)


def _count_table(path: File, encoding: str | None) -> Iterator[CountRow]:
    with open_table(path, ReadOptions(encoding)) as table:
        term = table.find("term", option="a header of term, positive and negative")
        sides = [
            table.find("score", name, option="a header of term, positive and negative")
            for name in ("positive", "negative")
        ]
        for batch in table.batches(10_000):
            for position, text in enumerate(table.texts(batch, term)):
                up, down = (parse_number(batch.rows[position][side]) for side in sides)
                if up is None or down is None or min(up, down) < 0 or up % 1 or down % 1:
                    raise SentilexError(
                        f"{batch.where(position)}: the counts must be whole numbers, 0 or more."
                    )
                yield text, int(up), int(down)


CORPORA: dict[str, Callable[[File, str | None], Iterable[LabelledText]]] = {
    "positive-texts": partial(_texts, "positive"),
    "negative-texts": partial(_texts, "negative"),
    "sentiment140": resources.sentiment140,
    "semeval2013": resources.semeval2013,
    "astd": resources.astd,
    "artwitter": resources.artwitter,
}
LISTS: dict[str, Callable[[File, str | None], Iterable[Rated]]] = {
    "positive-words": partial(_words, 1.0),
    "negative-words": partial(_words, -1.0),
    "lexicon": _lexicon,
    "bing-liu": resources.bing_liu,
    "mpqa": resources.mpqa,
    "sentiwordnet": resources.sentiwordnet,
    "so-cal": resources.socal_entries,
    "labr": resources.labr_lexicon,
    "nrc-signs": resources.nrc_scores,
}
COUNT_TABLES: dict[str, Callable[[File, str | None], Iterable[CountRow]]] = {
    "counts": _count_table,
    "nrc": resources.nrc_counts,
}
KINDS = (*CORPORA, *LISTS, *COUNT_TABLES)


def split_resource(resource: str) -> tuple[str, str]:
    """The two halves of KIND=FILE."""
    kind, _, path = resource.partition("=")
    if kind not in KINDS or not path:
        raise SentilexError(
            f"{resource!r}: a resource is KIND=FILE, where KIND is one of {', '.join(KINDS)}."
        )
    return kind, path


def add_corpus(counts: TermCounts, labelled: Iterable[LabelledText]) -> str:
    """Count the texts, and say how many there were."""
    seen: Counter[str] = Counter()

    def tallied() -> Iterator[LabelledText]:
        for pair in labelled:
            seen[pair[1]] += 1
            yield pair

    counts.add_texts(tallied())
    return (
        f"{seen['positive']:,} positive and {seen['negative']:,} negative texts; "
        f"{seen['neutral']:,} of neither class left out"
    )


def add_resource(
    counts: TermCounts, kind: str, path: File, *, list_weight: int, encoding: str | None = None
) -> str:
    """Pool a file, and say what it held. A list's entry counts as `list_weight` occurrences."""
    split_resource(f"{kind}={path}")
    if kind in CORPORA:
        return add_corpus(counts, CORPORA[kind](path, encoding))
    if kind in LISTS:
        rated = LISTS[kind](path, encoding)
        rows = [(t, list_weight * (v > 0), list_weight * (v < 0)) for t, v in rated if v]
    else:
        rows = list(COUNT_TABLES[kind](path, encoding))
    left_out = counts.add_terms(rows)
    return (
        f"{len(rows) - left_out:,} entries; "
        f"{left_out:,} with punctuation, a link, a handle or a number left out"
    )


def label_classes(positive: Sequence[str], negative: Sequence[str]) -> Classes:
    """The class of each of a user's own labels."""
    up, down = set(map(_cell_key, positive)), set(map(_cell_key, negative))
    if bool(up) != bool(down) or up & down:
        raise SentilexError("Give both --positive-label and --negative-label, with unlike values.")
    return dict.fromkeys(up, "positive") | dict.fromkeys(down, "negative")


def labelled_rows(
    table: Table,
    batches: Iterable[Batch],
    label_column: str | None = None,
    classes: Classes | None = None,
) -> Iterator[LabelledText]:
    """The text and label of each row. A row with a blank label is neutral.

    With `classes`, from `label_classes`, every label that it lacks is neutral.
    """
    text, column = table.find("text"), table.find("label", label_column)
    for batch in batches:
        cells = table.texts(batch, column)
        labels: dict[str, str] = {}
        for cell in dict.fromkeys(cells):
            if classes:
                labels[cell] = classes.get(_cell_key(cell), "neutral")
            elif label := parse_label(cell.strip() or "neutral"):
                labels[cell] = label
            else:
                raise SentilexError(
                    f"{batch.where(cells.index(cell))}: the label {cell[:60]!r} is not positive, "
                    "negative or neutral. Say which are which with --positive-label and "
                    "--negative-label."
                )
        yield from zip(table.texts(batch, text), map(labels.__getitem__, cells), strict=True)


def _cell_key(cell: str) -> str | float:
    """A spreadsheet may write the label 1 as 1.0."""
    number = parse_number(cell)
    return cell.strip().casefold() if number is None else number


def marked_rows(table: Table, batches: Iterable[Batch], markers: Markers) -> Iterator[LabelledText]:
    """The text of each row, labelled by its emoticons or hashtags."""
    text = table.find("text")
    for batch in batches:
        yield from map(markers.label, table.texts(batch, text))
