"""Fit a model's topics and target weights. `python -m scripts.model.aspects` redoes only that."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument

from spacy_sentilex.engine.analysis import Analysis
from spacy_sentilex.engine.languages import AR, EN, FR, LANGUAGES
from spacy_sentilex.engine.scoring.mentions import ENGLISH, sign_keys
from spacy_sentilex.engine.text.normalize import fold_term
from spacy_sentilex.fitting.duplicates import text_key
from spacy_sentilex.model import codec
from spacy_sentilex.model.aspect_tables import AspectTables
from spacy_sentilex.model.aspects import StoredAspects
from spacy_sentilex.model.store import Model, read_folder

from ..assets import Assets
from ..command import run_command
from . import opinions
from .arabizi import arabizi_copies
from .corpora import OVERLAP_FILE
from .labels import read_labels
from .message import Message
from .opinions import TOPICS, Opinion, TopicLabels
from .target_fit import TargetExample, fit_targets
from .topic_fit import TopicExample, fit_topics

Row = TypeVar("Row", bound=Opinion | TopicLabels)

_RESPELT = 6000  # comments of `forsa` that are also tried in Arabizi
_SPLICES, _SHORT_WORDS = 800, 10  # pairs in each language, and the most words of each half
_JOINERS: dict[str, tuple[str, ...]] = {
    "en": (" and ", " but ", ", but "),
    "fr": (" et ", " mais ", ", mais "),
    "ar": (" و", " و ", " لكن "),
    "arq": (" و ", " بصح ", " "),
}
_STEM_LETTERS = 4  # that an inflection shares with its base at least
_FRENCH_FEMININES = {"x": "se", "f": "ve", "er": "ère", "el": "elle", "et": "ète", "": "e"}
_ARABIC_ENDINGS = ("", "ة", "ا", "ون", "ين")
# Both were chosen on the dev sets.
_FEEDBACK_SHARE = 0.3  # of the target fit's weight
_EVIDENCE_OF_RATING = 1.1  # for each point of a word's rating in review-words.tsv


def named_signs(model: Model, assets: Assets) -> dict[str, int]:
    """The topic of each term of topics.tsv, and of its French and English inflections."""
    rows = read_labels(assets, "topics")
    named: dict[str, int] = {}
    for code, language in enumerate(LANGUAGES):
        engine = model.engine({"lang": language})
        own = {}
        for row in rows:
            if row["language"] == language:
                words = engine.reader.read(row["term"])
                # A sign such as € is in no language.
                terms = [engine.lookup.term(w, code if w.is_word else w.likeliest) for w in words]
                own[" ".join(sign_keys(term)[0] for term in terms)] = TOPICS.index(row["topic"])
        if code in (EN, FR):
            prefix = ENGLISH if code == EN else ""
            stems = {sign.removeprefix(prefix)[:_STEM_LETTERS] for sign in own}
            entries = model.lexicon.entries
            for form, listed in zip(entries.terms, entries.languages.tolist(), strict=True):
                if listed == code and form[:_STEM_LETTERS] in stems and " " not in form:
                    term = engine.lookup.term(engine.reader.word(form), code)
                    for base in engine.lookup.forms_of(term, term.own_root):
                        if form.removeprefix(base) in ("s", "es", "x") and prefix + base in own:
                            own.setdefault(sign_keys(term)[0], own[prefix + base])
        named = own | named
    return named


def _agreeing_forms(word: str, language: int) -> list[str]:
    """The word with the forms that it would have as an adjective. Some are no words."""
    if language == EN:
        return [word]
    if language == AR:
        return [article + word + ending for article in ("", "ال") for ending in _ARABIC_ENDINGS]
    ending = next(ending for ending in _FRENCH_FEMININES if word.endswith(ending))
    feminine = word.removesuffix(ending) + _FRENCH_FEMININES[ending]
    return [word, word + "s", feminine, feminine + "s"]


def review_corrections(model: Model, assets: Assets) -> dict[str, float]:
    """By entry, how far its evidence falls short of its rating in review-words.tsv."""
    engine, corrections = model.engine(), {}
    for row in read_labels(assets, "review-words"):
        language = LANGUAGES.index(row["language"])
        rated = int(row["rating"]) * _EVIDENCE_OF_RATING
        for listed in row["terms"].split(" / "):
            for form in _agreeing_forms(listed, language):
                word = engine.reader.word(fold_term(form))
                term = engine.lookup.term(word, language)
                shortfall = rated - term.valence - term.correction
                # An entry that answers for another spelling may be another word.
                if word.row >= 0 and fold_term(term.name) == word.form and shortfall * rated > 0:
                    corrections[term.name] = shortfall
    return corrections


def _in_arabizi(model: Model, rows: Sequence[TopicLabels]) -> list[TopicLabels]:
    numbered = [Message(row.text, number) for number, row in enumerate(rows)]
    copies = arabizi_copies(model.vocabulary, numbered)
    return [rows[int(copy.rating or 0)]._replace(text=copy.text) for copy in copies]


def _on_named_words(
    analysis: Analysis, labels: TopicLabels, named: dict[str, int]
) -> list[Opinion]:
    """A topic's label, as an opinion on the first word that names it."""
    found = {}
    for index, word in enumerate(analysis.words):
        topic = next((TOPICS[named[key]] for key in sign_keys(word) if key in named), "")
        if topic in labels.sides and topic not in found and not word.strong:
            place = analysis.word_offsets()[index]
            found[topic] = Opinion(labels.text, place.start, place.end, labels.sides[topic])
    return list(found.values())


