"""The model on real customer comments, and on the kinds of text that a word list misreads."""

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.settings import DOMAINS
from spacy_sentilex.fitting import metrics
from spacy_sentilex.model.scorer import Scorer
from spacy_sentilex.model.store import Model

from ..assets import Assets
from ..model.labels import read_labels
from .datasets import CUSTOMER_SETS

_CONFIDENCE_BINS = 10  # the usual number
_SYLLABLES = ("bou", "ken", "ma", "dji", "ra", "zou", "chi", "lef", "ta", "gha", "ni", "ser")


def calibration_error(confidence: Array, right: Array) -> float:
    """The expected gap between confidence and accuracy, over bins of equal width."""
    bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def _in(model: Model, domain: str) -> Scorer:
    return Scorer(replace(model, settings={**model.settings, "domain": domain}))


def customer_rows(assets: Assets, model: Model, split: str) -> Iterator[dict[str, Any]]:
    """A row for each measure, with a column for each domain."""
    texts, values = CUSTOMER_SETS["forsa"](assets, split)
    accounts, sides = CUSTOMER_SETS["Services Publics+"](assets, split)
    gold, columns = np.array(values), {}
    for domain in DOMAINS:
        scorer = _in(model, domain)
        scores = scorer.score(texts)
        said = metrics.classes_of(scores.polarity)
        right = said == gold
        columns[domain] = {
            f"`forsa`, {len(texts):,} comments: macro F1": metrics.macro_f1(gold, said),
            "Its 95% interval": metrics.interval(metrics.macro_f1, gold, said),
            "Accuracy": float(right.mean()),
            "Largest error in a class's share": max(
                abs(float((said == own).mean() - (gold == own).mean())) for own in (-1, 0, 1)
            ),
            "Mean `confidence`": float(scores.confidence.mean()),
            "Expected calibration error": calibration_error(scores.confidence, right),
            "Polarities changed by a listed name put first": _changed(
                scorer, texts, _listed(assets)
            ),
            "The same, by a made-up one": _changed(scorer, texts, _made_up()),
        }
        if accounts:
            found = scorer.score(accounts)
            name = f"Services Publics+, {len(accounts):,} accounts: two-class accuracy"
            columns[domain][name] = float((np.sign(found.raw) == sides).mean())
            said = metrics.classes_of(found.polarity)
            columns[domain]["The same, with `neutral` as wrong"] = float((said == sides).mean())
    for measure in columns[DOMAINS[0]]:
        yield {"Measure": measure} | {f"`{domain}`": columns[domain][measure] for domain in DOMAINS}


def _listed(assets: Assets) -> list[str]:
    """Full names from our own list of given and family names, each in one script."""
    terms = [row["term"] for row in read_labels(assets, "given-names")]
    draw, scripts = (
        random.Random(0),
        [[t for t in terms if t.isascii() == own] for own in (True, False)],
    )
    return [" ".join(draw.sample(draw.choice(scripts), 2)).title() for _ in range(500)]


def _made_up() -> list[str]:
    draw = random.Random(0)
    return [
        " ".join("".join(draw.sample(_SYLLABLES, 3)) for _ in range(2)).title() for _ in range(500)
    ]


def _changed(scorer: Scorer, texts: list[str], names: list[str]) -> float:
    tagged = [f"{names[row % len(names)]} {text}" for row, text in enumerate(texts)]
    return float((scorer.score(tagged).polarity != scorer.score(texts).polarity).mean())


def meets(scorer: Scorer, texts: list[str], expect: str) -> list[bool]:
    """Whether each text of a case gets what is expected; docs/model.md lists the expectations."""
    scores = scorer.score(texts)
    together = {
        "same": np.ptp(scores.intensity) < 1e-9,
        "same-polarity": len(set(scores.polarity)) == 1,
        "rising": (np.diff(scores.intensity) > 0).all(),
    }
    if expect in together:
        return [bool(together[expect])] * len(texts)
    wanted = expect.removeprefix("not-")
    return [(polarity == wanted) == (wanted == expect) for polarity in scores.polarity]


def case_rows(folder: Path, model: Model) -> Iterator[dict[str, Any]]:
    scorers = {domain: _in(model, domain) for domain in DOMAINS}
    for path in sorted(folder.glob("*.jsonl")):
        cases = map(json.loads, path.read_text("utf-8").splitlines())
        found = [
            met
            for case in cases
            for met in meets(scorers[case.get("domain", "general")], case["texts"], case["expect"])
        ]
        yield {"Cases": f"`{path.stem}`", "Texts": len(found), "Right": float(np.mean(found))}
