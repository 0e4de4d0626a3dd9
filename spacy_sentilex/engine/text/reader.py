"""From a text to its words. Each distinct run of characters between spaces is worked out once."""

from collections.abc import Iterable, Mapping
from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i64

from ..keyed import key_of, word_map
from ..languages import AR, ARQ, EN, FR, LANGUAGES, OTHER, read_facts
from ..records import Word
from .codes import is_code
from .normalize import (
    HANDLE,
    MAX_WORD_LETTERS,
    OPAQUE,
    WORD,
    fold_plain_word,
    fold_token,
    has_triple_letter,
    kind_of,
    loose_key,
)
from .runs import RunCache, Runs, add_words
from .segment import (
    first_cut,
    is_one_token,
    is_plain_handle,
    is_plain_link,
    is_plain_word,
    tokens_of,
)
from .vocabulary import FUNCTION_WORD_ZIPF, Vocabulary

# How many times likelier naming a language makes it. Algerian is mixed with French.
_NAMED: Final = {"en": 1000.0, "fr": 1000.0, "ar": 1000.0, "arq": 15.0}
# Chosen on the dev sets, with names put before their texts, and on short foreign sentences.
_RARE_ZIPF: Final = 3.4  # below this, a word that no list calls a name may still be one
_FOREIGN: Final = 0.2  # the chance of another language from which a capital marks a name
_SHORT_WORD: Final = 4  # letters; up to this, many a foreign word is one slip from one of ours
_NAME_SHARE: Final = 0.2  # of a word's say in its text's language
_ARTICLES: Final = {row["word"] for row in read_facts("fr/articles.tsv")}
_OF_CODE: Final = [0.45, 0.55, 0.0, 0.0, 0.0]  # by language; alone, a code is French


class WordReader:
    """`spellings` and `lang` are those settings. `naming` and `intensifiers` are noted on words."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        spellings: Mapping[str, str],
        lang: str,
        naming: dict[str, str] | None = None,
        intensifiers: Iterable[str] = (),
    ) -> None:
        self._vocabulary: Final = vocabulary
        self._spellings: Final = {fold_token(a): fold_token(b) for a, b in spellings.items()}
        self._naming: Final = word_map(naming or {})
        self._intensifiers: Final = word_map(dict.fromkeys(intensifiers, True))
        self._named: Final = LANGUAGES.index(lang) if lang in _NAMED else -1
        self._favour: Final = _NAMED.get(lang, 1.0)
        self._handle: Final = Word(HANDLE, OPAQUE)
        # A folded word is kept as a run, if it reads as itself, or else with a space before it.
        self.cache: Final = RunCache()

    def read(self, text: str) -> list[Word]:
        """A word for each of `tokens_of(text)`."""
        runs, cached = Runs(text), self.cache.found
        rows = cached.rows.rows_by_keys(runs.keys)
        # The known runs first, in a loop that fetches them all from memory at once.
        values = cached.values
        found = [values[row] if row >= 0 else None for row in rows]
        words: list[Word] | None = None  # as long as each run is one known word, that is `found`
        for index in range(len(rows)):
            known = found[index]
            if isinstance(known, Word):
                if words is not None:
                    words.append(known)
                continue
            if words is None:
                words = cast("list[Word]", found[:index])
            if known is None:
                self._read_run(runs.text(index), runs.keys[index], words)
            else:
                add_words(known, words)
        return cast("list[Word]", found) if words is None else words

    def _read_run(self, run: str, key: i64, words: list[Word]) -> None:
        """The first ways are only quicker: the last gives the same."""
        if is_plain_handle(run) or is_plain_link(run):
            words.append(self._handle)  # most come once, so none is kept
        elif (known := self.cache.get(key)) is not None:
            add_words(known, words)
        elif is_plain_word(run):
            words.append(self._new_plain_run(run, key))
        else:
            start, end = len(words), first_cut(run)
            if end > 0:
                first, rest = run[:end], run[end:]
                if rest.startswith("-") and is_plain_word(first):
                    rest = rest[1:]
                self._read_run(first, key_of(first), words)
                self._read_run(rest, key_of(rest), words)
            elif is_one_token(run):
                words.append(self._token(run))
            else:
                for token in tokens_of(run):
                    words.append(self._token(token))
            self.cache.keep_words(run, key, words, start)

    def _new_plain_run(self, run: str, key: i64) -> Word:
        form = fold_plain_word(run)
        word = self._new_word(run, False) if form == run else self._as_written(self.word(form), run)
        self.cache.keep(run, key, word)
        return word

    def _token(self, token: str) -> Word:
        if token.startswith("@") or is_plain_link(token):
            return self._handle
        return self._as_written(self.word(fold_token(token)), token)

    def _as_written(self, word: Word, token: str) -> Word:
        """A capital is noted only where it may mark a name. Other words share one record."""
        if word.is_word and (word.may_be_name or word.likeliest == OTHER) and token.istitle():
            return self._new_word(word.form, True)
        return word

    def word(self, form: str) -> Word:
        """The word with this folded form."""
        is_plain = is_plain_word(form)
        key = key_of(form if is_plain else " " + form)
        word = self.cache.get(key)
        if isinstance(word, Word):
            return word
        if is_plain:
            return self._new_plain_run(form, key)
        word = self._new_word(form, False)
        self.cache.keep(form, key, word)
        return word

    def _new_word(self, form: str, capitalised: bool) -> Word:
        vocabulary = self._vocabulary
        if self._spellings and not capitalised:
            form = self._spellings.get(form, form)
        key = key_of(form)
        row: int = vocabulary.rows.row_by_key(key)
        if row < 0 and has_triple_letter(form):
            short = vocabulary.shorten(form)
            if short != form:
                return self.word(short)
        if row >= 0:
            chances = vocabulary.chances(row)
        else:
            kind = kind_of(form)
            if kind != WORD:
                return Word(form[: MAX_WORD_LETTERS + 1] if kind == OPAQUE else form, kind)
            chances = vocabulary.guess_chances(form)
            # A misspelt word may look foreign, but is in the language of the word that was meant.
            if chances[OTHER] > _FOREIGN and len(form) > _SHORT_WORD:
                meant = vocabulary.variants.row(loose_key(form))
                if meant >= 0:
                    chances = vocabulary.chances(meant)
        is_no_arabizi = is_code(form, key)
        if is_no_arabizi:
            chances = vec[float](_OF_CODE)
        if self._named >= 0:
            chances[self._named] *= self._favour
            total = chances[EN] + chances[FR] + chances[AR] + chances[ARQ] + chances[OTHER] + 1e-9
            chances = vec[float]([chance / total for chance in chances])
        naming = self._naming.get(key) or ""
        # A name says little of its text's language: Joaquin may be a liar in English.
        is_name = naming == "always" or (capitalised and chances[OTHER] > _FOREIGN)
        abstains = is_name or is_no_arabizi
        share = _NAME_SHARE if abstains else 1.0
        en, fr, ar = chances[EN] * share, chances[FR] * share, chances[AR] * share
        word = Word(form, WORD, row, en, fr, ar, chances[ARQ] * share, chances[OTHER] * share)
        word.naming, word.capitalised = naming, capitalised
        word.zipf = vocabulary.zipf[row] if row >= 0 else 0.0
        word.may_be_name = naming != "" or word.zipf < _RARE_ZIPF
        word.is_article = word.zipf > FUNCTION_WORD_ZIPF and form in _ARTICLES
        word.grades = self._intensifiers.has(key)
        if abstains:
            word.votes = 1
        return word
