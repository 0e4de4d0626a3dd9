"""Label messages with a lexicon and draw a balanced corpus (SentiALG, sections 3.2 and 4.1)."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..engine.analysis import Analysis
from ..engine.languages import is_arabic_script
from ..engine.scoring.evidence import features_of, score_of
from ..engine.text.normalize import WORD
from ..errors import SentilexError
from ..files import atomic_path, write_table
from ..files.cells import encodable
from ..files.texts import as_texts
from ..fitting.duplicates import Seen, text_hashes
from ..model.parts import DomainWeights
from ..model.scorer import Scorer
from .learning import BATCH_ROWS

LABELS = ("positive", "negative")
SCRIPTS = ("arabic", "latin")
# The default model gives most words some valence; fainter ones are not sentiment words.
_SENTIMENT_VALENCE = 1.0
# Chosen on the dev sets: above it labels go on getting better, but their classifiers do not.
SURE_CONFIDENCE = 0.7


@dataclass(frozen=True)
class Controls:
    """What a message must meet to be labelled (section 4.2).

    With no `min_confidence`, a message needs SURE_CONFIDENCE, except to fill a draw that would be
    short. With 0, or a scorer whose confidence was never fitted, the rule is the paper's: any
    score but 0 gives a label.
    """

    threshold: float = 0.0  # the raw score must be further from 0 than this
    min_agreeing: int = 0  # sentiment words on the side of the label...
    max_opposing: int | None = None  # ...and on the other side
    min_words: int = 0
    max_words: int | None = None
    min_confidence: float | None = None


class LabelledMessage(NamedTuple):
    text: str
    label: str
    script: str
    confidence: float


class _Place(NamedTuple):
    """A message's claim to a place in a draw. The least is the first to give way."""

    sureness: float  # its confidence, up to that which is enough
    luck: int
    message: LabelledMessage


@dataclass
class AnnotationCounts:
    """What became of the rows."""

    rows: int = 0
    duplicates: int = 0
    scored: int = 0
    unsure: int = 0  # left out for their confidence alone
    labelled: Counter[tuple[str, str]] = field(default_factory=Counter)  # by script and label

    def __str__(self) -> str:
        counts = sorted(self.labelled.items())
        found = [f"{count:,} {label} in {script} script" for (script, label), count in counts]
        unsure = f" Too unsure: {self.unsure:,}; see --min-confidence." if self.unsure else ""
        return (
            f"Read {self.rows:,} rows, dropped {self.duplicates:,} duplicates and scored "
            f"{self.scored:,}. Labelled: {', '.join(found) or 'none'}.{unsure}"
        )


def _is_calibrated(scorer: Scorer) -> bool:
    """A plain sum's confidence, or a bare lexicon's, is not the chance that a label is right."""
    is_fitted = not np.array_equal(scorer.model.lexicon.calibration, DomainWeights().calibration)
    return is_fitted and scorer.engine.settings.aggregate != "sum"


def _labelled(analysis: Analysis, controls: Controls) -> LabelledMessage | None:
    """None if the message is neutral, or fails a control other than confidence."""
    score = score_of(analysis)
    if score.polarity == "neutral" or abs(score.raw) <= controls.threshold:
        return None
    words = [word.form[-1] for word in analysis.words if word.kind == WORD]
    if len(words) < controls.min_words:
        return None
    if controls.max_words is not None and len(words) > controls.max_words:
        return None
    if controls.min_agreeing or controls.max_opposing is not None:
        sides = [
            features.contribution * score.raw
            for term, features in zip(analysis.terms, features_of(analysis), strict=True)
            if abs(term.valence) >= _SENTIMENT_VALENCE
        ]
        agreeing, opposing = sum(side > 0 for side in sides), sum(side < 0 for side in sides)
        if agreeing < controls.min_agreeing:
            return None
        if controls.max_opposing is not None and opposing > controls.max_opposing:
            return None
    is_arabic = 2 * sum(map(is_arabic_script, words)) > len(words)
    script = "arabic" if is_arabic else "latin"
    return LabelledMessage(analysis.text, score.polarity, script, score.confidence)


