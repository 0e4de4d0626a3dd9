"""The default model's figures beside VADER's, the published ones and our targets."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from typer import Option

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import LANGUAGES
from spacy_sentilex.engine.settings import LOOKUP
from spacy_sentilex.fitting import metrics
from spacy_sentilex.model.scorer import Scorer, open_model
from spacy_sentilex.model.store import Model

from ..assets import Assets, MissingAssetError
from ..command import run_command
from . import words
from .datasets import SENTENCE_SETS, TERM_SETS, Gold
from .tables import write_markdown

MEASURES = {
    "Kendall τ": metrics.kendall,
    "Pearson": metrics.pearson,
    "accuracy": metrics.accuracy,
    "macro F1": metrics.macro_f1,
    "weighted F1": metrics.weighted_f1,
}
_CORRELATIONS = ("Kendall τ", "Pearson")
_VADER_NEUTRAL = 0.05  # its authors' threshold


class Goal(NamedTuple):
    measure: str
    target: float
    published: str = ""


GOALS = {
    "General English terms": Goal("Kendall τ", 0.75, "0.704 ECNU; 0.345 LSIS"),
    "Mixed-polarity phrases": Goal("Kendall τ", 0.62, "0.523 ECNU; 0.422 LSIS"),
    "Arabic terms": Goal("Kendall τ", 0.63, "0.536 iLab-Edinburgh; 0.424 LSIS"),
    "SemEval-2015 terms": Goal("Kendall τ", 0.70, "0.452 LSIS"),
    "AfriSenti Algerian": Goal("weighted F1", 0.72, "0.70 a MARBERT system"),
    "Twifil": Goal("accuracy", 0.71, "0.805 DziriBERT"),
    "NArabizi": Goal("accuracy", 0.72),
    "V-reg English": Goal("Pearson", 0.78),
    "SST": Goal("Pearson", 0.58),
    "Amazon snippets": Goal("Pearson", 0.66),
    "TweetEval": Goal("Pearson", 0.57),
    "XLM-T French": Goal("macro F1", 0.60, "0.720 XLM-T"),
    "XLM-T Arabic": Goal("macro F1", 0.62, "0.677 XLM-T"),
}
_ALGERIAN = ("AfriSenti Algerian", "Twifil", "NArabizi")


def gold_sets(assets: Assets, split: str) -> dict[str, Gold]:
    """The sets that are at hand; a missing one is named with where to get it."""
    found = {}
    for name, read in (TERM_SETS | SENTENCE_SETS).items():
        try:
            found[name] = read(assets, split)
        except MissingAssetError as error:
            print(f"Skipping {name}: {error}")
    return {name: gold for name, gold in found.items() if gold.texts}


def predictions(model: Model, name: str, gold: Gold) -> Array:
    scores = Scorer(model).score(gold.texts)
    is_graded = GOALS[name].measure in _CORRELATIONS
    return scores.intensity if is_graded else metrics.classes_of(scores.polarity)


def figure(model: Model, name: str, gold: Gold) -> float:
    return MEASURES[GOALS[name].measure](np.array(gold.values), predictions(model, name, gold))


def _sentiment(model: Model, sets: dict[str, Gold]) -> Iterator[dict[str, Any]]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader = SentimentIntensityAnalyzer().polarity_scores
    for name, gold in sets.items():
        goal, values = GOALS[name], np.array(gold.values)
        measure, ours = MEASURES[goal.measure], predictions(model, name, gold)
        theirs = np.array([vader(text)["compound"] for text in gold.texts])
        if goal.measure not in _CORRELATIONS:
            theirs = np.sign(theirs) * (np.abs(theirs) >= _VADER_NEUTRAL)
        peer = measure(values, theirs)
        yield {
            "Set": name,
            "Items": len(values),
            "Measure": goal.measure,
            "Ours": measure(values, ours),
            "95% interval": metrics.interval(measure, values, ours),
            "Target": goal.target,
            "VADER": None if np.isnan(peer) else peer,
            "Published": goal.published,
        }


def _word_level(assets: Assets, model: Model, split: str) -> Iterator[dict[str, Any]]:
    def row(name: str, hits: Any, target: float | None, peers: str = "") -> dict[str, Any]:
        hits = np.array(hits, bool)
        spread = metrics.interval(metrics.accuracy, hits, np.ones_like(hits))
        return {
            "Measure": name,
            "Items": len(hits),
            "Ours": hits.mean().item(),
            "95% interval": spread,
            "Target": target,
            "Peers": peers,
        }

    def against_peers(hits: dict[str, Array]) -> tuple[float, str]:
        peers = {name: hits[name].mean().item() for name in ("Snowball", "ISRI")}
        return (1 + max(peers.values())) / 2, "; ".join(f"{v:.3f} {k}" for k, v in peers.items())

    yield row(
        "Transliteration, by word",
        [a == b for _, a, b in words.transliteration_pairs(assets, model, split)],
        0.76,
    )
    yield row(
        "Arabic or French, by word",
        [a == b for _, a, b in words.word_language_pairs(assets, model, split)],
        0.94,
    )
    stemmers, gold = words.stemmers(model), words.gold_stems(assets, split)
    hits = {name: words.stem_hits(stem, gold) for name, stem in stemmers.items()}
    yield row("QCRI segment, word less its clitics and endings", hits["base"], *against_peers(hits))
    yield row("QCRI segment, `token._.stem`", hits["stem"], *against_peers(hits))
    if split == "test":
        pairs = words.plural_pairs(assets)
        hits = {name: words.plural_hits(stem, pairs) for name, stem in stemmers.items()}
        yield row("Singular and plural share a stem", hits["stem"], *against_peers(hits))
    yield row("Same polarity in both scripts", words.script_agreement(assets, model, split), 0.85)


def _steps_off(model: Model, sets: dict[str, Gold]) -> Iterator[dict[str, Any]]:
    for off in ((), ("transliteration",), ("stem",), ("transliteration", "stem")):
        variant = replace(model, settings={"lookup": [step for step in LOOKUP if step not in off]})
        figures = {name: figure(variant, name, sets[name]) for name in _ALGERIAN if name in sets}
        yield {"Steps switched off": " and ".join(off) or "none", **figures}


def _calibration(model: Model, sets: dict[str, Gold]) -> Iterator[dict[str, Any]]:
    """How often people agree, by language, with an intensity near 0.8 or near 0.2."""
    classed = [
        gold
        for name, gold in sets.items()
        if name in SENTENCE_SETS and set(gold.values) <= {-1, 0, 1}
    ]
    scores = Scorer(model).score([text for gold in classed for text in gold.texts])
    values = np.concatenate([gold.values for gold in classed])
    for language in LANGUAGES:
        row: dict[str, Any] = {"Language": language}
        for centre, side, word in ((0.8, 1, "positive"), (0.2, -1, "negative")):
            near = (scores.language == language) & (np.abs(scores.intensity - centre) <= 0.05)
            row[f"Texts near {centre}"] = int(near.sum())
            row[f"Share labelled {word}"] = (
                (values[near] == side).mean().item() if near.any() else None
            )
        yield row


def _cell(value: Any) -> str:
    if isinstance(value, tuple):
        return " to ".join(map(_cell, value))
    return (
        ""
        if value is None
        else f"{value:.3f}"
        if isinstance(value, float)
        else f"{value:,}"
        if isinstance(value, int)
        else value
    )


def write_table(assets: Assets, name: str, rows: list[dict[str, Any]]) -> str:
    return write_markdown(
        assets.project, name, list(rows[0]), ([*map(_cell, row.values())] for row in rows)
    )


def evaluate(assets: Assets, model: Model, split: str) -> str:
    """Write output/metrics.json and a Markdown file for each table, and return the tables."""
    sets = gold_sets(assets, split)
    tables = {
        "metrics": list(_sentiment(model, sets)),
        "metrics-words": list(_word_level(assets, model, split)),
        "metrics-steps": list(_steps_off(model, sets)),
        "metrics-calibration": list(_calibration(model, sets)),
    }
    shown = "\n".join(write_table(assets, name, rows) for name, rows in tables.items())
    path = assets.project / "output" / "metrics.json"
    path.write_text(json.dumps({"split": split, **tables}, indent=2, ensure_ascii=False), "utf-8")
    return shown


def main(
    split: Annotated[
        Literal["dev", "test"], Option(help="Choose on dev; report on test.")
    ] = "test",
    model: Annotated[str | None, Option(help="A model folder. Default: the shipped one.")] = None,
) -> None:
    """Write the model's figures beside VADER's to output/."""
    print(evaluate(Assets(), open_model(model), split))


if __name__ == "__main__":
    run_command(main)
