import pytest

import spacy_sentilex
from spacy_sentilex.evaluation.labelled import evaluate
from spacy_sentilex.fitting.adapt import from_nothing
from spacy_sentilex.fitting.labelled import labelled


def test_figures_match_a_case_worked_by_hand():
    scorer = from_nothing(spacy_sentilex.load(lexicon={"zorbly": 4, "flomp": -4}))
    rows = labelled(["zorbly", "flomp", "zorbly", "жук"], ["pos", "neg", "neg", "neu"])
    assert evaluate(rows, scorer) == pytest.approx(
        {
            "macro_f1": 7 / 9,
            "weighted_f1": 0.75,
            "accuracy": 0.75,
            "kendall": 0.4,
            "spearman": 7 / 18,
            "coverage": 0.75,
        }
    )


def test_a_correlation_with_a_constant_is_none():
    figures = evaluate(labelled(["great", "awful"], ["pos", "pos"]))
    assert (figures["kendall"], figures["spearman"], figures["accuracy"]) == (None, None, 0.5)
