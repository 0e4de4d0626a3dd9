import numpy as np
import pytest

from spacy_sentilex.fitting.regression import kernel_ridge


def test_kernel_ridge_leaves_each_known_row_out():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(30, 4)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    targets = random.normal(size=(30, 2))
    everything = kernel_ridge(vectors, targets, np.ones(30, bool))
    without_first = kernel_ridge(vectors, targets, np.arange(30) > 0)
    assert everything[0] == pytest.approx(without_first[0], abs=1e-4)
