"""Time scoring and counting in one process, in worker processes and on local Spark.

    python -m benchmarks.spark [--rows N] [--cores N]

The texts are synthetic. Every way must give the result of one process. The table goes to
output/spark.md. It shows elapsed time, so run it on an idle machine.
"""

import argparse
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

import spacy_sentilex
from spacy_sentilex.building.counts import TermCounts
from spacy_sentilex.model.parallel import map_batches
from spacy_sentilex.spark import add_scores, count_terms

from .synthetic import generate

OUTPUT = Path(__file__).resolve().parent.parent / "output" / "spark.md"
BATCH_ROWS, MIN_COUNT = 5000, 5


def score(texts, workers):
    batches = (texts[start : start + BATCH_ROWS] for start in range(0, len(texts), BATCH_ROWS))
    function, scorer = spacy_sentilex.Scorer.score, spacy_sentilex.load()
    with map_batches(function, scorer, batches, workers) as results:
        return [value for _, scores in results for value in scores.intensity.tolist()]


def score_on_spark(frame):
    table = add_scores(frame).select("id", "intensity").toArrow()
    return table.sort_by("id")["intensity"].to_pylist()


def count(texts, labels):
    counts = TermCounts()
    counts.add_texts(zip(texts, labels, strict=True))
    return set(counts.rows(MIN_COUNT))


def count_on_spark(frame):
    return set(count_terms(frame, min_count=MIN_COUNT).rows())


def local_spark(cores):
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    return SparkSession.builder.master(f"local[{cores}]").config(map=settings).getOrCreate()


def main(rows, cores):
    texts = list(generate(rows))
    labels = ["positive" if row % 2 else "negative" for row in range(rows)]
    lines, results = ["| Job | Run in | Seconds | Texts a second |", "|---|---|--:|--:|"], {}

    def timed(job, way, function, *arguments):
        start = time.perf_counter()
        result = function(*arguments)
        seconds = time.perf_counter() - start
        if results.setdefault(job, result) != result:
            sys.exit(f"{job}: the result of {way} differs.")
        lines.append(f"| {job} | {way} | {seconds:.1f} | {round(rows / seconds, -2):,.0f} |")

    # Workers go first, or they would be forked with this process's warm caches.
    timed("Score", f"{cores} workers", score, texts, cores)
    timed("Score", "one process", score, texts, 1)
    with tempfile.TemporaryDirectory() as folder, local_spark(cores) as spark:
        table = pa.table({"id": range(rows), "text": texts, "label": labels})
        pq.write_table(table, f"{folder}/texts.parquet", row_group_size=BATCH_ROWS)
        frame = spark.read.parquet(folder)
        timed("Score", f"Spark `local[{cores}]`, first job", score_on_spark, frame)
        timed("Count", "one process", count, texts, labels)
        timed("Count", f"Spark `local[{cores}]`", count_on_spark, frame)
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    lines.append(f"\n{rows:,} synthetic English texts; elapsed time on {machine}.\n")
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text("\n".join(lines), encoding="utf-8")
    print("\n".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--cores", type=int, default=os.cpu_count())
    main(**vars(parser.parse_args()))
