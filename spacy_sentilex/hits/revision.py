"""Give unknown terms their orientation. The bulk call and the component both come through here."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..engine.affixes import affixes_for
from ..engine.aggregate import Scales, Terms, Totals, aggregate
from ..engine.analysis import Analysis
from ..engine.languages import AR, LANGUAGES, OTHER, Array
from ..engine.lexicon import OPINION, VALENCE
from ..engine.record import NAME_SEPARATOR, TERM, Record, terms_of
from ..engine.settings import GUESS, NONE, ORIENTATION
from .formula import Orientation
from .orienter import Orienter

# The lexicon's own entries have about this much opinion weight for each point of valence.
OPINION_PER_VALENCE = 0.4
# Letters say things that hit counts do not, so even at full confidence half the guess stays.
GUESS_GIVEN_UP = 0.5


def blend(
    guess: Array, orientations: Sequence[Orientation], given_up: float = GUESS_GIVEN_UP
) -> Array:
    """Valences in which the guess from a word's letters gives way as its hits grow."""
    valence, confidence = (
        np.array([(o.valence, o.confidence) for o in orientations]).reshape(-1, 2).T
    )
    return valence + guess * (1 - given_up * confidence)


def _unknown(terms: Terms) -> Array:
    missed = (terms.source == NONE) | (terms.source == GUESS)
    return (missed & (terms.language != OTHER)).nonzero()[0]


def _affirmed(word: str, language: int) -> str:
    """What stands inside ما…ش. The whole word's company would count its negation twice."""
    return affixes_for(word, language, (), ()).bracketed(word) or word


def _revise(
    orienter: Orienter, terms: Terms, asked: Array, words: list[str]
) -> tuple[Array, Array]:
    """Rewrite the `asked` terms in place. Returns which were answered, and which had no reply."""
    columns = words, terms.language[asked].tolist(), terms.negated[asked].tolist()
    replies = orienter.orient_terms(
        [
            (_affirmed(word, language) if negated and language >= AR else word, LANGUAGES[language])
            for word, language, negated in zip(*columns, strict=True)
        ]
    )
    answered = np.array([reply is not None and reply.confidence > 0 for reply in replies])
    found, rows = [reply for reply in replies if reply and reply.confidence], asked[answered]
    given_up = 1 if orienter.settings.formula == "eq5" else GUESS_GIVEN_UP
    terms.weights[rows, VALENCE] = blend(terms.weights[rows, VALENCE], found, given_up)
    # Only the hits argue that the word is an opinion; its letters never did.
    terms.weights[rows, OPINION] = [OPINION_PER_VALENCE * abs(reply.valence) for reply in found]
    terms.source[rows] = ORIENTATION
    return answered, np.array([reply is None for reply in replies])


def revise_analysis(orienter: Orienter, analysis: Analysis) -> Analysis:
    asked = _unknown(analysis.terms)
    if not (analysis.wants_orientation and len(asked)):
        return analysis
    terms = analysis.terms
    terms = terms._replace(weights=terms.weights.copy(), source=terms.source.copy())
    ids = analysis.tokens.ids[analysis.first_tokens][asked]
    unreachable = np.zeros(len(analysis.text), bool)
    _, unreachable[asked] = _revise(
        orienter, terms, asked, [analysis.forms[i] for i in ids.tolist()]
    )
    return replace(analysis, terms=terms, unreachable=unreachable)


def revise_records(
    orienter: Orienter, records: Sequence[Record]
) -> tuple[list[int], list[Record], Totals] | None:
    """The positions, new records and totals of those that change. All share their two flags."""
    rows = np.frombuffer(bytearray().join([record.rows.tobytes() for record in records]), TERM)
    terms = terms_of(rows)
    asked = _unknown(terms)
    if not (records[0].wants_orientation and len(asked)):
        return None
    names = [
        name
        for record in records
        if len(record.rows)
        for name in record.names.split(NAME_SEPARATOR)
    ]
    answered, unreachable = _revise(orienter, terms, asked, [names[i] for i in asked.tolist()])
    touched = asked[answered | (unreachable != rows["unreachable"][asked])]
    if not len(touched):
        return None
    rows["unreachable"][asked] = unreachable

    sizes = np.array([len(record.rows) for record in records])
    ends = sizes.cumsum()
    changed = np.unique(ends.searchsorted(touched, "right")).tolist()
    revised = [replace(records[i], rows=rows[ends[i] - sizes[i] : ends[i]]) for i in changed]
    gains, biases = np.array([(record.gain, record.opinion_bias) for record in revised]).T
    totals = aggregate(
        terms_of(np.frombuffer(b"".join([record.rows.tobytes() for record in revised]), TERM)),
        np.arange(len(changed)).repeat(sizes[changed]),
        Scales(gains, biases, records[0].plain_sum),
    )
    return changed, revised, totals
