"""One Doc with its evidence, for a notebook or for displaCy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..engine.scoring.evidence import Evidence
from ..errors import SentilexError
from .highlight import direction_of, lay_out, printable, salient
from .templating import templates

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Pale orange and blue, which stay apart under red-green colour blindness.
_NEGATIVE, _POSITIVE = "#fbc9b5", "#b9daf5"


@dataclass(frozen=True)
class Rendered:
    """A fragment of HTML, with its styles. A notebook displays it."""

    html: str

    def _repr_html_(self) -> str:
        return self.html


def _evidence(doc: "Doc", prefix: str, everything: bool) -> list[Evidence]:
    if not hasattr(doc, "user_data"):
        raise SentilexError(f"Give a Doc, as in nlp(text), not a {type(doc).__name__}.")
    evidence = getattr(doc._, f"{prefix}sentiment_evidence", None)
    if evidence is None:
        raise SentilexError(
            "This Doc has no sentiment evidence. Make it with a pipeline that has "
            "pmi_lexicon_scorer, and pass that component's `prefix` if it has one."
        )
    return salient(evidence, getattr(doc._, f"{prefix}polarity"), everything)


def show(doc: "Doc", *, prefix: str = "", everything: bool = False) -> Rendered:
    """The Doc as the report shows a comment. With `everything`, faint terms are marked too."""
    items = _evidence(doc, prefix, everything)
    scores = {name: getattr(doc._, prefix + name) for name in ("intensity", "polarity")}
    template = templates().get_template("doc.html")
    return Rendered(template.render(passage=lay_out(doc.text, items), **scores))


def to_displacy(doc: "Doc", *, prefix: str = "", everything: bool = False) -> dict[str, Any]:
    """The same evidence, for `displacy.render(..., style="ent", manual=True)`."""
    # displaCy escapes the text but not the labels, so they hold nothing that a user wrote.
    # Isolates keep a label's sign before its number in right-to-left text.
    ents = [
        {
            "start": item["start"],
            "end": item["end"],
            "label": f"\u2066{item['contribution']:+z.2f}{' negated' * item['negated']}\u2069",
            "params": {"bg": _POSITIVE if item["contribution"] > 0 else _NEGATIVE},
        }
        for item in _evidence(doc, prefix, everything)
    ]
    text = printable(doc.text)
    return {"text": text, "ents": ents, "settings": {"direction": direction_of(text)}}
