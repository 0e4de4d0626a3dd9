"""Likely slips of the commonest opinion words, so that `amzaing` is read as `amazing`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spacy_sentilex.engine.languages import ANY, ARQ, is_arabic_script, read_facts
from spacy_sentilex.engine.text.normalize import loose_key
from spacy_sentilex.model.parts import StoredVocabulary

from .ratings import Priors

_LEAST_VALENCE, _LEAST_OPINION = 2.2, 0.5
_MENDED_ZIPF = 3.7  # of a word whose slips are listed...
_RIVAL_ZIPF = 3.3  # ...and of one that may as well have been meant
_SHORTEST, _SHORTEST_SLIP = 4, 4
_SWAPS = [(row["written"], row["meant"]) for row in read_facts("xx/slips.tsv")]


def _slips(word: str) -> Iterator[str]:
    """Two letters exchanged, one left out, or one for another. The first is seldom missed."""
    arabic = is_arabic_script(word)
    for at in range(1, len(word)):
        if at + 1 < len(word) and not arabic:
            yield word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        if len(word) > _SHORTEST + 1 and at + 1 < len(word):
            yield word[:at] + word[at + 1 :]
        for written, meant in _SWAPS:
            if word.startswith(meant, at) and (arabic or len(word) > _SHORTEST + 1):
                yield word[:at] + written + word[at + len(meant) :]


def with_typos(vocabulary: StoredVocabulary, priors: Priors) -> StoredVocabulary:
    """A slip is listed if it is no word, and no commoner word is as near to it."""
    loaded = {
        term
        for (term, language), prior in priors.items()
        if language not in (ARQ, ANY)
        and abs(prior.valence) >= _LEAST_VALENCE
        and prior.opinionated >= _LEAST_OPINION
    }
    taken, found = set(vocabulary.variant_keys), {}
    for row in np.flatnonzero(vocabulary.zipf >= _RIVAL_ZIPF).tolist():
        word = vocabulary.words[row]
        for key in (
            map(loose_key, _slips(word)) if len(word) >= _SHORTEST and word.isalpha() else ()
        ):
            if key not in taken and key not in vocabulary.rows and len(key) >= _SHORTEST_SLIP:
                taken.add(key)
                if word in loaded and vocabulary.zipf[row] >= _MENDED_ZIPF:
                    found[key] = row
    return replace(
        vocabulary,
        variant_keys=[*vocabulary.variant_keys, *found],
        variant_rows=np.concatenate(
            [vocabulary.variant_rows, np.array([*found.values()], np.int32)]
        ),
    )
