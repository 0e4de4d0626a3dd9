"""The default model's corpora and their weights, from corpora.tsv, and its two fits' constants."""

from pathlib import Path
from typing import NamedTuple

from spacy_sentilex.fitting.fit import FitOptions
from spacy_sentilex.fitting.sharing import Freedom


class Corpus(NamedTuple):
    name: str
    graded: bool
    weights: dict[str, float]  # by domain
    balance: float
    confidence_weights: dict[str, float]  # by domain


class DomainFit(NamedTuple):
    options: FitOptions
    freedom: Freedom
    least_trust: float
    # By language, added to the fitted opinion bias. French has no real text that is not a review,
    # and model-written text is more often neutral than real text is. The rated Algerian comments
    # are less often neutral than other Arabic text.
    opinion_shifts: tuple[float, ...] = (0, 0, 0, 0, 0)
    # By language, a factor on the log odds of `confidence`: model-written French is too easy.
    sureness: tuple[float, ...] = (1, 1, 1, 1, 1)


def read_recipe() -> list[Corpus]:
    lines = Path(__file__).with_name("corpora.tsv").read_text("utf-8").splitlines()
    _, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [
        Corpus(
            name,
            ratings == "graded",
            {"general": float(a), "feedback": float(b)},
            float(balance),
            {"general": float(c), "feedback": float(d)},
        )
        for name, ratings, a, b, balance, c, d in rows
    ]


# The tags whose effects are fitted on messages. Those of negators and degree words are fitted on
# rated phrases, within bounds that keep an intensifier strong.
FITTED_TAGS = (
    *("question", "exclamation", "before-contrast", "after-contrast", "courtesy", "please"),
    *(
        "if",
        "although",
        "wish",
        "used-to",
        "say",
        "expect",
        "than-you",
        "rival",
        "mended",
        "now",
        "then",
    ),
)
# All chosen on the dev sets.
FITS = {
    "general": DomainFit(
        FitOptions(
            intensity_weight=5,
            most_weakening=0.6,
            most_doubt=0.3,
            dropout=0.3,
            least_word_uses=3,
            least_pair_uses=3,
            least_pair_weight=0.08,
        ),
        Freedom(
            own=0.35,
            new=0.5,
            letters=0.08,
            european_letters=0.3,
            stem=0.25,
            pair=0.3,
            negated=0.5,
            traits=1,
            opinion=1.2,
            source=0.02,
            source_opinion=1,
            tag=0.1,
        ),
        least_trust=0,
        sureness=(1, 0.85, 1, 1, 1),
        opinion_shifts=(0, 0.3, -0.1, -0.35, 0),
    ),
    "feedback": DomainFit(
        FitOptions(
            intensity_weight=2.5,
            side_slope=1.2,
            most_weakening=1,
            least_word_uses=float("inf"),
            least_pair_uses=2,
            least_pair_weight=0.1,
        ),
        Freedom(
            own=0.3,
            new=0.5,
            letters=0.22,
            european_letters=0.5,
            stem=0.3,
            pair=0.65,
            negated=1,
            traits=1,
            opinion=1.3,
            source=0.02,
            tag=0.1,
        ),
        least_trust=1,
        opinion_shifts=(0, 0, 0, -0.25, 0),
    ),
}
