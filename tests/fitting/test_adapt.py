import json
from itertools import product

import numpy as np
import pytest

import spacy_sentilex
from scripts.experiments.learning_curve import learning_curve, twifil_parts
from spacy_sentilex import SentilexError
from spacy_sentilex.evaluation.labelled import evaluate, fit_summary
from spacy_sentilex.fitting.adapt import fit, from_nothing
from spacy_sentilex.fitting.labelled import labelled
from spacy_sentilex.fitting.metrics import accuracy

UNSEEN = ["my chair is zorbly", "my chair is flomp"]
# Frames, things, praise, blame, a plain remark, and a negator. The last thing is never fitted on.
LANGUAGES = {
    "Spanish": (
        ["el {} es {}", "qué {} tan {}"],
        ["hotel", "libro", "servicio", "coche"],
        ["bueno", "precioso"], ["malo", "horroroso"], ["azul", "alemán"], "nunca",
    ),
    "Russian": (
        ["этот {} {}", "Какой {} {}"],
        ["отель", "фильм", "чайник", "стол"],
        ["хороший", "отличный"], ["плохой", "ужасный"], ["синий", "круглый"], "не",
    ),
    "Turkish": (
        ["bu {} {}", "{} çok {}"],
        ["otel", "kitap", "ürün", "masa"],
        ["güzel", "İyi"], ["kötü", "berbat"], ["mavi", "yuvarlak"], "hiç",
    ),
    "Hindi": (
        ["यह {} {} है", "मेरा {} {} था"],
        ["होटल", "कमरा", "खाना", "फोन"],
        ["अच्छा", "शानदार"], ["बुरा", "खराब"], ["नीला", "गोल"], "नहीं",
    ),
    "Persian": (
        ["این {} {} است", "{} ما {} بود"],
        ["هتل", "کتاب", "غذا", "میز"],
        ["خوب", "قشنگ"], ["بد", "افتضاح"], ["آبی", "گرد"], "هرگز",
    ),
}  # fmt: skip


def test_the_command_fits_a_model_that_evaluate_then_measures(sentilex, jargon, tmp_path):
    source, model = tmp_path / "rows.csv", tmp_path / "model"
    source.write_text("text,label\nskipped,\n" + "".join(map("{},{}\n".format, *jargon)))
    done = sentilex("fit", source, "-o", model)
    assert "8 negative, 8 neutral, 8 positive. Skipped 1 with no label." in done.stderr
    assert "On 24 held-out rows" in done.stdout
    (line,) = (line for line in done.stdout.splitlines() if line.startswith("accuracy"))
    before, after = map(float, line.split()[1:])
    assert after > before + 0.2

    scorer = spacy_sentilex.load(model)
    assert scorer.score(UNSEEN).polarity.tolist() == ["positive", "negative"]
    assert scorer.score(["excellent", "خايب"]).polarity.tolist() == ["positive", "negative"]
    figures = json.loads(sentilex("evaluate", source, "--model", model, "--json").stdout)
    assert figures.items() >= evaluate(labelled(*jargon), scorer).items()


def test_a_failed_fit_leaves_the_folder_as_it_was(sentilex, small, tmp_path):
    (tmp_path / "rows.csv").write_text("text,label\na,pos\nb,pos\n")
    small().save(tmp_path / "model")
    saved = (tmp_path / "model" / "model.json").read_text()
    done = sentilex("fit", "rows.csv", "-o", "model", cwd=tmp_path, check=False)
    assert done.returncode == 1 and "Every text has the same label" in done.stderr
    assert (tmp_path / "model" / "model.json").read_text() == saved
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "rows.csv"]


def test_own_entries_survive_labels_that_contradict_them(rows):
    start = from_nothing(spacy_sentilex.load(lexicon={"zorbly": -4, "van": 0}))
    scorer = fit(rows, start, freedom=2).scorer
    texts = ["zorbly", "van"]
    assert scorer.score(texts).raw.tolist() == start.score(texts).raw.tolist()
    assert scorer.score(["my chair is flomp"]).polarity[0] == "negative"


