"""The default model's figures beside VADER's and the published ones."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from typer import Option

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.settings import LOOKUP
from spacy_sentilex.engine.text.normalize import fold_term
from spacy_sentilex.fitting import metrics
from spacy_sentilex.model.scorer import Scorer, open_model
from spacy_sentilex.model.store import Model

from ..assets import Assets, MissingAssetError
from ..command import run_command
from ..model.labels import labels_by_term
from . import customers, words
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


class Benchmark(NamedTuple):
    measure: str
    published: str = ""


BENCHMARKS = {
    "General English terms": Benchmark("Kendall τ", "0.704 ECNU; 0.345 LSIS"),
    "Mixed-polarity phrases": Benchmark("Kendall τ", "0.523 ECNU; 0.422 LSIS"),
    "Arabic terms": Benchmark("Kendall τ", "0.536 iLab-Edinburgh; 0.424 LSIS"),
    "SemEval-2015 terms": Benchmark("Kendall τ", "0.452 LSIS"),
    "AfriSenti Algerian": Benchmark("weighted F1", "0.70 a MARBERT system"),
    "Twifil": Benchmark("accuracy", "0.805 DziriBERT"),
    "NArabizi": Benchmark("accuracy"),
    "V-reg English": Benchmark("Pearson"),
    "SST": Benchmark("Pearson"),
    "Amazon snippets": Benchmark("Pearson"),
    "TweetEval": Benchmark("Pearson"),
    "XLM-T French": Benchmark("macro F1", "0.720 XLM-T"),
    "XLM-T Arabic": Benchmark("macro F1", "0.677 XLM-T"),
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
    is_graded = BENCHMARKS[name].measure in _CORRELATIONS
    return scores.intensity if is_graded else metrics.classes_of(scores.polarity)


def figure(model: Model, name: str, gold: Gold) -> float:
    return MEASURES[BENCHMARKS[name].measure](np.array(gold.values), predictions(model, name, gold))


def _sentiment(model: Model, sets: dict[str, Gold]) -> Iterator[dict[str, Any]]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader = SentimentIntensityAnalyzer().polarity_scores
    for name, gold in sets.items():
        benchmark, values = BENCHMARKS[name], np.array(gold.values)
        measure, ours = MEASURES[benchmark.measure], predictions(model, name, gold)
        theirs = np.array([vader(text)["compound"] for text in gold.texts])
        if benchmark.measure not in _CORRELATIONS:
            theirs = np.sign(theirs) * (np.abs(theirs) >= _VADER_NEUTRAL)
        peer = measure(values, theirs)
        yield {
            "Set": name,
            "Items": len(values),
            "Measure": benchmark.measure,
            "Ours": measure(values, ours),
            "95% interval": metrics.interval(measure, values, ours),
            "VADER": None if np.isnan(peer) else peer,
            "Published": benchmark.published,
        }


def _word_level(assets: Assets, model: Model, split: str) -> Iterator[dict[str, Any]]:
    def row(name: str, hits: Any, peers: str = "") -> dict[str, Any]:
        hits = np.array(hits, bool)
        spread = metrics.interval(metrics.accuracy, hits, np.ones_like(hits))
        return {
            "Measure": name,
            "Items": len(hits),
            "Ours": hits.mean().item(),
            "95% interval": spread,
            "Peers": peers,
        }

    def against_peers(hits: dict[str, Array]) -> str:
        peers = {name: hits[name].mean().item() for name in ("Snowball", "ISRI")}
        return "; ".join(f"{v:.3f} {k}" for k, v in peers.items())

    yield row(
        "Transliteration, by word",
        [a == b for _, a, b in words.transliteration_pairs(assets, model, split)],
    )
    yield row(
        "Arabic or French, by word",
        [a == b for _, a, b in words.word_language_pairs(assets, model, split)],
    )
    stemmers, gold = words.stemmers(model), words.gold_stems(assets, split)
    hits = {name: words.stem_hits(stem, gold) for name, stem in stemmers.items()}
    yield row("QCRI segment, word less its clitics and endings", hits["base"], against_peers(hits))
    yield row("QCRI segment, `token._.stem`", hits["stem"], against_peers(hits))
    if split == "test":
        pairs = words.plural_pairs(assets)
        hits = {name: words.plural_hits(stem, pairs) for name, stem in stemmers.items()}
        yield row("Singular and plural share a stem", hits["stem"], against_peers(hits))
    yield row("Same polarity in both scripts", words.script_agreement(assets, model, split))


def _steps_off(model: Model, sets: dict[str, Gold]) -> Iterator[dict[str, Any]]:
    for off in ((), ("transliteration",), ("stem",), ("transliteration", "stem")):
        variant = replace(model, settings={"lookup": [step for step in LOOKUP if step not in off]})
        figures = {name: figure(variant, name, sets[name]) for name in _ALGERIAN if name in sets}
        yield {"Steps switched off": " and ".join(off) or "none", **figures}


def _unlisted_terms(
    assets: Assets, model: Model, sets: dict[str, Gold]
) -> Iterator[dict[str, Any]]:
    """τ apart for the terms that our own model-labelled lists rate, and for the rest."""
    folder = assets.project / "assets" / "labels"
    headers = {
        path.stem: path.read_text("utf-8").partition("\n")[0].split("\t")
        for path in folder.glob("*.tsv")
    }
    rated = {
        term
        for name, header in headers.items()
        if {"term", "valence"} <= set(header)
        for term in labels_by_term(assets, name)
    }
    for name in filter(sets.__contains__, TERM_SETS):
        values, ours = np.array(sets[name].values), predictions(model, name, sets[name])
        listed = np.array([fold_term(term) in rated for term in sets[name].texts])
        yield {
            "Set": name,
            "Terms that we list": int(listed.sum()),
            "τ on those": metrics.kendall(values[listed], ours[listed]),
            "Other terms": int((~listed).sum()),
            "τ on these": metrics.kendall(values[~listed], ours[~listed]),
        }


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
        "metrics-terms": list(_unlisted_terms(assets, model, sets)),
        "metrics-customers": list(customers.customer_rows(assets, model, split)),
        "metrics-cases": list(customers.case_rows(assets.project / "tests" / "cases", model)),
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
