"""Texts and queries as an index holds them: the engine's folded words, between spaces."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..engine.text.normalize import ELONGATION, OPAQUE, PUNCTUATION, fold, kind_of
from ..engine.text.segment import END, segment
from ..errors import SentilexError

# Rises whenever a change to segmenting or folding would make queries miss an older index.
FOLDING_VERSION = 1
FORMAT_VERSION = 1
# Keeps the place of a handle, link or number, which is neither stored nor sent.
_WITHHELD = "@"
# Arabizi writes letters as digits, but a word with more is an order or telephone number.
_MOST_DIGITS = 3
# Bounds memory.
_TEXTS_READ = 1000


def _written(token: str, form: str) -> str:
    if token == END:
        return END
    kind = kind_of(form)
    if kind == PUNCTUATION:
        return ""
    short = ELONGATION.sub(r"\1", form)
    is_code = not short.isalpha() and sum(map(str.isdigit, short)) > _MOST_DIGITS
    return f"{_WITHHELD if kind == OPAQUE or is_code else short} "


def index_forms(texts: Sequence[str]) -> list[str]:
    """Each text's words and emoji, without punctuation."""
    if not texts:
        return []
    tokens = segment(texts)
    distinct = list(set(tokens))
    written = dict(zip(distinct, map(_written, distinct, fold(distinct)), strict=True))
    return [text[:-1] for text in "".join(map(written.__getitem__, tokens)).split(END)[:-1]]


def query_forms(phrases: Sequence[str]) -> list[str]:
    """The same for phrases; empty for one that may not be asked about."""
    return ["" if _WITHHELD in form else form for form in index_forms(phrases)]


def text_batches(texts: Iterable[str]) -> Iterator[Sequence[str]]:
    """A corpus of any size, in batches."""
    if isinstance(texts, str):
        raise SentilexError("Give a list of texts, not a str. For one text, use [text].")
    stream = iter(texts)
    while chunk := list(islice(stream, _TEXTS_READ)):
        if not all(isinstance(text, str) for text in chunk):
            raise SentilexError("The corpus holds an item that is not a str. Leave it out.")
        yield chunk


def messages(texts: Iterable[str]) -> Iterator[list[str]]:
    """Batches of index forms, less the empty ones."""
    has_words = False
    for batch in text_batches(texts):
        if forms := list(filter(None, index_forms(batch))):
            has_words = True
            yield forms
    if not has_words:
        raise SentilexError("The corpus has no words. Check the file and its text column.")


def check_versions(name: str, version: int, folding: int) -> None:
    if version > FORMAT_VERSION:
        raise SentilexError(
            f"{name} has index format version {version}, newer than version {FORMAT_VERSION}, "
            "which this release reads. Upgrade spacy-sentilex."
        )
    if folding != FOLDING_VERSION:
        raise SentilexError(
            f"{name} was folded by version {folding} of the normaliser, and this release has "
            f"version {FOLDING_VERSION}. Build it again with `sentilex index`."
        )
