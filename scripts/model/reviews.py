"""Readers for customer comments and reviews."""

import csv
import io
import json
import xml.etree.ElementTree as ElementTree

from spacy_sentilex.fitting.duplicates import text_key

from ..assets import Assets
from .labels import read_labels
from .message import Message

_APPS = ("Garmin-Connect", "Huawei-Health", "Samsung-Health")
_HOTELS = "SemEval2016_arabic/SemEval2016_arabic/AR_Hotels_Train_SB1.xml"
_SIDES = {"positive": 1.0, "neutral": 0.0, "negative": -1.0}


def csv_rows(assets: Assets, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(assets.text(name), newline="")))


def forsa_rows(assets: Assets, split: str) -> list[dict[str, str]]:
    """The labels of one split, each with its comment under `text`."""
    labels = {row["sha1"]: row for row in read_labels(assets, "feedback-algerian")}
    texts = (row["Commentaire client"] or "" for row in csv_rows(assets, "forsa/comments.csv"))
    by_key = {text_key(text): text for text in texts}
    return [
        labels[key] | {"text": text}
        for key, text in by_key.items()
        if key in labels and labels[key]["split"] == split
    ]


def forsa(assets: Assets, split: str = "train") -> list[Message]:
    """Without the comments that are mixed or unreadable."""
    rows = forsa_rows(assets, split)
    return [Message(row["text"], float(row["rating"])) for row in rows if row["rating"] not in "mx"]


def _of_stars(text: str, stars: str) -> Message:
    """Three stars are mostly both sides, and so no example of a neutral text."""
    return Message(text, float(stars) - 3 if stars in ("1", "2", "4", "5") else None)


def app_reviews(assets: Assets, language: str) -> list[Message]:
    rows = (
        r for app in _APPS for r in csv_rows(assets, f"mini-bar-{language}/{app}.{language}.csv")
    )
    return [_of_stars(row["data"], row["score"]) for row in rows]


def cebab(assets: Assets) -> list[Message]:
    rows = json.loads(assets.member("cebab/CEBaB-v1.1.zip", "CEBaB-v1.1/train_inclusive.json"))
    return [_of_stars(row["description"], row["review_majority"]) for row in rows]


def hotels(assets: Assets) -> list[Message]:
    """A sentence has a class if all its opinions share one."""
    data = assets.member("semeval2016-ar-hotels/SemEval2016_arabic.zip", _HOTELS)
    messages = []
    for sentence in ElementTree.fromstring(data).iter("sentence"):
        sides = {opinion.get("polarity", "") for opinion in sentence.iter("Opinion")}
        rating = _SIDES.get(sides.pop()) if len(sides) == 1 else None
        messages.append(Message(sentence.findtext("text") or "", rating))
    return messages
