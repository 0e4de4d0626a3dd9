"""Readers for the gold sets. `split` is "dev" or "test"."""

import hashlib
import html
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..assets import Assets
from ..model.corpora import afrisenti
from ..model.reviews import csv_rows, forsa


class Gold(NamedTuple):
    """Texts with their gold values. Classes are -1, 0 and 1."""

    texts: list[str]
    values: list[float]


def _gold(pairs: list[tuple[str, float]]) -> Gold:
    return Gold([text for text, _ in pairs], [value for _, value in pairs])


def _split_of(text: str) -> str:
    """For sets that have no official split."""
    digest = hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()
    return "dev" if int(digest, 16) % 7 == 0 else "test"


_SEMEVAL_2015 = "semeval2015-english-twitter/SemEval2015-English-Twitter-Lexicon.txt"


def _terms(assets: Assets, split: str, name: str, score_first: bool = False) -> Gold:
    rows = [line.split("\t")[:2][:: -1 if score_first else 1] for line in assets.lines(name)]
    return _gold([(html.unescape(t), float(score)) for t, score in rows if _split_of(t) == split])


def general_english_terms(assets: Assets, split: str) -> Gold:
    """The task's set is the released lexicon less the terms of the year before."""
    earlier = {line.split("\t")[1] for line in assets.lines(_SEMEVAL_2015)}
    gold = _terms(assets, split, "scl-nma/SCL-NMA.txt")
    return _gold([pair for pair in zip(*gold, strict=True) if pair[0] not in earlier])


def _afrisenti(assets: Assets, split: str) -> Gold:
    return _gold([(m.text, m.rating or 0.0) for m in afrisenti(assets, f"arq_{split}")])


def twifil(assets: Assets, split: str) -> Gold:
    """Twifil has no dev split, so its train split, which the model never sees, serves."""
    name = "test" if split == "test" else "train"
    rows = csv_rows(assets, f"twifil-dziribert/{name}_sent.csv")
    return _gold([(row["text"], int(row["label"]) - 1) for row in rows])


class Sentence(NamedTuple):
    key: str
    text: str
    words: list[list[str]]  # the columns of each word as written, not of its parts


def conllu(assets: Assets, name: str) -> Iterator[Sentence]:
    for block in assets.text(name).replace("\r", "").split("\n\n"):
        lines = block.strip("\n").split("\n")
        notes = dict(
            line[2:].split(" = ", 1) for line in lines if line[:2] == "# " and " = " in line
        )
        words: list[list[str]] = []
        last_part = 0
        for row in (line.split("\t") for line in lines if line[:1].isdigit()):
            if "-" in row[0]:
                last_part = int(row[0].split("-")[1])
                words.append([row[0], row[1], *[""] * (len(row) - 2)])
            elif int(row[0].split(".")[0]) > last_part:
                words.append(row)
            else:
                # The parts of a word join their spellings, and the longest decides the rest.
                whole = words[-1]
                whole[3:5] = [a + b for a, b in zip(whole[3:5], row[3:5], strict=True)]
                if len(row[1]) > len(whole[2]):
                    whole[2], whole[-1] = row[1], row[-1]
        if "text" in notes:
            yield Sentence(notes.get("sent_id", "").strip(), notes["text"], words)


def narabizi_sentences(assets: Assets, split: str) -> list[Sentence]:
    """The train split, which the model never sees with these labels, is part of dev."""
    parts = ["test"] if split == "test" else ["dev", "train"]
    return [s for part in parts for s in conllu(assets, f"narabizi/{part}_NArabizi.conllu")]


def narabizi(assets: Assets, split: str) -> Gold:
    """Without the sentences labelled MIX."""
    classes = {"POS": 1.0, "NEU": 0.0, "NEG": -1.0}
    labels = dict(
        line.removeprefix("# sent_id = ").strip().rsplit("\t", 1)
        for part in (["test"] if split == "test" else ["dev", "train"])
        for line in assets.lines(f"narabizi/{part}_Narabizi_sentiment.txt")
    )
    found = ((s.text, labels.get(s.key)) for s in narabizi_sentences(assets, split))
    return _gold([(text, classes[label]) for text, label in found if label in classes])


def _vreg(assets: Assets, split: str) -> Gold:
    parts = ["test"] if split == "test" else ["dev", "train"]
    names = (f"semeval2018-vreg/2018-Valence-reg-En-{part}.txt" for part in parts)
    rows = [line.split("\t") for name in names for line in assets.lines(name)[1:]]
    return _gold([(row[1].replace("\\n", "\n"), float(row[3])) for row in rows])


def _sst(assets: Assets, split: str) -> Gold:
    rows = csv_rows(assets, f"sst/SSTB_{split}.csv")
    return _gold([(row["sentence"], float(row["values"])) for row in rows])


def _amazon(assets: Assets, split: str) -> Gold:
    """All of it is test data."""
    lines = assets.lines("vader-ground-truth/amazonReviewSnippets_GroundTruth.txt")
    rows = [line.split("\t", 2) for line in lines] if split == "test" else []
    return _gold([(text, float(rating)) for _, rating, text in rows])


def _parallel(assets: Assets, split: str, folder: str, dev: tuple[str, ...] = ("val",)) -> Gold:
    stems = [f"{folder}/{part}" for part in (("test",) if split == "test" else dev)]
    texts = [text for stem in stems for text in assets.lines(f"{stem}_text.txt")]
    labels = [int(label) - 1.0 for stem in stems for label in assets.lines(f"{stem}_labels.txt")]
    return Gold(texts, labels)


def _forsa(assets: Assets, split: str) -> Gold:
    """Its labels are model-labelled."""
    return _gold([(m.text, float(np.sign(m.rating or 0))) for m in forsa(assets, split)])


def _public_services(assets: Assets, split: str) -> Gold:
    """All of it is test data. Its neutral accounts are mostly mixed, and are left out."""
    sides = {"Positif": 1.0, "Négatif": -1.0}
    rows = csv_rows(assets, "services-publics-plus/balanced_dataset.csv") if split == "test" else []
    return _gold(
        [
            (r["Description"], sides[r["Ressenti usager"]])
            for r in rows
            if r["Ressenti usager"] in sides
        ]
    )


TERM_SETS: dict[str, Callable[[Assets, str], Gold]] = {
    "General English terms": general_english_terms,
    "Mixed-polarity phrases": partial(_terms, name="scl-opp/SCL-OPP.txt"),
    "Arabic terms": partial(
        _terms,
        name="semeval2016-arabic-twitter/SemEval2016-Arabic-Twitter-Lexicon.txt",
        score_first=True,
    ),
    "SemEval-2015 terms": partial(_terms, name=_SEMEVAL_2015, score_first=True),
}
SENTENCE_SETS: dict[str, Callable[[Assets, str], Gold]] = {
    "AfriSenti Algerian": _afrisenti,
    "Twifil": twifil,
    "NArabizi": narabizi,
    "V-reg English": _vreg,
    "SST": _sst,
    "Amazon snippets": _amazon,
    "TweetEval": partial(_parallel, folder="tweeteval-sentiment"),
    "XLM-T French": partial(_parallel, folder="xlm-t-sentiment/french", dev=("val", "train")),
    "XLM-T Arabic": partial(_parallel, folder="xlm-t-sentiment/arabic"),
}
CUSTOMER_SETS: dict[str, Callable[[Assets, str], Gold]] = {
    "forsa": _forsa,
    "Services Publics+": _public_services,
}
