"""What the words around a use, and its capitals, change."""

import pytest
import spacy

from spacy_sentilex import load
from spacy_sentilex.hits import Backend, Orienter, build_index

BACKGROUND = ["great food", "lovely day", "terrible film", "awful smell"] * 100


@pytest.fixture
def index(tmp_path):
    def build(text):
        build_index([text] * 120 + BACKGROUND, tmp_path / "hits.db")
        return str(tmp_path / "hits.db")

    return build


@pytest.mark.parametrize(
    "text",
    ["zbalix machi mli7a", "zbalix, not very good", "pas bon, zbalix", "not zbalix but good"],
)
def test_a_negated_use_is_no_hit(index, text):
    (found,) = Orienter(index(text)).orient(["zbalix"])
    assert found[:2] == (0, 0)


def test_the_papers_formula_counts_every_use(index):
    config = {"location": index("zbalix, not excellent"), "formula": "eq5", "seeds": "lsis-pair"}
    build_index(["poor show"], config["location"], add=True)
    assert Orienter(config).orient(["zbalix"])[0][:2] == (120, 0)


@pytest.mark.parametrize("text", ["I use zorbtel", "I use ZORBTEL", "Zorbtel here"])
def test_a_name_of_the_corpus_is_skipped_however_it_is_typed(index, scorer, text):
    assert load(fallback=index("I think Zorbtel is terrible"))(text).raw == scorer(text).raw


def test_a_capital_that_opens_a_sentence_makes_no_name(index):
    assert load(fallback=index("Ugh. Zbalix and terrible"))("it is zbalix").polarity == "negative"


@pytest.mark.parametrize("text", ["The Game Is Dogwater", "Dogwater, this game"])
def test_a_word_of_the_corpus_is_rated_despite_a_capital(index, text):
    assert load(fallback=index("dogwater and terrible"))(text).polarity == "negative"


def test_a_service_is_sent_no_sentence():
    asked = set()

    @spacy.registry.misc("tests.listening.v1")
    class Listening(Backend):
        def __init__(self, location, timeout):
            pass

        def count(self, queries):
            asked.update(query.phrase for query in queries)
            return [100] * len(queries)

    scorer = load(match="whole", fallback={"backend": "tests.listening.v1"})
    scorer.score(["a zorblax day", "we met the zorblax at home"])
    assert asked == {"", "a zorblax day"}


def test_a_few_capitals_make_no_name(tmp_path):
    texts = ["- Zbalix, just excellent"] * 50 + ["it is Zbalix, excellent"] * 4
    build_index(texts + BACKGROUND, tmp_path / "hits.db")
    assert load(fallback=tmp_path / "hits.db")("very zbalix").polarity == "positive"
