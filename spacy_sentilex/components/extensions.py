"""The extension attributes. Each reads the Doc's record; no getter holds a model."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token
from spacy.tokens.underscore import Underscore

from ..engine.languages import LANGUAGES
from ..engine.scoring.evidence import Excerpt, evidence_of
from ..engine.scoring.topics import topics_of
from ..engine.text.segment import tokens_of
from ..engine.tokens import token_value
from ..errors import SentilexError
from .inherited import Source, source_of
from .record import EDITABLE, DocKey, doc_key, end_of_edit, record_key, text_key
from .stored import record_of

# Each Doc attribute that holds a field of the Score.
SCORE_FIELDS = {
    "intensity": "intensity",
    "polarity": "polarity",
    "sentiment_confidence": "confidence",
    "sentiment_coverage": "coverage",
}
_REGISTRIES = {Doc: "doc_extensions", Span: "span_extensions", Token: "token_extensions"}
# A pickle of release 0.1.0 holds its getters under these names. They are dropped once it is open.
DocValue = DocEvidence = SpanValue = SimpleNamespace


class Attribute(NamedTuple):
    """Getters are partials of functions, because spaCy pickles them for its worker processes."""

    owner: type[Doc] | type[Span] | type[Token]
    name: str
    getter: Callable[[Any], Any]
    setter: Callable[[Any, Any], None] | None = None


def _is_ours(getter: Any) -> bool:
    if not isinstance(getter, partial):
        return False
    return getter.func is token_value or getter.func.__module__ == __name__


def claim(attributes: Iterable[Attribute]) -> None:
    """Register the attributes, or check that they are still ours."""
    for owner, name, getter, setter in attributes:
        found = getattr(Underscore, _REGISTRIES[owner]).get(name)  # quicker than get_extension
        if found is None:
            owner.set_extension(name, getter=getter, setter=setter)
        elif found[2] is not getter and not _is_ours(found[2]):
            raise SentilexError(
                f"{owner.__name__}._.{name} belongs to another library (asent, for one, takes "
                '`polarity`). Give the sentilex components a prefix: config={"prefix": "sx_"}.'
            )


def _source(prefix: str, doc: Doc, start: int, end: int) -> Source | None:
    """The record that speaks of these characters: the Doc's own, or one that it inherited."""
    record = record_of(doc, prefix)
    return source_of(doc, prefix, start, end) if record is None else Source(0, end, record)


def _scored(prefix: str, doc: Doc, start: int, end: int) -> Source | None:
    source = _source(prefix, doc, start, end)
    return source if source is not None and source.record.scored else None


def _doc_value(prefix: str, field: str, key: DocKey, doc: Doc) -> Any:
    """A Doc that was cut from another has the score of its span."""
    if key in doc.user_data or record_key(prefix) in doc.user_data:
        return doc.user_data.get(key)
    return _span_value(prefix, field, doc[:])


def _set_doc_value(key: DocKey, doc: Doc, value: Any) -> None:
    doc.user_data[key] = value


def _doc_evidence(prefix: str, key: DocKey, doc: Doc) -> Any:
    """`Doc.from_json` brings a list and no record."""
    if (stored := doc.user_data.get(key)) is not None:
        return stored
    if (record := record_of(doc, prefix)) is None:
        return _span_evidence(prefix, doc[:])
    return evidence_of(record.analysis) if record.scored else None


def _doc_topics(prefix: str, key: DocKey, doc: Doc) -> Any:
    stored = doc.user_data.get(key)
    record = record_of(doc, prefix) if stored is None else None
    if record is None or not record.scored:
        return stored
    return topics_of(record.analysis, record.topic_mentions(), record.verdicts())


def _toward(prefix: str, field: str, span: Span) -> Any:
    start, end = span.start_char, span.end_char
    if (source := _scored(prefix, span.doc, start, end)) is None:
        return None
    return getattr(source.record.verdicts().toward(start - source.start, end - source.start), field)


def _excerpt(source: Source, span: Span) -> Excerpt:
    start, end = span.start_char - source.start, span.end_char - source.start
    return Excerpt(source.record.analysis, start, end)


def _span_value(prefix: str, field: str, span: Span) -> Any:
    source = _scored(prefix, span.doc, span.start_char, span.end_char)
    return None if source is None else getattr(_excerpt(source, span).score(), field)


