"""One process's connection to a back end: the seeds that its corpus has, and what it has learnt."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..engine.records import Term
from .backend import Query, Unavailable
from .counter import HitCounter
from .formula import FORMULAS, Orientation, Totals, shrunk
from .seeds import SeedChoice, Seeds, default_seeds
from .settings import FallbackSettings
from .tokens import negators, query_forms, written_forms

PhraseKey = tuple[str, str]  # a phrase and its language
# Bounds memory.
_TERMS_KEPT = 200_000
# Nobody has read a list this long against the corpus, so its seeds are checked against each other.
_LONG_SIDE = 200
# The confidence from which a seed's own hits can show it wrong: six hits.
_CHECKED_CONFIDENCE = 0.3
# Our choices. A name often opens its sentence, where its capital is not counted.
_LEAST_CAPITALS, _CAPITALS_SHARE = 3, 0.2

NOT_A_WORD = Orientation(reason="a handle, link, number or mark is not asked about")
ONLY_SEED = Orientation(reason="it holds every seed of one side")
NO_SEEDS = Orientation(reason="the corpus lacks the seeds of its language")
UNUSED = Orientation(reason="the corpus lacks it")


class _Side(tuple[str, ...]):
    """Seeds that are hashed once, and not again with each query that holds them."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        holders: dict[str, set[str]] = {}
        for seed, form in zip(self, query_forms(self), strict=True):
            for word in form.split():
                holders.setdefault(word, set()).add(seed)
        return holders

    def without(self, words: Collection[str]) -> "_Side":
        """Less the seeds that hold any of these folded words, and so would match themselves."""
        if self._holders.keys().isdisjoint(words):
            return self
        dropped = {seed for word in words for seed in self._holders.get(word, ())}
        return _Side([seed for seed in self if seed not in dropped])


class _Sides(NamedTuple):
    positive: _Side
    negative: _Side


