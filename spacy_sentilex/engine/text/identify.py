"""The language of each word, from its own odds, its neighbours' and its text's mix."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr

from ..languages import AR, ARQ, EN, FR, OTHER
from ..records import FULL_VOTES, Term, Word

# The constants were chosen on the dev part of UD Arabizi and on short English and French texts.
# Support that a language has before any word is read. A tie goes to English, then to Arabic.
_PRIOR_EN: Final = 0.6
_PRIOR_FR: Final = 0.52
_PRIOR_AR: Final = 0.54
_PRIOR_ARQ: Final = 0.52
_PRIOR_OTHER: Final = 0.15
_MIX_WEIGHT: Final = 2.5
# With no language named, English has a start that fades with length: "invitation" is English.
_HEAD_START: Final = 1.8
# Algerian borrows so freely that a quarter of the words makes a text Algerian.
_ALGERIAN_VOTES: Final = 3
_MOST_FROM_NEIGHBOURS: Final = 2.1  # two neighbours, whose rounded chances may add up to over 1
_NOT_FOREIGN: Final = 0.15
_SURELY_FRENCH: Final = 0.5
_PARTICLE: Final = 2  # letters, as in the "de" or "al" of a foreign title
# With no more other words than this, a text needs its intensifiers to show its language.
_SHORT_TEXT: Final = 1
_NEIGHBOUR_REACH: Final = 4  # past intensifiers, of which more seldom stand together
_NO_WORD: Final = Word("", "")


def ignores_intensifiers(words: list[Word]) -> bool:
    """Where they have no say, adding one cannot change how another word is read."""
    others: i64 = 0
    for word in words:
        if word.is_word and not word.grades:
            others += 1
            if others > _SHORT_TEXT:
                return True
    return False


@mypyc_attr(acyclic=True, free_list_len=1)
class _Support:
    """What a whole text gives to each language."""

    def __init__(self, words: list[Word], named: bool, ignores: bool) -> None:
        en = fr = ar = arq = other = 0.0
        for word in words:
            if ignores and word.grades:
                continue
            en += word.en
            fr += word.fr
            ar += word.ar
            arq += word.arq
            other += word.other
        count = en + fr + ar + arq + other + 1
        if not named:
            en += _HEAD_START / count
        share = _MIX_WEIGHT / count
        self.en = en * share + _PRIOR_EN
        self.fr = fr * share + _PRIOR_FR
        self.ar = ar * share + _PRIOR_AR
        self.arq = arq * share + _PRIOR_ARQ
        self.other = other * share + _PRIOR_OTHER

    def lead_of_english(self) -> float:
        """The lead past which no neighbours can take a word from English."""
        rival = max(max(self.fr, self.ar), max(self.arq, self.other)) + _MOST_FROM_NEIGHBOURS
        return _fourth_power(rival / self.en)

    def choose(self, before: Word, word: Word, after: Word) -> i32:
        if word.is_article and after.fr > _SURELY_FRENCH:
            return FR  # in "rani f la poste" it is not the negator لا
        language: i32 = EN
        best = word.en * _fourth_power(self.en + before.en + after.en)
        merit = word.fr * _fourth_power(self.fr + before.fr + after.fr)
        if merit > best:
            language, best = FR, merit
        merit = word.ar * _fourth_power(self.ar + before.ar + after.ar)
        if merit > best:
            language, best = AR, merit
        merit = word.arq * _fourth_power(self.arq + before.arq + after.arq)
        if merit > best:
            language, best = ARQ, merit
        merit = word.other * _fourth_power(self.other + before.other + after.other)
        if merit > best:
            language = OTHER
        return language


def _neighbour(words: list[Word], index: i64, step: i64) -> Word:
    """The nearest word on one side that is no intensifier."""
    limit = index + step * _NEIGHBOUR_REACH
    while index != limit and 0 <= index + step < len(words):
        index += step
        if not words[index].grades:
            return words[index]
    return _NO_WORD


def _fourth_power(value: float) -> float:
    return value * value * (value * value)


def word_languages(words: list[Word], named: bool, ignores: bool) -> vec[i32]:
    """The language of each word, and OTHER for a non-word.

    `named`: the user chose a language. `ignores` is the answer of `ignores_intensifiers`.
    """
    support = _Support(words, named, ignores)
    safe_lead = support.lead_of_english()
    count: i64 = len(words)
    languages = vec[i32]([EN] * count)
    for index in range(count):
        word = words[index]
        if word.likeliest == EN and word.lead > safe_lead:
            continue
        if word.is_word:
            before = words[index - 1] if index > 0 else _NO_WORD
            after = words[index + 1] if index + 1 < count else _NO_WORD
            if ignores and (before.grades or after.grades):
                before, after = _neighbour(words, index, -1), _neighbour(words, index, 1)
            languages[index] = support.choose(before, word, after)
        else:
            languages[index] = OTHER
    return languages


def text_language(words: list[Word], terms: list[Term], ignores: bool) -> int:
    """OTHER when the text has no word, or mostly words that are not covered.

    `terms` are the words as they were read.
    """
    en = fr = ar = arq = other = loaded = common = i32(0)
    count: i64 = len(terms)
    for index in range(count):
        term = terms[index]
        if term.words == 0 or not term.is_word:
            continue
        if ignores and words[index].grades:
            continue
        language, votes = term.language, words[index].votes
        if language == EN:
            en += votes
        elif language == AR:
            ar += votes
        elif language == ARQ:
            arq += votes
        elif language == FR:
            fr += votes
        else:
            other += votes
            if words[index].row >= 0 and votes == FULL_VOTES and len(term.form) > _PARTICLE:
                common += votes  # one of that language's commonest words, and so no dish
        # A verdict in a word that no other language has outweighs the name of a foreign dish.
        if term.strong and term.is_listed and words[index].other < _NOT_FOREIGN:
            loaded += 2 * votes
    arq = arq * _ALGERIAN_VOTES if arq >= other else i32(0)
    most = max(max(en, fr), max(ar, arq))
    if most == 0 or other > most + max(min(loaded, 2 * FULL_VOTES) - common, 0):
        return OTHER
    return EN if en == most else FR if fr == most else AR if ar == most else ARQ
