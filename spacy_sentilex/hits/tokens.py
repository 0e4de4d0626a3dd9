"""Texts and queries as an index holds them: the engine's folded words, between spaces."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, pairwise

from ..engine.languages import read_facts
from ..engine.text.normalize import ELONGATION, OPAQUE, PUNCTUATION, fold, fold_token, kind_of
from ..engine.text.segment import END, segment
from ..engine.words.cues import cue_groups, cue_terms
from ..errors import SentilexError
from ..files.texts import as_text, check_iterable

# Rises whenever a change to segmenting or folding would make queries miss an older index.
FOLDING_VERSION = 1
FORMAT_VERSION = 1
# Keeps the place of a handle, link or number, which is neither stored nor sent.
_WITHHELD = "@"
# Arabizi writes letters as digits, but a word with more is an order or telephone number.
_MOST_DIGITS = 3
_NEGATING_ROLES = ("negator", "closer")  # not that of "ma", which is also French for "my"
# Bounds memory.
_TEXTS_READ = 1000
# Each letter that folding changes, and what it becomes.
LETTER_FOLDS = {
    letter: row["folded"]
    for row in read_facts("xx/folds.tsv")
    for letter in row["letters"]
    if letter.isalpha() and row["folded"].isalpha()
}
_FOLDED_LETTER = re.compile(f"([{''.join(LETTER_FOLDS)}])")


def _stored(token: str, form: str) -> str:
    if token == END:
        return END
    kind = kind_of(form)
    if kind == PUNCTUATION:
        return ""
    short = ELONGATION.sub(r"\1", form)
    is_code = not short.isalpha() and sum(map(str.isdigit, short)) > _MOST_DIGITS
    return f"{_WITHHELD if kind == OPAQUE or is_code else short} "


def _joined(tokens: list[str], stored: dict[str, str]) -> list[str]:
    return [text[:-1] for text in "".join(map(stored.__getitem__, tokens)).split(END)[:-1]]


def index_forms(texts: Sequence[str], typed: Counter[str] | None = None) -> list[str]:
    """Each text's words and emoji, without punctuation. `typed` counts the tokens' spellings."""
    if not texts:
        return []
    tokens = segment(texts)
    if typed is not None:
        # Any sentence opens with a capital, as does what follows a bullet, a label or an emoji.
        pairs = pairwise([END, *tokens])
        typed.update([token for last, token in pairs if token.islower() or last.isalpha()])
    distinct = list(set(tokens))
    return _joined(tokens, dict(zip(distinct, map(_stored, distinct, fold(distinct)), strict=True)))


def casing_of(typed: Counter[str]) -> Counter[str]:
    """By word, its uses in lower case less those with a capital."""
    casing: Counter[str] = Counter()
    for token, uses in typed.items():
        if token.islower() or token.istitle():
            casing[_stored(token, fold_token(token))[:-1]] += uses if token.islower() else -uses
    return casing


def _askable(forms: list[str]) -> list[str]:
    return ["" if _WITHHELD in form else form for form in forms]


def query_forms(phrases: Sequence[str]) -> list[str]:
    """The same for phrases; empty for one that may not be asked about."""
    return _askable(index_forms(phrases))


def negators() -> list[str]:
    """The words that negate what follows them, in any language."""
    groups = {name for name, row in cue_groups().items() if row["role"] in _NEGATING_ROLES}
    words = {cue.term for cue in cue_terms() if cue.group in groups and " " not in cue.term}
    return sorted(filter(None, query_forms(sorted(words))))


def _fold_all_but_letters(token: str) -> str:
    pieces = _FOLDED_LETTER.split(unicodedata.normalize("NFKC", token).lower())
    if len(pieces) == 1:
        return fold_token(token)
    pieces[::2] = fold(pieces[::2])
    return "".join(pieces)


def written_forms(phrases: Sequence[str]) -> list[str]:
    """As `query_forms`, with the letters that were typed: ة, أ and ڨ stay."""
    tokens = segment(phrases)
    return _askable(_joined(tokens, {t: _stored(t, _fold_all_but_letters(t)) for t in set(tokens)}))


def text_batches(texts: Iterable[str]) -> Iterator[Sequence[str]]:
    """A corpus of any size, in batches. A missing text is an empty one."""
    check_iterable(texts.keys() if isinstance(texts, dict) else texts)  # as `dict.fromkeys` gives
    stream = map(as_text, texts, count())
    while chunk := list(islice(stream, _TEXTS_READ)):
        yield chunk


def messages(texts: Iterable[str], typed: Counter[str] | None = None) -> Iterator[list[str]]:
    """Batches of index forms, less the empty ones. `typed` is as in `index_forms`."""
    has_words = False
    for batch in text_batches(texts):
        if forms := list(filter(None, index_forms(batch, typed))):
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
