"""Any number of synthetic texts, made by splicing real ones and respelling words.

    python -m benchmarks.synthetic ROWS -o FILE [--language en|arq] [--seed N]

They are for measuring time and memory, not accuracy. They hold pieces of third-party text, so do
not pass them on.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from scripts.assets import Assets
from scripts.model.corpora import read_corpus
from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files import write_table
from spacy_sentilex.files.lines import write_lines

CORPORA = {"en": ("sentiment140",), "arq": ("cotterell", "calyou", "dziriofn")}
# The share of texts with a respelt word. New words must keep coming, as they do in real streams,
# or every cache would look perfect. Algerian has no standard spelling, so it brings more.
RESPELT_SHARE = {"en": 0.3, "arq": 0.8}
_ROOT = Path(__file__).resolve().parent.parent
_BATCH_ROWS = 5000


def respell(word: str, rng: random.Random) -> str:
    """Stretch, drop, swap or replace a letter, within the word's own alphabet."""
    if len(word) < 3:
        return word
    at = rng.randrange(1, len(word) - 1)
    letter, following = word[at : at + 2]
    edits = (letter * 3 + following, following, following + letter, rng.choice(word) + following)
    return word[:at] + rng.choice(edits) + word[at + 2 :]


def generate(rows: int, language: str = "en", seed: int = 0) -> Iterator[str]:
    """Texts of one line each. With the same seed, a shorter run is the start of a longer one."""
    assets, rng = Assets(_ROOT), random.Random(seed)
    real = [m.text.split() for name in CORPORA[language] for m in read_corpus(assets, name)]
    # A text is spliced with another in its own script.
    latin = [2 * sum(map(str.isascii, words)) > len(words) for words in real]
    partners: dict[bool, list[list[str]]] = {False: [], True: []}
    for words, is_latin in zip(real, latin, strict=True):
        partners[is_latin].append(words)
    for _ in range(rows):
        first = rng.randrange(len(real))
        head, tail, cut = real[first], rng.choice(partners[latin[first]]), rng.uniform(0.2, 0.8)
        words = head[: int(cut * len(head)) + 1] + tail[int(cut * len(tail)) + 1 :]
        if rng.random() < RESPELT_SHARE[language]:
            at = rng.randrange(len(words))
            words[at] = respell(words[at], rng)
        yield " ".join(words)


def write(path: str | Path, rows: int, language: str = "en", seed: int = 0) -> None:
    """A .txt file has a text a line; any other format has the column `text`."""
    texts = generate(rows, language, seed)
    batches = iter(lambda: list(islice(texts, _BATCH_ROWS)), [])
    if str(path) == "-" or str(path).endswith(".txt"):
        with write_lines(str(path)) as write_batch:
            for batch in batches:
                write_batch(batch)
    else:
        with write_table(path, ["text"]) as table:
            for batch in batches:
                table.write(zip(batch))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", type=int)
    parser.add_argument("-o", "--output", required=True, help="its extension gives the format")
    parser.add_argument("--language", choices=CORPORA, default="en")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    try:
        write(given.output, given.rows, given.language, given.seed)
    except SentilexError as error:
        sys.exit(str(error))
