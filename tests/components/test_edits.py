"""What a user sets on a Doc changes its score."""

import pytest
from spacy.tokens import Span

from spacy_sentilex import SentilexError

# A text, the token, its attribute, the value, and the polarity that this brings about.
EDITS = [
    ("the soup was lovely", 3, "normalized", "disgusting", "negative"),
    ("the soup is nvvr tasty", 3, "normalized", "never", "negative"),
    ("the soup gets 0", 3, "normalized", "awful", "negative"),
    ("the awful soup", 1, "normalized", "", "neutral"),
    ("un accueil charmant", 2, "normalized", "Détestable", "negative"),
    ("الغرفة رائعة", 1, "normalized", "قذرة", "negative"),
    ("lmakla bnina", 1, "normalized", "khayba", "negative"),
    ("lmakla bnina", 1, "arabic", "خايبة", "negative"),
    ("khedma khayba", 1, "arabic", "رائعة", "positive"),
    ("the soup was lovely", 3, "stem", "disgust", "negative"),
    ("un accueil charmant", 2, "stem", "horrible", "negative"),
    ("الغرفة رائعة", 1, "stem", "قذر", "negative"),
    ("lmakla bnina", 1, "stem", "khayeb", "negative"),
    ("ma3jebnich", 0, "stem", "horrible", "positive"),
    ("the pain", 1, "language", "fr", "neutral"),
    ("je mange le pain", 3, "language", "en", "negative"),
    ("the awful soup", 1, "language", "", "neutral"),
    ("really good", 1, "negated", True, "negative"),
    ("not good", 1, "negated", False, "positive"),
    ("pas propre", 1, "negated", False, "positive"),
    ("خدمة ممتازة", 1, "negated", True, "negative"),
    ("ma3jebnich", 0, "negated", False, "positive"),
    ("fra7t", 0, "negated", True, "negative"),
]
# A negated text, and the same praise with no negation. The praise is the last token.
PRAISE = [
    ("the room is not clean", "the room is clean"),
    ("la chambre est pas propre", "la chambre est propre"),
    ("الغرفة ليست نظيفة", "الغرفة نظيفة"),
    ("lmakla machi bnina", "lmakla bnina"),
]


def run(nlp, text, edit, after):
    """Run the pipeline with `edit` made after this many components. After all, run it again."""
    doc, components = nlp.make_doc(text), [component for _, component in nlp.pipeline]
    for component in components[:after]:
        doc = component(doc)
    edit(doc)
    for component in components[after:] or components:
        doc = component(doc)
    return doc


def scopes(doc):
    return [span.text for span in doc.spans["negation"]]


@pytest.mark.parametrize(("text", "index", "field", "value", "polarity"), EDITS)
def test_a_value_changes_the_score_whenever_it_is_set(
    nlp, everything, text, index, field, value, polarity
):
    plain = everything(nlp(text))
    docs = [run(nlp, text, lambda doc: doc[index]._.set(field, value), n) for n in range(5)]
    assert nlp(text)._.polarity != polarity
    for doc in docs:
        assert (doc._.polarity, doc[index]._.get(field)) == (polarity, value)
        assert everything(doc) == everything(docs[0]) == everything(nlp(doc))
    for doc in docs:
        doc[index]._.set(field, None)
        assert everything(nlp(doc)) == plain


@pytest.mark.parametrize(("text", "index", "field", "value", "polarity"), EDITS[::4])
def test_the_scorer_alone_follows_a_value(pipeline, nlp, text, index, field, value, polarity):
    doc = nlp.make_doc(text)
    doc[index]._.set(field, value)
    before, doc, after = pipeline().pipe([text, doc, text])
    assert before._.polarity == after._.polarity != doc._.polarity == polarity


