"""JSON, gzip and standard input, in the shapes that services and pipes give them."""

import gzip
import io
import json
import sys

import pytest

from spacy_sentilex.errors import SentilexError
from spacy_sentilex.files import ReadOptions, read_texts, write_table

ROWS = [{"id": 1, "text": "مليح"}, {"id": 2, "text": "nul"}]
TEXTS = ["مليح", "nul"]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)
CSV = "id,text\n1,مليح\n2,nul\n"


@pytest.fixture
def piped(monkeypatch):
    def piped(content, **options):
        data = content if isinstance(content, bytes) else content.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return list(read_texts("-", ReadOptions(**options)))

    return piped


@pytest.mark.parametrize(
    "document",
    [
        ROWS,
        TEXTS,
        {"data": ROWS, "paging": {"next": "x"}},
        {"data": TEXTS},
        {"message": "OK", "errors": [], "result": {"tags": ["a"], "comments": ROWS}},
        {"users": [{"id": 1, "description": "happy"}], "data": ROWS},
        [{"data": ROWS[:1]}, {"data": ROWS[1:]}],
        {"items": [{"snippet": {"textOriginal": t, "textDisplay": "<b>"}} for t in TEXTS]},
        [{"text": text, "quoted": {"text": "other"}} for text in TEXTS],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_json_documents(save, piped, document, indent):
    content = json.dumps(document, indent=indent)
    assert list(read_texts(save(content, "in.json"))) == piped(content) == TEXTS


def test_json_and_json_lines_under_each_others_name(save):
    assert list(read_texts(save(json.dumps(ROWS, indent=1), "in.jsonl"))) == TEXTS
    assert list(read_texts(save(LINES, "in.json"))) == TEXTS
    one = '{"text": "good", "tags": ["a"], "links": [{"url": "x"}]}'
    assert list(read_texts(save(one, "in.json"))) == ["good"]


def test_two_lists_of_texts_need_a_choice(save):
    path = save(json.dumps({"data": ROWS, "includes": {"tweets": ROWS[:1]}}), "in.json")
    with pytest.raises(SentilexError, match=r"'data' and 'includes\.tweets'.*--sheet"):
        list(read_texts(path))
    assert list(read_texts(path, ReadOptions(sheet="data"))) == TEXTS


def test_nested_fields_are_dotted_columns(save, load):
    content = '{"a": {"b": {"c": 1}}, "d": null}\n{"a": "plain", "d": {"e": [2]}}\n'
    assert load(save(content, "in.jsonl")) == [
        ["a", "a.b.c", "d.e"],
        [None, 1, None],
        ["plain", None, [2]],
    ]


def test_an_object_keyed_by_ids_stays_one_column(save, load):
    rows = [{"text": "a", "likes": {str(user): 1}} for user in range(600)]
    assert load(save(json.dumps(rows), "in.json"))[0] == ["text", "likes"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"id": 1, "comment": [{"by": "Happy"}]}]', "no text in 'comment'"),
        ('[{"text": "a"}, {"text": ["Happy"]}]', "record 2: 'text' holds nested values"),
        ('[{"body": "a", "post": {"text": "b"}}]', "'body' and 'post.text' could each"),
        ('[{"text": "a"},\n{"text": ', "line 2: invalid JSON"),
        ('[["text"], ["a"]]', "record 1: a list is no row"),
    ],
)
def test_json_that_has_no_clear_text(save, content, message):
    with pytest.raises(SentilexError, match=message):
        list(read_texts(save(content, "in.json")))


@pytest.mark.parametrize("rows", [[], [["a"]], [["a"], ["b"]]])
def test_json_output_is_an_array(tmp_path, rows):
    with write_table(tmp_path / "out.json", ["text"]) as table:
        for row in rows:
            table.write([row])
    assert json.loads((tmp_path / "out.json").read_text()) == [{"text": text} for (text,) in rows]


@pytest.mark.parametrize(
    ("extension", "content"),
    [("csv", CSV), ("jsonl", LINES), ("json", json.dumps(ROWS)), ("txt", "مليح\nnul\n")],
)
def test_gzip(save, piped, extension, content):
    data = gzip.compress(content.encode())
    assert list(read_texts(save(data, f"in.{extension}.GZ"))) == piped(data) == TEXTS
    with pytest.raises(SentilexError, match="cut short"):
        list(read_texts(save(data[:-9], f"in.{extension}.gz")))


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace(",", "\t"),
        CSV.replace(",", ", "),
        "Export\n" + CSV,
        "text\nمليح\nnul",
        LINES,
    ],
)
def test_a_table_on_standard_input(piped, content):
    assert piped(content) == TEXTS
    assert piped(content, format="txt") == content.splitlines()


@pytest.mark.parametrize(
    "content",
    [
        "message",
        "good, really\nbad, very",
        "no, comment\nfine",
        "nice\ncomment\nbad",
        "good,really\nbad",
        "[sic] fine\n{so} good",
        '"Great" phone\n"unclosed',
    ],
)
def test_sentences_on_standard_input_stay_lines(piped, content):
    assert piped(content) == content.splitlines()


def test_a_piped_table_with_unusual_names(piped):
    content = CSV.replace("text", "said")
    with pytest.raises(SentilexError, match=r"--column.*--format txt"):
        piped(content)
    assert piped(content, column="said") == TEXTS


def test_a_spreadsheet_saved_as_unicode_text(save):
    assert list(read_texts(save(CSV.replace(",", "\t"), "in.txt", "utf-16"))) == TEXTS
