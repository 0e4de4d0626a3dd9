"""How each weight moves each text's two sums, with the scopes held as the model finds them.

An item is what a weight can belong to: one of the model's entries, a word that has none yet, a
spelling whose letters are weighed at scoring time, or a word pair.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..engine.context.pairs import pair_names
from ..engine.languages import ANY, AR, OTHER, is_arabic_script
from ..engine.records import Term
from ..engine.scoring.sums import Features, add_up
from ..engine.text.normalize import HANDLE, is_counted
from ..model.parts import Entries
from ..model.store import Model

# The three things that can be fitted of a tag, as columns of `Design.by_tag`.
TAG_PARAMETERS = ("scale_positive", "scale_negative", "opinion")


@dataclass(frozen=True)
class Design:
    """Matrices have a row for each text. Their columns are the items, in the order below."""

    entries: Array  # which of the model's entries the texts use
    new: Entries  # unknown words that are used often enough, at the weights that they have now
    spellings: list[str]
    pairs: list[str]
    by_raw: sparse.csr_array  # for a unit of correction; of valence, for a new word
    by_negated: sparse.csr_array
    by_opinion: sparse.csr_array
    tags: list[str]
    by_tag: Array  # text, tag, TAG_PARAMETERS: for a doubling
    raw: Array
    opinion: Array
    language: Array
    is_reply: Array  # whether a text holds a handle or a link


class _Items(NamedTuple):
    """The items of one term, each a number in its own list, or -1."""

    entry: int
    unknown: int
    spelling: int
    pair_key: str


class _Collector:
    def __init__(self, model: Model) -> None:
        self.engine, self._is_new_language = model.engine(), not len(model.lexicon.entries)
        self.unknown: dict[tuple[str, int], int] = {}
        self.unknown_terms: list[Term] = []
        self.spellings: dict[str, int] = {}
        self._items: dict[Term, _Items] = {}

    def items(self, term: Term) -> _Items:
        if term not in self._items:
            unknown = -1
            if not term.known and is_counted(term.kind) and term.cue.role != "attached":
                language = AR if is_arabic_script(term.form) else term.language
                key = (
                    term.form,
                    ANY if term.language == OTHER or self._is_new_language else language,
                )
                unknown = self.unknown.setdefault(key, len(self.unknown))
                if unknown == len(self.unknown_terms):
                    self.unknown_terms.append(term)
            spellings = self.spellings
            spelling = spellings.setdefault(term.spelling, len(spellings)) if term.spelling else -1
            pair_key = self.engine.lexicon.pair_key(term)
            self._items[term] = _Items(term.entry.index, unknown, spelling, pair_key)
        return self._items[term]


def _used(rows: Array, items: Array, least: float) -> Array:
    """The items that at least so many texts hold."""
    cells = np.unique((items << 32 | rows)[items >= 0])
    return np.flatnonzero(np.bincount(cells >> 32) >= least)


def _columns(items: Array, used: Array, first: int) -> Array:
    """Each item's column, or -1. The `used` ones have those from `first` on."""
    columns = np.full(items.max(initial=0) + 2, -1)
    columns[used] = np.arange(first, first + len(used))
    return columns[items]


def design_of(
    model: Model,
    texts: Sequence[str],
    least_word_uses: float,
    least_pair_uses: float,
    tags: Sequence[str] = (),
    may_list: Callable[[str, int], bool] | None = None,
) -> Design:
    """A word or pair is an item if so many `texts` hold it, unless `may_list` bars the word."""
    collector, tag_columns = _Collector(model), {name: i for i, name in enumerate(tags)}
    pairs: dict[str, int] = {}
    no_pairs = {"", *model.lexicon.user_pairs}
    cells, values, sums = [], [], []
    by_tag = np.zeros((len(texts), len(tags), len(TAG_PARAMETERS)))
    for row, text in enumerate(texts):
        analysis = collector.engine.analyse(text)
        terms, contexts = analysis.terms, analysis.contexts
        features: list[Features] = []
        score = add_up(terms, contexts, analysis.pairs, analysis.scale, features)
        is_reply = any(term.form == HANDLE for term in terms)
        sums.append((score.raw, score.opinion, analysis.scale.language, is_reply))
        found = list(map(collector.items, terms))
        names = pair_names(terms, contexts, [items.pair_key for items in found])
        for term, context, own, items, name in zip(
            terms, contexts, features, found, names, strict=True
        ):
            pair = -1 if name in no_pairs else pairs.setdefault(name, len(pairs))
            cells.append((row, *items[:3], pair, term.cue.role == "attached"))
            values.append((own.valence, own.correction, own.when_negated, own.opinion, own.pair))
            for tag in context.tags if tags else ():
                if (column := tag_columns.get(tag.name)) is not None:
                    by_tag[row, column, int(term.valence < 0)] += own.contribution
                    by_tag[row, column, 2] += own.opinion * term.opinion

    rows, entry, unknown, spelling, pair_, attached = np.array(cells, np.int64).reshape(-1, 6).T
    valence, correction, negated, opinion, of_pair = np.array(values).reshape(-1, 5).T
    entries = _used(rows, entry, 1)
    words = list(collector.unknown)
    new = [
        i
        for i in _used(rows, unknown, least_word_uses).tolist()
        if may_list is None or may_list(*words[i])
    ]
    new_columns = _columns(unknown, np.array(new, int), len(entries))
    spelling[new_columns >= 0] = -1  # a new entry will hold its letters' weights itself
    spellings, used_pairs = _used(rows, spelling, 1), _used(rows, pair_, least_pair_uses)
    first_spelling = len(entries) + len(new)
    first_pair = first_spelling + len(spellings)
    none = np.zeros(len(rows))
    # For each kind of item: its columns, and its values for the three matrices.
    kinds = [
        (_columns(entry, entries, 0), correction, negated, opinion),
        (new_columns, valence, negated, opinion),
        (
            _columns(spelling, spellings, first_spelling),
            np.where(attached, negated, correction),
            none,
            opinion,
        ),
        (_columns(pair_, used_pairs, first_pair), of_pair, none, opinion),
    ]
    columns, *by_weight = (np.concatenate(part) for part in zip(*kinds, strict=True))
    kept, shape = columns >= 0, (len(texts), first_pair + len(used_pairs))
    where = np.tile(rows, len(kinds))[kept], columns[kept]
    by_raw, by_negated, by_opinion = (sparse.csr_array((v[kept], where), shape) for v in by_weight)
    by_negated.eliminate_zeros()

    now = [collector.unknown_terms[i] for i in new]
    weights = [(term.valence, term.correction, term.opinion, 0) for term in now]
    new_entries = Entries(
        [words[i][0] for i in new],
        np.array([words[i][1] for i in new], np.int8),
        np.array(weights, np.float32).reshape(-1, 4),
    )
    all_spellings, all_pairs = list(collector.spellings), list(pairs)
    raw, text_opinion, language, replies = np.array(sums).reshape(-1, 4).T
    return Design(
        entries,
        new_entries,
        [all_spellings[i] for i in spellings.tolist()],
        [all_pairs[i] for i in used_pairs.tolist()],
        by_raw,
        by_negated,
        by_opinion,
        list(tags),
        by_tag,
        raw,
        text_opinion,
        language.astype(int),
        replies.astype(bool),
    )
