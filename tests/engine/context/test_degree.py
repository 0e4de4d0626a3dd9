import pytest


@pytest.mark.parametrize(
    "texts",
    [
        ["slightly good", "good", "very good", "extremely good"],
        ["extremely bad", "very bad", "bad", "slightly bad"],
        ["bon", "très bon"],
        ["جيد", "جيد جدا"],
        ["mli7", "mli7 bezzaf"],
        ["good", "good really"],
        ["good", "terribly good"],
        ["I recommend", "I really recommend"],
    ],
)
def test_degree_words_put_texts_in_order(toy, texts):
    raw = toy.score(texts).raw.tolist()
    assert raw == sorted(set(raw))


@pytest.mark.parametrize("text", ["very far, [good]", "very good [great]", "[good]. Very"])
def test_a_degree_word_grades_one_term_of_its_clause(tags, text):
    assert not tags(text)


def test_a_scope_that_stops_short_of_a_word_leaves_its_intensifier(tags):
    assert (
        tags("no towels very [rude] staff") == tags("I can't record my very [bad] day") == {"very"}
    )


def test_a_negated_intensifier_softens(toy):
    assert toy("not good").raw < toy("not very good").raw < 0


def test_a_loaded_degree_word_counts_only_alone(part):
    assert part("it went [terribly]") < 0 == part("[terribly] good")


@pytest.mark.parametrize("text", ["too [sweet]", "too [purple]", "trop [long]"])
def test_too_much_is_a_complaint(part, text):
    assert part(text) < 0


@pytest.mark.parametrize("text", ["too [cute]", "not too [sweet]", "trop [bon]", "trop [violet]"])
def test_too_is_not_always_excess(tags, text):
    assert "excessive" not in tags(text)


def test_opposites_side_by_side_are_weighed(toy, tags):
    assert toy("good bug").raw == pytest.approx(0.5 * 2 - 1.5 * 2)
    assert tags("[good] very slow") == {"before-opposite"}
    assert not tags("[good], slow") and not tags("[good] great")
    assert "after-opposite" not in tags("not good [slow]")
