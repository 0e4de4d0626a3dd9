import pickle

import pytest

from spacy_sentilex import SentilexError
from spacy_sentilex.fitting.adapt import fit
from spacy_sentilex.fitting.labelled import labelled
from spacy_sentilex.model.scorer import open_scorer
from spacy_sentilex.model.topic_file import read_topics

BUILT_IN = "network price offer support delivery app product food premises".split()  # noqa: SIM905
OWN = {"power": ["battery", "power bank", "ضو"]}


def found(scorer, text):
    (topics,) = scorer.score([text], topics=True).topics
    return {topic["topic"]: text[topic["start"] : topic["end"]] for topic in topics}


@pytest.fixture(scope="module")
def own():
    return open_scorer(topics=OWN)


def test_a_new_topic_is_added_and_reaches_the_forms_of_its_terms(own, scorer):
    assert scorer.topic_names == BUILT_IN
    assert own.topic_names == [*BUILT_IN, "power"]
    assert found(own, "the Batteries died")["power"] == "Batteries"
    assert found(own, "two power banks")["power"] == "power banks"
    assert found(own, "راح الضو")["power"] == "الضو"
    assert "power" not in found(own, "the price of power")
    assert "power" not in found(scorer, "the batteries died")


@pytest.mark.parametrize(
    ("terms", "expected"),
    [(["zorb"], [True, False]), (["zorb", "*"], [True, True]), ([], [False, False])],
)
def test_a_built_in_topic_is_replaced_extended_or_removed(terms, expected):
    scorer = open_scorer(topics={"price": terms})
    assert ["price" in found(scorer, f"the {word}") for word in ("zorb", "price")] == expected
    assert ("price" in scorer.topic_names) == bool(terms)


@pytest.mark.parametrize(
    "content",
    [
        "term\ttopic\nbattery\tpower\npower bank\tpower\nضو\tpower\n",
        "battery\tpower\npower bank\tpower\nضو\tpower\n",
        "\ufeffThème\tMot\r\npower \t Battery\r\n\r\npower\tpower bank\r\npower\tضو\r\n",
    ],
)
def test_a_file_gives_what_a_dict_does(own, tmp_path, content):
    (tmp_path / "topics.tsv").write_bytes(content.encode())
    assert read_topics(tmp_path / "topics.tsv") == own.model.topics


@pytest.mark.parametrize(
    ("topics", "message"),
    [
        ({"power": "battery"}, "a list of its terms"),
        ({"power": [3]}, "a list of its terms"),
        ({"power": [" "]}, "must have 1 to"),
        (["battery"], "Give a file, or a dict"),
    ],
)
def test_bad_topics_are_refused(topics, message):
    with pytest.raises(SentilexError, match=message):
        open_scorer(topics=topics)


def test_a_term_without_a_topic_is_refused_by_its_line(tmp_path):
    (tmp_path / "topics.csv").write_text("term,topic\nbattery,power\nplug,\n")
    with pytest.raises(SentilexError, match=r"line 3.*'plug' has no topic"):
        open_scorer(topics=tmp_path / "topics.csv")


def test_topics_are_saved_and_pickled_with_the_model(small_lexicon, tmp_path):
    scorer = open_scorer(small_lexicon, topics=OWN)
    scorer.save(tmp_path / "model")
    for opened in (open_scorer(tmp_path / "model"), pickle.loads(pickle.dumps(scorer))):
        assert found(opened, "a power bank")["power"] == "power bank"
        assert found(opened, "at this price") == {"price": "price"}


def test_topics_survive_a_fit(small_lexicon, jargon):
    start = open_scorer(small_lexicon, topics=OWN)
    fitted = fit(labelled(*jargon), start, freedom=2).scorer
    assert fitted.model is not start.model and fitted.model.aspects is start.model.aspects
    assert found(fitted, "a zorbly power bank")["power"] == "power bank"
