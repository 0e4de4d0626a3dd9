"""Which words of a vocabulary are spellings of which others."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import is_arabic_script, read_facts
from spacy_sentilex.engine.text.normalize import fold, loan_key
from spacy_sentilex.engine.text.segment import segment

_LOAN_FREQUENCY, _LOAN_CONSONANTS = 1e-6, 4
_VOWELLING = re.compile("[\u064b-\u0652ـ]")
Frequencies = dict[str, float]
_ACCENTS = {
    ord(letter): row["folded"]
    for row in read_facts("xx/confusions.tsv")
    for letter in row["letters"]
    if letter.isalpha() and not is_arabic_script(letter)
}
# French is often typed without its accents.
_UNACCENTED_SHARE, _UNACCENTED_FREQUENCY = 0.2, 5e-6


def with_unaccented(french: Frequencies) -> Frequencies:
    bare = {
        word.translate(_ACCENTS): frequency * _UNACCENTED_SHARE
        for word, frequency in sorted(french.items(), key=lambda item: item[1])
        if frequency > _UNACCENTED_FREQUENCY
    }
    return french | {word: share for word, share in bare.items() if share > french.get(word, 0)}


def root_rows(
    words: list[str],
    french: Frequencies,
    zipf: Array,
    analyses: Mapping[str, list[str]],
    loans: Mapping[str, str],
) -> Array:
    """The row on which each word's spellings meet: with its accents, without "and" or "the"."""
    rows = {word: row for row, word in enumerate(words)}
    twins = {word.translate(_ACCENTS): word for word in sorted(french, key=french.__getitem__)}
    rules = read_facts("ar/affixes.tsv")
    conjunction = next(rule["affix"] for rule in rules if rule["kind"] == "conjunction")
    article = next(rule["affix"] for rule in rules if rule["attaches"] == "definite")
    roots = np.arange(len(words), dtype=np.int32)
    for row, word in enumerate(words):
        for prefix, shortest, lead in ((conjunction, 2, 0.4), (article, 3, -1.0)):
            rest = word.removeprefix(prefix)
            if rest != word and rest in rows and len(rest) >= shortest:
                listed = analyses.get(word)
                if listed[0].startswith(prefix) if listed else zipf[rows[rest]] > zipf[row] + lead:
                    roots[row] = rows[rest]
        twin = twins.get(word.translate(_ACCENTS))
        if twin and french[twin] > 4 * french.get(word, 0):
            roots[row] = rows[twin]
        if loans.get(word) in rows:
            roots[row] = rows[loans[word]]
    return roots[roots]


def keys_by_sound(words: list[str], french: Frequencies, english: Frequencies) -> dict[str, int]:
    """Common French and English words by the key of their sound, where no Arabic word has it."""
    sounds = read_facts("fr/sounds.tsv")
    pattern = re.compile("|".join(f"({row['pattern']})" for row in sounds))
    taken = {loan_key(word) for word in words if is_arabic_script(word)}
    rows = [
        row
        for row, word in enumerate(words)
        if french.get(word, 0) > _LOAN_FREQUENCY or english.get(word, 0) > 10 * _LOAN_FREQUENCY
    ][::-1]
    heard = [
        pattern.sub(lambda m: sounds[(m.lastindex or 1) - 1]["arabic"], words[row]) for row in rows
    ]
    keys = zip(map(loan_key, heard), rows, strict=True)
    return {key: row for key, row in keys if len(key) > _LOAN_CONSONANTS and key not in taken}


def written_forms(texts: Iterable[str], listed: Mapping[str, str], wanted: set[str]) -> str:
    counts = Counter(_VOWELLING.sub("", t) for t in segment(list(texts)) if is_arabic_script(t))
    written = dict(listed)
    # Where ة and ه are both typed, ة is the word; so a restored letter counts for more.
    tokens = list(counts)
    merits = {t: counts[t] * (1 + 2 * (t[-1:] in "ةى")) for t in tokens}
    for token, form in sorted(zip(tokens, fold(tokens), strict=True), key=lambda p: merits[p[0]]):
        if len(token) == len(form) and (counts[token] > 1 or form not in listed):
            written[form] = token
    return "\n".join(
        f"{form} {token}" for form, token in written.items() if form != token and form in wanted
    )
