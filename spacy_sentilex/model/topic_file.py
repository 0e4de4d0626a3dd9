"""A user's topics, from a dict or a table of terms and topics."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ..engine.text.normalize import fold_term
from ..errors import SentilexError
from ..files import ReadOptions, open_table
from ..files.cells import cell_text
from .lexicon_file import MAX_PHRASE_WORDS

UserTopics = str | Path | Mapping[str, Iterable[str]]
KEEP_BUILT_IN = "*"  # among the terms for a built-in topic: add to its words
_HEADER = "a header that names the columns term and topic"


def _folded(term: str, place: str) -> str:
    if term.strip() == KEEP_BUILT_IN:
        return KEEP_BUILT_IN
    folded = fold_term(term)
    if not folded or folded.count(" ") >= MAX_PHRASE_WORDS:
        raise SentilexError(
            f"{place}: the term {term[:60]!r} must have 1 to {MAX_PHRASE_WORDS} words."
        )
    return folded


def _from_dict(given: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    topics: dict[str, list[str]] = {}
    for name, own in given.items():
        terms = list(own) if isinstance(own, Iterable) and not isinstance(own, str) else [None]
        if not (isinstance(name, str) and name.strip() and all(isinstance(t, str) for t in terms)):
            raise SentilexError(
                f"topics: {name!r}: {own!r} is not a topic and a list of its terms, "
                "as in {'battery': ['battery', 'charger']}."
            )
        topics.setdefault(name.strip(), []).extend(_folded(str(term), "topics") for term in terms)
    return topics


def _from_file(path: str | Path) -> dict[str, list[str]]:
    topics: dict[str, list[str]] = {}
    with open_table(path, ReadOptions(), headerless=("term", "topic")) as table:
        if len(table.columns) < 2:
            raise SentilexError(f"{table.name} needs two columns: term and topic.")
        term = table.find("term", option=_HEADER)
        # Of two columns, the other is the topic, whatever it is called.
        topic = (
            1 - term if len(table.columns) == 2 else table.find("label", "topic", option=_HEADER)
        )
        for batch in table.batches(10_000):
            for position, row in enumerate(batch.rows):
                text, name = cell_text(row[term]).strip(), cell_text(row[topic]).strip()
                if text and not name:
                    raise SentilexError(f"{batch.where(position)}: {text[:60]!r} has no topic.")
                if name:
                    terms = topics.setdefault(name, [])
                    terms += [_folded(text, batch.where(position))] if text else []
    return topics


def read_topics(source: UserTopics) -> dict[str, list[str]]:
    """By topic, its folded terms."""
    if isinstance(source, Mapping):
        return _from_dict(source)
    if isinstance(source, str | Path):
        return _from_file(source)
    raise SentilexError(
        f"topics is {source!r}. Give a file, or a dict of topics and their terms. "
        "The built-in topics need no setting."
    )
