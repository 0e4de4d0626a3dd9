"""The entries of a model and of its user, and the roots on which spellings meet."""

import math
from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

from ..columns import FloatColumn, IntColumn
from ..keyed import KeyMap, joined, key_of, word_map
from ..languages import ANY, AR, ARQ, EN, FR, OTHER, is_arabic_script
from ..records import NO_ENTRY, Entry, Pair, Term
from ..text.normalize import WORD, has_triple_letter, kind_of
from ..text.vocabulary import Vocabulary
from .cues import word_classes
from .transliterate import Transliterator

# A word that has no entry in a language borrows that of another, the earliest here first.
_LENDERS: Final = [EN, FR, AR, ARQ]
# Weights are stored as float32. Rounding gives back the decimals that were meant, so that a
# valence of 1.2 is on the right side of a limit of 1.2.
_STEPS_IN_ONE: Final = 1e5
_LIKELY_ARABIZI: Final = 0.25  # P(Algerian) from which a listed Latin word also has an Arabic root
_GLUED: Final = tuple([f"{word} " for word, own in word_classes().items() if "glued" in own])


def as_meant(weight: float) -> float:
    return float(math.floor(weight * _STEPS_IN_ONE + 0.5)) / _STEPS_IN_ONE


class EntryColumns:
    """A model's entries. Those for words of the vocabulary are found by row; -1 is none."""

    def __init__(
        self,
        terms: tuple[str, ...],
        languages: IntColumn,
        weights: FloatColumn,
        next_of_word: IntColumn,
        first_by_row: IntColumn,
        first_by_root: IntColumn,
        without_row: list[int],
    ) -> None:
        self.terms: Final = terms
        self.languages: Final = languages
        self._weights: Final = weights  # four for each entry, in the order that Entry takes
        self.first_by_row: Final = first_by_row
        self.next_of_word: Final = next_of_word  # by entry: the next one for the same word
        self.first_by_root: Final = (
            first_by_root  # by row: the first entry of a word with that root
        )
        self.without_row: Final = without_row

    def entry(self, index: int, term: str = "") -> Entry:
        """`term` spares a read, where the caller has it."""
        weights = self._weights
        return Entry(
            term or self.terms[index],
            as_meant(weights.part(index, 0)),
            as_meant(weights.part(index, 1)),
            as_meant(weights.part(index, 2)),
            as_meant(weights.part(index, 3)),
            index,
        )


PAIR_JOINER: Final = " + "


def pair_table(names: Sequence[str], weights: FloatColumn) -> KeyMap[Pair]:
    """A model's word pairs. Each name is two roots with PAIR_JOINER between them."""
    pairs: KeyMap[Pair] = KeyMap(len(names))
    shared: dict[tuple[float, float], Pair] = {}  # few records, so they stay in the cache
    for index, name in enumerate(names):
        first, _, second = name.partition(PAIR_JOINER)
        own = weights.part(index, 0), weights.part(index, 1)
        pair = shared.get(own)
        if pair is None:
            pair = shared[own] = Pair(as_meant(own[0]), as_meant(own[1]))
        pairs = pairs.put(joined(key_of(first), key_of(second)), pair)
    return pairs


