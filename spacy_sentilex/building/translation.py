"""Carry an English lexicon through a bilingual dictionary (SentiALG, section 3.1)."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ..engine.languages import is_arabic_script, read_facts
from ..engine.text.normalize import fold_terms
from ..engine.words.cues import cue_terms
from ..engine.words.transliterate import romanize
from ..errors import SentilexError
from ..files import ReadOptions, open_table, write_table
from ..model.lexicon_file import LEXICON_VERSION, VERSION_COLUMN, read_entries
from ..model.parts import VALENCE
from ..model.scorer import load
from ..model.store import default_model
from ..model.tables import language_tables
from .resources import mean_valences, read_lines, socal_entries

Pair = tuple[str, str]  # an English word and one translation of it

# Three words in ten thousand. Some sentiment words are as frequent, so the model is asked too.
_FUNCTION_WORD_ZIPF = 5.5
# Valences nearer to 0 than this take no side.
_SIDED_VALENCE = 1.0
_WIKTIONARY_LINE = re.compile(r"([^{]+) \{.*? :: (.+)")
# Gender, pronunciation and usage notes.
_WIKTIONARY_NOTE = re.compile(r"\{[^{}]*\}|/[^/]*/\w*|\[[^\[\]]*\]|\([^()]*\)")
_SOCAL_NAME = re.compile(r"[a-z]+_dictionary[\d.]*\.txt")
_DEFAULTS = ReadOptions()


class Translated(NamedTuple):
    term: str
    valence: float
    english: dict[str, float]  # the words behind it, with their valences
    suspect: str = ""  # why it needs a look, if it does


def read_valences(paths: Iterable[str | Path]) -> dict[str, float]:
    """Pool tables of terms and scores, and SO-CAL's dictionaries, which are known by name."""
    rated: list[tuple[str, float]] = []
    for path in paths:
        if _SOCAL_NAME.fullmatch(Path(path).name):
            rated += socal_entries(path)
        else:
            entries = read_entries(path)
            rated += zip(entries.terms, entries.weights[:, VALENCE].tolist(), strict=True)
    return mean_valences(rated)


def read_dictionary(path: str | Path | None = None, options: ReadOptions = _DEFAULTS) -> list[Pair]:
    """Read two columns, English first, or a Wiktionary extract. Default: the shipped dictionary."""
    if path is None:
        return [(row["english"], row["algerian"]) for row in read_facts("arq/dictionary.tsv")]
    if Path(path).suffix.lower() == ".txt" and not options.delimiter:
        lines = read_lines(path, options.encoding)
        if pairs := [pair for line in lines for pair in _wiktionary_pairs(line)]:
            return pairs
    pairs = []
    with open_table(path, options, headerless=("english", "translation")) as table:
        names = [name.lower() for name in table.columns]
        english = names.index("english") if "english" in names else 0
        other = table.find("text") if options.column else int(english == 0)
        for batch in table.batches(10_000) if len(names) > 1 else ():
            pairs += zip(table.texts(batch, english), table.texts(batch, other), strict=True)
    pairs = [pair for pair in pairs if all(map(str.strip, pair))]
    if not pairs:
        raise SentilexError(
            f"{path} holds no translations. Give an English word and a translation on each row, "
            "or a .txt file of lines such as `good {adj} :: مليح`."
        )
    return pairs


def _wiktionary_pairs(line: str) -> list[Pair]:
    match = _WIKTIONARY_LINE.match(line)
    if not match or line.startswith("#"):
        return []
    words = map(str.strip, re.split("[,;،]", _WIKTIONARY_NOTE.sub(" ", match[2])))
    return [(match[1], word) for word in words if word]


def translate_lexicon(valences: Mapping[str, float], pairs: Sequence[Pair]) -> list[Translated]:
    """Give each translation the mean valence of the English words behind it.

    A dictionary that keeps to one script has its words respelt in the other as well.
    """
    known = dict(zip(fold_terms(list(valences)), valences.values(), strict=True))
    behind: dict[str, dict[str, float]] = defaultdict(dict)
    sources, targets = (fold_terms([pair[side] for pair in pairs]) for side in (0, 1))
    for english, term in zip(sources, targets, strict=True):
        if english in known and any(map(str.isalpha, term)):
            behind[term][english] = known[english]
    if not behind:
        raise SentilexError(
            "The dictionary translates no word of the lexicon. Check that its first column is "
            "in the lexicon's language."
        )
    # A few stray letters of the other script do not make a dictionary of two scripts.
    arabic = [term for term in behind if is_arabic_script(term)]
    if not 0.05 < len(arabic) / len(behind) < 0.95:
        for term, english_words in list(behind.items()):
            behind[_in_other_script(term)].update(english_words)
    entries = [Translated(t, fmean(words.values()), words) for t, words in sorted(behind.items())]
    return _with_suspicions(entries)


def _in_other_script(term: str) -> str:
    tables, words = language_tables(default_model().vocabulary), term.split()
    if is_arabic_script(term):
        spelt = [tables.spellings().arabizi.get(word) or romanize(word) for word in words]
    else:
        spelt = [tables.transliterator.spell(word) for word in words]
    return fold_terms([" ".join(spelt)])[0] or term


def function_words(terms: Collection[str]) -> set[str]:
    """The folded terms that are cues, such as negators, or are very frequent and neutral."""
    cues, frequency = (
        {term for term, _, _ in cue_terms()},
        language_tables(default_model().vocabulary).vocabulary.frequency,
    )
    frequent = [term for term in terms if frequency(term) >= _FUNCTION_WORD_ZIPF]
    valences = load(lang="arq", aggregate="sum").score(frequent).raw
    neutral = compress(frequent, abs(valences) < _SIDED_VALENCE)
    return {term for term in terms if term in cues or len(term) == 1}.union(neutral)


def _with_suspicions(entries: list[Translated]) -> list[Translated]:
    """Look for the kinds of noise that the paper found in its own lexicon (section 4.2)."""
    valences = {entry.term: entry.valence for entry in entries}
    functional = function_words(valences)
    latin = [term for term in valences if " " not in term and not is_arabic_script(term)]
    spell = language_tables(default_model().vocabulary).transliterator.spell
    twins = {term: spell(term) for term in latin}

    def suspicion(entry: Translated) -> str:
        if entry.term in functional and entry.valence:
            return "a function word, or another frequent neutral word"
        sources = entry.english.values()
        if min(sources) <= -_SIDED_VALENCE and max(sources) >= _SIDED_VALENCE:
            return "its English words disagree in sign"
        twin = twins.get(entry.term, "")
        if valences.get(twin, 0) * entry.valence < 0:
            return f"the opposite sign to {twin}"
        return ""

    return [entry._replace(suspect=suspicion(entry)) for entry in entries]


def write_translated(entries: Iterable[Translated], path: str | Path | None) -> None:
    """Write a lexicon that `load` opens, with each entry's sources and suspicion for review."""
    with write_table(path, ["term", "score", "english", "suspect", VERSION_COLUMN]) as table:
        table.write(
            (term, round(valence, 4), ", ".join(english), suspect, LEXICON_VERSION)
            for term, valence, english, suspect in entries
        )
