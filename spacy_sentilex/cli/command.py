"""What every command gets: the options for reading a table, and the check of its paths."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from typer import echo

from ..files import ReadOptions
from .guard import check_paths
from .options import READING

Command = Callable[..., None]


def command(function: Command, kept: tuple[str, str] | None = None) -> Command:
    """The function as Typer should see it. `kept` is as in `check_paths`.

    A parameter `reading` is shown as the options in `READING`, and gets them as one ReadOptions.
    """
    parameters = dict(inspect.signature(function).parameters)
    reads_table = parameters.pop("reading", None) is not None
    for name, annotation in READING.items() if reads_table else ():
        parameters[name] = inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
        )

    @wraps(function)
    def run(**arguments: Any) -> None:
        if reads_table:
            given = {name: arguments.pop(name) for name in READING}
            arguments["reading"] = ReadOptions(**given, announce=partial(echo, err=True))
        check_paths(arguments, kept)
        function(**arguments)

    run.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
    run.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    return run
