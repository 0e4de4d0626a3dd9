"""Commands that add columns to a file."""

from functools import partial
from typing import Annotated, Any

from typer import Option

from ..errors import SentilexError
from ..files import ReadOptions, extend_table, open_table
from ..files.formats import extension_of, known_format
from ..files.lines import write_lines
from ..files.overwriting import would_replace
from . import options as o
from .hits import fallback_config
from .progress import with_progress

SCORE_COLUMNS = ("intensity", "polarity", "coverage", "language", "confidence")


def score(
    source: o.Source = "-",
    output: o.Output = None,
    model: o.ModelPath = None,
    lexicon: o.UserLexicon = None,
    domain: o.Domain = None,
    lang: o.Lang = None,
    fallback: o.Fallback = None,
    seeds: o.Seeds = None,
    topics: o.WithTopics = False,
    topic_file: o.TopicFile = None,
    workers: o.Workers = 1,
    *,
    reading: ReadOptions,
) -> None:
    """Add intensity, polarity, coverage, language and confidence to each row of a file."""
    from ..engine.scoring.topics import topics_cell
    from ..model.parallel import map_batches
    from ..model.scorer import Scorer, open_scorer

    config = fallback_config(fallback, seeds)
    topics = topics or topic_file is not None
    with open_table(source, reading) as table:
        index = table.find("text")
        with extend_table(table, output, [*SCORE_COLUMNS, *["topics"] * topics]) as out:
            scorer = open_scorer(
                model, lexicon=lexicon, topics=topic_file, fallback=config, domain=domain, lang=lang
            )
            batches, texts_of = with_progress(table), partial(table.texts, index=index)
            scoring = partial(Scorer.score, topics=topics)
            with map_batches(scoring, scorer, batches, workers, texts_of) as results:
                for batch, scores in results:
                    intensity, coverage = scores.intensity.round(4), scores.coverage.round(4)
                    confidence = scores.confidence.round(3)
                    added: list[Any] = [intensity, scores.polarity, coverage, scores.language]
                    added.append(confidence)
                    if scores.topics is not None:
                        added.append(list(map(topics_cell, scores.topics)))
                    out.write(batch, added)


def transliterate(
    source: o.Source = "-",
    output: o.Output = None,
    lang: Annotated[
        str, Option(help="With arq, a word that could be either is read as Arabizi.")
    ] = "arq",
    *,
    reading: ReadOptions,
) -> None:
    """Write Arabizi in Arabic script: line for line for plain text, else in a column `arabic`."""
    from ..model.scorer import open_scorer

    engine = open_scorer(lang=lang).engine
    with open_table(source, reading) as table:
        index = table.find("text")
        done = (
            (batch, list(map(engine.transliterate, table.texts(batch, index))))
            for batch in with_progress(table)
        )
        if table.format == "txt" and (
            output in (None, "-") or known_format(extension_of(str(output))) == "txt"
        ):
            if would_replace(output, source):
                raise SentilexError(
                    f"Writing over {table.name} would lose its Arabizi. Name another output."
                )
            with write_lines(output) as write:
                for _, texts in done:
                    write(texts)
        else:
            with extend_table(table, output, ["arabic"]) as out:
                for batch, texts in done:
                    out.write(batch, [texts])