def test_a_later_component_reads_what_was_set(nlp):
    doc = nlp.make_doc("zz السيارات clean")
    doc[0]._.normalized, doc[1]._.normalized = "never", "الشوارع"
    for name in nlp.pipe_names[:3]:
        doc = nlp.get_pipe(name)(doc)
    assert (doc[1]._.stem, doc[1]._.negated) == ("شارع", True)


def test_a_stored_score_stands_until_the_scorer_runs_again(nlp, results, store):
    doc = store(nlp("lovely"))
    before = results([doc])
    doc[0]._.normalized = "awful"
    for name in nlp.pipe_names[:3]:
        doc = nlp.get_pipe(name)(doc)
    assert results([doc]) == before
    assert doc[:]._.intensity == doc._.intensity


def test_a_stage_that_follows_an_edit_takes_the_score_along(nlp):
    doc = nlp("it is not good")
    doc[3]._.negated = False
    doc = nlp.get_pipe("negation_scope")(doc)
    assert not doc.spans["negation"] and doc._.polarity == doc[:]._.polarity == "positive"


def test_stages_that_were_added_after_the_scorer_do_their_work(pipeline, everything):
    spellings, negation = {"spellings": {"zzq": "awful"}}, {"negation": "off"}
    late = pipeline()
    late.add_pipe("arabizi_normalizer", config=spellings)
    late.add_pipe("negation_scope", config=negation)
    usual = pipeline(arabizi_normalizer=spellings, negation_scope=negation)
    assert everything(late("not good zzq")) == everything(usual("not good zzq"))
    assert late("not good zzq")[2]._.normalized == "awful"


@pytest.mark.parametrize("value", ["déteste", "je déteste", "j'abhorre"])
def test_a_value_reaches_the_word_after_an_elision(nlp, value):
    doc = nlp("j'aime ce film")
    doc[0]._.normalized = value
    assert "aime" not in [item["term"] for item in nlp(doc)._.sentiment_evidence]
    assert doc._.polarity == "negative"


def test_an_elided_word_that_is_set_to_itself_counts_once(nlp):
    doc = nlp("l'horreur")
    before, doc[0]._.normalized = doc._.intensity, "l'horreur"
    assert nlp(doc)._.intensity == before


def test_a_given_word_counts_in_a_text_of_another_language(nlp):
    doc = nlp("el servicio es muy malo")
    doc[4]._.normalized = "awful"
    assert nlp(doc)._.polarity == "negative"


def test_a_valence_cannot_be_set(nlp):
    with pytest.raises(SentilexError, match="`lexicon`"):
        nlp("lovely")[0]._.valence = -5


@pytest.mark.parametrize("field", ["normalized", "language", "negated"])
def test_setting_what_is_there_changes_no_polarity(nlp, texts, field):
    for doc in nlp.pipe(texts):
        before = doc._.polarity
        for token in doc:
            token._.set(field, token._.get(field))
        assert nlp(doc)._.polarity == before, doc.text


@pytest.mark.parametrize("text", ["it isn't good", "pas propre", "ليست نظيفة", "machi bnina"])
def test_stems_from_a_lemmatizer_leave_negators_negating(nlp, text):
    doc = nlp(text)
    for token in doc:
        token._.stem = token._.stem
    assert nlp(doc)._.polarity == "negative"


@pytest.mark.parametrize(
    ("field", "value"), [("language", "de"), ("stem", 3), ("normalized", "waste of time")]
)
def test_a_value_that_cannot_be_followed_is_refused(nlp, field, value):
    with pytest.raises(SentilexError, match=field):
        nlp("wot")[0]._.set(field, value)


@pytest.mark.parametrize("after", [3, 4])
@pytest.mark.parametrize("clear", [lambda spans: spans.pop("negation"), None], ids=["key", "list"])
@pytest.mark.parametrize(("text", "_"), PRAISE)
def test_clearing_the_spans_lifts_the_negation(nlp, everything, text, _, clear, after):
    doc = run(nlp, text, lambda d: clear(d.spans) if clear else d.spans.update(negation=[]), after)
    for _ in range(2):
        assert (doc._.polarity, doc[-1]._.negated, scopes(doc)) == ("positive", False, [])
        doc = nlp(doc)
    plain = nlp(text)
    doc.spans["negation"] = [doc[span.start : span.end] for span in plain.spans["negation"]]
    assert everything(nlp(doc)) == everything(plain)


