"""The few kinds of regression that the build uses."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from scipy import linalg, optimize, sparse
from scipy.sparse.linalg import lsqr
from threadpoolctl import threadpool_limits

from ..arrays import Array
from ..engine.text.letters import BUCKETS, ngram_buckets

_KERNEL_SHARPNESS = 2.0
_KERNEL_RIDGE = 0.35


def letter_features(words: Sequence[str]) -> sparse.csr_array:
    """Counts of each word's n-grams, in the buckets that the engine reads."""
    buckets = [ngram_buckets(word) for word in words]
    bounds = np.cumsum([0, *map(len, buckets)])
    columns = np.fromiter(chain.from_iterable(buckets), np.int32, bounds[-1])
    counts = (columns > 0).astype(np.float32)  # bucket 0 carries no weight
    matrix = sparse.csr_array((counts, columns, bounds), (len(words), BUCKETS))
    matrix.sum_duplicates()
    return matrix


def minimize(loss: Callable[[Array], tuple[float, Array]], size: int, steps: int) -> Array:
    """`loss` gives a value and its gradient."""
    options = {"maxiter": steps, "maxcor": 8}
    # Each step makes many short BLAS calls. Threads that spin while they wait for a busy core
    # make those ten times slower, and gain nothing on an idle one.
    with threadpool_limits(1, "blas"):
        return optimize.minimize(
            loss, np.zeros(size), jac=True, method="L-BFGS-B", options=options
        ).x


def ridge(features: sparse.csr_array, targets: Array, penalty: float) -> Array:
    return lsqr(features, targets, damp=penalty**0.5, atol=1e-4, btol=1e-4)[0]


def held_out_ridge(
    features: sparse.csr_array, targets: Array, known: Array, penalty: float, folds: int = 5
) -> Array:
    """A prediction for every row. No known row's own target goes into its prediction."""
    predicted = np.zeros(features.shape[0])
    fold = np.arange(len(known)) % folds
    for part in range(folds):
        training = known & (fold != part)
        estimate = features @ ridge(features[training], targets[training], penalty)
        predicted += np.where(known, estimate * (fold == part), estimate / folds)
    return predicted


def _kernel(left: Array, right: Array) -> Array:
    kernel = left @ right.T
    kernel -= 1
    kernel *= _KERNEL_SHARPNESS
    return np.exp(kernel, out=kernel)


def kernel_ridge(vectors: Array, targets: Array, known: Array) -> Array:
    """Predictions from unit vectors for every row; leave-one-out for the `known` rows."""
    basis, goal = vectors[known], targets[known].astype(np.float32)
    kernel = _kernel(basis, basis)
    kernel[np.diag_indices(len(basis))] += _KERNEL_RIDGE
    factor = linalg.cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
    duals = linalg.cho_solve((factor, True), goal, check_finite=False)
    inverse, _ = linalg.lapack.strtri(factor, lower=1, overwrite_c=1)
    predicted = np.empty(targets.shape, np.float32)
    predicted[known] = goal - duals / np.einsum("ij,ij->j", inverse, inverse)[:, None]
    rest = np.flatnonzero(~known)
    for rows in np.array_split(rest, len(rest) // 5000 + 1):
        predicted[rows] = _kernel(vectors[rows], basis) @ duals
    return predicted


def softmax_regression(
    features: sparse.csr_array, targets: Array, weights: Array, bars: Array, penalty: float
) -> Array:
    """Weights for rows of class probabilities. `bars` is added to the logits."""
    shape = features.shape[1], targets.shape[1]
    transposed = features.T.tocsr()
    # Rare features get longer steps, which the optimiser would take long to learn.
    step = (1 / np.sqrt(transposed @ weights / 8 + penalty))[:, None]

    def loss(flat: Array) -> tuple[float, Array]:
        matrix = flat.reshape(shape) * step
        logits = features @ matrix + bars
        logits -= logits.max(1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(1, keepdims=True))
        value = -(weights[:, None] * targets * logits).sum() + penalty * (matrix**2).sum() / 2
        slope = transposed @ (weights[:, None] * (np.exp(logits) - targets)) + penalty * matrix
        return value, (slope * step).ravel()

    return minimize(loss, shape[0] * shape[1], 60).reshape(shape) * step
