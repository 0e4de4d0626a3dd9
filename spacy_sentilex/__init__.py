"""Sentiment intensity for English, French, Arabic and Algerian dialect."""

from typing import TYPE_CHECKING, Any

from .errors import SentilexError

if TYPE_CHECKING:
    from .components.extensions import register_attributes
    from .engine.scoring.sums import Score
    from .model.scorer import Scorer, Scores, load

__version__ = "0.2.0"
__all__ = ["Score", "Scorer", "Scores", "SentilexError", "load", "register_attributes"]


def __getattr__(name: str) -> Any:
    # spaCy imports this package for every pipeline, so the engine waits until it is asked for.
    if name == "register_attributes":
        from .components.extensions import register_attributes

        return register_attributes
    if name in __all__:
        from .model import scorer

        return getattr(scorer, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
