"""Readers for the openly licensed English and French lexicons, as valences from -5 to 5."""

import xml.etree.ElementTree as ElementTree

from spacy_sentilex.building import resources
from spacy_sentilex.building.resources import Valences, mean_valences

from ..assets import Assets


def _columns(assets: Assets, name: str, scale: float) -> Valences:
    rows = (line.split("\t") for line in assets.lines(name))
    return mean_valences((row[0], float(row[1]) * scale) for row in rows)


def vader(assets: Assets) -> Valences:
    return _columns(assets, "vader-lexicon/vader_lexicon.txt", 1.35)


def afinn(assets: Assets, part: str) -> Valences:
    return _columns(assets, f"afinn/AFINN-{part}.txt", 1.1)


def pattern(assets: Assets, language: str) -> Valences:
    words = ElementTree.parse(assets.path(f"pattern/{language}-sentiment.xml")).iter("word")
    return mean_valences(
        (word.attrib["form"], float(word.attrib["polarity"]) * 5) for word in words
    )


def bing_liu(assets: Assets) -> Valences:
    paths = (assets.path(f"bing-liu/{side}-words.txt") for side in ("positive", "negative"))
    signed = (pair for path in paths for pair in resources.bing_liu(path, "utf-8"))
    return mean_valences((word, sign * 2.5) for word, sign in signed)


def sentiwordnet(assets: Assets) -> Valences:
    senses = resources.sentiwordnet_senses(assets.path("sentiwordnet/SentiWordNet_3.0.0.txt"))
    return mean_valences((word, balance * 5) for word, rank, balance in senses if rank <= 2)


def umigon(assets: Assets) -> Valences:
    """It gives only a side, so each word gets a typical valence."""
    sides = {"1_positive-tone": 2.5, "2_negative-tone": -2.5}
    return mean_valences(
        (line.split("\t")[0], valence)
        for name, valence in sides.items()
        for line in assets.lines(f"umigon-fr/{name}.txt")
    )
