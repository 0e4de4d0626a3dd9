"""The command that writes a page about a file of comments."""

from typing import Annotated

from typer import Option, echo

from ..errors import SentilexError
from ..files import ReadOptions
from . import options as o
from .hits import fallback_config


def _values_by_column(pairs: list[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for pair in pairs:
        column, equals, value = pair.partition("=")
        if not equals:
            raise SentilexError(f"--exclude takes COLUMN=VALUE, as in author=Acme, not {pair!r}.")
        values.setdefault(column, []).append(value)
    return values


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
    period: Annotated[
        str | None, Option(help="day, week, month, quarter or year. Default: to suit the dates.")
    ] = None,
    author_column: Annotated[
        str | None, Option(help="The column of who wrote each comment, if it has no usual name.")
    ] = None,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="COLUMN=VALUE", help="Leave out the rows with this value. May be repeated."),
    ] = None,
    locale: Annotated[str, Option(help="The page's language: en, fr or ar.")] = "en",
    title: Annotated[str | None, Option(help="The page's title.")] = None,
    mask: Annotated[
        bool, Option(help="Hide names, contact details and obscenities in quotes.")
    ] = True,
    topic_file: o.TopicFile = None,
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
    """Write one page that says how people feel, about what, and what changed."""
    from ..model.scorer import load
    from ..report import write_report
    from .progress import with_progress

    excluded = _values_by_column(exclude or [])
    scorer = load(
        model,
        lexicon=lexicon,
        topics=topic_file,
        fallback=fallback_config(fallback, seeds),
        domain=domain,
        lang=lang,
    )
    warnings = write_report(
        source,
        output,
        scorer,
        by=by or (),
        date_column=date_column,
        date_order=date_order,
        period=period,
        author_column=author_column,
        exclude=excluded,
        locale=locale,
        title=title,
        mask=mask,
        workers=workers,
        options=reading,
        read=with_progress,
    )
    for warning in warnings:
        echo(f"sentilex: {warning}", err=True)
