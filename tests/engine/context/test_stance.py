import pytest

# By tag: texts in which the bracketed term must have it, and then texts in which it must not.
RULES = {
    "wish": (
        ["I wish it were [good]", "it would be [great] if it came"],
        ["I wish you a [good] day", "I wish it came, [good] kettle", "it would be [great]"],
    ),
    "might": (["it might be [good]"], ["it might come. [Good] kettle"]),
    "used-to": (
        ["it used to be [good]", "it was [good] until Monday"],
        ["I am used to [good] kettles", "it is [good] until Monday"],
    ),
    "say": (
        ["they say it is [good], but it came today"],
        ["they say it is [good]", "they say it is slow, but it is [good]"],
    ),
    "than-you": (
        ["they are [better] than you", "I expected [better]", "the old one was [better]"],
        ["it is [better] than the old one", "nobody is [better] than you", "it is [better]"],
    ),
    "mended": (
        ["they fixed the [bug]", "the [bug] is gone"],
        ["they never fixed the [bug]", "the [bug] should be fixed", "they fixed it. A [bug]"],
    ),
    "now": (
        ["it was [slow], now it is great"],
        ["it was [slow], now it is awful", "it was slow, now it is [great]"],
    ),
    "before-contrast": (["[good] but slow"], ["[Good]. Dear but slow", "good but [slow]"]),
    "after-contrast": (["good but [slow]"], ["good but dear. [Slow]"]),
    "exclamation": (["[good]!"], ["[Good]. Slow!"]),
    "question": (["is it [good]?"], ["Is it [good]? Yes.", "Is it [good]? No."]),
    "courtesy": (
        ["it is slow, [thanks]", "[thanks], where is it?", "c'est lent, [merci]"],
        ["[thanks]", "[thanks], it is great", "thanks, it is [slow]"],
    ),
}


def examples(side):
    return [(tag, text) for tag, sides in RULES.items() for text in sides[side]]


@pytest.mark.parametrize(("tag", "text"), examples(0))
def test_a_rule_reaches(tags, tag, text):
    assert tag in tags(text)


@pytest.mark.parametrize(("tag", "text"), examples(1))
def test_a_rule_must_not_reach(tags, tag, text):
    assert tag not in tags(text)


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("I wish it were good", -1),
        ("I wish it were not slow", -1),
        ("it used to be good", -1),
        ("they say it is great, but it is bad", -1),
        ("they are better than you", -1),
        ("they fixed the bug", 1),
        ("it was awful, now it is good", 1),
        ("great but slow", -1),
        ("slow, thanks", -1),
    ],
)
def test_the_verdict_is_the_writers_own_and_of_today(toy, text, sign):
    assert toy(text).raw * sign > 0
