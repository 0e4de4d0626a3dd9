"""Huge, odd and endless input is harmless."""

import gc
import sys

import pytest

import spacy_sentilex
from spacy_sentilex import SentilexError
from spacy_sentilex.engine.pipeline import MAX_TEXT_CHARACTERS
from spacy_sentilex.files.decoding import MAX_ROW_SIZE

HUGE = {
    "a megabyte": ("The food was really good. " * 40_000, "positive"),
    "one word": ("ab" * 50_000, "neutral"),
    "one Arabic word": ("بت" * 50_000, "neutral"),
    "glued emoji": ("😍" * 20_000, "positive"),
    "joined emoji": ("😍\u200d" * 5_000, "positive"),
    "exclamation marks": ("awful" + "!" * 20_000, "negative"),
    "brackets": ("sad :" + "(" * 20_000, "negative"),
    "negators": ("not good " * 5_000, "negative"),
    "attached negators": ("ma3jebnich " * 5_000, "negative"),
    "contrasts": ("good but " * 5_000, "positive"),
    "combining marks": ("good a" + "\u0301\u0323" * 10_000, "positive"),
    "digits": ("7" * 100_000, "neutral"),
    "a link": ("https://example.com/" + "awful/" * 20_000, "neutral"),
    "spaces": (" " * 100_000 + "good", "positive"),
}
ODD = [
    "\ud83d",
    "\udc00\ud83d",
    "\0",
    "\x1f",
    "\u0301",
    "\u064e",
    "ـ",
    "\u200d",
    "\ufe0f",
    "\uffff",
]


@pytest.mark.parametrize("name", HUGE)
def test_huge_texts(scorer, name):
    text, polarity = HUGE[name]
    scores = scorer.score(["bad", text, "good"], evidence=True)
    assert list(scores.polarity) == ["negative", polarity, "positive"]


def test_huge_texts_on_the_command_line(sentilex):
    done = sentilex("score", input="".join(f"{text}\n" for text, _ in HUGE.values()))
    polarities = [line.split("\t")[2] for line in done.stdout.splitlines()[1:]]
    assert polarities == [polarity for _, polarity in HUGE.values()]


@pytest.mark.parametrize("odd", ODD, ids=ascii)
def test_stray_characters(scorer, odd):
    scores = scorer.score([odd, f"{odd} good", f"bad {odd}", f"{odd}مليح {odd}", odd * 3], True)
    assert list(scores.polarity) == ["neutral", "positive", "negative", "positive", "neutral"]


@pytest.mark.slow
def test_every_character_alone_and_in_a_word(scorer):
    characters = [*map(chr, range(0x3400)), *map(chr, range(0xFB00, 0x10000))]
    for shape in ("{}", "a{}7", "ب{}"):
        intensity = scorer.score(map(shape.format, characters)).intensity
        assert ((intensity > 0) & (intensity < 1)).all()


def test_a_text_over_the_limit_is_refused_and_the_scorer_lives_on(scorer):
    with pytest.raises(SentilexError, match=f"limit is {MAX_TEXT_CHARACTERS:,}"):
        scorer.score(["good", "a" * (MAX_TEXT_CHARACTERS + 1)])
    assert scorer.score(["good"]).polarity[0] == "positive"


@pytest.mark.parametrize("size", [MAX_TEXT_CHARACTERS + 1, MAX_ROW_SIZE + 1], ids=["text", "row"])
def test_the_command_names_the_line_that_is_too_long(sentilex, size):
    done = sentilex("score", input="good\n" + "a" * size + "\n", check=False)
    assert done.returncode == 1
    assert "line 2" in done.stderr, done.stderr


@pytest.mark.slow
def test_memory_stays_flat_and_emptying_the_caches_changes_no_score(small_lexicon, texts):
    scorer = spacy_sentilex.load(small_lexicon)
    expected = scorer.score(texts, evidence=True).evidence
    letters, blocks = str.maketrans("0123456789", "bdfgklmnrs"), []
    # A long run sets off hardly any full collections, so nothing may wait for one.
    gc.disable()
    try:
        for start in range(0, 40_000, 2_000):
            # Long words fill the caches sooner.
            words = (str(number).translate(letters) for number in range(start, start + 2_000))
            scorer.score(word + "ab" * 450 for word in words)
            assert scorer.score(texts, evidence=True).evidence == expected
            blocks.append(sys.getallocatedblocks())
    finally:
        gc.enable()
    assert max(blocks[10:]) - max(blocks[:10]) < 10_000


def test_a_link_of_stops_or_marks(scorer):
    links = ["http://a" + "." * 5_000 + "a", "http://a" + "\u0301\u0323" * 5_000]
    assert scorer.score(links).intensity.tolist() == [0.5, 0.5]
