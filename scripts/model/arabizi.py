"""Arabizi copies of Arabic-script comments, for a model that meets few real ones."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from spacy_sentilex.engine.languages import is_arabic_script
from spacy_sentilex.engine.text.normalize import fold_token
from spacy_sentilex.engine.text.segment import tokens_of
from spacy_sentilex.engine.words.transliterate import romanize
from spacy_sentilex.model.parts import StoredVocabulary

from .message import Message

_LEAST_SPELT = 0.7  # of a comment's words that must have a spelling in real use


def arabizi_copies(vocabulary: StoredVocabulary, messages: Sequence[Message]) -> list[Message]:
    """Each word in one of its real spellings, drawn by frequency; a loan as its original."""
    words, draw = vocabulary.words, random.Random(0)
    spellings: dict[str, list[int]] = defaultdict(list)
    for row in np.flatnonzero(vocabulary.arabic >= 0).tolist():
        spellings[words[vocabulary.arabic[row]]].append(row)

    def spelt(form: str) -> str | None:
        root = words[vocabulary.plain[vocabulary.rows[form]]] if form in vocabulary.rows else form
        if not is_arabic_script(root):
            return root
        if rows := spellings.get(form) or spellings.get(root):
            return words[draw.choices(rows, (10 ** vocabulary.zipf[rows]).tolist())[0]]
        return None

    copies = []
    for message in messages:
        forms = [fold_token(token) for token in tokens_of(message.text)]
        latin = list(map(spelt, forms))
        is_arabic = 2 * sum(map(is_arabic_script, forms)) > len(forms)
        if is_arabic and sum(word is not None for word in latin) >= _LEAST_SPELT * len(forms):
            text = " ".join(word or romanize(form) for word, form in zip(latin, forms, strict=True))
            copies.append(message._replace(text=text))
    return copies
