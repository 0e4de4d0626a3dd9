"""In the tiny model a 👍 is praise in `general`, and nothing in `feedback`."""

import pickle

import pytest
import spacy

import spacy_sentilex
from spacy_sentilex.errors import SentilexError
from spacy_sentilex.fitting.adapt import fit

SCORER = "pmi_lexicon_scorer"
THUMB = {None: "positive", "general": "positive", "feedback": "neutral"}
LACKS = r"no domain 'feedback'; it was made for 'general'"


def with_scorer(**config):
    nlp = spacy.blank("xx")
    nlp.add_pipe(SCORER, config={name: value for name, value in config.items() if value})
    return nlp


@pytest.mark.parametrize("domain", THUMB)
def test_a_scorer_keeps_its_domain(two_domains, tmp_path, domain):
    scorer = spacy_sentilex.load(two_domains, domain=domain)
    scorer.save(tmp_path / "model")
    for copy in (
        scorer,
        spacy_sentilex.load(tmp_path / "model"),
        pickle.loads(pickle.dumps(scorer)),
    ):
        assert copy("👍").polarity == THUMB[domain]
    for other in ("general", "feedback"):
        assert spacy_sentilex.load(tmp_path / "model", domain=other)("👍").polarity == THUMB[other]


@pytest.mark.parametrize("domain", THUMB)
def test_a_pipeline_keeps_its_domain(two_domains, tmp_path, domain):
    nlp = with_scorer(model=str(two_domains), domain=domain)
    nlp.to_disk(tmp_path / "pipeline")
    expected = spacy_sentilex.load(two_domains, domain=domain)("good")
    for copy in (nlp, spacy.load(tmp_path / "pipeline"), pickle.loads(pickle.dumps(nlp))):
        assert copy("👍")._.polarity == THUMB[domain]
        doc = copy("good")
        assert doc._.intensity == doc[:]._.intensity == expected.intensity
        assert doc._.sentiment_confidence == expected.confidence


def test_a_component_takes_the_domain_that_its_model_was_saved_with(two_domains, tmp_path):
    spacy_sentilex.load(two_domains, domain="feedback").save(tmp_path / "model")
    assert with_scorer(model=str(tmp_path / "model"))("👍")._.polarity == "neutral"
    assert (
        with_scorer(model=str(tmp_path / "model"), domain="general")("👍")._.polarity == "positive"
    )


def test_a_fit_from_feedback_stays_feedback(two_domains, rows, tmp_path):
    start = spacy_sentilex.load(two_domains, domain="feedback")
    fit(rows, start, freedom=2).scorer.save(tmp_path / "model")
    for domain in (None, "feedback"):
        scorer = spacy_sentilex.load(tmp_path / "model", domain=domain)
        assert scorer.score(["zorbly", "👍"]).polarity.tolist() == ["positive", "neutral"]
        assert (
            with_scorer(model=str(tmp_path / "model"), domain=domain)("👍")._.polarity == "neutral"
        )
    with pytest.raises(SentilexError, match="no domain 'general'; it was made for 'feedback'"):
        spacy_sentilex.load(tmp_path / "model", domain="general")


def test_a_model_that_lacks_the_domain_says_so(small_lexicon):
    with pytest.raises(SentilexError, match=LACKS):
        spacy_sentilex.load(small_lexicon, domain="feedback")
    with pytest.raises(SentilexError, match=LACKS):
        with_scorer(model=str(small_lexicon), domain="feedback")("good")


def test_an_unknown_domain_lists_the_choices():
    with pytest.raises(SentilexError, match=r"'reviews'.*'general', 'feedback'"):
        spacy_sentilex.load(domain="reviews")


def test_a_users_entry_holds_in_both_domains(two_domains):
    for domain in THUMB:
        assert spacy_sentilex.load(two_domains, lexicon={"👍": -3}, domain=domain)("👍").raw == -3


def test_the_default_model_reads_a_blessing_as_mood_and_not_as_praise(scorers):
    texts = ["Bonne année à tous", "عيد مبارك كل عام وأنتم بخير"]
    assert set(scorers["general"].score(texts).polarity) == {"positive"}
    assert set(scorers["feedback"].score(texts).polarity) == {"neutral"}


def test_confidence_is_the_same_through_every_call(either_domain, texts):
    scores = either_domain.score(texts)
    confidence = scores.confidence.tolist()
    assert all(0 < chance <= 1 for chance in confidence)
    assert [either_domain(text).confidence for text in texts] == confidence
    assert either_domain.score(texts, evidence=True).confidence.tolist() == confidence
    faint, clear = either_domain.score(["a bit slow", "awful, rude and a total scam"]).confidence
    assert faint < clear
