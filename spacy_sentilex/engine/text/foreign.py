"""A few words of another language, which are spelt like ours too often to outvote them."""

from typing import Final

from ..records import Word

# Chosen on short foreign texts, and on real ones of a few words in our languages.
_MOST_TOKENS: Final = 5  # in a longer text the words' votes are enough
_SHARED: Final = 0.12  # of a word's chance in our languages, from which another one has it too
_SPELT_ABROAD: Final = 0.7  # the chance of another language, going by an unlisted word's letters
_NO_NAME: Final = 100.0  # times commoner abroad; "Wolfgang" is less so, and "Kinder" more


def _chance_of_ours(word: Word) -> float:
    return max(max(word.en, word.fr), max(word.ar, word.arq))


def is_foreign_word(word: Word) -> bool:
    """Whether it is listed as a word of another language, and is hardly one of ours."""
    if word.row < 0 or word.naming or word.other < _chance_of_ours(word):
        return False
    return not word.capitalised or word.lead > _NO_NAME


def is_foreign_phrase(words: list[Word]) -> bool:
    """Whether each word is one in another language too, and half are hardly ours: "War gut"."""
    if len(words) > _MOST_TOKENS:
        return False
    count = foreign = 0
    for word in words:
        if word.is_word:
            if word.other < _SHARED * _chance_of_ours(word):
                return False
            count += 1
            foreign += is_foreign_word(word) or (word.row < 0 and word.other > _SPELT_ABROAD)
    return 1 < count <= 2 * foreign
