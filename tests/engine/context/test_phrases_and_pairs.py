import pytest


def terms(scorer, text):
    return [item["term"] for item in scorer.score([text], evidence=True).evidence[0]]


def test_a_phrase_takes_the_place_of_its_words(toy):
    assert terms(toy, "a cheap trick") == ["cheap trick"]
    assert terms(toy, "cheap, trick") == ["cheap", "trick"]


def test_only_an_intensifier_may_stand_inside_a_phrase(toy):
    assert terms(toy, "I really recommend") == ["i recommend"]
    assert terms(toy, "I never recommend") == terms(toy, "I slightly recommend") == ["recommend"]


def test_a_pair_belongs_to_its_second_word(part):
    assert (part("[long] road"), part("long [road]")) == pytest.approx((0.1, 0.1 - 2))


def test_an_intensifier_does_not_part_a_pair(part):
    assert part("long really [road]") < -1


@pytest.mark.parametrize("text", ["[road] long", "long, [road]", "long blue [road]"])
def test_a_pair_needs_its_words_side_by_side_and_in_order(part, text):
    assert part(text) > 0


def test_a_negated_pair_adds_nothing(part):
    assert abs(part("not a long [road]")) < 0.2
