"""Priors that depend on composition: phrases, and words that hold a negation."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import ANY, AR, ARQ, EN, FR, LANGUAGES, is_arabic_script
from spacy_sentilex.engine.pipeline import Engine
from spacy_sentilex.engine.records import STRONG_VALENCE
from spacy_sentilex.engine.scoring.evidence import features_of
from spacy_sentilex.engine.tags import DEGREE, MODAL, NEGATION
from spacy_sentilex.engine.text.normalize import fold, fold_term
from spacy_sentilex.engine.text.segment import segment
from spacy_sentilex.engine.words.cues import cue_terms, word_classes

from ..assets import Assets
from . import encoders
from .labels import labels_by_term, read_labels
from .message import Message
from .ratings import SILENT, Prior, Priors, Ratings, blend, distil

_FILES = {
    EN: "phrases-english",
    FR: "phrases-french",
    AR: "phrases-arabic",
    ARQ: "phrases-algerian",
}
# A phrase needs an entry only if it differs this much from the sum of its words.
_LEAST_DIFFERENCE = 0.3
_LEAST_USES, _LEAST_OPPOSITE_USES = 5, 2
_FUNCTION_WORD_ZIPF = 6.1


def composed(engine: Engine, terms: Sequence[str]) -> tuple[Array, Array]:
    """Each term's raw score from its words, and whether a modifier has a part in it."""
    analyses = list(map(engine.analyse, terms))
    found = list(map(features_of, analyses))
    raw = [sum(own.contribution for own in features) for features in found]
    modified = [
        any(
            abs(own.contribution) > 0.4
            and any(t.kind in (NEGATION, DEGREE, MODAL) for t in context.tags)
            for own, context in zip(features, analysis.contexts, strict=True)
        )
        for features, analysis in zip(found, analyses, strict=True)
    ]
    return np.array(raw), np.array(modified)


def _hides_degree(engine: Engine, phrase: str, valence: float) -> bool:
    """Whether the phrase is a loaded word with an intensifier, which must be left to the rules."""
    analysis = engine.analyse(phrase)
    graded = zip(analysis.terms, analysis.contexts, strict=True)
    return any(
        term.strong
        and term.valence * valence > 0
        and not context.negated
        and (tag := context.find(DEGREE)) is not None
        and tag.scale_positive > 1
        for term, context in graded
    )


def _holds_marker(engine: Engine, phrase: str) -> bool:
    """Whether a neutral phrase would hide a word that the rules need: the `trop` of `bien trop`."""
    words = engine.analyse(phrase).words
    return words[-1].cue.role == "excess" or "so" in (words[0].classes or ())


def _frequent_pairs(messages: Sequence[Message], priors: Priors, engine: Engine) -> list[str]:
    """English word pairs that carry sentiment and are common, or less common but pull both ways."""
    forms = fold(segment([message.text for message in messages]))
    cues = {term for term, _, _ in cue_terms()}
    valences = {
        word: prior.valence
        for (word, language), prior in priors.items()
        if language == EN
        and not prior.silent
        and word not in cues
        and "comparative" not in word_classes().get(word, ())
        and word.isalpha()
        and engine.vocabulary.frequency(word) < _FUNCTION_WORD_ZIPF
    }
    counts = Counter(
        pair for pair in pairwise(forms) if pair[0] in valences and pair[1] in valences
    )
    return [
        f"{a} {b}"
        for (a, b), count in counts.items()
        if max(abs(valences[a]), abs(valences[b])) >= STRONG_VALENCE
        and count >= (_LEAST_OPPOSITE_USES if valences[a] * valences[b] < -0.5 else _LEAST_USES)
    ]


