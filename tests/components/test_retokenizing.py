"""Merging and splitting tokens changes no score, and moves nothing onto other words."""

import pytest

# The first two tokens are a name. The scope is the last two.
TEXTS = [
    "New York is not clean",
    "Saint Denis est pas propre",
    "عبد الله يقول ليست نظيفة",
    "Bab Ezzouar lmakla machi bnina",
]


def merge(doc, *spans):
    with doc.retokenize() as retokenizer:
        for span in spans:
            retokenizer.merge(span)
    return doc


def split(doc, index, *pieces):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[index], pieces, heads=[(doc[index], 0)] * len(pieces))
    return doc


def scopes(doc):
    return [span.text for span in doc.spans["negation"]]


@pytest.mark.parametrize("text", TEXTS)
def test_a_merge_before_or_after_the_components(nlp, results, everything, text):
    plain, blank, scored = nlp(text), nlp.make_doc(text), nlp(text)
    before, after = nlp(merge(blank, blank[:2])), merge(scored, scored[:2])
    assert results([before]) == results([plain])
    assert scopes(after) == [after.spans["negation"][0].text] == [plain[-2:].text]
    assert everything(after) == everything(before) == everything(nlp(after))


@pytest.mark.parametrize("text", TEXTS)
def test_a_split_before_or_after_the_components(nlp, results, everything, text):
    first = text.split()[0]
    before = nlp(split(nlp.make_doc(text), 0, first[:1], first[1:]))
    after = split(nlp(text), 0, first[:1], first[1:])
    assert (results([before]), scopes(after)) == (results([nlp(text)]), scopes(nlp(text)))
    assert everything(after) == everything(before) == everything(nlp(after))


def test_a_merge_and_a_split_that_keep_the_number_of_tokens(nlp):
    doc = split(nlp("New York is not clean, thankyou"), 6, "thank", "you")
    assert scopes(merge(doc, doc[:2])) == ["not clean"]


def test_a_merged_token_answers_for_all_its_words(nlp):
    doc = nlp("it is not clean")
    valence = doc[2]._.valence + doc[3]._.valence
    token = merge(doc, doc[2:])[2]
    assert (token._.negated, token._.valence, token._.normalized) == (True, valence, "not")


def test_a_word_cut_in_two_counts_once(nlp):
    doc = split(nlp("lovely"), 0, "love", "ly")
    assert [token._.valence for token in doc] == [nlp("lovely")[0]._.valence, 0]


def test_a_merge_that_widens_a_span_is_no_edit(nlp, results):
    doc = nlp("not clean and friendly")
    assert scopes(merge(doc, doc[1:])) == [doc.text]
    assert results([nlp(doc)]) == results([nlp(doc.text)])


def test_merging_and_storing_in_either_order(nlp, everything, store):
    doc = nlp(TEXTS[0])
    copy = store(doc)
    expected = everything(merge(doc, doc[:2]))
    assert everything(store(doc)) == everything(nlp(merge(copy, copy[:2]))) == expected


@pytest.mark.parametrize(("field", "value"), [("normalized", "awful"), ("negated", True)])
@pytest.mark.parametrize("index", [0, 2])
def test_a_value_stays_on_its_word_through_a_merge(nlp, results, field, value, index):
    doc = nlp.make_doc("clean and friendly")
    doc[index]._.set(field, value)
    edited = results([nlp(doc)])
    assert results([nlp(merge(doc, doc[:]))]) == edited
    doc[0]._.set(field, None)
    assert results([nlp(doc)]) == results([nlp(doc.text)]) != edited


def test_a_merged_token_takes_a_word_for_each_of_its_own(nlp):
    doc = nlp.make_doc("vry gd")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:], attrs={"_": {"normalized": "very awful"}})
    assert nlp(doc)._.intensity == nlp("very awful")._.intensity
