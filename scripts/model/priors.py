"""The valence of each word before any fitting on messages: ratings, PMI and encoders together."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import ANY, AR, ARQ, EN, FR, is_arabic_script
from spacy_sentilex.engine.text.normalize import SYMBOL, fold_terms, kind_of
from spacy_sentilex.engine.words.stem import Stemmer
from spacy_sentilex.model.parts import StoredVocabulary
from spacy_sentilex.model.tables import language_tables

from ..assets import Assets
from . import encoders, rated_lexicons
from .labels import labels_by_term, read_labels
from .message import Message
from .ratings import SILENT, Prior, Priors, Ratings, blend, by_letters, corpus_pmi, distil
from .vocabulary import LIST_SIZES, listed_frequencies

_CORRECTION_WEIGHT = 12
_ENCODED_ARABIC = 50_000
_LEAST_AFFINITY = 0.08


def _lookup(terms: Sequence[str], valences: Mapping[str, float]) -> Array:
    return np.array([valences.get(term, 0.0) for term in terms])


def _priors(
    terms: Sequence[str], ratings: Ratings, valence: Array, distilled: Array
) -> dict[str, Prior]:
    priors = {}
    for term, value, (_, opinion, name) in zip(
        terms, valence.tolist(), distilled.tolist(), strict=True
    ):
        kind, rated = ratings.kinds.get(term), term in ratings.weights
        if kind == "n" or (name > 0.4 and not (rated and (kind or abs(value) > 1))):
            priors[term] = SILENT
        else:
            chance = min(max(opinion, 0), 1)
            priors[term] = Prior(value, (chance + 2 * (kind == "o")) / 3 if kind else chance, rated)
    return priors


class PriorBuilder:
    def __init__(
        self,
        assets: Assets,
        vocabulary: StoredVocabulary,
        labelled: Mapping[str, list[Message]],
        cache: Path,
    ) -> None:
        """`labelled` has the messages to count PMI on, by the name of their group."""
        self._assets, self._vocabulary, self._labelled, self._cache = (
            assets,
            vocabulary,
            labelled,
            cache,
        )
        tables = language_tables(vocabulary)
        self._stemmer = Stemmer(tables.vocabulary, tables.analyses)
        self._arabizi = labels_by_term(assets, "arabizi")
        self._latin = labels_by_term(assets, "words-algerian-latin-script")

    def _words(self, language: int, ratings: Ratings) -> list[str]:
        vocabulary = self._vocabulary
        likely = (vocabulary.affinity[:, language] >= _LEAST_AFFINITY).tolist()
        words = [word for word, chosen in zip(vocabulary.words, likely, strict=True) if chosen]
        return list(dict.fromkeys([*words, *(w for w in ratings.weights if w.isalpha())]))

    def _corrected(self, ratings: Ratings, code: str) -> Ratings:
        rows = [row for row in read_labels(self._assets, "corrections") if row["language"] == code]
        terms = fold_terms([row["term"] for row in rows])
        return ratings.add_labels(dict(zip(terms, rows, strict=True)), _CORRECTION_WEIGHT)

    def _pmi(self, terms: Sequence[str], *groups: str) -> list[Array]:
        return [corpus_pmi(terms, self._labelled[group]) for group in groups]

    def _european(
        self,
        language: int,
        encoder: str,
        ratings: Ratings,
        lists: Sequence[Mapping[str, float]],
        *groups: str,
    ) -> dict[str, Prior]:
        words = [
            word
            for word in self._words(language, ratings)
            if word in ratings.weights
            or word not in self._arabizi
            or self._arabizi[word]["language"] != "arq"
        ]
        distilled = distil(words, encoders.encode(encoder, words, self._cache), ratings)
        clues = [distilled[:, 0], by_letters(words, ratings), *self._pmi(words, *groups)]
        valence = blend(words, ratings, [*clues, *(_lookup(words, listed) for listed in lists)])
        return _priors(words, ratings, valence, distilled)

    def english(self) -> dict[str, Prior]:
        assets = self._assets
        ratings = self._corrected(
            Ratings().add_labels(labels_by_term(assets, "words-english"), 1), "en"
        )
        ratings.add(rated_lexicons.vader(assets), 0.3).add(
            rated_lexicons.afinn(assets, "en-165"), 0.1
        )
        lists = (
            rated_lexicons.bing_liu(assets),
            rated_lexicons.sentiwordnet(assets),
            rated_lexicons.pattern(assets, "en"),
        )
        return self._european(EN, encoders.ENGLISH, ratings, lists, "sentiment140", "english")

    def french(self) -> dict[str, Prior]:
        assets, vocabulary = self._assets, self._vocabulary
        ratings = self._corrected(
            Ratings().add_labels(labels_by_term(assets, "words-french"), 1), "fr"
        )
        ratings.add(rated_lexicons.afinn(assets, "fr-165"), 0.2)
        misspelt = [
            w
            for w, row in self._arabizi.items()
            if row["language"] == "fr" and w not in ratings.weights
        ]
        ratings.add_labels(
            {word: self._latin[word] for word in misspelt if word in self._latin}, 0.7
        )
        lists = [rated_lexicons.pattern(assets, "fr"), rated_lexicons.umigon(assets)]
        priors = self._european(FR, encoders.MULTILINGUAL, ratings, lists, "french", "algerian")
        # The encoder knows `déçu` better than `decu`.
        for word in list(priors):
            twin = (
                vocabulary.words[vocabulary.plain[vocabulary.rows[word]]]
                if word in vocabulary.rows
                else word
            )
            priors[word] = priors.get(twin, priors[word])
        return priors

    def _arabizi_ratings(self) -> Ratings:
        spelt = {word: row for word, row in self._arabizi.items() if row["arabic"]}
        rows, affinity = self._vocabulary.rows, self._vocabulary.affinity
        likely = {
            w: row for w, row in self._latin.items() if w in rows and affinity[rows[w], ARQ] > 0.5
        }
        return Ratings().add_labels(spelt, 0.6).add_labels(likely, 0.4)

    def _arabic_spelling(self, word: str) -> str | None:
        vocabulary = self._vocabulary
        link = vocabulary.arabic[vocabulary.rows[word]] if word in vocabulary.rows else -1
        return vocabulary.words[link] if link >= 0 else None

    def arabic(self) -> dict[str, Prior]:
        """Rated words, and frequent ones that the encoder knows and that have no rated stem."""
        ratings = Ratings()
        files = {
            "general-arabic": 0.7,
            "algerian-arabic-script": 0.9,
            "algerian-more": 0.9,
            "arabic-fine": 1.0,
        }
        for name, share in files.items():
            ratings.add_labels(labels_by_term(self._assets, f"words-{name}"), share)
        arabizi = self._arabizi_ratings()
        self._corrected(ratings, "ar")
        for word, total in arabizi.weights.items():
            if spelling := self._arabic_spelling(word):
                ratings.add({spelling: arabizi.sums[word] / total}, 0.25)
        _, written = listed_frequencies("ar", min(_ENCODED_ARABIC, LIST_SIZES["ar"]))
        stemmer = self._stemmer
        words = [
            w
            for w in dict.fromkeys([*ratings.weights, *written])
            if is_arabic_script(w) and " " not in w
        ]
        stems = [stemmer.analyse(word, ARQ) for word in words]
        valence, weight = ratings.of(words)
        sums: dict[str, float] = defaultdict(float)
        counts: Counter[str] = Counter()
        rated_stems = [
            (a.stem, v) if w > 0 and not a.negated else ("", 0)
            for a, v, w in zip(stems, valence, weight, strict=True)
        ]
        for stem, value in rated_stems:
            sums[stem] += value
            counts[stem] += 1
        # The mean rating of the other words with the same stem.
        family = np.array(
            [
                (sums[a.stem] - value) / (counts[a.stem] - bool(stem) + 0.5) * (not a.negated)
                for a, (stem, value) in zip(stems, rated_stems, strict=True)
            ]
        )
        encoded = [row for row, word in enumerate(words) if word in written]
        distilled = np.zeros((len(words), 3))
        distilled[:, 1] = np.abs(valence) > 2.4
        vectors = encoders.encode(
            encoders.MULTILINGUAL, [written[words[row]] for row in encoded], self._cache
        )
        distilled[encoded] = distil([words[row] for row in encoded], vectors, ratings)
        clues = [
            distilled[:, 0],
            family,
            by_letters(words, ratings),
            *self._pmi(words, "algerian", "arabic", "motazsaad"),
        ]
        priors = _priors(words, ratings, blend(words, ratings, clues), distilled)
        return {
            word: priors[word]
            for word, analysis in zip(words, stems, strict=True)
            if word in ratings.weights
            or priors[word].silent
            or analysis.stem == word
            or not (analysis.base in ratings.weights or analysis.stem in ratings.weights)
        }

    def arabizi(self, arabic: Mapping[str, Prior]) -> dict[str, Prior]:
        ratings, priors = self._arabizi_ratings(), {}
        for word, weight in ratings.weights.items():
            own = ratings.sums[word] / weight
            twin = arabic.get(self._arabic_spelling(word) or "", Prior(own, float(abs(own) > 2.4)))
            if twin.silent and abs(own) < 1:
                priors[word] = SILENT
            else:
                priors[word] = Prior(
                    (weight * own + 3 * twin.valence) / (weight + 3), twin.opinionated
                )
        return priors

    def symbols(self) -> dict[str, Prior]:
        ratings = Ratings().add_labels(labels_by_term(self._assets, "emoji"), 1)
        for listed in (
            rated_lexicons.vader(self._assets),
            rated_lexicons.afinn(self._assets, "emoticon-8"),
        ):
            ratings.add({term: v for term, v in listed.items() if kind_of(term) == SYMBOL}, 0.3)
        terms = [term for term in ratings.weights if " " not in term and kind_of(term) == SYMBOL]
        valences = ratings.of(terms)[0].tolist()
        return {
            t: Prior(v, float(ratings.kinds.get(t, "o") == "o"))
            for t, v in zip(terms, valences, strict=True)
        }

    def words(self) -> Priors:
        arabic = self.arabic()
        found = {
            EN: self.english(),
            FR: self.french(),
            AR: arabic,
            ARQ: self.arabizi(arabic),
            ANY: self.symbols(),
        }
        priors = {
            (word, language): prior
            for language, words in found.items()
            for word, prior in words.items()
        }
        vocabulary = self._vocabulary
        for word, row in labels_by_term(self._assets, "loans").items():
            original = vocabulary.words[vocabulary.plain[vocabulary.rows.get(word, 0)]]
            prior = priors.get((original, EN if row["language"] == "en" else FR))
            if prior and word in vocabulary.rows:
                priors[word, AR] = prior
        return priors
