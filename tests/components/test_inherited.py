"""Docs that are cut from others, or joined."""

import pytest
from spacy.tokens import Doc

pytestmark = pytest.mark.filterwarnings(r"ignore:\[W101\]")
TEXT = "Awful food. La livraison machi mli7a. Lovely staff."


def piece(span):
    return span.as_doc(copy_user_data=True)


def token_values(tokens):
    fields = "normalized", "arabic", "language", "stem", "negated", "valence"
    return [[token._.get(field) for field in fields] for token in tokens]


def span_values(span):
    evidence = [
        {**item, "start": item["start"] - span.start_char, "end": item["end"] - span.start_char}
        for item in span._.sentiment_evidence
    ]
    return span._.intensity, span._.polarity, span._.intensity_toward, evidence


@pytest.mark.parametrize(("start", "end"), [(0, 3), (3, 8), (6, 7), (8, 11), (0, 11)])
def test_a_piece_has_the_values_of_its_span(nlp, start, end):
    span = nlp(TEXT)[start:end]
    cut = piece(span)
    assert token_values(cut) == token_values(span)
    assert span_values(cut[:]) == span_values(span)
    assert (cut._.intensity, cut._.polarity) == (span._.intensity, span._.polarity)
    assert cut._.sentiment_evidence == cut[:]._.sentiment_evidence != []
    assert span_values(piece(cut.copy()[:1])[:]) == span_values(span[:1])


def test_a_piece_without_user_data_has_no_score(nlp):
    cut = nlp(TEXT)[3:].as_doc()
    assert cut._.intensity is cut[:]._.intensity is cut._.sentiment_evidence is None
    assert not cut.user_data


def test_a_piece_does_not_change_with_its_source(nlp):
    doc = nlp.make_doc(TEXT)
    cut = piece(nlp.get_pipe("arabizi_normalizer")(doc)[3:])
    before = token_values(cut)
    assert nlp(doc)._.intensity is not None
    assert token_values(piece(doc[3:])) != before == token_values(cut)
    assert cut._.intensity is None


def test_a_stored_piece_gives_away_nothing_of_the_rest(nlp, store):
    cut = piece(nlp("Zorblat called. Lovely staff.")[3:])
    assert b"orblat" not in cut.to_bytes()
    assert store(cut)._.intensity in (None, cut._.intensity)


def test_a_piece_is_scored_again_on_its_own_text(nlp, everything):
    whole = nlp("The food was not good at all.")
    whole[0]._.negated = True
    cut = piece(whole[4:5])
    assert cut._.polarity == "negative"
    assert everything(nlp(cut)) == everything(nlp("good "))
    assert piece(cut[:])._.polarity == "positive"


def test_joined_docs_keep_the_values_of_each(nlp, everything):
    first, last = nlp.pipe(["Lovely staff.", "The food was not good."])
    joined = Doc.from_docs([first, nlp.make_doc("Awful"), last])
    for own, doc in (joined[:3], first), (joined[4:], last):
        assert token_values(own) == token_values(doc)
        assert span_values(own) == span_values(doc[:])
    assert joined._.intensity is joined[2:5]._.intensity is joined[3:4]._.intensity is None
    assert piece(joined[4:])._.intensity == last._.intensity
    assert everything(nlp(joined)) == everything(nlp(joined.text))


def test_what_was_cut_off_does_not_speak_for_the_text_in_its_place(nlp, everything):
    whole = nlp("Fine. Awful food and worse.")
    whole[2]._.normalized = "terrible"
    joined = Doc.from_docs([piece(whole[:2]), nlp.make_doc("Great food")])
    assert joined._.intensity is joined[2:]._.intensity is None
    assert joined[2]._.normalized == ""
    assert everything(nlp(joined)) == everything(nlp(joined.text))


def test_a_correction_goes_with_its_token(nlp):
    doc = nlp("Well. The soup was zorb")
    doc[5]._.normalized = "awful"
    for moved in piece(doc[2:]), Doc.from_docs([nlp("Well."), doc]):
        assert moved[-1]._.normalized == "awful"
        assert nlp(moved)._.polarity == "negative"