@pytest.mark.parametrize("after", range(5))
@pytest.mark.parametrize(("_", "text"), PRAISE)
def test_an_added_span_negates(nlp, everything, _, text, after):
    doc = run(nlp, text, lambda doc: doc.spans.setdefault("negation").append(doc[-1:]), after)
    for _ in range(2):
        assert (doc._.polarity, doc[-1]._.negated) == ("negative", True)
        assert scopes(doc)[0].endswith(doc[-1].text)
        doc = nlp(doc)
    doc.spans["negation"] = []
    assert everything(nlp(doc)) == everything(nlp(text))


@pytest.mark.parametrize("index", [0, 1, -1])
def test_one_span_of_two_is_deleted(nlp, index):
    doc, expected = nlp("not clean, never friendly"), ["not clean", "never friendly"]
    del doc.spans["negation"][index], expected[index]
    assert scopes(nlp(doc)) == expected
    assert [token.text for token in doc if token._.negated] == expected[0].split()[1:]


def test_a_span_is_narrowed_or_widened_and_put_back(nlp, everything):
    for text, end in (("not clean or friendly", 2), ("not clean and friendly", 4)):
        doc = nlp(text)
        first = doc.spans["negation"][0]
        doc.spans["negation"] = [doc[:end]]
        for _ in range(2):
            assert (scopes(nlp(doc)), doc[3]._.negated) == ([doc[:end].text], end == 4)
        doc.spans["negation"] = [first]
        assert everything(nlp(doc)) == everything(nlp(text))


def test_an_added_span_that_met_another_is_cleared_with_it(nlp):
    doc = nlp("not clean and friendly")
    doc.spans["negation"].append(doc[1:])
    assert scopes(nlp(doc)) == [doc.text]
    doc.spans["negation"] = []
    assert (scopes(nlp(doc)), doc._.polarity) == ([], "positive")


def test_a_token_wins_over_a_span(nlp):
    doc = nlp("clean , friendly")
    doc.spans["negation"].append(doc[:])
    doc[2]._.negated = False
    negated = {item["term"]: item["negated"] for item in nlp(doc)._.sentiment_evidence}
    assert (negated["clean"], negated["friendly"]) == (True, False)


def test_an_earlier_runs_spans_are_not_the_users(nlp):
    doc = nlp.make_doc("clean")
    doc.spans["negation"] = [Span(doc, 0, 1, "NEGATION")]
    assert (nlp(doc)._.polarity, scopes(doc)) == ("positive", [])


def test_edits_are_stored_with_the_doc(nlp, everything, store):
    doc = nlp("not clean, friendly, tasty, zz")
    doc.spans["negation"] = [doc[3:4]]
    doc[5]._.negated, doc[7]._.normalized = True, "awful"
    waiting = store(doc)
    expected = everything(nlp(doc))
    assert expected["scopes"] == ["friendly", "tasty"]
    assert everything(store(doc)) == everything(nlp(store(doc))) == expected
    assert everything(nlp(waiting)) == expected


def test_a_value_for_half_of_a_contraction_keeps_its_negation(pipeline):
    nlp = pipeline(stages=True, host="en")
    doc = nlp("It isn't good")
    doc[1]._.normalized = "is"
    assert nlp(doc)._.polarity == "negative"


def test_a_stage_keeps_the_users_label(nlp):
    doc = nlp("the soup was lovely")
    doc._.polarity, doc[1]._.normalized = "negative", "stew"
    assert nlp.get_pipe("negation_scope")(doc)._.polarity == "negative"
