"""SentiALG's steps: translate a lexicon, grow it, annotate a corpus and train classifiers."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from ..errors import SentilexError
from ..files import ReadOptions
from . import options as o

Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="The same seed gives the same result.")]


def _check_outputs(*outputs: str | None) -> None:
    """Catch a mistyped path before a long run, not after it."""
    for path in (Path(output).resolve() for output in outputs if output):
        if path.is_dir() or not path.parent.is_dir():
            raise SentilexError(f"{path}: cannot be written. Name a file in a folder that exists.")


def translate_lexicon(
    lexicons: Annotated[
        list[str], Argument(help="English terms and scores, or SO-CAL's .txt dictionaries.")
    ],
    output: o.Output = None,
    dictionary: Annotated[
        str | None,
        Option(help="Two columns, or a Wiktionary extract. Default: ours, English to Algerian."),
    ] = None,
    drop_suspects: Annotated[
        bool, Option("--drop-suspects", help="Leave the suspect entries out.")
    ] = False,
    column: Annotated[str | None, Option(help="The dictionary's column of translations.")] = None,
    encoding: Annotated[str | None, Option(help="The dictionary's encoding.")] = None,
    delimiter: Annotated[str | None, Option(help="The dictionary's column separator.")] = None,
    sheet: Annotated[str | None, Option(help="The dictionary's sheet.")] = None,
    quotes: o.Quotes = None,
) -> None:
    """Carry an English lexicon through a dictionary, and list the suspect entries."""
    from ..building import translation

    announce = partial(echo, err=True)
    reading = ReadOptions(encoding, delimiter, column, None, sheet, quotes, announce)
    pairs = translation.read_dictionary(dictionary, reading)
    entries = translation.translate_lexicon(translation.read_valences(lexicons), pairs)
    kept = [entry for entry in entries if not (drop_suspects and entry.suspect)]
    translation.write_translated(kept, output)
    suspects = [entry for entry in entries if entry.suspect]
    for entry in suspects:
        echo(f"{entry.valence:+5.1f}  {entry.term}: {entry.suspect}", err=True)
    fate = "left out" if drop_suspects else "kept"
    echo(f"Wrote {len(kept):,} entries; {len(suspects):,} suspects were {fate}.", err=True)


def expand(
    lexicon: Annotated[str, Argument(help="The terms and scores to grow.")],
    source: o.Source,
    output: o.Output = None,
    added: Annotated[
        str | None, Option(help="Also list the new words here, with the entries behind each.")
    ] = None,
    min_similarity: Annotated[
        float, Option(min=0, max=1, help="The cosine from which a word is a neighbour.")
    ] = 0.5,
    min_count: Annotated[int, Option(min=1, help="Leave out rarer words.")] = 5,
    seed: Seed = 0,
    *,
    reading: ReadOptions,
) -> None:
    """Grow a lexicon with its word2vec neighbours in a corpus."""
    from ..building import expansion
    from ..files import read_texts
    from ..model.lexicon_file import read_entries, write_entries

    _check_outputs(output, added)
    entries = read_entries(lexicon)
    texts = read_texts(source, reading)
    space = expansion.train_word2vec(texts, min_count, seed)
    additions = expansion.expand_lexicon(entries, space, min_similarity)
    write_entries(expansion.with_additions(entries, additions), output)
    if added:
        expansion.write_additions(additions, added)
    echo(f"Added {len(additions):,} words to {len(entries):,} entries.", err=True)


def annotate(
    source: o.Source = "-",
    output: Annotated[
        str | None,
        Option("--output", "-o", help="A table, or .spacy for a DocBin. Default: JSON Lines."),
    ] = None,
    size: Annotated[
        int | None, Option(help="Draw a balanced corpus of this size. Default: keep all.")
    ] = None,
    script: Annotated[
        list[str] | None, Option(help="arabic or latin; give both for an equal share of each.")
    ] = None,
    dev_output: Annotated[
        str | None, Option(help="Write a balanced tenth of the draw to this file instead.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        Option(
            min=0,
            max=1,
            help="Leave out less sure labels; 0 is the paper's rule. Default: 0.7, or less to fill "
            "a draw; 0 for a plain sum or a lexicon file as the model.",
        ),
    ] = None,
    threshold: Annotated[float, Option(min=0, help="How far from 0 a raw score must be.")] = 0,
    min_agreeing: Annotated[int, Option(min=0, help="Sentiment words on the label's side.")] = 0,
    max_opposing: Annotated[int | None, Option(min=0, help="Those on the other side.")] = None,
    min_words: Annotated[int, Option(min=0, help="The shortest message to keep.")] = 0,
    max_words: Annotated[int | None, Option(min=1, help="The longest message to keep.")] = None,
    seed: Seed = 0,
    config: Annotated[
        str | None, Option(help="Score as this spaCy config does, such as configs/sentialg.cfg.")
    ] = None,
    model: o.ModelPath = None,
    lexicon: o.UserLexicon = None,
    lang: o.Lang = None,
    domain: o.Domain = None,
    *,
    reading: ReadOptions,
) -> None:
    """Drop duplicates, label messages positive or negative, and draw a balanced corpus."""
    from ..building.annotation import Annotation, Controls, is_docbin, write_corpus
    from ..building.pipeline_config import load_configured
    from ..files import open_table
    from .progress import with_progress

    if size is None and (dev_output or is_docbin(output)):
        raise SentilexError("A DocBin and --dev-output are made from a draw. Give --size.")
    _check_outputs(output, dev_output)
    controls = Controls(threshold, min_agreeing, max_opposing, min_words, max_words, min_confidence)
    scorer = load_configured(config, model, lexicon=lexicon, lang=lang, domain=domain)
    run = Annotation(scorer, controls, script or (), seed)
    with open_table(source, reading) as table:
        index = table.find("text")
        texts = (text for batch in with_progress(table) for text in table.texts(batch, index))
        if size is None:
            write_corpus(run.label(texts), output)
        else:
            corpus, cut = run.draw(texts, size), 0
            if dev_output:
                cut = run.dev_size(len(corpus))
                write_corpus(corpus[:cut], dev_output)
            write_corpus(corpus[cut:], output)
    echo(run.tally, err=True)
    if size is not None:
        short = f", not {size:,}: a class is short, so all shrank equally" * (len(corpus) < size)
        echo(f"Drew {len(corpus):,} messages{short}.", err=True)
        if unsure := sum(message.confidence < run.enough_confidence for message in corpus):
            echo(
                f"To fill the draw, {unsure:,} have a confidence under {run.enough_confidence}.",
                err=True,
            )


def classify(
    source: o.Source,
    output: Annotated[
        str | None, Option("--output", "-o", help="Save the best classifier to this .npz file.")
    ] = None,
    dev: Annotated[
        str | None, Option(help="Choose the best on this labelled file, not the internal split.")
    ] = None,
    test: Annotated[str | None, Option(help="Also report on this labelled file.")] = None,
    vectors: Annotated[
        list[str] | None,
        Option(help="bow, pv-dm, pv-dbow, doc2vec, combined (default: these) or bow+valences."),
    ] = None,
    classifier: Annotated[
        list[str] | None, Option(help="svm, nb, lr, dt or rf. Default: all.")
    ] = None,
    transliterate: Annotated[
        bool, Option("--transliterate", help="Put Arabizi in Arabic script first.")
    ] = False,
    letters: Annotated[
        bool, Option("--letters", help="Add runs of 2 to 5 letters to the bag of words.")
    ] = False,
    seed: Seed = 0,
    label_column: Annotated[str | None, Option(help="The label column.")] = None,
    *,
    reading: ReadOptions,
) -> None:
    """Train each kind of vector against each classifier, print their F1, and save the best."""
    from ..building import grid as g
    from ..building.classification import PAPER_VECTORS, train_grid
    from ..building.predictors import CLASSIFIERS

    _check_outputs(output)
    training, internal = g.split(g.read_labelled(source, reading, label_column), seed)
    sets = {"internal": internal}
    for name, path in (("dev", dev), ("test", test)):
        if path:
            given = g.read_labelled(path, reading, label_column)
            sets[name] = g.comparable(given, training, path)
            if left := len(given) - len(sets[name]):
                echo(f"{path}: left out {left:,} texts of other labels or in training.", err=True)
    kinds, methods = vectors or PAPER_VECTORS, classifier or CLASSIFIERS
    grid = train_grid(
        training, kinds, methods, transliterate=transliterate, letters=letters, seed=seed
    )
    results = {name: g.score_grid(grid, gold) for name, gold in sets.items()}
    g.write_results(grid, results, None)
    chosen = grid[g.best(results)]
    echo(f"Best: {chosen.vectors}, {chosen.method}.", err=True)
    if output:
        chosen.save(output)


def predict(
    classifier: Annotated[str, Argument(help="A file from `sentilex classify -o`.")],
    source: o.Source = "-",
    output: o.Output = None,
    *,
    reading: ReadOptions,
) -> None:
    """Add a saved classifier's label to each row that has text, in a column `predicted`."""
    from ..building.classification import load_classifier
    from ..files import extend_table, open_table
    from .progress import with_progress

    loaded = load_classifier(classifier)
    with open_table(source, reading) as table:
        index = table.find("text")
        with extend_table(table, output, ["predicted"]) as out:
            for batch in with_progress(table):
                texts = table.texts(batch, index)
                labels = zip(texts, loaded.predict(texts), strict=True)
                out.write(batch, [[label if text.strip() else None for text, label in labels]])