def test_own_pairs_survive_labels_that_contradict_them(small_lexicon, tmp_path):
    (tmp_path / "own.csv").write_text("term,score,kind\ngood + trick,-3.01,pair\n")
    spacy_sentilex.load(small_lexicon, lexicon=tmp_path / "own.csv").save(tmp_path / "model")
    start = spacy_sentilex.load(tmp_path / "model")
    rows = labelled(
        ["a good trick", "one good trick", "a bad trick", "one bad trick"], [1, 1, 0, 0]
    )
    for model in (fit(rows, start).scorer.model, from_nothing(start).model):
        pairs = dict(zip(model.lexicon.pairs.names, model.lexicon.pairs.weights, strict=True))
        assert pairs["good + trick"].tolist() == start.model.lexicon.pairs.weights[0].tolist()


def test_a_word_that_the_labels_say_nothing_of_is_not_listed(small):
    texts = ["good zorbly", "bad zorbly", "quux", "flomp"]
    fitted = fit(labelled(texts, [1, 0, 1, 0]), small(), freedom=0.35).scorer
    assert set(fitted.model.lexicon.entries.terms) & {"zorbly", "quux", "flomp"} == {
        "quux",
        "flomp",
    }


def test_a_fit_that_does_worse_on_held_out_rows_is_not_applied():
    # Each shared word stands once on each side, so what is learnt of it always misleads.
    shared = ["жук", "дом", "кот", "лес", "мост", "сад", "стол", "чай"]
    valences = {f"{word}{end}": v for word in shared for end, v in (("а", 0.15), ("у", -0.15))}
    texts = [f"{word} {word}{end}" for word in shared for end in "ау"]
    start = from_nothing(spacy_sentilex.load(lexicon=valences))
    fitted = fit(labelled(texts, [1, 0] * len(shared)), start)
    assert fitted.freedom == 0 and fitted.after == fitted.before
    assert fitted.scorer.model is start.model


def test_copies_of_a_text_do_not_vouch_for_each_other():
    words = [first + second for first in "бвгд" for second in "аоуэ"]
    # Each letter stands as often on each side, so only a copy could tell a word's label.
    labels = [(first + second) % 2 for first in range(4) for second in range(4)]
    fitted = fit(labelled(words * 4, labels * 4), from_nothing(), freedom=2)
    assert fitted.held_out == 64 and fitted.after["accuracy"] < 0.7


@pytest.mark.parametrize(("label", "trust"), [("positive", 0.3), ("negative", 1.0)])
def test_short_texts_trust_the_starting_corrections_as_far_as_the_labels_do(tmp_path, label, trust):
    # Each word is mildly good, under a correction that makes it bad.
    words = ["".join(letters) for letters in product("bdfgk", "aeiou", "lmnpr")]
    lines = ["term,score,correction", "table,0,0", *(f"z{word},1,-2" for word in words)]
    (tmp_path / "start.csv").write_text("\n".join(lines))
    rows = labelled([*(f"z{word}" for word in words), "table"], [*[label] * len(words), "neutral"])
    fitted = fit(rows, spacy_sentilex.load(tmp_path / "start.csv"), freedom=0.35)
    assert fitted.scorer.model.lexicon.least_trust == trust


def test_too_few_rows_are_fitted_unchecked():
    fitted = fit(labelled(["zorbly", "flomp"], [1, 0]), from_nothing())
    assert fitted.held_out == 0 and set(fitted.after.values()) == {None}
    assert np.sign(fitted.scorer.score(["zorbly", "flomp"]).raw).tolist() == [1, -1]


def test_ratings_teach_strength():
    rows = labelled(["ужас", "скука", "стол", "норма", "восторг"] * 3, [1, 2, 3, 4, 5] * 3)
    intensity = fit(rows, from_nothing()).scorer.score(rows.texts[:5]).intensity
    assert (np.diff(intensity) > 0.03).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"freedom": -1}, "freedom"),
        ({"freedom": float("nan")}, "freedom"),
        ({"settings": {"aggregate": "sum"}}, "scaled"),
    ],
)
def test_bad_settings_are_refused(rows, options, message):
    with pytest.raises(SentilexError, match=message):
        fit(rows, **options)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_a_new_language_is_learnt_from_labels_alone(language):
    frames, (*things, unseen), praise, blame, plain, negator = LANGUAGES[language]
    words = dict.fromkeys(praise, "positive") | dict.fromkeys(blame, "negative")
    words |= dict.fromkeys(plain, "neutral")
    cases = [(f.format(t, w), label) for f in frames for t in things for w, label in words.items()]
    start = from_nothing(spacy_sentilex.load(negators=[negator]))
    scorer = fit(labelled(*zip(*cases, strict=True)), start, freedom=1.4).scorer
    texts = [frames[0].format(unseen, word).upper() for word in words]
    assert scorer.score(texts).polarity.tolist() == list(words.values())
    assert scorer.score([praise[0], blame[0]]).polarity.tolist() == ["positive", "negative"]
    assert scorer.score([f"{negator} {praise[0]}"]).intensity[0] < 0.5


