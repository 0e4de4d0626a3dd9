import csv

import spacy_sentilex


def test_an_export_can_be_edited_and_loaded_again(sentilex, scorer, tmp_path):
    path = tmp_path / "entries.csv"
    sentilex("export", "-o", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    edited = [[row[0], "-4", *row[2:]] if row[0] == "excellent" else row for row in rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *edited])
    texts = ["excellent", "awful", "très bon", "مليح", ":-("]
    scores = spacy_sentilex.load(path).score(texts)
    assert scores.polarity.tolist() == ["negative", *scorer.score(texts[1:]).polarity]
