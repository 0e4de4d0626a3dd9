"""Measures of the word-level stages: transliteration, word language and stems."""

import re
from collections.abc import Callable

import numpy as np

from spacy_sentilex.arrays import Array
from spacy_sentilex.engine.languages import AR, ARQ, FR, is_arabic_script
from spacy_sentilex.engine.text.normalize import fold, is_counted
from spacy_sentilex.model.scorer import Scorer
from spacy_sentilex.model.store import Model

from ..assets import Assets
from .datasets import conllu, narabizi_sentences

Stem = Callable[[str], str]
_DEV_FOLDS = ("1", "2")
_CONTENT_TAGS = ("NOUN", "V", "ADJ", "ADV")
_NOT_LETTERS = re.compile(r"[\W_]")


def _letters(word: str) -> str:
    return _NOT_LETTERS.sub("", fold([word])[0])


def transliteration_pairs(assets: Assets, model: Model, split: str) -> list[tuple[str, str, str]]:
    """Each Arabizi word, its reference and our spelling, from lines with equal word counts."""
    if split == "test":
        sources, references = (
            assets.lines(f"guellil-translit/src_200_{script}.txt")
            for script in ("arabizi", "arabic")
        )
    else:
        rows = [
            [w for w in s.words if "lang=ar" in w[-1]] for s in narabizi_sentences(assets, split)
        ]
        sources, references = ([" ".join(w[i] for w in row) for row in rows] for i in (1, 3))
    spelt = map(model.engine({"lang": "arq"}).transliterate, sources)
    return [
        (word, _letters(reference), _letters(ours))
        for lines in zip(sources, references, spelt, strict=True)
        if len(lines[0].split()) == len(lines[1].split())
        for word, reference, ours in zip(*map(str.split, lines), strict=True)
        if _letters(reference)
    ]


def word_language_pairs(assets: Assets, model: Model, split: str) -> list[tuple[str, str, str]]:
    """Each word that is Arabic or French, with the gold language and ours."""
    pairs = []
    for sentence in conllu(assets, f"ud-arabizi/qaf_arabizi-ud-{split}.conllu"):
        text = " ".join(word[1] for word in sentence.words)
        analysis = model.engine().analyse(text)
        words = zip(analysis.words, analysis.word_offsets(), strict=True)
        found = [(word.language, place) for word, place in words if is_counted(word.kind)]
        start = 0
        for row in sentence.words:
            end = start + len(row[1])
            gold = re.search(r"LangO=(ar|msa|fr)", row[-1])
            ours = next((own for own, at in found if at.end > start and at.start < end), None)
            if gold and any(map(str.isalpha, row[1])):
                said = "fr" if ours == FR else "ar" if ours in (AR, ARQ) else "neither"
                pairs.append((row[1], "fr" if gold[1] == "fr" else "ar", said))
            start = end + 1
    return pairs


def gold_stems(assets: Assets, split: str) -> list[tuple[str, str]]:
    """Each Arabic-script word with the segment that carries its main part of speech."""
    stems = []
    for line in assets.lines("qcri-maghrebi-seg/seg_plus_pos_mgr.txt")[1:]:
        part, _, _, _, word, segments, tags = line.split("\t")
        pieces = list(zip(fold(segments.split("+")), tags.split("+"), strict=False))
        (form,) = fold([word])
        if (part in _DEV_FOLDS) == (split == "dev") and form.isalpha() and is_arabic_script(form):
            stems.append((word, max(pieces, key=lambda p: (p[1] in _CONTENT_TAGS, len(p[0])))[0]))
    return stems


def plural_pairs(assets: Assets) -> list[tuple[str, str]]:
    """The distinct singular and plural pairs of an analogy file."""
    section = assets.text("dialex/DZ.txt").split(": plural")[1].split("\n:")[0]
    rows = (line.split() for line in section.splitlines())
    return sorted({(row[i], row[i + 1]) for row in rows if len(row) == 4 for i in (0, 2)})


def stemmers(model: Model) -> dict[str, Stem]:
    """Ours at its two depths, and the two peers."""
    from nltk.stem import ISRIStemmer, SnowballStemmer

    analyse = model.engine().stemmer.analyse
    return {
        "base": lambda word: analyse(fold([word])[0], ARQ).base,
        "stem": lambda word: analyse(fold([word])[0], ARQ).stem,
        "Snowball": SnowballStemmer("arabic").stem,
        "ISRI": ISRIStemmer().stem,
    }


def stem_hits(stem: Stem, gold: list[tuple[str, str]]) -> Array:
    return np.array([fold([stem(word)]) == [segment] for word, segment in gold])


def plural_hits(stem: Stem, pairs: list[tuple[str, str]]) -> Array:
    return np.array([fold([stem(one)]) == fold([stem(many)]) for one, many in pairs])


def script_agreement(assets: Assets, model: Model, split: str) -> Array:
    """Whether each sentence has the same polarity in Arabizi and in Arabic script."""
    sentences = narabizi_sentences(assets, split)
    arabic = [" ".join(word[3] for word in sentence.words) for sentence in sentences]
    score = Scorer(model).score
    return score([sentence.text for sentence in sentences]).polarity == score(arabic).polarity
