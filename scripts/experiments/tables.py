"""Results as Markdown tables under output/, from where the docs take them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_sentilex.files.lines import write_lines

from ..command import run_command


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def save_markdown(project: Path, name: str, text: str) -> str:
    (project / "output").mkdir(exist_ok=True)
    with write_lines(project / "output" / f"{name}.md") as write:
        write([text])
    return text + "\n"


def write_markdown(
    project: Path, name: str, header: Sequence[str], rows: Iterable[Sequence[str]]
) -> str:
    """Write output/NAME.md, and return the table."""
    return save_markdown(project, name, markdown(header, rows))


def refresh_docs(project: Path) -> int:
    """Put output/NAME.md between `<!-- table: NAME -->` and `<!-- end -->`, where it exists."""
    refreshed = 0
    for table in sorted((project / "output").glob("*.md")):
        start = f"<!-- table: {table.stem} -->\n"
        for page in (project / "docs").glob("*.md"):
            before, marker, rest = page.read_text("utf-8").partition(start)
            if marker:
                after = rest[rest.index("<!-- end -->") :]
                page.write_text(before + marker + table.read_text("utf-8") + after, "utf-8")
                refreshed += 1
    return refreshed


def main() -> None:
    """Copy the tables in output/ into the places that the docs mark for them."""
    print(f"Refreshed {refresh_docs(Path())} tables.")


if __name__ == "__main__":
    run_command(main)
