"""What fitting to more and more of a user's labels gains, measured on Twifil."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from typer import Option

from spacy_sentilex.evaluation.labelled import evaluate
from spacy_sentilex.fitting.adapt import fit
from spacy_sentilex.fitting.agreement import MEASURES, Figures
from spacy_sentilex.fitting.duplicates import text_hashes
from spacy_sentilex.fitting.labelled import Labelled, labelled
from spacy_sentilex.model.scorer import load

from ..assets import Assets
from ..command import run_command
from .datasets import twifil
from .tables import markdown, save_markdown

CURVE_ROWS = (100, 500, 2000)  # our choice: what one person labels in minutes, an hour, a day
_DEV_ROWS = 2000  # about the size of the test split
_TITLES = "Macro F1", "Weighted F1", "Accuracy", "Kendall τ", "Spearman ρ", "Coverage"


def twifil_parts(assets: Assets, split: str) -> tuple[Labelled, Labelled]:
    """Rows to fit on, and rows to measure on, with no text in both. Dev is cut from train."""
    train = labelled(*twifil(assets, "dev"))
    hashes = text_hashes(train.texts)
    if split == "test":
        measured = labelled(*twifil(assets, "test"))
    else:
        measured = train.select(np.argsort(hashes)[:_DEV_ROWS])
    return train.select(np.flatnonzero(~np.isin(hashes, text_hashes(measured.texts)))), measured


def _summary(runs: Sequence[Figures], name: str) -> str:
    values = np.array([run[name] for run in runs], float)
    return f"{values.mean():.3f}" + (f" ± {values.std(ddof=1):.3f}" if len(runs) > 1 else "")


def learning_curve(
    train: Labelled, measured: Labelled, seeds: int, sizes: Sequence[int] = CURVE_ROWS
) -> str:
    """A Markdown table: the mean and standard deviation over random draws of each size."""
    start = load()
    runs: dict[int, Sequence[Figures]] = {0: [evaluate(measured, start)]}
    freedoms = {0: "-"}
    for size in (*(size for size in sizes if size < len(train)), len(train)):
        orders = (np.random.default_rng(seed).permutation(len(train)) for seed in range(seeds))
        draws = [order[:size] for order in orders][: 1 if size == len(train) else seeds]
        fits = (fit(train.select(draw), start) for draw in draws)
        chosen, runs[size] = zip(
            *((f.freedom, evaluate(measured, f.scorer)) for f in fits), strict=True
        )
        freedoms[size] = ", ".join(f"{freedom:g}" for freedom in sorted(set(chosen)))
    rows = (
        [f"{size:,}", str(len(found)), freedoms[size], *(_summary(found, m) for m in MEASURES)]
        for size, found in runs.items()
    )
    return markdown(["Labelled rows", "Draws", "Freedom chosen", *_TITLES], rows)


def main(
    seeds: Annotated[int, Option(min=1, help="Random draws of each size.")] = 5,
    dev: Annotated[
        bool, Option("--dev", help="Measure on a part of the train split, and write no file.")
    ] = False,
) -> None:
    """Write the learning curve on Twifil to output/learning-curve.md."""
    assets = Assets()
    table = learning_curve(*twifil_parts(assets, "dev" if dev else "test"), seeds)
    print(table if dev else save_markdown(assets.project, "learning-curve", table))


if __name__ == "__main__":
    run_command(main)
