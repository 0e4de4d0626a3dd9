"""Which entry answers for a word."""

import pytest

import spacy_sentilex


@pytest.mark.parametrize(
    ("step", "text", "term"),
    [
        ("variant", "cheapp", "cheap"),
        ("transliteration", "mli7", "مليح"),
        ("stem", "والمليح", "مليح"),
        ("split", "verygoodfood", "good"),
    ],
)
def test_each_lookup_step_answers_only_when_in_the_chain(small, step, text, term):
    ((item,),) = small(lookup=("word", step)).score([text], evidence=True).evidence
    assert (item["source"], item["term"]) == (step, term)
    without = small(lookup=("word",)).score([text], evidence=True)
    assert (without.evidence, without.coverage[0], without.intensity[0]) == ([[]], 0, 0.5)


@pytest.mark.parametrize("word", ["incompétence", "amabilité"])
def test_an_elision_may_lose_its_apostrophe(scorer, word):
    (evidence,) = scorer.score([f"Je retiens surtout l{word} du vendeur"], evidence=True).evidence
    assert word in [item["term"] for item in evidence]


@pytest.mark.parametrize(
    ("word", "term"),
    [
        ("lconnexion", "connexion"),
        ("ndemandi", "demander"),
        ("الlivraison", "livraison"),
        ("lproblème", "problème"),
        ("ميرسي", "merci"),
        ("برافو", "bravo"),
        ("كاتاستروف", "catastrophe"),
    ],
)
def test_borrowed_words_reach_their_entry(word, term, pipeline, tmp_path):
    (tmp_path / "one.tsv").write_text(f"{term}\t3\n", encoding="utf-8")
    nlp = pipeline(pmi_lexicon_scorer={"model": str(tmp_path / "one.tsv"), "lang": "arq"})
    assert [item["term"] for item in nlp(word)._.sentiment_evidence] == [term]


@pytest.mark.parametrize(
    "word",
    ["مكتب", "حبوب", "مشمش", "فراش", "شركة", "شباك", "حليب", "machine", "7lib", "therapist"],
)
def test_a_word_borrows_no_unrelated_sentiment(scorer, word):
    assert scorer.score([word]).polarity[0] == "neutral"


@pytest.mark.parametrize("phrase", ["لا يطاق", "لا يفتح ابدا", "غير صالح"])
def test_an_arabic_phrase_is_found_without_its_first_space(small_lexicon, phrase):
    scorer = spacy_sentilex.load(small_lexicon, lexicon={phrase: -4})
    assert scorer(phrase.replace(" ", "", 1)).raw == scorer(phrase).raw < 0


def test_a_users_false_negator_negates_nothing_without_its_space(small):
    assert small()("مامليحش").raw < 0
    assert small(false_negators=("ما مليحش",))("مامليحش").raw > 0
