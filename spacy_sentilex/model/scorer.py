"""Score texts in bulk, without spaCy."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Array
from ..engine import COMPILED
from ..engine.analysis import Analysis
from ..engine.bulk import ScoreColumns, add_with_topics
from ..engine.scoring.evidence import Evidence, evidence_of, score_of
from ..engine.scoring.mentions import TopicFinder
from ..engine.scoring.sums import Score
from ..engine.scoring.targets import Targets
from ..engine.scoring.topics import Topic, topics_of
from ..errors import SentilexError
from ..files.texts import as_text, as_texts
from .lexicon_file import entries_from_dict, read_lexicon
from .parts import LexiconTable, StoredLexicon
from .store import Model, default_model, read_folder
from .topic_file import UserTopics, read_topics

if TYPE_CHECKING:
    from ..hits.orienter import FallbackSource, Orienter

UserLexicon = str | Path | Mapping[str, float]
# The commonest words, which `load` works out in about a tenth of a second.
PREPARED_WORDS = 40_000 if COMPILED else 3_000
_FALLBACK_BATCH = 2000  # texts whose unknown words are asked about together
_FRAME_COLUMNS = (
    "intensity",
    "polarity",
    "confidence",
    "coverage",
    "language",
    "raw",
    "evidence",
    "topics",
)


@dataclass(frozen=True)
class Scores:
    """Arrays with one item for each text."""

    intensity: Array
    polarity: Array
    coverage: Array
    language: Array
    raw: Array
    confidence: Array
    evidence: list[list[Evidence]] | None = None
    topics: list[list[Topic]] | None = None

    def __len__(self) -> int:
        return len(self.intensity)

    def _columns(self) -> dict[str, Any]:
        columns = {name: getattr(self, name) for name in _FRAME_COLUMNS}
        return {name: column for name, column in columns.items() if column is not None}

    def to_pandas(self, index: Any = None) -> Any:
        """A DataFrame with a row for each text. With the texts' `index`, it joins their frame."""
        import pandas

        return pandas.DataFrame(self._columns(), index=index)

    def to_polars(self) -> Any:
        """A DataFrame with a row for each text. Its types do not depend on the texts."""
        import polars

        text, number, place = polars.String(), polars.Float64(), polars.Int64()
        items = chain.from_iterable(self.evidence or ())
        evidence = polars.Struct(
            {"start": place, "end": place, "term": text, "source": text}
            | {"negated": polars.Boolean(), "valence": number, "opinion": number}
            | {"modifier": number, "tags": polars.List(text), "contribution": number}
            | ({"fallback": text} if any("fallback" in item for item in items) else {})
        )
        topic = polars.Struct(
            {"topic": text, "polarity": text, "intensity": number, "start": place, "end": place}
        )
        types = {"polarity": text, "language": text}
        lists = {"evidence": polars.List(evidence), "topics": polars.List(topic)}
        columns = {n: list(c) if n in types else c for n, c in self._columns().items()}
        schema = {name: (types | lists).get(name, number) for name in columns}
        return polars.DataFrame(columns, schema)


class Scorer:
    """Made by `load`. Threads may share it."""

    def __init__(self, model: Model, fallback: "Orienter | None" = None) -> None:
        self.model, self.fallback = model, fallback
        self.engine = model.engine()

    def analyse(self, texts: list[str]) -> Iterator[Analysis]:
        """What the engine, and any fallback, found in each text."""
        if self.fallback is None:
            yield from map(self.engine.analyse, texts)
            return
        from ..hits.revision import revise

        for start in range(0, len(texts), _FALLBACK_BATCH):
            analyses = list(map(self.engine.analyse, texts[start : start + _FALLBACK_BATCH]))
            yield from revise(self.fallback, analyses)

    def __call__(self, text: str | None) -> Score:
        """Score one text. None and NaN are empty texts."""
        if type(text) is not str:
            text = str(as_text(text, 0))
        if self.fallback is None:
            return self.engine.score(text)
        return score_of(next(self.analyse([text])))

    @cached_property
    def _topic_finder(self) -> TopicFinder:
        return self.model.topic_finder(self.engine)

    @property
    def topic_names(self) -> list[str]:
        """The built-in topics, and then the user's."""
        return list(self._topic_finder.names)

    def topics_of(self, analysis: Analysis) -> list[Topic]:
        """The topics of one of the results of `analyse`."""
        mentions = self._topic_finder.find(analysis.words, analysis.scale.language)
        return topics_of(analysis, mentions, self.targets_of(analysis)) if mentions else []

    def targets_of(self, analysis: Analysis) -> Targets:
        """What gives the verdict on any part of one of the results of `analyse`."""
        return Targets(analysis, self.model.aspects.target_weights)

    def score(
        self, texts: Iterable[str | None], evidence: bool = False, topics: bool = False
    ) -> Scores:
        """Score each of `texts`.

        With `evidence`, also list the terms behind each score, and with `topics` what each text
        is about.
        """
        if not isinstance(topics, bool | np.bool_):
            raise SentilexError("Here `topics` is True or False. Give your own topics to `load`.")
        columns, found = ScoreColumns(), []
        about: list[list[Topic]] = []
        if self.fallback is None and not (evidence or topics):
            columns.add_texts(self.engine, as_texts(texts))
        elif self.fallback is None and not evidence:
            weights = self.model.aspects.target_weights
            about = add_with_topics(
                columns, self.engine, as_texts(texts), self._topic_finder, weights
            )
        else:
            for analysis in self.analyse(as_texts(texts)):
                columns.add(score_of(analysis))
                if evidence:
                    found.append(evidence_of(analysis))
                if topics:
                    about.append(self.topics_of(analysis))
        return Scores(
            np.array(columns.intensity, float),
            np.fromiter(columns.polarity, object),
            np.array(columns.coverage, float),
            np.fromiter(columns.language, object),
            np.array(columns.raw, float),
            np.array(columns.confidence, float),
            found if evidence else None,
            about if topics else None,
        )

    def save(self, path: str | Path) -> None:
        """Write the model, with the user's entries, topics and settings, to a folder for `load`.

        A fallback is no part of it: give that to `load` again.
        """
        self.model.save(path)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorer, (self.model, self.fallback)


