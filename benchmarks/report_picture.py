"""Draw docs/report.png from the project's model-written comments, with invented dates and channels.

python -m benchmarks.report_picture    # needs Chromium on PATH, and Pillow
"""

import os
import random
import subprocess
import tempfile
from datetime import date, timedelta
from itertools import chain
from pathlib import Path

from PIL import Image

from scripts.assets import Assets
from scripts.model.labels import read_labels
from spacy_sentilex import load
from spacy_sentilex.files import write_table
from spacy_sentilex.report import write_report

ROOT = Path(__file__).resolve().parent.parent
CHANNELS = ("Facebook", "YouTube", "App store")
LANGUAGES = ("algerian", "arabizi", "french", "english")
# The comments are about many trades. This share of each topic's is kept, to resemble an operator's.
OPERATOR_MIX = {"network": 1, "price": 0.4, "offer": 0.4, "support": 0.3, "app": 0.3}


def rows():
    rng = random.Random(0)
    written = [read_labels(Assets(ROOT), f"feedback-written-{name}") for name in LANGUAGES]
    for row in chain(*written):
        topics = [label[:-1] for label in row["topics"].split()]
        if not topics or rng.random() > OPERATOR_MIX.get(topics[0], 0):
            continue
        # An invented outage in June gives the page a change to tell.
        is_outage = "network-" in row["topics"] and rng.random() < 0.4
        day = rng.randrange(151 if is_outage else 0, 181)
        (channel,) = rng.choices(CHANNELS, (5, 1, 3) if "-" in row["topics"] else (5, 3, 1))
        yield date(2026, 1, 1) + timedelta(day), channel, row["text"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        source, page, shot = (Path(name, f"comments.{kind}") for kind in ("csv", "html", "png"))
        with write_table(source, ["date", "channel", "comment"]) as table:
            table.write(rows())
        write_report(source, page, load(domain="feedback"), by="channel")
        command = [
            *("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
            *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
            *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
            *(f"--user-data-dir={name}/profile", "--hide-scrollbars", "--window-size=1160,1244"),
            *(f"--screenshot={shot}", page.as_uri()),
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
        picture = Image.open(shot).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
        picture.save(ROOT / "docs" / "report.png", optimize=True)
