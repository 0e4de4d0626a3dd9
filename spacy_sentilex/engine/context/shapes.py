"""Run the rules that read a text's shape, once its cues have given each term a context."""

from mypy_extensions import i64

from ..records import STRONG_VALENCE, Term
from ..settings import Settings
from ..tags import Context
from ..words.cues import Cues
from . import demands, greetings, sarcasm
from .passage import Passage, ShapeTags


class ShapeRules:
    def __init__(self, cues: Cues, settings: Settings) -> None:
        self._tags = ShapeTags(cues)
        self._is_on = settings.modifiers
        self._is_feedback = settings.domain == "feedback"

    def retag(
        self, text: str, cleaned: str, words: list[Term], terms: list[Term], contexts: list[Context]
    ) -> None:
        """Add to `contexts`, which are those of `terms`: the `words`, with phrases joined."""
        if not self._is_on:
            return
        passage: Passage | None = None
        has_praise = False
        for index, word in enumerate(words):
            has_praise = has_praise or word.valence >= STRONG_VALENCE
            if word.has_shape:
                passage = passage or Passage(self._tags, words, terms, contexts)
                self._read(passage, index, word.shape)
        if has_praise and sarcasm.has_quotes(text):
            passage = passage or Passage(self._tags, words, terms, contexts)
            sarcasm.mock_quoted(passage, text, cleaned)

    def _read(self, passage: Passage, index: i64, shape: str) -> None:
        if shape == "thanking":
            sarcasm.weigh_thanks(passage, index)
        elif shape == "again":
            sarcasm.mock_cheer(passage, index)
        elif not self._is_feedback:
            pass
        elif shape == "demand" or shape == "light-demand":
            demands.mark_demand(passage, index)
        else:
            greetings.discount_greeting(passage, index)
