import gzip

import pytest

from spacy_sentilex import SentilexError
from spacy_sentilex.building import resources
from spacy_sentilex.building.counts import TermCounts
from spacy_sentilex.building.pooling import KINDS, add_resource

CLUE = "type=weaksubj len=1 word1={} pos1=adj stemmed1=n priorpolarity={}\n"
ARABIC_HEADER = "Terms of use\n\n[{}]\t[{}]\t[Sentiment Score]\t[Positive]\t[Negative]\n"
UP, DOWN = ("zorp", 1, 0), ("blick", 0, 1)
# Made-up rows in each published format, and the counts that they must give.
SAMPLES = [
    ("positive-texts", "zorp zorp\n\n", [("zorp", 2, 0)]),
    ("negative-texts", "blick\r\n", [DOWN]),
    ("sentiment140", '"4","1","Mon","NO_QUERY","a","zorp,"\n"0","2","","","b","blick"', [DOWN, UP]),
    (
        "semeval2013",
        "1\t1\t1\t1\tpositive\tso zorp today\n1\t1\t0\t0\tobjective\tso zorp today\n"
        "2\t2\t0\t1\tnegative\tNot Available\n",
        [UP],
    ),
    ("astd", 'zorp\tPOS\n"blick\tNEG\nhm\tOBJ\nhm\tNEUTRAL\n', [DOWN, UP]),
    ("artwitter", "sentiment,txt\n1,zorp\n0,\ufeff blick\n", [DOWN, UP]),
    ("positive-words", "zorp\n;)\n", [(";)", 1, 0), UP]),
    ("negative-words", "; a note\nblick\n", [DOWN]),
    ("lexicon", "term\tscore\nzorp\t2.5\nblick\tnegative\nhm\t0\n", [DOWN, UP]),
    ("bing-liu", ";;;\n; a note\n\nzorp\n", [UP]),
    ("mpqa", CLUE.format("zorp", "positive") + CLUE.format("hm", "both"), [UP]),
    (
        "sentiwordnet",
        "# note\na\t1\t0.5\t0\tzorp#1\tgloss\nn\t2\t0\t0.25\tzorp#2 blick#1\tgloss\n\t\t#\n",
        [DOWN, ("zorp", 1, 1)],
    ),
    ("so-cal", "zorp\t3\r\nblick \t-1\r\n", [DOWN, UP]),
    ("labr", 'ngram,polarity\nzorp,1\n", hm",1\nblick,-1\n', [DOWN, UP]),
    ("nrc-signs", "zorp\t1.5\t9\t2\nblick\t-0.1\t9\t8\n", [DOWN, UP]),
    ("counts", "term,positive,negative\nzorp,9,2\n", [("zorp", 9, 2)]),
    ("nrc", '#zorp\t1.5\t9\t2\n"\t0\t5\t5\n', [("zorp", 9, 2)]),
    (
        "nrc",
        ARABIC_HEADER.format("Arabic Term", "Buckwalter") + "زرب\tzrb\t1\t9\t2",
        [("زرب", 9, 2)],
    ),
    ("nrc", ARABIC_HEADER.format("English Term", "Arabic") + "zorp\tزرب\t1\t9\t2", [("زرب", 9, 2)]),
]


def pooled(kind, path):
    counts = TermCounts(1)
    add_resource(counts, kind, path, list_weight=1)
    return sorted(counts.rows())


@pytest.mark.parametrize(("kind", "content", "rows"), SAMPLES, ids=[s[0] for s in SAMPLES])
def test_each_format(tmp_path, kind, content, rows):
    path = tmp_path / ("positive.csv" if kind == "counts" else "positive.txt")
    path.write_bytes(content.encode())
    assert pooled(kind, path) == rows


def test_every_kind_is_tested_and_documented(root, sentilex):
    assert {sample[0] for sample in SAMPLES} == set(KINDS)
    page = (root / "docs/papers.md").read_text(encoding="utf-8")
    usage = "".join(sentilex("pmi", "--help").stdout.split())
    assert [kind for kind in KINDS if f"`{kind}`" not in page or kind not in usage] == []


@pytest.mark.parametrize(
    "kind",
    ["sentiment140", "semeval2013", "astd", "artwitter", "mpqa", "sentiwordnet", "so-cal", "nrc"],
)
def test_the_wrong_file_is_named_with_its_line(tmp_path, kind):
    (tmp_path / "other.txt").write_text("\nsome other file\n")
    with pytest.raises(SentilexError, match=r"other\.txt, line 2: 'some other file' is not"):
        pooled(kind, tmp_path / "other.txt")


def test_packed_files_must_be_whole(tmp_path):
    path, data = tmp_path / "table.txt.gz", gzip.compress(b"zorp\t1\t9\t2\n")
    path.write_bytes(data)
    assert pooled("nrc", path) == [("zorp", 9, 2)]
    path.write_bytes(data[:-9])
    with pytest.raises(SentilexError, match="cannot be read"):
        pooled("nrc", path)


def test_socal_patterns_become_fixed_phrases(tmp_path):
    (tmp_path / "adj.txt").write_text("Zorp\t4\nzorp-like\t1\n")
    (tmp_path / "verb.txt").write_text(
        "zorp\t1\n(#blick#)_#NP?#_[up|out]\t-2\n(blick)_PRP$_day\t-3\n"
    )
    found = resources.read_socal([tmp_path / "adj.txt", tmp_path / "verb.txt"])
    assert found == {"zorp": 2.5, "zorp like": 1, "blick up": -2, "blick out": -2}
    with pytest.raises(SentilexError, match="intensifiers"):
        resources.read_socal(["int_dictionary1.11.txt"])


@pytest.mark.parametrize(
    ("read", "name", "rows"),
    [
        (resources.bing_liu, "bing-liu/negative-words.txt", 4783),
        (resources.mpqa, "mpqa/subjclueslen1-HLTEMNLP05.tff", 8222),
        (resources.socal_entries, "so-cal/adv_dictionary1.11.txt", 878),  # one has two wordings
        (resources.labr_lexicon, "elsahar/LABR_lex.csv", 873),
        (resources.astd, "astd/Tweets.txt", 10006),
        (resources.artwitter, "artwitter/ArTwitter.csv", 1951),
        (resources.nrc_counts, "sentiment140-lexicon/unigrams-pmilexicon.txt", 62468),
        (resources.nrc_counts, "nrc-arabic/Arabic_Hashtag_Lexicon.txt", 22006),
        (resources.nrc_scores, "nrc-arabic/NRC-HS-unigrams-pmilexicon_ar.txt", 32582),
    ],
)
def test_published_files_are_read_whole(assets, read, name, rows):
    if not (assets.folder / name).is_file():
        pytest.skip(f"needs {name}")
    assert len(list(read(assets.path(name)))) == rows
