import random

import numpy as np
import pytest

import spacy_sentilex
from spacy_sentilex import SentilexError
from spacy_sentilex.building.expansion import WordVectors, expand_lexicon, train_word2vec
from spacy_sentilex.model.parts import Entries

GOOD, BAD = {"gooda": 2, "goodb": 3, "goodc": 4}, {"bada": -2, "badb": -3, "badc": -4}


def test_only_a_word_among_entries_of_one_side_is_added():
    places = dict.fromkeys(GOOD, (1, 0, 0)) | dict.fromkeys(BAD, (0, 1, 0))
    places |= {"close": (2, 0, 1), "between": (1, 1, 0), "far": (0, 0, 1), "machi": (0, 1, 0)}
    space = WordVectors(list(places), np.array(list(places.values()), float))
    (added,) = expand_lexicon(Entries.of(GOOD | BAD), space)
    assert (added.term, added.seeds) == ("close", list(GOOD))
    assert added.valence == pytest.approx(3)
    assert not expand_lexicon(Entries.of(GOOD | BAD), space, min_similarity=0.95)
    with pytest.raises(SentilexError, match="fewer than"):
        expand_lexicon(Entries.of({"unused": 1}), space)


def test_an_empty_corpus_is_refused():
    pytest.importorskip("gensim")
    with pytest.raises(SentilexError, match="--min-count"):
        train_word2vec(["", "rare words"])


@pytest.mark.slow
def test_the_command_learns_planted_words(sentilex, tmp_path):
    pytest.importorskip("gensim")
    rng = random.Random(0)
    sides = [[*GOOD, "stonking"], [*BAD, "flomp"]]
    lines = [" ".join(rng.choices(side, k=6)) for _ in range(1000) for side in sides]
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    (tmp_path / "in.tsv").write_text("".join(f"{t}\t{v}\n" for t, v in (GOOD | BAD).items()))
    sentilex("expand", "in.tsv", "corpus.txt", "-o", "out.tsv", "--added", "new.tsv", cwd=tmp_path)
    for name, kept in (("out.tsv", 2), ("new.tsv", 0)):
        scorer = spacy_sentilex.load(tmp_path / name, aggregate="sum", lookup=["word"])
        raw = scorer.score(["stonking", "flomp", "gooda"]).raw
        assert raw == pytest.approx([3, -3, kept], abs=0.3)
