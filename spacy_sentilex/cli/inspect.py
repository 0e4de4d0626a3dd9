"""Commands that show what a model holds and why it gives a score."""

import json
import re
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, echo

from ..errors import SentilexError
from ..files.cells import encodable
from . import options as o

if TYPE_CHECKING:
    from ..model.scorer import Scorer


def _wording(text: str, item: dict[str, Any]) -> str:
    words = " ".join(text[item["start"] : item["end"]].split())
    read_as = f" (read as {item['term']})" * (item["term"] != words.lower())
    return f"{words}{read_as}{' (negated)' * item['negated']}"


def _place(text: str, words: str) -> tuple[int, int]:
    """The first match as whole words, or else as part of one, as after an Arabic prefix."""
    pattern = r"\s+".join(map(re.escape, words.split()))
    match = re.search(rf"(?<!\w){pattern}(?!\w)", text, re.I) or re.search(pattern, text, re.I)
    if match is None or not pattern:
        raise SentilexError(f"--toward {words!r} is not in the text. Give it as it is spelt there.")
    return match.span()


def _explain_toward(scorer: "Scorer", text: str, words: str, as_json: bool) -> None:
    start, end = _place(text, words)
    evidence: list[dict[str, Any]] = []
    verdict = scorer.targets_of(next(scorer.analyse([text]))).toward(start, end, evidence)
    summary = {name: getattr(verdict, name) for name in ("intensity", "polarity", "raw")}
    if as_json:
        summary |= {"start": start, "end": end, "evidence": evidence}
        echo(encodable(json.dumps(summary, ensure_ascii=False)))
        return
    heading = "intensity {intensity:.3f}  polarity {polarity}  raw {raw:+z.2f}".format_map(summary)
    echo(encodable(f"{heading}  toward {' '.join(text[start:end].split())}"))
    echo(f"{'adds':>6} {'to text':>8}  text")
    for item in evidence:
        numbers = "{contribution:+z6.2f} {in_text:+z8.2f}  ".format_map(item)
        echo(encodable(numbers + _wording(text, item)))


def explain(
    text: Annotated[str, Argument(help="The text to explain.")],
    model: o.ModelPath = None,
    lexicon: o.UserLexicon = None,
    domain: o.Domain = None,
    lang: o.Lang = None,
    toward: Annotated[
        str | None, Option(metavar="WORD", help="Explain what the text says about these words.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of a table.")] = False,
) -> None:
    """Show each term's contribution to a text's score."""
    from ..model.scorer import open_scorer

    scorer = open_scorer(model, lexicon=lexicon, domain=domain, lang=lang)
    if toward is not None:
        _explain_toward(scorer, text, toward, as_json)
        return
    scores = scorer.score([text], evidence=True)
    (evidence,) = scores.evidence or []
    summary = {
        name: getattr(scores, name).item()
        for name in ("intensity", "polarity", "confidence", "coverage", "language", "raw")
    }
    if as_json:
        echo(encodable(json.dumps(summary | {"evidence": evidence}, ensure_ascii=False)))
        return
    echo(
        "intensity {intensity:.3f}  polarity {polarity}  confidence {confidence:.2f}  "
        "coverage {coverage:.2f}  "
        "language {language}  raw {raw:+z.2f}".format_map(summary)
    )
    # The words come last, so that right-to-left ones cannot reorder the numbers.
    echo(f"{'adds':>6} {'valence':>8} {'modifier':>9}  {'source':<16}text")
    for item in evidence:
        numbers = "{contribution:+z6.2f} {valence:+z8.2f} {modifier:9.2f}  {source:<16}".format_map(
            item
        )
        echo(encodable(numbers + _wording(text, item)))


def export(output: o.Output = None, model: o.ModelPath = None, domain: o.Domain = None) -> None:
    """Write a model's entries as a table that can be edited and loaded again."""
    from ..model.lexicon_file import write_entries
    from ..model.scorer import open_scorer

    table = open_scorer(model, domain=domain).model.table()
    write_entries(table.entries, output, table.pairs, table.domain)
