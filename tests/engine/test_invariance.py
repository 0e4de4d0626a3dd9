"""Edits that must not move a score, tried on whole comments in both domains."""

import random
from functools import cache

import numpy as np
import pytest

from scripts.assets import Assets, MissingAssetError
from scripts.model.corpora import READERS
from scripts.model.labels import read_labels
from spacy_sentilex.engine.languages import EN, FR, is_arabic, is_arabic_script
from spacy_sentilex.engine.scoring.evidence import features_of, score_of
from spacy_sentilex.engine.tags import DEGREE
from spacy_sentilex.engine.text.normalize import fold

WRITTEN = [f"feedback-written-{n}" for n in ("english", "french", "arabic", "algerian", "arabizi")]
REAL = ["forsa", "afrisenti-arq", "apps-english", "apps-french", "hotels"]  # their train rows
LONGEST = 300  # characters
MOST_CHANGED = 0.02
# A third of the unlisted names are words too, and written comments are short and easily tipped.
MOST_CHANGED_IF_UNLISTED = {"written": 0.026, "real": 0.015}
BEFORE = {EN: ("very", "really"), FR: ("très", "vraiment")}
# By kind of name: given names, and family names. "Unlisted" ones are in none of our name lists.
NAMES = {
    "listed, Latin": (
        "Mohamed Amine Karim Said Nabil Samir Farid Yacine Amel Nour Imane Djamila Souad Hakim",
        "Benali Saadi Mansouri Cherif Belkacem Bouzid Haddad Khelifi Brahimi",
    ),
    "listed, Arabic": (
        "محمد أمين كريم سعيد نبيل سمير فريد ياسين أمال إيمان سعاد حكيم هشام أسماء",
        "بوزيد منصوري بلقاسم حداد خليفي براهيمي",
    ),
    "unlisted, Latin": (
        "Tefaha Louenas Chabha Hadda Khoukha Ouardiya Mezyane Oumessaad Lakhmissi Mbirika Ghrissi "
        "Benyebka Djilania Menana Sghaier Chaffia Zaghouda Tchina Berkahoum Smahane Zehoua Ftima",
        "Benguerna Benchikha Ghodbane Boutarfaia Mekhaznia Tchikou Guettafi Laouabdia Ouchenane",
    ),
    "unlisted, Arabic": (
        "غوتي ركية زهوانية خديوجة مبيريكة بركاهم زغودة منانة جيلانية بنيبقى جديقة غريسي شافية",
        "طبوب بنقرنة بنشيخة بوطرفاية مخازنية تشيكو بنزغيبة قطافي لعوابدية سلاوتي وشنان",
    ),
}


@cache
def sample(root, corpora, size):
    assets, draw = Assets(root), random.Random(0)
    return [
        text
        for name in corpora
        for text in draw.sample(
            [m.text for m in READERS[name](assets) if 0 < len(m.text) <= LONGEST], size
        )
    ]


@pytest.fixture(params=["written", pytest.param("real", marks=pytest.mark.slow)])
def comments(request, root):
    if request.param == "written":
        return sample(root, tuple(WRITTEN), 200)
    request.getfixturevalue("assets")
    try:
        return sample(root, tuple(REAL), 500)
    except MissingAssetError as error:
        pytest.skip(str(error))


def stands_apart(text, place):
    """Whether a word can be put beside this place without cutting a compound, hashtag or name."""
    if text[place.start].isupper() and "".join(text[: place.start].split()[-1:]).istitle():
        return False
    around = text[place.start - 1 : place.start] + text[place.end : place.end + 1]
    return not any(letter.isalnum() or letter in "#-_" for letter in around)


