"""Print every digit of the answers for many texts, by which two installs are compared."""

import csv
from pathlib import Path

import spacy

import spacy_sentilex

LABELS = Path(__file__).parent.parent / "assets" / "labels"
OTHER_SETTINGS = {"lexicon": {"crash": 3, "ghali bezzaf": 2}, "match": "all", "lang": "arq"}
FIELDS = ("normalized", "arabic", "language", "stem", "negated", "valence")

texts = []
for path in sorted(LABELS.glob("*written-*.tsv")):
    with path.open(encoding="utf-8", newline="") as file:
        texts += [
            row["text"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]
assert len(texts) > 20_000

for chosen, settings in ((texts, {}), (texts[::10], OTHER_SETTINGS)):
    scores = spacy_sentilex.load(**settings).score(chosen, evidence=True)
    columns = [list(column) for column in vars(scores).values() if column is not None]
    for row in zip(*columns, strict=True):
        print(*row)

nlp = spacy.blank("xx")
for name in ("arabizi_normalizer", "dalg_stemmer", "negation_scope", "pmi_lexicon_scorer"):
    nlp.add_pipe(name)
for doc in nlp.pipe(texts[::10]):
    print(doc[1:]._.intensity, doc.spans["negation"], [[*map(t._.get, FIELDS)] for t in doc])
