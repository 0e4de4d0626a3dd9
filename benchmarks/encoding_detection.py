"""How often a file with no mark is read right, refused or read wrong, on seeded mixes of real text.

python -m benchmarks.encoding_detection [--seed N] [--draws N]
"""

import argparse
import csv
import io
import random
from collections import Counter
from pathlib import Path

from scripts.assets import Assets
from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files.decoding import read_blocks

# The encoding, and the share of the rows that are Arabic. They follow the French ones.
MIXES = [
    *(("cp1256", share) for share in (0, 0.001, 0.1, 0.5, 1)),
    *((encoding, 0) for encoding in ("cp1252", "mac_roman", "cp850")),
]
SIZES = (1, 5, 50, 1000, 10_000)


def real_texts(assets: Assets) -> tuple[list[str], list[str]]:
    """French reviews and tweets, and Algerian comments in Arabic script."""

    def lines(name: str) -> list[str]:
        return assets.path(name).read_text("utf-8").split("\n")

    french = lines("xlm-t-sentiment/french/train_text.txt")
    for app in ("Garmin-Connect", "Huawei-Health", "Samsung-Health"):
        french += [row["data"] for row in csv.DictReader(lines(f"mini-bar-fr/{app}.fr.csv"))]
    return french, [text for text in lines("cotterell/algerian.txt") if "ا" in text]


def outcome(data: bytes, encoding: str) -> str:
    try:
        blocks = list(read_blocks(io.BytesIO(data), "the mix", None))
    except SentilexError:
        return "refused"
    text = "".join(line for block in blocks for line in block.lines)
    return "right" if text == data.decode(encoding) else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--draws", type=int, default=200, help="a twentieth for the large sizes")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    french, arabic = real_texts(Assets(Path(__file__).resolve().parent.parent))
    total: Counter[str] = Counter()
    print("right/refused/wrong", *(f"{size} rows" for size in SIZES), sep="\t")
    for encoding, share in MIXES:
        cells = []
        for size in SIZES:
            counts: Counter[str] = Counter()
            for draw in range(options.draws // (20 if size >= 1000 else 1)):
                arabic_rows = max(1, round(size * share)) if share else 0
                texts = rng.choices(french, k=size - arabic_rows)
                text = "\n".join(texts + rng.choices(arabic, k=arabic_rows))
                # Every tenth is in capitals, where these encodings differ most misleadingly.
                data = (text.upper() if draw % 10 == 9 else text).encode(encoding, "replace")
                if not data.isascii():
                    counts[outcome(data, encoding)] += 1
            cells.append("/".join(str(counts[name]) for name in ("right", "refused", "wrong")))
            total += counts
        print(f"{encoding}, {share:.1%} Arabic", *cells, sep="\t")
    print(dict(total))


if __name__ == "__main__":
    main()
