"""Rerun SentiALG's experiment: a lexicon, a corpus annotated with it, and a grid of classifiers."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Option

from spacy_sentilex.building.annotation import (
    LABELS,
    SCRIPTS,
    Annotation,
    Controls,
    LabelledMessage,
    write_corpus,
)
from spacy_sentilex.building.classification import PAPER_VECTORS, VECTORS, Classifier, train_grid
from spacy_sentilex.building.expansion import expand_lexicon, train_word2vec, with_additions
from spacy_sentilex.building.grid import Labels, Performance, best, result_of, score_grid, split
from spacy_sentilex.building.learning import require_extra
from spacy_sentilex.building.pipeline_config import load_configured
from spacy_sentilex.building.resources import read_socal
from spacy_sentilex.building.translation import read_dictionary, translate_lexicon, write_translated
from spacy_sentilex.engine.languages import is_arabic_script
from spacy_sentilex.files.lines import write_lines
from spacy_sentilex.model.lexicon_file import read_entries, write_entries
from spacy_sentilex.model.scorer import Scorer, load

from ..assets import Assets
from ..command import run_command
from ..model.corpora import read_corpus
from .datasets import SENTENCE_SETS
from .overlap import overlapping
from .tables import markdown

CONFIG = "configs/sentialg.cfg"
# As in the paper (section 4.1).
CORPUS_SIZE = 8000
GOLD_SETS = {"arabic": "AfriSenti Algerian", "latin": "NArabizi"}
_SCRIPT_NAMES = {"arabic": "Arabic", "latin": "Arabizi"}
# The paper's best F1 on its internal and external test sets (section 5).
_PUBLISHED = {"arabic": (72, 68), "latin": (78, 66)}
_SOCAL = [f"so-cal/{part}_dictionary1.11.txt" for part in ("adj", "adv", "noun", "verb")]
_CONTROLS = {
    "--threshold 2": Controls(threshold=2),
    "--min-agreeing 2": Controls(min_agreeing=2),
    "--max-opposing 0": Controls(max_opposing=0),
    "--max-words 15": Controls(max_words=15),
}

Row = Sequence[str]


class Scored(NamedTuple):
    """A grid, and its results on one script's `internal`, `dev` and `test` sets."""

    grid: list[Classifier]
    results: dict[str, list[Performance]]

    def only(self, vectors: Iterable[str]) -> "Scored":
        rows = [row for row, cell in enumerate(self.grid) if cell.vectors in vectors]
        results = {name: [own[row] for row in rows] for name, own in self.results.items()}
        return Scored([self.grid[row] for row in rows], results)


def _dzner(assets: Assets) -> list[str]:
    files = (assets.text(f"dzner/{part}.txt").replace("\r", "") for part in ("Train", "Test"))
    sentences = (block.strip().split("\n") for text in files for block in text.split("\n\n"))
    return [" ".join(line.split("\t")[0] for line in lines) for lines in sentences]


def messages(assets: Assets) -> list[str]:
    """The texts to annotate, less those that overlap a dev or test set."""
    names = ("cotterell", "calyou", "dziriofn")
    texts = [message.text for name in names for message in read_corpus(assets, name)]
    texts += _dzner(assets)
    held_out = [
        text
        for name in GOLD_SETS.values()
        for part in ("dev", "test")
        for text in SENTENCE_SETS[name](assets, part).texts
    ]
    dropped = set(overlapping(texts, held_out))
    return [text for text in texts if text and text not in dropped]


def _two_classes(assets: Assets, name: str, part: str) -> Labels:
    gold = SENTENCE_SETS[name](assets, part)
    return {text: LABELS[value < 0] for text, value in zip(*gold, strict=True) if value}


def _percent(result: Performance) -> str:
    return f"{100 * result.accuracy:.1f} / {100 * result.f1:.1f}"


def _by_script(*columns: str) -> list[str]:
    return [f"{name}, {column}" for name in _SCRIPT_NAMES.values() for column in columns]


