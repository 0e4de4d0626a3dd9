"""No person's name, handle or number is in the model that ships."""

import re

import pytest

from scripts.assets import Assets
from scripts.model.labels import labels_by_term
from spacy_sentilex.engine.settings import DOMAINS
from spacy_sentilex.engine.words.lexicon import PAIR_JOINER

STATED_MARK = re.compile(r"\d\d[.,]5/20")
# Names of people and places that are ordinary words too.
ALSO_WORDS = {"علاوه", "مغنيه", "شبل", "حاسي", "الصفصاف", "الخروب", "minou"}


def personal(terms):
    """The terms with an @, or with a word of five digits or more."""
    return [
        term
        for term in filter(re.compile(r"@|(?:\d[^\d ]*){5}").search, terms)
        if not STATED_MARK.fullmatch(term)
    ]


@pytest.fixture(scope="module", params=DOMAINS)
def lexicon(scorer, request):
    return scorer.model.lexicon.in_domain(request.param)


def test_no_entry_or_pair_holds_a_handle_or_a_long_number(lexicon):
    assert len(lexicon.pairs) > 0
    assert personal([*lexicon.entries.terms, *lexicon.pairs.names]) == []


def test_no_word_of_the_vocabulary_does(scorer):
    vocabulary = scorer.model.vocabulary
    assert personal([*vocabulary.words, *vocabulary.variant_keys]) == []


def test_the_names_in_customers_comments_have_no_weight(lexicon, root):
    names = set(labels_by_term(Assets(root), "names-in-feedback")) - {*lexicon.names, *ALSO_WORDS}
    entries = zip(lexicon.entries.terms, lexicon.entries.weights.any(1), strict=True)
    assert sorted({term for term, weighs in entries if weighs and term in names}) == []
    assert [pair for pair in lexicon.pairs.names if names & set(pair.split(PAIR_JOINER))] == []
