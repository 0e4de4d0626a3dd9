"""Guards against regressions. Each floor is about 0.01 under the figure on the dev split."""

import numpy as np
import pytest

from scripts.assets import MissingAssetError
from scripts.experiments import words
from scripts.experiments.datasets import SENTENCE_SETS, TERM_SETS
from scripts.experiments.model_card import figure

pytestmark = pytest.mark.slow
FLOORS = {
    "General English terms": 0.743,
    "Mixed-polarity phrases": 0.675,
    "Arabic terms": 0.65,
    "SemEval-2015 terms": 0.731,
    "AfriSenti Algerian": 0.63,
    "Twifil": 0.708,
    "NArabizi": 0.72,
    "V-reg English": 0.781,
    "SST": 0.568,
    "TweetEval": 0.583,
    "XLM-T French": 0.585,
    "XLM-T Arabic": 0.605,
}


@pytest.mark.parametrize("name", FLOORS)
def test_sentiment(scorer, assets, name):
    try:
        gold = (TERM_SETS | SENTENCE_SETS)[name](assets, "dev")
    except MissingAssetError as error:
        pytest.skip(str(error))
    assert figure(scorer.model, name, gold) >= FLOORS[name]


@pytest.mark.parametrize(
    ("pairs", "floor"), [(words.transliteration_pairs, 0.712), (words.word_language_pairs, 0.927)]
)
def test_words(scorer, assets, pairs, floor):
    assert np.mean([gold == ours for _, gold, ours in pairs(assets, scorer.model, "dev")]) >= floor


def test_stems(scorer, assets):
    base = words.stemmers(scorer.model)["base"]
    assert words.stem_hits(base, words.gold_stems(assets, "dev")).mean() >= 0.85


def test_the_scripts_agree(scorer, assets):
    assert words.script_agreement(assets, scorer.model, "dev").mean() >= 0.755


def test_the_model_has_its_promised_size(scorer):
    entries = scorer.model.lexicon.entries
    is_word = np.array([" " not in term for term in entries.terms])
    english, french = np.bincount(entries.languages[is_word])[:2]
    assert english >= 60_000 and french >= 40_000
