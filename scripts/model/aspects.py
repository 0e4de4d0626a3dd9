"""Fit a model's topics and target weights. `python -m scripts.model.aspects` redoes only that."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument

from spacy_sentilex.engine.scoring.topics import sign_keys
from spacy_sentilex.model import codec
from spacy_sentilex.model.aspects import StoredAspects, StoredTopics
from spacy_sentilex.model.store import Model, read_folder

from ..assets import Assets
from ..command import run_command
from .labels import read_labels

TOPICS = ("network", "price", "offer", "support", "delivery", "app", "product", "food", "premises")


def with_aspects(model: Model, assets: Assets) -> Model:
    named: dict[str, int] = {}
    rows = read_labels(assets, "topics")
    for row in sorted(rows, key=lambda row: row["language"]):
        engine = model.engine({"lang": row["language"]})
        words = engine.analyse(row["term"]).words
        sign = " ".join(sign_keys(engine.lexicon, word)[0] for word in words)
        named.setdefault(sign, TOPICS.index(row["topic"]))
    topics = StoredTopics(
        TOPICS,
        np.zeros(len(TOPICS), np.float32),
        list(named),
        np.array(list(named.values()), np.int8),
        np.ones(len(named), np.float32),
        np.ones(len(named), np.int8),
    )
    return replace(model, aspects=codec.encode(StoredAspects(topics)))


def main(folder: Annotated[Path, Argument()] = Path("spacy_sentilex/model/default")) -> None:
    """Fit the topics and target weights of the model in a folder anew."""
    with_aspects(read_folder(folder), Assets(for_shipping=True)).save(folder)
    print(f"Wrote {folder}.")


if __name__ == "__main__":
    run_command(main)
