"""What word2vec and the classifiers share: their libraries, and their view of a text."""

from collections.abc import Sequence
from importlib.util import find_spec

from ..engine.text.normalize import ELONGATION, SYMBOL, fold_terms, kind_of
from ..errors import SentilexError

BATCH_ROWS = 5000  # bounds memory; no result depends on it


def require_extra() -> None:
    if not (find_spec("sklearn") and find_spec("gensim")):
        raise SentilexError(
            "This needs scikit-learn and gensim. Run: pip install 'spacy-sentilex[classify]'"
        )


def tokens_of(texts: Sequence[str]) -> list[list[str]]:
    """Each text's folded words, emoji and ! or ?, with stretched letters cut to one."""
    return [
        [
            token
            for token in ELONGATION.sub(r"\1", folded).split()
            if kind_of(token) >= SYMBOL or token in ("!", "?")
        ]
        for folded in fold_terms(texts)
    ]
