import pytest

from spacy_sentilex.model.scorer import open_scorer


@pytest.fixture(scope="module")
def feedback():
    return open_scorer(domain="feedback")


def topics(scorer, text):
    (found,) = scorer.score([text], topics=True).topics
    return [(t["topic"], t["polarity"], text[t["start"] : t["end"]]) for t in found]


@pytest.mark.parametrize("word", ["connexion", "cnx", "lconnexion", "الكونيكسيو", "Connexion"])
def test_spellings_meet(feedback, word):
    assert topics(feedback, f"{word} khayba bezzaf") == [("network", "negative", word)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The connection is awful but the price is good", "network:negative price:positive"),
        ("Great food, terrible service", "food:positive support:negative"),
        ("Plats délicieux mais personnel odieux", "food:positive support:negative"),
        ("الغرفة جميلة لكن الطعام سيء", "premises:positive food:negative"),
        ("Quel est le prix ?", "price:neutral"),
        ("The app is awful and the app is useless", "app:negative"),
        ("Délicieux mais trop cher", "food:positive price:negative"),
        ("Not bad, but a bit slow", ""),
        ("The film was good but a bit slow", ""),
        ("machi khayeb bsa7 twil chwiya", ""),
        ("I hate Mondays", ""),
        ("كارثة", ""),
        ("I am in pain", ""),
        ("", ""),
    ],
)
def test_each_topic_comes_once_with_its_own_polarity(feedback, text, expected):
    assert [f"{topic}:{side}" for topic, side, _ in topics(feedback, text)] == expected.split()


def test_a_cue_implies_a_topic_that_no_word_names(feedback):
    assert [topic for topic, *_ in topics(feedback, "علاش ما تردوش على الخاص")] == ["support"]


def test_a_long_text_keeps_a_topic_of_one_sentence(feedback):
    filler = "We walked along the river and talked about the old days. " * 30
    found = topics(feedback, f"{filler}The waiter was rude. {filler}")
    assert ("support", "negative", "waiter") in found


def test_every_route_gives_the_same_topics_and_the_same_scores(feedback, texts):
    plain, bulk = feedback.score(texts), feedback.score(texts, topics=True)
    assert plain.topics is None and any(bulk.topics)
    assert bulk.raw.tolist() == plain.raw.tolist()
    assert feedback.score(texts, evidence=True, topics=True).topics == bulk.topics
    assert list(map(feedback.topics_of, feedback.analyse(texts))) == bulk.topics
    assert bulk.to_pandas()["topics"].tolist() == bulk.topics
    assert bulk.to_polars()["topics"].to_list() == bulk.topics
