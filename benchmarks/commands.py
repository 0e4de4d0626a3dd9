"""Time every `sentilex` command from start to exit, and write output/speed-commands.md.

    python -m benchmarks.commands [--ten-million]

The inputs are synthetic. Needs the data, the `evaluate` and `classify` extras, and Linux.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from itertools import chain, cycle, islice
from pathlib import Path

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


def sentilex(line):
    return timed("-m", "spacy_sentilex", *shlex.split(line))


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


def against_peers():
    million, ten = (Inputs(rows)["en"] + ".csv" for rows in (1_000_000, 10))
    ours = sentilex(f"score {million} -o out.csv")
    peer = timed(str(ROOT / "benchmarks" / "contenders.py"), "vader-csv", million, "out.csv")
    yield (
        "A million English rows, against csv and VADER",
        cell(*ours),
        cell(*peer),
        f"{peer[0] / ours[0]:.1f}",
    )
    runs = [(sentilex(f"score {ten}"), timed("-c", "import spacy")) for _ in range(7)]
    ours, peer = (sorted(side)[3] for side in zip(*runs, strict=True))
    yield "Ten rows, against `import spacy`", cell(*ours), cell(*peer), f"{peer[0] / ours[0]:.1f}"


def each_command():
    Path("known.tsv").write_text("mlih\t3\nbravo\t4\nnul\t-3\nمليح\t3\nكذاب\t-4\n", "utf-8")
    for line in ("explain mli7", "export -o entries.tsv"):
        yield f"`{line}`", "", cell(*sentilex(line)), "", ""
    commands = COMMANDS + [("annotate {arq}.csv -o out.jsonl", 100_000, 10_000_000)] * (
        "--ten-million" in sys.argv
    )
    for template, *sizes in commands:
        cells = []
        for rows in sizes:
            if "--fallback" in template and not Path(f"arq-{rows}.db").exists():
                sentilex("index {arq}.csv -o {arq}.db".format_map(Inputs(rows)))
            cells += f"{rows:,}", cell(*sentilex(template.format_map(Inputs(rows))))
        name = " ".join([template.split()[0], *re.findall(r"--workers \d|--fallback", template)])
        yield f"`{name}`", *cells


def unknown_terms_a_second():
    """On the index of a million messages, for words of those messages that the model lacks."""
    evidence = spacy_sentilex.load().score(synthetic.generate(20_000, "arq"), True).evidence
    words = sorted({e["term"] for items in evidence for e in items if e["source"] == "guess"})
    orienter, start = Orienter({"location": "arq-1000000.db"}), time.perf_counter()
    orienter.orient(words, "arq")
    rate = len(words) / (time.perf_counter() - start)
    yield (
        "The fallback alone, on a million messages",
        "",
        "",
        f"{len(words):,} terms",
        f"{rate:,.0f} a second",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        print(
            write_markdown(
                ROOT,
                "speed-score",
                ["`sentilex score`", "Ours", "Peer", "Times as fast"],
                against_peers(),
            )
        )
        print(
            write_markdown(
                ROOT,
                "speed-commands",
                ["Command", "Rows", "Small input", "Rows", "Large input"],
                chain(each_command(), unknown_terms_a_second()),
            )
        )
