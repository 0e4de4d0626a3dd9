"""Find the training rows that overlap a dev or test set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from spacy_sentilex.engine.text.normalize import fold
from spacy_sentilex.fitting.duplicates import text_key

from ..assets import Assets
from ..command import run_command
from ..model.corpora import OVERLAP_FILE, READERS
from ..model.opinions import WRITTEN_TARGETS, hotels_train, opinions, written_opinions
from .aspects import gold_files
from .datasets import CUSTOMER_SETS, SENTENCE_SETS, conllu

_SHINGLE_LETTERS = 16
# Fewer shared shingles than this are a common phrase, unless they are most of both texts.
_TELLING_SHINGLES = 10
_NOT_WORDING = re.compile(r"@\w+|http\S*|\bRT\b|[\W_]")


def _shingles(text: str) -> set[str]:
    """Runs of letters, so that neither tokenising nor cutting a text hides it."""
    (letters,) = fold([_NOT_WORDING.sub("", text)])
    starts = range(max(len(letters) - _SHINGLE_LETTERS, 0) + 1) if letters else ()
    return {letters[start : start + _SHINGLE_LETTERS] for start in starts}


def overlapping(texts: Iterable[str], held_out: Iterable[str]) -> Iterator[str]:
    """The texts that share half of their wording, or half of a held-out text's, with it."""
    holders, sizes = defaultdict(list), []
    for number, shingles in enumerate(map(_shingles, held_out)):
        sizes.append(len(shingles))
        for shingle in shingles:
            holders[shingle].append(number)
    for text in texts:
        own = _shingles(text)
        shared = Counter(number for shingle in own for number in holders.get(shingle, ()))
        for number, count in shared.items():
            smaller, larger = sorted((len(own), sizes[number]))
            if 2 * count >= (smaller if count >= _TELLING_SHINGLES else larger):
                yield text
                break


def target_overlap(assets: Assets) -> set[str]:
    """The keys of the rows with targets that overlap a set of targets. MAMS shares its source."""
    held_out = (xml for split in ("dev", "test") for xml in gold_files(assets, split).values())
    training = assets.path("mams-atsa/train.xml").read_bytes(), hotels_train(assets)
    texts = {row.text for xml in training for row in opinions(xml)}
    texts |= {row.text for name in WRITTEN_TARGETS for row in written_opinions(assets, name)}
    found = overlapping(texts, {row.text for xml in held_out for row in opinions(xml)})
    return set(map(text_key, found))


def write_overlap(assets: Assets) -> int:
    """Write the keys of overlapping rows where the build reads them, and return their number."""
    held_out = [
        text
        for read in [*SENTENCE_SETS.values(), CUSTOMER_SETS["Services Publics+"]]
        for split in ("dev", "test")
        for text in read(assets, split).texts
    ]
    for part in ("dev", "test"):
        held_out += [s.text for s in conllu(assets, f"ud-arabizi/qaf_arabizi-ud-{part}.conllu")]
    for script in ("arabizi", "arabic"):
        held_out += assets.lines(f"guellil-translit/src_200_{script}.txt")
    qcri = (line.split("\t") for line in assets.lines("qcri-maghrebi-seg/seg_plus_pos_mgr.txt")[1:])
    held_out += " ".join(row[4] for row in qcri).split(" EOS ")
    texts = (message.text for read in READERS.values() for message in read(assets))
    keys = sorted(set(map(text_key, overlapping(texts, held_out))) | target_overlap(assets))
    (assets.project / OVERLAP_FILE).write_text("".join(f"{key}\n" for key in keys))
    return len(keys)


def main() -> None:
    """List the training rows that overlap a dev or test set."""
    print(f"{write_overlap(Assets())} rows overlap a dev or test set.")


if __name__ == "__main__":
    run_command(main)