@pytest.mark.slow
def test_five_hundred_rows_gain_on_twifil(assets):
    train, dev = twifil_parts(assets, "dev")
    assert not set(train.texts) & set(dev.texts)
    # One draw of so few rows is too much a matter of luck.
    curve = learning_curve(spacy_sentilex.load(), train, dev, accuracy, seeds=3, sizes=(500,))
    before, after = next(curve), next(curve)
    unfitted, fitted, baseline = map(float, (before[1], *after[1:]))
    assert fitted > max(baseline, unfitted)


def remarks(*words):
    frames = "this {} is {}", "that {} was {}", "my new {} is so {}"
    things = "track", "beat", "album", "show", "song", "video", "trick", "game"
    return [frame.format(thing, word) for frame, thing, word in product(frames, things, words)]


def sides(positive, negative):
    return labelled(positive + negative, [1] * len(positive) + [0] * len(negative))


def test_enough_labels_reverse_a_strong_word(small):
    fitted = fit(sides(remarks("bad"), remarks("flomp")), small())
    scores = fitted.scorer.score(["bad", "my bike is bad", "my bike is not bad", "good"])
    assert np.sign(scores.raw).tolist() == [1, 1, -1, 1] and scores.polarity[0] == "positive"
    assert fitted.before["accuracy"] < 0.5 and fitted.after["accuracy"] == 1
    assert "Reversed, as the labels use them: bad." in fit_summary(fitted)


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        pytest.param(remarks("bad")[:14], remarks("flomp"), id="few texts"),
        pytest.param(["this one is bad"] * 50, remarks("flomp"), id="copies"),
        pytest.param(remarks("bad"), remarks("bad today", "flomp"), id="both senses"),
        pytest.param(remarks("not bad"), remarks("flomp"), id="negated"),
        pytest.param(remarks("bad", *"abcdefgh"), ["flomp", "so flomp"], id="the usual class"),
        pytest.param(remarks("bad good cheap مليح"), remarks("flomp"), id="outweighed"),
    ],
)
def test_other_labels_do_not_reverse_it(small, positive, negative):
    assert fit(sides(positive, negative), small(), freedom=0.35).scorer("bad").raw <= 0


def test_held_out_rows_have_no_say_in_a_reversal(small):
    # Fifteen texts are just enough, so no fit that lacks one of them reverses the word.
    fitted = fit(sides(remarks("bad")[:15], remarks("flomp")), small(), freedom=0.01)
    assert fitted.scorer("bad").raw > 0 and fitted.after["accuracy"] < 0.5


def test_own_entries_are_never_reversed(small_lexicon):
    start = spacy_sentilex.load(small_lexicon, lexicon={"bad": -3})
    assert fit(sides(remarks("bad"), remarks("flomp")), start, freedom=1).scorer("bad").raw == -3


def test_confidence_is_lower_on_replies_if_their_labels_are_less_sure(small):
    plain = [f"{text} {end}" for text in remarks("good", "bad") for end in ("now", "here", "too")]
    labels = ["good" in text for text in plain]
    # A third of the replies have the other label.
    flipped = [label != (row % 9 in (0, 4, 8)) for row, label in enumerate(labels)]
    rows = labelled(plain + [f"@sam {text}" for text in plain], [*map(int, labels + flipped)])
    scorer = fit(rows, small(), freedom=0.35).scorer
    alone, reply, link = scorer.score(["good", "@kim good", "good https://a.example"]).confidence
    assert alone > reply + 0.1 and link == reply


def test_a_few_odd_replies_do_not_set_the_confidence_of_all(small):
    good, bad = remarks("good"), remarks("bad")
    rows = sides(good + [f"@sam {text}" for text in bad[:4]], bad)
    alone, reply = fit(rows, small(), freedom=0.35).scorer.score(["good", "@kim good"]).confidence
    assert alone == reply