class Session:
    def __init__(self, settings: FallbackSettings, seeds: Mapping[str, Seeds]) -> None:
        self.counter = HitCounter(settings)
        self.backend = backend = self.counter.backend
        self._formula, self._window = FORMULAS[settings.formula], settings.window
        # With the paper's formula, only missing terms are counted, against their own seeds.
        self.follows_paper = settings.formula == "eq5"
        self.adapts = backend.own_corpus and not self.follows_paper
        self._choice = SeedChoice(seeds, backend.max_seeds, self.adapts, backend.takes_written)
        if self.adapts:
            backend.pass_over_negated(negators())
        self._casings: dict[str, int] = {}
        self._usable: dict[Seeds, _Sides] = {}
        self._totals: dict[_Sides, Totals] = {}
        self._known: dict[PhraseKey, Orientation] = {}
        # Terms of the engine that stay as they are in any text, and need no second look.
        self.settled: set[Term] = set()

    def orient(self, terms: Sequence[PhraseKey]) -> list[Orientation | None]:
        if len(self._known) + len(self._totals) > _TERMS_KEPT:
            self._known, self._totals = {}, {}
        if len(self.settled) + len(self._casings) > _TERMS_KEPT:
            self.settled.clear()
            self._casings.clear()
        if new := [term for term in dict.fromkeys(terms) if term not in self._known]:
            for sides, group in self._by_seeds(new).items():
                totals = self._seed_totals(sides)
                if totals and self._can_measure(totals):
                    self._count(group, sides, totals)
                elif totals and self._has_any_seeds():
                    self._known |= dict.fromkeys(group, NO_SEEDS)
        return list(map(self._known.get, terms))

    def casing(self, form: str) -> int:
        """See `Backend.casing`."""
        if form not in self._casings:
            try:
                self._casings[form] = self.backend.casing(form)
            except Unavailable as fault:
                self.counter.pause(fault)
        return self._casings.get(form, 0)

    def is_name(self, form: str) -> bool:
        """Whether the corpus gives it a capital in mid-sentence, and not just now and then."""
        capitals = -self.casing(form)
        if capitals < _LEAST_CAPITALS:
            return False
        (uses,) = self.counter.count([Query(form, (), 0)])
        return capitals >= _CAPITALS_SHARE * (uses or 0)

    def _by_seeds(self, terms: list[PhraseKey]) -> dict[_Sides, dict[PhraseKey, str]]:
        """The terms, each with the form to ask about, by the seeds to count them against."""
        phrases = [phrase for phrase, _ in terms]
        forms = query_forms(phrases)
        sent = written_forms(phrases) if self.backend.takes_written else forms
        groups: dict[_Sides, dict[PhraseKey, str]] = {}
        usable: dict[int, _Sides | None] = {}  # by identity, since a long list is slow to hash
        for term, form, asked in zip(terms, forms, sent, strict=True):
            if not form:
                self._known[term] = NOT_A_WORD
                continue
            seeds = self._choice.for_term(form, term[1])
            if id(seeds) not in usable:
                usable[id(seeds)] = self._usable_seeds(seeds)
            if whole := usable[id(seeds)]:
                words = form.split()
                sides = _Sides(whole.positive.without(words), whole.negative.without(words))
                if sum(map(bool, sides)) < sum(map(bool, whole)):
                    self._known[term] = ONLY_SEED
                else:
                    groups.setdefault(sides, {})[term] = asked
        return groups

    def _usable_seeds(self, seeds: Seeds) -> _Sides | None:
        """Of the user's own corpus, only those that it has. None where no reply came."""
        if seeds not in self._usable:
            sides: _Sides | None = _Sides(*map(_Side, seeds))
            if self.adapts:
                sides = self._present(seeds)
                if sides and min(map(len, seeds)) > _LONG_SIDE:
                    sides = self._consistent(sides)
            if sides is None:
                return None
            self._usable[seeds] = sides
        return self._usable[seeds]

    def _present(self, seeds: Seeds) -> _Sides | None:
        present = []
        for side in seeds:
            uses = self.counter.count([Query("", (seed,), 0) for seed in side])
            if None in uses:
                return None
            present.append(_Side([seed for seed, used in zip(side, uses, strict=True) if used]))
        return _Sides(*present)

    def _consistent(self, sides: _Sides) -> _Sides | None:
        """Less the seeds that keep the other side's company here, as 😂 does among complaints."""
        totals = self._seed_totals(sides)
        if totals is None:
            return None
        # The short lists are the yardstick, which one much repeated message must not bend.
        trusted = {*query_forms([s for own in default_seeds(False).values() for s in chain(*own)])}
        kept = []
        for side, sign in zip(sides, (1, -1), strict=True):
            agreeing = []
            for seed, hits in zip(side, self._hits(side, sides), strict=True):
                if hits is None:
                    return None
                found = shrunk(*hits, totals)
                disagrees = found.confidence >= _CHECKED_CONFIDENCE and found.log_odds * sign < 0
                if seed in trusted or not disagrees:
                    agreeing.append(seed)
            kept.append(_Side(agreeing or side))
        return _Sides(*kept)

    def _hits(self, forms: Sequence[str], sides: _Sides) -> list[tuple[int, int] | None]:
        queries = [Query(form, side, self._window) for form in forms for side in sides if side]
        counts = iter(self.counter.count(queries))
        pairs = ([next(counts) if side else 0 for side in sides] for _ in forms)
        return [None if p is None or n is None else (p, n) for p, n in pairs]

    def _count(self, group: dict[PhraseKey, str], sides: _Sides, totals: Totals) -> None:
        uses = self._uses(group)
        self._known |= {term: UNUSED for term in uses if not uses[term]}
        used = [term for term in uses if uses[term]]
        sample = self.backend.sample_size
        for term, hits in zip(used, self._hits([group[t] for t in used], sides), strict=True):
            if hits is None:
                continue
            if all(hits) or sample is None or uses[term] <= sample:
                self._known[term] = self._formula(*hits, totals)
            else:
                # It can miss a pair that the corpus is full of.
                self.counter.warn("a sample of a common term held no match")

    def _uses(self, group: dict[PhraseKey, str]) -> dict[PhraseKey, int]:
        """One plain query spares the others for most unknown words, which the corpus lacks."""
        if not self.backend.counts_uses:
            return dict.fromkeys(group, 1)
        counts = self.counter.count([Query(form, (), 0) for form in group.values()])
        return {term: uses for term, uses in zip(group, counts, strict=True) if uses is not None}

    def _seed_totals(self, sides: _Sides) -> Totals | None:
        if sides not in self._totals:
            counts = iter(self.counter.count([Query("", side, 0) for side in sides if side]))
            positive, negative = (next(counts) if side else 0 for side in sides)
            if positive is None or negative is None:
                return None
            hits_per_match = 1.0
            if sample := self.backend.sample_size:
                parts = sum(len(self.backend.split(Query("x", side, 0))) for side in sides)
                hits_per_match = max((positive + negative) / (parts * sample), 1.0)
            self._totals[sides] = Totals(positive, negative, hits_per_match)
        return self._totals[sides]

    def _can_measure(self, totals: Totals) -> bool:
        """A user's corpus may well lack one side. From a service, that is a fault."""
        enough = any if self.adapts else all
        return enough((totals.positive, totals.negative))

    def _has_any_seeds(self) -> bool:
        """A misspelt field or an empty index counts 0 for everything, and reports no error."""
        for seeds in self._choice.every():
            sides = self._usable_seeds(seeds)
            totals = sides and self._seed_totals(sides)
            if not totals or self._can_measure(totals):
                return bool(totals)
        self._usable, self._totals = {}, {}
        self.counter.pause(
            Unavailable(
                "the corpus lacks the seeds; check the index and its field, or pick seeds with "
                "`sentilex seeds`"
            )
        )
        return False
