import re

from spacy_sentilex.report import tally


def test_terms_comments_and_unknown_words(report_of):
    page = report_of(
        [
            *["Superb parcel"] * 3,
            *["so slow, slow"] * 2,
            *("top notch", "not nice", "awful zorblat", "superb and yet awful", "a zorblat again"),
        ]
    )
    assert [row[:2] for row in page.cells("positive-terms")] == [
        ["superb", "3"],
        ["top notch", "1"],
    ]
    negative = {row[0]: row[1:] for row in page.cells("negative-terms")}
    assert negative["slow"] == ["2", "so slow, slow"]
    assert negative["nice negated"] == ["1", "not nice"]
    assert page.quotes(page.part("positive-comments")) == ["Superb parcel", "top notch"]
    assert page.quotes(page.part("mixed-comments")) == ["superb and yet awful"]
    assert "line 10" in page.text("mixed-comments")
    assert "parcel</mark>" not in page.html and "Superb</mark>" in page.html
    assert "zorblat 2" in page.text("unknown") and 'id="trend"' not in page.html


def test_emoji_are_listed_apart_from_words(report_of):
    page = report_of(["😡"] * 9 + ["awful 😡"] * 2 + ["😍"] * 4)
    assert [row[:2] for row in page.cells("negative-terms")] == [["awful", "2"]]
    assert page.text("negative-terms").endswith("Emoji 😡 11")
    assert page.text("positive-terms").endswith("None. Emoji 😍 4")


def test_a_long_comment_is_cut_around_its_evidence(report_of):
    filler = " ".join(f"{'w' * 30}{i}" for i in range(90))
    page = report_of([f"{filler} awful {filler}"])
    (quote,) = page.quotes(page.part("negative-comments"))
    assert re.fullmatch(r"… w{30}\d+( w+\d+)* awful .* w{30}\d+ …", quote) and len(quote) < 400
    assert ">awful</mark>" in page.html


def test_counts_from_a_sample_stand_for_the_whole_file_and_say_so(report_of, monkeypatch):
    texts = ["awful"] * 1500 + ["slow"] * 500
    assert "estimated from a random sample" not in report_of(texts[::10]).text()
    monkeypatch.setattr(tally, "WORD_SAMPLE", 400)
    page = report_of(texts)
    counts = {word: int(count.replace(",", "")) for word, count, _ in page.cells("negative-terms")}
    assert sum(counts.values()) == 2000 and 400 < counts["slow"] < 600
    assert "estimated from a random sample" in page.text()
