"""Give unknown terms their orientation. The bulk call and the component both come through here."""

from ..engine.analysis import Analysis
from ..engine.languages import LANGUAGES, OTHER, is_arabic
from ..engine.records import Entry, Term
from ..engine.settings import ORIENTATION
from ..engine.words.affixes import affixes_for
from .formula import Orientation
from .orienter import Orienter

# The lexicon's own entries have about this much opinion weight for each point of valence.
OPINION_PER_VALENCE = 0.4
# Letters say things that company does not, so even at full confidence half of the guess stays.
GUESS_GIVEN_UP = 0.5


def blend(guess: float, orientation: Orientation, given_up: float = GUESS_GIVEN_UP) -> float:
    """A valence in which the guess from a word's letters gives way as its hits grow."""
    return orientation.valence + guess * (1 - given_up * orientation.confidence)


def _question(term: Term, negated: bool) -> tuple[str, str]:
    """A word inside ما…ش is asked about alone: the whole's company would negate it twice."""
    word = term.name
    if negated and is_arabic(term.language):
        word = affixes_for(word, term.language, (), ()).bracketed(word) or word
    return word, LANGUAGES[term.language]


def _answered(term: Term, reply: Orientation | None, given_up: float) -> Term:
    if reply is not None and reply.confidence > 0:
        # Only the hits argue that the word is an opinion; its letters never did.
        opinion = OPINION_PER_VALENCE * abs(reply.valence)
        entry = Entry(term.name, blend(term.valence, reply, given_up), opinion=opinion)
        return term.answered_by(entry, ORIENTATION)
    if term.unreachable != (reply is None):
        term = term.answered_by(term.entry, term.source)
        term.unreachable = reply is None
    return term


def revise(orienter: Orienter, analyses: list[Analysis]) -> list[Analysis]:
    """The analyses with their unknown words oriented. One that does not change is given back."""
    asked = [
        (number, index)
        for number, analysis in enumerate(analyses)
        if analysis.scale.wants_orientation
        for index, term in enumerate(analysis.terms)
        if not term.known and term.language != OTHER
    ]
    if not asked:
        return analyses
    replies = orienter.orient_terms(
        [_question(analyses[n].terms[i], analyses[n].contexts[i].negated) for n, i in asked]
    )
    given_up = 1 if orienter.settings.formula == "eq5" else GUESS_GIVEN_UP
    changed: dict[int, list[Term]] = {}
    for (number, index), reply in zip(asked, replies, strict=True):
        terms = analyses[number].terms
        answered = _answered(terms[index], reply, given_up)
        if answered is not terms[index]:
            if number not in changed:
                changed[number] = terms.copy()
            changed[number][index] = answered
    return [a.with_terms(changed[n]) if n in changed else a for n, a in enumerate(analyses)]
