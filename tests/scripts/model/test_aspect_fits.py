from dataclasses import replace
from itertools import permutations, product

import pytest

from scripts.model.opinions import (
    TOPICS,
    Opinion,
    TopicLabels,
    categories,
    marked_opinions,
    opinions,
)
from scripts.model.target_fit import TargetExample, fit_targets
from scripts.model.topic_fit import TopicExample, fit_topics
from spacy_sentilex import Scorer
from spacy_sentilex.engine.bearing import CORRECTION, STEP
from spacy_sentilex.model import codec
from spacy_sentilex.model.aspect_tables import AspectTables

XML = b"""<Reviews><sentence><text>Nice soup, dear wine</text><Opinions>
<Opinion target="soup" category="FOOD#QUALITY" polarity="positive" from="5" to="9"/>
<Opinion target="wine" category="DRINKS#PRICES" polarity="negative" from="16" to="20"/>
<Opinion target="NULL" category="RESTAURANT#GENERAL" polarity="neutral" from="0" to="0"/>
</Opinions></sentence></Reviews>"""
THINGS = ["kettle", "strap", "lamp", "blanket"]


def with_part(scorer, **part):
    stored = replace(scorer.model.aspects.stored, **part)
    return Scorer(replace(scorer.model, aspects=AspectTables(codec.encode(stored))))


def test_semeval_files_give_targets_and_topics():
    text = "Nice soup, dear wine"
    assert opinions(XML) == [Opinion(text, 5, 9, 1), Opinion(text, 16, 20, -1)]
    assert categories(XML) == [TopicLabels(text, {"food": 1, "price": -1})]


def test_marks_give_targets():
    text = "Nice soup, dear wine"
    found = marked_opinions("Nice [soup]+, dear [wine]-")
    assert found == [Opinion(text, 5, 9, 1), Opinion(text, 16, 20, -1)]


def test_a_word_that_no_example_holds_keeps_its_given_correction(scorer):
    example = TargetExample(scorer.engine.analyse("the lamp is good"), 4, 8, 1, 0, 1.0)
    stored = fit_targets([example], {}, {"soggy": -1.5}, set())
    assert stored.rows[stored.traits.index("entry:soggy"), CORRECTION] * STEP == -1.5


@pytest.mark.parametrize("taught", ["near", "far"])
def test_the_engine_follows_what_the_target_fit_was_taught(scorer, taught):
    rows = []
    for (one, other), words in product(permutations(THINGS, 2), permutations(["good", "bad"])):
        text = f"the {one} is {words[0]}, the {other} is {words[1]}"
        side = 1 if words[taught == "far"] == "good" else -1
        rows.append((text, 4, 4 + len(one), side))
    examples = [TargetExample(scorer.engine.analyse(text), *row, 0, 50.0) for text, *row in rows]
    fitted = with_part(scorer, targets=fit_targets(examples, {}, {}, set()))
    for text, start, end, side in rows:
        assert fitted.targets_of(fitted.engine.analyse(text)).toward(start, end).raw * side > 1


def test_the_topic_fit_learns_listed_words_only(scorer):
    rows = [(f"the {thing} keeps crawling 0555123456 qzxvk", {"network": -1}) for thing in THINGS]
    rows += [(f"the {thing} keeps shining 0555123456 qzxvk", {}) for thing in THINGS]
    examples = [
        TopicExample(scorer.engine.analyse(row[0]), TopicLabels(*row), "", 20) for row in rows
    ]
    stored = fit_topics(examples, {"en:tariff": TOPICS.index("price")}, {"kettle"})
    assert not [
        sign for sign in stored.signs if "0555" in sign or "qzxvk" in sign or "kettle" in sign
    ]
    found = with_part(scorer, topics=stored).score(
        [f"the toaster keeps {word}" for word in ("crawling", "shining", "its tariff")], topics=True
    )
    assert [[topic["topic"] for topic in own] for own in found.topics] == [
        ["network"],
        [],
        ["price"],
    ]
