"""The command that writes a page about a file of comments."""

from typing import Annotated

from typer import Option, echo

from ..files import ReadOptions
from . import options as o
from .hits import fallback_config


def report(
    source: o.Source,
    output: Annotated[
        str, Option("--output", "-o", help="The HTML file to write; - is standard output.")
    ],
    by: Annotated[
        list[str] | None, Option(help="A column to break the scores down by. May be repeated.")
    ] = None,
    date_column: Annotated[
        str | None, Option(help="The date column, if it has no usual name.")
    ] = None,
    date_order: Annotated[
        str | None,
        Option(help="day-first or month-first, for dates like 03/04/2026. Default: detected."),
    ] = None,
    model: o.ModelPath = None,
    lexicon: o.UserLexicon = None,
    domain: o.Domain = None,
    lang: o.Lang = None,
    fallback: o.Fallback = None,
    seeds: o.Seeds = None,
    workers: o.Workers = 1,
    *,
    reading: ReadOptions,
) -> None:
    """Write one self-contained page that shows how people feel, and why."""
    from ..model.scorer import load
    from ..report import write_report
    from .progress import with_progress

    warnings = write_report(
        source,
        output,
        load(model, lexicon=lexicon, fallback=fallback_config(fallback, seeds), lang=lang),
        by=by or (),
        date_column=date_column,
        date_order=date_order,
        workers=workers,
        options=reading,
        read=with_progress,
    )
    for warning in warnings:
        echo(f"sentilex: {warning}", err=True)
