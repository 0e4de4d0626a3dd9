import pytest

from spacy_sentilex.report.words import WordIndex

ENDINGS = ["today", "again", "at home", "for us", "by noon", "as ever"]


def listed(page):
    return [row[:2] for row in page.cells("phrases")]


def test_a_recurring_phrase_is_listed_once_whole_and_with_its_spellings_merged(report_of):
    spellings = ["Écran fissuré"] * 3 + ["ecran fissure"] * 2 + ["écrans fissurés"]
    texts = [f"awful, {words} {end}" for words, end in zip(spellings, ENDINGS, strict=True)]
    texts += ["awful kettle with a rusty spout"] * 9 + ["nice wooden handle"] * 9 + ["awful"] * 9
    assert listed(report_of(texts)) == [["écran fissuré · ecran fissure · écrans fissurés", "6"]]


@pytest.mark.parametrize(
    "texts",
    [
        ("rahom sara9in", "راهم السراقين", "rahom sra9in"),
        ("la connexion", "راهي الكونيكسيون"),
        ("the blanket", "the blankets", "the BLANKEEET"),
    ],
)
def test_spellings_and_scripts_meet(scorer, texts):
    last_words = [analysis.words[-1] for analysis in scorer.analyse(list(texts))]
    assert len({word.key for word in WordIndex(scorer.engine).facts(last_words)}) == 1


def test_a_new_problem_comes_first_and_reaches_the_first_screen(by_month):
    usual = [f"awful, muddy driveway {end}" for end in ENDINGS] * 5 + ["nice"] * 70
    page = by_month(usual, usual, usual + [f"awful, voucher expired {end}" for end in ENDINGS] * 2)
    assert listed(page) == [
        ["voucher expired ▲ rising: 12 in March 2026", "12"],
        ["muddy driveway", "90"],
    ]
    assert "More complaints say “voucher expired”." in page.text("summary")


def test_a_topic_does_not_hide_a_new_problem(by_month):
    usual = [f"awful kettle, rusty spout {end}" for end in ENDINGS] * 3 + ["nice"] * 82
    new = [f"awful kettle, melted handle {end}" for end in ENDINGS] * 3
    page = by_month(usual, usual, usual + new + ["awful lamp"] * 20)
    assert listed(page) == [["melted handle ▲ rising: 18 in March 2026", "18"]]


def test_names_handles_and_obscenities_are_never_phrases(report_of):
    start = "Karim Benali awful, wanker, @zorblat.flomp, karim, giraffe,"
    page = report_of([f"{start} {end}" for end in ENDINGS], mask=False)
    assert listed(page) == [["giraffe", "6"]]