def _span_evidence(prefix: str, span: Span) -> Any:
    if (source := _scored(prefix, span.doc, span.start_char, span.end_char)) is None:
        return None
    items = _excerpt(source, span).evidence()
    for item in items:
        item["start"] += source.start
        item["end"] += source.start
    return items


def _token_value(prefix: str, field: str, token: Token) -> Any:
    """What the user set, or else what the record says."""
    doc, start, name = token.doc, token.idx, prefix + field
    value = doc.user_data.get(("._.", name, start, None))  # type: ignore[call-overload]
    if value is not None and end_of_edit(doc, name, start) is not None:
        return value
    if (source := _source(prefix, doc, start, start + len(token))) is None:
        return False if field == "negated" else ""
    return source.record.token_table().value(field, token, start - source.start)


def _set_token_value(prefix: str, field: str, token: Token, value: Any) -> None:
    if value is not None and field == "negated":
        value = bool(value)
    elif value is not None and not isinstance(value, str):
        raise SentilexError(f"token._.{prefix}{field} takes a str, or None to undo, not {value!r}.")
    elif value and field == "language" and value not in LANGUAGES:
        raise SentilexError(f"token._.{prefix}language is {value!r}; choose from {LANGUAGES}.")
    elif value and len(value.split()) > max(len(tokens_of(token.text)), 1):
        raise SentilexError(
            f"token._.{prefix}{field} takes a word for each word of {token.text!r}, not {value!r}. "
            "Give a phrase its valence with the scorer's `lexicon`."
        )
    data: dict[DocKey, Any] = token.doc.user_data
    name = prefix + field
    for start in range(token.idx, token.idx + len(token)):  # it may be merged from several
        if data.pop(("._.", name, start, None), None) is not None:
            data.pop(text_key(name, start), None)
    if value is not None:
        data["._.", name, token.idx, None] = value
        data[text_key(name, token.idx)] = token.text
    if (record := record_of(token.doc, prefix)) is not None:
        record.edited = True


def _token_valence(prefix: str, token: Token) -> float:
    start, end = token.idx, token.idx + len(token)
    if (source := _scored(prefix, token.doc, start, end)) is None:
        return 0.0
    return source.record.token_table().valence(start - source.start, end - source.start)


def _refuse_valence(prefix: str, token: Token, value: Any) -> None:
    raise SentilexError(
        f"token._.{prefix}valence cannot be set. Give the word its valence with the scorer's "
        f"`lexicon`, or set token._.{prefix}normalized to a word that has it."
    )


@cache
def token_attribute(prefix: str, field: str) -> Attribute:
    getter = partial(token_value, record_key(prefix), field, partial(_token_value, prefix, field))
    return Attribute(Token, prefix + field, getter, partial(_set_token_value, prefix, field))


@cache
def scorer_attributes(prefix: str) -> tuple[Attribute, ...]:
    def of_doc(name: str, getter: Callable[..., Any]) -> Attribute:
        key = doc_key(prefix + name)
        return Attribute(Doc, prefix + name, partial(getter, key), partial(_set_doc_value, key))

    def of_span(name: str) -> Attribute:
        return Attribute(Span, prefix + name, partial(_span_value, prefix, name))

    return (
        *(of_doc(name, partial(_doc_value, prefix, field)) for name, field in SCORE_FIELDS.items()),
        of_doc("sentiment_evidence", partial(_doc_evidence, prefix)),
        of_doc("sentiment_topics", partial(_doc_topics, prefix)),
        of_span("intensity"),
        of_span("polarity"),
        Attribute(Span, f"{prefix}intensity_toward", partial(_toward, prefix, "intensity")),
        Attribute(Span, f"{prefix}polarity_toward", partial(_toward, prefix, "polarity")),
        Attribute(Span, f"{prefix}sentiment_evidence", partial(_span_evidence, prefix)),
        Attribute(
            Token,
            f"{prefix}valence",
            partial(_token_valence, prefix),
            partial(_refuse_valence, prefix),
        ),
        token_attribute(prefix, "negated"),
    )


def register_attributes(prefix: str = "") -> None:
    """Make the attributes readable on stored Docs, in a process that has no pipeline.

    `prefix` is that of the components which made the Docs.
    """
    claim([*scorer_attributes(prefix), *(token_attribute(prefix, field) for field in EDITABLE)])
