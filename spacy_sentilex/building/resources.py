"""Readers for published sentiment resources, in the formats that their authors chose.

Lists yield terms with a signed value, count tables yield `CountRow`s and corpora yield labelled
texts. A file whose name ends in .gz is unpacked as it is read.
"""

import csv
import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, dropwhile, islice, product
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from ..engine.text.normalize import fold_terms
from ..errors import SentilexError
from ..files import parse_number
from ..files.decoding import read_blocks

T = TypeVar("T")
File = str | Path
Valences = dict[str, float]
Rated = tuple[str, float]
LabelledText = tuple[str, str]  # a text, and positive, negative or neutral
CountRow = tuple[str, int, int]  # a term, and how often it was positive and negative

_SIGNS = {"positive": 1.0, "negative": -1.0, "weakneg": -1.0, "neutral": 0.0, "both": 0.0}
_SEMEVAL_LABELS = {name: name for name in ("positive", "negative", "neutral")}
_SEMEVAL_LABELS["objective"] = "neutral"
_ASTD_LABELS = {"POS": "positive", "NEG": "negative", "OBJ": "neutral", "NEUTRAL": "neutral"}
# More than the prose that opens any of NRC's Arabic files.
_NRC_PREAMBLE_LINES = 200


def mean_valences(pairs: Iterable[Rated]) -> Valences:
    """Each folded term with the mean of its values."""
    rated = list(pairs)
    found = defaultdict(list)
    for term, (_, value) in zip(fold_terms([term for term, _ in rated]), rated, strict=True):
        found[term].append(value)
    return {term: sum(values) / len(values) for term, values in found.items() if term}


def read_lines(path: File, encoding: str | None = None) -> Iterator[str]:
    """Each line of a file, without its line end."""
    try:
        with (gzip.open if str(path).endswith(".gz") else open)(path, "rb") as stream:
            for block in read_blocks(cast(BinaryIO, stream), str(path), encoding):
                yield from (line.rstrip("\r\n") for line in block.lines)
    except (OSError, EOFError, zlib.error) as error:
        raise SentilexError(
            f"{path}: cannot be read ({getattr(error, 'strerror', None) or error}). "
            "Check the path, and that the file is whole."
        ) from None


def _parsed(
    path: File, encoding: str | None, shape: str, parse: Callable[[str], Iterable[T]], skip: int = 0
) -> Iterator[T]:
    """What `parse` finds in each line that is not blank. It raises on a line of another shape."""
    for number, line in islice(enumerate(read_lines(path, encoding), 1), skip, None):
        try:
            yield from parse(line) if line.strip() else ()
        except (ValueError, LookupError, csv.Error):
            raise SentilexError(
                f"{path}, line {number}: {line[:60]!r} is not {shape}. "
                "Check that this is the right file, as it was published."
            ) from None


def _number(cell: str) -> float:
    number = parse_number(cell)
    if number is None:
        raise ValueError(cell)
    return number


def _cells(line: str) -> list[str]:
    return next(csv.reader([line]))


def _socal_phrases(entry: str) -> Iterator[str]:
    """The fixed wordings of a pattern such as `(give)_#NP?#_[up|in]`, less its optional parts."""
    choices = []
    for part in entry.split("_"):
        if "?" not in part:
            words = re.sub(r"[()\[\]#]", "", part).split("|")
            # Capitals name a class of words, which no fixed phrase can stand for.
            choices.append([word for word in words if not re.search("[A-Z]{2}|\ufffd", word)])
    return map(" ".join, product(*choices))


def socal_entries(path: File, encoding: str | None = None) -> Iterator[Rated]:
    """One of SO-CAL's adjective, adverb, noun and verb dictionaries, from -5 to 5."""
    if Path(path).name.startswith("int_dictionary"):
        raise SentilexError(f"{path} holds SO-CAL's intensifiers, not valences. Leave it out.")

    def parse(line: str) -> list[Rated]:
        entry, valence = line.rsplit(maxsplit=1)
        value = _number(valence)
        return [(phrase, value) for phrase in _socal_phrases(entry)]

    return _parsed(path, encoding, "a SO-CAL entry and its score", parse)


def read_socal(paths: Iterable[File]) -> Valences:
    """SO-CAL's folded terms. A word that is listed more than once gets its mean valence."""
    return mean_valences(chain.from_iterable(map(socal_entries, paths)))


def word_list(path: File, encoding: str | None = None) -> Iterator[str]:
    """A term on each line, after any opening block of `;` comments."""
    lines = filter(str.strip, read_lines(path, encoding))
    yield from dropwhile(lambda line: line.startswith(";"), lines)


def bing_liu(path: File, encoding: str | None = None) -> Iterator[Rated]:
    """positive-words.txt or negative-words.txt: only the name tells which side it holds."""
    sides = [side for side in ("positive", "negative") if side in Path(path).name.lower()]
    if len(sides) != 1:
        raise SentilexError(
            f"{path}: the name must hold 'positive' or 'negative', as in positive-words.txt."
        )
    return ((word, _SIGNS[sides[0]]) for word in word_list(path, encoding))


