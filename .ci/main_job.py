"""Score a file and report on it with the installed package, in the current folder.

The argument says how the engine must run: `compiled` or `interpreted`.
"""

import csv
import subprocess
import sys
from pathlib import Path

import spacy

COMMENTS = Path(__file__).parent.parent / "examples" / "comments.csv"
SENTILEX = Path(sys.executable).with_name("sentilex")

version = subprocess.check_output([SENTILEX, "--version"], text=True).strip()
assert version.endswith(f"({sys.argv[1]})"), version
subprocess.run([SENTILEX, "score", COMMENTS, "-o", "scored.csv"], check=True)
subprocess.run([SENTILEX, "report", COMMENTS, "-o", "report.html"], check=True)

nlp = spacy.blank("xx")
nlp.add_pipe("pmi_lexicon_scorer")
with open("scored.csv", encoding="utf-8-sig", newline="") as file:
    rows = list(csv.DictReader(file))
assert [row["polarity"] for row in rows[:3]] == ["negative", "positive", "neutral"]
assert all(nlp(row["comment"])._.polarity == row["polarity"] for row in rows)
print(f"The main job runs: {version}, Python {sys.version.split()[0]}, spaCy {spacy.__version__}.")
