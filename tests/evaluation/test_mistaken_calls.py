import pytest

from spacy_sentilex import SentilexError, load
from spacy_sentilex.evaluation.labelled import evaluate
from spacy_sentilex.fitting.adapt import fit


@pytest.mark.parametrize("call", [evaluate, fit])
def test_a_path_is_not_taken_for_labelled_rows(call):
    with pytest.raises(SentilexError, match="read_labelled"):
        call("labelled.csv")


@pytest.mark.parametrize("given", [{"path": 3}, {"lexicon": ["good"]}])
def test_what_is_no_file_is_refused_by_its_kind(given):
    with pytest.raises(SentilexError, match="give"):
        load(**given)
