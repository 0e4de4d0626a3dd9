"""The list of commands."""

import typer

from . import adapt, hits, inspect, lsis, report, score, sentialg

app = typer.Typer(
    help="Sentiment intensity for English, French, Arabic and Algerian dialect.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(score.score)
app.command()(inspect.explain)
app.command()(score.transliterate)
app.command()(inspect.export)
for module in (report, adapt, hits, lsis, sentialg):
    app.add_typer(module.app)
