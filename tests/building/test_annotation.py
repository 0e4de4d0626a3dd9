import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import spacy

import spacy_sentilex
from spacy_sentilex import SentilexError
from spacy_sentilex.building.annotation import SCRIPTS, Annotation, Controls
from spacy_sentilex.fitting.duplicates import Seen

LEXICON = "mli7\t3\nkhamej\t-2\nمليح\t3\nخامج\t-2\n"
WORDS = ("mli7", "khamej", "مليح", "خامج")


def messages(each):
    return [f"{word} {number}" for number in range(each) for word in WORDS]


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("annotation") / "lexicon.tsv"
    path.write_text(LEXICON, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def plain(lexicon):
    return spacy_sentilex.load(lexicon, aggregate="sum", lang="arq", lookup=["word"])


def test_seen_agrees_with_a_set():
    rng, seen, known = np.random.default_rng(0), Seen(), set()
    for size in rng.integers(0, 300, 60):
        hashes = rng.integers(0, 5000, size).astype(np.uint64)
        expected = [i for i, h in enumerate(hashes) if h not in known and not known.add(h)]
        assert seen.add(hashes).tolist() == expected


def test_duplicates_and_neutral_messages_go_and_the_text_stays_as_written(plain):
    run = Annotation(plain)
    texts = [" Mli7  rak", "Mli7 rak", "rak hna", None, "@someone @other خامج"]
    assert list(run.label(texts)) == [
        (" Mli7  rak", "positive", "latin"),
        ("@someone @other خامج", "negative", "arabic"),
    ]
    assert (run.tally.rows, run.tally.duplicates) == (5, 1)


@pytest.mark.parametrize(
    ("controls", "kept"),
    [
        (Controls(), [0, 1, 2, 3]),
        (Controls(threshold=2), [0, 3]),
        (Controls(min_agreeing=2), [3]),
        (Controls(max_opposing=0), [0, 1, 3]),
        (Controls(min_words=2), [2, 3]),
        (Controls(max_words=2), [0, 1, 2]),
    ],
)
def test_controls(plain, controls, kept):
    texts = ["mli7 !", "khamej", "mli7 khamej", "khamej rak khamej"]
    assert [m.text for m in Annotation(plain, controls).label(texts)] == [texts[i] for i in kept]


def test_a_draw_is_balanced_seeded_and_blind_to_order_and_repeats(plain):
    texts = messages(3000)
    run = Annotation(plain, scripts=SCRIPTS)
    corpus = run.draw(texts, 40)
    assert list(Counter((m.script, m.label) for m in corpus).values()) == [10] * 4
    # What was passed over unscored is scored in the other order, and changes nothing.
    assert run.tally.scored < len(texts)
    assert Annotation(plain, scripts=SCRIPTS).draw(texts[::-1] + texts, 40) == corpus
    assert Annotation(plain, scripts=SCRIPTS, seed=1).draw(texts, 40) != corpus


def test_a_short_class_shrinks_all(plain):
    corpus = Annotation(plain).draw([*messages(3), *(f"mli7 x {n}" for n in range(50))], 40)
    assert Counter(message.label for message in corpus) == {"positive": 6, "negative": 6}


def test_an_impossible_draw_is_refused(plain):
    with pytest.raises(SentilexError, match="multiple of 4"):
        Annotation(plain, scripts=SCRIPTS).draw(messages(5), 6)
    with pytest.raises(SentilexError, match="negative and in latin"):
        Annotation(plain, scripts=["latin"]).draw(["mli7", "خامج"], 2)
    with pytest.raises(SentilexError, match="no script"):
        Annotation(plain, scripts=["greek"])


def test_the_command_reads_a_pipe_and_says_when_it_is_short(sentilex, lexicon):
    done = sentilex("annotate", "--model", lexicon, "--size", 100, input="\n".join(messages(2)))
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(rows) == 8
    assert {"text": "خامج 1", "label": "negative"} in rows
    assert "8 messages, not 100" in done.stderr


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("-o all.spacy", "--size"),
        ("-o missing/all.jsonl", "folder that exists"),
        ("--size 4 -o a.jsonl --dev-output ./a.jsonl", "two names"),
    ],
)
def test_bad_outputs_are_refused_before_any_work(sentilex, tmp_path, options, remedy):
    done = sentilex("annotate", *options.split(), input="mli7", check=False, cwd=tmp_path)
    assert done.returncode == 1
    assert remedy in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_spacy_trains_a_text_categorizer_on_the_docbin(sentilex, lexicon, tmp_path):
    from spacy.cli.init_config import init_config

    files = "-o", "train.spacy", "--dev-output", "dev.spacy", "--model", lexicon
    sentilex("annotate", "--size", 200, *files, input="\n".join(messages(50)), cwd=tmp_path)
    init_config(lang="xx", pipeline=["textcat"]).to_disk(tmp_path / "textcat.cfg")
    command = "-m spacy train textcat.cfg -o out --paths.train train.spacy --paths.dev dev.spacy"
    command += " --training.max_steps 60 --training.eval_frequency 30"
    subprocess.run([sys.executable, *command.split()], cwd=tmp_path, check=True)
    nlp = spacy.load(tmp_path / "out/model-last")
    assert nlp("mli7").cats["positive"] > 0.5 > nlp("خامج").cats["positive"]
