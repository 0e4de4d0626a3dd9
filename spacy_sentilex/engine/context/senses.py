"""Words whose side depends on what they are said of: a low price is good, and low quality bad."""

from typing import Final

from mypy_extensions import i64

from ..keyed import KeyMap, key_of, may_have
from ..languages import AR, ARQ, EN, FR, LANGUAGES, read_facts
from ..records import NO_ENTRY, Entry, Term
from ..settings import PHRASE, USER
from ..text.normalize import fold_terms
from ..text.vocabulary import Vocabulary
from ..words.lexicon import Lexicon
from .name_signs import ARTICLES

# Both are in terms, less degree words.
_MOST_BETWEEN: Final = 3  # after the verb: "does not last for a long time"
_LONGEST_SUBJECT: Final = 6  # "the price of the cheapest plan"
_MOST_DEGREES: Final = 8  # in a row; the limit keeps time linear


class _Sense:
    """A row of senses.tsv: a word that is said of a `thing` takes this `entry`."""

    def __init__(self, thing: str, language: int, entry: Entry) -> None:
        self.thing = thing
        self.language = language
        self.entry = entry


def _step(terms: list[Term], index: i64, step: i64) -> i64:
    """The next term on one side that is no degree word, or -1 at the clause's edge."""
    for _ in range(_MOST_DEGREES):
        index += step
        if not 0 <= index < len(terms) or terms[index].cue.ends_clause:
            break
        if not terms[index].grades:
            return index
    return -1


def _is_a(terms: list[Term], index: i64, word_class: str) -> bool:
    return index >= 0 and terms[index].is_a(word_class)


def _is_content(terms: list[Term], index: i64) -> bool:
    if index < 0 or terms[index].is_name:
        return False
    return terms[index].is_word and not terms[index].is_function_word


def _ends_phrase(terms: list[Term], index: i64) -> bool:
    """Whether no noun follows that the word would be said of, as in "high street"."""
    index = _step(terms, index, 1)
    if not _is_content(terms, index):
        return True
    return terms[index].strong or _is_a(terms, index, "after-measure")


def _thing_after(terms: list[Term], index: i64) -> i64:
    """As in "low prices" and "low monthly fees", but not in "low cost airline". Else -1."""
    noun = _step(terms, index, 1)
    if terms[index].language == EN and _is_content(terms, noun):
        following = _step(terms, noun, 1)
        noun = following if _is_a(terms, following, "thing") else noun
    if not _is_a(terms, noun, "thing") or _is_a(terms, _step(terms, noun, 1), "of"):
        return -1  # "a large portion of my data"
    return noun if terms[index].language != EN or _ends_phrase(terms, noun) else -1


def _head(terms: list[Term], thing: i64) -> i64:
    """The noun that a thing only modifies, as in "warranty repair" and شحن البطارية, or itself."""
    other = -1
    if terms[thing].language == EN:
        other = _step(terms, thing, 1)
    elif terms[thing].form.startswith(ARTICLES):
        other = _step(terms, thing, -1)
        if other >= 0 and (terms[other].strong or terms[other].form.startswith(ARTICLES)):
            return thing
    is_noun = _is_content(terms, other) and not terms[other].cue.acts
    is_verb = _is_a(terms, other, "linking")
    return other if is_noun and not (is_verb or _is_a(terms, other, "extent")) else thing


def _subject(terms: list[Term], link: i64) -> i64:
    """The thing that a verb such as "is" speaks of: not the price in "quality for the price"."""
    index = link
    for _ in range(_LONGEST_SUBJECT):
        index = _step(terms, index, -1)
        if index < 0 or _is_a(terms, index, "and") or _is_a(terms, index, "new-subject"):
            break
        if _is_a(terms, index, "thing"):
            before = _step(terms, index, -1)
            if _is_a(terms, before, "determiner"):
                before = _step(terms, before, -1)
            if not _is_a(terms, before, "governing"):
                return index
    return -1


def _thing_before(terms: list[Term], index: i64) -> i64:
    """The thing that stands before the word, or before a verb that links the two. Else -1."""
    for passed in range(_MOST_BETWEEN):
        index = _step(terms, index, -1)
        is_link = _is_a(terms, index, "linking") or (index >= 0 and terms[index].cue.negates)
        if _is_a(terms, index, "thing") and (is_link or passed == 0):
            return index  # a verb may be both: "lasts for ages"
        if is_link:
            return _subject(terms, index)
        if not _is_a(terms, index, "before-measure"):
            break
    return -1


def _thing_of(terms: list[Term], index: i64) -> i64:
    """What the word is said of, or -1. An English adjective looks ahead first, and others back."""
    after = _thing_after(terms, index)
    if terms[index].language == EN and (after >= 0 or not _ends_phrase(terms, index)):
        return after
    if terms[index].language == FR and after < 0 and not _ends_phrase(terms, index):
        return -1  # "prix petit modèle"
    before = _thing_before(terms, index)
    if before < 0:
        return after
    head = _head(terms, before)
    return before if head == index else head


def _entry_for(word: Term, thing: Term, senses: list[_Sense]) -> Entry:
    """The user's entry for either word wins, as it does over a phrase."""
    if word.source != USER and thing.source != USER and not word.cue.acts:
        language = AR if word.language == ARQ else word.language
        for sense in senses:
            if sense.language == language and thing.is_a(sense.thing):
                return sense.entry
    return NO_ENTRY


class Senses:
    """A sense whose entry the `lexicon` lacks is left out."""

    def __init__(self, vocabulary: Vocabulary, lexicon: Lexicon) -> None:
        self._lexicon: Final = lexicon
        senses: KeyMap[list[_Sense]] = KeyMap()
        for language, folder in enumerate(LANGUAGES):
            for row in read_facts(f"{folder}/senses.tsv"):
                (name,) = fold_terms([row["entry"]])
                entry = lexicon.entry(name, vocabulary.row(name), language)
                for word in fold_terms(row["words"].split(" / ")) if entry is not NO_ENTRY else []:
                    key = key_of(lexicon.root(word, language))
                    sense = _Sense(row["thing"], AR if language == ARQ else language, entry)
                    senses = senses.put(key, [*(senses.get(key) or []), sense])
        self._by_root: Final = senses

    def choose(self, terms: list[Term]) -> list[Term]:
        """The terms, with each such word answered by the entry of its sense."""
        chosen, marks = terms, self._by_root.rows.marks
        count: i64 = len(terms)
        for index in range(count):
            word = terms[index]
            if not may_have(marks, word.root_key):
                continue
            senses = self._by_root.get(word.root_key)
            thing = _thing_of(terms, index) if senses else -1
            entry = _entry_for(word, terms[thing], senses) if senses and thing >= 0 else NO_ENTRY
            if entry is not NO_ENTRY:
                chosen = terms.copy() if chosen is terms else chosen
                chosen[index] = self._read_as(word, entry)
                # As in a phrase, its own weight goes: "fees" are a complaint, unless they are low.
                chosen[thing] = self._read_as(terms[thing], Entry(terms[thing].name, 0.0))
        return chosen

    def _read_as(self, word: Term, entry: Entry) -> Term:
        term = word.answered_by(entry, USER if entry.is_users else PHRASE)
        term.classes = word.classes  # "too long" is still a complaint
        term.pair_key = key_of(self._lexicon.pair_key(term))
        return term
