"""Fit the weights by which engine/scoring/targets.py weighs evidence toward a target."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine import bearing
from spacy_sentilex.engine.analysis import Analysis, overlapping, terms_over
from spacy_sentilex.engine.context import clauses
from spacy_sentilex.engine.ranges import Range
from spacy_sentilex.engine.records import Term
from spacy_sentilex.engine.scoring import targets
from spacy_sentilex.engine.scoring.evidence import features_of
from spacy_sentilex.engine.scoring.traits import EDGE, ENTRY, traits_of
from spacy_sentilex.fitting.regression import minimize
from spacy_sentilex.model.aspects import StoredTargets

BEFORE, AFTER, INSIDE = range(3)
_OPENINGS = ("", clauses.CLAUSE_END, clauses.CONTRAST_WORD, clauses.SENTENCE_END)
_DISTANCES = 8  # that have a weight each
_LEAST_COUNT = 4  # of an entry that gets weights of its own
_STEPS = 150
# All that follows was chosen on the dev sets.
_PENALTY = 4.0
# How far each column may move: own evidence, correction, passages, and neighbours.
_FREEDOM_OF_CLASS = np.array([1, 1, 1, 0, *[0.5] * 8, *[1] * 6])
_FREEDOM_OF_ENTRY = np.array([0.15, 0.15, 0.15, 0.5, *[0.2] * 8, *[0.5] * 6])
# The corpora's shares of neutral targets run from none to a half, so each has its own bias in the
# fit. What ships is that of the first, plus this.
_BIAS = 1.8


class TargetExample(NamedTuple):
    analysis: Analysis
    start: int
    end: int
    side: int
    corpus: int
    weight: float


class _Traits:
    """Terms as rows of traits. Entries also have the `groups` that they share weights with."""

    def __init__(self, entries: set[str], groups: Mapping[str, list[str]]) -> None:
        self._entries, self._groups = entries, groups
        self._rows: dict[tuple[str, ...], int] = {(EDGE,): 0}
        self._by_term: dict[Term, int] = {}

    def row(self, term: Term) -> int:
        if term not in self._by_term:
            own = traits_of(term)
            known = (t for t in own if not t.startswith(ENTRY) or t in self._entries)
            self._by_term[term] = self._rows.setdefault(tuple(known), len(self._rows))
        return self._by_term[term]

    def matrices(self) -> tuple[list[str], list[str], sparse.csr_array, sparse.csr_array]:
        """The stored traits and the fitted ones; rows by stored traits, and those by fitted."""
        stored = sorted({trait for row in self._rows for trait in row} | self._entries)
        shares = [[trait, *self._groups.get(trait, [])] for trait in stored]
        fitted = sorted({trait for own in shares for trait in own})
        return stored, fitted, indicators(self._rows, stored), indicators(shares, fitted)


def indicators(rows: Iterable[Iterable[str]], names: Sequence[str]) -> sparse.csr_array:
    """A 1 for each of `names` that a row holds."""
    index = {name: column for column, name in enumerate(names)}
    columns = [sorted(index[name] for name in row if name in index) for row in rows]
    bounds = np.cumsum([0, *map(len, columns)])
    flat = np.array([column for row in columns for column in row], np.int32)
    return sparse.csr_array(
        (np.ones(len(flat), np.float32), flat, bounds), (len(columns), len(names))
    )


def _text_table(analysis: Analysis, traits: _Traits) -> Array:
    """For each term: its row, what it opens, its evidence, its correction's scale, its opinion."""
    opened, table = 0, []
    columns = analysis.terms, analysis.contexts, analysis.pairs, features_of(analysis)
    for term, context, pair, features in zip(*columns, strict=True):
        part = targets.plain_part(term, context, features)
        opinion = (term.opinion + pair.opinion) * context.opinion
        table.append((traits.row(term), opened, part, targets.correction_scale(context), opinion))
        opened = _OPENINGS.index(clauses.boundary(term))
    return np.array(table)


