"""Where a model and a user's labels disagree: by class, and text by text."""

from pathlib import Path
from typing import Any

import numpy as np

from ..engine.scoring.evidence import Evidence
from ..files import write_table
from ..fitting.labelled import Labelled
from ..fitting.metrics import CLASSES, classes_of
from ..model.scorer import Scorer, Scores

_TERMS_SHOWN = 5
_MISTAKE_COLUMNS = ("text", "label", "polarity", "intensity", "confidence", "strongest_terms")


def confusion(rows: Labelled, scores: Scores) -> dict[str, dict[str, int]]:
    """For each class of label, how many of its `rows` got each polarity in `scores`."""
    said = classes_of(scores.polarity)
    return {
        label: {
            name: int(((rows.classes == gold) & (said == own)).sum())
            for name, own in CLASSES.items()
        }
        for label, gold in CLASSES.items()
    }


def by_class(matrix: dict[str, dict[str, int]]) -> dict[str, dict[str, Any]]:
    """Precision, recall and rows from a confusion `matrix`. A share of no rows is None."""
    figures = {}
    for name, row in matrix.items():
        right, labelled, said = (
            row[name],
            sum(row.values()),
            sum(own[name] for own in matrix.values()),
        )
        figures[name] = {
            "precision": right / said if said else None,
            "recall": right / labelled if labelled else None,
            "rows": labelled,
        }
    return figures


def class_table(matrix: dict[str, dict[str, int]]) -> str:
    """A row for each class of label, aligned for a terminal."""
    titles = "precision", "recall", *(f"as {name}" for name in matrix)
    lines = [f"{'label':<12}" + "".join(f"{title:>13}" for title in titles)]
    for name, figures in by_class(matrix).items():
        shares = ("-" if figures[key] is None else f"{figures[key]:.3f}" for key in titles[:2])
        cells = *shares, *(f"{count:,}" for count in matrix[name].values())
        lines.append(f"{name:<12}" + "".join(f"{cell:>13}" for cell in cells))
    return "\n".join(lines)


def _strongest(evidence: list[Evidence]) -> str:
    items = sorted(evidence, key=lambda item: -abs(item["contribution"]))[:_TERMS_SHOWN]
    return "; ".join(f"{item['term']} {item['contribution']:+.2f}" for item in items)


def write_mistakes(rows: Labelled, scores: Scores, scorer: Scorer, path: str | Path) -> int:
    """Write the `rows` that `scorer` got wrong in `scores`, the surest first, and count them."""
    wrong = np.flatnonzero(classes_of(scores.polarity) != rows.classes)
    wrong = wrong[np.argsort(-scores.confidence[wrong], kind="stable")]
    names = {number: name for name, number in CLASSES.items()}
    evidence = scorer.score([rows.texts[row] for row in wrong], evidence=True).evidence or []
    with write_table(path, _MISTAKE_COLUMNS) as table:
        table.write(
            (
                rows.texts[row],
                names[rows.classes[row]],
                scores.polarity[row],
                round(float(scores.intensity[row]), 4),
                round(float(scores.confidence[row]), 3),
                _strongest(items),
            )
            for row, items in zip(wrong.tolist(), evidence, strict=True)
        )
    return len(wrong)
