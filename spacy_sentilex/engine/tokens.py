"""What an analysis says of a host's tokens, which need not be cut as the engine's words are."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from .analysis import Analysis, overlapping
from .ranges import Range
from .records import WordForms
from .scoring.evidence import share_of
from .text.normalize import fold_token, is_counted

_BLANK: Final = WordForms("", "", "")


@mypyc_attr(acyclic=True)
class TokenValues:
    """Of one word or emoji."""

    def __init__(self, annotation: WordForms, stem: str, negated: bool, valence: float) -> None:
        self.annotation = annotation
        self.stem = stem
        self.negated = negated
        self.valence = valence


@mypyc_attr(acyclic=True)
class TokenTable:
    """`annotations` and `stems` are by word, or None where their component has not run."""

    def __init__(
        self, analysis: Analysis, annotations: list[WordForms] | None, stems: list[str] | None
    ) -> None:
        self._offsets = offsets = analysis.word_offsets()
        self._values: list[TokenValues | None] = [None] * len(offsets)
        self._has_annotations, self._has_stems = annotations is not None, stems is not None
        firsts = analysis.first_words()
        for index, term in enumerate(analysis.terms):
            context = analysis.contexts[index]
            for word in range(firsts[index], firsts[index] + term.size):
                if term.overlaps or not (is_counted(analysis.words[word].kind) or term.valence):
                    continue
                valence = 0.0 if context.muted else term.valence
                if term.size > 1:
                    valence *= share_of(analysis, index, Range(word, word + 1))
                self._values[word] = TokenValues(
                    _BLANK if annotations is None else annotations[word],
                    "" if stems is None else stems[word],
                    context.negated,
                    valence,
                )
        for index, term in enumerate(analysis.terms):
            if term.overlaps:
                self._add_phrase(analysis, index)

    def _add_phrase(self, analysis: Analysis, index: int) -> None:
        """Where every n-gram is matched, a word also has its part in each phrase that holds it."""
        term, context = analysis.terms[index], analysis.contexts[index]
        first = analysis.first_words()[index]
        for word in range(first, min(first + term.size, len(self._values))):
            values = self._values[word]
            if values is not None:
                values.negated = values.negated or context.negated
                if not context.muted:
                    values.valence += term.valence * share_of(
                        analysis, index, Range(word, word + 1)
                    )

    def value(self, field: str, token: Any, start: int) -> str | bool:
        """That of the first word or emoji that the host's token, at `start`, overlaps.

        A token is negated if any of its words is.
        """
        words = overlapping(self._offsets, start, start + len(token))
        for word in range(words.start, words.end):
            values = self._values[word]
            if values is None:
                continue
            if field == "normalized":
                return values.annotation.normalized
            if field == "arabic":
                return values.annotation.arabic
            if field == "language":
                return values.annotation.language
            if field == "stem":
                return values.stem
            if values.negated:
                return True
        if (field == "normalized" and self._has_annotations) or (
            field == "stem" and self._has_stems
        ):
            return fold_token(token.text)
        return False if field == "negated" else ""

    def valence(self, start: int, end: int) -> float:
        """Of the words that begin in the range, so that a word cut in two counts once."""
        words, total = overlapping(self._offsets, start, end), 0.0
        for word in range(words.start, words.end):
            values = self._values[word]
            if values is not None and self._offsets[word].start >= start:
                total += values.valence
        return total


def token_value(record_key: object, field: str, otherwise: Any, token: Any) -> Any:
    """The usual case of a token's getter, here so that it is compiled.

    The getter `otherwise` serves a Doc that has no table yet, or on which values were set.
    """
    data: dict[object, Any] = token.doc.user_data
    record: Any = data.get(record_key)
    table = getattr(record, "tokens", None)
    if isinstance(table, TokenTable) and not record.edited:
        return table.value(field, token, token.idx)
    return otherwise(token)
