import html
import re
from dataclasses import replace

import pytest

import spacy_sentilex
from spacy_sentilex.files import write_table
from spacy_sentilex.model.scorer import open_scorer
from spacy_sentilex.report import write_report

LEXICON = {
    **{"superb": 4, "nice": 2, "awful": -4, "slow": -2, "top notch": 3, "parcel": 0.1},
    **{"disgusting": -5, "كارثة": -4, "😡": -4, "😍": 4},
}
TOPICS = {"kettles": ["kettle"], "lamps": ["lamp"]}
NAMES = ("karim", "امينه", "يوسف")


class Page:
    """Reads a report as text, by the ids of its parts."""

    def __init__(self, report):
        self.html, self.warnings = report.html, list(report)

    @staticmethod
    def plain(markup):
        markup = re.sub(r"<style.*?</style>|</?(?:bdi|mark|b|code)\b[^>]*>", "", markup, flags=re.S)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())

    def part(self, name):
        return re.search(rf'<(section|details) id="{name}".*?</\1>', self.html, re.S)[0]

    def text(self, name=None):
        return self.plain(self.part(name) if name else self.html)

    def cells(self, name):
        rows = re.findall(r"<tr>(.*?)</tr>", re.sub("<thead.*", "", self.part(name)), re.S)
        return [[self.plain(cell) for cell in re.split(r"</t[hd]>", row)[:-1]] for row in rows]

    def card(self, topic):
        cards = re.findall(r"<article.*?</article>", self.html, re.S)
        return next(card for card in cards if self.plain(card).startswith(topic))

    def quotes(self, markup):
        return list(map(self.plain, re.findall(r'"sx-text"[^>]*>(.*?)</div>', markup, re.S)))


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A scorer whose few entries, topics and names the tests know."""
    path = tmp_path_factory.mktemp("model") / "lexicon.tsv"
    with write_table(path, ["term", "score"]) as table:
        table.write(LEXICON.items())
    built_in = dict.fromkeys(open_scorer(path).topic_names, ())
    model = open_scorer(path, topics=built_in | TOPICS).model
    return spacy_sentilex.Scorer(replace(model, lexicon=replace(model.lexicon, only_names=NAMES)))


@pytest.fixture
def report(tmp_path, toy):
    def report(header, rows, scorer=toy, extension="csv", **options):
        source, target = tmp_path / f"in.{extension}", tmp_path / "out.html"
        with write_table(source, header) as table:
            table.write(rows)
        made = write_report(source, target, scorer, **options)
        assert target.read_text("utf-8") == made.html + "\n"
        return Page(made)

    return report


@pytest.fixture
def report_of(report):
    """The page of a list of texts."""
    return lambda texts, **options: report(["id", "text"], enumerate(texts), **options)


@pytest.fixture
def by_month(report):
    """The page of one list of texts for each month from January, spread over its days."""

    def by_month(*months, **options):
        rows = [
            (f"2026-{month:02}-{number % 28 + 1:02}", text)
            for month, texts in enumerate(months, 1)
            for number, text in enumerate(texts)
        ]
        return report(["date", "text"], rows, **{"period": "month", **options})

    return by_month