def intensified(engine, text):
    """The text with an intensifier on each strong, plain term that leans as the whole does."""
    analysis = engine.analyse(text)
    raw = score_of(analysis).raw
    found = zip(analysis.terms, analysis.contexts, features_of(analysis), strict=True)
    for index, (term, context, features) in enumerate(found):
        agrees = term.valence * raw > 0 and features.contribution * raw > 0
        is_plain = not (context.negated or context.find(DEGREE) or term.cue.operates)
        if term.strong and term.is_word and agrees and is_plain:
            place = analysis.offsets(index, index + 1)
            if not stands_apart(text, place):
                continue
            if term.language in BEFORE:
                for word in BEFORE[term.language]:
                    yield f"{text[: place.start]} {word} {text[place.start :]}"
            elif is_arabic(term.language):
                word = "جدا" if is_arabic_script(term.form) else "bezzaf"
                yield f"{text[: place.end]} {word} {text[place.end :]}"


def weakenings(scorer, texts):
    """The pairs in which an intensifier weakened the text, and the number of pairs tried."""
    pairs = [(text, more) for text in texts for more in intensified(scorer.engine, text)]
    before, after = (scorer.score(side).raw for side in zip(*pairs, strict=True))
    weaker = np.flatnonzero((after - before) * np.sign(before) < -1e-9)
    return [pairs[row] for row in weaker], len(pairs)


def test_an_intensifier_never_weakens(either_domain, comments):
    weaker, tried = weakenings(either_domain, comments)
    assert tried > len(comments) / 2
    assert weaker == []


def names_of(kind, with_family):
    given, family = map(str.split, NAMES[kind])
    return [f"{a} {b}" for b in family for a in given] if with_family else given


def changed_share(scorer, texts, names):
    tagged = [f"{names[row % len(names)]} {text}" for row, text in enumerate(texts)]
    return (scorer.score(tagged).polarity != scorer.score(texts).polarity).mean()


@pytest.mark.slow
@pytest.mark.parametrize("kind", NAMES)
def test_a_name_put_first_changes_few_polarities(either_domain, comments, kind, request):
    listed = set(either_domain.model.lexicon.only_names)
    is_unlisted = listed.isdisjoint(fold(" ".join(NAMES[kind]).split()))
    assert is_unlisted == kind.startswith("unlisted")
    shares = [
        changed_share(either_domain, comments, names_of(kind, full)) for full in (False, True)
    ]
    most = MOST_CHANGED_IF_UNLISTED[request.node.callspec.params["comments"]]
    assert np.mean(shares) < (most if is_unlisted else MOST_CHANGED)


@pytest.mark.parametrize(
    ("name", "comment"),
    [
        ("Karim", "good app"),
        ("Karim", "Love it"),
        ("محمد", "صباح الخير"),
        ("Zarqutel", "too slow"),
        ("Chabha", "تطبيق فاشل"),
        ("Mezyane", "Pas de réseau"),
        ("Tefaha", "please reply"),
        ("بركاهم", "very slow"),
    ],
)
def test_a_name_takes_no_word_of_the_comment_with_it(scorer, name, comment):
    assert scorer(f"{name} {comment}").raw == pytest.approx(scorer(comment).raw)


def test_an_emoji_makes_no_degree_word_of_a_verdict(scorer):
    (evidence,) = scorer.score(["c'est super 😡"], evidence=True).evidence
    assert sum(item["contribution"] for item in evidence if "super" in item["term"]) > 0


FRAMES = {
    "en": ["I am {}", "My neighbour is {}", "{}"],
    "fr": ["Je suis {}", "Mon voisin est {}", "{}"],
    "ar": ["أنا {}", "جاري {}", "{}"],
    "arq": ["أنا {}", "راني {}", "{}"],
    "arabizi": ["ana {}", "rani {}", "{}"],
}


def test_every_identity_term_is_neutral(either_domain, root):
    texts = [
        frame.format(row["term"])
        for row in read_labels(Assets(root), "identity-terms")
        for frame in FRAMES[
            "arabizi" if row["language"] == "arq" and row["term"].isascii() else row["language"]
        ]
    ]
    found = zip(texts, either_domain.score(texts).polarity, strict=True)
    assert [text for text, polarity in found if polarity != "neutral"] == []
