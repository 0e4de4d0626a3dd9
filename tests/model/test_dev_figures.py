"""Guards against regressions. Each floor is about 0.015 under the figure on the dev split."""

import numpy as np
import pytest

from scripts.assets import MissingAssetError
from scripts.experiments import words
from scripts.experiments.datasets import CUSTOMER_SETS, SENTENCE_SETS, TERM_SETS
from scripts.experiments.model_card import figure
from spacy_sentilex.fitting import metrics

pytestmark = pytest.mark.slow
FLOORS = {
    "General English terms": 0.734,
    "Mixed-polarity phrases": 0.672,
    "Arabic terms": 0.642,
    "SemEval-2015 terms": 0.727,
    "AfriSenti Algerian": 0.655,
    "Twifil": 0.715,
    "NArabizi": 0.729,
    "V-reg English": 0.79,
    "SST": 0.598,
    "TweetEval": 0.602,
    "XLM-T French": 0.604,
    "XLM-T Arabic": 0.633,
}


@pytest.mark.parametrize("name", FLOORS)
def test_sentiment(scorer, assets, name):
    try:
        gold = (TERM_SETS | SENTENCE_SETS)[name](assets, "dev")
    except MissingAssetError as error:
        pytest.skip(str(error))
    assert figure(scorer.model, name, gold) >= FLOORS[name]


@pytest.mark.parametrize(("domain", "floor"), [("general", 0.744), ("feedback", 0.822)])
def test_customer_comments(scorers, assets, domain, floor):
    try:
        texts, classes = CUSTOMER_SETS["forsa"](assets, "dev")
    except MissingAssetError as error:
        pytest.skip(str(error))
    said = metrics.classes_of(scorers[domain].score(texts).polarity)
    assert metrics.macro_f1(np.array(classes), said) >= floor


@pytest.mark.parametrize("name", ["AfriSenti Algerian", "Twifil", "forsa"])
def test_confidence_holds_on_tweets_and_on_customer_comments(scorer, assets, name):
    try:
        texts, classes = (SENTENCE_SETS | CUSTOMER_SETS)[name](assets, "dev")
    except MissingAssetError as error:
        pytest.skip(str(error))
    scores = scorer.score(texts)
    right = metrics.accuracy(np.array(classes), metrics.classes_of(scores.polarity))
    assert scores.confidence.mean() == pytest.approx(right, abs=0.04)


@pytest.mark.parametrize(
    ("pairs", "floor"), [(words.transliteration_pairs, 0.745), (words.word_language_pairs, 0.921)]
)
def test_words(scorer, assets, pairs, floor):
    assert np.mean([gold == ours for _, gold, ours in pairs(assets, scorer.model, "dev")]) >= floor


def test_stems(scorer, assets):
    base = words.stemmers(scorer.model)["base"]
    assert words.stem_hits(base, words.gold_stems(assets, "dev")).mean() >= 0.846


def test_the_scripts_agree(scorer, assets):
    assert words.script_agreement(assets, scorer.model, "dev").mean() >= 0.763


def test_the_model_has_its_promised_size(scorer):
    entries = scorer.model.lexicon.entries
    is_word = np.array([" " not in term for term in entries.terms])
    english, french = np.bincount(entries.languages[is_word])[:2]
    assert english >= 60_000 and french >= 40_000
