"""Third-party files are fetched, verified and kept to their tier."""

import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import srsly

from scripts.assets import Assets, MissingAssetError
from spacy_sentilex import SentilexError

DATA = "good\nمليح\u2028still\r\n".encode()
# Where the published archives keep the files that we use.
LAYOUTS = {
    "opinion_lexicon.zip": [
        "opinion_lexicon/positive-words.txt",
        "opinion_lexicon/negative-words.txt",
    ],
    "sentiwordnet.zip": ["sentiwordnet/SentiWordNet_3.0.0.txt"],
    "subjectivity_clues_hltemnlp05.zip": [
        "subjectivity_clues_hltemnlp05/subjclueslen1-HLTEMNLP05.tff"
    ],
    "hutto_ICWSM_2014.tar.gz": ["hutto_ICWSM_2014/amazonReviewSnippets_GroundTruth.txt"],
}


def asset(name, data=DATA, **keys):
    checksum = hashlib.md5(data).hexdigest()
    return {"dest": f"assets/downloads/{name}", "checksum": checksum, "tier": "open", **keys}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("SENTILEX_DATA", raising=False)
    (tmp_path / "assets/downloads").mkdir(parents=True)

    def make(*assets, present=None, **options):
        (tmp_path / "project.yml").write_text(json.dumps({"assets": assets}))
        if present:
            (tmp_path / "assets/downloads/a.txt").write_bytes(present)
        return Assets(tmp_path, **options)

    return make


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Put a file on a loopback server, and give its address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (folder := tmp_path / "served").mkdir()
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def put(name, data):
            if data is not None:
                (folder / name).write_bytes(data)
            return f"http://127.0.0.1:{server.server_port}/{name}"

        yield put
        server.shutdown()


def zipped(members=("inner/b.txt",)):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for member in members:
            archive.writestr(member, DATA)
    return stream.getvalue()


def tarred(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for member in members:
            header = tarfile.TarInfo(member)
            header.size = len(DATA)
            archive.addfile(header, io.BytesIO(DATA))
    return stream.getvalue()


def archived(url):
    path = "assets/downloads/archives/b.zip"
    return {"dest": path, "url": url}, asset("b/b.txt", archive=path, member="inner/b.txt")


def test_a_wrong_checksum_fails(project):
    assets = project(asset("a.txt"), present=b"other")
    for use in (lambda: assets.lines("a.txt"), lambda: list(assets.verify())):
        with pytest.raises(SentilexError, match=r"a\.txt has the wrong checksum"):
            use()


def test_a_missing_file_fails_unless_users_must_get_it_themselves(project):
    with pytest.raises(MissingAssetError, match="SENTILEX_DATA"):
        list(project(asset("a.txt")).verify())
    assets = project(asset("a.txt", obtain_from="its authors"))
    (notice,) = assets.verify()
    assert "its authors" in notice
    with pytest.raises(MissingAssetError, match="its authors"):
        assets.path("a.txt")


@pytest.mark.parametrize("keys", [{"tier": "research"}, {"test": True}], ids=str)
def test_restricted_files_cannot_reach_the_shipped_model(project, keys):
    assert project(asset("a.txt", **keys), present=DATA).path("a.txt").is_file()
    with pytest.raises(SentilexError, match="shipped model"):
        project(asset("a.txt", **keys), for_shipping=True).lines("a.txt")


@pytest.mark.parametrize("tier", ["open", "text"])
def test_other_files_can(project, tier):
    assets = project(asset("a.txt", tier=tier), present=DATA, for_shipping=True)
    assert assets.lines("a.txt") == ["good", "مليح\u2028still"]


def test_a_local_folder_is_used_as_it_is(project, serve, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_bytes(b"other")
    monkeypatch.setenv("SENTILEX_DATA", str(tmp_path))
    assets = project(asset("a.txt", url=serve("a.txt", DATA)))
    assets.fetch()
    assert (tmp_path / "a.txt").read_bytes() == b"other"
    with pytest.raises(SentilexError, match="checksum"):
        list(assets.verify())


def test_fetching_replaces_a_damaged_file_and_unpacks_a_member(project, serve):
    listed = asset("a.txt", url=serve("a.txt", DATA)), *archived(serve("b.zip", zipped()))
    assets = project(*listed, present=b"half")
    assets.fetch()
    assert list(assets.verify()) == []
    assert assets.path("a.txt").read_bytes() == assets.path("b/b.txt").read_bytes() == DATA


def test_a_damaged_archive_is_named(project, serve):
    with pytest.raises(SentilexError, match=r"b\.zip is damaged"):
        project(*archived(serve("b.zip", zipped()[:40]))).fetch()


@pytest.mark.parametrize(("served", "message"), [(b"other", "checksum"), (None, "missing")])
@pytest.mark.slow
def test_the_command_fails_on_a_bad_download(project, serve, root, tmp_path, served, message):
    project(asset("a.txt", url=serve("a.txt", served)))
    done = subprocess.run(
        [sys.executable, "-m", "scripts.assets"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(root)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert message in done.stderr


def test_outside_a_clone(tmp_path):
    with pytest.raises(SentilexError, match=r"project\.yml"):
        Assets(tmp_path)


def test_the_projects_members_unpack_from_archives_laid_out_as_published(project, serve, root):
    listed = srsly.read_yaml(root / "project.yml")["assets"]
    checksum = hashlib.md5(DATA).hexdigest()
    members = [own | {"checksum": checksum} for own in listed if "archive" in own]
    archives = []
    for path in {own["archive"] for own in members}:
        name = path.rpartition("/")[2]
        pack = zipped if name.endswith(".zip") else tarred
        (archive,) = (own for own in listed if own["dest"] == path)
        archives.append(archive | {"url": serve(name, pack(LAYOUTS[name]))})
    assert len(archives) == len(LAYOUTS)
    assets = project(*members, *archives)
    assets.fetch()
    assert list(assets.verify()) == []


def test_a_missing_member_is_named(project, serve):
    with pytest.raises(SentilexError, match=r"holds no inner/b\.txt"):
        project(*archived(serve("b.zip", zipped(["b.txt"])))).fetch()


def test_only_the_train_member_of_a_zip_reaches_the_shipped_model(project, tmp_path):
    (tmp_path / "assets/downloads/a.zip").write_bytes(data := zipped(["train", "test"]))
    listed = asset("a.zip", data, train_member="train")
    assert project(listed).member("a.zip", "test") == DATA
    assert project(listed, for_shipping=True).member("a.zip", "train") == DATA
    with pytest.raises(SentilexError, match="shipped model"):
        project(listed, for_shipping=True).member("a.zip", "test")
