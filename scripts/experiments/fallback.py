"""What the hit-count fallback adds: on hidden rated words, and on the gold sets."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, NamedTuple
from zlib import crc32

import numpy as np
from typer import Option

from spacy_sentilex.arrays import Array
from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files import atomic_path
from spacy_sentilex.fitting import metrics
from spacy_sentilex.fitting.regression import letter_features
from spacy_sentilex.hits import Orientation, Orienter, build_index
from spacy_sentilex.hits.picking import pick_seeds
from spacy_sentilex.hits.revision import blend
from spacy_sentilex.model.parts import StoredLexicon
from spacy_sentilex.model.scorer import Scorer, Scores, load

from ..assets import Assets
from ..command import run_command
from ..model.corpora import read_corpus
from ..model.labels import labels_by_term
from ..model.lexicon import fit_guess
from .datasets import SENTENCE_SETS, TERM_SETS
from .tables import markdown

TEXT_CORPORA = ("sentiment140", "cotterell", "calyou", "dziriofn")
# Each list of model-labelled words, and its language.
RATED_WORDS = {
    "English": ("words-english", "en"),
    "French": ("words-french", "fr"),
    "Arabic": ("words-general-arabic", "ar"),
    "Algerian, Arabic script": ("words-algerian-arabic-script", "arq"),
    "Algerian, Latin script": ("words-algerian-latin-script", "arq"),
}
# Which fifth is hidden. The constants and the seeds were chosen on dev.
_FIFTHS = {"test": 0, "dev": 1}
# The default of `sentilex seeds`.
_PICKED_SEEDS = 20
_LEAST_WORDS = 30  # for a τ worth printing
Row = Sequence[object]


class Hidden(NamedTuple):
    language: str
    words: list[str]
    ratings: Array
    guesses: Array


def hide_words(assets: Assets, split: str) -> dict[str, Hidden]:
    """A fifth of each list, with the guess of a letter model that was fitted to the rest."""
    hidden: dict[str, dict[str, float]] = {name: {} for name in RATED_WORDS}
    kept = []
    for name, (labels, _) in RATED_WORDS.items():
        for word, row in labels_by_term(assets, labels).items():
            # By hash, so that a word in two lists is hidden from both.
            if crc32(word.encode()) % 5 != _FIFTHS[split]:
                kept.append((word, float(row["valence"])))
            elif " " not in word:
                hidden[name][word] = float(row["valence"])
    words, ratings = zip(*kept, strict=True)
    weights = fit_guess(words, ratings)
    return {
        name: Hidden(
            RATED_WORDS[name][1],
            list(own),
            np.array([*own.values()]),
            letter_features(list(own)) @ weights,
        )
        for name, own in hidden.items()
    }


def _orientations(orienter: Orienter, hidden: Hidden) -> list[Orientation]:
    return [found or Orientation() for found in orienter.orient(hidden.words, hidden.language)]


def hidden_rows(index: Path, lists: dict[str, Hidden]) -> Iterator[Row]:
    yield "Hidden words", "Which", "Words", "Fallback", "Letter guess", "Together"
    orienter = Orienter(index)
    for name, hidden in lists.items():
        found = _orientations(orienter, hidden)
        valences = np.array([each.valence for each in found])
        columns = valences, hidden.guesses, np.array(list(map(blend, hidden.guesses, found)))
        answered = np.array([each.confidence > 0 for each in found])
        for which, rows in {"all": np.ones_like(answered), "with enough hits": answered}.items():
            if rows.sum() >= _LEAST_WORDS:
                taus = (metrics.kendall(hidden.ratings[rows], column[rows]) for column in columns)
                yield name, which, f"{rows.sum():,}", *taus


def _picked(texts: list[str], lists: dict[str, Hidden]) -> dict[str, dict[str, list[str]]]:
    """Seeds picked by a model that lacks the hidden words."""
    model, hidden = load().model, {word for own in lists.values() for word in own.words}
    entries = model.lexicon.entries
    kept = entries.select([row for row, term in enumerate(entries.terms) if term not in hidden])
    seeds: dict[str, dict[str, list[str]]] = {}
    for pick in pick_seeds(
        replace(model, lexicon=StoredLexicon(kept)).engine(), texts, _PICKED_SEEDS
    ):
        seeds.setdefault(pick.language, {}).setdefault(pick.polarity, []).append(pick.seed)
    return seeds


def seed_rows(index: Path, lists: dict[str, Hidden], texts: list[str]) -> Iterator[Row]:
    yield "Seeds and formula", *lists
    choices: dict[str, dict[str, object]] = {
        "The paper's seeds, eq. 5": {"seeds": "lsis", "formula": "eq5"},
        "The paper's seeds": {"seeds": "lsis"},
        "Default seeds, eq. 5": {"formula": "eq5"},
        "Default seeds": {},
        "Seeds from `sentilex seeds`": {"seeds": _picked(texts, lists)},
    }
    for name, config in choices.items():
        orienter = Orienter({"location": index, **config})
        valences = ([o.valence for o in _orientations(orienter, own)] for own in lists.values())
        ratings = (own.ratings for own in lists.values())
        yield name, *map(metrics.kendall, ratings, map(np.array, valences))


def _figures(name: str, gold: Array, scores: Scores) -> dict[str, float]:
    if name in TERM_SETS:
        return {"Kendall τ": metrics.kendall(gold, scores.intensity)}
    if not set(gold.tolist()) <= {-1, 0, 1}:
        return {"Pearson r": metrics.pearson(gold, scores.intensity)}
    classes = metrics.classes_of(scores.polarity)
    return {
        "accuracy": metrics.accuracy(gold, classes),
        "macro F1": metrics.macro_f1(gold, classes),
        "weighted F1": metrics.weighted_f1(gold, classes),
    }


def gold_rows(assets: Assets, split: str, plain: Scorer, revised: Scorer) -> Iterator[Row]:
    yield "Set", "Texts changed", "Measure", "Without", "With", "Change"
    for name, read in (TERM_SETS | SENTENCE_SETS).items():
        texts, values = read(assets, split)
        if texts:
            both = plain.score(texts), revised.score(texts)
            changed = f"{np.sum(both[0].raw != both[1].raw):,} of {len(texts):,}"
            before, after = (_figures(name, np.array(values), scores) for scores in both)
            for measure, figure in before.items():
                change = f"{after[measure] - figure:+.4f}"
                yield name, changed, measure, figure, after[measure], change


def _cell(value: object) -> str:
    return f"{value:.3f}".replace("nan", "too few hits") if isinstance(value, float) else str(value)


def _markdown(rows: Iterator[Row]) -> str:
    header, *body = (list(map(_cell, row)) for row in rows)
    return markdown(header, body) + "\n"


def run_experiment(assets: Assets, split: str, folder: Path) -> Iterator[Path]:
    """Write three tables, and yield their paths."""
    if split not in _FIFTHS:
        raise SentilexError(f"split is {split!r}; choose from {tuple(_FIFTHS)}.")
    texts = [message.text for name in TEXT_CORPORA for message in read_corpus(assets, name)]
    lists = hide_words(assets, split)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        build_index(texts, index := Path(scratch, "hits.db"))
        tables = {
            "hidden": hidden_rows(index, lists),
            "seeds": seed_rows(index, lists, texts),
            "sets": gold_rows(assets, split, load(), load(fallback=index)),
        }
        for name, rows in tables.items():
            with atomic_path(path := folder / f"fallback-{name}.md") as partial:
                partial.write_text(_markdown(rows), encoding="utf-8")
            yield path


def main(
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")] = Path("output"),
    split: Annotated[
        Literal["dev", "test"], Option(help="Choose on dev; report on test.")
    ] = "test",
) -> None:
    """Measure what the fallback adds."""
    for path in run_experiment(Assets(), split, output):
        print(path.read_text(encoding="utf-8"))


if __name__ == "__main__":
    run_command(main)
