"""A user's labelled texts, from a file or from lists, brought onto one scale."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..errors import SentilexError
from ..files import ReadOptions, Table, open_table
from ..files.cells import cell_text
from ..files.texts import as_texts
from .label_scales import Key, LabelOptions, label_key, read_scale

# A rating this near the middle of its scale is neutral: 3 stars, or 0.375 to 0.625.
NEUTRAL_SIGNED = 0.25
_FILE_DEFAULTS, _LABEL_DEFAULTS = ReadOptions(), LabelOptions()


@dataclass(frozen=True)
class Labelled:
    texts: list[str]
    signed: Array  # from -1, the most negative, to 1
    classes: Array  # -1, 0 or 1
    graded: bool  # whether the labels are ratings, which also say how strong a text is
    note: str = ""  # how the labels were read, and what was skipped

    def __len__(self) -> int:
        return len(self.texts)

    def select(self, rows: Array) -> "Labelled":
        texts = [self.texts[row] for row in rows.tolist()]
        return Labelled(texts, self.signed[rows], self.classes[rows], self.graded)


def check_labelled(rows: object) -> None:
    if not isinstance(rows, Labelled):
        raise SentilexError(
            f"Give labelled rows, not a {type(rows).__name__}. `read_labelled` makes them of a "
            "file, and `labelled` of texts and labels."
        )


def class_of(signed: Array | float) -> Array:
    return (np.sign(signed) * (np.abs(signed) >= NEUTRAL_SIGNED)).astype(int)


def _gather(rows: Iterable[tuple[str, object, str]], name: str, options: LabelOptions) -> Labelled:
    """Each row is a text, its label and its place."""
    ignored = {"", *map(label_key, options.ignore)}
    texts, keys, unlabelled, empty = [], [], 0, 0
    places: dict[Key, str] = {}
    for text, cell, place in rows:
        key = label_key(cell)
        if key in ignored:
            unlabelled += 1
        elif not text.strip():
            empty += 1
        else:
            texts.append(text)
            keys.append(key)
            places.setdefault(key, place)
    if not texts:
        raise SentilexError(f"{name}: no row has both a text and a label. Check the columns.")
    scale = read_scale(places, options)
    signed = np.array([scale.signed[key] for key in keys], float)
    classes = class_of(signed)
    negative, neutral, positive = np.bincount(classes + 1, minlength=3).tolist()
    note = (
        f"Read {len(texts):,} labels as {scale.description}: "
        f"{negative:,} negative, {neutral:,} neutral, {positive:,} positive."
        + f" Skipped {unlabelled:,} with no label." * (unlabelled > 0)
        + f" Skipped {empty:,} with no text." * (empty > 0)
    )
    return Labelled(texts, signed, classes, scale.graded, note)


def labelled(
    texts: Iterable[str | None], labels: Iterable[object], options: LabelOptions = _LABEL_DEFAULTS
) -> Labelled:
    """Pair texts with their labels, which are read as those of a file are."""
    items = as_texts(texts)
    cells: Sequence[object] = list(labels)
    if len(items) != len(cells):
        raise SentilexError(f"There are {len(items):,} texts but {len(cells):,} labels.")
    places = (f"label {position}" for position in range(len(cells)))
    return _gather(zip(items, cells, places, strict=True), "The labels", options)


def _label_column(table: Table, given: str | None) -> int:
    """Classes come before ratings. `find` passes over the columns that `sentilex score` added."""
    label = table.find("label", given, required=False)
    if label is None:
        rating = table.find("score", required=False, option="--label-column")
        return table.find("label") if rating is None else rating
    # With our other columns deleted, only a rating beside it shows that it may be our verdict.
    if given is None and table.columns[label] == "polarity":
        rating = table.find("score", required=False, option="--label-column")
        if rating is not None and "sentilex_polarity" not in table.columns:
            raise SentilexError(
                f"{table.name}: 'polarity' and {table.columns[rating]!r} could each be the label. "
                "Choose one with --label-column."
            )
    return label


def read_labelled(
    source: str | Path,
    labels: LabelOptions = _LABEL_DEFAULTS,
    options: ReadOptions = _FILE_DEFAULTS,
) -> Labelled:
    """Read a table with a text column and a column of classes or ratings."""
    with open_table(source, options) as table:
        text = table.find("text")
        label = _label_column(table, labels.column)
        if label == text:
            raise SentilexError(
                f"{table.name}: {table.columns[text]!r} cannot be both the text and the label. "
                "Choose with --column and --label-column."
            )
        rows = (
            (cell_text(row[text]), row[label], batch.where(position))
            for batch in table.batches(10_000)
            for position, row in enumerate(batch.rows)
        )
        found = _gather(rows, table.name, labels)
        return replace(found, note=f"Column {table.columns[label]!r}. {found.note}")