class Annotation:
    """One pass over one stream of messages, by `label` or by `draw`.

    With `scripts`, only messages in those are kept, and a draw is balanced across them too.
    """

    def __init__(
        self,
        scorer: Scorer,
        controls: Controls | None = None,
        scripts: Sequence[str] = (),
        seed: int = 0,
    ) -> None:
        for script in scripts:
            if script not in SCRIPTS:
                raise SentilexError(f"There is no script {script!r}; choose from {SCRIPTS}.")
        self._scorer, self._controls, self._seed = scorer, controls or Controls(), seed
        self._scripts = sorted(set(scripts))
        asked = self._controls.min_confidence
        if asked is not None and not 0 <= asked <= 1:
            raise SentilexError(f"The least confidence is {asked}. Use 0 to 1.")
        by_default = SURE_CONFIDENCE if _is_calibrated(scorer) else 0.0
        self.enough_confidence = by_default if asked is None else asked
        self.tally = AnnotationCounts()

    def _distinct(self, texts: Iterable[str]) -> Iterator[tuple[list[str], Array]]:
        if isinstance(texts, str):
            raise SentilexError("Give a list of texts, not a str. For one text, use [text].")
        stream, seen = iter(texts), Seen()
        while batch := as_texts(islice(stream, BATCH_ROWS)):
            hashes = text_hashes(batch, self._seed)
            new = seen.add(hashes)
            self.tally.rows += len(batch)
            self.tally.duplicates += len(batch) - len(new)
            yield [batch[row] for row in new.tolist()], hashes[new]

    def _label(self, texts: list[str], keep_unsure: bool) -> Iterator[tuple[int, LabelledMessage]]:
        self.tally.scored += len(texts)
        for row, analysis in enumerate(self._scorer.analyse(texts)):
            message = _labelled(analysis, self._controls)
            if message is None or (self._scripts and message.script not in self._scripts):
                continue
            if keep_unsure or message.confidence >= self.enough_confidence:
                self.tally.labelled[message.script, message.label] += 1
                yield row, message
            else:
                self.tally.unsure += 1

    def label(self, texts: Iterable[str]) -> Iterator[LabelledMessage]:
        """Every distinct message that gets a label with enough confidence, in order."""
        for batch, _ in self._distinct(texts):
            yield from (message for _, message in self._label(batch, keep_unsure=False))

    def draw(self, texts: Iterable[str], size: int) -> list[LabelledMessage]:
        """A uniform sample of the sure messages, equal in every class.

        Unless `min_confidence` is set, a class with too few takes the surest of the rest. If it is
        still short, all classes shrink to it. The classes take turns, so any leading part is
        balanced too. Each keeps its lowest hashes, so the order of the input does not matter.
        """
        heaps: dict[tuple[str, str], list[_Place]] = {
            (script, label): [] for script in self._scripts or [""] for label in LABELS
        }
        if size < 1 or size % len(heaps):
            raise SentilexError(
                f"The size is {size}, and {len(heaps)} classes must share it equally. "
                f"Use a multiple of {len(heaps)}."
            )
        quota, enough = size // len(heaps), self.enough_confidence
        keep_unsure = self._controls.min_confidence is None
        for batch, hashes in self._distinct(texts):
            if all(len(heap) == quota and heap[0].sureness == enough for heap in heaps.values()):
                # A message that no class would take, whatever its label, need not be scored.
                rows = np.flatnonzero(hashes < max(-heap[0].luck for heap in heaps.values()))
                batch, hashes = [batch[row] for row in rows.tolist()], hashes[rows]
            for row, message in self._label(batch, keep_unsure):
                heap = heaps[message.script if self._scripts else "", message.label]
                push = heapq.heappush if len(heap) < quota else heapq.heappushpop
                push(heap, _Place(min(message.confidence, enough), -int(hashes[row]), message))
        for (script, label), heap in heaps.items():
            if not heap:
                raise SentilexError(
                    f"No message is {label}{script and f' and in {script} script'}, so there is "
                    "no balanced corpus. Give more text, or loosen the controls."
                )
        shortest = min(map(len, heaps.values()))
        # In the order of their hashes, so that a leading part is no surer than the rest.
        classes = [
            sorted(heapq.nlargest(shortest, heap), key=lambda place: -place.luck)
            for heap in heaps.values()
        ]
        return [place.message for turn in zip(*classes, strict=True) for place in turn]

    def dev_size(self, size: int) -> int:
        """How many leading messages of a draw make a balanced tenth of it."""
        classes = len(LABELS) * max(len(self._scripts), 1)
        if size < 2 * classes:
            raise SentilexError("The draw has one message a class, too few to split. Give more.")
        return classes * max(size // classes // 10, 1)


def is_docbin(path: str | Path | None) -> bool:
    return str(path).lower().endswith(".spacy")


def write_corpus(messages: Iterable[LabelledMessage], path: str | Path | None) -> None:
    """Write `text` and `label` as a table, or a DocBin for a text categorizer to a .spacy file."""
    if is_docbin(path):
        _write_docbin(messages, str(path))
        return
    stream = iter(messages)
    with write_table(path, ["text", "label"], format="jsonl") as table:
        while batch := list(islice(stream, BATCH_ROWS)):
            table.write(message[:2] for message in batch)


def _write_docbin(messages: Iterable[LabelledMessage], path: str) -> None:
    import spacy
    from spacy.tokens import DocBin

    tokenizer, docs = spacy.blank("xx").tokenizer, DocBin(attrs=["ORTH"])
    with atomic_path(path) as temporary:
        for message in messages:
            doc = tokenizer(encodable(message.text))
            doc.cats = {label: float(label == message.label) for label in LABELS}
            docs.add(doc)
        docs.to_disk(temporary)
