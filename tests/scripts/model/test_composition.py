from scripts.model.composition import fit_modifiers


def test_a_modifier_follows_its_rated_phrases(scorer):
    words = ["good", "nice", "happy", "great", "useful", "lovely", "helpful", "pleasant"]
    weak, strong = (
        fit_modifiers(scorer.engine, {f"slightly {word}": rating for word in words})["slightly"]
        for rating in (0.6, 2.6)
    )
    assert weak[0] + 0.3 < strong[0] < 1
