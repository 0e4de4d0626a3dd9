"""Time each interface beside its peer, and write output/speed.md.

    python -m benchmarks.speed [--runs N] [--interpreted PATH] [--distilbert PYTHON]

Needs the data (`spacy project run assets`), the `evaluate` extra and Linux. Each figure is the
median of fresh processes, pinned to one core, that take turns. PYTHON is an interpreter with
torch and transformers. It is kept apart because spaCy imports torch wherever it finds it.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from scripts.assets import Assets
from scripts.experiments.datasets import narabizi_sentences
from scripts.experiments.tables import write_markdown
from scripts.model.corpora import READERS, goemotions
from scripts.model.reviews import forsa_rows

from . import synthetic
from .commands import cell, medians, timed

ROOT = Path(__file__).resolve().parent.parent
CONTENDERS = str(ROOT / "benchmarks" / "contenders.py")
ENGLISH, FORSA, ARABIZI = "English tweets", "`forsa` comments", "Arabizi comments"


class Comparison(NamedTuple):
    label: str
    ours: str  # a tool of contenders.py, as is the next
    peer: str
    texts: str
    size: int = 10_000
    as_time: bool = False  # the ratio is of times, and not of speeds


def in_both(label, ours, peer, as_time=False):
    return [Comparison(label, ours, peer, texts, as_time=as_time) for texts in (ENGLISH, FORSA)]


COMPARISONS = [
    Comparison("Bulk against VADER", "bulk", "vader", ENGLISH),
    Comparison("Bulk against VADER", "bulk", "vader", ENGLISH, 100_000),
    Comparison("Bulk against VADER", "bulk", "vader", FORSA),
    Comparison("Bulk against VADER", "bulk", "vader", ARABIZI),
    *in_both("`scorer(text)` in a loop, against VADER", "loop", "vader"),
    *in_both("`nlp(text)` against asent", "scorer-call", "asent-call"),
    *in_both("Reading five attributes of each token, against asent", "tokens-pipe", "asent-pipe"),
    *in_both("All components over the blank pipeline", "all-pipe", "blank-pipe", as_time=True),
    *in_both("Bulk with topics over bulk without", "bulk-topics", "bulk", as_time=True),
]
INTERPRETED = Comparison(
    "Bulk, interpreted, against VADER", "interpreted", "vader", ENGLISH, 100_000
)
DISTILBERT = Comparison("Bulk against DistilBERT (SST-2)", "bulk", "distilbert", ENGLISH, 1000)
LOADS = {"load": "`load()` and its first text", "add-pipe": "`add_pipe` and its first text"}


def text_sets():
    """Distinct real texts. The model was built without the Arabizi ones."""
    assets = Assets(ROOT)
    english = [m.text for m in READERS["sentiment140"](assets)]
    # A few tweets are repeats, so comments make up the hundred thousand.
    english = list(dict.fromkeys(english + [m.text for m in goemotions(assets, "dev")]))[:100_000]
    sentences = "\n\n".join(assets.text(f"dzner/{part}.txt") for part in ("Train", "Test"))
    algerian = [re.sub(r"\t.*\n?", " ", block).strip() for block in sentences.split("\n\n")]
    algerian = sorted({*algerian, *(s.text for s in narabizi_sentences(assets, "dev"))} - {""})
    sets = {
        ENGLISH: english,
        FORSA: [row["text"] for row in forsa_rows(assets, "train")],
        ARABIZI: [text for text in algerian if not re.search("[ء-ي]", text)],
    }
    for texts in sets.values():
        random.Random(0).shuffle(texts)
    return sets


class Bench:
    """`given` are the command's options. Inputs and outputs go in the folder `scratch`."""

    def __init__(self, given, scratch):
        self.given, self.scratch, self.sets = given, scratch, text_sets()

    def contender(self, tool, *arguments):
        python, environment, other = sys.executable, dict(os.environ), self.given.interpreted
        if tool == "distilbert":
            python = self.given.distilbert
        elif tool == "interpreted" and other.is_dir():
            environment["PYTHONPATH"] = str(other)
        elif tool == "interpreted":
            python, environment["PYTHONPATH"] = other, ""
        command = [python, CONTENDERS, tool, *arguments]
        done = subprocess.run(command, stdout=subprocess.PIPE, env=environment)
        if done.returncode:
            sys.exit(f"error: {tool} could not be timed.")
        return json.loads(done.stdout)

    def compare(self, row):
        texts, path = self.sets[row.texts][: row.size][: self.given.most], self.scratch / "in.json"
        path.write_text(json.dumps(texts))
        tools = row.ours, row.peer
        ours, peer = medians(
            [self.contender(tool, path) for tool in tools] for _ in range(self.given.runs)
        )
        ratio = f"{ours / peer:.2f} times as long" if row.as_time else as_fast(ours, peer)
        rates = (f"{len(texts) / seconds:,.0f} texts/s" for seconds in (ours, peer))
        return row.label, f"{len(texts):,} {row.texts}", *rates, ratio

    def command(self):
        rows, source, target = self.given.most, self.scratch / "in.csv", self.scratch / "out.csv"
        synthetic.write(source, rows)
        commands = (
            ("-P", "-m", "spacy_sentilex", "score", source, "-o", target),
            (CONTENDERS, "vader-csv", source, target),
        )
        runs = [[timed(*command) for command in commands] for _ in range(self.given.runs)]
        ours, peer = map(medians, zip(*runs, strict=True))
        label, texts = "`sentilex score` against csv and VADER", f"{rows:,} synthetic English rows"
        return label, texts, cell(*ours), cell(*peer), as_fast(ours[0], peer[0])

    def rows(self):
        yield from map(self.compare, COMPARISONS)
        yield self.command()
        if self.given.interpreted:
            yield self.compare(INTERPRETED)
        if self.given.distilbert:
            yield self.compare(DISTILBERT)
        for tool, label in LOADS.items():
            found = medians(self.contender(tool) for _ in range(self.given.runs))
            yield label, "", cell(*found), "", ""


def as_fast(ours, peer):
    return f"{peer / ours:,.1f} times as fast"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5, metavar="N", help="of each tool")
    parser.add_argument(
        "--interpreted",
        type=Path,
        metavar="PATH",
        help="a checkout that is not compiled, or the Python of such an install",
    )
    parser.add_argument("--distilbert", metavar="PYTHON")
    parser.add_argument("--most", type=int, default=1_000_000, help="texts, for a quick trial")
    given = parser.parse_args()
    if min(given.runs, given.most) < 1:
        parser.error("--runs and --most take 1 or more")
    other = given.interpreted
    if other and not (other.is_file() or (other / "spacy_sentilex").is_dir()):
        parser.error(f"{other} is neither a checkout nor a Python")
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given, Path(scratch))
        header = "Measure", "Texts", f"Ours, {bench.contender('engine')}", "Beside it", "Ratio"
        print(write_markdown(ROOT, "speed", header, bench.rows()))


if __name__ == "__main__":
    main()
