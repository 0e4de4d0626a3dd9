import subprocess
import sys

import pytest
import spacy

from spacy_sentilex import SentilexError
from spacy_sentilex.building.pipeline_config import load_configured

LEXICON = "term\tscore\nحب\t3\nبكى\t-2\nمليح\t3\nmli7\t3\nrajel\t2\nخامج\t-4\nراجل مليح\t1\n"
RULES = {
    "sum": ("مليح خامج", -1),
    "exaggeration": ("مليييييح", 3),
    "hash and tatweel": ("#مليـــح!", 3),
    "every n-gram": ("راجل مليح", 4),
    "affixes": ("نحبو", 3),
    "past tense": ("بكيت", -2),
    "no intensifiers": ("مليح بزاف", 3),
    "negator": ("wa nta machi rajel", -2),
    "attached negation": ("مانحبكمش", -3),
    "detached negation": ("ما نحبكم ش", -3),
    "all that follows is reversed": ("machi rajel wa nta hna mli7", -5),
    "no transliteration": ("khamej", 0),
}


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("paper") / "lexicon.tsv"
    path.write_text(LEXICON, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def paper(root, lexicon):
    return load_configured(root / "configs/sentialg.cfg", lexicon)


@pytest.mark.parametrize(("text", "raw"), RULES.values(), ids=RULES)
def test_the_papers_rules(paper, text, raw):
    assert paper.score([text]).raw[0] == pytest.approx(raw)


@pytest.mark.slow
def test_spacy_assembles_a_pipeline_that_scores_the_same(root, lexicon, paper, tmp_path):
    config = root / "configs/sentialg.cfg"
    command = "-m", "spacy", "assemble", config, tmp_path / "nlp", "--paths.lexicon", lexicon
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    texts = [text for text, _ in RULES.values()]
    found = [doc._.intensity for doc in spacy.load(tmp_path / "nlp").pipe(texts)]
    assert found == pytest.approx(paper.score(texts).intensity)


def test_a_wrong_config_is_refused(root, tmp_path):
    path, good = tmp_path / "own.cfg", (root / "configs/sentialg.cfg").read_text()
    for text, cause in (("text", "cannot be read"), (good.replace("match =", "mach ="), "'mach'")):
        path.write_text(text)
        with pytest.raises(SentilexError, match=cause):
            load_configured(path)
