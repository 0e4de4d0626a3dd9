import pytest

import spacy_sentilex


def counts_in(output):
    rows = (line.split("\t") for line in output.splitlines()[1:])
    return {row[0]: (int(row[2]), int(row[3])) for row in rows}


def test_the_scorer_loads_what_pmi_writes(sentilex, root, tmp_path):
    path = tmp_path / "lexicon.tsv"
    done = sentilex("pmi", root / "examples/labelled.csv", "-o", path)
    assert "8 positive and 8 negative texts; 6 of neither" in done.stderr
    assert path.read_text(encoding="utf-8").startswith("term\tscore\t")
    scores = spacy_sentilex.load(path).score(["STONKINGGGG", "flomp", "zebra"])
    assert scores.polarity.tolist() == ["positive", "negative", "neutral"]


@pytest.mark.slow
def test_runs_merge_and_pool_with_a_list(sentilex, tmp_path):
    (tmp_path / "a.csv").write_text("avis;stars\nzorp zorp;5.0\nzorp;3\nblick;1\n")
    (tmp_path / "words.txt").write_text("glum\n")
    labels = ["--label-column", "stars", "--positive-label", "5", "--negative-label", "1"]
    first = sentilex("pmi", "a.csv", *labels, "--save-counts", "a.counts", cwd=tmp_path)
    assert first.stdout == ""
    rest = ["a.counts", "-", "--format", "jsonl", "--resource", "negative-words=words.txt"]
    done = sentilex("pmi", *rest, input='{"text": "zorp", "label": "NEG"}\n', cwd=tmp_path)
    assert counts_in(done.stdout) == {"zorp": (2, 1), "glum": (0, 3)}


def test_markers_label_plain_text(sentilex):
    options = ["-", "--label-by", "emoticons", "--negative-marker", "#nope", "--min-count", "1"]
    done = sentilex("pmi", *options, input="so :) zorp\nblick #Nope\nnothing\n")
    assert counts_in(done.stdout) == {"so": (1, 0), "zorp": (1, 0), "blick": (0, 1)}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "nothing to count"),
        ("a.csv", "a.csv, line 3: the label '0'"),
        ("a.csv --positive-label 1", "Give both"),
        ("a.csv --label-by hashtags --label-column label", "not both"),
        ("a.csv --save-counts counts.tsv", ".counts"),
        ("--resource a.csv", "KIND=FILE"),
        ("--resource mpqa=absent.tff", "absent.tff: cannot be read"),
        ("--resource counts=old.tsv", "also an input"),
    ],
)
@pytest.mark.slow
def test_a_fault_is_named_and_the_old_lexicon_stays(sentilex, tmp_path, arguments, message):
    (tmp_path / "a.csv").write_text("text,label\nzorp,positive\nblick,0\n")
    (tmp_path / "old.tsv").write_text("old")
    done = sentilex("pmi", *arguments.split(), "-o", "old.tsv", cwd=tmp_path, check=False)
    assert done.returncode == 1 and message in done.stderr
    assert (tmp_path / "old.tsv").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2
