"""Readers for texts that are labelled with what they are about."""

import json
import re
import xml.etree.ElementTree as ElementTree
from collections.abc import Iterator
from typing import NamedTuple

from ..assets import Assets
from .labels import read_labels
from .reviews import forsa_rows

TOPICS = ("network", "price", "offer", "support", "delivery", "app", "product", "food", "premises")
HOTELS = "semeval2016-ar-hotels/SemEval2016_arabic.zip"
HOTELS_FOLDER = "SemEval2016_arabic/SemEval2016_arabic/"
# The files of model-written targets, each with the weight of its rows.
WRITTEN_TARGETS = {
    "written": 3,
    "computers": 2,
    "goods": 2,
    "venues": 1,
    "french": 1,
    "algerian": 2,
}
_MARKED = re.compile(r"\[(.+?)\]([-+0])")
_SIDES = {"positive": 1, "neutral": 0, "negative": -1, "+": 1, "0": 0, "-": -1}
# SemEval's categories are ENTITY#ATTRIBUTE. The attribute PRICES comes first, then the entity.
_TOPIC_OF_CATEGORY = {
    "PRICES": "price",
    "SERVICE": "support",
    **dict.fromkeys(("FOOD", "DRINKS", "FOOD_DRINKS"), "food"),
    **dict.fromkeys(("AMBIENCE", "LOCATION", "ROOMS", "ROOMS_AMENITIES", "FACILITIES"), "premises"),
    **dict.fromkeys(("CLEANLINESS", "COMFORT", "DESIGN_FEATURES"), "premises"),
}
_TOPIC_OF_ASPECT = {
    "food": "food",
    "service": "support",
    "ambiance": "premises",
    "noise": "premises",
}


class Opinion(NamedTuple):
    """What a text says about its characters from `start` to `end`: -1, 0 or 1."""

    text: str
    start: int
    end: int
    side: int


class TopicLabels(NamedTuple):
    text: str
    sides: dict[str, int]  # of each topic that the text is about
    unlabelled: tuple[str, ...] = ()  # topics that it may or may not be about


def _sentences(xml: bytes) -> Iterator[tuple[str, list[dict[str, str]]]]:
    for sentence in ElementTree.fromstring(xml).iter("sentence"):
        labels = [*sentence.iter("Opinion"), *sentence.iter("aspectTerm")]
        yield sentence.findtext("text") or "", [label.attrib for label in labels]


def opinions(xml: bytes) -> list[Opinion]:
    """The explicit targets of a SemEval or MAMS file, less those labelled `conflict`."""
    return [
        Opinion(text, int(label["from"]), int(label["to"]), _SIDES[label["polarity"]])
        for text, labels in _sentences(xml)
        for label in labels
        if label.get("target") != "NULL" and label["polarity"] in _SIDES
    ]


def categories(xml: bytes) -> list[TopicLabels]:
    """The categories of a SemEval-2016 file as topics. Of two sides, a complaint holds."""
    rows = []
    for text, labels in _sentences(xml):
        sides: dict[str, int] = {}
        for label in labels:
            entity, _, attribute = label["category"].partition("#")
            topic = _TOPIC_OF_CATEGORY.get(attribute if attribute == "PRICES" else entity)
            if topic := topic or _TOPIC_OF_CATEGORY.get(attribute):
                side = _SIDES.get(label["polarity"], -1)
                sides[topic] = min(side, sides.get(topic, side))
        rows.append(TopicLabels(text, sides))
    return rows


def marked_opinions(marked: str) -> list[Opinion]:
    """Of a text in which each target stands in brackets before its side: `nice [soup]+`."""
    text = _MARKED.sub(r"\1", marked)
    found = []
    for match in _MARKED.finditer(marked):
        start = len(_MARKED.sub(r"\1", marked[: match.start()]))
        found.append(Opinion(text, start, start + len(match[1]), _SIDES[match[2]]))
    return found


def written_opinions(assets: Assets, name: str) -> list[Opinion]:
    rows = read_labels(assets, f"targets-{name}")
    return [opinion for row in rows for opinion in marked_opinions(row["text"])]


def hotels_train(assets: Assets) -> bytes:
    return assets.member(HOTELS, HOTELS_FOLDER + "AR_Hotels_Train_SB1.xml")


def _listed(rows: list[dict[str, str]]) -> list[TopicLabels]:
    return [
        TopicLabels(row["text"], {t[:-1]: _SIDES[t[-1]] for t in row["topics"].split()})
        for row in rows
    ]


def forsa_topics(assets: Assets, split: str) -> list[TopicLabels]:
    return _listed(forsa_rows(assets, split))


def written_topics(assets: Assets) -> list[TopicLabels]:
    files = sorted((assets.project / "assets" / "labels").glob("feedback-written-*.tsv"))
    return _listed([row for file in files for row in read_labels(assets, file.stem)])


def topicless(assets: Assets) -> list[TopicLabels]:
    return [TopicLabels(row["text"], {}) for row in read_labels(assets, "topicless")]


def cebab_topics(assets: Assets) -> list[TopicLabels]:
    """Each review was labelled for some of four aspects; `unknown` means not mentioned."""
    rows = json.loads(assets.member("cebab/CEBaB-v1.1.zip", "CEBaB-v1.1/train_inclusive.json"))
    found = []
    for row in rows:
        sides: dict[str, int] = {}
        unlabelled = {"price", "offer", "delivery"}
        for aspect, topic in _TOPIC_OF_ASPECT.items():
            label = row[f"{aspect}_aspect_majority"].lower()
            if label in _SIDES:
                sides[topic] = min(_SIDES[label], sides.get(topic, 1))
            elif label != "unknown":
                unlabelled.add(topic)
        found.append(TopicLabels(row["description"], sides, tuple(unlabelled - sides.keys())))
    return found
