"""The usual names of columns and labels, however they are typed."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_ARABIC_VARIANTS = str.maketrans({"ة": "ه", "ى": "ي", "ـ": None})
_LONGEST_NAME = 500


def fold(name: str) -> str:
    """Drop case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name[:_LONGEST_NAME]).casefold()
    return "".join(filter(str.isalnum, letters)).translate(_ARABIC_VARIANTS)


def column_key(name: str) -> str:
    """Fold a column's name; flattened JSON (`snippet.textOriginal`) goes by its last part."""
    return fold(name.rstrip(". ").rpartition(".")[2])


def names_text(name: str) -> bool:
    """Whether this is a usual name for the text column."""
    return column_key(name) in column_priorities()["text"]


@cache
def column_priorities() -> dict[str, dict[str, int]]:
    """For each role, the priority of each folded name; 1 is the best."""
    roles: dict[str, dict[str, int]] = {}
    for name, role, priority in _read("columns.tsv"):
        roles.setdefault(role, {})[fold(name)] = int(priority)
    return roles


@cache
def label_names() -> dict[str, str]:
    return {fold(name): label for name, label in _read("labels.tsv")}


def unique_names(names: Iterable[str]) -> list[str]:
    """Name blank columns and number repeated ones, leaving every other name as it is."""
    names = list(names)
    taken = set(names)
    last_number: dict[str, int] = {}
    result = []
    for position, name in enumerate(names, 1):
        if not name or name in last_number:
            stem = name = name or f"column_{position}"
            while name in taken:
                last_number[stem] = last_number.get(stem, 1) + 1
                name = f"{stem}_{last_number[stem]}"
            taken.add(name)
        last_number.setdefault(name, 1)
        result.append(name)
    return result


def _read(file_name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(file_name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]
