"""The words around a name that mark it as one, or show that it is none."""

from typing import Final

from ..languages import read_facts
from ..records import Term
from ..text.normalize import fold_terms
from ..words.cues import word_classes

ARTICLES: Final = tuple([t for t, own in word_classes().items() if "article" in own])
COMPLEMENTS: Final = tuple([t for t, own in word_classes().items() if "complement" in own])
_SIGNS: Final = read_facts("xx/name-signs.tsv")


def _sign(name: str) -> list[str]:
    return fold_terms([t for r in _SIGNS if r["sign"] == name for t in r["terms"].split(" / ")])


CALLING: Final = set(_sign("calling"))
TELLING: Final = set(_sign("telling"))
LINKS: Final = set(_sign("link"))
RELATIVES: Final = set(_sign("relative"))
PLACES: Final = set(_sign("place"))
TO: Final = tuple(_sign("to"))
TIMES: Final = set(_sign("time"))
AND: Final = tuple(_sign("and"))
PREDICATES: Final = set(_sign("predicate"))
DETERMINERS: Final = set(_sign("determiner"))
GREETINGS: Final = set(_sign("greeting"))
FAMILY_STARTS: Final = tuple(_sign("family-start"))
FAMILY_ENDS: Final = tuple(_sign("family-end"))


def is_family_name(form: str, naming: str) -> bool:
    return naming == "always" and (form.startswith(FAMILY_STARTS) or form.endswith(FAMILY_ENDS))


def opens_phrase(naming: str, following: Term) -> bool:
    """As in سعيد جدا, سعيد بالخدمة and صباح الخير, where the first word is no name."""
    is_definite = following.form.startswith(ARTICLES) and following.form not in TIMES
    is_construct = naming == "sometimes" and is_definite
    return is_construct or following.grades or following.form.startswith(COMPLEMENTS)
