import numpy as np
import pytest

from spacy_sentilex.fitting import metrics


def test_f1_against_a_case_worked_by_hand():
    gold, said = np.array([1, 1, 1, -1]), np.array([1, 1, -1, -1])
    assert metrics.macro_f1(gold, said) == pytest.approx((4 / 5 + 2 / 3) / 2)
    assert metrics.weighted_f1(gold, said) == pytest.approx((3 * 4 / 5 + 2 / 3) / 4)
