"""Measure a model on a user's labels, and say what a fit to them gained."""

from collections.abc import Mapping

from ..fitting.adapt import LEAST_CHECKED_TEXTS, Fit
from ..fitting.agreement import MEASURES, Figures, agreement
from ..fitting.labelled import Labelled, check_labelled
from ..model.scorer import Scorer, load

_REVERSED_SPEARMAN = -0.1


def evaluate(rows: Labelled, scorer: Scorer | None = None) -> Figures:
    check_labelled(rows)
    scores = (scorer or load()).score(rows.texts)
    return agreement(rows, scores.intensity, scores.polarity, scores.coverage)


def figure_table(columns: Mapping[str, Figures]) -> str:
    """A row for each measure, aligned for a terminal."""
    lines = [" " * 12 + "".join(f"{title:>8}" for title in columns)] * any(columns)
    for name in MEASURES:
        values = (figures[name] for figures in columns.values())
        cells = ("-" if value is None else f"{value:.3f}" for value in values)
        lines.append(f"{name:<12}" + "".join(f"{cell:>8}" for cell in cells))
    return "\n".join(lines)


def fit_summary(fitted: Fit) -> str:
    if not fitted.held_out:
        return (
            f"Fitted with freedom {fitted.freedom:g}, unchecked: holding some texts out takes "
            f"at least {LEAST_CHECKED_TEXTS} different ones."
        )
    lines = [
        f"On {fitted.held_out:,} held-out rows:",
        figure_table({"before": fitted.before, "after": fitted.after}),
        f"Fitted to all rows with freedom {fitted.freedom:g}."
        if fitted.freedom
        else "No fit was applied, so the model is as it was. Label more rows, or set --freedom.",
    ]
    if fitted.reversed_words:
        lines.append(f"Reversed, as the labels use them: {', '.join(fitted.reversed_words)}.")
    if (fitted.before["spearman"] or 0) < _REVERSED_SPEARMAN:
        lines.append("The labels run against the model. If they were misread, give --classes.")
    return "\n".join(lines)
