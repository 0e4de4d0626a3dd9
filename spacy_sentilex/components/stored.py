"""A Doc's record as plain data, in every version that was released. See docs/formats.md."""

import copyreg
import json
import struct
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import srsly
from spacy.tokens import Doc

from ..engine.analysis import Analysis, overlapping, terms_over
from ..engine.languages import OTHER
from ..engine.ranges import Range
from ..engine.records import NO_CUE, NO_ENTRY, NO_PAIR, Cue, Entry, Pair, Term, WordForms
from ..engine.scoring.mentions import Mention
from ..engine.scoring.sums import Calibration, Scale
from ..engine.scoring.traits import TargetWeights
from ..engine.settings import NONE
from ..engine.tags import NEGATION, Context, Tag
from ..errors import SentilexError
from ..model.store import default_model
from .inherited import Anchor
from .record import EDITABLE, DocKey, DocRecord, Offsets, doc_key, record_key
from .spans import offsets_of, placed

RECORD_VERSION = 2
# Each stored table is a list for each of these attributes, which its class takes in this order.
_TAG = (
    "name",
    "kind",
    "scale_positive",
    "scale_negative",
    "shift_positive",
    "shift_negative",
    "offset",
    "opinion",
)
_ENTRY = ("term", "valence", "correction", "opinion", "when_negated")
_SCALE = ("language", "gain", "opinion_bias", "plain_sum", "wants_orientation", "least_trust")
_CALIBRATION = ("own_side", "other_side", "opinion", "bias", "if_negative", "if_reply")
_PAIR = ("correction", "opinion")
_ANNOTATION = ("normalized", "arabic", "language")
_RANGE = ("start", "end")

_V1_STAGES = ("normalizer", "stemmer", "negation")
_V1_TERM = struct.Struct("<iiIBBB?4f4ff?")
_V1_TAG = "stored"  # version 1 kept the effect of a context, and not its causes
_V1_UNMODIFIED = (1, 1, 0, 0)
_V1_SOURCES = (
    *("pending", "none", "guess", "cue", "user", "phrase", "word", "variant"),
    *("transliteration", "stem", "split", "orientation"),
)


def _columns(records: Sequence[Any], names: Sequence[str]) -> dict[str, list[Any]]:
    return {name: [getattr(record, name) for record in records] for name in names}


def _records(kind: Callable[..., Any], columns: Any, names: Sequence[str]) -> list[Any]:
    return [kind(*values) for values in zip(*(columns[name] for name in names), strict=True)]


def _pack_terms(terms: list[Term]) -> dict[str, list[Any]]:
    names = (
        "form",
        "kind",
        "language",
        "source",
        "size",
        "overlaps",
        "words",
        "lengthens",
        "unreachable",
    )
    cues = [term.cue for term in terms]
    return {
        **_columns(terms, names),
        **_columns([term.entry for term in terms], _ENTRY),
        **_columns(cues, ("group", "role")),
        "ends": ["sentence" if c.ends_sentence else "clause" * c.ends_clause for c in cues],
    }


def _unpack_terms(columns: Any) -> list[Term]:
    def cue(group: str, role: str, ends: str) -> Cue:
        return NO_CUE if group == "plain" else Cue(group, role, ends, 0, 0, NO_CUE.tag)

    whole = {
        **columns,
        "entry": _records(Entry, columns, _ENTRY),
        "cue": _records(cue, columns, ("group", "role", "ends")),
    }
    names = "form", "kind", "language", "source", "entry", "cue", "size", "overlaps"
    terms = _records(Term, whole, names)
    for name in ("words", "lengthens", "unreachable"):
        for term, value in zip(terms, whole[name], strict=True):
            setattr(term, name, value)
    return terms


