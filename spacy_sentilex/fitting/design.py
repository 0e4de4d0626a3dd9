"""How each entry's weights move each text's score, with the scopes held as they are."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..engine.languages import ANY, AR, OTHER, is_arabic_script
from ..engine.scoring.sums import Features, add_up
from ..engine.settings import NONE
from ..engine.text.normalize import is_counted
from ..model.parts import VALENCE, Entries
from ..model.store import Model


class Design(NamedTuple):
    """Matrices from texts to entries; the new words follow the model's own entries."""

    correction: sparse.csr_array
    negated: sparse.csr_array
    opinion: sparse.csr_array
    raw: Array
    language: Array
    new: Entries
    uses: Array  # texts that hold each new word


def design_of(model: Model, texts: list[str]) -> Design:
    engine, size = model.engine(), len(model.lexicon.entries)
    new: dict[tuple[str, int], int] = {}
    guesses: list[float] = []
    cells, values, raw, languages = [], [], [], []
    for row, text in enumerate(texts):
        analysis = engine.analyse(text)
        features: list[Features] = []
        raw.append(add_up(analysis.terms, analysis.contexts, analysis.scale, features).raw)
        languages.append(analysis.scale.language)
        for term, context, own in zip(analysis.terms, analysis.contexts, features, strict=True):
            column, correction = term.entry.index, own.correction
            if (
                not term.known
                and is_counted(term.kind)
                and (term.source == NONE or not context.negated)
            ):
                language = AR if is_arabic_script(term.form) else term.language
                key = term.form, ANY if term.language == OTHER or not size else language
                column, correction = new.setdefault(key, size + len(new)), own.valence
                if len(new) > len(guesses):
                    guesses.append(term.valence)
            if column >= 0 and own.opinion:
                cells.append((row, column))
                values.append((correction, own.when_negated, own.opinion))
    where, shape = tuple(np.array(cells, int).reshape(-1, 2).T), (len(texts), size + len(new))
    correction_, negated, opinion = (
        sparse.csr_array((v, where), shape) for v in np.array(values).reshape(-1, 3).T
    )
    negated.eliminate_zeros()
    weights = np.zeros((len(new), 4), np.float32)
    weights[:, VALENCE] = guesses
    entries = Entries(
        [name for name, _ in new], np.array([code for _, code in new], np.int8), weights
    )
    uses = np.bincount(opinion.indices, minlength=shape[1])[size:]
    return Design(correction_, negated, opinion, np.array(raw), np.array(languages), entries, uses)