def _model_of(table: LexiconTable) -> Model:
    default = default_model()
    lexicon = StoredLexicon(table.entries, pairs=table.pairs)
    if table.domain != lexicon.domain:
        # Such a table is an export, whose corrections make sense only with its domain's constants.
        fitted = default.lexicon.in_domain(table.domain)
        lexicon = replace(
            lexicon,
            domain=table.domain,
            modifiers=fitted.modifiers,
            opinion_biases=fitted.opinion_biases,
            least_trust=fitted.least_trust,
        )
    return Model(default.vocabulary, lexicon)


def open_model(
    path: str | Path | None = None,
    lexicon: UserLexicon | None = None,
    topics: UserTopics | None = None,
) -> Model:
    """The default model, a model folder or a lexicon file, under the user's entries and topics."""
    if path is None:
        model = default_model()
    elif not isinstance(path, str | PathLike):
        raise SentilexError(f"The model is {path!r}; give the path of a folder or a lexicon file.")
    elif Path(path).is_dir():
        model = read_folder(Path(path))
    elif Path(path).exists():
        model = _model_of(read_lexicon(path))
    else:
        raise SentilexError(f"{path}: there is no such model folder or lexicon file.")
    if topics is not None:
        model = replace(model, topics={**model.topics, **read_topics(topics)})
    if lexicon is None:
        return model
    if isinstance(lexicon, Mapping):
        return model.with_user_entries(LexiconTable(entries_from_dict(lexicon)))
    if not isinstance(lexicon, str | PathLike):
        kind = type(lexicon).__name__
        raise SentilexError(f"The lexicon is a {kind}; give a dict of terms, or a file's path.")
    return model.with_user_entries(read_lexicon(lexicon))


def open_scorer(
    path: str | Path | None = None,
    *,
    lexicon: UserLexicon | None = None,
    topics: UserTopics | None = None,
    fallback: "FallbackSource | None" = None,
    **settings: Any,
) -> Scorer:
    """As `load`, but works nothing out before it is needed: best for a short run."""
    model, orienter = open_model(path, lexicon, topics), None
    if fallback is not None:
        from ..hits import Orienter

        orienter = Orienter(fallback)
        orienter.open()
    chosen = {name: value for name, value in settings.items() if value is not None}
    if chosen:
        model = replace(model, settings={**model.settings, **chosen})
    return Scorer(model, orienter)


def load(
    path: str | Path | None = None,
    *,
    lexicon: UserLexicon | None = None,
    topics: UserTopics | None = None,
    fallback: "FallbackSource | None" = None,
    **settings: Any,
) -> Scorer:
    """Open the default model, a saved model, or a lexicon file as the whole model.

    `lexicon` is a file or a dict of terms and valences (-5 to 5) that win over the model's.
    `topics` is a file of terms and topics, or a dict of each topic's terms: see docs/targets.md.
    `fallback` is the path of an index, or the config of `web_so_fallback`.
    `settings` are those of the components, such as `domain="feedback"` or `lang="arq"`.
    """
    scorer = open_scorer(path, lexicon=lexicon, topics=topics, fallback=fallback, **settings)
    scorer.engine.prepare(PREPARED_WORDS)
    return scorer
