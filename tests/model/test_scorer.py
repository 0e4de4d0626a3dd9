"""The bulk call: its inputs, its settings and its results."""

import pickle

import numpy as np
import pytest

import spacy_sentilex
from spacy_sentilex import SentilexError


@pytest.mark.parametrize(
    "kind",
    [list, tuple, iter, np.array, lambda texts: np.array(texts, object), "pandas", "pyarrow"],
)
def test_any_iterable_of_strings(scorer, kind):
    if isinstance(kind, str):
        library = pytest.importorskip(kind)
        kind = library.Series if kind == "pandas" else library.array
    assert list(scorer.score(kind(["good", "bad"])).polarity) == ["positive", "negative"]


def test_missing_values_are_empty(scorer):
    scores = scorer.score([None, float("nan"), np.float32("nan"), "good"])
    assert scores.coverage.tolist() == [0, 0, 0, 1]
    assert scores.intensity[:3].tolist() == [0.5] * 3


def test_a_number_is_read_as_its_text():
    scorer = spacy_sentilex.load(lexicon={"10": 4, "1.5": -4})
    scores = scorer.score([10, np.int64(10), 1.5, 3])
    assert scores.polarity.tolist() == ["positive", "positive", "negative", "neutral"]


def test_no_texts(scorer):
    scores = scorer.score([], evidence=True)
    assert (len(scores), scores.polarity.shape, scores.evidence) == (0, (0,), [])


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("good", r"\[text\]"),
        (b"good", "list of texts"),
        (None, "list of texts"),
        ({"text": "good"}, "list of texts"),
        (["good", True], "1.*bool"),
        ([b"good"], "bytes"),
        ([["good"]], "list"),
    ],
)
def test_other_types_are_a_clear_error(scorer, texts, message):
    with pytest.raises(SentilexError, match=message):
        scorer.score(texts)


@pytest.mark.parametrize(
    "settings",
    [
        {"language": "en"},
        {"lang": "EN"},
        {"negators": "walou"},
        {"negators": 3},
        {"spellings": ["gr8"]},
        {"spellings": {"gr8": 1}},
        {"lexicon": {"good": "high"}},
        {"lexicon": {"good": float("nan")}},
    ],
    ids=str,
)
def test_a_wrong_setting_is_named(settings):
    with pytest.raises(SentilexError, match=next(iter(settings))):
        spacy_sentilex.load(**settings)


@pytest.mark.parametrize("way", ["folder", "pickle"])
def test_a_scorer_keeps_its_entries_and_settings(way, tmp_path):
    texts = ["zorblat service, walou good"]
    scorer = spacy_sentilex.load(lexicon={"zorblat": -4}, negators=["walou"], aggregate="sum")
    if way == "folder":
        scorer.save(tmp_path / "model")
        copy = spacy_sentilex.load(tmp_path / "model")
    else:
        copy = pickle.loads(pickle.dumps(scorer))
    assert copy.score(texts, True).evidence == scorer.score(texts, True).evidence


FIELDS = ("intensity", "polarity", "coverage", "language", "raw", "confidence")


def test_one_text_scores_as_in_bulk(scorer, texts):
    texts = [*texts, None, float("nan"), 12]
    scores = scorer.score(texts)
    for field in FIELDS:
        assert [getattr(scorer(text), field) for text in texts] == getattr(scores, field).tolist()
    assert repr(pickle.loads(pickle.dumps(scorer("lovely")))) == repr(scorer("lovely"))
    with pytest.raises(SentilexError, match="list"):
        scorer(["lovely"])


def test_to_pandas_joins_the_texts_frame(scorer, texts):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"text": texts}, index=range(len(texts), 0, -1))
    scores = scorer.score(frame["text"], evidence=True)
    joined = frame.join(scores.to_pandas(frame.index))
    for field in ("intensity", "polarity", "coverage", "raw", "evidence"):
        assert joined[field].tolist() == list(getattr(scores, field))
    assert joined["language"].isna().tolist() == [code is None for code in scores.language]
    assert "evidence" not in scorer.score(texts).to_pandas()


@pytest.mark.parametrize(
    "chosen",
    [
        slice(None),
        slice(-1, None),
        slice(0),
        slice(None, None, -1),
    ],
)
def test_to_polars(scorer, texts, chosen):
    polars = pytest.importorskip("polars")
    scores = scorer.score(polars.Series(texts[chosen], dtype=polars.String), evidence=True)
    frame = scores.to_polars()
    for field in (*FIELDS, "evidence"):
        assert frame[field].to_list() == list(getattr(scores, field))
    assert frame["polarity"].dtype == frame["language"].dtype == polars.String


def test_frames_of_different_texts_can_be_joined(scorer):
    polars = pytest.importorskip("polars")
    batches = [], [""], ["good"], ["the network is not good"]
    frames = [scorer.score(texts, evidence=True, topics=True).to_polars() for texts in batches]
    assert [len(topics) for topics in polars.concat(frames)["topics"]] == [0, 0, 1]
