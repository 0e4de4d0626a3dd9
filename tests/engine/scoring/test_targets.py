import re

import pytest

from spacy_sentilex.engine.scoring.sums import intensity_of
from spacy_sentilex.model.scorer import open_scorer


def verdicts(scorer, marked):
    """On each part of the text that stands in square brackets."""
    targets = scorer.targets_of(scorer.engine.analyse(re.sub(r"[][]", "", marked)))
    matches = enumerate(re.finditer(r"\[.*?\]", marked))
    return [targets.toward(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in matches]


def sides(scorer, marked):
    signs = {"positive": "+", "neutral": "0", "negative": "-"}
    return "".join(signs[verdict.polarity] for verdict in verdicts(scorer, marked))


@pytest.fixture(scope="module", params=["general", "feedback"])
def in_each_domain(request):
    return open_scorer(domain=request.param)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I love [Acme] but I hate [Globex]", "+-"),
        ("I hate [Acme] and I love [Globex].", "-+"),
        ("[Great food], terrible [service]", "+-"),
        ("[Acme] is wonderful. [Globex] is a disaster.", "+-"),
        ("I tried [Acme] yesterday. It was awful.", "-"),
        ("The [battery] is not good.", "-"),
        ("We had [dinner] at the [bar].", "00"),
        ("J'adore [Acme] mais je déteste [Globex]", "+-"),
        ("Le [dessert] était délicieux, le [serveur] odieux.", "+-"),
        ("[الغرفة] جميلة لكن [الطعام] سيء", "+-"),
        ("[الغرفة] جميلة [والطعام] سيء", "+-"),
        ("[rizo] mli7 bsa7 [lmodem] khayeb", "+-"),
        ("[Acme] is much better than [Globex].", "+-"),
        ("[Acme] is much worse than [Globex].", "-+"),
        ("Unlike [the bus], [the train] is excellent.", "-+"),
        ("I am more than happy with the [screen].", "+"),
        ("[Le train] est meilleur que [le bus]", "+-"),
        ("Je pense que [le train] est excellent", "+"),
        ("[القطار] أفضل من [الحافلة]", "+-"),
        ("[ooredoo] khir menkom", "+"),
    ],
)
def test_each_target_gets_its_own_side(text, expected, in_each_domain):
    assert sides(in_each_domain, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[Apple] is based in [California]",
        "We ordered [pizza]",
        "J'ai appelé [Djezzy] hier",
        "Le [restaurant] se trouve rue de la Gare",
        "يقع [الفندق] في شارع المحطة",
        "خويا يخدم في [سونلغاز]",
        "[tilifoun] ta3i [samsung]",
    ],
)
def test_a_plain_statement_says_nothing_about_what_it_names(text, in_each_domain):
    assert set(sides(in_each_domain, text)) == {"0"}


def test_the_evidence_adds_up_to_the_verdict(scorer, texts):
    for text in texts:
        targets = scorer.targets_of(scorer.engine.analyse(text))
        for word in re.finditer(r"\S+", text):
            evidence = []
            verdict = targets.toward(*word.span(), evidence)
            raw = sum(item["contribution"] for item in evidence)
            assert intensity_of(raw) == pytest.approx(verdict.intensity)
            assert verdict.polarity in ("neutral", "positive" if raw > 0 else "negative")


def test_what_is_out_of_reach_changes_nothing(scorer):
    sentence = f"{'we sat down. ' * 10}The [soup] was lovely. {'we sat down. ' * 10}"
    far = "Everything else was horrible. " * 200
    (alone,), (inside,) = verdicts(scorer, sentence), verdicts(scorer, far + sentence + far)
    assert alone.polarity == "positive"
    assert inside.intensity == pytest.approx(alone.intensity)


def test_a_range_with_no_word_is_neutral(scorer):
    (verdict,) = verdicts(scorer, "awful [ ] awful")
    assert (verdict.intensity, verdict.polarity) == (0.5, "neutral")


def test_the_users_entries_count():
    scorer = open_scorer(lexicon={"zorbly": 3, "flomp": -3})
    assert sides(scorer, "the [lamp] is zorbly but the [strap] is flomp") == "+-"
