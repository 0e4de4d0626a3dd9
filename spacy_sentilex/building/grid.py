"""Score a grid of classifiers on labelled sets, and choose one."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import SentilexError
from ..files import ReadOptions, open_table, parse_label, write_table
from ..fitting.duplicates import text_hashes
from ..fitting.metrics import accuracy, macro_f1
from .classification import Classifier, predict_all
from .learning import BATCH_ROWS

Labels = dict[str, str]  # by text

# Our choice for the internal test set.
HELD_OUT_SHARE = 0.1


class Performance(NamedTuple):
    accuracy: float
    f1: float  # the mean over the classes


def _class_named(name: str) -> str:
    """pandas writes 3 as 3.0 in a column that ever had a blank."""
    return parse_label(name) or re.sub(r"(?<=\d)\.0\Z", "", name.strip())


def read_labelled(
    path: str | Path, options: ReadOptions, label_column: str | None = None
) -> Labels:
    """Each distinct text once, so that none can be on both sides of a split."""
    labelled: Labels = {}
    with open_table(path, options) as table:
        text, label = table.find("text"), table.find("label", label_column)
        for batch in table.batches(BATCH_ROWS):
            cells = zip(table.texts(batch, text), table.texts(batch, label), strict=True)
            for position, (words, name) in enumerate(cells):
                if not name.strip():
                    raise SentilexError(
                        f"{batch.where(position)}: the label is empty. Fill it, or drop the row."
                    )
                labelled.setdefault(" ".join(words.split()), _class_named(name))
    if not labelled:
        raise SentilexError(f"{path} has no rows. Give a text and a label on each.")
    return labelled


def split(labelled: Labels, seed: int = 0) -> tuple[Labels, Labels]:
    """Texts to train on, and a seeded tenth of each class held out."""
    texts, classes = list(labelled), defaultdict(list)
    for row in text_hashes(texts, seed).argsort().tolist():
        classes[labelled[texts[row]]].append(texts[row])
    held_out: Labels = {}
    for label, own in classes.items():
        if len(own) < 2:
            raise SentilexError(
                f"Only one text has the label {label!r}; each needs two or more. Add texts, or "
                "name the right column with --label-column."
            )
        held_out |= dict.fromkeys(own[: max(round(HELD_OUT_SHARE * len(own)), 1)], label)
    return {text: label for text, label in labelled.items() if text not in held_out}, held_out


def result_of(gold: Sequence[str], predicted: Sequence[str]) -> Performance:
    arrays = np.array(gold), np.array(predicted)
    return Performance(accuracy(*arrays), macro_f1(*arrays))


def comparable(gold: Labels, training: Labels, name: str) -> Labels:
    """The texts that can test a classifier: those in its classes that it was not trained on."""
    labels = set(training.values())
    kept = {text: label for text, label in gold.items() if label in labels and text not in training}
    if not kept:
        raise SentilexError(
            f"{name} has nothing to test on. It needs texts that are not in the training file, "
            f"labelled {' or '.join(sorted(labels)[:5])}."
        )
    return kept


def score_grid(grid: Sequence[Classifier], gold: Labels) -> list[Performance]:
    texts = list(gold)
    starts = range(0, len(texts), BATCH_ROWS)
    batches = [predict_all(grid, texts[at : at + BATCH_ROWS]) for at in starts]
    return [
        result_of(list(gold.values()), [label for batch in own for label in batch])
        for own in zip(*batches, strict=True)
    ]


def best(results: Mapping[str, Sequence[Performance]]) -> int:
    """The place in the grid with the highest F1 on `dev`, or without one on `internal`."""
    return int(np.argmax([result.f1 for result in results.get("dev", results["internal"])]))


def write_results(
    grid: Sequence[Classifier],
    results: Mapping[str, Sequence[Performance]],
    path: str | Path | None,
) -> None:
    columns = [f"{name}_{measure}" for name in results for measure in Performance._fields]
    with write_table(path, ["vectors", "classifier", *columns]) as table:
        table.write(
            (cell.vectors, cell.method, *(round(value, 4) for result in own for value in result))
            for cell, *own in zip(grid, *results.values(), strict=True)
        )
