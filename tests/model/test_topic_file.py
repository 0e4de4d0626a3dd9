import pickle

import pytest

import spacy_sentilex
from spacy_sentilex import SentilexError

BUILT_IN = "network price offer support delivery app product food premises".split()  # noqa: SIM905
OWN = {"power": ["battery", "power bank", "ضو"]}


def found(scorer, text):
    (topics,) = scorer.score([text], topics=True).topics
    return {topic["topic"]: text[topic["start"] : topic["end"]] for topic in topics}


@pytest.fixture(scope="module")
def own():
    return spacy_sentilex.load(topics=OWN)


def test_a_new_topic_is_added_and_reaches_the_forms_of_its_terms(own, scorer):
    assert scorer.topic_names == BUILT_IN
    assert own.topic_names == [*BUILT_IN, "power"]
    assert found(own, "the Batteries died")["power"] == "Batteries"
    assert found(own, "two power banks")["power"] == "power banks"
    assert found(own, "راح الضو")["power"] == "الضو"
    assert found(own, "the price of power") == {"price": "price"}
    assert "power" not in found(scorer, "the batteries died")


@pytest.mark.parametrize(
    ("terms", "expected"),
    [(["zorb"], [True, False]), (["zorb", "*"], [True, True]), ([], [False, False])],
)
def test_a_built_in_topic_is_replaced_extended_or_removed(terms, expected):
    scorer = spacy_sentilex.load(topics={"price": terms})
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
    assert spacy_sentilex.load(topics=tmp_path / "topics.tsv").model.topics == own.model.topics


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
        spacy_sentilex.load(topics=topics)


def test_a_term_without_a_topic_is_refused_by_its_line(tmp_path):
    (tmp_path / "topics.csv").write_text("term,topic\nbattery,power\nplug,\n")
    with pytest.raises(SentilexError, match=r"line 3.*'plug' has no topic"):
        spacy_sentilex.load(topics=tmp_path / "topics.csv")


def test_topics_are_saved_and_pickled_with_the_model(small_lexicon, tmp_path):
    scorer = spacy_sentilex.load(small_lexicon, topics=OWN)
    scorer.save(tmp_path / "model")
    for opened in (spacy_sentilex.load(tmp_path / "model"), pickle.loads(pickle.dumps(scorer))):
        assert found(opened, "a power bank, at this price") == {
            "power": "power bank",
            "price": "price",
        }
