import hashlib
import json
from dataclasses import replace

import pytest

import spacy_sentilex
from spacy_sentilex import Scorer, SentilexError
from spacy_sentilex.model import codec
from spacy_sentilex.model.aspect_tables import AspectTables
from spacy_sentilex.model.store import ASPECTS, META, from_files


@pytest.fixture(scope="module")
def files(small):
    return small().model.to_files()


def names(scorer, text):
    return [topic["topic"] for topic in scorer.score([text], topics=True).topics[0]]


def test_a_model_without_the_file_has_the_built_in_topics(files):
    meta = json.loads(files[META])
    del meta["sha256"][ASPECTS], meta["topics"]
    older = {name: data for name, data in files.items() if name != ASPECTS}
    assert names(
        Scorer(from_files(older | {META: json.dumps(meta).encode()}, "")), "bad prices"
    ) == ["price"]


def test_a_models_own_file_survives_a_save(small, tmp_path):
    model = small().model
    stored = model.aspects.stored
    shouted = replace(stored.topics, names=[name.upper() for name in stored.topics.names])
    tables = AspectTables(codec.encode(replace(stored, topics=shouted)))
    replace(model, aspects=tables).save(tmp_path / "model")
    assert names(spacy_sentilex.load(tmp_path / "model"), "bad price") == ["PRICE"]


def test_a_lost_or_altered_file_is_refused(files):
    with pytest.raises(SentilexError, match=r"has no aspects\.bin"):
        from_files({name: data for name, data in files.items() if name != ASPECTS}, "mine")
    with pytest.raises(SentilexError, match=r"aspects\.bin is truncated"):
        from_files(files | {ASPECTS: files[ASPECTS][:-20]}, "mine")


def test_the_file_is_opened_only_on_request(files):
    meta = json.loads(files[META])
    meta["sha256"][ASPECTS] = hashlib.sha256(b"nonsense").hexdigest()
    scorer = Scorer(from_files(files | {ASPECTS: b"nonsense", META: json.dumps(meta).encode()}, ""))
    assert scorer("bad price").polarity == "negative"
    with pytest.raises(SentilexError, match=r"aspects\.bin is a corrupt"):
        names(scorer, "bad price")


def test_no_learnt_word_is_a_name_or_a_number(scorer):
    stored, lexicon = scorer.model.aspects.stored, scorer.model.lexicon
    topics = zip(stored.topics.signs, stored.topics.named.tolist(), strict=True)
    words = {word.removeprefix("en:") for s, named in topics if named < 0 for word in s.split()}
    words |= {t.removeprefix("entry:") for t in stored.targets.traits if t.startswith("entry:")}
    assert len(words) > 5000
    assert {word for word in words if word.isdigit() or "@" in word} == set()
    assert words & set(lexicon.only_names) == set()
