"""From a text to its words. Each distinct run of characters between spaces is worked out once."""

from collections.abc import Mapping
from typing import Final

from ..languages import AR, ARQ, EN, FR, LANGUAGES, OTHER, READINGS
from ..records import Word
from .normalize import (
    MAX_WORD_LETTERS,
    OPAQUE,
    WORD,
    fold_plain_word,
    fold_token,
    has_triple_letter,
    kind_of,
)
from .segment import is_plain_handle, is_plain_word, tokens_of
from .vocabulary import Vocabulary

# Runs, and their characters, that are remembered before the reader starts afresh: about 100 MB.
MAX_RUNS: Final = 300_000
MAX_CHARACTERS: Final = 4_000_000
# How many times likelier naming a language makes it. Algerian is mixed with French.
_NAMED: Final = {"en": 1000.0, "fr": 1000.0, "ar": 1000.0, "arq": 15.0}
_LONGEST_RUN_KEPT: Final = 2000


class WordReader:
    """`spellings` and `lang` are the settings of those names."""

    def __init__(self, vocabulary: Vocabulary, spellings: Mapping[str, str], lang: str) -> None:
        self._vocabulary = vocabulary
        self._spellings = {fold_token(a): fold_token(b) for a, b in spellings.items()}
        self._named = LANGUAGES.index(lang) if lang in _NAMED else -1
        self._favour = _NAMED.get(lang, 1.0)
        self._handle = Word("@", OPAQUE)
        self._runs: dict[str, Word | list[Word]] = {}
        self._words: dict[str, Word] = {}  # by folded form
        self._characters = 0

    def read(self, text: str) -> list[Word]:
        """A word for each of `tokens_of(text)`."""
        words: list[Word] = []
        runs = self._runs
        for run in text.split(" "):
            found = runs.get(run)
            if found is None:
                found = self._read_run(run)
            if isinstance(found, Word):
                words.append(found)
            else:
                for word in found:
                    words.append(word)
        return words

    def _read_run(self, run: str) -> Word | list[Word]:
        if is_plain_handle(run):
            return self._handle  # most come once, so none is kept
        found: Word | list[Word]
        # The first two ways are only quicker: the last gives the same.
        if is_plain_word(run):
            found = self.word(fold_plain_word(run))
        else:
            head = run.rstrip(",.!?")
            if is_plain_word(head):
                found = [self.word(fold_plain_word(head)), *self.read(run[len(head) :])]
            else:
                found = [self._token(token) for token in tokens_of(run)]
        if len(run) <= _LONGEST_RUN_KEPT:
            self._runs[run] = found
        self._characters += len(run)
        self._forget_if_full()
        return found

    def _forget_if_full(self) -> None:
        full = len(self._runs) > MAX_RUNS or len(self._words) > MAX_RUNS
        if full or self._characters > MAX_CHARACTERS:
            self._runs.clear()
            self._words.clear()
            self._characters = 0

    def _token(self, token: str) -> Word:
        return self._handle if token.startswith("@") else self.word(fold_token(token))

    def prepare(self, row: int) -> Word:
        """Work out the vocabulary's word of this row now, so that no text waits for it."""
        form = self._vocabulary.words[row]
        word = self._runs[form] = self.word(form)
        return word

    def word(self, form: str) -> Word:
        """The word with this folded form."""
        word = self._words.get(form)
        if word is None:
            word = self._words[form] = self._new_word(form)
        return word

    def _new_word(self, form: str) -> Word:
        vocabulary = self._vocabulary
        if self._spellings:
            form = self._spellings.get(form, form)
        row = vocabulary.row(form)
        if row < 0 and has_triple_letter(form):
            short = vocabulary.shorten(form)
            if short != form:
                return self.word(short)
        if row >= 0:
            form, chances, at = vocabulary.words[row], vocabulary.affinity, row * READINGS
        else:
            kind = kind_of(form)
            if kind != WORD:
                return Word(form[: MAX_WORD_LETTERS + 1] if kind == OPAQUE else form, kind)
            chances, at = vocabulary.guess_chances(form), 0
        if self._named >= 0:
            favoured = list(chances[at : at + READINGS])
            favoured[self._named] *= self._favour
            total = sum(favoured) + 1e-9
            chances, at = [chance / total for chance in favoured], 0
        en, fr, ar = chances[at + EN], chances[at + FR], chances[at + AR]
        return Word(form, WORD, row, en, fr, ar, chances[at + ARQ], chances[at + OTHER])
