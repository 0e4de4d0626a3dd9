"""The page's words, numbers and dates in one locale, from data/LOCALE/report.tsv."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from markupsafe import Markup

from ..engine.languages import read_facts
from ..errors import SentilexError
from .highlight import printable

LOCALES = ("en", "fr", "ar")


class Note(NamedTuple):
    """A sentence that is yet to be put in a locale."""

    key: str
    values: dict[str, object]


class Wording:
    def __init__(self, locale: str) -> None:
        if locale not in LOCALES:
            raise SentilexError(f"The locale is {locale!r}. Use one of {', '.join(LOCALES)}.")
        self.locale = locale
        self._texts = {row["key"]: row["text"] for row in read_facts(f"{locale}/report.tsv")}

    def say(self, key: str, /, **values: object) -> Markup:
        """The text under `key`, with its blanks filled. A `count` of 1 prefers `KEY.one`.

        A plain string among the values comes from the user, and is escaped and isolated.
        """
        if values.get("count") == 1 and f"{key}.one" in self._texts:
            key += ".one"
        filled = {name: self._shown(value) for name, value in values.items()}
        return Markup(self._texts[key]).format(**filled)

    def _shown(self, value: object) -> Markup:
        if isinstance(value, Markup):
            return value
        if isinstance(value, int | float):
            return self.number(value)
        return Markup("<bdi>{}</bdi>").format(printable(value))

    def plain(self, note: Note) -> str:
        return self.say(note.key, **note.values).striptags()

    def number(self, value: float, decimals: int = 0) -> Markup:
        marks = {ord(","): self._texts["thousands-mark"], ord("."): self._texts["decimal-mark"]}
        return Markup(f"{value:,.{decimals}f}".translate(marks))

    def percent(self, share: float, decimals: int = 0) -> Markup:
        if decimals == 0 and 0 < share < 0.005:
            return self.say("percent-tiny")
        return self.say("percent", number=self.number(100 * share, decimals))

    def points(self, difference: float) -> Markup:
        """A difference of two shares, with its sign on the left in every locale."""
        size = round(100 * difference, 9)
        sign = "+" if size > 0 else "−" if size < 0 else ""
        # An interval that just misses zero must not seem to touch it.
        digits = self.number(max(abs(size), 0.01), 2) if 0 < abs(size) <= 0.05 else None
        return Markup('<bdi dir="ltr">{}{}</bdi>').format(sign, digits or self.number(abs(size), 1))

    def listed(self, items: Sequence[Markup]) -> Markup:
        if len(items) == 1:
            return items[0]
        return self.say("and", first=self.say("comma").join(items[:-1]), last=items[-1])

    def date(self, key: str, time: datetime) -> Markup:
        fields = {
            "hour": f"{time.hour:02}",
            "day": self.say("day-of-month", count=time.day),
            "month": self._texts["months"].split()[time.month - 1],
            "short_month": self._texts["short-months"].split()[time.month - 1],
            "quarter": (time.month + 2) // 3,
            "year": time.year,
        }
        return Markup(self._texts[key]).format(**fields)

    def topic(self, name: str) -> Markup:
        """A user's own topic keeps the name that they gave it."""
        key = f"topic.{name}"
        return self.say(key) if key in self._texts else self._shown(name)
