"""A hand-made lexicon, so that each rule is tested apart from anything that was fitted."""

from dataclasses import replace

import numpy as np
import pytest

from spacy_sentilex import Scorer
from spacy_sentilex.engine.text.normalize import fold_term
from spacy_sentilex.model.parts import WHEN_NEGATED, Entries, Pairs, StoredLexicon
from spacy_sentilex.model.store import Model

VALENCES = {
    "good": 2, "great": 3, "bad": -2, "awful": -3, "slow": -2, "rude": -3, "better": 2, "sweet": 2,
    "cute": 3, "happier": 3, "bug": -2, "terribly": -3, "thanks": 2, "love": 3, "joy": 3,
    "recommend": 2, "i recommend": 3, "cheap": 1, "trick": -1, "cheap trick": -3, "works": 0.3,
    "long": 0.1, "road": 0.1, "bon": 2, "mauvais": -2, "lent": -2, "mieux": 2, "merci": 2,
    "problème": -2, "جيد": 2, "مشكلة": -2, "مليح": 2, "سعيد": 3, "😡": -3,
    "grace": 2, "جميلة": 3,
}  # fmt: skip


@pytest.fixture(scope="session")
def toy(scorer):
    entries = Entries.of({fold_term(term): valence for term, valence in VALENCES.items()})
    entries.weights[entries.terms.index("works"), WHEN_NEGATED] = -2
    lexicon = StoredLexicon(
        entries,
        pairs=Pairs(["long + road"], np.array([[-2, 3]], np.float32)),
        least_trust=1.0,
        names=["joy", "love", "grace", "سعيد", "جميله"],
        mostly_names=["grace", "سعيد"],
        only_names=["karim", "benali", "منصوري", "محمد"],
        opposites=np.array([[0.5, 0.5], [1.5, 1.5]], np.float32),
    )
    return Scorer(Model(scorer.model.vocabulary, lexicon))


@pytest.fixture(scope="session")
def toy_feedback(toy):
    return Scorer(Model(toy.model.vocabulary, replace(toy.model.lexicon, domain="feedback")))


@pytest.fixture(scope="session")
def tags(toy):
    """The names of the tags on the term that a text has in [brackets]."""

    def find(marked, scorer=toy):
        analysis = scorer.engine.analyse(marked.replace("[", "").replace("]", ""))
        starts = [analysis.offsets(i, i + 1).start for i in range(len(analysis.terms))]
        return {tag.name for tag in analysis.contexts[starts.index(marked.index("["))].tags}

    return find


@pytest.fixture(scope="session")
def part(toy):
    """What the term in [brackets] adds to the raw score."""

    def find(marked):
        (items,) = toy.score([marked.replace("[", "").replace("]", "")], evidence=True).evidence
        return sum(i["contribution"] for i in items if i["start"] <= marked.index("[") < i["end"])

    return find
