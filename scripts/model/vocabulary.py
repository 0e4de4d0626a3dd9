"""Build the default model's vocabulary from frequency lists, corpora and model-labelled words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import (
    AR,
    ARQ,
    EN,
    FR,
    LANGUAGES,
    OTHER,
    READINGS,
    is_arabic_script,
    read_facts,
)
from spacy_sentilex.engine.text.normalize import (
    ELONGATION,
    WORD,
    fold,
    fold_terms,
    kind_of,
    loose_key,
)
from spacy_sentilex.engine.text.segment import segment, tokens_of
from spacy_sentilex.engine.text.vocabulary import script_languages
from spacy_sentilex.engine.words.cues import cue_terms
from spacy_sentilex.engine.words.transliterate import likeliest
from spacy_sentilex.fitting.regression import letter_features, softmax_regression
from spacy_sentilex.model.parts import StoredSpeller, StoredVocabulary
from spacy_sentilex.model.tables import language_tables

from ..assets import Assets
from . import rated_lexicons
from .graphones import fit_neighbours, fit_speller
from .headwords import headwords
from .labels import labels_by_term, read_labels
from .letter_rules import fit_transliterator
from .message import Message
from .spellings import Frequencies, keys_by_sound, root_rows, with_unaccented, written_forms

LIST_SIZES = {"en": 65_000, "fr": 45_000, "ar": 80_000}
# Languages in our scripts that the model must recognise in order to leave alone.
# The first are met most, and share the most spellings with ours.
_NEAREST = ("es", "pt", "it", "de", "nl", "tr")
_OTHERS = (*_NEAREST, "id", "pl", "sv", "ro", "cs", "hu", "fi", "fil", "vi", "fa", "ur")
_OTHER_WORDS, _OTHER_WORDS_LISTED, _NEAREST_WORDS_LISTED = 12_000, 1_200, 4_000
_SHORTEST_FOREIGN = 5  # letters; a shorter word that is not common abroad may well be Arabizi
# A word of ours that is rarer than this, and so many times commoner abroad, is hardly ours.
_UNCOMMON, _TIMES_ABROAD = 3e-5, 100
ALGERIAN = (
    "calyou",
    "cotterell",
    "dziriofn",
    "afrisenti-arq",
    "tatoeba",
    "written-algerian",
    "written-algerian-tweets",
    "feedback-written-algerian",
    "feedback-written-arabizi",
)
_TELLING_ABROAD = 5e-4  # a word that is commoner than this in Persian or Urdu shows a text to be so
_RIVAL_SHARE = 0.15
_MOST_DIGITS = 4  # Arabizi needs no more, and a word with more may hold someone's number
_LEAST_COMMENTS, _CUSTOMERS_SHARE = 3, 0.3
_ARABIC_WORD = re.compile("[ء-ي]+")
_RARE, _SHARED, _COMMON_ARABIC = 1e-7, 6e-6, 3e-5


def script_bars(words: Sequence[str]) -> Array:
    """Log weights that rule out the languages which do not use each word's script."""
    bars = np.full((len(words), READINGS), -1e4, np.float32)
    for row, word in enumerate(words):
        bars[row, script_languages(word)] = 0
    return bars


def _is_plain_word(form: str) -> bool:
    if sum(map(str.isdigit, form)) > _MOST_DIGITS:
        return False
    return kind_of(form) == WORD and not ELONGATION.search(form) and len(segment([form])) == 2


def listed_frequencies(language: str, size: int) -> tuple[Frequencies, dict[str, str]]:
    """wordfreq's commonest words, folded, and the commonest written form of each."""
    from wordfreq import get_frequency_dict, top_n_list

    words, table = top_n_list(language, size), get_frequency_dict(language)
    folded: Frequencies = defaultdict(float)
    written: dict[str, str] = {}
    for word, form in zip(words, fold(words), strict=True):
        if _is_plain_word(form) and not re.search(r"\d", form):
            folded[form] += table[word]
            written.setdefault(form, word)
    return dict(folded), written


def count_words(messages: Iterable[Message]) -> Counter[str]:
    """How often each folded word is used; a message counts a word at most twice."""
    counts: Counter[str] = Counter()
    for message in messages:
        for form, count in Counter(fold(segment([message.text]))).items():
            counts[form] += min(count, 2)
    return Counter({form: count for form, count in counts.items() if _is_plain_word(form)})


def _customers_words(assets: Assets, comments: Iterable[Message]) -> Counter[str]:
    """Counts of words that are no one's name or number, scaled so that one trade does not rule."""
    holders = Counter(word for comment in comments for word in count_words([comment]))
    people = labels_by_term(assets, "names-in-feedback")
    return Counter(
        {
            word: max(round(count * _CUSTOMERS_SHARE), 2)
            for word, count in holders.items()
            if count >= _LEAST_COMMENTS and word not in people and sum(map(str.isdigit, word)) <= 2
        }
    )


