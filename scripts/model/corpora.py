"""Readers for the corpora that the default model is built from."""

import json
import xml.etree.ElementTree as ElementTree
from collections.abc import Callable, Iterable
from functools import partial

from spacy_sentilex.fitting.duplicates import text_key

from ..assets import Assets
from . import reviews
from .labels import read_labels
from .message import Message
from .reviews import csv_rows

OVERLAP_FILE = "assets/overlap.txt"
_WRITTEN = [
    *(f"written-{name}" for name in ("algerian", "arabic", "english", "french")),
    *("written-algerian-tweets", "written-french-tweets", "written-english-reviews"),
    *("written-french-news", "written-french-accounts", "written-short"),
    *("written-replies", "written-irony", "written-measures"),
    *(
        f"feedback-written-{n}"
        for n in ("algerian", "arabizi", "arabic", "english", "french", "constructions")
    ),
]
_SIGNS = {"pos": 1.0, "neu": 0.0, "neg": -1.0}
# GoEmotions' emotions as ratings; the rest (surprise, curiosity...) take no side.
_EMOTIONS = {
    **dict.fromkeys(("admiration", "joy", "love", "excitement"), 1.5),
    **dict.fromkeys(("amusement", "gratitude", "optimism", "pride", "relief"), 1.0),
    **dict.fromkeys(("annoyance", "disappointment", "disapproval", "embarrassment"), -1.0),
    **dict.fromkeys(("nervousness", "remorse", "fear"), -1.0),
    **dict.fromkeys(("anger", "disgust", "grief", "sadness"), -1.5),
}


def afrisenti(assets: Assets, part: str) -> list[Message]:
    rows = (line.rsplit("\t", 1) for line in assets.lines(f"afrisenti/{part}.tsv")[1:])
    return [Message(text.replace("\\n", "\n"), _SIGNS[label[:3]]) for text, label in rows]


def goemotions(assets: Assets, part: str = "train") -> list[Message]:
    names = assets.lines("goemotions/labels.txt")
    messages = []
    for line in assets.lines(f"goemotions/{part}.tsv"):
        text, ids, _ = line.split("\t")
        emotions = [names[int(number)] for number in ids.split(",")]
        ratings = [_EMOTIONS[emotion] for emotion in emotions if emotion in _EMOTIONS]
        sided = ratings and max(ratings) * min(ratings) > 0
        rating = sum(ratings) / len(ratings) if sided else 0.0 if emotions == ["neutral"] else None
        messages.append(
            Message(text.replace("[NAME]", "@name").replace("[RELIGION]", "@it"), rating)
        )
    return messages


def _dynasent(assets: Assets) -> list[Message]:
    files = ("dynasent-v1.1-round01-yelp-dev", "dynasent-v1.1-round02-dynabench-dev")
    rows = [json.loads(line) for name in files for line in assets.lines(f"dynasent/{name}.jsonl")]
    return [Message(row["sentence"], _SIGNS[row["gold_label"][:3]]) for row in rows]


def _sentiment140(assets: Assets) -> list[Message]:
    return [
        Message(line, _SIGNS[side[:3]])
        for side in ("positive", "negative")
        for line in assets.lines(f"sentiment140-corpus/{side}.txt")
    ]


def _motazsaad(assets: Assets) -> list[Message]:
    return [
        Message(line.split("\t", 1)[-1], _SIGNS[side[:3]])
        for side in ("positive", "negative")
        for line in assets.lines(f"motazsaad-tweets/Arabic_tweets_{side}_20190413.tsv")
    ]


def _arsarcasm(assets: Assets) -> list[Message]:
    rows = csv_rows(assets, "arsarcasm-v2/training_data.csv")
    return [Message(row["tweet"], _SIGNS[row["sentiment"].lower()]) for row in rows]


def _tunizi(assets: Assets) -> list[Message]:
    rows = (line.rpartition(";") for line in assets.lines("tunizi/TUNIZI_V1.txt"))
    return [Message(text, float(label)) for text, _, label in rows if label.strip() in ("1", "-1")]


def _calyou(assets: Assets) -> list[Message]:
    tree = ElementTree.parse(assets.path("calyou/CALYOU.v1.xml"))
    return [Message(e.text) for e in tree.iter() if e.tag in ("Source", "Target") and e.text]


def _dziriofn(assets: Assets) -> list[Message]:
    return [
        Message(row["comment"])
        for name in ("normal", "offensive", "abusive")
        for row in json.loads(assets.text(f"dziriofn/final_{name}.json"))["annotation"]
    ]


def _lines(assets: Assets, name: str) -> list[Message]:
    return [Message(line) for line in assets.lines(name)]


def _written(assets: Assets, name: str) -> list[Message]:
    return [
        Message(row["text"], float(row["rating"]), float(row["mood"]) if "mood" in row else None)
        for row in read_labels(assets, name)
    ]


READERS: dict[str, Callable[[Assets], list[Message]]] = {
    "afrisenti-arq": partial(afrisenti, part="arq_train"),
    "afrisenti-ary": partial(afrisenti, part="ary_train"),
    "arsarcasm": _arsarcasm,
    "calyou": _calyou,
    "cotterell": partial(_lines, name="cotterell/algerian.txt"),
    "dynasent": _dynasent,
    "dziriofn": _dziriofn,
    "goemotions": goemotions,
    "motazsaad": _motazsaad,
    "sentiment140": _sentiment140,
    "tatoeba": partial(_lines, name="tatoeba-arq/tatoeba.arq-eng.arq"),
    "tunizi": _tunizi,
    "forsa": reviews.forsa,
    "apps-english": partial(reviews.app_reviews, language="en"),
    "apps-french": partial(reviews.app_reviews, language="fr"),
    "cebab": reviews.cebab,
    "hotels": reviews.hotels,
    **{name: partial(_written, name=name) for name in _WRITTEN},
}


def without_overlap(assets: Assets, messages: Iterable[Message]) -> list[Message]:
    """Each distinct message once, less those that overlap a dev or test set."""
    dropped = set((assets.project / OVERLAP_FILE).read_text().split())
    distinct = {text_key(message.text): message for message in messages if message.text.strip()}
    return [message for key, message in distinct.items() if key not in dropped]


def read_corpus(assets: Assets, name: str) -> list[Message]:
    return without_overlap(assets, READERS[name](assets))


def model_rated(assets: Assets, labels: str, messages: Iterable[Message]) -> list[Message]:
    """The messages that a file of model-labelled ratings covers, with those ratings."""
    ratings = {row["sha1"]: row["rating"] for row in read_labels(assets, labels)}
    found = ((message.text, ratings.get(text_key(message.text), "mixed")) for message in messages)
    return [Message(text, float(rating)) for text, rating in found if rating != "mixed"]