def phrase_priors(
    assets: Assets,
    priors: Priors,
    engines: Mapping[int, Engine],
    english: Sequence[Message],
    cache: Path,
) -> Priors:
    """`engines` read each language with the words' priors alone."""
    found: Priors = {}
    for language, name in _FILES.items():
        idioms = {
            fold_term(row["term"]): row
            for row in read_labels(assets, "idioms")
            if row["language"] == LANGUAGES[language]
        }
        ratings = Ratings().add_labels(idioms | labels_by_term(assets, name), 1)
        found |= {
            (word, AR if is_arabic_script(word) else language): Prior(float(row["valence"]), 1.0)
            for word, row in idioms.items()
            if " " not in word and float(row["valence"])
        }
        terms = [term for term in ratings.weights if " " in term]
        valence = ratings.of(terms)[0]
        opinion = np.array([ratings.kinds[term] == "o" for term in terms], float)
        if language == EN:
            terms = list(dict.fromkeys(terms + _frequent_pairs(english, priors, engines[EN])))
        by_words, modified = composed(engines[language], terms)
        if language == EN:
            distilled = distil(terms, encoders.encode(encoders.ENGLISH, terms, cache), ratings)
            valence, opinion = (
                blend(terms, ratings, [distilled[:, 0], by_words]),
                distilled[:, 1].clip(0, 1),
            )
        # An entry would hide its negator or degree word, so the rules keep what they get right.
        needed = np.where(
            modified, valence * by_words < 0.8, np.abs(valence - by_words) > _LEAST_DIFFERENCE
        )
        for term, value, chance, keep in zip(
            terms, valence.tolist(), opinion.tolist(), needed, strict=True
        ):
            rated = term in ratings.weights
            if rated and ratings.sums[term] == 0:
                if not _holds_marker(engines[language], term):
                    found[term, language] = SILENT
            elif keep and not _hides_degree(engines[language], term, value):
                found[term, language] = Prior(value, chance, rated)
    return found


def quiet_cues(priors: Priors, engine: Engine) -> None:
    """A cue acts on other words. It keeps a valence only if it is a sentiment word too: "super"."""
    cues = engine.cues
    for term, language, group in cue_terms():
        role = cues.groups[group].role
        key = term, AR if is_arabic_script(term) else language
        if (" " in term and role != "negator") or language == ANY or group == "plain":
            continue
        if role in ("reported", "rival", "remedy", "denial", "unreal", "preposition"):
            continue  # these are words in their own right
        prior = priors.get(key, SILENT)
        if cues.groups[group].negates and role != "weak-closer":
            priors[key] = Prior(min(max(prior.valence, -0.6), -0.3), 0.65)
        elif abs(prior.valence) < 1.8 or role == "modal":
            priors[key] = SILENT if role == "title" and prior.silent else Prior(0.0, 0.0)


def negation_priors(assets: Assets, priors: Priors, engine: Engine) -> dict[tuple[str, int], float]:
    """What negating a word adds, beyond reversing it. Negated forms lose their own entries.

    Such a form is then read through its stem, which reports the negation.
    """
    extra = {}
    cues = {term for term, _, _ in cue_terms()} | engine.cues.glued_false_negators
    vocabulary = engine.vocabulary
    for (word, language), prior in list(priors.items()):
        if (
            language in (AR, ARQ)
            and word not in cues
            and " " not in word
            and word in vocabulary.rows
        ):
            arabic = word if language == AR else engine.transliterator.spell(word)
            if not arabic or arabic in cues:
                continue
            analysis = engine.stemmer.analyse(arabic, ARQ)
            key = next(
                (
                    k
                    for k in ((analysis.base, AR), (analysis.stem, AR))
                    if k in priors and k[0] != arabic
                ),
                None,
            )
            # مغشوش only looks negated: reversing its stem would contradict its rating.
            if (
                analysis.negated
                and key
                and not (
                    abs(priors[key].valence) > 0.8 and priors[key].valence * prior.valence > 0.5
                )
            ):
                del priors[word, language]
                if abs(priors[key].valence) < STRONG_VALENCE <= abs(prior.valence):
                    extra[key] = prior.valence
    for row in read_labels(assets, "when-negated"):
        (word,) = fold([row["term"]])
        key = word, AR if is_arabic_script(word) else LANGUAGES.index(row["language"])
        prior = priors.setdefault(key, Prior(0.0, 0.0)) if " " not in row["term"] else SILENT
        if abs(prior.valence) < STRONG_VALENCE + 0.6 and not prior.silent and word not in cues:
            extra[key] = float(row["valence"])
    arabizi = [word for word, language in priors if language == ARQ and " " not in word]
    for word, arabic in zip(arabizi, map(engine.transliterator.spell, arabizi), strict=True):
        if (arabic, AR) in extra:
            extra[word, ARQ] = extra[arabic, AR]
    return extra
