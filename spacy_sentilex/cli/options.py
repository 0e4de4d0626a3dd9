"""Arguments and options that several commands share."""

from typing import Annotated

from typer import Argument, Option

Source = Annotated[
    str,
    Argument(
        metavar="FILE",
        help="A text, CSV, TSV, JSON, Excel or Parquet file; - is standard input.",
    ),
]
Output = Annotated[
    str | None,
    Option(
        "--output",
        "-o",
        help="The file to write, in the format of its extension. Default: standard output.",
    ),
]
Quotes = Annotated[
    str | None,
    Option(help="cells if quotes enclose cells, text if they are ordinary. Default: detected."),
]
READING = {
    "column": Annotated[str | None, Option(help="The text column, if it has no usual name.")],
    "sheet": Annotated[
        str | None, Option(help="The sheet of a workbook, or the list in a JSON object.")
    ],
    "encoding": Annotated[
        str | None, Option(help="The input's encoding, such as cp1256. Default: detected.")
    ],
    "delimiter": Annotated[
        str | None, Option(help="The input's column separator. Default: detected.")
    ],
    "quotes": Quotes,
    "format": Annotated[
        str | None,
        Option(help="txt, csv, tsv, json, jsonl, xlsx or parquet, if no extension tells."),
    ],
}
"""An option for each field of ReadOptions that a user sets."""
ModelPath = Annotated[
    str | None,
    Option("--model", help="A model folder, or a lexicon file to use as the whole model."),
]
UserLexicon = Annotated[
    str | None,
    Option("--lexicon", help="Your own terms and scores (-5 to 5), which win over the model's."),
]
WithTopics = Annotated[bool, Option("--topics", help="Add what each text is about.")]
TopicFile = Annotated[
    str | None,
    Option(metavar="FILE", help="Your own topics: a table with the columns term and topic."),
]
Domain = Annotated[
    str | None,
    Option(help="general reads a text's mood, feedback its attitude to a company or product."),
]
Lang = Annotated[str | None, Option(help="auto, en, fr, ar or arq. Default: auto.")]
Fallback = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="Learn unknown words from the file or URL that `sentilex index` made, or "
        "from the back end in a .json file of web_so_fallback's settings.",
    ),
]
Seeds = Annotated[
    str | None, Option(help="The fallback's seeds: a preset, or a file from `sentilex seeds`.")
]
Workers = Annotated[int, Option(help="Processes to score in; 0 is one for each core.")]
