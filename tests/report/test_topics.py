import re

from spacy_sentilex.report.quotes import Quoter
from spacy_sentilex.report.tally import Comment


def test_each_topic_has_its_count_share_and_trend(by_month):
    page = by_month(
        ["awful kettle"] * 2 + ["nice kettle"] * 3 + ["awful"] * 5,
        ["awful kettle"] * 5 + ["awful lamp and awful kettle"] * 3 + ["a kettle"] * 2,
    )
    card = page.card("kettles")
    assert "10 complaints, 67% of all Other mentions: 3 positive, 2 neutral" in page.plain(card)
    assert re.findall(r'title="(\w+ 2026: \d+%)"', card) == ["Jan 2026: 20%", "Feb 2026: 80%"]
    assert page.cells("summary") == [
        ["kettles", "", "67%", "10"],
        ["lamps", "", "20%", "3"],
        ["No known topic", "", "33%", "5"],
    ]


def test_quotes_are_typical_and_not_extreme(report_of):
    typical = [
        "this kettle is slow at boiling water for my tea",
        "boiling water takes ages, what a slow kettle I bought",
        "slow kettle: every morning we wait while water keeps boiling",
    ]
    page = report_of(
        [
            "disgusting awful kettle, disgusting at boiling water, awful awful",
            "slow kettle",
            "my giraffe plays the trombone beside a slow kettle",
            *["a slow kettle, says the petition that we all copied"] * 30,
            *typical,
        ]
    )
    assert sorted(page.quotes(page.card("kettles"))) == sorted(typical)
    assert "<b>kettle</b>" in page.card("kettles")


def test_of_like_quotes_the_surer_is_shown(toy):

    comments = [
        Comment(line, "slow kettle", None, "", [], -2, 0.2, "negative", confidence, True)
        for line, confidence in enumerate((0.6, 0.9, 0.7))
    ]
    assert Quoter(toy, True, None).typical(comments, "kettles", "negative", 3) == [comments[1]]


def test_a_topic_with_no_complaints_is_quoted_too_and_a_rare_one_is_folded(report_of):
    page = report_of(["superb lamp"] * 150 + ["awful kettle"])
    assert page.quotes(page.card("lamps")) == ["superb lamp"]
    assert "No complaints" in page.card("lamps")
    shown, folded = page.text("topics").split("Topics that seldom come up (1)")
    assert "lamps" in shown and "kettles" in folded
