"""Run a script's `main` as a command."""

import sys
from collections.abc import Callable

import typer

from spacy_sentilex.errors import SentilexError


def run_command(main: Callable[..., None]) -> None:
    """Fill the arguments of `main` from the command line, and give an error as one line."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command()(main)
    try:
        app()
    except (SentilexError, OSError) as error:
        sys.exit(f"error: {error}")
