import pytest

import spacy_sentilex

OWN = {
    "Zorbly": 4,
    "excellent": -3,
    "awful": 0,
    "mli7": -3,
    "خَايِب": 3,
    "ghali bezzaf": 3,
    "يعطيك الصحة": -3,
    "battery drain": -3,
    "waste": 3,
    "very": -2,
    "no brainer": 3,
    "délicieux": -3,
    "ОТЛИЧНО": 4,
    "🔥": -3,
}


@pytest.fixture(scope="module")
def own():
    return spacy_sentilex.load(lexicon=OWN)


@pytest.mark.parametrize(
    ("text", "polarity"),
    [
        ("zorbly", "positive"),
        ("ZORBLYYYY", "positive"),
        ("#zorbly", "positive"),
        ("not zorbly", "negative"),
        ("excellent", "negative"),
        ("awful", "neutral"),
        ("mli7", "negative"),
        ("mliiiih", "negative"),
        ("مليح", "negative"),
        ("خـايب", "positive"),
        ("khayeb", "positive"),
        ("ghali bzaf", "positive"),
        ("غالي بزاف", "positive"),
        ("ya3tik essa7a", "negative"),
        ("Battery  drain", "negative"),
        ("waste of time", "positive"),
        ("very", "negative"),
        ("a no brainer", "positive"),
        ("delicieux", "negative"),
        ("это отлично", "positive"),
        ("🔥", "negative"),
    ],
)
def test_own_entries_win_in_any_spelling(own, text, polarity):
    scores = own.score([text], evidence=True)
    assert scores.polarity[0] == polarity
    sources = {item["source"] for item in scores.evidence[0]}
    assert "user" in sources if polarity != "neutral" else not sources


def test_a_file_does_what_a_dict_does_and_is_saved_with_the_model(own, tmp_path):
    words = tmp_path / "words.csv"
    lines = "".join(f"{term};{valence},0\r\n" for term, valence in OWN.items())
    words.write_bytes(f"Terme;Valeur\r\n{lines}".encode("utf-16"))
    spacy_sentilex.load(lexicon=words).save(tmp_path / "model")
    words.unlink()
    loaded = spacy_sentilex.load(tmp_path / "model")
    assert loaded.score(list(OWN)).raw.tolist() == own.score(list(OWN)).raw.tolist()


def test_the_users_entries_win():
    scorer = spacy_sentilex.load(lexicon={"Sick": 4, "love": 0, "مليح": -3, "on hold": -3})
    scores = scorer.score(["SIIIICK", "love", "mli7", "still on hold", "not sick"], True)
    assert list(scores.polarity) == ["positive", "neutral", "negative", "negative", "negative"]
    assert scores.evidence[0][0]["source"] == "user"
