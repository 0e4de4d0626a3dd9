"""The entry points. spaCy imports this for every pipeline, so the rest is imported on use."""

from typing import Any

from spacy.language import Language

from .loading import collector_paused
from .meta import declare_prefix

_COMMON = {"prefix": "", "lang": "auto"}


@Language.factory(
    "arabizi_normalizer",
    default_config={**_COMMON, "spellings": None},
    assigns=["token._.normalized", "token._.arabic", "token._.language"],
)
def make_normalizer(
    nlp: Language, name: str, prefix: str, lang: str, spellings: dict[str, str] | None
) -> Any:
    from .normalizer import ArabiziNormalizer

    declare_prefix(nlp, name, prefix)
    return ArabiziNormalizer(name, prefix, {"lang": lang, "spellings": spellings})


@Language.factory(
    "dalg_stemmer",
    default_config={**_COMMON, "prefixes": [], "suffixes": []},
    assigns=["token._.stem"],
)
def make_stemmer(
    nlp: Language, name: str, prefix: str, lang: str, prefixes: list[str], suffixes: list[str]
) -> Any:
    from .stemmer import DalgStemmer

    declare_prefix(nlp, name, prefix)
    return DalgStemmer(name, prefix, {"lang": lang, "prefixes": prefixes, "suffixes": suffixes})


@Language.factory(
    "negation_scope",
    default_config={**_COMMON, "negation": "clause", "negators": [], "false_negators": []},
    assigns=["token._.negated", "doc.spans"],
)
def make_negation_scope(
    nlp: Language,
    name: str,
    prefix: str,
    lang: str,
    negation: str,
    negators: list[str],
    false_negators: list[str],
) -> Any:
    from .negation import NegationScope
    from .spans import NEGATION_LABEL

    # A label first added inside a memory zone would be freed with it.
    nlp.vocab.strings.add(NEGATION_LABEL, allow_transient=False)  # type: ignore[call-arg]
    settings = {"negation": negation, "negators": negators, "false_negators": false_negators}
    declare_prefix(nlp, name, prefix)
    return NegationScope(name, prefix, {"lang": lang, **settings})


@Language.factory(
    "pmi_lexicon_scorer",
    default_config={
        **_COMMON,
        "domain": None,
        "model": None,
        "lexicon": None,
        "lookup": None,
        "match": "longest",
        "modifiers": True,
        "aggregate": "scaled",
        "silent_ents": False,
        "topics": None,
    },
    assigns=[
        "doc._.intensity",
        "doc._.polarity",
        "doc._.sentiment_evidence",
        "doc._.sentiment_confidence",
        "doc._.sentiment_coverage",
        "doc._.sentiment_topics",
        "span._.intensity",
        "span._.polarity",
        "span._.intensity_toward",
        "span._.polarity_toward",
        "span._.sentiment_evidence",
        "token._.valence",
        "token._.negated",
    ],
    default_score_weights={
        "sentiment_macro_f1": 1.0,
        "sentiment_accuracy": 0.0,
        "sentiment_kendall": 0.0,
        "sentiment_spearman": 0.0,
        "sentiment_coverage": 0.0,
    },
)
def make_scorer(
    nlp: Language,
    name: str,
    prefix: str,
    lang: str,
    domain: str | None,
    model: str | None,
    lexicon: str | dict[str, float] | None,
    lookup: list[str] | None,
    match: str,
    modifiers: bool,
    aggregate: str,
    silent_ents: bool | list[str],
    topics: str | dict[str, list[str]] | None,
) -> Any:
    settings = {
        "domain": domain,
        "lookup": lookup,
        "match": match,
        "modifiers": modifiers,
        "aggregate": aggregate,
    }
    declare_prefix(nlp, name, prefix)
    with collector_paused():
        from .scorer import LexiconScorer

        return LexiconScorer(
            name, prefix, {"lang": lang, **settings}, model, lexicon, silent_ents, topics
        )


@Language.factory(
    "web_so_fallback",
    default_config={
        "prefix": "",
        "backend": "sqlite",
        "location": None,
        "options": {},
        "seeds": "default",
        "formula": "shrunk",
        # None leaves a number to its default, which for some depends on the back end.
        **dict.fromkeys(("window", "timeout", "retries", "cooldown", "rate", "budget", "cache")),
    },
    requires=["doc._.intensity"],
    assigns=[
        "doc._.intensity",
        "doc._.polarity",
        "doc._.sentiment_evidence",
        "doc._.sentiment_confidence",
        "doc._.sentiment_coverage",
    ],
)
def make_fallback(
    nlp: Language,
    name: str,
    prefix: str,
    backend: str,
    location: str | None,
    options: dict[str, Any],
    seeds: str | dict[str, Any],
    formula: str,
    window: int | None,
    timeout: float | None,
    retries: int | None,
    cooldown: float | None,
    rate: float | None,
    budget: int | None,
    cache: str | None,
) -> Any:
    from .fallback import WebFallback

    source = {"backend": backend, "location": location, "options": options, "cache": cache}
    scoring = {"seeds": seeds, "formula": formula, "window": window}
    patience = {"timeout": timeout, "retries": retries, "cooldown": cooldown}
    limits = {"rate": rate, "budget": budget}
    declare_prefix(nlp, name, prefix)
    return WebFallback(name, prefix, {**source, **scoring, **patience, **limits})
