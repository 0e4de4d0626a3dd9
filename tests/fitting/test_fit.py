from spacy_sentilex.fitting.adapt import from_nothing
from spacy_sentilex.fitting.examples import Examples
from spacy_sentilex.fitting.fit import FitOptions, Fitter
from spacy_sentilex.fitting.sharing import Freedom

ONLY_WORDS = Freedom(
    own=1.0,
    new=1.0,
    letters=0.0,
    european_letters=0.0,
    stem=0.0,
    pair=0.0,
    negated=0.0,
    traits=0.0,
    opinion=1.0,
)


def test_dropout_trusts_one_word_less_than_several_that_agree(small):
    examples = Examples.of_ratings(["жук", "дом сад мост", "кот"] * 100, [1, 1, -1] * 100)

    def alone_against_together(dropout):
        options = FitOptions(intensity_weight=1, most_weakening=1, dropout=dropout)
        fitter = Fitter(from_nothing(small()).model, [examples], options)
        raw = fitter.solve(ONLY_WORDS).raw
        return raw[0] / raw[1]

    assert 0 < alone_against_together(1.0) < alone_against_together(0.0) - 0.1
