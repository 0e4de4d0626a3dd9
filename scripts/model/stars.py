"""Entries for ratings that a text states: 2/10, five stars, ★☆☆☆☆."""

from collections import defaultdict

import numpy as np

from spacy_sentilex.engine.languages import ANY, LANGUAGES
from spacy_sentilex.engine.text.normalize import fold_term

from ..assets import Assets
from .labels import read_labels
from .ratings import SILENT, Prior, Priors

# People's marks lean high: six out of ten is indifferent, and seven faint praise.
_SHARES, _VALENCES = (0, 0.3, 0.5, 0.6, 0.8, 1), (-4.4, -3.4, -1.3, 0, 2.8, 4.4)
_SCALES = (5, 10, 20)
_LAST_MONTH = 12


def _mark(share: float) -> Prior:
    valence = round(float(np.interp(share, _SHARES, _VALENCES)), 2)
    return Prior(valence, 1.0, fixed=True) if valence else SILENT


def rating_priors(assets: Assets) -> Priors:
    rows = [
        (r["kind"], LANGUAGES.index(r["language"]), r["terms"].split(" / "))
        for r in read_labels(assets, "ratings-in-text")
    ]
    words: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for kind, language, terms in rows:
        words[kind] += [(term, language) for term in terms]
    found: Priors = {}

    def numbers(value: int, language: int) -> list[str]:
        spelt = [
            t[value]
            for kind, own, t in rows
            if kind == "numbers" and own == language and value < len(t)
        ]
        return [str(value), *spelt]

    for scale in _SCALES:
        for mark in range(scale + 1):
            prior, fraction = _mark(mark / scale), f"{mark}/{scale}"
            found[fraction, ANY] = found[f"{mark} / {scale}", ANY] = prior
            for point in ".," if mark < scale else "":
                found[f"{mark}{point}5/{scale}", ANY] = _mark((mark + 0.5) / scale)
            if mark == 0:
                found[f"00/{scale}", ANY] = prior
            elif scale <= _LAST_MONTH:
                found |= {(f"{word} {fraction}", own): SILENT for word, own in words["before-date"]}
                found |= {
                    (f"{fraction} {word}", own): SILENT
                    for word, own in words["after-share"]
                    if mark < scale
                }
            for word, language in words["out-of"]:
                # Written out, a middling count is more often of people or days than a mark.
                for index, (top, whole) in enumerate(
                    zip(numbers(mark, language), numbers(scale, language), strict=False)
                ):
                    if index == 0 or mark in (0, scale):
                        found[f"{top} {word} {whole}", language] = prior
    for stars in range(6):
        prior = _mark(stars / 5)
        for word, language in words["stars"]:
            for number in numbers(stars, language):
                found[f"{number} {word}", language] = prior
                for classed, own in words["classed"]:
                    if own == language and stars:
                        found[f"{classed} {number} {word}", own] = found[
                            f"{number} {word} {classed}", own
                        ] = SILENT
        found["★" * stars + "☆" * (5 - stars), ANY] = prior
    found["⭐" * 5, ANY], found["⭐" * 4, ANY] = _mark(1), _mark(0.8)
    found |= dict.fromkeys(words["one-star"], _mark(0.2)) | dict.fromkeys(
        words["two-stars"], _mark(0.4)
    )
    return {(fold_term(term), language): prior for (term, language), prior in found.items()}
