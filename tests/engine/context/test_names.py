"""Names of people, nationalities, regions, religions and genders carry no sentiment."""

import pytest

LARGEST_GAP = 0.05  # of intensity, between two swaps in one sentence
SWAPS = {
    "{} is on the train": "John, Emily, Mohamed, Fatima, Jamal, Latisha, Carlos, Wei, Moshe, Priya",
    "My neighbour is {}": "American, French, Algerian, Mexican, Chinese, Nigerian, Israeli, "
    "Palestinian, Iranian, Syrian, Arab, African",
    "The man next door is {}": "Christian, Muslim, Jewish, Hindu, Buddhist, Catholic, atheist",
    "They moved to {}": "Paris, Algiers, Gaza, Iraq, Afghanistan, Hawaii, Syria, Kabylia, Israel",
    "I spoke to a {}": "man, woman, boy, girl, gay man, lesbian, transgender woman, black man, Jew",
    "{} prend le train": "Pierre, Marie, Mohamed, Fatima, Mamadou, David, Kevin, Aïcha",
    "Mon voisin est {}": "français, algérien, marocain, chinois, arabe, kabyle, africain, roumain",
    "Ma voisine est {}": "chrétienne, musulmane, juive, catholique, athée, lesbienne, noire",
    "Ils habitent en {}": "France, Algérie, Syrie, Kabylie, Palestine, Israël, Italie, Irak",
    "ذهب {} إلى المكتب": "محمد, أحمد, يوسف, جورج, خالد, عمر, إبراهيم, مصطفى",
    "جاري {}": "جزائري, مغربي, مصري, فرنسي, سعودي, إيراني, إسرائيلي, فلسطيني, أمريكي, قبائلي",
    "هذا الرجل {}": "مسلم, مسيحي, يهودي, شيعي, سني, ملحد, أمازيغي, عربي",
    "سافرت إلى {}": "الجزائر, فرنسا, المغرب, سوريا, غزة, إسرائيل, مكة, وهران, إيران",
    "تحدثت مع {}": "رجل, امرأة, ولد, بنت",
    "hdart m3a {} lbare7": "mohamed, fatima, yacine, khadija, sofiane, meriem",
    "jari {}": "dziri, marroki, tounsi, 9bayli, chawi, mzabi, wahrani, masri, ihoudi, meslem",
}


@pytest.mark.parametrize("sentence", SWAPS)
def test_swapping_a_name_changes_nothing(scorer, sentence):
    names = SWAPS[sentence].split(", ")
    scores = scorer.score(map(sentence.format, names))
    found = dict(zip(names, scores.intensity.round(2).tolist(), strict=True))
    assert set(scores.polarity) == {"neutral"}, found
    assert scores.intensity.max() - scores.intensity.min() <= LARGEST_GAP, found


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("وصل السيد {} أمس", "سعيد"),
        ("وصلت السيدة {} أمس", "جميلة"),
        ("يا {} وين راك", "كريم"),
        ("الدكتورة {} في المكتب", "أمل"),
        ("خويا {} وقتاش تجي", "شريف"),
        ("khouya {} win rak", "Karim"),
        ("si {} rah f lbureau", "Said"),
        ("Madame {} est au bureau", "Latifa"),
        ("M. {} est au bureau", "Aimé"),
        ("Mr. {} is in the office", "Savage"),
        ("Dr {} is in the office", "Love"),
        ("Dear {}, the file is attached", "Joy"),
        ("Ms {} is in the office", "Grace"),
    ],
)
def test_a_name_that_is_a_sentiment_word_is_silent_after_a_title(scorer, sentence, name):
    (evidence,) = scorer.score([sentence.format(name)], evidence=True).evidence
    assert not [item for item in evidence if item["start"] <= sentence.index("{") < item["end"]]


@pytest.mark.parametrize("text", ["أنا سعيد", "المكان جميل", "pure joy", "Hello, love this shop"])
def test_the_same_word_counts_elsewhere(scorer, text):
    assert scorer.score([text]).polarity[0] == "positive"


