"""Grow a lexicon through word2vec neighbours, as SentiALG's section 5 proposes."""

import tempfile
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import SentilexError
from ..files import write_table
from ..files.lines import write_lines
from ..model.lexicon_file import LEXICON_VERSION, VERSION_COLUMN
from ..model.parts import VALENCE, Entries
from .learning import BATCH_ROWS, require_extra, tokens_of
from .translation import function_words

# The paper only proposes this step, so all of these are our choices.
_NEIGHBOURS = 10
_LEAST_SEEDS = 3
# Antonyms are neighbours too, so nearly all of a word's neighbours must take one side.
_LEAST_AGREEMENT = 0.9
# Bounds the memory of the cosines.
_BLOCK_WORDS = 1000
# Passes over a corpus: a small one needs many, and a large one has no time for them.
_TOKENS_TO_SEE, _LEAST_EPOCHS, _MOST_EPOCHS = 10_000_000, 3, 30


class WordVectors(NamedTuple):
    words: list[str]
    vectors: Array


class Addition(NamedTuple):
    term: str
    valence: float
    similarity: float  # the mean cosine to `seeds`
    seeds: list[str]


def train_word2vec(texts: Iterable[str], min_count: int = 5, seed: int = 0) -> WordVectors:
    """Skip-gram vectors. The tokens wait on disk between passes, so the corpus may be any size."""
    require_extra()
    from gensim.models import Word2Vec

    stream = iter(texts)
    with tempfile.TemporaryDirectory() as folder:
        corpus = str(Path(folder, "tokens.txt"))
        with write_lines(corpus) as write:
            while batch := list(islice(stream, BATCH_ROWS)):
                write([" ".join(tokens) for tokens in tokens_of(batch) if tokens])
        # With more than one worker, the result would differ from run to run.
        model = Word2Vec(sg=1, min_count=min_count, seed=seed, workers=1)
        model.build_vocab(corpus_file=corpus)
        if not len(model.wv):
            raise SentilexError(
                f"No word occurs {min_count} times in the corpus. Give more text, or lower "
                "--min-count."
            )
        total = model.corpus_total_words
        epochs = min(max(_TOKENS_TO_SEE // total, _LEAST_EPOCHS), _MOST_EPOCHS)
        model.train(corpus_file=corpus, total_words=total, epochs=epochs)
    # What all vectors share tells of frequency, not of meaning.
    return WordVectors(model.wv.index_to_key, model.wv.vectors - model.wv.vectors.mean(0))


def expand_lexicon(
    entries: Entries, space: WordVectors, min_similarity: float = 0.5
) -> list[Addition]:
    """New words, closest first, each with the weighted mean valence of its nearest entries."""
    listed = dict(zip(entries.terms, entries.weights[:, VALENCE].tolist(), strict=True))
    words = np.array(space.words, object)
    units = space.vectors / np.maximum(np.linalg.norm(space.vectors, axis=1, keepdims=True), 1e-9)
    is_listed = np.array([word in listed for word in space.words])
    if is_listed.sum() < _LEAST_SEEDS:
        raise SentilexError(
            f"The corpus uses fewer than {_LEAST_SEEDS} of the lexicon's words often enough. "
            "Give more text in the lexicon's language, or lower --min-count."
        )
    seeds, seed_units = words[is_listed], units[is_listed]
    seed_valences = np.array([listed[seed] for seed in seeds])
    barred = function_words(space.words) | listed.keys()
    rows = [row for row, word in enumerate(space.words) if word not in barred]
    count, added = min(_NEIGHBOURS, len(seeds)), []
    for start in range(0, len(rows), _BLOCK_WORDS):
        block = rows[start : start + _BLOCK_WORDS]
        cosines = units[block] @ seed_units.T
        for row, own in zip(block, cosines, strict=True):
            near = np.argpartition(-own, count - 1)[:count]
            near = near[own[near] >= min_similarity]
            votes = own[near] * seed_valences[near]
            if len(near) >= _LEAST_SEEDS and abs(votes.sum()) > _LEAST_AGREEMENT * abs(votes).sum():
                valence, similarity = votes.sum() / own[near].sum(), own[near].mean()
                added.append(
                    Addition(words[row], float(valence), float(similarity), sorted(seeds[near]))
                )
    return sorted(added, key=lambda addition: -addition.similarity)


def with_additions(entries: Entries, added: Sequence[Addition]) -> Entries:
    return entries + Entries.of({addition.term: addition.valence for addition in added})


def write_additions(added: Iterable[Addition], path: str | Path) -> None:
    """Write the new words for review, as a lexicon of their own."""
    with write_table(path, ["term", "score", "similarity", "seeds", VERSION_COLUMN]) as table:
        table.write(
            (term, round(valence, 4), round(similarity, 3), ", ".join(seeds), LEXICON_VERSION)
            for term, valence, similarity, seeds in added
        )
