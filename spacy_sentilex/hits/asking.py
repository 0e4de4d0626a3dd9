"""Which of a text's terms the fallback asks about, and in what spelling.

Only what a stored Doc keeps of a term is read, so that it gets the same answers as a fresh one.
"""

from functools import cache

from ..engine.analysis import Analysis
from ..engine.languages import LANGUAGES, OTHER, is_arabic, read_facts
from ..engine.records import NO_CUE, STRONG_VALENCE, Term
from ..engine.settings import GUESSED_NAME, ORIENTATION, SPLIT, USER
from ..engine.words.affixes import affixes_for
from .session import PhraseKey, Session
from .tokens import query_forms, written_forms

# Between the most opinion weight of the default model, 5.4, and that of a lexicon file's line, 8.
_STATED_OPINION = 6.0
_LONGEST_PHRASE_SENT = 4  # words, as in the longest phrases that LSIS ranks
_SHORT_TEXT = 1000  # characters; searching a longer one for each term would take quadratic time
A_NAME = "it is read as a name"
_FIRM = "its entry is firm"


@cache
def _function_words() -> frozenset[str]:
    return frozenset(row["word"] for row in read_facts("xx/function-words.tsv"))


def has_entry(term: Term) -> bool:
    """Whether an entry answers for it. A split is only a guess from a part of the word."""
    return term.known and term.source not in (SPLIT, GUESSED_NAME)


def why_not_asked(term: Term, session: Session) -> str:
    """What rules a term out in any text, or ""."""
    if term.language == OTHER and not (session.adapts and term.is_word and term.size == 1):
        return "it is no word of the four languages"
    # A corpus of the user's own may overrule a guessed name. No service is told of one.
    if term.known and not (term.source == GUESSED_NAME and session.adapts):
        if term.is_name or not (term.valence or term.correction or term.opinion):
            return "it is a name, or has no weight by design"
        if term.source == USER or term.opinion >= _STATED_OPINION:
            return "it has the user's entry"
        if term.source == ORIENTATION:
            return "it has its orientation already"
        if term.cue is not NO_CUE or term.size > 1 or session.follows_paper:
            return _FIRM
        # The company of a word like "works" is that of "never works".
        if has_entry(term) and (term.strong or abs(term.entry.when_negated) >= STRONG_VALENCE):
            return _FIRM
        if has_entry(term) and not session.adapts:
            return "a service is asked only about words with no entry"
    if session.adapts and term.size == 1 and term.form in _function_words():
        return "it is a function word"
    if session.adapts and term.size == 1 and session.is_name(term.form):
        return A_NAME
    if term.size > _LONGEST_PHRASE_SENT and not session.backend.own_corpus:
        return "a service is sent no text"
    return ""


def _as_typed(analysis: Analysis, text: str, index: int) -> str:
    place = analysis.offsets(index, index + 1)
    return text[place.start : place.end]


def is_name(analysis: Analysis, text: str, index: int, session: Session) -> bool:
    """Whether a capital marks it as one. A first word has one anyway, as do a title's."""
    term = analysis.terms[index]
    if term.size > 1 or session.follows_paper:
        return False
    if len(text) < _SHORT_TEXT and term.form[:2].capitalize() not in text:
        return False
    typed = _as_typed(analysis, text, index)
    if not typed[:1].isupper() or typed.isupper():
        return False
    is_first = index == 0 or analysis.terms[index - 1].cue.ends_sentence
    if not (is_first or text[:_SHORT_TEXT].istitle()):
        return True
    return not has_entry(term) and session.casing(term.form) <= 0


def has_one_question(term: Term, written: bool) -> bool:
    """Whether `question` gives the same for the term wherever it stands."""
    return not written and (term.known or not is_arabic(term.language))


def question(analysis: Analysis, text: str, index: int, written: bool) -> PhraseKey:
    """The term's word and language; if `written`, with the letters that the text gives it."""
    term = analysis.terms[index]
    word = core = term.form if term.known else term.name
    if analysis.contexts[index].negated and is_arabic(term.language) and not term.known:
        # A word inside ما…ش is asked about alone: the whole's company would negate it twice.
        core = affixes_for(word, term.language, (), ()).bracketed(word) or word
    if written and not word.isascii():
        (typed,) = written_forms([_as_typed(analysis, text, index)])
        # Not where a setting or an edit has put another word in its place.
        if len(typed) == len(word) and query_forms([typed]) == [word] and core in word:
            core = typed[word.index(core) :][: len(core)]
    # A word of no covered language is asked about only where the languages share their seeds.
    return core, LANGUAGES[0 if term.language == OTHER else term.language]
