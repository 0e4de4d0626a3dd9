import hashlib
import subprocess
import sys
from math import log2

import pytest
import spacy
import srsly

from scripts.assets import Assets
from scripts.experiments.lsis import LsisExperiment
from scripts.experiments.lsis_table import BOTH, FALLBACK, MIXED, PMI, SUMMED_BOTH, SUMMED_PMI
from spacy_sentilex import SentilexError
from spacy_sentilex.hits import build_index

FILES = {
    "up.txt": "zorp\nzorp zorp\nzorp fine\nfine\n",
    "down.txt": "blick\nblick blick\nfine blick\nfine\n",
    # Only the index gets these.
    "tatoeba-arq/tatoeba.arq-eng.arq": "excellent wug\nan excellent wug\npoor wug\npoor snarf\n"
    "excellent so blick\n",
    "scl-opp/SCL-OPP.txt": "zorp\t0.9\nwug\t0.3\nfine\t0\nblick\t-0.6\nsnarf\t-0.9\n"
    # Only the index has this phrase, which is positive though one of its words is not.
    "so blick\t1\n",
    "less.txt": "blick\n",
    "more.txt": "wug\n",
}


@pytest.mark.slow
def test_the_config_assembles_into_the_papers_method(root, tmp_path):
    (tmp_path / "lexicon.tsv").write_text("term\tscore\nnot\t-1\ngood\t2\nnot good\t-0.5\n")
    build_index(["excellent wug", "wug is excellent", "poor wug"], tmp_path / "hits.db")
    command = [sys.executable, "-m", "spacy", "assemble", root / "configs/lsis.cfg", "lsis"]
    paths = ["--paths.lexicon", "lexicon.tsv", "--paths.index", "hits.db"]
    subprocess.run([*command, *paths], cwd=tmp_path, check=True, capture_output=True)
    doc = spacy.load(tmp_path / "lsis")("not good, very wug")
    found = {item["term"]: item["contribution"] for item in doc._.sentiment_evidence}
    expected = {"not": -1, "good": 2, "not good": -0.5, "wug": log2(2 / 1)}
    assert found == pytest.approx(expected, abs=0.01)

    overrides = {"vars.match": "whole", "paths.lexicon": str(tmp_path / "lexicon.tsv")}
    config = spacy.util.load_config(root / "configs/lsis.cfg", overrides)
    nlp = spacy.util.load_model_from_config(config, auto_fill=True, disable="web_so_fallback")
    (item,) = nlp("not good")._.sentiment_evidence
    assert (item["term"], item["contribution"]) == ("not good", -0.5)


@pytest.fixture
def run(root, tmp_path, monkeypatch):
    """Run the experiment on a project that has made-up English files and lacks all others."""
    monkeypatch.setenv("SENTILEX_DATA", str(tmp_path))
    listed = srsly.read_yaml(root / "project.yml")["assets"]
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        checksum = hashlib.md5(text.encode()).hexdigest()
        listed.append({"dest": f"assets/downloads/{name}", "checksum": checksum})
    srsly.write_json(tmp_path / "project.yml", {"assets": listed})

    def run(step=LsisExperiment.run, languages=("en", "ar"), **overrides):
        own = {
            "lsis.en.resources": ["positive-texts=up.txt", "negative-texts=down.txt"],
            "lsis.en.corpora": ["tatoeba"],
        }
        config = spacy.util.load_config(root / "configs/lsis.cfg", own | overrides)
        if step is LsisExperiment.ablate:
            config["lsis"]["en"]["resources"] += [
                "positive-words=more.txt",
                "negative-words=less.txt",
            ]
            config["lsis"]["en"]["additions"] = ["negative-words=up.txt"]
        config.to_disk(tmp_path / "lsis.cfg", interpolate=False)
        experiment = LsisExperiment(
            Assets(tmp_path), tmp_path / "lsis.cfg", tmp_path / "output", languages=languages
        )
        step(experiment)
        return experiment

    return run


@pytest.mark.slow
def test_the_whole_phrase_methods_stand_beside_the_paper(run, tmp_path):
    results = run().results
    assert results[MIXED, BOTH].kendall == pytest.approx(1)
    assert results[MIXED, BOTH].answered == 1
    assert results[MIXED, PMI].answered < 1 and results[MIXED, FALLBACK].answered < 1
    assert 0 < results[MIXED, PMI].kendall < 1
    assert results[MIXED, SUMMED_PMI].answered > results[MIXED, PMI].answered
    assert results[MIXED, SUMMED_BOTH].kendall < 1
    assert (
        f"| {MIXED} | 0.422 | 1.000 (100%) |" in (tmp_path / "output/lsis-headline.md").read_text()
    )
    table = (tmp_path / "output/lsis-results.md").read_text(encoding="utf-8")
    assert "| 1.000 | 0.422 | 0.590 | Table 5 |" in table
    assert all(f"Table {number}" in table for number in range(1, 7))
    assert "Skipped Arabic terms" in table and "get it from http://saifmohammad.com" in table


@pytest.mark.slow
def test_one_language_leaves_the_full_tables_alone(run, tmp_path):
    run(languages=["en"])
    (table,) = (tmp_path / "output").glob("*.md")
    assert table.name == "lsis-results-en.md"
    assert MIXED in table.read_text() and "Arabic" not in table.read_text()


@pytest.mark.slow
def test_the_ablation_drops_and_adds_one_resource_at_a_time(run, tmp_path):
    run(LsisExperiment.ablate)
    (table,) = (tmp_path / "output").glob("*.md")
    rows = [line.split(" | ") for line in table.read_text().splitlines() if MIXED in line]
    answered = {row[1]: int(row[2].rstrip("%")) for row in rows}
    assert len(answered) == 1 + 4 + 1
    assert answered["Without more.txt"] < answered["The paper's"] == answered["With up.txt"]


@pytest.mark.slow
def test_settings_come_from_the_config(run):
    results = run(**{"components.pmi_lexicon_scorer.lookup": ["word"]}).results
    assert results[MIXED, BOTH] == results[MIXED, PMI]
    with pytest.raises(SentilexError, match="seen 50 times"):
        run(**{"lsis.pmi.min_count": 50})
    with pytest.raises(SentilexError, match="not a config for this experiment"):
        run(**{"lsis.en.corpora": ["absent"]})


def test_a_missing_resource_skips_only_what_needs_it(run):
    resources = ["positive-texts=up.txt", "nrc=nrc-hashtag-lexicon/unigrams-pmilexicon.txt"]
    experiment = run(**{"lsis.en.resources": resources})
    assert (MIXED, FALLBACK) in experiment.results and (MIXED, PMI) not in experiment.results
    assert any("Skipped PMI (en)" in note and "get it from" in note for note in experiment.notes)


@pytest.mark.slow
def test_a_file_that_the_user_brings_is_pooled(run, tmp_path):
    (tmp_path / "semeval2013").mkdir()
    (tmp_path / "semeval2013/twitter-test-gold-A.tsv").write_text("1\t1\t0\t0\tpositive\tfleem\n")
    assert not any("semeval2013" in note for note in run().notes)
    assert "\nfleem\t" in (tmp_path / "output/lsis/en.tsv").read_text()
