"""What a user sets on a Doc changes its score."""

import pytest


@pytest.mark.parametrize(
    ("text", "token", "negated", "polarity"),
    [
        ("really good", 1, True, "negative"),
        ("not good", 1, False, "positive"),
        ("ma3jebnich", 0, False, "positive"),
        ("fra7t", 0, True, "negative"),
        ("خدمة ممتازة", 1, True, "negative"),
    ],
)
def test_the_scorer_obeys_an_override(nlp, text, token, negated, polarity, results):
    doc = nlp.make_doc(text)
    doc[token]._.negated = negated
    before, doc, after = nlp.pipe([text, doc, text])
    assert (doc._.polarity, doc[token]._.negated) == (polarity, negated)
    assert before._.polarity == after._.polarity != polarity
    doc[token]._.negated = None
    assert results([nlp(doc)]) == results([before])


def test_an_override_survives_a_merge(nlp):
    doc = nlp.make_doc("New York is good")
    doc[3]._.negated = True
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert nlp(doc)._.polarity == "negative"
