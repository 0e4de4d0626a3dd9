import pytest


@pytest.mark.parametrize(
    "text",
    [
        "not [good]",
        "it was not a very [good] day",
        "it was not, to my mind, [good]",
        "I don't think that the new kettle in the hall is [good]",
        "not good or [great]",
        "it never works [great]",
        "it is not <b>[good]</b>",
        "it is not\n[good]",
        "Is it [good]? No.",
        "Is it [good]? Not at all.",
        "They say it is [good]. Far from it.",
        "ce n'est pas [bon]",
        "je ne le trouve pas [bon]",
        "ce n'est plus [bon]",
        "ليس [جيد]",
        "machi [mli7]",
    ],
)
def test_praise_is_denied(part, text):
    assert part(text) < 0


@pytest.mark.parametrize(
    "text",
    [
        "not [bad]",
        "we never had a single [bug]",
        "je n'ai pas eu le moindre [problème]",
        "لم أواجه أي [مشكلة]",
        "ما كان حتى [مشكلة]",
    ],
)
def test_blame_is_denied(part, text):
    assert part(text) > 0


@pytest.mark.parametrize(
    "text",
    [
        "not here. [Good] kettle",
        "not here but [good]",
        "not slow [great] kettle",
        "no ads [great] app",
        "not only [good]",
        "it is nothing but [good]",
        "No, thanks, it is [good]",
        "It is [good]. No.",
        "Is it [good]? No parcel came.",
        "I have not\n\n[Good] kettle",
        "They say it is not [good]. Far from it.",
        "il est plus [bon]",
    ],
)
def test_praise_beyond_a_scope_stands(part, text):
    assert part(text) > 0


@pytest.mark.parametrize("text", ["Non [😡]", "not [😡]", "no towels [rude] staff"])
def test_blame_beyond_a_scope_stands(part, text):
    assert part(text) < 0


@pytest.mark.parametrize(
    "text",
    ["I could not be [happier]", "never seen such a [rude] man", "nothing is [better] than this"],
)
def test_a_denied_superlative_is_stronger(tags, text):
    assert tags(text) - {"very"} == {"unsurpassed"}


@pytest.mark.parametrize(
    "text", ["I am not [happier]", "I can't get a [better] signal", "never seen a [rude] man"]
)
def test_a_plain_denial_is_no_superlative(tags, text):
    assert tags(text) & {"not", "never", "unsurpassed"} in ({"not"}, {"never"})


def test_what_is_expected_counts_when_it_is_missing(toy):
    assert abs(toy("it works").raw) < 0.5 and toy("it never works").raw < -2
