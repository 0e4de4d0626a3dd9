"""What a set of labels means: as the user says, or as the labels leave no doubt."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import SentilexError
from ..files import parse_label, parse_number
from ..files.cells import cell_text
from .metrics import CLASSES

Key = str | float
Places = Mapping[Key, str]
"""Each distinct label, and where it first stands."""

_USUAL_CLASSES = ((0.0, 1.0), (-1.0, 1.0), (0.0, 1.0, 2.0), (-1.0, 0.0, 1.0))
_BY_COUNT = {2: ("negative", "positive"), 3: ("negative", "neutral", "positive")}
_CLASSES_REMEDY = "name the classes with --classes NEGATIVE,NEUTRAL,POSITIVE"


@dataclass(frozen=True)
class LabelOptions:
    """What the user said about the labels. Whatever is None is worked out from them."""

    column: str | None = None
    classes: Sequence[object] | None = None  # negative, neutral if there is one, positive
    scale: tuple[float, float] | None = None  # the most negative and the most positive rating
    ignore: Sequence[object] = ()  # labels that count as blank


class LabelScale(NamedTuple):
    signed: Mapping[Key, float]
    graded: bool
    description: str


def label_key(cell: object) -> Key:
    """Equal for ways of writing one label, such as 1 and 1,0 or Bad and BAD."""
    if type(cell).__name__ == "NAType":  # pandas' own blank, which cannot be compared
        return ""
    text = unicodedata.normalize("NFKC", cell_text(cell)).strip().casefold()
    number = parse_number(text)
    return text if number is None else number


def _shown(key: Key) -> str:
    return repr(key[:60]) if isinstance(key, str) else f"{key:g}"


def _refuse(places: Places, key: Key, cause: str, remedy: str) -> SentilexError:
    return SentilexError(
        f"{places[key]}: the label {_shown(key)} {cause}. "
        f"Correct it, skip such rows with --ignore-label, or {remedy}."
    )


def _classes(places: Places, classes: Sequence[object]) -> LabelScale:
    keys = [label_key(name) for name in classes]
    if isinstance(classes, str) or len(keys) not in _BY_COUNT or len({*keys} - {""}) < len(keys):
        raise SentilexError(
            f"--classes is {classes!r}. Give two or three different labels, from negative to "
            "positive, such as bad,good or 0,2,4."
        )
    names = dict(zip(keys, _BY_COUNT[len(keys)], strict=True))
    description = f"classes ({', '.join(f'{_shown(k)} {name}' for k, name in names.items())})"
    for key in places:
        if key not in names:
            raise _refuse(places, key, f"is none of the {description}", "change --classes")
    return LabelScale({key: CLASSES[name] for key, name in names.items()}, False, description)


def _ratings(places: Places, worst: float, best: float) -> LabelScale:
    if worst == best or not math.isfinite(best - worst):
        raise SentilexError(f"--scale is {worst:g} {best:g}. Give its two ends, such as 1 5.")
    signed: dict[Key, float] = {}
    for key in places:
        if isinstance(key, str) or not min(worst, best) <= key <= max(worst, best):
            cause = f"is not a number from {worst:g} to {best:g}"
            raise _refuse(places, key, cause, "change --scale")
        signed[key] = 2 * (key - worst) / (best - worst) - 1
    return LabelScale(signed, True, f"ratings from {worst:g} (most negative) to {best:g}")


def _words(places: Places) -> LabelScale:
    signed = {}
    for key in places:
        label = parse_label(key)
        if label is None:
            raise _refuse(places, key, "is not positive, negative or neutral", _CLASSES_REMEDY)
        signed[key] = CLASSES[label]
    return LabelScale(signed, False, "class names")


def _numbers(places: Places) -> LabelScale:
    for key in places:
        if isinstance(key, str):
            raise _refuse(places, key, "is not a number, as other labels are", _CLASSES_REMEDY)
    numbers = tuple(sorted(map(float, places)))
    low, high = numbers[0], numbers[-1]
    if numbers in _USUAL_CLASSES:
        return _classes(places, numbers)
    if (low, high) == (1, 5) or low == -high != 0:
        return _ratings(places, low, high)
    if low >= -1 and high <= 1 and not all(number.is_integer() for number in numbers):
        return _ratings(places, -1 if low < 0 else 0, 1)
    raise SentilexError(
        f"The labels run from {low:g} ({places[low]}) to {high:g} ({places[high]}), which fits "
        f"more than one scale. Give its ends with --scale WORST BEST, or {_CLASSES_REMEDY}."
    )


def read_scale(places: Places, options: LabelOptions) -> LabelScale:
    if options.classes is not None and options.scale is not None:
        raise SentilexError("Give --classes or --scale, not both.")
    if options.classes is not None:
        return _classes(places, options.classes)
    if options.scale is not None:
        return _ratings(places, *options.scale)
    # The kind that most labels have is taken as meant, so that an error points at the stray one.
    numbers = sum(not isinstance(key, str) for key in places)
    words = sum(parse_label(key) is not None for key in places)
    return _numbers(places) if numbers > words else _words(places)