def pack(record: DocRecord) -> list[Any]:
    analysis = record.analysis
    contexts = {context: index for index, context in enumerate(dict.fromkeys(analysis.contexts))}
    annotations = record.annotations
    body: dict[str, Any] = {
        "stages": record.stages,
        "scored": record.scored,
        "offsets": _columns(analysis.word_offsets(), _RANGE),
        "words": None if analysis.words is analysis.terms else _pack_terms(analysis.words),
        "terms": _pack_terms(analysis.terms),
        "tags": [_columns(context.tags, _TAG) for context in contexts],
        "contexts": [contexts[context] for context in analysis.contexts],
        "pairs": _columns(analysis.pairs, _PAIR),
        "calibration": _columns([analysis.scale.calibration], _CALIBRATION),
        "negations": _columns(analysis.negations, _RANGE),
        "scale": _columns([analysis.scale], _SCALE),
        "annotations": None if annotations is None else _columns(annotations, _ANNOTATION),
        "stems": record.stems,
        "scopes": record.scopes,
        "cleared": sorted(record.cleared),
        "added": sorted(record.added),
    }
    if record.scored:
        mentions, weights = record.topic_mentions(), record.target_weights()
        body["topics"] = [[own.topic, own.words.start, own.words.end] for own in mentions]
        body["targets"] = [weights.rows_for(analysis.terms), weights.nearness, weights.balance]
    return [RECORD_VERSION, body]


def unpack(packed: Sequence[Any]) -> DocRecord:
    """The analysis has no text: the Doc has it."""
    body = packed[1]
    terms = _unpack_terms(body["terms"])
    contexts = [Context(_records(Tag, tags, _TAG), {}) for tags in body["tags"]]
    analysis = Analysis(
        "",
        terms if body["words"] is None else _unpack_terms(body["words"]),
        terms,
        [contexts[index] for index in body["contexts"]],
        _records(Pair, body["pairs"], _PAIR),
        _records(Range, body["negations"], _RANGE),
        _records(Scale, body["scale"], _SCALE)[0],
    )
    analysis.scale.calibration = Calibration(**{k: v[0] for k, v in body["calibration"].items()})
    analysis.place_words(_records(Range, body["offsets"], _RANGE))
    record = DocRecord(analysis, dict(body["stages"]))
    record.scored = body["scored"]
    if body["annotations"] is not None:
        record.annotations = _records(WordForms, body["annotations"], _ANNOTATION)
    if body["stems"] is not None:
        record.stems = list(body["stems"])
    if body["scopes"] is not None:
        record.scopes = [(start, end) for start, end in body["scopes"]]
    if "topics" in body:
        record.mentions = [Mention(topic, Range(*words)) for topic, *words in body["topics"]]
        rows, nearness, balance = body["targets"]
        rows = {trait: list(row) for trait, row in rows.items()}
        record.weights = TargetWeights(rows, list(nearness), balance)
    record.cleared, record.added = (frozenset(map(tuple, body[n])) for n in ("cleared", "added"))
    return record


def _with_version_1_terms(read: Analysis, packed: Sequence[Any]) -> Analysis:
    """The stored terms and scales, laid over the words of a new reading of the text."""
    _, rows, names, gain, bias, plain_sum, wants_orientation = packed
    offsets, plain = read.word_offsets(), Context([], {})
    terms: list[Term] = []
    contexts: list[Context] = []
    covered = 0

    def fill(until: int) -> None:
        for word in read.words[covered:until]:
            terms.append(Term(word.form, "punctuation", OTHER, NONE, NO_ENTRY, word.cue))
            contexts.append(plain)

    for row, name in zip(_V1_TERM.iter_unpack(rows), names.split("\x1f"), strict=False):
        start, end, identity, words, language, source, negated = row[:7]
        weights, modifier, (emphasis, unreachable) = row[7:11], row[11:15], row[15:]
        held = overlapping(offsets, start, end)
        first = max(held.start, covered)
        if first >= held.end and not (words or any(weights)):
            continue
        fill(first)
        size = max(held.end - first, 1)
        # A term that shares its words with others, or has none left, takes up no place.
        overlaps = first >= held.end or (not words and size > 1)
        cue = read.words[first].cue if size == 1 and not overlaps else NO_CUE
        entry = Entry(name, *weights)
        term = Term(
            str(identity), "word", language, _V1_SOURCES[source], entry, cue, size, overlaps
        )
        term.words, term.lengthens, term.unreachable = words, words > 0, unreachable
        tags = []
        if negated or modifier != _V1_UNMODIFIED:
            tags.append(Tag(_V1_TAG, NEGATION if negated else _V1_TAG, *modifier))
        if emphasis != 1:
            tags.append(Tag(_V1_TAG, _V1_TAG, emphasis, emphasis))
        terms.append(term)
        contexts.append(Context(tags, {}))
        covered = first if overlaps else held.end
    fill(len(offsets))
    scale = Scale(read.scale.language, gain, bias, plain_sum, wants_orientation)
    analysis = Analysis(read.text, read.words, terms, contexts, [NO_PAIR] * len(terms), [], scale)
    analysis.place_words(offsets)
    return analysis


