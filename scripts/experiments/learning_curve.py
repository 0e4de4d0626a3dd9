"""What fitting to more and more of a user's labels gains, beside a classifier on the same rows."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np
from typer import Option

from spacy_sentilex.arrays import Array
from spacy_sentilex.fitting import metrics
from spacy_sentilex.fitting.adapt import fit
from spacy_sentilex.fitting.duplicates import text_hashes
from spacy_sentilex.fitting.labelled import Labelled, labelled
from spacy_sentilex.model.scorer import Scorer, load, open_model

from ..assets import Assets
from ..command import run_command
from ..model.default import DefaultBuild
from .datasets import CUSTOMER_SETS, twifil
from .tables import markdown, save_markdown

CURVE_ROWS = (100, 500, 2000)  # our choice: what one person labels in minutes, an hour, a day
_DEV_ROWS = 2000  # about the size of the test split
HEADER = ("Set and measure", "Labelled rows", "`sentilex fit`", "Letter TF-IDF and SVM")


def twifil_parts(assets: Assets, split: str) -> tuple[Labelled, Labelled]:
    """Rows to fit on, and rows to measure on, with no text in both. Dev is cut from train."""
    train = labelled(*twifil(assets, "dev"))
    hashes = text_hashes(train.texts)
    if split == "test":
        measured = labelled(*twifil(assets, "test"))
    else:
        measured = train.select(np.argsort(hashes)[:_DEV_ROWS])
    return train.select(np.flatnonzero(~np.isin(hashes, text_hashes(measured.texts)))), measured


def baseline(train: Labelled, texts: list[str]) -> Array:
    """The classes that a linear SVM on TF-IDF of letter n-grams gives to `texts`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    classifier = make_pipeline(letters, LinearSVC(C=0.5, class_weight="balanced", random_state=0))
    return classifier.fit(train.texts, train.classes).predict(texts)


def learning_curve(
    start: Scorer,
    train: Labelled,
    measured: Labelled,
    measure: metrics.Measure,
    seeds: int,
    sizes: Sequence[int] = CURVE_ROWS,
) -> Iterator[list[str]]:
    """For each size: it, and our mean figure and the baseline's over random draws."""

    def figure(scorer: Scorer) -> float:
        return measure(measured.classes, metrics.classes_of(scorer.score(measured.texts).polarity))

    yield ["0", f"{figure(start):.3f}", ""]
    for size in (*(size for size in sizes if size < len(train)), len(train)):
        orders = (np.random.default_rng(seed).permutation(len(train)) for seed in range(seeds))
        draws = [train.select(order[:size]) for order in orders][
            : 1 if size == len(train) else seeds
        ]
        ours = np.mean([figure(fit(draw, start).scorer) for draw in draws])
        theirs = np.mean([measure(measured.classes, baseline(d, measured.texts)) for d in draws])
        yield [f"{size:,}", f"{ours:.3f}", f"{theirs:.3f}"]


def main(
    seeds: Annotated[int, Option(min=1, help="Random draws of each size.")] = 3,
    dev: Annotated[bool, Option("--dev", help="Measure on dev rows, and write no file.")] = False,
    unseen: Annotated[
        str | None, Option(help="A model that was not fitted on forsa. Default: build one.")
    ] = None,
) -> None:
    """Write the learning curves on Twifil and forsa to output/learning-curve.md."""
    assets, split = Assets(), "dev" if dev else "test"
    forsa = [labelled(*CUSTOMER_SETS["forsa"](assets, part)) for part in ("train", split)]
    if unseen is None:
        model = DefaultBuild(Assets(for_shipping=True)).model(without=("forsa", "forsa-arabizi"))
    else:
        model = open_model(unseen)
    curves = {
        "Twifil, accuracy": learning_curve(
            load(), *twifil_parts(assets, split), metrics.accuracy, seeds
        ),
        "`forsa`, macro F1": learning_curve(
            Scorer(model), forsa[0], forsa[1], metrics.macro_f1, seeds
        ),
    }
    table = markdown(HEADER, ([name, *row] for name, rows in curves.items() for row in rows))
    print(table if dev else save_markdown(assets.project, "learning-curve", table))


if __name__ == "__main__":
    run_command(main)
