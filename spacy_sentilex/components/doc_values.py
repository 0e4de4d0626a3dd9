"""The score as it stands on a Doc, where a user may put a label in its place."""

from functools import cache
from typing import Any

from spacy.tokens import Doc

from ..engine.scoring.evidence import score_of
from .extensions import SCORE_FIELDS
from .record import DocKey, DocRecord, doc_key


@cache
def _score_keys(prefix: str) -> tuple[list[tuple[DocKey, str]], list[DocKey]]:
    fields = [(doc_key(prefix + name), field) for name, field in SCORE_FIELDS.items()]
    return fields, [doc_key(f"{prefix}sentiment_{name}") for name in ("evidence", "topics")]


def write_scores(doc: Doc, prefix: str, record: DocRecord) -> None:
    """Put the score of the record's analysis on the Doc."""
    score, data = score_of(record.analysis), doc.user_data
    fields, lists = _score_keys(prefix)
    for key, field in fields:
        data[key] = getattr(score, field)
    for key in lists:
        data.pop(key, None)
    record.scored, record.tokens, record.targets = True, None, None


def users_labels(doc: Doc, prefix: str, record: DocRecord) -> dict[DocKey, Any]:
    """What the user has set in place of the score of the record's analysis."""
    score, (fields, _) = score_of(record.analysis), _score_keys(prefix)
    held = [(key, doc.user_data.get(key), getattr(score, field)) for key, field in fields]
    return {key: value for key, value, scored in held if value != scored}