class SentialgExperiment:
    """Writes its tables to `output`, and its lexicons and corpora to a folder in it."""

    def __init__(self, assets: Assets, output: Path, say: Callable[[str], object] = print) -> None:
        require_extra()
        self._assets, self._output, self._say = assets, output, say
        self._folder = output / "sentialg"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._messages = messages(assets)
        self._gold = {
            script: {part: _two_classes(assets, name, part) for part in ("dev", "test")}
            for script, name in GOLD_SETS.items()
        }
        self._sizes: list[tuple[str, int, int | None]] = []

    def run(self, size: int = CORPUS_SIZE, expand: bool = True) -> None:
        scorers = self._lexicons(expand)
        paper, default = scorers["Translated lexicon"], load(lang="arq")
        self._annotation_table(scorers, default)
        self._sizes.append(("Messages to annotate", len(self._messages), 15_407_910))

        corpus = self._corpus("paper", paper, size)
        first: dict[str, Scored] = {}
        for script in SCRIPTS:
            first |= self._train([m for m in corpus if m.script == script], PAPER_VECTORS, False)
        self._grid_table("paper", first)
        # In one script, the two halves of the corpus can train one classifier.
        second = self._train(self._corpus("default", default, size), tuple(VECTORS), True)
        self._grid_table("default", second)

        sizes = [(name, f"{ours:,}", f"{n:,}" if n else "") for name, ours, n in self._sizes]
        self._table("resources", ["Resource", "Here", "Paper"], sizes)
        self._results_table(
            {
                "Paper's lexicon and rules": first,
                "Default model, paper's vectors": {
                    script: scored.only(PAPER_VECTORS) for script, scored in second.items()
                },
                "Default model, all vectors": second,
            }
        )

    def _table(self, name: str, header: Row, rows: Iterable[Row]) -> None:
        path, table = self._output / f"sentialg-{name}.md", markdown(header, rows)
        with write_lines(path) as write:
            write([table])
        self._say(f"{path}:\n{table}\n")

    def _lexicons(self, expand: bool) -> dict[str, Scorer]:
        english = read_socal(map(self._assets.path, _SOCAL))
        entries = translate_lexicon(english, read_dictionary())
        sound = [entry for entry in entries if not entry.suspect]
        arabic = sum(is_arabic_script(entry.term) for entry in entries)
        self._sizes += [
            ("SO-CAL terms", len(english), 6769),
            ("Of those, translated", len({w for entry in entries for w in entry.english}), 3968),
            ("Lexicon entries in Arabic script", arabic, 2390),
            ("Lexicon entries in Arabizi", len(entries) - arabic, 2483),
            ("Suspect entries", len(entries) - len(sound), None),
        ]
        whole, reviewed, grown = (
            self._folder / f"lexicon{kind}.tsv" for kind in ("", "-no-suspects", "-expanded")
        )
        write_translated(entries, whole)
        write_translated(sound, reviewed)
        paths = {"Translated lexicon": whole, "Less suspects": reviewed}
        if expand:
            seeds = read_entries(reviewed)
            added = expand_lexicon(seeds, train_word2vec(self._messages))
            write_entries(with_additions(seeds, added), grown)
            self._sizes.append(("Entries added by word2vec", len(added), None))
            paths["Less suspects, expanded"] = grown
        config = self._assets.project / CONFIG
        return {name: load_configured(config, path) for name, path in paths.items()}

    def _annotation_table(self, scorers: dict[str, Scorer], default: Scorer) -> None:
        """How many dev messages each way of annotating labels, and how many of those rightly."""
        ways = [(name, scorer, Controls()) for name, scorer in scorers.items()]
        name, paper, _ = ways[0]
        ways += [(f"{name}, `{option}`", paper, own) for option, own in _CONTROLS.items()]
        ways.append(("Default model", default, Controls()))
        ways += [(f"Default model, `{option}`", default, own) for option, own in _CONTROLS.items()]
        rows = []
        for name, scorer, controls in ways:
            row = [name]
            for gold in (sets["dev"] for sets in self._gold.values()):
                found = list(Annotation(scorer, controls).label(gold))
                right = result_of([gold[m.text] for m in found], [m.label for m in found]).accuracy
                row += f"{len(found) / len(gold):.0%}", f"{right:.0%}"
            rows.append(row)
        self._table("annotation", ["Annotated by", *_by_script("labelled", "right")], rows)

    def _corpus(self, run: str, scorer: Scorer, size: int) -> list[LabelledMessage]:
        corpus = Annotation(scorer, scripts=SCRIPTS).draw(self._messages, size)
        write_corpus(corpus, self._folder / f"corpus-{run}.jsonl")
        name = f"Corpus of the {run} run"
        if len(corpus) < size:
            self._say(f"A class is short, so all shrank equally: {len(corpus):,} of {size:,}.\n")
            name += " (all classes shrunk to the shortest)"
        self._sizes.append((name, len(corpus), CORPUS_SIZE))
        return corpus

    def _train(
        self, corpus: list[LabelledMessage], vectors: Sequence[str], transliterate: bool
    ) -> dict[str, Scored]:
        training: Labels = {}
        internal = {}
        for script in sorted({message.script for message in corpus}):
            own, internal[script] = split({m.text: m.label for m in corpus if m.script == script})
            training |= own
        grid = train_grid(training, vectors, transliterate=transliterate, letters=transliterate)
        scored = {}
        for script, held_out in internal.items():
            sets = {"internal": held_out, **self._gold[script]}
            scored[script] = Scored(grid, {n: score_grid(grid, gold) for n, gold in sets.items()})
        return scored

    def _grid_table(self, run: str, scored: dict[str, Scored]) -> None:
        columns = [scored[s].results[part] for s in SCRIPTS for part in ("internal", "test")]
        rows = [
            [cell.vectors, cell.method, *map(_percent, results)]
            for cell, *results in zip(scored[SCRIPTS[0]].grid, *columns, strict=True)
        ]
        header = ["Vectors", "Classifier", *_by_script("internal", "external")]
        self._table(f"grid-{run}", header, rows)

    def _results_table(self, runs: dict[str, dict[str, Scored]]) -> None:
        rows: list[Row] = []
        for script, name in _SCRIPT_NAMES.items():
            internal, external = (f"- / {f1}" for f1 in _PUBLISHED[script])
            rows.append([name, "Published", "", internal, "", external])
            for run, scored in runs.items():
                grid, results = scored[script]
                row = best(results)
                figures = (_percent(own[row]) for own in results.values())
                rows.append([name, run, f"{grid[row].vectors}, {grid[row].method}", *figures])
        header = ["Script", "Run", "Best on dev", "Internal", "Dev", "External test"]
        self._table("results", header, rows)


def main(
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")] = Path("output"),
    size: Annotated[int, Option(help="The size of each annotated corpus.")] = 8000,
    expand: Annotated[bool, Option(help="Also measure the word2vec expansion.")] = True,
) -> None:
    """Rerun SentiALG's experiment and write its tables."""
    SentialgExperiment(Assets(), output).run(size, expand)


if __name__ == "__main__":
    run_command(main)
