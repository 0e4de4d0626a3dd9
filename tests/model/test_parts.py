"""The parts of the build that need no encoder."""

import numpy as np
import pytest

from scripts.experiments.overlap import overlapping
from scripts.experiments.tables import refresh_docs, write_markdown
from scripts.model.composition import fit_modifiers
from scripts.model.letter_rules import fit_transliterator
from spacy_sentilex.fitting import metrics
from spacy_sentilex.fitting.regression import kernel_ridge


def test_kernel_ridge_leaves_each_known_row_out():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(30, 4)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    targets = random.normal(size=(30, 2))
    everything = kernel_ridge(vectors, targets, np.ones(30, bool))
    without_first = kernel_ridge(vectors, targets, np.arange(30) > 0)
    assert everything[0] == pytest.approx(without_first[0], abs=1e-4)


def test_letter_rules_spell_a_word_that_they_were_not_given():
    pairs = {"bab": "باب", "dar": "دار", "nar": "نار", "bir": "بير", "din": "دين", "rad": "راد"}
    words = ["بان", "بين"]
    letters = fit_transliterator(pairs, [(row, word, 0.5) for row, word in enumerate(words)])
    assert letters.spell(["ban", "bin", "nadir"], words) == ["بان", "بين", "نادير"]


def test_a_modifier_follows_its_rated_phrases(scorer):
    words = ["good", "nice", "happy", "great", "useful", "lovely", "helpful", "pleasant"]
    weak, strong = (
        fit_modifiers(scorer.engine, {f"slightly {word}": rating for word in words})["slightly"]
        for rating in (0.6, 2.6)
    )
    assert weak[0] + 0.3 < strong[0] < 1


def test_overlap_is_found_through_spacing_case_and_cutting():
    held_out = ["The parcel came three weeks late and the box was open", "thanks"]
    texts = [
        "RT @shop: the parcel came three weeks late , and the box was OPEN!!",
        "I ordered in May. The parcel came three weeks late and the box was open. Never again.",
        "The parcel came on time",
        "Thanks!",
        "thanks for the quick answer",
    ]
    assert list(overlapping(texts, held_out)) == [texts[0], texts[1], texts[3]]


def test_f1_against_a_case_worked_by_hand():
    gold, said = np.array([1, 1, 1, -1]), np.array([1, 1, -1, -1])
    assert metrics.macro_f1(gold, said) == pytest.approx((4 / 5 + 2 / 3) / 2)
    assert metrics.weighted_f1(gold, said) == pytest.approx((3 * 4 / 5 + 2 / 3) / 4)


def test_a_table_replaces_only_its_own_place_in_the_docs(tmp_path):
    page = tmp_path / "docs" / "page.md"
    page.parent.mkdir()
    page.write_text(
        "a\n<!-- table: x -->\nold\n<!-- end -->\n<!-- table: y -->\nkept\n<!-- end -->\n"
    )
    write_markdown(tmp_path, "x", ["h"], [["1"]])
    assert refresh_docs(tmp_path) == 1
    assert page.read_text() == (
        "a\n<!-- table: x -->\n| h |\n|---|\n| 1 |\n<!-- end -->\n"
        "<!-- table: y -->\nkept\n<!-- end -->\n"
    )