class Lexicon:
    """`users` are the user's entries, which win in every language; of two for a term, the later."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        transliterator: Transliterator,
        columns: EntryColumns,
        users: list[Entry],
        cue_terms: list[str],
    ) -> None:
        self._vocabulary = vocabulary
        self._transliterator = transliterator
        self.columns = columns
        self.phrases = [i for i in columns.without_row if " " in columns.terms[i]]
        self.user_phrases = [entry for entry in users if " " in entry.term]
        # Words and symbols that the lexicon or a cue list has, and the vocabulary has not.
        self.own_forms: set[str] = set()
        self._own_roots: KeyMap[str] = KeyMap()
        for term in [columns.terms[i] for i in columns.without_row] + cue_terms:
            self._own(term)
        for entry in users:
            self._own(entry.term)
        own_entries: dict[str, list[int]] = {form: [] for form in self.own_forms}
        own_by_root: dict[str, int] = {}
        for index in columns.without_row:
            if " " not in columns.terms[index]:
                term = self.shortened(columns.terms[index])
                own_entries.setdefault(term, []).append(index)
                own_by_root.setdefault(self.root(term, ARQ), index)
        self._own_entries, self._own_by_root = word_map(own_entries), word_map(own_by_root)
        self._users: dict[str, Entry] = {}
        self._users_by_root: dict[str, Entry] = {}
        for entry in users:
            if " " not in entry.term:
                form = self.shortened(entry.term)
                self._users[form] = entry
                for root in self._spelling_roots(form):
                    self._users_by_root[root] = entry
        phrases = [columns.entry(i) for i in self.phrases if columns.terms[i].startswith(_GLUED)]
        phrases += [entry for entry in self.user_phrases if entry.term.startswith(_GLUED)]
        # Those of two words, by the one word that they make when typed without their space.
        self.glued_phrases = word_map({own.term.replace(" ", "", 1): own for own in phrases})
        self.has_user_words = len(self._users) > 0
        self.user_roots: set[str] = set()  # of the words of the user's phrases
        for entry in self.user_phrases:
            for roots in self.phrase_roots(entry.term, ANY):
                self.user_roots.update(roots)

    def phrase_roots(self, term: str, language: int) -> list[list[str]]:
        """Each spelling of a phrase. One for ANY language is read as written and as Arabizi."""
        forms = [self.shortened(form) for form in term.split(" ")]
        readings = [ANY, ARQ] if language == ANY else [language]
        spellings = [[self.root(form, reading) for form in forms] for reading in readings]
        if len(forms) > 2 and term.startswith(_GLUED):
            spellings.append([self.root(forms[0] + forms[1], AR), *spellings[0][2:]])
        return spellings

    def pair_key(self, term: Term) -> str:
        """The name under which a term stands in pairs: its entry's root, or "" if it cannot."""
        entry = term.entry
        if entry.is_users or entry.is_silent() or term.is_name or term.kind == "opaque":
            return ""
        if entry.index < 0:
            return term.form if term.kind == "punctuation" and term.form in ",.!?" else ""
        language = self.columns.languages[entry.index]
        if term.source == "word" and (language == ARQ) == (term.language == ARQ):
            return term.own_root  # the same, found sooner
        return self.root(entry.term, language)

    def shortened(self, form: str) -> str:
        """A listed word as a text's would be read."""
        if not has_triple_letter(form) or form in self._vocabulary.rows:
            return form
        return self._vocabulary.shorten(form)

    def _own(self, term: str) -> None:
        vocabulary = self._vocabulary
        for written in term.split(" "):
            form = self.shortened(written)
            if form not in vocabulary.rows and form not in self.own_forms:
                self.own_forms.add(form)
                if self._may_be_arabizi(form):
                    spelt = self._transliterator.spell(form)
                    self._own_roots = self._own_roots.put(
                        key_of(form), self.root(spelt, AR) or form
                    )

    def _may_be_arabizi(self, form: str) -> bool:
        if is_arabic_script(form) or kind_of(form) != WORD:
            return False
        vocabulary = self._vocabulary
        row = vocabulary.row(form)
        chance = vocabulary.chance(row, ARQ) if row >= 0 else vocabulary.guess_chances(form)[ARQ]
        return chance > _LIKELY_ARABIZI

    def root(self, form: str, language: int) -> str:
        return self.root_of(form, self._vocabulary.row(form), language)

    def root_of(self, form: str, row: int, language: int) -> str:
        """The word with its accents and without "and" or "the"; Arabizi in Arabic script."""
        if row < 0:
            return (self._own_roots.get(key_of(form)) or form) if language == ARQ else form
        vocabulary = self._vocabulary
        spelt = vocabulary.arabic[row] if language == ARQ else -1
        root = vocabulary.plain[spelt if spelt >= 0 else row]
        return form if root == row else vocabulary.words[root]

    def _spelling_roots(self, form: str) -> list[str]:
        """The roots of a word whose language is not given."""
        plain = self.root(form, EN)
        return [self.root(form, ARQ), plain] if self._may_be_arabizi(form) else [plain]

    def users_entry(self, form: str, row: int, language: int) -> Entry:
        entry = self._users.get(form)
        if entry is None:
            entry = self._users_by_root.get(self.root_of(form, row, language))
        return NO_ENTRY if entry is None else entry

    def may_list(self, key: i64, row: int) -> bool:
        """False if the word with this key and row has no entry in any language."""
        return row >= 0 or self._own_entries.has(key)

    def entry(self, form: str, row: int, language: int) -> Entry:
        """The entry for this very word, or NO_ENTRY. `row` is its row in the vocabulary."""
        if self.has_user_words:
            entry = self.users_entry(form, row, language)
            if entry is not NO_ENTRY:
                return entry
        columns = self.columns
        best = -1
        if row < 0:
            own = self._own_entries.get(key_of(form))
            if own is not None:
                for index in own:
                    best = self._fitter(best, index, row, language)
        else:
            index = columns.first_by_row[row]
            while index >= 0:
                best = self._fitter(best, index, row, language)
                index = columns.next_of_word[index]
        return NO_ENTRY if best < 0 else columns.entry(best, form if row >= 0 else "")

    def _fitter(self, best: int, index: int, row: int, language: int) -> int:
        """Of two entries for a word, the one that serves this language, or -1."""
        languages = self.columns.languages
        listed = languages[index]
        if listed == language:
            return index
        if best >= 0 and languages[best] == language:
            return best
        if listed == ANY:
            return index
        # Arabizi with an Arabic spelling does not borrow: `hit` is a wall.
        if language == OTHER or (language == ARQ and row >= 0 <= self._vocabulary.arabic[row]):
            return best
        if best < 0:
            return index
        if languages[best] == ANY or _LENDERS.index(languages[best]) < _LENDERS.index(listed):
            return best
        return index

    def entry_by_root(self, root: str) -> Entry:
        """The entry of any spelling that has this root."""
        entry = self._users_by_root.get(root)
        if entry is not None:
            return entry
        row = self._vocabulary.row(root)
        index = self.columns.first_by_root[row] if row >= 0 else -1
        if index < 0:
            own = self._own_by_root.get(key_of(root))
            index = -1 if own is None else own
        return NO_ENTRY if index < 0 else self.columns.entry(index)
