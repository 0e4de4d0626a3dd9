"""Every stripping rule in the data files cuts its `example` and spares its `leaves` word."""

import re
from pathlib import Path

import pytest

from spacy_sentilex.engine import languages
from spacy_sentilex.engine.languages import LANGUAGES, is_arabic_script, read_facts
from spacy_sentilex.engine.text.normalize import fold

DATA = Path(languages.__file__).parent.parent / "data"
AFFIXES = [
    pytest.param(code, row, id="{} {side} {affix} {example} {leaves}".format(code, **row))
    for code in sorted(path.parent.name for path in DATA.glob("*/affixes.tsv"))
    for row in read_facts(f"{code}/affixes.tsv")
]
PLURALS = [pytest.param(row, id=row["plural"]) for row in read_facts("ar/plurals.tsv")]


@pytest.fixture(scope="module")
def stemmer(scorer):
    return scorer.engine.stemmer


def stems_by_rule(stemmer, code, row, word):
    """What is left by each cut of the word in which this rule takes part."""
    cuts = stemmer.affixes(word, LANGUAGES.index(code)).cuts(word)
    return {
        cut.stem
        for cut in cuts
        if row["affix"] in getattr(cut, row["side"]).text
        and row["restores"] in ("", cut.suffix.restores)
    }


@pytest.mark.parametrize(("code", "row"), AFFIXES)
def test_an_affix_rule_can_cut_its_example(stemmer, code, row):
    (word,) = fold([row["example"]])
    assert stems_by_rule(stemmer, code, row, word)


@pytest.mark.parametrize(("code", "row"), AFFIXES)
def test_an_affix_rule_leaves_its_word(stemmer, pipeline, code, row):
    (word,) = fold([row["leaves"]])
    affix, at_start = row["affix"], row["side"] == "prefix"
    assert affix in word and affix != word, "the word does not tempt the rule"
    if is_arabic_script(word):
        base = stemmer.analyse(word, LANGUAGES.index(code)).base
        before, found, after = word.partition(base)
        assert found and affix not in (before if at_start else after), base
    else:
        nlp = pipeline(stages=True, arabizi_normalizer={"lang": code})
        rest = word.removeprefix(affix) if at_start else word.removesuffix(affix) + row["restores"]
        doc = nlp(word)
        assert doc[0]._.stem == doc[0]._.normalized or doc[0]._.stem != nlp(rest)[0]._.stem
        cut = [item["term"] for item in doc._.sentiment_evidence if item["source"] == "stem"]
        assert not cut
        assert not doc[0]._.negated


def fits(pattern, word):
    return re.fullmatch(re.sub(r"\d", ".", pattern).replace("*", ".+"), word)


def singulars_of(row, word):
    pattern = row["plural"]
    if pattern.startswith("*"):
        letters = {"*": word.removesuffix(pattern[1:])}
    else:
        letters = dict(zip(pattern, word, strict=True))
    return {"".join(letters.get(c, c) for c in form) for form in row["singular"].split()}


@pytest.mark.parametrize("row", PLURALS)
def test_a_plural_pattern_gives_a_singular(stemmer, row):
    (word,) = fold([row["example"]])
    stem = stemmer.analyse(word, languages.AR).stem
    assert fits(row["plural"], word)
    assert stem != word
    assert stem in {stemmer.analyse(one, languages.AR).stem for one in singulars_of(row, word)}


@pytest.mark.parametrize("row", PLURALS)
def test_a_plural_pattern_leaves_its_word(stemmer, row):
    (word,) = fold([row["leaves"]])
    assert fits(row["plural"], word), "the word does not tempt the rule"
    assert stemmer.analyse(word, languages.AR).stem not in singulars_of(row, word)
