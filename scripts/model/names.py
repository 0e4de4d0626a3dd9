"""Which words are names or identity terms. Neither carries sentiment."""

from typing import NamedTuple

from spacy_sentilex.engine.languages import AR, ARQ, EN, FR, is_arabic_script
from spacy_sentilex.engine.records import FAINT_VALENCE
from spacy_sentilex.engine.words.stem import Stemmer
from spacy_sentilex.model.parts import StoredVocabulary

from ..assets import Assets
from .labels import labels_by_term
from .ratings import SILENT, Priors

# The label files that mark each name as ambiguous or not.
_LISTS = ("names", "given-names", "family-names")
# A weighty rating shows that a listed name is more often an ordinary word.
_NAME_VALENCE_LIMIT = 4.0
# A name that is a word too is taken for the word from this Zipf value on.
_COMMON_IN_LATIN, _COMMON_IN_ARABIC = 3.3, 5.6


class NameLists(NamedTuple):
    """As the fields of a stored lexicon."""

    names: list[str]
    mostly_names: list[str]
    only_names: list[str]


def _single(lists: list[dict[str, dict[str, str]]], ambiguous: str) -> set[str]:
    return {
        term
        for terms in lists
        for term, row in terms.items()
        if row["ambiguous"] == ambiguous and " " not in term
    }


def name_lists(assets: Assets, vocabulary: StoredVocabulary, priors: Priors) -> NameLists:
    lists = [labels_by_term(assets, name) for name in _LISTS]
    words_first = labels_by_term(assets, "names-mostly-words")
    capitalised = set(labels_by_term(assets, "names-when-capitalised"))

    def valence(name: str) -> float:
        return max(abs(priors.get((name, own), SILENT).valence) for own in (EN, FR, AR, ARQ))

    def is_mostly_name(name: str) -> bool:
        row = vocabulary.rows.get(name)
        if name in words_first or row is None:
            return name not in words_first
        if is_arabic_script(name):
            return bool(vocabulary.zipf[row] < _COMMON_IN_ARABIC)
        is_european = vocabulary.affinity[row, [EN, FR]].sum() > 0.5
        return bool(vocabulary.zipf[row] < _COMMON_IN_LATIN or not is_european)

    def is_rated(name: str) -> bool:
        return any((name, own) in priors for own in (EN, FR, AR, ARQ))

    ambiguous = _single(lists, "1") | capitalised
    only = {name for name in _single(lists, "0") - ambiguous if valence(name) < _NAME_VALENCE_LIMIT}
    mostly = set(filter(is_mostly_name, ambiguous)) - capitalised
    # One that is too rare a word to be rated would borrow its stem's weight: فرحات.
    only |= {name for name in mostly if not is_rated(name)}
    # In Latin letters such a name is hardly ever the word, nor is a faint one worth telling apart.
    only |= {
        name
        for name in mostly
        if not is_arabic_script(name) and valence(name) < _NAME_VALENCE_LIMIT
    }
    loaded = {name for name in ambiguous - only if valence(name) >= FAINT_VALENCE}
    return NameLists(sorted(loaded), sorted(mostly - only | capitalised), sorted(only))


def silence(
    assets: Assets,
    vocabulary: StoredVocabulary,
    stemmer: Stemmer,
    priors: Priors,
    only_names: list[str],
) -> None:
    """Take the weight from names and identity terms, in their spellings and with their clitics."""
    identities = set(labels_by_term(assets, "identity-terms"))
    names = {
        name for name, row in labels_by_term(assets, "names").items() if row["ambiguous"] == "0"
    }
    names = {name for name in names if " " not in name} | {
        *only_names,
        *labels_by_term(assets, "names-in-corpora"),
        *labels_by_term(assets, "names-in-feedback"),
    }
    silent = names | identities
    for term in silent:
        for language in (AR,) if is_arabic_script(term) else (EN, FR, ARQ):
            priors.setdefault((term, language), SILENT)
    for (word, language), prior in priors.items():
        meant, row = word, vocabulary.rows.get(word)
        if (
            word not in silent
            and row is not None
            and language == ARQ
            and vocabulary.arabic[row] >= 0
        ):
            meant = vocabulary.words[vocabulary.arabic[row]]
        elif word not in silent and row is not None and language == FR:
            meant = vocabulary.words[vocabulary.plain[row]]
        elif word not in silent and language == AR and len(word) > 4:
            base = stemmer.analyse(word, AR).base
            meant = base if len(base) > 3 else word
        if meant in identities or (meant in names and abs(prior.valence) < _NAME_VALENCE_LIMIT):
            priors[word, language] = SILENT
