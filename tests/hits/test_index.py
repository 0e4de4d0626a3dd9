import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from spacy_sentilex import SentilexError
from spacy_sentilex.hits import FallbackWarning, Orienter, build_index


@pytest.fixture
def copy(index, tmp_path):
    return Path(shutil.copy(index, tmp_path / "a #1?.db"))


def hits(source):
    return Orienter(source).orient(["zorblax"])[0][:2]


def test_format_version_1_keeps_loading():
    assert hits(Path(__file__).parent / "format-1" / "hits.db") == (3, 1)


def test_an_index_of_release_0_1_0_is_added_to_and_learns_capitals(tmp_path):
    path = shutil.copy(Path(__file__).parent / "format-1" / "hits.db", tmp_path)

    def is_lower_case():
        with Orienter(path).session() as session:
            return session.casing("zorblax") > 0

    assert not is_lower_case()
    build_index(["zorblax terrible"] * 2, path, add=True)
    assert hits(path) == (3, 3) and is_lower_case()
    build_index(["ask Zorblax"] * 3, path, add=True)
    assert not is_lower_case()


def test_an_addition_is_seen_by_a_running_scorer(copy):
    orienter = Orienter(copy)
    assert orienter.orient(["zorblax"])[0][:2] == (40, 0)
    with pytest.raises(SentilexError, match="--add"):
        build_index(["zorblax terrible"], copy)
    assert build_index(["zorblax terrible", "..."] * 3, copy, add=True) == 3
    assert orienter.orient(["zorblax"])[0][:2] == (40, 3)


def test_a_locked_index_is_unavailable_and_then_answers(copy):
    with closing(sqlite3.connect(copy)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        orienter = Orienter({"location": copy, "timeout": 0.01, "cooldown": 0})
        with pytest.warns(FallbackWarning, match="being added to"):
            assert orienter.orient(["zorblax"]) == [None]
    assert orienter.orient(["zorblax"])[0][:2] == (40, 0)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"text,label\n" * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
    ids=["empty", "another file", "truncated", "overwritten"],
)
def test_a_corrupt_index_says_so_and_is_not_added_to(copy, damage):
    copy.write_bytes(data := damage(copy.read_bytes()))
    for use in (hits, lambda path: build_index(["a"], path, add=True)):
        with pytest.raises(SentilexError, match="corrupt index"):
            use(copy)
    assert copy.read_bytes() == data


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "newer than version 1.*Upgrade"),
        ("UPDATE about SET folding = 0", "normaliser.*Build it again"),
        ("DROP TABLE about; CREATE VIEW about AS SELECT 1 AS folding", "corrupt index"),
    ],
)
def test_an_index_of_another_kind_is_refused(copy, change, message):
    with closing(sqlite3.connect(copy)) as database:
        database.executescript(change)
    with pytest.raises(SentilexError, match=message):
        hits(copy)


@pytest.mark.parametrize("texts", [[], ["", "?!"], "one text", ["a", ["b"]]])
def test_a_useless_corpus_leaves_no_file(tmp_path, texts):
    with pytest.raises(SentilexError):
        build_index(texts, tmp_path / "hits.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["new.db", "a #1?.db"])
@pytest.mark.slow
def test_ctrl_c_leaves_things_as_they_were(copy, name):
    before = copy.read_bytes()
    command = [sys.executable, "-m", "spacy_sentilex", "index", "-", "--add", "-o", name]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=copy.parent,
        # A shell starts background jobs with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Far more than a pipe holds, so the write returns only once indexing is under way.
        process.stdin.write(b"zorblax is terrible\n" * 150_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode and b"Traceback" not in errors
    assert list(copy.parent.iterdir()) == [copy] and copy.read_bytes() == before


@pytest.mark.slow
def test_index_then_score_from_the_command_line(sentilex, corpus, small_model, tmp_path):
    (tmp_path / "a.csv").write_text("id;note\n" + "".join(f"1;{t}\n" for t in corpus), "utf-8")
    (tmp_path / "b.json").write_text('{"location": "hits.db", "formula": "eq5"}')
    done = sentilex("index", "a.csv", "--column", "note", "-o", "hits.db", cwd=tmp_path)
    assert f"{len(corpus)} messages" in done.stderr

    def score(*options):
        arguments = "score", "--model", small_model, "--lang", "en", *options
        return sentilex(*arguments, input="zorblax\nbrimfax\n", cwd=tmp_path, check=False)

    def polarities(*options):
        return [line.split("\t")[2] for line in score(*options).stdout.splitlines()[1:]]

    assert polarities("--fallback", "hits.db") == ["positive", "neutral"]
    assert polarities("--fallback", "b.json") == ["positive", "positive"]
    assert "no preset or file" in score("--fallback", "hits.db", "--seeds", "x").stderr


@pytest.mark.parametrize("name", ["new.db", "a #1?.db"])
@pytest.mark.slow
def test_a_full_disk_leaves_things_as_they_were(sentilex, copy, name):
    resource = pytest.importorskip("resource")
    before = copy.read_bytes()
    done = sentilex(
        *("index", "-", "--add", "-o", name),
        input="\n".join(f"w{n:x} zorblax is terrible" for n in range(50_000)),
        check=False,
        cwd=copy.parent,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert "free space" in done.stderr
    assert list(copy.parent.iterdir()) == [copy] and copy.read_bytes() == before


@pytest.mark.parametrize("add", [False, True])
def test_of_two_runs_that_make_one_index_the_later_fails_and_can_add(tmp_path, corpus, add):
    path, later = tmp_path / "new.db", ["zorblax terrible"] * 3

    def overtaken():
        build_index(corpus, path)
        yield from later

    with pytest.raises(SentilexError, match=r"meanwhile.*--add"):
        build_index(overtaken(), path, add)
    assert list(tmp_path.iterdir()) == [path] and hits(path) == (40, 0)
    build_index(later, path, add=True)
    assert hits(path) == (40, 3)


@pytest.mark.skipif(sys.platform == "win32", reason="uses the path as a POSIX file name")
def test_an_index_on_a_network_share_opens(index, tmp_path, monkeypatch):
    share = r"\\server\share\hits.db"
    monkeypatch.chdir(tmp_path)
    shutil.copy(index, share)
    # What Windows makes of that path: a URI with a host, which SQLite refuses.
    uri = PureWindowsPath(share).as_uri()
    monkeypatch.setattr(Path, "as_uri", lambda _: uri)
    build_index(["zorblax terrible"], share, add=True)
    assert hits(share) == (40, 1)


def test_a_frame_is_refused_and_a_blank_in_its_column_skipped(tmp_path):
    frame = pytest.importorskip("pandas").DataFrame({"text": ["good", None, "bad"]})
    with pytest.raises(SentilexError, match="not a DataFrame"):
        build_index(frame, tmp_path / "hits.db")
    assert build_index(frame["text"], tmp_path / "hits.db") == 2
