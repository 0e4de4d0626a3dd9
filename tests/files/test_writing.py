import datetime
import json
import os

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files import extend_table, open_table


def test_csv_has_a_mark_and_guards_formulas(write, extend, tmp_path):
    cells = ["=1+1", "@ali", "- ok", "+a", "'=x", "-3.5", "-", "مليح", -2, None, float("nan")]
    path = write(tmp_path / "out.csv", ["=n", "text"], [[1, cell] for cell in cells], [])
    saved = ["'=1+1", "'@ali", "'- ok", "'+a", "''=x", "-3.5", "-", "مليح", "-2", "", ""]
    content = path.read_bytes()
    assert content.decode() == "\ufeff'=n,text\n" + "".join(f"1,{cell}\n" for cell in saved)
    assert extend(path, path, added=()).read_bytes() == content


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.lists(st.text("a=-'\",;\t\r\n \0é1"), max_size=5), st.sampled_from(["csv", "tsv", "jsonl"])
)
@example([",\r,"], "csv")
@example(["a,b\n2,c", "plain\ntext"], "csv")
@example(["a\tb\n2\tc"], "tsv")
def test_text_survives_a_round_trip(write, tmp_path_factory, load, texts, extension):
    rows = [["1", text, "x"] for text in ["first", *texts]]
    path = write(tmp_path_factory.getbasetemp() / f"trip.{extension}", ["a;b", "text", "c"], rows)
    assert load(path) == [["a;b", "text", "c"], *rows]


@pytest.mark.parametrize("odd", [0.5, -0.0, -0.5, 1.5, 0.12345, float("inf"), float("nan")])
def test_an_array_is_written_as_its_list_would_be(save, tmp_path, odd):
    shares = np.array([odd, *np.linspace(0, 1, 10_001)[1:].round(4)])
    labels = np.resize(np.array(["en", None, "=x"], object), len(shares))
    with (
        open_table(save("text\n" + "good\n" * len(shares))) as table,
        extend_table(table, tmp_path / "out.csv", "abcd") as out,
    ):
        (batch,) = table.batches(len(shares))
        out.write(batch, [shares, labels, shares.tolist(), labels.tolist()])
    rows = [line.split(",") for line in (tmp_path / "out.csv").read_text("utf-8").splitlines()[1:]]
    assert [row[1:3] for row in rows] == [row[3:] for row in rows]
    assert [row[1:3] for row in rows[1:3]] == [["0.0001", ""], ["0.0002", "'=x"]]


def test_input_columns_are_never_overwritten(extend, save, load):
    path = save("text,Intensity\ngood,high\n")
    assert load(extend(extend(path, path), path)) == [
        ["text", "Intensity", "sentilex_intensity", "sentilex_intensity_2"],
        ["good", "high", "0.5", "0.5"],
    ]


@pytest.mark.parametrize(
    ("name", "content", "output"),
    [
        ("in.txt", "مليح\n\n", "text\tintensity\nمليح\t0.5\n\t0.5\n"),
        ("in.csv", "id;text\n1;مليح\n", "id,text,intensity\n1,مليح,0.5\n"),
        ("in.jsonl", '{"text": "مليح"}', '{"text": "مليح", "intensity": 0.5}\n'),
    ],
)
def test_standard_output_follows_the_input(extend, save, capsysbinary, name, content, output):
    extend(save(content, name), None)
    assert capsysbinary.readouterr().out == output.encode()


def test_null_device_needs_no_extension(extend, save):
    extend(save("text\ngood\n"), os.devnull)
    assert not os.path.isfile(os.devnull)


def test_unknown_extension_is_refused_before_any_work(write, tmp_path):
    with pytest.raises(SentilexError, match=r"'\.doc' is not supported"):
        write(tmp_path / "out.doc", ["text"])
    assert not list(tmp_path.iterdir())


def test_a_failed_read_leaves_the_old_output(extend, save, tmp_path):
    target = save("old", "out.csv")
    with pytest.raises(SentilexError, match="closing quote"):
        extend(save("id,text\n" + "1,good\n" * 50_000 + '2,"bad'), target)
    assert target.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_json_output_is_valid(write, tmp_path):
    row = ["\ud83d\0", float("nan"), datetime.date(2024, 1, 5)]
    path = write(tmp_path / "out.jsonl", "abc", [row])
    assert json.loads(path.read_bytes()) == {"a": "\ud83d\0", "b": None, "c": "2024-01-05"}


@pytest.mark.parametrize(
    ("extension", "library"), [("csv", "csv"), ("xlsx", "openpyxl"), ("parquet", "pyarrow")]
)
def test_lone_surrogates_are_spelled_out(write, tmp_path, load, extension, library):
    pytest.importorskip(library)
    path = write(tmp_path / f"out.{extension}", ["text"], [["a\ud83d"]])
    assert load(path) == [["text"], [r"a\ud83d"]]
