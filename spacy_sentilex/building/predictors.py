"""The paper's five classifiers, fitted and applied by scikit-learn.

Each is held as its fitted arrays, which can be stored without pickle.
"""

import warnings
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays import Array

CLASSIFIERS = ("svm", "nb", "lr", "dt", "rf")
# The paper gives no settings. These are ours; the number of trees is scikit-learn's default.
_SVM_C, _LOGISTIC_C, _LOGISTIC_STEPS, _BAYES_ALPHA, _TREES = 0.5, 10, 1000, 0.3, 100
_LEAST_VARIANCE = 1e-6  # so that a constant column divides by no zero


def _empty() -> Array:
    return np.zeros(0, np.int32)


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A linear SVM or a logistic regression."""

    linear: Array = field(default_factory=_empty)  # by feature and class
    bias: Array = field(default_factory=_empty)

    def scores(self, features: sparse.csr_matrix) -> Array:
        return features @ self.linear + self.bias


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    """Multinomial in the bag's columns, and Gaussian in Doc2vec's, which follow them."""

    class_log_prior: Array = field(default_factory=_empty)
    feature_log_prob: Array = field(default_factory=_empty)  # by class and column of the bag
    mean: Array = field(default_factory=_empty)  # by class and column of Doc2vec
    variance: Array = field(default_factory=_empty)

    @classmethod
    def fit(cls, features: sparse.csr_matrix, classes: Array, bag_width: int) -> "NaiveBayes":
        from sklearn.naive_bayes import GaussianNB, MultinomialNB

        log_prior = np.log(np.bincount(classes) / len(classes))
        log_prob = mean = variance = np.zeros((len(log_prior), 0))
        if bag_width:
            words = MultinomialNB(alpha=_BAYES_ALPHA).fit(features[:, :bag_width], classes)
            log_prob = words.feature_log_prob_
        if bag_width < features.shape[1]:
            normal = GaussianNB().fit(features[:, bag_width:].toarray().astype(float), classes)
            mean, variance = normal.theta_, np.maximum(normal.var_, _LEAST_VARIANCE)
        return cls(log_prior, log_prob, mean, variance)

    def scores(self, features: sparse.csr_matrix) -> Array:
        """The two parts are independent, so their log likelihoods add to the one prior."""
        from sklearn.naive_bayes import GaussianNB, MultinomialNB

        classes, bag_width = self.feature_log_prob.shape
        if bag_width + self.mean.shape[1] != features.shape[1]:
            raise ValueError("its vectors and weights differ in size")
        scores = self.class_log_prior
        if bag_width:
            words = MultinomialNB()
            words.classes_, words.class_log_prior_ = np.arange(classes), np.zeros(classes)
            words.feature_log_prob_ = self.feature_log_prob
            scores = scores + words.predict_joint_log_proba(features[:, :bag_width])
        if self.mean.size:
            normal = GaussianNB()
            normal.classes_, normal.class_prior_ = np.arange(classes), np.ones(classes)
            normal.theta_, normal.var_ = self.mean, self.variance
            dense = features[:, bag_width:].toarray().astype(float)
            scores = scores + normal.predict_joint_log_proba(dense)
        return scores


@dataclass(frozen=True, eq=False)
class Forest:
    """The nodes of one or more trees, end to end. A leaf has no feature (a negative one)."""

    roots: Array = field(default_factory=_empty)
    feature: Array = field(default_factory=_empty)
    threshold: Array = field(default_factory=_empty)
    children: Array = field(default_factory=_empty)  # for at most the threshold, and for above
    shares: Array = field(default_factory=_empty)  # by node and class

    @classmethod
    def of(cls, trees: list[Any]) -> "Forest":
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = [np.c_[tree.children_left, tree.children_right] for tree in trees]
        return cls(
            roots,
            np.concatenate([tree.feature for tree in trees]),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate([own + root for own, root in zip(children, roots, strict=True)]),
            np.concatenate([tree.value[:, 0] for tree in trees]),
        )

    def _tree(self, start: int, end: int) -> Any:
        """scikit-learn's compiled tree follows indices unchecked, so they are checked here."""
        from sklearn.tree._tree import NODE_DTYPE, TREE_LEAF, Tree

        if not 0 <= start < end <= len(self.feature):
            raise ValueError("a tree has no nodes")
        nodes = np.zeros(end - start, NODE_DTYPE)
        nodes["feature"], nodes["threshold"] = self.feature[start:end], self.threshold[start:end]
        splits = np.flatnonzero(nodes["feature"] >= 0)
        children = self.children[start:end][splits].T.astype(np.intp) - start
        if ((children <= splits) | (children >= len(nodes))).any():
            raise ValueError("a branch of a tree does not lead to a later node")
        for side, own in zip(("left_child", "right_child"), children, strict=True):
            nodes[side] = TREE_LEAF
            nodes[side][splits] = own
        values = np.array(self.shares[start:end, None], float, order="C")
        tree = Tree(nodes["feature"].max() + 1, np.array(values.shape[2:], np.intp), 1)
        state = {"max_depth": len(nodes), "node_count": len(nodes)}
        tree.__setstate__(state | {"nodes": nodes, "values": values})
        return tree

    @cached_property
    def _trees(self) -> list[Any]:
        bounds = pairwise([*self.roots.tolist(), len(self.feature)])
        return [self._tree(start, end) for start, end in bounds]

    def scores(self, features: sparse.csr_matrix) -> Array:
        if any(tree.feature.max() >= features.shape[1] for tree in self._trees):
            raise ValueError("a tree reads a column that its vectors lack")
        return np.mean([tree.predict(features) for tree in self._trees], axis=0)


Predictor = LinearModel | NaiveBayes | Forest


def estimator(name: str, seed: int) -> Any:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC
    from sklearn.tree import DecisionTreeClassifier

    return {
        "svm": LinearSVC(C=_SVM_C, dual="auto", random_state=seed),
        "lr": LogisticRegression(C=_LOGISTIC_C, max_iter=_LOGISTIC_STEPS),
        "dt": DecisionTreeClassifier(random_state=seed),
        "rf": RandomForestClassifier(_TREES, random_state=seed),
    }[name]


def fit(
    name: str, features: sparse.csr_matrix, classes: Array, bag_width: int, seed: int
) -> Predictor:
    """`classes` number the labels from 0. Columns past `bag_width` are Doc2vec's."""
    from sklearn.exceptions import ConvergenceWarning

    if name == "nb":
        return NaiveBayes.fit(features, classes, bag_width)
    with warnings.catch_warnings():
        # The grid reports how good each fit is, and the user has no setting that would help.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model = estimator(name, seed).fit(features if bag_width else features.toarray(), classes)
    if name in ("dt", "rf"):
        return Forest.of([tree.tree_ for tree in getattr(model, "estimators_", [model])])
    linear, bias = model.coef_.T, model.intercept_
    if len(bias) == 1:  # two classes are told apart by one score
        linear, bias = np.c_[-linear, linear], np.r_[-bias, bias]
    return LinearModel(linear, bias)
