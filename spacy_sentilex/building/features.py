"""Texts as vectors: a bag of words and Doc2vec (SentiALG, section 3.3), held as plain arrays."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays import Array
from ..engine.scoring.evidence import features_of
from ..model.scorer import open_scorer
from .learning import tokens_of

# The paper gives no settings. These are ours; size, window and sample are gensim's defaults.
_LETTER_NGRAMS = range(2, 6)
_DOC2VEC = {"vector_size": 100, "window": 5, "sample": 1e-3, "workers": 1, "sorted_vocab": 0}
_EPOCHS = 20
# Chosen on the dev sets. Any heavier, a classifier only copies the model that labelled its corpus.
_VALENCE_WEIGHT = 0.1
# Our choice: ten passes over a new text, at a rate that falls as in gensim's `infer_vector`.
_LEARNING_RATES = np.linspace(0.05, 0.001, 10).tolist()


class TokenizedTexts:
    """Texts as written and as tokens, for which Arabizi may be put in Arabic script."""

    def __init__(self, written: list[str], transliterate: bool) -> None:
        self.written = written
        if transliterate:
            written = list(map(open_scorer(lang="arq").engine.transliterate, written))
        self.tokens = tokens_of(written)


def _empty() -> Array:
    return np.zeros(0, np.float32)


def _terms(tokens: list[str], letters: bool) -> Iterator[str]:
    for token in tokens:
        word = f" {token} "
        yield word
        for size in _LETTER_NGRAMS if letters else ():
            if size < len(word):
                yield from (word[at : at + size] for at in range(len(word) - size + 1))


def _term_counts(texts: TokenizedTexts, counter: Any) -> sparse.csr_matrix:
    """By text and term. Each distinct word is cut into terms once."""
    columns: dict[str, int] = {"": 0}
    used = [columns.setdefault(word, len(columns)) for own in texts.tokens for word in own]
    bounds = np.cumsum([0, *map(len, texts.tokens)])
    shape = len(texts.tokens), len(columns)
    words = sparse.csr_matrix((np.ones(len(used), np.float32), used, bounds), shape)
    return (words @ counter.transform([word] for word in columns)).sorted_indices()


@dataclass(frozen=True, eq=False)
class BagOfWords:
    """TF-IDF of words and, with `letters`, of their letter n-grams."""

    terms: list[str] = field(default_factory=list)
    idf: Array = field(default_factory=_empty)
    letters: bool = False

    def __post_init__(self) -> None:
        if self.idf.size and self.idf.shape != (len(self.terms),):
            raise ValueError("the TF-IDF weights do not fit its terms")

    @classmethod
    def fit(cls, texts: TokenizedTexts, letters: bool) -> "BagOfWords":
        from sklearn.feature_extraction.text import TfidfTransformer

        counts = Counter(term for tokens in texts.tokens for term in set(_terms(tokens, letters)))
        # An n-gram that one text holds only repeats the word that it is in.
        terms = sorted(t for t, n in counts.items() if n > 1 or t[0] == t[-1] == " ")
        bag = cls(terms, letters=letters)
        return replace(bag, idf=TfidfTransformer().fit(_term_counts(texts, bag._counter)).idf_)

    @cached_property
    def _counter(self) -> Any:
        from sklearn.feature_extraction.text import CountVectorizer

        return CountVectorizer(
            analyzer=lambda tokens: _terms(tokens, self.letters),
            vocabulary=self.terms,
            dtype=np.float32,
        )

    def transform(self, texts: TokenizedTexts) -> sparse.csr_matrix:
        from sklearn.feature_extraction.text import TfidfTransformer

        tfidf = TfidfTransformer(sublinear_tf=True)
        tfidf.idf_ = self.idf
        return tfidf.transform(_term_counts(texts, self._counter))


@dataclass(frozen=True, eq=False)
class ValenceSums:
    """Two columns: the sums of the positive and of the negative terms, by the default model.

    Our addition: a bag knows nothing of the words that its corpus lacks.
    """

    def transform(self, texts: TokenizedTexts) -> Array:
        sums = []
        for analysis in open_scorer(lang="arq").analyse(texts.written):
            parts = [features.contribution for features in features_of(analysis)]
            sums.append([sum(p for p in parts if p > 0), -sum(p for p in parts if p < 0)])
        return _VALENCE_WEIGHT * np.log1p(np.array(sums, float).reshape(-1, 2))


@dataclass(frozen=True, eq=False)
class ParagraphVectors:
    """The weights of a Doc2vec model: PV-DM with `memory`, else PV-DBOW."""

    words: list[str] = field(default_factory=list)
    counts: Array = field(default_factory=_empty)
    inputs: Array = field(default_factory=_empty)
    outputs: Array = field(default_factory=_empty)
    memory: bool = False

    def __post_init__(self) -> None:
        # gensim's C code trusts these shapes.
        shape = (len(self.words), _DOC2VEC["vector_size"])
        if self.words and not self.inputs.shape == self.outputs.shape == shape:
            raise ValueError("the Doc2vec weights do not fit its words")

    @classmethod
    def fit(cls, texts: TokenizedTexts, memory: bool, seed: int) -> "ParagraphVectors":
        from gensim.models.doc2vec import Doc2Vec, TaggedDocument

        documents = [TaggedDocument(tokens, [row]) for row, tokens in enumerate(texts.tokens)]
        repeats = max(Counter(token for tokens in texts.tokens for token in tokens).values())
        model = Doc2Vec(
            documents,
            dm=int(memory),
            min_count=min(2, repeats),
            epochs=_EPOCHS,
            alpha=_LEARNING_RATES[0],
            seed=seed,
            **_DOC2VEC,
        )
        counts = model.wv.expandos["count"]
        return cls(model.wv.index_to_key, counts, model.wv.vectors, model.syn1neg, memory)

    def transform(self, texts: TokenizedTexts) -> Array:
        """Unit vectors, each a function of its own text alone.

        gensim's `infer_vector` is not: it starts from Python's salted hash, and draws from a
        generator that earlier texts have moved.
        """
        from gensim.models.doc2vec import Doc2Vec, train_document_dbow, train_document_dm
        from sklearn.preprocessing import normalize

        model = Doc2Vec(dm=int(self.memory), min_count=0, **_DOC2VEC)
        model.build_vocab_from_freq(dict(zip(self.words, self.counts.tolist(), strict=True)))
        model.wv.vectors[:], model.syn1neg[:] = self.inputs, self.outputs
        step = train_document_dm if self.memory else train_document_dbow
        vectors = np.zeros((len(texts.tokens), model.vector_size), np.float32)
        fixed = {
            "learn_words": False,
            "learn_hidden": False,
            "doctag_vectors": vectors,
            "doctags_lockf": np.ones(1, np.float32),
        }
        for row, tokens in enumerate(texts.tokens):
            model.random.seed(0)
            for rate in _LEARNING_RATES:
                step(model, tokens, [row], rate, **fixed)
        return normalize(vectors)