def mpqa(path: File, encoding: str | None = None) -> Iterator[Rated]:
    """The subjectivity clues: a word has one for each part of speech."""

    def parse(line: str) -> list[Rated]:
        fields = dict(field.split("=", 1) for field in line.split() if "=" in field)
        return [(fields["word1"], _SIGNS[fields["priorpolarity"]])]

    return _parsed(path, encoding, "an MPQA clue with word1= and priorpolarity=", parse)


def sentiwordnet_senses(
    path: File, encoding: str | None = None
) -> Iterator[tuple[str, int, float]]:
    """Each sense's word, its rank, and its positive score less its negative score."""

    def parse(line: str) -> list[tuple[str, int, float]]:
        if line.lstrip().startswith("#"):
            return []
        _, _, positive, negative, senses, _ = line.split("\t")
        balance = _number(positive) - _number(negative)
        ranked = (sense.rpartition("#") for sense in senses.split())
        return [(word, int(rank), balance) for word, _, rank in ranked]

    return _parsed(path, encoding, "a SentiWordNet 3 synset of six columns", parse)


def sentiwordnet(path: File, encoding: str | None = None) -> Iterator[Rated]:
    return ((word, balance) for word, _, balance in sentiwordnet_senses(path, encoding))


def labr_lexicon(path: File, encoding: str | None = None) -> Iterator[Rated]:
    def parse(line: str) -> list[Rated]:
        term, polarity = _cells(line)
        return [] if polarity == "polarity" else [(term, _number(polarity))]

    return _parsed(path, encoding, "an n-gram, a comma and 1 or -1", parse)


def _nrc_rows(path: File, encoding: str | None) -> Iterator[tuple[str, float, int, int]]:
    # The Arabic files open with prose, then a header whose first cells say where the term is.
    opening = enumerate(islice(read_lines(path, encoding), _NRC_PREAMBLE_LINES))
    headers = [(n, line) for n, line in opening if line.startswith("[") and line.count("]\t[") == 4]
    skipped, header = headers[-1] if headers else (-1, "")
    column, width = int(header.startswith("[English")), 5 if header else 4

    def parse(line: str) -> list[tuple[str, float, int, int]]:
        # A term may hold a tab, so the other cells are counted from the end.
        cells = line.rsplit("\t", width - 1)
        positive, negative = map(int, cells[width - 2 :])
        if min(positive, negative) < 0:
            raise ValueError(line)
        return [(cells[column], _number(cells[-3]), positive, negative)]

    return _parsed(path, encoding, "a term, its score and two counts", parse, skipped + 1)


def nrc_counts(path: File, encoding: str | None = None) -> Iterator[CountRow]:
    """The Sentiment140, NRC Hashtag and NRC Arabic lexicons, by their counts."""
    return ((term, up, down) for term, _, up, down in _nrc_rows(path, encoding))


def nrc_scores(path: File, encoding: str | None = None) -> Iterator[Rated]:
    """The same files, by their published scores."""
    return (row[:2] for row in _nrc_rows(path, encoding))


def astd(path: File, encoding: str | None = None) -> Iterator[LabelledText]:
    def parse(line: str) -> list[LabelledText]:
        text, label = line.rsplit("\t", 1)
        return [(text, _ASTD_LABELS[label])]

    return _parsed(path, encoding, "a tweet, a tab and POS, NEG, NEUTRAL or OBJ", parse)


def artwitter(path: File, encoding: str | None = None) -> Iterator[LabelledText]:
    def parse(line: str) -> list[LabelledText]:
        label, text = line.split(",", 1)
        return [] if label == "sentiment" else [(text, {"1": "positive", "0": "negative"}[label])]

    return _parsed(path, encoding, "1 or 0, a comma and a tweet", parse)


def sentiment140(path: File, encoding: str | None = None) -> Iterator[LabelledText]:
    """The original corpus: six columns, no header, and bytes that are not all UTF-8."""

    def parse(line: str) -> list[LabelledText]:
        label, _, _, _, _, text = _cells(line)
        return [(text, {"0": "negative", "2": "neutral", "4": "positive"}[label])]

    return _parsed(path, encoding or "latin-1", "a Sentiment140 row of six columns", parse)


def semeval2013(path: File, encoding: str | None = None) -> Iterator[LabelledText]:
    """Subtask A: the marked words of each message, which is what its label is about."""

    def parse(line: str) -> list[LabelledText]:
        _, _, first, last, label, text = line.split("\t", 5)
        marked = " ".join(text.split()[int(first) : int(last) + 1])
        # The task's download script writes this for a deleted tweet.
        return [] if text.strip() == "Not Available" else [(marked, _SEMEVAL_LABELS[label])]

    return _parsed(path, encoding, "two ids, two word positions, a label and a message", parse)
