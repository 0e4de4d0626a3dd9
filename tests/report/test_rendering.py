"""Docs in a notebook and in displaCy, and what Chromium makes of them and of the page."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest
import spacy
from hypothesis import given, strategies
from spacy import displacy

import spacy_sentilex
from spacy_sentilex import SentilexError
from spacy_sentilex.files import write_table
from spacy_sentilex.report import show, to_displacy, write_report
from spacy_sentilex.report.highlight import direction_of, lay_out, printable
from spacy_sentilex.report.wording import LOCALES

LEXICON = {"superb": 4, "awful": -4, "روعة": 4, "3ajbni": 3, "parcel": 0.1}
HOSTILE = "\"'><img id=injected src=x></title></style><script>injected=1</script>{{7*7}}{x}\u202e"
# Each text, and its words as they should stand on the screen from left to right.
MIXED = {
    "الخدمة روعة superb superb2 بزاف اليوم": "اليوم بزاف superb superb2 روعة الخدمة",
    "the food was مليح روعة 3ajbni bezzaf": "the food was روعة مليح 3ajbni bezzaf",
    "@someone_with_a_long_name الخدمة روعة": "روعة الخدمة @someone_with_a_long_name",
    "so \u202e awful stuff": "so awful stuff",
}
PROBE = """<pre id="result"></pre><script>
const frame = document.querySelector("iframe");
frame.onload = () => {
  const page = frame.contentDocument, texts = {}, width = page.documentElement.clientWidth;
  for (const details of page.querySelectorAll("details")) details.open = true;
  const onScreen = box => box.getBoundingClientRect().left >= 0
    && box.getBoundingClientRect().right <= width;
  for (const box of page.querySelectorAll("[id$=comments] .sx-text, body > .sx-comment .sx-text")) {
    const words = [], walker = page.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    for (let node; node = walker.nextNode();)
      for (const word of node.data.matchAll(/[^\\s\\u2060]+/g)) {
        const range = page.createRange();
        range.setStart(node, word.index), range.setEnd(node, word.index + word[0].length);
        const place = range.getBoundingClientRect();
        words.push([place.left, place.right, word[0]]);
      }
    words.sort((a, b) => a[0] - b[0]);
    const torn = words.some((word, i) => i && word[0] < words[i - 1][1] - 1);
    texts[box.textContent] = torn ? "torn" : words.map(word => word[2]).join(" ");
  }
  document.getElementById("result").textContent = JSON.stringify({
    texts,
    shown: page.body.innerText,
    foreign: page.querySelectorAll("#injected, script, img, link, a, [src]").length,
    overflow: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    periodsOnScreen: [...page.querySelectorAll(".timeline li")].map(onScreen),
    clipped: [...page.querySelectorAll("th, td")].filter(
      cell => !onScreen(cell) || cell.scrollWidth > cell.clientWidth + 1).length,
    summaryEnd: page.querySelector("#summary")?.getBoundingClientRect().bottom,
    bars: [...page.querySelectorAll(".ranking i")].map(bar => bar.getBoundingClientRect().width),
    colours: [...new Set([...page.querySelectorAll("mark")].map(
      mark => getComputedStyle(mark).backgroundColor))],
  });
};
</script>"""


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("xx")
    nlp.add_pipe("pmi_lexicon_scorer", config={"lexicon": LEXICON})
    return nlp


@pytest.fixture
def chromium(tmp_path):
    """Lay out a page in a frame of some width, and measure it from outside."""
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH")

    def measure(markup, width=1200):
        frame = f'<iframe width="{width}" srcdoc="{html.escape(markup)}"></iframe>'
        (tmp_path / "probe.html").write_text(f"<meta charset=utf-8>{frame}{PROBE}", "utf-8")
        command = [
            *(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run"),
            *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
            *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
            f"--user-data-dir={tmp_path / 'profile'}",
            *("--dump-dom", (tmp_path / "probe.html").as_uri()),
        ]
        dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
        return json.loads(html.unescape(re.search(r'<pre id="result">(.*?)</pre>', dom, re.S)[1]))

    return measure


@pytest.mark.slow
def test_the_page_in_chromium(chromium, tmp_path):
    rows = [(f"2026-03-0{2 + (i > 0)}", "shop", text) for i, text in enumerate(MIXED)]
    rows += [(HOSTILE, HOSTILE, f"{word} {HOSTILE}") for word in ("awful", "x" * 900 + " superb")]
    source = tmp_path / "a&b.jsonl"
    with write_table(source, ["date", HOSTILE, "text"]) as table:
        table.write(rows)
    scorer = spacy_sentilex.load(lexicon=LEXICON, topics={HOSTILE: ["injected"]})
    markup = write_report(source, None, scorer, by=HOSTILE, title=HOSTILE, mask=False).html
    assert not re.search(r"https?:|url\(|@import", markup)

    wide = chromium(markup)
    assert wide["foreign"] == 0 and f"awful {printable(HOSTILE)}" in wide["shown"]
    assert {text: wide["texts"][printable(text)] for text in MIXED} == MIXED
    assert len(wide["colours"]) >= 2
    assert not wide["overflow"] and not chromium(markup, 380)["overflow"]


@pytest.mark.slow
@pytest.mark.parametrize("locale", LOCALES)
def test_on_a_phone_nothing_is_clipped_and_the_trend_opens_on_its_end(chromium, report, locale):
    texts = ["awful kettle"] * 6 + ["awful lamp"] * 2 + ["awful, muddy driveway", "superb"]
    rows = [
        (f"{2025 + month // 12}-{month % 12 + 1:02}-15", "Unbroken" * 7, text)
        for month in range(24)
        for text in texts * 5
    ]
    page = report(["date", "shop", "text"], rows, by="shop", locale=locale)
    found = chromium(page.html, 390)
    assert not found["overflow"] and found["clipped"] == 0
    assert found["periodsOnScreen"][-1] and not found["periodsOnScreen"][0]
    assert found["summaryEnd"] < 800
    assert found["bars"][0] / found["bars"][1] == pytest.approx(3, abs=0.05)


@pytest.mark.slow
def test_docs_and_displacy_in_chromium(chromium, nlp):
    hostile = nlp(f"awful {HOSTILE} superb {HOSTILE}")
    markup = "".join(show(doc)._repr_html_() for doc in [*nlp.pipe(MIXED), hostile])
    found = chromium(markup + displacy.render(to_displacy(hostile), style="ent", manual=True))
    assert found["foreign"] == 0 and found["shown"].count(printable(HOSTILE)) == 4
    assert {text: found["texts"][printable(text)] for text in MIXED} == MIXED
    assert len(found["colours"]) >= 4


def test_only_what_matters_is_marked_unless_everything_is_asked_for(nlp):
    doc = nlp("parcel: superb. Not awful")

    def marked(**options):
        ents = to_displacy(doc, **options)["ents"]
        words = [doc.text[ent["start"] : ent["end"]] for ent in ents]
        assert re.findall(r">(\w+)</mark>", show(doc, **options).html) == words
        return dict(zip(words, (ent["label"] for ent in ents), strict=True))

    assert "superb" in marked() and "parcel" not in marked()
    assert "parcel" in marked(everything=True) and "negated" in marked(everything=True)["awful"]


def test_overlapping_phrases_and_a_prefix():
    nlp = spacy.blank("xx")
    config = {"prefix": "sx_", "match": "all", "lexicon": {"top": 2, "top notch": 4, "notch": 2}}
    nlp.add_pipe("pmi_lexicon_scorer", config=config)
    (ent,) = to_displacy(nlp("top notch"), prefix="sx_")["ents"]
    assert (ent["start"], ent["end"]) == (0, 9)


def test_what_cannot_be_shown(nlp):
    assert "neutral 0.50" in show(nlp("")).html
    with pytest.raises(SentilexError, match="pmi_lexicon_scorer"):
        show(nlp.make_doc("superb"))
    with pytest.raises(SentilexError, match="not a str"):
        to_displacy("superb")


@pytest.mark.parametrize(
    ("text", "direction"),
    [("https://example.com/long/path روعة", "rtl"), ("والله c'est nul", "ltr"), ("😀 12", "ltr")],
)
def test_direction_is_that_of_most_letters(text, direction):
    assert direction_of(text) == direction


@given(strategies.text("ab3 #@مل\n!\u202e😀"), strategies.integers(0, 9), strategies.integers(1, 9))
def test_layout_keeps_every_character_and_marks_the_right_ones(text, start, size):
    items = [{"start": start, "end": start + size}] * (start + size <= len(text))
    pieces = [piece for run in lay_out(text, items).runs for piece in run.pieces]
    assert "".join(piece.text for piece in pieces) == printable(text)
    marked = "".join(piece.text for piece in pieces if piece.evidence)
    assert marked == printable(text)[start : start + size] * len(items)