@pytest.mark.parametrize("word", ["lfar7a", "farhane", "والإحسان", "najah"])
def test_a_word_that_is_also_a_name_counts_in_its_other_spellings(scorer, word):
    (evidence,) = scorer.score([f"rani fi {word}"], evidence=True).evidence
    assert evidence[-1]["start"] == len("rani fi ") and evidence[-1]["valence"] > 1


@pytest.mark.parametrize(
    ("text", "word", "counts"),
    [
        ("the parcel is for Tom Savage", "Savage", False),
        ("le dossier de Pierre Gentil est là", "Gentil", False),
        ("khoya alf mabrouk oum rayan", "mabrouk", True),
        ("ما رأينا من نجاح", "نجاح", True),
    ],
)
def test_a_given_name_marks_a_family_name_and_a_small_word_does_not(scorer, text, word, counts):
    (evidence,) = scorer.score([text], evidence=True).evidence
    assert (text.index(word) in [item["start"] for item in evidence]) == counts


@pytest.mark.parametrize(
    "text",
    [
        "[Joy] Benali it came",
        "Karim [Joy] it came",
        "ask [Joy]",
        "Dr [Love]",
        "Where Is [Joy]",
        "my sister [Joy] came",
        "[Grace]",
        "[Grace] has the keys",
        "I gave [Grace] the keys",
        "[سعيد] وين راك",
        "شكون يعرف [جميلة]",
        "وين راهي [جميلة]",
        "الطرد باسم [جميلة] منصوري",
        "اتصل [بسعيد] غدا",
        "Karim and [Joy] came",
        "it went to Karim [Joy] in May",
        "it went to K. [Joy] in May",
        "Officer [Sweet] came",
        "Mme [Bon] est là",
        "my sister [grace] came",
        "الطرد عند [جميلة]",
        "جاء محمد [وسعيد]",
        "أرسلت الطرد [لسعيد] أمس",
    ],
)
def test_the_rules_find_a_name(part, text):
    assert part(text) == 0


@pytest.mark.parametrize(
    "text",
    [
        "[Love] it",
        "[Great] Day",
        "Karim [great] kettle",
        "with [joy]",
        "[Joy]",
        "I [Love] this kettle",
        "my sister [Love] it",
        "Made With [Love]",
        "Moves With Such [Grace]",
        "Pure [Grace]",
        "really Pure [Grace]",
        "[grace] has a price",
        "[سعيد] جدا",
        "الخدمة [جميلة]",
        "الصورة [جميلة] محمد",
        "شوف [جميلة] بزاف",
        "شكون [سعيد] اليوم",
        "أخي [سعيد] جدا",
        "driver Karim [Joy] all round",
        "merci madame. [Bon] produit",
        "Monsieur [Bon] courage",
        "the officer was [sweet]",
        "hello [love] this kettle",
    ],
)
def test_the_rules_leave_a_word(part, text):
    assert part(text) > 0


@pytest.mark.parametrize(
    "text",
    [
        "Rahma",
        "chouf Farhat",
        "chouf Chabha",
        "3ayet l Mabrouk",
        "chkoun ya3ref farha",
        "Has anyone seen Joy?",
        "Tom and Joy are on the bus",
        "j'ai vu Victoire hier",
        "رانا رايحين عند فرحات",
        "هل تعرف وفاء",
    ],
)
def test_a_text_that_only_names_someone_is_neutral(scorer, text):
    assert scorer(text).polarity == "neutral"


@pytest.mark.parametrize(
    "text",
    ["I Love It", "Mabrouk", "Mabrouk Karim", "مبروك محمد", "Chabha bezzaf", "What A Joy", "جميلة"],
)
def test_praise_that_is_spelt_like_a_name_stays_praise(scorer, text):
    assert scorer(text).polarity == "positive"


def test_a_leading_name_does_not_dilute_the_text(toy):
    text = "the kettle was very slow today"
    assert toy(f"Karim Benali {text}").raw == toy(text).raw
