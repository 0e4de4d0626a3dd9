import csv
import html
import re
from collections import Counter
from datetime import UTC, date, datetime

import numpy as np
import pytest
from typer.testing import CliRunner

from spacy_sentilex import SentilexError
from spacy_sentilex.cli.app import app
from spacy_sentilex.report import sums, tally, write_report, writing


def test_figures_equal_the_bulk_scores_with_any_workers(report, root, scorer, monkeypatch):
    monkeypatch.setattr(writing, "_BATCH_ROWS", 150)
    monkeypatch.setattr(tally, "WORD_SAMPLE", 200)
    with open(root / "assets/labels/feedback-written-algerian.tsv", encoding="utf-8") as file:
        _, *rated = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [(row[3], row[0], f"2026-03-{i % 28 + 1:02}") for i, row in enumerate(rated[::8])]
    arguments = ["text", "stars", "date"], rows, scorer
    page = report(*arguments, by="stars", mask=False)
    assert report(*arguments, by="stars", mask=False, workers=3).html == page.html

    scores = scorer.score([row[0] for row in rows], topics=True)
    for polarity, count in Counter(scores.polarity).items():
        assert f"{polarity} {count / len(rows):.0%} ({count})" in page.text("distribution")
    stars = np.array([row[1] for row in rows])
    assert {row[0].split()[0]: (row[1], row[-1]) for row in page.cells("by-1")} == {
        n: (str((stars == n).sum()), f"{scores.intensity[stars == n].mean():.2f}") for n in stars
    }
    for name in ("trend", "languages"):
        assert sum(int(row[1]) for row in page.cells(name)) == len(rows)
    for side, row in (("negative", scores.raw.argmin()), ("positive", scores.raw.argmax())):
        assert page.quotes(page.part(f"{side}-comments"))[0] == rows[row][0]
    found = [(one["topic"], one["polarity"]) for topics in scores.topics for one in topics]
    assert f"Network {found.count(('network', 'negative'))} complaints" in page.text("topics")


def test_a_column_of_many_values_stays_bounded(report, monkeypatch):
    monkeypatch.setattr(sums, "MAX_KEYS", 100)
    monkeypatch.setattr(writing, "_BATCH_ROWS", 200)
    rows = [("nice", "regular" if i % 4 == 0 else f"shop{i}") for i in range(800)]
    page = report(["text", "shop"], rows, by=["Shop"])
    found = [row[:2] for row in page.cells("by-1")]
    assert found == [["regular", "200"], ["(all other values)", "600"]]
    assert "too many values" in page.text("by-1")


def test_a_breakdown_orders_numbers_and_names_each_value_s_top_complaint(report):
    rows = [("awful lamp", 10)] * 3 + [("awful kettle", 2)] * 2 + [("nice", "")] * 4
    names = [row[0] for row in report(["text", "stars"], rows, by="stars").cells("by-1")]
    assert names == ["2 top complaint: kettles", "10 top complaint: lamps", "(empty)"]


@pytest.mark.parametrize(
    ("extension", "library", "dates"),
    [
        ("xlsx", "openpyxl", [datetime(2026, 3, 2, 9), date(2026, 3, 9)]),
        ("parquet", "pyarrow", [datetime(2026, 3, day, tzinfo=UTC) for day in (2, 9)]),
        ("jsonl", "json", [1772445600, 1773050400]),
    ],
)
def test_typed_dates(report, extension, library, dates):
    pytest.importorskip(library)
    page = report(["created_at", "text"], [(day, "nice") for day in dates], extension=extension)
    assert [row[0] for row in page.cells("trend")] == ["2 Mar", "9 Mar"]


