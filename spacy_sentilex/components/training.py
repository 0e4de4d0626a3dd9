"""Gold labels on Docs: the scorer's part in `spacy train` and `spacy evaluate`."""

import warnings
from collections.abc import Iterable
from itertools import chain, islice
from numbers import Real
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger

from ..engine.scoring.evidence import score_of
from ..errors import SentilexError
from ..files import parse_label
from ..fitting import adapt
from ..fitting.agreement import CLASSES, Figures, agreement
from ..fitting.labelled import Labelled, class_of
from ..model.scorer import Scorer
from ..model.store import Model
from .base import EngineComponent
from .record import doc_key
from .stage import Stage
from .stored import record_of

Gold = tuple[float, int]  # a signed value, and a class


def _share(value: Any, name: str, doc: Doc) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise SentilexError(
            f"The gold {name} of {doc.text[:60]!r} is {value!r}. Use a number from 0 to 1."
        )
    return float(value)


def _from_cats(doc: Doc) -> Gold | None:
    """Categories that name no polarity belong to some other component."""
    shares = {
        CLASSES[label]: _share(value, f"category {name!r}", doc)
        for name, value in doc.cats.items()
        if (label := parse_label(name))
    }
    if shares.keys() in ({1}, {-1}):
        ((side, share),) = shares.items()
        shares[-side] = 1 - share
    if shares.keys() == {1, -1}:
        shares[0] = 1 - shares[1] - shares[-1]
    best = [side for side, share in shares.items() if share == max(shares.values()) > 0]
    return (shares.get(1, 0) - shares.get(-1, 0), best[0]) if len(best) == 1 else None


def _from_extensions(doc: Doc, prefix: str) -> Gold | None:
    intensity, polarity = (
        doc.user_data.get(doc_key(prefix + n)) for n in ("intensity", "polarity")
    )
    # On a Doc that the pipeline made, the value that nobody changed is a prediction.
    if (record := record_of(doc, prefix)) is not None and record.scored:
        predicted = score_of(record.analysis)
        if isinstance(intensity, Real) and abs(float(intensity) - predicted.intensity) < 1e-6:
            intensity = None
        elif intensity is not None and polarity == predicted.polarity:
            polarity = None
    signed = None if intensity is None else 2 * _share(intensity, "intensity", doc) - 1
    if polarity is None:
        return None if signed is None else (signed, int(class_of(signed)))
    if (label := parse_label(polarity)) is None:
        raise SentilexError(
            f"The gold polarity of {doc.text[:60]!r} is {polarity!r}. "
            "Use positive, negative or neutral."
        )
    return CLASSES[label] if signed is None else signed, CLASSES[label]


def _labelled(examples: Iterable[Example], prefix: str) -> tuple[Labelled, list[Doc]]:
    """The examples that have a label, and their predicted Docs."""
    texts, golds, predicted = [], [], []
    for example in examples:
        doc = example.reference
        if gold := _from_cats(doc) or _from_extensions(doc, prefix):
            texts.append(doc.text)
            golds.append(gold)
            predicted.append(example.predicted)
    signed, classes = np.array(golds, float).reshape(-1, 2).T
    return Labelled(texts, signed, classes.astype(int), bool((signed != classes).any())), predicted


def _settings_of_stages(component: EngineComponent, nlp: Language | None) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    # Not nlp.pipeline: `spacy train` disables frozen and sourced components while it initialises.
    for _, other in nlp.components if nlp else ():
        if isinstance(other, Stage) and other.prefix == component.prefix:
            settings |= other.settings
    return settings


def fitted_model(
    component: EngineComponent,
    examples: Iterable[Example],
    nlp: Language | None,
    freedom: float | None,
    from_nothing: bool,
) -> Model:
    """The component's model, fitted to the examples' labels if they have any."""
    if freedom == 0:
        return component.engine_model()
    stream = iter(examples)
    # spaCy passes one dummy example where there is no corpus.
    opening = list(islice(stream, 2))
    rows, _ = _labelled(chain(opening, stream), component.prefix)
    if not len(rows):
        if len(opening) > 1:
            warnings.warn(
                f"{component.name} found no sentiment labels, and stays as it is. Set doc.cats, or "
                f"doc._.{component.prefix}polarity in a DocBin(store_user_data=True). "
                "To train only other components, set its freedom to 0.",
                stacklevel=2,
            )
        return component.engine_model()
    start = Scorer(component.engine_model())
    fitted = adapt.fit(
        rows,
        adapt.from_nothing(start) if from_nothing else start,
        freedom=freedom,
        settings=_settings_of_stages(component, nlp) | component.settings,
    )
    logger.info("%s: %d labelled texts, freedom %g", component.name, len(rows), fitted.freedom)
    if not fitted.freedom:
        warnings.warn(
            f"{component.name}: no fit did better on held-out texts, so none was applied. "
            "Label more texts, or set its freedom.",
            stacklevel=2,
        )
    return fitted.scorer.model


def score_examples(examples: Iterable[Example], prefix: str) -> Figures:
    rows, docs = _labelled(examples, prefix)
    names = "intensity", "polarity", "sentiment_coverage"
    columns = [[doc.user_data.get(doc_key(prefix + name)) for doc in docs] for name in names]
    if None in columns[0]:
        raise SentilexError("The predicted Docs have no scores. Run the pipeline, or nlp.evaluate.")
    figures = agreement(rows, *map(np.array, columns))
    # spaCy's score weights go by the plain names, so those are given too where they are free.
    taken = any(doc_key("intensity") in doc.user_data for doc in docs)
    return {
        f"{start}sentiment_{name}": value
        for start in dict.fromkeys([prefix] if taken else [prefix, ""])
        for name, value in figures.items()
    }
