"""Time the Python interfaces beside their peers, and write output/speed-*.md.

    python -m benchmarks.speed [--distilbert PYTHON]

Needs the data (`spacy project run assets`), the `evaluate` extra and Linux. Each figure is the
median of fresh processes, pinned to one core, that take turns. PYTHON is an interpreter with
torch and transformers. It is kept apart because spaCy imports torch wherever it finds it.
"""

import json
import os
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import median

from scripts.assets import Assets
from scripts.experiments.datasets import narabizi_sentences
from scripts.experiments.tables import write_markdown
from scripts.model.corpora import READERS, goemotions

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "output" / "benchmark"
RUNS = 5


@cache
def text_sets():
    """Distinct real texts. The model was built without the Algerian ones."""
    assets = Assets(ROOT)
    english = [m.text for m in READERS["sentiment140"](assets)]
    # A few tweets are repeats, so comments make up the hundred thousand.
    english = list(dict.fromkeys(english + [m.text for m in goemotions(assets, "dev")]))[:100_000]
    sentences = "\n\n".join(assets.text(f"dzner/{part}.txt") for part in ("Train", "Test"))
    algerian = [re.sub(r"\t.*\n?", " ", block).strip() for block in sentences.split("\n\n")]
    algerian = sorted({*algerian, *(s.text for s in narabizi_sentences(assets, "dev"))} - {""})
    for texts in (english, algerian):
        random.Random(0).shuffle(texts)
    arabic = [text for text in algerian if re.search("[ء-ي]", text)]
    return {
        "English tweets": english,
        "Algerian, both scripts": algerian,
        "Arabic script": arabic,
        "Arabizi": [text for text in algerian if not re.search("[ء-ي]", text)],
    }


def run(*arguments):
    python = sys.argv[-1] if arguments[0] == "distilbert" else sys.executable
    command = [python, str(ROOT / "benchmarks" / "contenders.py"), *map(str, arguments)]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=environment)
    return json.loads(done.stdout)


def rates(tools, name, size, runs=RUNS):
    """Texts a second for each tool and pass, and the number of texts."""
    texts, path = text_sets()[name][:size], WORK / "texts.json"
    path.write_text(json.dumps(texts))
    times = [[run(tool, path) for tool in tools] for _ in range(runs)]
    by_tool = zip(tools, zip(*times, strict=True), strict=True)
    found = {t: [len(texts) / median(s) for s in zip(*all_, strict=True)] for t, all_ in by_tool}
    return found, len(texts)


def bulk_rows():
    sizes = [("English tweets", 100), ("English tweets", 10_000), ("English tweets", 100_000)]
    for name, size in sizes + [(name, 10_000) for name in list(text_sets())[1:]]:
        found, count = rates(["vader", "bulk"], name, size)
        (peer, peer_again), (ours, again) = found.values()
        yield (
            name,
            f"{count:,}",
            f"{peer:,.0f}",
            f"{ours:,.0f}",
            f"{ours / peer:.1f}",
            f"{again / peer_again:.1f}",
        )


SPACY_ROWS = {
    "blank-pipe": "`nlp.pipe`, blank pipeline",
    "asent-pipe": "`nlp.pipe`, asent",
    "scorer-pipe": "`nlp.pipe`, scorer",
    "all-pipe": "`nlp.pipe`, all components",
    "asent-call": "`nlp(text)`, asent",
    "scorer-call": "`nlp(text)`, scorer",
    "evidence-pipe": "`nlp.pipe`, reading the evidence",
    "spans-pipe": "`nlp.pipe`, reading each sentence's score",
    "tokens-pipe": "`nlp.pipe`, reading five attributes of each token",
    "bulk-evidence": "Bulk call with evidence",
}


def spacy_rows(names):
    found = [rates(list(SPACY_ROWS), name, 10_000, runs=3)[0] for name in names]
    for tool, label in SPACY_ROWS.items():
        peer = "asent-call" if tool.endswith("call") else "asent-pipe"
        yield label, *(f"{f[tool][0]:,.0f} ({f[tool][0] / f[peer][0]:.1f})" for f in found)
    times = (f"{f['blank-pipe'][0] / f['all-pipe'][0]:.2f}" for f in found)
    yield "Time of all components over the blank pipeline's", *times


def other_rows():
    seconds, megabytes = map(median, zip(*(run("add-pipe") for _ in range(RUNS)), strict=True))
    yield "`add_pipe` of the scorer and its first text", f"{seconds:.2f} s, {megabytes:.0f} MB"
    if "--distilbert" in sys.argv:
        slow = rates(["distilbert"], "English tweets", 1000, runs=1)[0]["distilbert"][0]
        fast = rates(["bulk"], "English tweets", 10_000)[0]["bulk"][0]
        yield (
            "Bulk call against DistilBERT (SST-2)",
            f"{fast / slow:,.0f} times its {slow:.0f} texts/s",
        )


def main():
    WORK.mkdir(parents=True, exist_ok=True)
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    header = [
        "Texts",
        "Number",
        "VADER, texts/s",
        "Ours, texts/s",
        "Times VADER",
        "On a second pass",
    ]
    print(write_markdown(ROOT, "speed-bulk", header, bulk_rows()))
    names = ["English tweets", "Arabic script", "Arabizi"]
    print(write_markdown(ROOT, "speed-spacy", ["Texts/s (times asent)", *names], spacy_rows(names)))
    print(write_markdown(ROOT, "speed-other", ["Measure", "Figure"], other_rows()))


if __name__ == "__main__":
    main()
