"""Commands that show what a model holds and why it gives a score."""

import json
from typing import Annotated

from typer import Argument, Option, echo

from ..files.cells import encodable
from . import options as o


def explain(
    text: Annotated[str, Argument(help="The text to explain.")],
    model: o.ModelPath = None,
    lexicon: o.UserLexicon = None,
    domain: o.Domain = None,
    lang: o.Lang = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of a table.")] = False,
) -> None:
    """Show each term's contribution to a text's score."""
    from ..model.scorer import open_scorer

    scores = open_scorer(model, lexicon=lexicon, domain=domain, lang=lang).score(
        [text], evidence=True
    )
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
        "language {language}  raw {raw:+.2f}".format_map(summary)
    )
    # The words come last, so that right-to-left ones cannot reorder the numbers.
    echo(f"{'adds':>6} {'valence':>8} {'modifier':>9}  {'source':<16}text")
    for item in evidence:
        words = " ".join(text[item["start"] : item["end"]].split())
        notes = (
            f" (read as {item['term']})" * (item["term"] != words.lower())
            + " (negated)" * item["negated"]
        )
        numbers = "{contribution:+6.2f} {valence:+8.2f} {modifier:9.2f}  {source:<16}".format_map(
            item
        )
        echo(encodable(numbers + words + notes))


def export(output: o.Output = None, model: o.ModelPath = None, domain: o.Domain = None) -> None:
    """Write a model's entries as a table that can be edited and loaded again."""
    from ..model.lexicon_file import write_entries
    from ..model.scorer import open_scorer

    entries, pairs = open_scorer(model, domain=domain).model.table()
    write_entries(entries, output, pairs)
