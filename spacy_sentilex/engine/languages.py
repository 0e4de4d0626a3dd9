"""The languages, and the data files that hold their facts."""

import os
from typing import Final

from .. import errors

# Each language's number is its column in a stored model.
EN: Final = 0
FR: Final = 1
AR: Final = 2
ARQ: Final = 3
OTHER: Final = 4  # of a word or text: a language that is not covered
ANY: Final = 4  # of an entry or a cue: every language
READINGS: Final = 5  # ways to read a word: the four languages, and OTHER
LANGUAGES: Final = ("en", "fr", "ar", "arq")
CODES: Final[tuple[str | None, ...]] = ("en", "fr", "ar", "arq", None)

# A compiled module has no reliable __file__ while it is imported.
_DATA: Final = os.path.join(os.path.dirname(errors.__file__), "data")


def read_facts(name: str) -> list[dict[str, str]]:
    """The rows of the data file `name`, by column name."""
    with open(os.path.join(_DATA, name), encoding="utf-8") as file:
        lines = file.read().splitlines()
    header, *rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
    return [dict(zip(header, row, strict=True)) for row in rows]


def is_arabic_script(word: str) -> bool:
    return len(word) > 0 and 0x621 <= ord(word[0]) < 0x900


def is_european(language: int) -> bool:
    return language == EN or language == FR


def is_arabic(language: int) -> bool:
    """Standard or Algerian."""
    return language == AR or language == ARQ