class _Walks:
    """Every term within reach of every target, in the order in which the engine walks out."""

    def __init__(self, examples: Sequence[TargetExample], traits: _Traits) -> None:
        tables: dict[Analysis, Array] = {}
        runs, firsts, neighbours, sentences, shelters = [], [], [], [], []
        for analysis, start, end, *_ in examples:
            if analysis not in tables:
                tables[analysis] = _text_table(analysis, traits)
            table, terms = tables[analysis], analysis.terms
            words = overlapping(analysis.word_offsets(), start, end)
            target = terms_over(terms, analysis.first_words(), words)
            reach = targets.reach_of(target, len(terms))
            low, high = target.start, target.end
            runs += [table[reach.start : low][::-1], table[high : reach.end], table[low:high]]
            clause = clauses.clause_around(terms, target, reach)
            size = targets.verdict_size(table[clause.start : clause.end, 2].sum())
            shelters += [(low - clause.start, size), (clause.end - high, size), (0, 0)]
            firsts.append(table[low, :2])
            places = low - 2, low - 1, low, high - 1, high, high + 1
            neighbours.append([table[i, 0] if 0 <= i < len(terms) else 0 for i in places])
            sentences.append(self._sentence(table, clauses.sentence_around(terms, target, reach)))
        sizes = np.array([len(run) for run in runs])
        row, opened, self.part, self.scale, self.opinion = np.concatenate(runs).T.copy()
        self.example, place = np.divmod(np.repeat(np.arange(len(runs)), sizes), 3)
        self.run_end = np.repeat(sizes.cumsum(), sizes) - 1
        self.run_start = self.run_end + 1 - np.repeat(sizes, sizes)
        self.is_before, self.is_outside = place == BEFORE, place != INSIDE
        distance = np.arange(len(row)) - self.run_start
        self.distance = np.minimum(distance, _DISTANCES - 1)
        in_clause, size = np.repeat(shelters, sizes, axis=0).T
        self.sheltered = size * (distance >= in_clause)
        self.sentences = np.array(sentences)
        # Indexes into the flat table of each row's weights.
        at = row.astype(int) * bearing.COLUMNS
        self.own, self.correction = at + place, at + bearing.CORRECTION
        self.passage = at + np.where(self.is_before, bearing.PASSAGE_BEFORE, bearing.PASSAGE_AFTER)
        self.opened = opened.astype(int)
        first_row, self.first_opened = np.array(firsts, int).T
        self.first_passage = first_row * bearing.COLUMNS + bearing.PASSAGE_BEFORE
        places_ = bearing.NEIGHBOUR + np.arange(6)
        self.neighbours = np.array(neighbours, int) * bearing.COLUMNS + places_

    @staticmethod
    def _sentence(table: Array, sentence: Range) -> tuple[float, float]:
        size = abs(table[sentence.start : sentence.end, 2].sum())
        length = min(sentence.end - sentence.start, targets.LONGEST_SENTENCE)
        return min(size, targets.LARGEST_SUM), np.log(length)


def _passing(table: Array, passage: Array, opened: Array) -> Array:
    return table[passage] + table[passage + opened] * (opened > 0)


def _add_passing(slopes: Array, passage: Array, opened: Array, slope: Array) -> None:
    slopes += np.bincount(passage, slope, len(slopes))
    slopes += np.bincount(passage + opened, slope * (opened > 0), len(slopes))


class _Loss:
    """Of the three classes' log odds: opinion - raw, 0, and opinion + raw."""

    def __init__(self, examples: Sequence[TargetExample], walks: _Walks) -> None:
        self._walks = walks
        self._sides = np.eye(3)[[example.side + 1 for example in examples]]
        self._weights = np.array([example.weight for example in examples])
        self._corpus = np.array([example.corpus for example in examples])
        self.corpora = self._corpus.max() + 1

    def __call__(
        self, table: Array, nearness: Array, balance: Array, biases: Array
    ) -> tuple[float, Array, Array, Array, Array]:
        """The loss, and its slope for each argument. `biases` are of each corpus's two sums."""
        w, corpus = self._walks, self._corpus

        def summed(values: Array) -> Array:
            return np.bincount(w.example, values, len(corpus))

        passing = _passing(table, w.passage, w.opened)
        passed = passing.cumsum() - passing
        passed += nearness[w.distance] - passed[w.run_start] + balance[-1] * w.sheltered
        passed += _passing(table, w.first_passage, w.first_opened)[w.example] * w.is_before
        weight = np.exp(np.minimum(passed * w.is_outside + table[w.own], targets.MOST_LOG_WEIGHT))
        part = w.part + table[w.correction] * w.scale
        evidence = summed(weight * abs(part))
        sums = np.column_stack([summed(weight * w.opinion), np.log1p(evidence), w.sentences])
        raw = summed(weight * part) + biases[0, corpus]
        opinion = sums @ balance[:-1] + table[w.neighbours].sum(1) + biases[1, corpus]
        odds = np.column_stack([opinion - raw, np.zeros(len(raw)), opinion + raw])
        log_chances = special.log_softmax(odds, 1)
        errors = (np.exp(log_chances) - self._sides) * self._weights[:, None]

        by_raw, by_opinion = errors[:, 2] - errors[:, 0], errors[:, 2] + errors[:, 0]
        by_evidence = (by_opinion * balance[1] / (1 + evidence))[w.example]
        by_part = weight * (by_raw[w.example] + by_evidence * np.sign(part))
        by_own = by_part * part + weight * w.opinion * (by_opinion * balance[0])[w.example]
        by_passed = by_own * w.is_outside
        running = by_passed.cumsum()
        slopes = np.bincount(w.own, by_own, len(table))
        slopes += np.bincount(w.correction, by_part * w.scale, len(table))
        slopes += np.bincount(w.neighbours.ravel(), by_opinion.repeat(6), len(table))
        _add_passing(slopes, w.passage, w.opened, running[w.run_end] - running)
        _add_passing(slopes, w.first_passage, w.first_opened, summed(by_own * w.is_before))
        return (
            -float(self._weights @ (log_chances * self._sides).sum(1)),
            slopes,
            np.bincount(w.distance, by_passed, _DISTANCES),
            np.append(by_opinion @ sums, by_passed @ w.sheltered),
            np.array([np.bincount(corpus, by_raw), np.bincount(corpus, by_opinion)]),
        )


