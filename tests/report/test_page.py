import csv
import html
import re
from collections import Counter
from datetime import UTC, date, datetime

import numpy as np
import pytest

import spacy_sentilex
from spacy_sentilex import SentilexError
from spacy_sentilex.files import write_table
from spacy_sentilex.report import page, sums, write_report

LEXICON = {"superb": 4, "nice": 2, "awful": -4, "slow": -2, "top notch": 3, "parcel": 0.1}


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A scorer whose few entries the tests know."""
    path = tmp_path_factory.mktemp("model") / "lexicon.tsv"
    with write_table(path, ["term", "score"]) as table:
        table.write(LEXICON.items())
    return spacy_sentilex.load(path, lang="en")


@pytest.fixture
def report(tmp_path, small):
    def report(header, rows, scorer=small, extension="csv", **options):
        with write_table(tmp_path / f"in.{extension}", header) as table:
            table.write(rows)
        write_report(tmp_path / f"in.{extension}", tmp_path / "out.html", scorer, **options)
        return (tmp_path / "out.html").read_text(encoding="utf-8")

    return report


def section(markup, name):
    return re.search(rf'<section id="{name}">(.*?)</section>', markup, re.DOTALL)[1]


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", "", markup, flags=re.S)).split())


def cells(markup, name):
    rows = re.findall(r"<tr>(.*?)</tr>", section(markup, name), re.DOTALL)[1:]
    return [[plain(cell) for cell in re.split(r"</t[hd]>", row)[:-1]] for row in rows]


def quotes(markup, kind):
    found = re.findall(r'"sx-text"[^>]*>(.*?)</div>', section(markup, f"{kind}-comments"), re.S)
    return list(map(plain, found))


def test_figures_equal_the_bulk_scores_with_any_workers(report, root, scorer, monkeypatch):
    monkeypatch.setattr(page, "_BATCH_ROWS", 700)
    with open(root / "assets/labels/written-algerian.tsv", encoding="utf-8") as file:
        _, *rated = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = [(text, stars, f"2026-03-{i % 28 + 1:02}") for i, (stars, text) in enumerate(rated)]
    markup = report(["text", "stars", "date"], rows, scorer, by="stars")
    assert report(["text", "stars", "date"], rows, scorer, by="stars", workers=3) == markup

    scores = scorer.score(row[0] for row in rows)
    for polarity, count in Counter(scores.polarity).items():
        assert f"{polarity} ({count:,})" in markup
    stars = np.array([int(row[1]) for row in rows])
    assert [(name, count, mean) for name, count, *_, mean in cells(markup, "by-1")] == [
        (str(n), f"{(stars == n).sum():,}", f"{scores.intensity[stars == n].mean():.2f}")
        for n in sorted(set(stars))
    ]
    for name in ("trend", "languages"):
        assert sum(int(row[1].replace(",", "")) for row in cells(markup, name)) == len(rows)
    for kind, row in (("negative", scores.raw.argmin()), ("positive", scores.raw.argmax())):
        assert quotes(markup, kind)[0] == plain(html.escape(rows[row][0]))


def test_terms_comments_and_unknown_words(report):
    texts = [
        *["Superb parcel"] * 3,
        *["so slow, slow"] * 2,
        *("top notch", "not nice", "awful zorblat", "superb and yet awful", "zorblat zorblat", " "),
    ]
    markup = report(["id", "text"], enumerate(texts))
    assert [row[:2] for row in cells(markup, "positive-terms")] == [
        ["superb", "3"],
        ["top notch", "1"],
    ]
    negative = {row[0]: row[1::2] for row in cells(markup, "negative-terms")}
    assert negative["slow"] == ["2", "so slow, slow"]
    assert negative["nice negated"] == ["1", "not nice"]
    assert quotes(markup, "positive") == ["Superb parcel", "top notch"]
    assert quotes(markup, "mixed") == ["superb and yet awful"]
    assert "line 10" in section(markup, "mixed-comments")
    assert "parcel</mark>" not in markup and "Superb</mark>" in markup
    assert "zorblat 2" in plain(section(markup, "unknown"))
    assert "left out: 1." in markup and 'id="trend"' not in markup


def test_a_column_of_many_values_stays_bounded(report, monkeypatch):
    monkeypatch.setattr(sums, "MAX_KEYS", 100)
    monkeypatch.setattr(page, "_BATCH_ROWS", 200)
    rows = [("nice", "regular" if i % 4 == 0 else f"user{i}") for i in range(800)]
    markup = report(["text", "author"], rows, by=["Author"])
    found = cells(markup, "by-1")
    assert len(found) == 13 and found[0][:2] == ["regular", "200"]
    assert sum(int(row[1]) for row in found) == 800
    assert "too many values" in markup


def test_a_long_comment_is_cut_around_its_evidence(report):
    filler = " ".join(f"w{i}" for i in range(90))
    markup = report(["text"], [[f"{filler} awful {filler}"]])
    (quote,) = quotes(markup, "negative")
    assert re.fullmatch(r"… w\d+ .* awful .* w\d+ …", quote) and len(quote) < 400
    assert ">awful</mark>" in markup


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
    markup = report(["created_at", "text"], [(day, "nice") for day in dates], extension=extension)
    assert [row[0] for row in cells(markup, "trend")] == ["2026-03-02", "2026-03-09"]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([(1, " ")], {}, "'text' has no text"),
        ([(1, "nice")], {"by": "shop"}, "no column 'shop'.*--by"),
        ([(1, "nice")], {"date_column": "when"}, "no column 'when'.*--date-column"),
        ([(1, "nice")], {"date_order": "dmy"}, "day-first or month-first"),
    ],
)
def test_a_failed_run_keeps_the_old_page(report, tmp_path, rows, options, message):
    (tmp_path / "out.html").write_text("old")
    with pytest.raises(SentilexError, match=message):
        report(["id", "text"], rows, **options)
    assert (tmp_path / "out.html").read_text() == "old"


def test_the_input_is_never_replaced(tmp_path):
    (tmp_path / "in.txt").write_text("nice")
    with pytest.raises(SentilexError, match="its own input"):
        write_report(tmp_path / "in.txt", tmp_path / "in.txt")


def test_the_command_takes_options_and_prints_warnings(sentilex, tmp_path):
    (tmp_path / "own.tsv").write_text("term\tscore\nzorblat\t-5\n")
    done = sentilex(
        *("report", "-", "-o", "-", "--format", "csv", "--column", "said", "--by", "shop"),
        *("--date-column", "when", "--lexicon", tmp_path / "own.tsv", "--workers", 2),
        input="when;shop;said\n03/04/2026;Oran;zorblat\n",
    )
    assert "could be day-first or month-first" in done.stderr
    assert "could be day-first or month-first" in done.stdout
    assert cells(done.stdout, "by-1")[0][:4] == ["Oran", "1", "", "100%"]


@pytest.mark.slow
def test_a_word_that_the_fallback_learns_is_no_longer_unknown(sentilex, tmp_path):
    texts = ["zorblatix bad awful terrible poor"] * 30 + ["good excellent great nice"] * 30
    source, index = tmp_path / "in.txt", tmp_path / "hits.db"
    source.write_text("\n".join(texts))
    sentilex("index", source, "-o", index)
    command = "report", source, "-o", "-", "--lang", "en"
    assert "zorblatix" in section(sentilex(*command).stdout, "unknown")
    assert "zorblatix" not in section(sentilex(*command, "--fallback", index).stdout, "unknown")