def test_rows_are_left_out_by_value_however_it_is_typed(report, monkeypatch):
    monkeypatch.setattr(writing, "_BATCH_ROWS", 2)
    rows = [("superb", " ACME ", 5), ("superb", "Acme", 5), ("nice", "bot", 5)]
    rows += [("nice", "a", "1.0"), ("awful", "Acme fan", 5), (" ", "b", 5)]
    page = report(["text", "author", "kind"], rows, exclude={"author": ["acme", "bot"], "kind": 1})
    assert "1 comment ·" in page.text() and "superb" not in page.text() and page.warnings == []
    assert "where author is “acme” or author is “bot” or kind is “1”: 4." in page.text()
    assert "Rows with no text, which are left out: 1." in page.text()
    (warning,) = report(["text", "author", "kind"], rows, exclude={"author": "Acne"}).warnings
    assert "No row has “Acne” in “author”" in warning


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_frame_gives_the_figures_of_its_file(library, report, toy, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_sentilex.report.frames.SAMPLE_ROWS", 2)
    columns = {
        "date": [datetime(2026, 3, 2), datetime(2026, 3, 9), None, datetime(2026, 3, 9), None],
        "said": ["awful kettle", "nice lamp", "superb", None, "slow"],
        "shop": ["a", None, "a", "b", "c"],
    }
    options = {"column": "said", "by": "shop", "exclude": {"shop": "c"}}
    page = report(list(columns), zip(*columns.values(), strict=True), **options)
    frame = pytest.importorskip(library).DataFrame(columns)
    frames = [frame, frame.convert_dtypes().set_index("date")] if library == "pandas" else [frame]
    for frame in frames:
        made = write_report(frame, tmp_path / "frame.html", toy, **options)
        assert made == page.warnings and "1 comment with no readable date" in made[0]
        for name in ("summary", "trend", "by-1"):
            assert page.part(name) in (tmp_path / "frame.html").read_text("utf-8")


def test_a_notebook_shows_the_page_in_a_frame_and_no_file_is_needed(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = write_report(pytest.importorskip("pandas").DataFrame({"text": ['"nice"']}), scorer=toy)
    (inside,) = re.fullmatch(
        r'<iframe [^>]*srcdoc="([^"]*)"></iframe>', made._repr_html_()
    ).groups()
    assert html.unescape(inside) == made.html and made.html.startswith("<!DOCTYPE html>")
    assert made == [] and not list(tmp_path.iterdir())


@pytest.mark.parametrize("source", [["nice"], {"text": ["nice"]}, None])
def test_what_is_neither_a_file_nor_a_frame(source):
    with pytest.raises(SentilexError, match="pandas or polars DataFrame"):
        write_report(source)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" ", {}, "'text' has no text"),
        ("nice", {"by": "shop"}, "no column 'shop'.*--by"),
        ("nice", {"date_column": "when"}, "no column 'when'.*--date-column"),
        ("nice", {"author_column": "who"}, "no column 'who'.*--author-column"),
        ("nice", {"exclude": {"who": "me"}}, "no column 'who'.*--exclude"),
        ("nice", {"exclude": {"id": 0}}, "--exclude leaves no row"),
        ("nice", {"exclude": "id=0"}, "takes a dict"),
        ("nice", {"date_order": "dmy"}, "day-first or month-first"),
        ("nice", {"period": "fortnight"}, "day or week"),
        ("nice", {"locale": "de"}, "en, fr, ar"),
    ],
)
def test_a_failed_run_keeps_the_old_page(report_of, tmp_path, text, options, message):
    (tmp_path / "out.html").write_text("old")
    with pytest.raises(SentilexError, match=message):
        report_of([text], **options)
    assert (tmp_path / "out.html").read_text() == "old"


def test_the_input_is_never_replaced(tmp_path):
    (tmp_path / "in.txt").write_text("nice")
    with pytest.raises(SentilexError, match="its own input"):
        write_report(tmp_path / "in.txt", tmp_path / "in.txt")


def test_no_other_table_is_replaced(tmp_path):
    for name in ("in.txt", "other.csv"):
        (tmp_path / name).write_text("nice")
    with pytest.raises(SentilexError, match="replace a table"):
        write_report(tmp_path / "in.txt", tmp_path / "other.csv")
    assert (tmp_path / "other.csv").read_text() == "nice"


def test_the_command_passes_on_every_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.tsv").write_text("term\tscore\nzorblat\t-5\n")
    (tmp_path / "topics.tsv").write_text("term\ttopic\nflomp\tFlomps\n")
    rows = ["03/04/2026;Oran;me;zorblat flomp @someone"] * 12 + ["03/05/2026;a=b;you;zorblat"]
    (tmp_path / "in.csv").write_text("\n".join(["when;shop;who;said", *rows]))
    line = (
        "report in.csv -o out.html --column said --by shop --date-column when --lexicon own.tsv "
        "--date-order day-first --period quarter --author-column who --exclude shop=a=b "
        "--locale fr --title Bilan --no-mask --topic-file topics.tsv"
    )
    done = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert "One author, “me”, wrote 100%" in done.output and "label" not in done.output
    page = (tmp_path / "out.html").read_text("utf-8")
    for shown in ("<title>Bilan", "12 commentaires", "T2 2026", "Flomps", "@someone", "Oran"):
        assert shown in page
    with pytest.raises(SentilexError, match="COLUMN=VALUE"):
        CliRunner().invoke(app, [*line.split(), "--exclude", "shop"], catch_exceptions=False)


def test_the_command_works_in_a_pipe_and_prints_warnings(sentilex):
    command = "report", "-", "-o", "-", "--format", "csv", "--workers", 2
    done = sentilex(*command, input="date;text\n03/04/2026;nice\n")
    assert "could be day-first or month-first" in done.stderr
    assert "could be day-first or month-first" in done.stdout


def test_a_word_that_the_fallback_learns_is_no_longer_unknown(sentilex, tmp_path):
    texts = ["zorblatix bad awful terrible poor"] * 30 + ["good excellent great nice"] * 30
    source, index = tmp_path / "in.txt", tmp_path / "hits.db"
    source.write_text("\n".join(texts))
    sentilex("index", source, "-o", index)

    def unknown(*options):
        page = sentilex("report", source, "-o", "-", "--lang", "en", *options).stdout
        return page.partition('id="unknown"')[2]

    assert "zorblatix" in unknown() and "zorblatix" not in unknown("--fallback", index)
