import pytest


@pytest.mark.parametrize(
    ("negative", "neutral", "positive", "said"),
    [
        (7, 2, 1, "Most comments are negative. 70% are negative, 20% neutral and 10% positive."),
        (1, 2, 7, "Most comments are positive. 70% are positive, 20% neutral and 10% negative."),
        (2, 6, 2, "Most comments take no side."),
        (4, 4, 2, "Comments lean negative."),
        (9, 0, 11, "Opinion is divided."),
    ],
)
def test_how_people_feel(report_of, negative, neutral, positive, said):
    page = report_of(["awful"] * negative + ["the thing"] * neutral + ["nice"] * positive)
    assert said in page.text("summary")


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (
            ["awful lamp"] * 3 + ["awful kettle"],
            "lamps comes first, in 75% of the 4 complaints. Next comes kettles (25%).",
        ),
        (["awful lamp", "awful kettle"], "No one topic leads: kettles (50%) and lamps (50%)."),
        (["awful lamp"] + ["awful"] * 3, "However, 75% name no known topic."),
        (["awful"], "No complaint names a known topic."),
        (["nice lamp"], "Best liked: lamps. What they complain about There are no complaints."),
    ],
)
def test_what_they_complain_about(report_of, texts, said):
    assert said in report_of(texts).text("summary")
