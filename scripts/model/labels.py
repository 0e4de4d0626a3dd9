"""The project's own model-labelled files."""

from spacy_sentilex.engine.text.normalize import fold_terms

from ..assets import Assets


def read_labels(assets: Assets, name: str) -> list[dict[str, str]]:
    path = assets.project / "assets" / "labels" / f"{name}.tsv"
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").rstrip("\n").split("\n"))
    return [dict(zip(header, row, strict=True)) for row in rows]


def labels_by_term(assets: Assets, name: str, column: str = "term") -> dict[str, dict[str, str]]:
    """Rows by their folded term. Of two that fold alike, the first holds."""
    rows = read_labels(assets, name)
    terms = fold_terms([row[column] for row in rows])
    by_term: dict[str, dict[str, str]] = {}
    for term, row in zip(terms, rows, strict=True):
        if term:
            by_term.setdefault(term, row)
    return by_term
