import pytest

import spacy_sentilex
from spacy_sentilex.engine.text.normalize import fold_term


@pytest.fixture(scope="module")
def read_as(scorer):
    """The entry that answers for the word in [brackets]."""

    def find(marked, scorer=scorer):
        analysis = scorer.engine.analyse(marked.replace("[", "").replace("]", ""))
        ends = [analysis.offsets(i, i + 1).end for i in range(len(analysis.terms))]
        return analysis.terms[sum(end <= marked.index("[") for end in ends)].name

    return find


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("The fees are [low]", "affordable"),
        ("The resolution is [low]", "poor"),
        ("The latency is very [low]", "good"),
        ("[low] monthly fees", "affordable"),
        ("The price of the cheapest plan isn't [high]", "expensive"),
        ("The resolution for the price is [high]", "good"),
        ("good fares [low] resolution", "poor"),
        ("The battery lasted for a really [long] time", "good"),
        ("The battery takes [long] to charge", "slow"),
        ("The outage lasted [long]", "slow"),
        ("The warranty repair was [long]", "slow"),
        ("عمر البطارية [طويل]", "جيد"),
        ("شحن البطارية [طويل]", "بطيء"),
        ("Les loyers sont [bas] ici", "abordable"),
        ("loyer [élevé] précision basse", "excessif"),
        ("الفاتورة [مرتفعة] جدا", "غالي"),
        ("ping [tal3] bezzaf", "سيء"),
    ],
)
def test_a_word_takes_its_side_from_what_it_is_said_of(read_as, text, entry):
    assert read_as(text) == fold_term(entry)


@pytest.mark.parametrize(
    "text",
    [
        "The fee is fine, the shelf is [low]",
        "I like the fee and the shelf is [low]",
        "For the fee the shelf is [low]",
        "We chose a [low] fee account",
        "I have not had the battery for [long]",
        "The fees are [high] street gossip",
        "عندي تدفق [عالي]",
        "The film lasted [long]",
        "The speaker buzz is [loud]",
        "A [large] portion of my data",
        "tarif [petit] modèle",
    ],
)
def test_a_word_that_is_said_of_something_else_keeps_its_entry(read_as, text):
    assert read_as(text) == text[text.index("[") + 1 : text.index("]")]


@pytest.mark.parametrize("domain", ["general", "feedback"])
def test_negation_and_degree_act_on_the_sense(scorers, domain):
    texts = ["The fees are very high", "The fees are high", "The fees are not high"]
    raw = scorers[domain].score([*texts, "The fees are low", "The fees are very low"]).raw.tolist()
    assert raw == sorted(set(raw)) and raw[1] < 0 < raw[3]
    assert scorers[domain]("The battery did not last that long").polarity == "negative"


def test_the_users_entries_win_and_reach_the_sense(read_as):
    text = "The fees are [low]"
    assert read_as(text, spacy_sentilex.load(lexicon={"low": -1})) == "low"
    assert read_as(text, spacy_sentilex.load(lexicon={"fees": -1})) == "low"
    assert spacy_sentilex.load(lexicon={"affordable": -4})("The fees are low").intensity < 0.2


def test_a_model_without_the_entry_keeps_the_word(read_as, toy):
    assert read_as("The fees are [low]", toy) == "low"
    assert read_as("The battery lasts [long]", toy) == "good"


@pytest.mark.parametrize("settings", [{"modifiers": False}, {"lookup": ["word"]}, {"match": "all"}])
def test_the_papers_settings_read_each_word_alone(read_as, settings):
    assert read_as("The fees are [low]", spacy_sentilex.load(**settings)) == "low"
