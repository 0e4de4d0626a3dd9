"""The steps of project.yml."""

import hashlib
import json

import pytest
import srsly
from weasel.cli.run import project_run
from weasel.util import load_project_config


@pytest.fixture(scope="module")
def config(root):
    return srsly.read_yaml(root / "project.yml")


def test_every_step_declares_what_it_reads_and_writes(config, root):
    made = {"output"}
    for step in config["commands"]:
        assert step["deps"] and step["outputs"], step["name"]
        assert [dep for dep in step["deps"] if dep not in made and not (root / dep).exists()] == []
        made.update(step["outputs"])


def test_no_step_hands_a_download_straight_to_sentilex(config):
    lines = [line for step in config["commands"] for line in step["script"] if "${vars" in line]
    assert lines and all(line.startswith("python -m scripts.step ") for line in lines)


@pytest.mark.slow
def test_the_single_steps_follow_the_data_folder(config, root, tmp_path, monkeypatch):
    data, clone = tmp_path / "data", tmp_path / "clone"
    files = {"cotterell/algerian.txt": "".join(f"مليح {n}x\nماشي مليح {n}y\n" for n in "bcdfg")}
    for part in ("adj", "adv", "noun", "verb"):
        files[f"so-cal/{part}_dictionary1.11.txt"] = "good\t3\nbad\t-3\n"
    assets = []
    for name, text in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(text.encode())
        checksum = hashlib.md5(text.encode()).hexdigest()
        assets.append({"dest": f"assets/downloads/{name}", "checksum": checksum, "tier": "open"})
    (clone / "spacy_sentilex").mkdir(parents=True)
    (clone / "project.yml").write_text(json.dumps(config | {"assets": assets}))
    load_project_config(clone)  # makes its folders
    (clone / "configs/sentialg.cfg").write_bytes((root / "configs/sentialg.cfg").read_bytes())
    monkeypatch.setenv("SENTILEX_DATA", str(data))
    monkeypatch.setenv("PYTHONPATH", str(root))
    for step in ("index", "translate-lexicon", "annotate"):
        project_run(clone, step)
    assert (clone / "output/hits.db").is_file()
    labels = {row["label"] for row in srsly.read_jsonl(clone / "output/corpus.jsonl")}
    assert labels == {"positive", "negative"}
