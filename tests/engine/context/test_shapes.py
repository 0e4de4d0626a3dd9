import pytest

from spacy_sentilex import Scorer
from spacy_sentilex.model.store import Model

# By tag: texts in which the bracketed term must have it, and then texts in which it must not.
FEEDBACK_RULES = {
    "silent": (
        [
            "have a [great] weekend",
            "have a really [great] weekend",
            "I wish you a [good] day",
            "[great] evening, everyone",
            "[great] Monday",
            "[bon] dimanche à tous",
            "نهاركم [مليح]",
        ],
        [
            "we had a [great] weekend",
            "[great] evening",
            "[great] evening at the inn",
            "the Sunday [sweet]",
            "have a good day, [great] kettle",
            "good Monday to the [great] team",
            "صباح الخير الخدمة [مليح]",
        ],
    ),
    "demand": (
        ["[add] a ramp", "hello, [add] a ramp", "[make] it better", "[ajoutez] un banc"],
        [
            "they [add] a ramp",
            "please [add] a ramp",
            "[add] a ramp?",
            "[add] it to the basket",
            "[get] the soup",
            "great kettle, [add] a lid",
            "[ajoutez] moi",
        ],
    ),
}
RULES = {
    "sarcasm": (
        [
            "[thanks] for losing it",
            "[thanks] so much for the awful kettle",
            "[merci] pour la panne",
            "[great], another bug",
            "[good] kettle 🙄",
            "[Good]? Yeah right.",
            'a "[great]" kettle',
            "a &quot;[great]&quot; kettle",
            "un « [bon] » four",
        ],
        [
            "[thanks] for the kettle",
            "[thanks] for the bug fix",
            "[thanks]. For the bug, see below",
            "[great], another kettle",
            "[great], no bug again",
            "[good] but slow 🙄",
            "[Good]. It came today 🙄",
            "[good], yeah right on time",
            'the "[Great]" kettle',
            '"[great]"',
            'a "[great]" kettle, I recommend it',
            'the word "[great]" is on it',
        ],
    ),
    "mended": (["thanks for the help with the [bug]"], ["thanks for the help. A [bug]"]),
}


def examples(rules, side):
    return [(tag, text) for tag, sides in rules.items() for text in sides[side]]


@pytest.mark.parametrize(("tag", "text"), examples(RULES, 0))
def test_sarcasm_is_marked_in_either_domain(tags, toy_feedback, tag, text):
    assert tag in tags(text) & tags(text, toy_feedback)


@pytest.mark.parametrize(("tag", "text"), examples(FEEDBACK_RULES, 0))
def test_greetings_and_demands_are_marked_only_in_feedback(tags, toy_feedback, tag, text):
    assert tag in tags(text, toy_feedback) - tags(text)


@pytest.mark.parametrize(("tag", "text"), examples(RULES, 1) + examples(FEEDBACK_RULES, 1))
def test_a_look_alike_is_not_marked(tags, toy_feedback, tag, text):
    assert tag not in tags(text, toy_feedback)


@pytest.mark.parametrize("text", ["thanks for losing it", "great 🙄", 'a "great" kettle'])
def test_sarcasm_is_a_complaint_unless_modifiers_are_off(toy, text):
    plain = Scorer(Model(toy.model.vocabulary, toy.model.lexicon, settings={"modifiers": False}))
    assert toy(text).raw < 0 < plain(text).raw
