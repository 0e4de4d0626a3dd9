"""`python -m scripts.model` builds the default model."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..assets import Assets
from ..command import run_command
from .aspects import with_aspects
from .default import DefaultBuild


def main(
    output: Annotated[Path, Option("--output", "-o")] = Path("spacy_sentilex/model/default"),
) -> None:
    """Build the default model."""
    assets = Assets(for_shipping=True)
    with_aspects(DefaultBuild(assets).model(), assets).save(output)
    print(f"Wrote {output}.")


if __name__ == "__main__":
    run_command(main)