def _shares(counts: Counter[str], arabic: bool, least: int) -> Frequencies:
    own = {word: count for word, count in counts.items() if is_arabic_script(word) == arabic}
    total = sum(own.values())
    return {word: (count - 0.6) / total for word, count in own.items() if count >= least}


def _mix(*parts: tuple[float, Mapping[str, float]]) -> Frequencies:
    mixed: Frequencies = defaultdict(float)
    for share, frequencies in parts:
        for word, frequency in frequencies.items():
            mixed[word] += share * frequency
    return dict(mixed)


def _labelled_words(assets: Assets) -> Iterable[tuple[str, int]]:
    """Words that the labels and cue lists need to find in the vocabulary."""
    files = {
        EN: ("words-english", "phrases-english"),
        FR: ("words-french", "phrases-french"),
        AR: ("words-general-arabic", "words-arabic-fine", "phrases-arabic"),
        ARQ: (
            "words-algerian-arabic-script",
            "words-algerian-more",
            "phrases-algerian",
            "loans",
            "names",
            "given-names",
            "family-names",
        ),
    }
    terms = [
        (t, lang) for lang, names in files.items() for n in names for t in labels_by_term(assets, n)
    ]
    terms += [
        (term, LANGUAGES.index(row["language"]))
        for name in ("idioms", "identity-terms", "topics", "ratings-in-text")
        for row in read_labels(assets, name)
        for term in fold_terms((row.get("term") or row["terms"]).split(" / "))
    ]
    terms += [(term, EN) for term in rated_lexicons.vader(assets)]
    terms += [(term, FR) for term in rated_lexicons.afinn(assets, "fr-165")]
    terms += [(term, language) for term, language, _ in cue_terms() if language != OTHER]
    terms += [(w, ARQ) for row in read_labels(assets, "plurals") for w in fold(list(row.values()))]
    return [(w, language) for term, language in terms for w in term.split() if _is_plain_word(w)]


def _analyses(assets: Assets) -> dict[str, list[str]]:
    analyses = {
        plural: ["", plural, "", *fold([row["singular"]])]
        for plural, row in labels_by_term(assets, "plurals", "plural").items()
        if " " not in plural
    }
    for term, row in labels_by_term(assets, "morphology").items():
        analyses[term] = fold([row[part] for part in ("prefix", "base", "suffix", "stem")])
    return analyses


def _dialect_share(words: Sequence[str], standard: Frequencies, algerian: Frequencies) -> Array:
    """P(Algerian | Arabic-script word). Most words are shared, and lean slightly to Arabic."""
    ours, theirs = (np.array([f.get(word, 0) for word in words]) for f in (algerian, standard))
    lean = np.log10((ours + 1e-6) / (theirs + 1e-6))
    # A word that is common in Arabic at large is frequent here by topic, not by dialect.
    dialect = np.clip(lean - 0.8, 0, 1) * (theirs < 5e-5)
    return 0.47 + 0.5 * dialect - 0.15 * np.clip(-lean - 0.7, 0, 1)


def _unmistakable(foreign: Iterable[str], ours: Iterable[str]) -> set[str]:
    """The foreign words that are no likely misspelling of one of ours, as "horible" would be."""
    taken = set(map(loose_key, ours))
    return {w for w in foreign if len(w) >= _SHORTEST_FOREIGN and loose_key(w) not in taken}


def _affinity(probabilities: Array, by_letters: Array, bars: Array, nearest: Array) -> Array:
    """P(language | word). `nearest` is each word's highest frequency in those languages."""
    weights = probabilities + 2 * _RARE * by_letters
    covered = weights[:, :OTHER].max(1)
    # "Die" is far commoner in German, but alone it must stay English.
    # So must خراب stay Arabic: Persian has borrowed many such words, and is seldom met.
    is_borrowed = (bars[:, AR] == 0) & (weights[:, OTHER] < _TELLING_ABROAD)
    least = np.where(is_borrowed, 10 * _RARE, _SHARED)
    shared = (covered > least) | (weights[:, OTHER] < 30 * covered)
    weights[shared, OTHER] = np.minimum(weights[shared, OTHER], 0.8 * covered[shared])
    # "Gut" stays English too, but by a tie, which tells the engine that "War gut" is not.
    tied = shared & (covered < _UNCOMMON) & (nearest > _TIMES_ABROAD * covered)
    weights[tied, OTHER] = covered[tied]
    weights = weights / weights.sum(1, keepdims=True) + 1e-5
    # Eight steps to a doubling are fine enough, and compress well.
    return (2 ** (np.round(np.log2(weights) * 8) / 8) * (bars == 0)).astype(np.float32)