def _over_terms(analysis: Analysis, scopes: list[Offsets]) -> list[Range]:
    words = (overlapping(analysis.word_offsets(), start, end) for start, end in scopes)
    held = (terms_over(analysis.terms, analysis.first_words(), each) for each in words)
    return [terms for terms in held if terms.start < terms.end]


def _from_version_1(doc: Doc, prefix: str, packed: Sequence[Any] | None) -> DocRecord | None:
    """Version 1 held the scorer's terms, and of the other components only their settings."""
    keys = {stage: doc_key(f"{prefix}sentiment_{stage}") for stage in _V1_STAGES}
    stages = {stage: doc.user_data.pop(key) for stage, key in keys.items() if key in doc.user_data}
    if packed is None and not stages:
        return None
    settings = {name: value for own in stages.values() for name, value in json.loads(own).items()}
    engine = default_model().engine(settings)
    read = engine.analyse(doc.text)
    record = DocRecord(read if packed is None else _with_version_1_terms(read, packed), stages)
    record.scored = packed is not None
    if "normalizer" in stages:
        record.annotations = engine.annotator().annotate_all(read.words)
    if "stemmer" in stages:
        record.stems = engine.annotator().stem_all(read.words)
    if "negation" in stages:
        spans = doc.spans.get(f"{prefix}negation")
        record.scopes = [offsets_of(span) for span in placed(spans)] if spans else []
    if packed is not None:
        places = (read.offsets(terms.start, terms.end) for terms in read.negations)
        scopes = [(p.start, p.end) for p in places] if record.scopes is None else record.scopes
        record.analysis.negations += _over_terms(record.analysis, scopes)
    return record


def _opened(doc: Doc, prefix: str, packed: Sequence[Any] | None) -> DocRecord | None:
    if packed is not None and packed[0] > RECORD_VERSION:
        raise SentilexError(
            f"This Doc's sentiment record has version {packed[0]}, and this release reads up to "
            f"version {RECORD_VERSION}. Upgrade spacy-sentilex, or run the pipeline on a new Doc."
        )
    return unpack(packed) if packed and packed[0] > 1 else _from_version_1(doc, prefix, packed)


def record_of(doc: Doc, prefix: str = "") -> DocRecord | None:
    """The Doc's record, which is opened here if the Doc was stored."""
    key = record_key(prefix)
    found = doc.user_data.get(key)
    if type(found) is DocRecord:
        return found
    try:
        record = _opened(doc, prefix, found)
    except SentilexError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, struct.error) as error:
        raise SentilexError(
            f"This Doc's sentiment record is damaged ({error!r}). Run the pipeline on a new Doc."
        ) from None
    if record is not None:
        names = {("._.", prefix + field) for field in EDITABLE}
        keys: Iterable[DocKey] = doc.user_data
        record.edited = any(type(own) is tuple and own[:2] in names for own in keys)
        doc.user_data[key] = record
    return record


def _encode(value: Any, chain: Callable[[Any], Any] | None = None) -> Any:
    if isinstance(value, DocRecord):
        return pack(value)
    if isinstance(value, Anchor):
        return []
    return value if chain is None else chain(value)


# So a record costs nothing to pack until its Doc is saved, copied or sent to another process.
srsly.msgpack_encoders.register("spacy_sentilex", func=_encode)
copyreg.pickle(DocRecord, lambda record: (list, (pack(record),)))  # type: ignore[arg-type,return-value]
