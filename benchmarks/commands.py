"""Time every `sentilex` command from start to exit, and write output/speed-commands.md.

    python -m benchmarks.commands [--runs N] [--ten-million]

The inputs are synthetic. Needs the data, the `evaluate` and `classify` extras, and Linux.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import median

import spacy_sentilex
from scripts.experiments.tables import write_markdown
from spacy_sentilex.files import write_table
from spacy_sentilex.hits import Orienter

from . import synthetic

ROOT = Path(__file__).resolve().parent.parent
# The command, and the number of rows in its small and in its large input.
COMMANDS = [
    ("score {arq}.csv -o out.csv", 10, 1_000_000),
    ("score {arq}.csv --workers 2 -o out.csv", 10, 1_000_000),
    ("transliterate {arq}.csv -o out.csv", 10, 100_000),
    ("report {arq}.csv -o out.html", 10, 1_000_000),
    ("evaluate {labelled}.csv", 100, 100_000),
    ("fit {labelled}.csv -o model", 100, 10_000),
    ("pmi {labelled}.csv -o lexicon.tsv", 100, 1_000_000),
    ("index {arq}.csv -o {arq}.db", 10, 1_000_000),
    ("score {arq}.csv --fallback {arq}.db -o out.csv", 10, 10_000),
    ("seeds {arq}.csv -o seeds.tsv", 1000, 100_000),
    ("expand known.tsv {arq}.csv -o grown.tsv", 10_000, 100_000),
    ("annotate {arq}.csv -o out.jsonl", 10, 1_000_000),
    ("classify {labelled}.csv -o classifier.npz", 100, 2000),
    ("predict classifier.npz {arq}.csv -o out.csv", 10, 100_000),
]


def timed(*command):
    """Elapsed seconds, and the peak megabytes of the largest process."""
    # A child's peak starts at its parent's size, so a small process stands in between.
    probe = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-c", probe, sys.executable, *command], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    seconds, kilobytes = map(float, done.stdout.split())
    return seconds, kilobytes / 1024


def medians(runs):
    """The median of each figure that the runs gave."""
    return [median(figures) for figures in zip(*runs, strict=True)]


def sentilex(line, runs=1):
    return medians(timed("-m", "spacy_sentilex", *shlex.split(line)) for _ in range(runs))


class Inputs:
    """Makes each input file when a command's template first names it."""

    def __init__(self, rows):
        self.rows = rows

    def __getitem__(self, kind):
        name = f"{kind}-{self.rows}"
        if Path(f"{name}.csv").exists():
            return name
        if kind == "labelled":
            rows = zip(synthetic.generate(self.rows), cycle(["positive", "negative"]))
            with write_table(f"{name}.csv", ["text", "label"]) as table:
                while batch := list(islice(rows, 10_000)):
                    table.write(batch)
        else:
            synthetic.write(f"{name}.csv", self.rows, kind)
        return name


def cell(seconds, megabytes):
    return (
        f"{seconds:.2f} s, {megabytes:.0f} MB"
        if seconds < 10
        else f"{seconds:.0f} s, {megabytes:.0f} MB"
    )


def each_command(given):
    Path("known.tsv").write_text("mlih\t3\nbravo\t4\nnul\t-3\nمليح\t3\nكذاب\t-4\n", "utf-8")
    importing = medians(timed("-c", "import spacy") for _ in range(given.runs))
    yield "`import spacy`, for comparison", "", cell(*importing), "", ""
    for line in ("explain mli7", "export -o entries.tsv"):
        yield f"`{line}`", "", cell(*sentilex(line, given.runs)), "", ""
    commands = (
        COMMANDS + [("annotate {arq}.csv -o out.jsonl", 100_000, 10_000_000)] * given.ten_million
    )
    for template, small, large in commands:
        cells = []
        for rows in (small, max(small, min(large, given.most))):
            if "--fallback" in template and not Path(f"arq-{rows}.db").exists():
                sentilex("index {arq}.csv -o {arq}.db".format_map(Inputs(rows)))
            cells += f"{rows:,}", cell(*sentilex(template.format_map(Inputs(rows)), given.runs))
        name = " ".join([template.split()[0], *re.findall(r"--workers \d|--fallback", template)])
        yield f"`{name}`", *cells


def unknown_terms_a_second(rows):
    """On the index of so many messages, for words of those messages that the model lacks."""
    evidence = (
        spacy_sentilex.load().score(synthetic.generate(min(rows, 20_000), "arq"), True).evidence
    )
    words = sorted({e["term"] for items in evidence for e in items if e["source"] == "guess"})
    orienter, start = Orienter({"location": f"arq-{rows}.db"}), time.perf_counter()
    orienter.orient(words, "arq")
    rate = len(words) / (time.perf_counter() - start)
    yield (
        f"The fallback alone, on {rows:,} messages",
        "",
        "",
        f"{len(words):,} terms",
        f"{rate:,.0f} a second",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=1, metavar="N", help="of each command")
    parser.add_argument("--ten-million", action="store_true", help="also annotate so many rows")
    parser.add_argument("--most", type=int, default=10_000_000, help="rows, for a quick trial")
    given = parser.parse_args()
    if given.runs < 1 or given.most < 10:
        parser.error("--runs takes 1 or more, and --most 10 or more")
    header = ["Command", "Rows", "Small input", "Rows", "Large input"]
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        rows = chain(each_command(given), unknown_terms_a_second(min(given.most, 1_000_000)))
        print(write_markdown(ROOT, "speed-commands", header, rows))


if __name__ == "__main__":
    main()
