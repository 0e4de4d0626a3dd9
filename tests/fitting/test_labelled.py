import pytest

from spacy_sentilex import SentilexError
from spacy_sentilex.fitting.labelled import LabelOptions, labelled, read_labelled


def read(labels, **options):
    return labelled([f"text {n}" for n in range(len(labels))], labels, LabelOptions(**options))


@pytest.mark.parametrize(
    ("labels", "signed", "said"),
    [
        (["NEG", " Neutre ", "إيجابي"], [-1, 0, 1], "class names"),
        ([0, 1], [-1, 1], "0 negative, 1 positive"),
        (["0", "1,0", "2.0"], [-1, 0, 1], "0 negative, 1 neutral, 2 positive"),
        (["−1", "0", "+1"], [-1, 0, 1], "-1 negative, 0 neutral, 1 positive"),
        ([-1, 1], [-1, 1], "-1 negative, 1 positive"),
        ([1, 2, 3, 5], [-1, -0.5, 0, 1], "from 1 (most negative) to 5"),
        (["0,25", "０．５", "1"], [-0.5, 0, 1], "from 0 (most negative) to 1"),
        ([-0.5, 0.1], [-0.5, 0.1], "from -1 (most negative) to 1"),
        ([-4, 1, 4], [-1, 0.25, 1], "from -4 (most negative) to 4"),
    ],
)
def test_a_clear_scale_is_inferred_and_named(labels, signed, said):
    rows = read(labels)
    assert rows.signed.tolist() == pytest.approx(signed)
    assert said in rows.note


@pytest.mark.parametrize(
    "labels", [[1, 2], [1, 2, 3], [0, 2], [0, 2, 4], [3, 4, 5], [0, 3, 5], [1, 10], [-1, 0], [1]]
)
def test_a_doubtful_scale_asks_for_an_option(labels):
    with pytest.raises(SentilexError, match=r"--scale.*--classes"):
        read(labels)


@pytest.mark.parametrize(
    ("labels", "options", "classes"),
    [
        (["Malo", "BUENO"], {"classes": ["malo", "bueno"]}, [-1, 1]),
        ([0, 1, 2], {"classes": ["2", "0", "1"]}, [0, 1, -1]),
        (["👎", "👍"], {"classes": ["👎", "👍"]}, [-1, 1]),
        ([False, True], {"classes": ["false", "true"]}, [-1, 1]),
        ([3, 5, 6, 9], {"scale": (0, 10)}, [-1, 0, 0, 1]),
        ([1, 6], {"scale": (6, 1)}, [1, -1]),
        (["pos", "Mixed", "neg"], {"ignore": ["mixed"]}, [1, -1]),
    ],
)
def test_options_say_what_labels_mean(labels, options, classes):
    assert read(labels, **options).classes.tolist() == classes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": ["a"]}, "two or three different"),
        ({"classes": ["1", "1.0"]}, "two or three different"),
        ({"classes": [0, 1]}, "label 1: the label 7 is none of"),
        ({"scale": (0, 5)}, "label 1: the label 7 is not a number from 0 to 5"),
        ({"scale": (3, 3)}, "two ends"),
        ({"scale": (0, float("nan"))}, "two ends"),
        ({"scale": (0, 7), "classes": [0, 7]}, "not both"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(SentilexError, match=message):
        read([0, 7], **options)


def test_blank_labels_and_texts_are_skipped_and_counted():
    rows = labelled(["a", "b", "c", "d", None, "f"], ["pos", " ", None, float("nan"), "pos", "neg"])
    assert rows.texts == ["a", "f"]
    assert "Skipped 3 with no label. Skipped 1 with no text." in rows.note


def test_lists_must_be_equally_long():
    with pytest.raises(SentilexError, match="2 texts but 1 labels"):
        labelled(["a", "b"], ["pos"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,label\n"a\nb",pos\nc,postive\n', "line 4: the label 'postive'"),
        ("text,label\na,pos\nb,3\nc,neg\n", "line 3: the label 3"),
        ("text,stars\na,five\nb,1\nc,5\n", "line 2: the label 'five'"),
        ("text,stars\na,1\nb,55\nc,5\n", r"to 55 \(.*line 3\)"),
        ("text,label\na,\n", "no row has both"),
        ("text,mood\na,pos\n", "'text', 'mood'. Choose one with --label-column"),
        ("label\npos\n", "both the text and the label"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, content, message):
    path = tmp_path / "rows.csv"
    path.write_text(content)
    with pytest.raises(SentilexError, match=rf"rows\.csv.*{message}"):
        read_labelled(path)


@pytest.mark.parametrize(
    ("header", "given", "gold"),
    [
        ("rating,intensity,polarity,coverage", None, "rating"),
        ("polarity,rating,intensity", None, "rating"),
        ("polarity,intensity,sentilex_polarity,coverage", None, "polarity"),
        ("intensity,sentilex_intensity,polarity,coverage", None, "intensity"),
        ("polarity", None, "polarity"),
        ("intensity,polarity,coverage", "polarity", "polarity"),
        (
            "intensity,polarity,coverage,sentilex_intensity,sentilex_polarity,sentilex_coverage",
            None,
            None,
        ),
        ("intensity,coverage", None, None),
        ("rating,polarity", None, None),
    ],
)
def test_our_own_columns_are_gold_only_on_request(tmp_path, header, given, gold):
    path, width = tmp_path / "rows.csv", header.count(",") + 1
    path.write_text(f"text,{header}\ngood{',1' * width}\nbad{',0' * width}\n")
    if gold:
        assert read_labelled(path, LabelOptions(given)).note.startswith(f"Column {gold!r}")
    else:
        with pytest.raises(SentilexError, match="--label-column"):
            read_labelled(path)


def test_a_spreadsheet_export_reads_as_a_clean_file(tmp_path):
    path = tmp_path / "avis.csv"
    path.write_bytes(
        "Export\r\n\r\nAvis;Note\r\nمليح;4,5\r\n;\r\nnul;1\r\ntop;5\r\n".encode("utf-16")
    )
    rows = read_labelled(path)
    assert (rows.texts, rows.signed.tolist()) == (["مليح", "nul", "top"], [0.75, -1, 1])
    assert rows.note.startswith("Column 'Note'.")
