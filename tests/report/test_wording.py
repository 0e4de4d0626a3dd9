import re

import pytest

from spacy_sentilex.engine.languages import read_facts
from spacy_sentilex.report.wording import LOCALES, Wording


def blanks(locale):
    rows = read_facts(f"{locale}/report.tsv")
    return {
        row["key"]: set(re.findall(r"\{(?:short_)?([\w-]+)\}", row["text"]))
        for row in rows
        if not row["key"].endswith(".one")
    }


@pytest.mark.parametrize("locale", LOCALES)
def test_every_locale_has_every_text_and_topic(locale, scorer):
    assert blanks(locale) == blanks("en")
    assert {f"topic.{name}" for name in scorer.topic_names} <= set(blanks(locale))


def test_numbers_and_counts_follow_the_locale():
    french = Wording("fr")
    assert french.number(1234.5, 1) == "1\u00a0234,5" and french.percent(0.25) == "25\u00a0%"
    assert french.points(0.0002).striptags() == "+0,02" and french.points(0).striptags() == "0,0"
    assert french.say("comment-count", count=1) == "1 commentaire"
    assert Wording("en").say("comment-count", count=1200) == "1,200 comments"


def test_the_arabic_page_runs_right_to_left_with_no_english_left(by_month):
    page = by_month(["كارثة"] * 12 + ["😍"] * 12, ["كارثة"] * 30, locale="ar")
    assert '<html lang="ar" dir="rtl">' in page.html and "في فبراير 2026" in page.text("summary")
    latin = set(re.findall("[A-Za-z]+", page.text()))
    assert latin <= {"in", "csv", "text", "spacy", "sentilex", "lexicon"}
    assert page.warnings[0].startswith("One repeated text")


def test_the_french_page_and_a_title_that_stays_text(by_month):
    page = by_month(["nice"] * 12, ["awful"] * 12, locale="fr", title="<i>Bilan</i> {x} & co")
    assert '<html lang="fr" dir="ltr">' in page.html
    assert "en hausse : 100 % en février 2026" in page.text("summary")
    assert page.html.count("&lt;i&gt;Bilan&lt;/i&gt; {x} &amp; co") == 2
