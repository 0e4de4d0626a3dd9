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
    loose_key,
)
from .segment import first_cut, is_plain_handle, is_plain_link, is_plain_word, tokens_of
from .vocabulary import Vocabulary

# Runs, and their characters, that are remembered before the reader starts afresh: about 100 MB.
MAX_RUNS: Final = 300_000
MAX_CHARACTERS: Final = 4_000_000
# How many times likelier naming a language makes it. Algerian is mixed with French.
_NAMED: Final = {"en": 1000.0, "fr": 1000.0, "ar": 1000.0, "arq": 15.0}
_LONGEST_RUN_KEPT: Final = 2000
# Chosen on the dev sets, with names put before their texts, and on short foreign sentences.
_RARE_ZIPF: Final = 3.4  # below this, a word that no list calls a name may still be one
_FOREIGN: Final = 0.2  # the chance of another language from which a capital marks a name
_SHORT_WORD: Final = 4  # letters; up to this, many a foreign word is one slip from one of ours
_NAME_SHARE: Final = 0.2  # of a word's say in its text's language


class WordReader:
    """`spellings` and `lang` are the settings of those names; `naming` is as on a Word."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        spellings: Mapping[str, str],
        lang: str,
        naming: dict[str, str] | None = None,
    ) -> None:
        self._vocabulary = vocabulary
        self._spellings = {fold_token(a): fold_token(b) for a, b in spellings.items()}
        self._naming = naming or {}
        self._named = LANGUAGES.index(lang) if lang in _NAMED else -1
        self._favour = _NAMED.get(lang, 1.0)
        self._handle = Word("@", OPAQUE)
        # A folded plain word is a run that reads as itself, so one table serves for both.
        self._runs: dict[str, Word | tuple[Word, ...]] = {"": ()}
        self._other_forms: dict[str, Word] = {}
        self._characters = 0

    def read(self, text: str) -> list[Word]:
        """A word for each of `tokens_of(text)`."""
        words: list[Word] = []
        for run in text.split(" "):
            self._read_run(run, words)
        return words

    def _read_run(self, run: str, words: list[Word]) -> None:
        found = self._runs.get(run)
        if isinstance(found, Word):
            words.append(found)
        elif found is None:
            self._read_new(run, words)
        else:
            for word in found:
                words.append(word)

    def _read_new(self, run: str, words: list[Word]) -> None:
        """The first ways are only quicker: the last gives the same."""
        if is_plain_word(run):
            words.append(self._plain(run))
        elif is_plain_handle(run) or is_plain_link(run):
            words.append(self._handle)  # most come once, so none is kept
        else:
            end = first_cut(run)
            if end > 0:
                self._read_run(run[:end], words)
                self._read_run(run[end:], words)
                return
            found = tuple([self._token(token) for token in tokens_of(run)])
            self._keep(run, found[0] if len(found) == 1 else found)
            for word in found:
                words.append(word)

    def _plain(self, run: str) -> Word:
        form = fold_plain_word(run)
        if form == run:
            word = self._new_word(form, False)
        else:
            word = self._as_written(self._plain_form(form) if form else self.word(form), run)
        self._keep(run, word)
        return word

    def _plain_form(self, form: str) -> Word:
        found = self._runs.get(form)
        return found if isinstance(found, Word) else self._plain(form)

    def _token(self, token: str) -> Word:
        if token.startswith("@") or is_plain_link(token):
            return self._handle
        return self._as_written(self.word(fold_token(token)), token)

    def _as_written(self, word: Word, token: str) -> Word:
        """A capital is noted only where it may mark a name. Other words share one record."""
        if word.is_word and (word.may_be_name or word.likeliest == OTHER) and token.istitle():
            return self._new_word(word.form, True)
        return word

    def _keep(self, run: str, found: Word | tuple[Word, ...]) -> None:
        self._characters += len(run)
        if len(self._runs) > MAX_RUNS or self._characters > MAX_CHARACTERS:
            self._runs.clear()
            self._other_forms.clear()
            self._characters = 0
        if len(run) <= _LONGEST_RUN_KEPT:
            self._runs[run] = found

    def word(self, form: str) -> Word:
        """The word with this folded form."""
        if is_plain_word(form):
            return self._plain_form(form)
        word = self._other_forms.get(form)
        if word is None:
            word = self._other_forms[form] = self._new_word(form, False)
        return word

    def _new_word(self, form: str, capitalised: bool) -> Word:
        vocabulary = self._vocabulary
        if self._spellings and not capitalised:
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
            # A misspelt word may look foreign, but is in the language of the word that was meant.
            meant = vocabulary.variants.row(loose_key(form)) if chances[OTHER] > _FOREIGN else -1
            if meant >= 0 and len(form) > _SHORT_WORD:
                chances, at = vocabulary.affinity, meant * READINGS
        if self._named >= 0:
            favoured = list(chances[at : at + READINGS])
            favoured[self._named] *= self._favour
            total = sum(favoured) + 1e-9
            chances, at = [chance / total for chance in favoured], 0
        naming = self._naming.get(form, "")
        # A name says little of its text's language: Joaquin may be a liar in English.
        abstains = naming == "always" or (capitalised and chances[at + OTHER] > _FOREIGN)
        share = _NAME_SHARE if abstains else 1.0
        en, fr, ar = chances[at + EN] * share, chances[at + FR] * share, chances[at + AR] * share
        word = Word(
            form, WORD, row, en, fr, ar, chances[at + ARQ] * share, chances[at + OTHER] * share
        )
        word.naming, word.capitalised = naming, capitalised
        word.may_be_name = naming != "" or row < 0 or vocabulary.zipf[row] < _RARE_ZIPF
        if abstains:
            word.votes = 1
        return word