def _random_pairs(
    rows: Sequence[Row], analyse: Callable[[str], Analysis]
) -> Iterator[tuple[Row, Row, str]]:
    """Two short texts of one language, and the first's wording up to where the second may follow.

    In real texts neighbouring clauses mostly agree, in side and in topic, which alone would teach
    that they are one.
    """
    short = [row for row in rows if len(row.text.split()) <= _SHORT_WORDS]
    draw = random.Random(0)
    for language in _JOINERS:
        own = [row for row in short if analyse(row.text).scale.code == language]
        for _ in range(_SPLICES):
            first, second = draw.choice(own), draw.choice(own)
            joiner = draw.choice([", ", ". ", *_JOINERS[language]])
            yield first, second, first.text.rstrip(".! ") + joiner


def _joined_opinions(first: Opinion, second: Opinion, head: str) -> list[Opinion]:
    text, shift = head + second.text, len(head)
    moved = Opinion(text, second.start + shift, second.end + shift, second.side)
    return [first._replace(text=text), moved]


def _joined_labels(first: TopicLabels, second: TopicLabels, head: str) -> TopicLabels:
    return TopicLabels(head + second.text, first.sides | second.sides)


def _groups(assets: Assets) -> dict[str, list[str]]:
    """By entry, the groups through which what is learnt in one language reaches the others."""
    groups = {fold_term(row["term"]): ["named"] for row in read_labels(assets, "topics")}
    for row in read_labels(assets, "linking-words"):
        groups |= {fold_term(term): [row["group"]] for term in row["terms"].split(" / ")}
    return groups


def with_aspects(model: Model, assets: Assets) -> Model:
    """The model, with topics and target weights that are fitted on its reading of texts.

    Each corpus's weight was chosen on the dev sets.
    """
    named = named_signs(model, assets)
    analyse = cache(model.engine().analyse)
    dropped = set((assets.project / OVERLAP_FILE).read_text().split())
    forsa, hotels = opinions.forsa_topics(assets, "train"), opinions.hotels_train(assets)
    written, topicless = opinions.written_topics(assets), opinions.topicless(assets)
    half_topicless = written + topicless * (len(written) // len(topicless))
    cebab = opinions.cebab_topics(assets)[::2]  # its rows are edits of one another

    about = [
        (forsa, "", 1.0),
        (_in_arabizi(model, forsa[:_RESPELT]), "", 0.5),
        (written, "", 2.0),
        ([_joined_labels(*pair) for pair in _random_pairs(written, analyse)], "", 1.5),
        # Without these, praise and blame themselves would show whatever is most often judged.
        (topicless, "", 5.0),
        ([_joined_labels(*pair) for pair in _random_pairs(half_topicless, analyse)], "", 1.0),
        (cebab, "restaurants", 0.5),
        (opinions.categories(hotels), "hotels", 0.7),
    ]
    topic_examples = [
        TopicExample(analyse(row.text), row, trade, weight)
        for rows, trade, weight in about
        for row in rows
        if text_key(row.text) not in dropped
    ]

    def on_names(rows: list[TopicLabels]) -> list[Opinion]:
        return [found for row in rows for found in _on_named_words(analyse(row.text), row, named)]

    named_in_written = on_names(written)
    single = named_in_written + on_names(cebab) + opinions.opinions(hotels)
    toward = [
        (opinions.opinions(assets.path("mams-atsa/train.xml").read_bytes()), 1.0),
        (opinions.opinions(hotels), 0.9),
        (on_names(cebab), 1.0),
        (named_in_written, 1.0),
        *((opinions.written_opinions(assets, n), w) for n, w in opinions.WRITTEN_TARGETS.items()),
        ([row for pair in _random_pairs(single, analyse) for row in _joined_opinions(*pair)], 0.2),
    ]
    # One set of weights serves both domains, whose words have other corrections and opinions.
    as_feedback = cache(model.engine({"domain": "feedback"}).analyse)
    readings = [(analyse, 1 - _FEEDBACK_SHARE), (as_feedback, _FEEDBACK_SHARE)]
    target_examples = [
        TargetExample(read(row.text), row.start, row.end, row.side, corpus, weight * share)
        for read, share in readings
        for corpus, (rows, weight) in enumerate(toward)
        for row in rows
        if text_key(row.text) not in dropped and row.text[row.start : row.end].strip()
    ]
    people = {*model.lexicon.only_names, *model.lexicon.mostly_names}
    stored = StoredAspects(
        fit_topics(topic_examples, named, people),
        fit_targets(target_examples, _groups(assets), review_corrections(model, assets), people),
    )
    return replace(model, aspects=AspectTables(codec.encode(stored)))


def main(folder: Annotated[Path, Argument()] = Path("spacy_sentilex/model/default")) -> None:
    """Fit the topics and target weights of the model in a folder anew."""
    with_aspects(read_folder(folder), Assets(for_shipping=True)).save(folder)
    print(f"Wrote {folder}.")


if __name__ == "__main__":
    run_command(main)
