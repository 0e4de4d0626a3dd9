"""One timed run of one tool, in a process of its own: python contenders.py TOOL TEXTS.json

Each tool is set up before the clock starts, meets the texts for the first time, and keeps only
the score. Prints the CPU seconds of that pass.
"""

import json
import sys
import time
from pathlib import Path

STAGES = ("arabizi_normalizer", "dalg_stemmer", "negation_scope")
SCORER = "pmi_lexicon_scorer"


def pipeline(*names):
    import spacy

    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name)
    return nlp


def vader():
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    return lambda texts: [analyzer.polarity_scores(text)["compound"] for text in texts]


def bulk(topics=False):
    import spacy_sentilex

    scorer = spacy_sentilex.load()
    if topics:
        scorer.score(["good"], topics=True)  # which opens their tables
    return lambda texts: scorer.score(texts, topics=topics)


def loop():
    import spacy_sentilex

    scorer = spacy_sentilex.load()
    return lambda texts: [scorer(text).intensity for text in texts]


def engine():
    from spacy_sentilex.engine import COMPILED

    return "compiled" if COMPILED else "interpreted"


def interpreted():
    if engine() == "compiled":
        sys.exit("error: the engine under --interpreted is compiled.")
    return bulk()


def distilbert():
    import torch
    from transformers import pipeline as hub_pipeline

    torch.set_num_threads(1)
    name = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    classify = hub_pipeline("text-classification", name, device="cpu", batch_size=32)
    return lambda texts: classify(sorted(texts, key=len))


def with_spacy(names, read, one_by_one=False):
    if "asent_en_v1" in names:
        import asent  # noqa: F401
    nlp = pipeline(*names)
    return lambda texts: [read(doc) for doc in (map(nlp, texts) if one_by_one else nlp.pipe(texts))]


def intensity(doc):
    return doc._.intensity


def compound(doc):
    return doc._.polarity.compound


def annotations(doc):
    return [(t._.normalized, t._.arabic, t._.language, t._.stem, t._.negated) for t in doc]


ASENT = ("sentencizer", "asent_en_v1")
TOOLS = {
    "vader": vader,
    "bulk": bulk,
    "bulk-topics": lambda: bulk(topics=True),
    "loop": loop,
    "interpreted": interpreted,
    "distilbert": distilbert,
    "blank-pipe": lambda: with_spacy((), len),
    "asent-pipe": lambda: with_spacy(ASENT, compound),
    "asent-call": lambda: with_spacy(ASENT, compound, one_by_one=True),
    "scorer-call": lambda: with_spacy([SCORER], intensity, one_by_one=True),
    "all-pipe": lambda: with_spacy([*STAGES, SCORER], intensity),
    "tokens-pipe": lambda: with_spacy([*STAGES, SCORER], annotations),
}


def resident_megabytes():
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def cost(work):
    """Seconds and megabytes."""
    before, start = resident_megabytes(), time.process_time()
    work()
    return [time.process_time() - start, resident_megabytes() - before]


def load():
    from spacy_sentilex import load

    return cost(lambda: load()("good"))


def add_pipe():
    nlp = pipeline()
    return cost(lambda: (nlp.add_pipe(SCORER), nlp("good")))


def first_pass(tool, path):
    texts, run = json.loads(Path(path).read_text()), TOOLS[tool]()
    return cost(lambda: run(texts))[0]


def vader_csv(source, target):
    """What an analyst would write in place of `sentilex score`."""
    import csv

    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    with open(source, encoding="utf-8-sig", newline="") as rows, open(target, "w") as out:
        writer = csv.writer(out)
        for row in csv.reader(rows):
            writer.writerow([*row, analyzer.polarity_scores(row[0])["compound"]])


if __name__ == "__main__":
    others = {"engine": engine, "load": load, "add-pipe": add_pipe, "vader-csv": vader_csv}
    other = others.get(sys.argv[1])
    print(json.dumps(other(*sys.argv[2:]) if other else first_pass(*sys.argv[1:])))
