from scripts.experiments.overlap import overlapping


def test_overlap_is_found_through_spacing_case_and_cutting():
    held_out = ["The parcel came three weeks late and the box was open", "thanks"]
    texts = [
        "RT @shop: the parcel came three weeks late , and the box was OPEN!!",
        "I ordered in May. The parcel came three weeks late and the box was open. Never again.",
        "The parcel came on time",
        "Thanks!",
        "thanks for the quick answer",
    ]
    assert list(overlapping(texts, held_out)) == [texts[0], texts[1], texts[3]]
