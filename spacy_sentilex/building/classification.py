"""Train the grid of vectors and classifiers (SentiALG, section 3.3); save and apply one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from ..errors import SentilexError
from ..files import atomic_path
from ..files.texts import as_texts
from ..model import codec
from .features import BagOfWords, ParagraphVectors, TokenizedTexts, ValenceSums
from .learning import BATCH_ROWS, require_extra
from .migration import naive_bayes_of_format_1
from .predictors import CLASSIFIERS, Forest, LinearModel, NaiveBayes, Predictor, fit

CLASSIFIER_VERSION = 2
# Each way to make vectors, and the parts that it joins.
VECTORS = {
    "bow": ("bag",),
    "pv-dm": ("dm",),
    "pv-dbow": ("dbow",),
    "doc2vec": ("dm", "dbow"),
    "combined": ("bag", "dm", "dbow"),
    "bow+valences": ("bag", "valences"),
}
PAPER_VECTORS = ("bow", "pv-dm", "pv-dbow", "doc2vec", "combined")
_PREDICTOR_FIELDS = {
    "svm": "weights",
    "lr": "weights",
    "nb": "bayes",
    "dt": "forest",
    "rf": "forest",
}


def _joined(blocks: Iterable[Any]) -> sparse.csr_matrix:
    return sparse.hstack(list(map(sparse.csr_matrix, blocks)), "csr", np.float32)


@dataclass(frozen=True, eq=False)
class _ClassifierVersion:
    classifier_version: int


@dataclass(frozen=True, eq=False)
class Classifier(_ClassifierVersion):
    """One cell of the grid. The parts that it does not use are empty."""

    vectors: str
    method: str
    labels: list[str]
    transliterate: bool
    bag: BagOfWords = field(default_factory=BagOfWords)
    valences: ValenceSums = field(default_factory=ValenceSums)
    dm: ParagraphVectors = field(default_factory=ParagraphVectors)
    dbow: ParagraphVectors = field(default_factory=ParagraphVectors)
    weights: LinearModel = field(default_factory=LinearModel)
    bayes: NaiveBayes = field(default_factory=NaiveBayes)
    forest: Forest = field(default_factory=Forest)

    @property
    def predictor(self) -> Predictor:
        return getattr(self, _PREDICTOR_FIELDS[self.method])

    def predict(self, texts: Iterable[str | None]) -> list[str]:
        """A label for each text."""
        given = as_texts(texts)
        starts = range(0, len(given), BATCH_ROWS)
        batches = (predict_all([self], given[at : at + BATCH_ROWS]) for at in starts)
        return [label for (batch,) in batches for label in batch]

    def check(self) -> None:
        """Fail if the arrays do not fit each other."""
        texts, parts = TokenizedTexts([""], False), VECTORS[self.vectors]
        features = _joined(getattr(self, name).transform(texts) for name in parts)
        if self.predictor.scores(features).shape != (1, len(self.labels)):
            raise ValueError("its vectors, weights and labels differ in size")

    def save(self, path: str | Path) -> None:
        """Write one file of arrays. It appears whole or not at all."""
        with atomic_path(path) as temporary:
            temporary.write_bytes(codec.encode(self))


def predict_all(classifiers: Sequence[Classifier], texts: list[str]) -> list[list[str]]:
    """Each classifier's labels. Those of one grid share their vectors, which are made once."""
    views = {way: TokenizedTexts(texts, way) for way in {c.transliterate for c in classifiers}}
    blocks: dict[object, Any] = {}
    predicted = []
    for classifier in classifiers:
        parts = [getattr(classifier, name) for name in VECTORS[classifier.vectors]]
        for part in parts:
            if part not in blocks:
                blocks[part] = part.transform(views[classifier.transliterate])
        best = classifier.predictor.scores(_joined(blocks[part] for part in parts)).argmax(1)
        predicted.append([classifier.labels[index] for index in best.tolist()])
    return predicted


def load_classifier(path: str | Path) -> Classifier:
    """Open what `Classifier.save` wrote. No code is run."""
    require_extra()
    if not Path(path).is_file():
        raise SentilexError(f"{path}: there is no such file. Make it with `sentilex classify -o`.")
    data = Path(path).read_bytes()
    try:
        version = codec.decode(_ClassifierVersion, data).classifier_version
        if version > CLASSIFIER_VERSION:
            raise SentilexError(
                f"{path} has classifier format version {version}, newer than version "
                f"{CLASSIFIER_VERSION}, which this release reads. Upgrade spacy-sentilex."
            )
        classifier = codec.decode(Classifier, data)
        if version == 1:
            classifier = replace(classifier, classifier_version=CLASSIFIER_VERSION)
            if classifier.method == "nb":
                bayes = naive_bayes_of_format_1(data)
                classifier = replace(classifier, weights=LinearModel(), bayes=bayes)
        classifier.check()
    except SentilexError:
        raise
    except Exception as error:  # json, zipfile and numpy each fail in many ways on bad bytes
        raise SentilexError(
            f"{path} is corrupt, or is not a classifier ({type(error).__name__}: {error}). "
            "Copy or save it again."
        ) from error
    return classifier


def train_grid(
    labelled: Mapping[str, str],
    vectors: Sequence[str] = PAPER_VECTORS,
    methods: Sequence[str] = CLASSIFIERS,
    *,
    transliterate: bool = False,
    letters: bool = False,
    seed: int = 0,
) -> list[Classifier]:
    """A classifier for each kind of vector and each method, from texts and their labels."""
    require_extra()
    for chosen, choices in ((vectors, tuple(VECTORS)), (methods, CLASSIFIERS)):
        if unknown := [name for name in chosen if name not in choices]:
            raise SentilexError(f"There is no {unknown[0]!r}; choose from {choices}.")
    labels, classes = np.unique(list(labelled.values()), return_inverse=True)
    texts = TokenizedTexts(list(labelled), transliterate)
    if len(labels) < 2 or not any(texts.tokens):
        raise SentilexError("Training needs texts with words in them, under two labels or more.")
    needed = {name for kind in vectors for name in VECTORS[kind]}
    makers: dict[str, Callable[[], Any]] = {
        "bag": lambda: BagOfWords.fit(texts, letters),
        "valences": ValenceSums,
        "dm": lambda: ParagraphVectors.fit(texts, True, seed),
        "dbow": lambda: ParagraphVectors.fit(texts, False, seed),
    }
    parts = {name: makers[name]() for name in needed}
    blocks = {name: part.transform(texts) for name, part in parts.items()}
    grid, names = [], labels.tolist()
    for kind in dict.fromkeys(vectors):
        own = {name: parts[name] for name in VECTORS[kind]}
        features = _joined(blocks[name] for name in own)
        bag_width = sum(blocks[name].shape[1] for name in own if name in ("bag", "valences"))
        for method in dict.fromkeys(methods):
            fitted = fit(method, features, classes, bag_width, seed)
            held: dict[str, Any] = {**own, _PREDICTOR_FIELDS[method]: fitted}
            grid.append(Classifier(CLASSIFIER_VERSION, kind, method, names, transliterate, **held))
    return grid