def fit_targets(
    examples: Sequence[TargetExample],
    groups: Mapping[str, list[str]],
    corrections: Mapping[str, float],
    people: Set[str],
) -> StoredTargets:
    """`groups` has, by entry, the names of the groups whose weights it shares.

    `corrections` are where those of some entries start. The names of `people` get no weight.
    """
    texts = {example.analysis for example in examples}
    # Only what the lexicon lists with some weight gets one here: no name and no number.
    counts = Counter(term.name for text in texts for term in text.terms if _may_ship(term))
    entries = {name for name, count in counts.items() if count >= _LEAST_COUNT}
    entries = (entries | groups.keys() | corrections.keys()) - people
    traits = _Traits({ENTRY + e for e in entries}, {ENTRY + e: own for e, own in groups.items()})
    walks = _Walks(examples, traits)
    stored, fitted, by_stored, by_fitted = traits.matrices()
    shares, loss = by_stored @ by_fitted, _Loss(examples, walks)
    is_entry = np.array([trait.startswith(ENTRY) for trait in fitted])
    freedom = np.where(is_entry[:, None], _FREEDOM_OF_ENTRY, _FREEDOM_OF_CLASS)
    start = np.zeros(freedom.shape)
    by_trait = {ENTRY + entry: correction for entry, correction in corrections.items()}
    start[:, bearing.CORRECTION] = [by_trait.get(trait, 0) for trait in fitted]
    # Rare traits get longer steps, which the optimiser would take long to learn.
    uses = shares.T @ np.bincount(walks.own // bearing.COLUMNS, minlength=shares.shape[0])
    curvature = np.array([*[0.01] * 3, 0.02, *[0.1, 0.02, 0.005, 0.005] * 2, *[0.005] * 6])
    step, shared_step = 1 / np.sqrt(1 + uses[:, None] * freedom**2 * curvature), 0.03
    bounds = np.cumsum([step.size, _DISTANCES, 5])

    def unpacked(flat: Array) -> tuple[Array, Array, Array, Array]:
        own, nearness, balance, biases = np.split(flat, bounds)
        rest = nearness * shared_step, balance * shared_step, biases.reshape(2, -1) * shared_step
        return own.reshape(step.shape) * step, *rest

    def penalised(flat: Array) -> tuple[float, Array]:
        own, *rest = unpacked(flat)
        value, by_table, *by_rest = loss((shares @ (own * freedom + start)).ravel(), *rest)
        by_own = shares.T @ by_table.reshape(-1, bearing.COLUMNS) * freedom + _PENALTY * own
        slopes = [by_own * step, *(slope * shared_step for slope in by_rest)]
        return value + _PENALTY * (own**2).sum() / 2, np.concatenate([s.ravel() for s in slopes])

    size = bounds[-1] + 2 * loss.corpora
    own, nearness, balance, biases = unpacked(minimize(penalised, size, _STEPS))
    rows = np.rint(by_fitted @ (own * freedom + start) / bearing.STEP).astype(np.int16)
    return StoredTargets(
        stored,
        rows,
        nearness.round(2).astype(np.float32),
        np.array([biases[1, 0] + _BIAS, *balance], np.float32).round(3),
    )


def _may_ship(term: Term) -> bool:
    entry = term.entry
    return (entry.index >= 0 and not entry.is_silent()) or bool(term.entry_root)
