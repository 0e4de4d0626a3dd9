"""The extension attributes. Each reads the Doc's record; no getter holds a model."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token
from spacy.tokens.underscore import Underscore

from ..engine.languages import LANGUAGES
from ..engine.scoring.evidence import Excerpt, evidence_of
from ..engine.scoring.topics import topics_of
from ..engine.text.normalize import fold_token
from ..errors import SentilexError
from .record import DocKey, DocRecord, doc_key, length_key, record_key
from .stored import record_of

# What a user may set on a token, and the engine then follows.
EDITABLE = ("normalized", "arabic", "language", "stem", "negated")
# Each Doc attribute that holds a field of the Score.
SCORE_FIELDS = {
    "intensity": "intensity",
    "polarity": "polarity",
    "sentiment_confidence": "confidence",
    "sentiment_coverage": "coverage",
}
_REGISTRIES = {Doc: "doc_extensions", Span: "span_extensions", Token: "token_extensions"}


class Attribute(NamedTuple):
    """Getters are partials of functions, because spaCy pickles them for its worker processes."""

    owner: type[Doc] | type[Span] | type[Token]
    name: str
    getter: Callable[[Any], Any]
    setter: Callable[[Any, Any], None] | None = None


def _is_ours(getter: Any) -> bool:
    return isinstance(getter, partial) and getter.func.__module__ == __name__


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


def _doc_value(key: DocKey, doc: Doc) -> Any:
    return doc.user_data.get(key)


def _set_doc_value(key: DocKey, doc: Doc, value: Any) -> None:
    doc.user_data[key] = value


def _scored_record(doc: Doc, prefix: str) -> DocRecord | None:
    record = record_of(doc, prefix)
    return record if record is not None and record.scored else None


def _doc_evidence(prefix: str, key: DocKey, doc: Doc) -> Any:
    """`Doc.from_json` brings a list and no record."""
    stored = doc.user_data.get(key)
    record = _scored_record(doc, prefix) if stored is None else None
    return stored if record is None else evidence_of(record.analysis)


def _doc_topics(prefix: str, key: DocKey, doc: Doc) -> Any:
    stored = doc.user_data.get(key)
    record = _scored_record(doc, prefix) if stored is None else None
    if record is None:
        return stored
    return topics_of(record.analysis, record.topic_mentions(), record.verdicts())


def _toward(prefix: str, field: str, span: Span) -> Any:
    record = _scored_record(span.doc, prefix)
    if record is None:
        return None
    return getattr(record.verdicts().toward(span.start_char, span.end_char), field)


def _excerpt(prefix: str, span: Span) -> Excerpt | None:
    record = _scored_record(span.doc, prefix)
    return None if record is None else Excerpt(record.analysis, span.start_char, span.end_char)


def _span_value(prefix: str, field: str, span: Span) -> Any:
    excerpt = _excerpt(prefix, span)
    return None if excerpt is None else getattr(excerpt.score(), field)


def _span_evidence(prefix: str, span: Span) -> Any:
    excerpt = _excerpt(prefix, span)
    return None if excerpt is None else excerpt.evidence()


def _token_value(prefix: str, key: DocKey, field: str, token: Token) -> Any:
    """What the user set, or else the value of the first word that the token overlaps.

    A token is negated if any of its words is.
    """
    doc = token.doc
    record: Any = doc.user_data.get(key)
    if type(record) is not DocRecord:
        record = record_of(doc, prefix)
    if record is None or record.edited:
        value = doc.user_data.get(("._.", prefix + field, token.idx, None))  # type: ignore[call-overload]
        if value is not None:
            return value
    if record is not None:
        table = record.tokens or record.token_table()
        if field == "negated":
            return table.has_negation and table.is_negated(token.idx, token.idx + len(token))
        values = table.by_start.get(token.idx)
        if values is not None:
            return getattr(values, field)
        for values in table.within(token.idx, token.idx + len(token)):
            return getattr(values, field)
        if (field == "normalized" and record.annotations is not None) or (
            field == "stem" and record.stems is not None
        ):
            return fold_token(token.text)
    return False if field == "negated" else ""


def _set_token_value(prefix: str, field: str, token: Token, value: Any) -> None:
    if value is not None and field == "negated":
        value = bool(value)
    elif value is not None and not isinstance(value, str):
        raise SentilexError(f"token._.{prefix}{field} takes a str, or None to undo, not {value!r}.")
    elif value and field == "language" and value not in LANGUAGES:
        raise SentilexError(f"token._.{prefix}language is {value!r}; choose from {LANGUAGES}.")
    elif value and len(value.split()) > max(len(token.text.split()), 1):
        raise SentilexError(
            f"token._.{prefix}{field} takes a word for each word of {token.text!r}, not {value!r}. "
            "Give a phrase its valence with the scorer's `lexicon`."
        )
    data: dict[DocKey, Any] = token.doc.user_data
    name = prefix + field
    for start in range(token.idx, token.idx + len(token)):  # it may be merged from several
        if data.pop(("._.", name, start, None), None) is not None:
            data.pop(length_key(name, start), None)
    if value is not None:
        data["._.", name, token.idx, None] = value
        data[length_key(name, token.idx)] = len(token)
    if (record := record_of(token.doc, prefix)) is not None:
        record.edited = True


def _token_valence(prefix: str, token: Token) -> float:
    record = _scored_record(token.doc, prefix)
    if record is None:
        return 0.0
    return record.token_table().valence(token.idx, token.idx + len(token))


@cache
def token_attribute(prefix: str, field: str) -> Attribute:
    getter = partial(_token_value, prefix, record_key(prefix), field)
    return Attribute(Token, prefix + field, getter, partial(_set_token_value, prefix, field))


@cache
def scorer_attributes(prefix: str) -> tuple[Attribute, ...]:
    def of_doc(name: str, getter: Callable[..., Any]) -> Attribute:
        key = doc_key(prefix + name)
        return Attribute(Doc, prefix + name, partial(getter, key), partial(_set_doc_value, key))

    def of_span(name: str) -> Attribute:
        return Attribute(Span, prefix + name, partial(_span_value, prefix, name))

    return (
        *(of_doc(name, _doc_value) for name in SCORE_FIELDS),
        of_doc("sentiment_evidence", partial(_doc_evidence, prefix)),
        of_doc("sentiment_topics", partial(_doc_topics, prefix)),
        of_span("intensity"),
        of_span("polarity"),
        Attribute(Span, f"{prefix}intensity_toward", partial(_toward, prefix, "intensity")),
        Attribute(Span, f"{prefix}polarity_toward", partial(_toward, prefix, "polarity")),
        Attribute(Span, f"{prefix}sentiment_evidence", partial(_span_evidence, prefix)),
        Attribute(Token, f"{prefix}valence", partial(_token_valence, prefix)),
        token_attribute(prefix, "negated"),
    )


def register_attributes(prefix: str = "") -> None:
    """Make the attributes readable on stored Docs, in a process that has no pipeline.

    `prefix` is that of the components which made the Docs.
    """
    claim([*scorer_attributes(prefix), *(token_attribute(prefix, field) for field in EDITABLE)])
