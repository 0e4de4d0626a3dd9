"""Labels for unlabelled text, from a teacher and from the model itself; and calibration."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import LANGUAGES, READINGS
from spacy_sentilex.engine.scoring.sums import intensity_of
from spacy_sentilex.engine.text.normalize import SYMBOL, kind_of
from spacy_sentilex.fitting.fit import Examples
from spacy_sentilex.fitting.regression import kernel_ridge
from spacy_sentilex.model.scorer import Scorer
from spacy_sentilex.model.store import Model

from . import encoders
from .corpora import Message

_TAUGHT_TEXTS = 24_000
_TEACHER_WEIGHT, _SELF_WEIGHT = 0.7, 0.15
_CONFIDENT_RAW = 1.0
_GAINS = np.linspace(0.8, 1.25, 19)


def _signed(ratings: Sequence[float | None] | Array) -> Array:
    """Ratings from -2 to 2 as signed intensities."""
    return np.interp(np.array(ratings, float), [-2, -1, 0, 1, 2], [-0.88, -0.6, 0, 0.6, 0.88])


def taught_examples(
    rated: Sequence[Message], unlabelled: Sequence[Message], cache: Path
) -> Examples:
    """English texts scored by a teacher: a sentence encoder, with a regression on rated texts."""
    known = {message.text for message in rated}
    texts = random.Random(0).sample(
        [m.text for m in unlabelled if m.text not in known], _TAUGHT_TEXTS
    )
    lines = [" ".join(text.split()) for text in (*(m.text for m in rated), *texts)]
    targets = np.zeros((len(lines), 2))
    targets[: len(rated), 0] = _signed([message.rating for message in rated])
    targets[: len(rated), 1] = np.where(targets[: len(rated), 0] != 0, 0.5, -0.5)
    vectors = encoders.encode(encoders.ENGLISH, lines, cache)
    signed, opinion = kernel_ridge(vectors, targets, np.arange(len(lines)) < len(rated))[
        len(rated) :
    ].T
    # A regression hedges, so its scores are taken as the least that they could be.
    low, high = np.sort([signed, signed * 1.3], axis=0)
    return Examples(texts, low, high, np.clip(opinion + 0.5, 0, 1), _TEACHER_WEIGHT)


def self_labelled_examples(model: Model, messages: Sequence[Message]) -> Examples:
    """Texts whose words the model reads clearly, and as their emoji were read by their collector.

    The other words of such a text then take on some of its sentiment.
    """
    emoji = {
        ord(c): " " for m in messages for c in set(m.text) if c > "\u2100" and kind_of(c) == SYMBOL
    }
    texts = [message.text.translate(emoji) for message in messages]
    scores = Scorer(model).score(texts)
    chosen = np.flatnonzero(scores.raw * [message.rating for message in messages] > _CONFIDENT_RAW)
    return Examples.of_ratings(
        [texts[i] for i in chosen], np.sign(scores.raw[chosen]).tolist(), _SELF_WEIGHT
    )


def fit_gains(model: Model, held_out: Sequence[Message]) -> Array:
    """By language, the scale at which intensity best matches ratings that the model never saw."""
    scores = Scorer(model).score([message.text for message in held_out])
    targets, gains = (
        _signed([message.rating for message in held_out]),
        np.ones(READINGS, np.float32),
    )
    for code, language in enumerate(LANGUAGES):
        own = scores.language == language
        signed = 2 * np.vectorize(intensity_of)(_GAINS[:, None] * scores.raw[own]) - 1
        gains[code] = _GAINS[((signed - targets[own]) ** 2).sum(1).argmin()]
    return gains