def _speller(
    assets: Assets, corpora: Mapping[str, list[Message]], pairs: Mapping[str, str], chosen: set[str]
) -> StoredSpeller:
    """Its letters and neighbours are those of Algerians who write in Arabic script."""
    messages = [
        fold(tokens_of(message.text)) for name in (*ALGERIAN, "forsa") for message in corpora[name]
    ]
    met = {word for words in messages for word in words}
    words = {word for word in met if _ARABIC_WORD.fullmatch(word) and not ELONGATION.search(word)}
    words -= {
        *labels_by_term(assets, "names-in-feedback"),
        *labels_by_term(assets, "names-in-corpora"),
    }
    speller = fit_speller(pairs, words | set(pairs.values()))
    return replace(speller, neighbours=fit_neighbours(messages, words & chosen))


def build_vocabulary(assets: Assets, corpora: Mapping[str, list[Message]]) -> StoredVocabulary:
    def counted(*names: str) -> Counter[str]:
        return count_words(message for name in names for message in corpora[name])

    (english, _), (french, _), (standard, written) = (
        listed_frequencies(*i) for i in LIST_SIZES.items()
    )
    french = with_unaccented(french)
    for row in read_facts("fr/elisions.tsv"):
        french[row["word"] + "'"] = french.get(row["word"], _RARE)
    algerian, neighbours = counted(*ALGERIAN), counted("afrisenti-ary", "tunizi")
    algerian += _customers_words(assets, corpora["forsa"])
    others: Frequencies = {}
    nearest: Frequencies = {}
    listed_others: list[str] = []
    more_others: list[str] = []
    for other in _OTHERS:
        frequencies, _ = listed_frequencies(other, _OTHER_WORDS)
        others |= {w: max(f, others.get(w, 0)) for w, f in frequencies.items()}
        listed_others += list(frequencies)[:_OTHER_WORDS_LISTED]
        if other in _NEAREST:
            nearest |= {w: max(f, nearest.get(w, 0)) for w, f in frequencies.items()}
            more_others += list(frequencies)[:_NEAREST_WORDS_LISTED]

    labelled = labels_by_term(assets, "arabizi")
    for term, row in labels_by_term(assets, "arabizi-spellings").items():
        # These have no label of their language, so they must not take a word from another.
        if term not in french and term not in english and term not in listed_others:
            labelled.setdefault(term, row | {"language": "arq"})
    labelled = {term: row for term, row in labelled.items() if _is_plain_word(term)}
    pairs = {term: fold([row["arabic"]])[0] for term, row in labelled.items() if row["arabic"]}
    latin = _mix((1, _shares(algerian, False, 1)), (0.1, _shares(neighbours, False, 1)))
    arabizi = {
        w: f for w, f in latin.items() if w not in labelled and w not in french and w not in english
    }
    by_label = {"arq": arabizi, "fr": french, "en": english}
    for term, row in labelled.items():
        for code in (codes := row["language"].split(",")):
            if code == "arq" or term not in by_label[code]:
                # However common `bad` is in English, its neighbours must be able to make it بعد.
                rival = max(english.get(term, 0), french.get(term, 0)) * (code == "arq")
                by_label[code][term] = max(
                    latin.get(term, 3e-6) / len(codes) ** 2, rival * _RIVAL_SHARE
                )
    for term, language, _ in cue_terms():
        if language == ARQ and term in french and term not in pairs:
            arabizi[term] = french[term] * _RIVAL_SHARE
        elif language == FR and term in others:  # as "tro" is, which would then not act
            french[term] = max(french.get(term, 0), 2 * _SHARED)
    dialect = _mix((0.9, _shares(algerian, True, 1)), (0.1, _shares(neighbours, True, 1)))
    dialect = _mix((0.85, dialect), *((0.2, {pairs[t]: latin.get(t, 3e-6)}) for t in pairs))
    standard = _mix((0.7, standard), (0.3, _shares(counted("motazsaad", "arsarcasm"), True, 3)))
    english = _mix((0.8, english), (0.2, _shares(counted("sentiment140", "goemotions"), False, 4)))
    tables = [english, french, standard, arabizi | dialect, others]

    # A word met once in a corpus may be a typo or a person, and is not shipped.
    chosen = {*english, *french, *standard, *listed_others, *pairs, *pairs.values()}
    chosen |= {word for word, count in (algerian + neighbours).items() if count > 1}
    for word, language in _labelled_words(assets):
        # A misspelling that we rated as French is French, even if a corpus or another list has it.
        is_unplaced = language == FR and word in others and not (word in french or word in labelled)
        if word not in chosen or is_unplaced or not any(word in table for table in tables):
            chosen.add(word)
            tables[language].setdefault(word, 10 * _RARE)
    chosen |= _unmistakable(more_others, chosen)
    analyses = _analyses(assets)
    chosen |= {stem for *_, stem in analyses.values()}
    words = sorted(
        filter(None, chosen), key=lambda w: (-max(t.get(w, 0) for t in tables[:OTHER]), w)
    )

    # The letters of rare words teach the most about unknown ones, so they are all learnt from.
    teaching = words + sorted({*arabizi, *dialect, *others} - chosen)
    probabilities = np.array([[table.get(word, 0) for table in tables] for word in teaching])
    bars = script_bars(teaching)
    probabilities = (probabilities + 1e-12) * (bars == 0)
    in_arabic = np.flatnonzero(bars[:, AR] == 0)
    share = _dialect_share([teaching[row] for row in in_arabic], standard, dialect)
    either = probabilities[in_arabic][:, [AR, ARQ]].max(1)
    probabilities[in_arabic, AR], probabilities[in_arabic, ARQ] = (
        either * (1 - share),
        either * share,
    )
    targets = probabilities / probabilities.sum(1, keepdims=True)
    features = letter_features(teaching)
    importance = np.where(targets.argmax(1) == OTHER, 0.15, 1.0)
    letter_languages = softmax_regression(features, targets, importance, bars, 6.0)
    letter_languages = (np.round(letter_languages * 64) / 64).astype(np.float32)

    size = len(words)
    frequency = probabilities[:size, :OTHER].max(1)
    frequency[in_arabic[in_arabic < size]] = either[in_arabic < size]
    zipf = (np.round(np.log10(frequency + _RARE / 4) * 16) / 16 + 9).astype(np.float32)
    spoken = _mix((0.75, dialect), (0.25, standard))
    candidates = [
        (row, word, spoken.get(word, 0) + _RARE / 4)
        for row, word in enumerate(words)
        if bars[row, AR] == 0
    ]
    keys = dict(zip(map(loose_key, words[::-1]), range(size - 1, -1, -1), strict=True))
    keys = {key: row for key, row in keys.items() if words[row] != key and key}
    keys |= keys_by_sound(words, french, english)
    # A loan's spelling may also be a common Arabic word.
    loans = {
        word: fold([row["original"]])[0]
        for word, row in labels_by_term(assets, "loans").items()
        if standard.get(word, 0) < _COMMON_ARABIC
    }
    vocabulary = StoredVocabulary(
        words,
        zipf,
        np.zeros((size, READINGS), np.float32),
        root_rows(words, french, zipf, analyses, loans),
        np.full(size, -1, np.int32),
        list(keys),
        np.array(list(keys.values()), np.int32),
        written_forms(
            [m.text for name in ALGERIAN for m in corpora[name]]
            + [r["arabic"] for r in labelled.values()] * 2,
            written,
            chosen,
        ),
        "\n".join("\t".join([word, *parts]) for word, parts in analyses.items()),
        letter_languages,
        fit_transliterator(pairs, candidates),
        _speller(assets, corpora, pairs, chosen),
        "\n".join(headwords(assets)),
    )
    by_letters = np.array(list(map(language_tables(vocabulary).vocabulary.guess_chances, words)))
    # A corpus word that no list or label places may be Arabizi or misspelt French: letters tell.
    unplaced = np.array([w in arabizi and w not in labelled and w not in french for w in words])
    probabilities[:size][unplaced, :OTHER] = (frequency[:, None] * by_letters[:, :OTHER])[unplaced]
    abroad = np.array([nearest.get(word, 0) for word in words])
    affinity = _affinity(probabilities[:size], by_letters, bars[:size], abroad)
    return _link_arabizi(replace(vocabulary, affinity=affinity), pairs, unplaced)


def _link_arabizi(
    vocabulary: StoredVocabulary, pairs: Mapping[str, str], unplaced: Array
) -> StoredVocabulary:
    """Give each Arabizi word its Arabic spelling, where that is a word of the vocabulary."""
    rows = vocabulary.rows
    words = list(compress(vocabulary.words, unplaced & (vocabulary.affinity[:, ARQ] > 0.3)))
    spellings = language_tables(vocabulary).transliterator.spellings
    arabic = vocabulary.arabic.copy()
    for word, spelt in ({word: likeliest(spellings(word)) for word in words} | dict(pairs)).items():
        arabic[rows[word]] = rows.get(spelt, -1)
    return replace(vocabulary, arabic=arabic)
