import errno
import json
import os
from operator import itemgetter
from pathlib import Path

import pytest

from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files import atomic_directory, atomic_path


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), SentilexError)],
)
def test_a_failure_leaves_the_old_file(save, tmp_path, failure, seen):
    target = save("old")
    with pytest.raises(seen), atomic_path(target) as path:
        path.write_text("partial")
        raise failure
    assert list(tmp_path.iterdir()) == [target]
    assert target.read_text() == "old"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
def test_links_and_permissions_stay(save, tmp_path):
    target = save("old")
    with atomic_path(tmp_path / "new"):
        pass
    assert (tmp_path / "new").stat().st_mode == target.stat().st_mode
    target.chmod(0o640)
    (tmp_path / "link").symlink_to(target)
    with atomic_path(tmp_path / "link") as path:
        path.write_text("new")
    assert (tmp_path / "link").is_symlink()
    assert (target.read_text(), target.stat().st_mode & 0o777) == ("new", 0o640)


@pytest.mark.parametrize(("name", "message"), [("", "is a folder"), ("no/out", "folder exists")])
def test_impossible_targets(tmp_path, name, message):
    with pytest.raises(SentilexError, match=message), atomic_path(tmp_path / name):
        pytest.fail("the work began")


def save_folder(target, **files):
    with atomic_directory(target, "meta.json", itemgetter("ours")) as path:
        (path / "meta.json").write_text(json.dumps({"ours": list(files)}))
        for name, text in files.items():
            (path / name).write_text(text)


def contents(folder):
    return {path.name: path.is_file() and path.read_text() for path in folder.rglob("*")}


def test_saving_replaces_our_files_and_no_others(tmp_path):
    target = tmp_path / "model"
    save_folder(target, stale="1", weights="1")
    (target / "notes").mkdir()
    (target / "notes/train.csv").write_text("mine")
    save_folder(target, weights="2")
    assert contents(tmp_path) == {
        "model": False,
        "meta.json": '{"ours": ["weights"]}',
        "weights": "2",
        "notes": False,
        "train.csv": "mine",
    }


def test_a_marker_cannot_name_files_outside_its_folder(save, tmp_path):
    kept = save("mine")
    (tmp_path / "model").mkdir()
    save('{"ours": ["../in.csv"]}', "model/meta.json")
    save_folder(tmp_path / "model")
    assert kept.read_text() == "mine"


def test_a_users_file_under_one_of_our_names_is_kept(save, tmp_path):
    save_folder(tmp_path)
    save("mine", "weights")
    before = contents(tmp_path)
    with pytest.raises(SentilexError, match="would replace weights"):
        save_folder(tmp_path, weights="2")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", range(4))
def test_an_interrupted_save_leaves_the_earlier_one(tmp_path, monkeypatch, failing):
    save_folder(tmp_path, weights="1")
    before, rename, calls = contents(tmp_path), Path.rename, iter(range(100))

    def interrupted(origin, destination):
        if next(calls) == failing:
            raise KeyboardInterrupt
        rename(origin, destination)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        save_folder(tmp_path, weights="2")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "text"),
    [("in.csv", "a"), ("meta.json", "{}"), ("meta.json", "[]"), ("meta.json", "not JSON")],
)
def test_a_foreign_folder_is_refused_before_the_work(save, tmp_path, name, text):
    save(text, name)
    with (
        pytest.raises(SentilexError, match=r"meta\.json.*left alone"),
        atomic_directory(tmp_path, "meta.json", itemgetter("ours")),
    ):
        pytest.fail("the work began")
    assert contents(tmp_path) == {name: text}
