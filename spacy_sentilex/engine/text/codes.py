"""Quantities, model numbers and abbreviations, which only look like Arabizi: 2h, s23, adsl."""

import re
from typing import Final

from mypy_extensions import i64

from ..keyed import word_map
from ..languages import read_facts
from .segment import is_digit

_UNITS: Final = read_facts("xx/units.tsv")
_ANY_UNIT = "|".join(row["unit"] for row in _UNITS)
_PLAIN_UNIT = "|".join(row["unit"] for row in _UNITS if row["spells"] == "0")
_COUNTED = "|".join(
    row["terms"].replace(" / ", "|")
    for row in read_facts("en/classes.tsv") + read_facts("fr/classes.tsv")
    if row["class"] == "counted"
)


def _listed(kind: str) -> list[str]:
    rows = read_facts("xx/abbreviations.tsv")
    return [word for row in rows if row["kind"] == kind for word in row["words"].split(" / ")]


# Arabizi has 3, 5, 7 and 9 for letters, and seldom another digit beside one of those.
_CODE: Final = re.compile(
    rf"""[012468](?:{_ANY_UNIT}) | \d(?:{_PLAIN_UNIT}|{_COUNTED})
      | (?:{"|".join(_listed("series"))})\d | [a-z][468]
      | .*(?:[0124]\d|\d[0124]).* | .{{0,2}}[01].{{0,2}}""",
    re.VERBOSE,
)
_ABBREVIATIONS: Final = word_map(dict.fromkeys(_listed("word"), True))


def _has_digit(form: str) -> bool:
    for index in range(i64(len(form))):
        if is_digit(ord(form[index])):
            return True
    return False


def is_code(form: str, key: i64) -> bool:
    """`key` is that of the folded word `form`."""
    return _ABBREVIATIONS.has(key) or (_has_digit(form) and _CODE.fullmatch(form) is not None)
