"""How well a model finds the polarity toward targets, and complaints by topic."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from spacy_sentilex.errors import SentilexError
from spacy_sentilex.model.scorer import Scorer, open_scorer

from ..assets import Assets
from ..command import run_command
from ..model.opinions import (
    HOTELS,
    HOTELS_FOLDER,
    Opinion,
    TopicLabels,
    categories,
    forsa_topics,
    opinions,
)
from .tables import write_markdown

_SIDES = {"negative": -1, "neutral": 0, "positive": 1}
# Each set's dev and test file. SemEval's train files, which no fit reads, are dev sets. The hotels
# have none: the fit reads theirs.
_FILES = {
    "SemEval-2014 restaurants": (
        "semeval2014-rest/Restaurants_Train_v2.xml",
        "semeval2014-rest/Restaurants_Test_Gold.xml",
    ),
    "SemEval-2014 laptops": (
        "semeval2014-laptop/Laptop_Train_v2.xml",
        "semeval2014-laptop/Laptops_Test_Gold.xml",
    ),
    "SemEval-2016 English": (
        "semeval2016-en-rest/ABSA16_Restaurants_Train_SB1_v2.xml",
        "semeval2016-en-rest/EN_REST_SB1_TEST.xml.gold",
    ),
    "SemEval-2016 French": (
        "semeval2016-fr/restaurants_french_train.xml",
        "semeval2016-fr/FR_REST_SB1_TEST.xml.gold",
    ),
    "MAMS": ("mams-atsa/val.xml", "mams-atsa/test.xml"),
}


def gold_files(assets: Assets, split: str) -> dict[str, bytes]:
    files = {name: assets.path(own[split == "test"]).read_bytes() for name, own in _FILES.items()}
    if split == "test":
        member = HOTELS_FOLDER + "AR_HOTE_SB1_TEST.xml.gold"
        files["SemEval-2016 Arabic"] = assets.member(HOTELS, member)
    return files


def target_accuracy(scorer: Scorer, gold: Sequence[Opinion]) -> tuple[float, float]:
    """That of the whole sentence's polarity, and that of the polarity toward the target."""
    right = []
    for row, analysis in zip(gold, scorer.analyse([row.text for row in gold]), strict=True):
        targets = scorer.targets_of(analysis)
        found = targets.score.polarity, targets.toward(row.start, row.end).polarity
        right.append([_SIDES[polarity] == row.side for polarity in found])
    whole, toward = np.mean(right, axis=0).tolist()
    return whole, toward


def topic_f1(scorer: Scorer, gold: Sequence[TopicLabels], counts: Callable[[int], bool]) -> float:
    """Over the (text, topic) pairs whose side `counts`."""
    found = scorer.score([row.text for row in gold], topics=True).topics or []
    said = {
        (n, t["topic"]) for n, own in enumerate(found) for t in own if counts(_SIDES[t["polarity"]])
    }
    meant = {(n, t) for n, row in enumerate(gold) for t, side in row.sides.items() if counts(side)}
    return 2 * len(said & meant) / (len(said) + len(meant))


def main(
    split: Annotated[str, Option(help="dev or test.")] = "test",
    model: Annotated[Path | None, Option(help="A model folder. Default: the shipped one.")] = None,
) -> None:
    """Write output/targets.md and output/topics.md; for the dev sets, with -dev in their names."""
    if split not in ("dev", "test"):
        raise SentilexError(f"--split is {split!r}; choose dev or test.")
    assets, ending = Assets(), "-dev" if split == "dev" else ""
    general, feedback = open_scorer(model), open_scorer(model, domain="feedback")
    files, rows = gold_files(assets, split), []
    for name, xml in sorted(files.items()):
        gold = opinions(xml)
        figures = *target_accuracy(general, gold), target_accuracy(feedback, gold)[1]
        rows.append([name, f"{len(gold):,}", *(f"{figure:.3f}" for figure in figures)])
    header = ["Accuracy", "Targets", "Whole sentence", "Toward the target", "As `feedback`"]
    print(write_markdown(assets.project, f"targets{ending}", header, rows))

    sets = {"forsa": forsa_topics(assets, split)}
    sets |= {name: categories(xml) for name, xml in sorted(files.items()) if "2016" in name}
    rows = []
    for name, labels in sets.items():
        scores = (
            topic_f1(feedback, labels, lambda _: True),
            topic_f1(feedback, labels, lambda side: side < 0),
        )
        rows.append([name, f"{len(labels):,}", *(f"{score:.3f}" for score in scores)])
    header = ["F1", "Texts", "Topics", "Complaints by topic"]
    print(write_markdown(assets.project, f"topics{ending}", header, rows))


if __name__ == "__main__":
    run_command(main)
