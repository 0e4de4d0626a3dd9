"""Commands that fit a model to labelled texts, and measure one against them."""

from typing import Annotated

from typer import Option, echo

from ..files import ReadOptions
from . import options as o

LabelColumn = Annotated[str | None, Option(help="The label column, if it has no usual name.")]
Classes = Annotated[
    str | None,
    Option(
        metavar="NEGATIVE,NEUTRAL,POSITIVE",
        help="Your two or three labels, such as bad,good or 0,2,4. Default: detected.",
    ),
]
Scale = Annotated[
    tuple[float, float] | None,
    Option(metavar="WORST BEST", help="The ends of your ratings, such as 0 10. Default: detected."),
]
Ignored = Annotated[
    list[str] | None, Option(help="Skip rows with this label, such as mixed. May be repeated.")
]


def _split(classes: str | None) -> list[str] | None:
    return None if classes is None else classes.split(",")


def fit(
    source: o.Source,
    output: Annotated[str, Option("--output", "-o", help="The model folder to write.")],
    model: o.ModelPath = None,
    from_nothing: Annotated[
        bool, Option("--from-nothing", help="Start with no entries, for a new language.")
    ] = False,
    lexicon: o.UserLexicon = None,
    domain: o.Domain = None,
    lang: o.Lang = None,
    negator: Annotated[
        list[str] | None, Option(help="A word that negates what follows. May be repeated.")
    ] = None,
    freedom: Annotated[
        float | None,
        Option(help="How far weights may move; 1 is moderate. Default: by cross-validation."),
    ] = None,
    label_column: LabelColumn = None,
    classes: Classes = None,
    scale: Scale = None,
    ignore_label: Ignored = None,
    *,
    reading: ReadOptions,
) -> None:
    """Refine a model on your labelled texts."""
    from ..errors import SentilexError
    from ..evaluation.labelled import fit_summary
    from ..fitting import adapt
    from ..fitting.labelled import LabelOptions, read_labelled
    from ..model.scorer import load
    from ..model.store import model_folder

    if from_nothing and model:
        raise SentilexError("Give --model or --from-nothing, not both.")
    labels = LabelOptions(label_column, _split(classes), scale, ignore_label or ())
    # Opened first, so that a folder which cannot be written stops the run before any work.
    with model_folder(output) as folder:
        rows = read_labelled(source, labels, reading)
        echo(rows.note, err=True)
        start = load(model, lexicon=lexicon, domain=domain, lang=lang, negators=negator or None)
        fitted = adapt.fit(
            rows, adapt.from_nothing(start) if from_nothing else start, freedom=freedom
        )
        fitted.scorer.save(folder)
    echo(fit_summary(fitted))
    echo(f"Wrote {output}.", err=True)


def evaluate(
    source: o.Source,
    model: o.ModelPath = None,
    lexicon: o.UserLexicon = None,
    domain: o.Domain = None,
    lang: o.Lang = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of a table.")] = False,
    mistakes: Annotated[
        str | None, Option(metavar="FILE", help="Write the texts that it gets wrong, surest first.")
    ] = None,
    label_column: LabelColumn = None,
    classes: Classes = None,
    scale: Scale = None,
    ignore_label: Ignored = None,
    *,
    reading: ReadOptions,
) -> None:
    """Measure a model against your labelled texts."""
    import json

    from ..evaluation import errors, labelled
    from ..fitting.agreement import agreement
    from ..fitting.labelled import LabelOptions, read_labelled
    from ..model.scorer import load

    labels = LabelOptions(label_column, _split(classes), scale, ignore_label or ())
    rows = read_labelled(source, labels, reading)
    echo(rows.note, err=True)
    scorer = load(model, lexicon=lexicon, domain=domain, lang=lang)
    scores = scorer.score(rows.texts)
    figures = agreement(rows, scores.intensity, scores.polarity, scores.coverage)
    matrix = errors.confusion(rows, scores)
    if mistakes is not None:
        count = errors.write_mistakes(rows, scores, scorer, mistakes)
        echo(f"Wrote {count:,} mistakes to {mistakes}.", err=True)
    if as_json:
        echo(json.dumps(figures | {"classes": errors.by_class(matrix), "confusion": matrix}))
    else:
        echo(labelled.figure_table({"": figures}) + "\n\n" + errors.class_table(matrix))
