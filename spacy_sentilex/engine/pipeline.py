"""Run the stages in order: text, words, terms, terms in context, score."""

import gc
from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i32, mypyc_attr

from ..errors import SentilexError
from .analysis import Analysis, first_words
from .context.addressees import leading_names
from .context.pairs import find_pairs
from .context.phrases import Phrases
from .context.scopes import Forced, ScopeRules
from .context.senses import Senses
from .context.shapes import ShapeRules
from .context.whole import join_whole
from .edits import Edit, by_word, forced_by
from .languages import AR, ARQ, EN, FR, LANGUAGES, OTHER, READINGS, is_arabic, is_arabic_script
from .records import NO_ENTRY, Term, Word
from .scoring.evidence import score_of
from .scoring.mentions import TopicFinder
from .scoring.sums import Scale, Score
from .settings import GUESSED_NAME, NAME, ORIENTATION, PHRASE, STEM, USER, Settings
from .tables import LanguageTables, SentimentTables
from .text.clean import clean
from .text.foreign import is_foreign_phrase
from .text.identify import ignores_intensifiers, text_language, word_languages
from .text.normalize import fold_token, is_counted
from .text.reader import WordReader
from .text.segment import token_offsets
from .words.annotate import Annotator, is_arabizi
from .words.cues import Cues
from .words.lexicon import Lexicon
from .words.lookup import Lookup
from .words.stem import Stemmer

MAX_TEXT_CHARACTERS: Final = 1 << 24  # the longest row of a file, whose reader names the line
_SHARED_LEAD: Final = 3.0  # an Arabic word with less is as often read as Algerian, and the reverse


@mypyc_attr(acyclic=True, free_list_len=1)
class _Reading:
    def __init__(self, words: list[Term], language: int) -> None:
        self.words = words
        self.language = language  # of the whole text


def _as_chosen(languages: vec[i32], chosen: dict[int, int], skipped: int) -> vec[i32]:
    for index, language in chosen.items():
        if index >= skipped:
            languages[index - skipped] = language
    return languages


class Engine:
    """One model under one choice of settings. Threads may share it."""

    def __init__(
        self, language: LanguageTables, sentiment: SentimentTables, settings: Settings
    ) -> None:
        self.settings = settings
        self.origin = object()  # by which a Doc knows this engine without keeping it alive
        self._tables = language
        self.vocabulary = vocabulary = language.vocabulary
        self.transliterator = transliterator = language.transliterator
        self.stemmer = Stemmer(vocabulary, language.analyses, settings.prefixes, settings.suffixes)
        self.cues = cues = Cues(sentiment.effects, sentiment.names, settings)
        users = sentiment.users if USER in settings.lookup else []
        cue_terms = [listed.term for listed, _ in cues.listed]
        self.lexicon = lexicon = Lexicon(
            vocabulary, transliterator, sentiment.entries, users, cue_terms
        )
        self._pairs = sentiment.pairs
        self._open_forms, self._intensifiers = cues.open_forms(), cues.intensifiers()
        self.reader = WordReader(
            vocabulary,
            dict(settings.spellings),
            settings.lang,
            sentiment.naming,
            self._intensifiers,
        )
        self._phrases = Phrases(lexicon, cues, settings)
        has_senses = settings.modifiers and PHRASE in settings.lookup and settings.match != "all"
        self._senses = Senses(vocabulary, lexicon) if has_senses else None
        self.lookup = Lookup(
            vocabulary,
            lexicon,
            cues,
            self.stemmer,
            transliterator,
            sentiment.guess,
            sentiment.letters,
            sentiment.guesses_uncovered,
            sentiment.naming,
            settings,
        )
        self._scopes = ScopeRules(cues, settings)
        self._shapes = ShapeRules(cues, settings)
        self._finds_names = settings.modifiers and len(sentiment.naming) > 0
        self._joins_whole = settings.match == "whole"
        self._named = settings.lang != "auto"
        plain_sum, orients = settings.aggregate == "sum", ORIENTATION in settings.lookup
        self._scales = [
            Scale(
                code,
                sentiment.gains[code],
                sentiment.opinion_biases[code],
                plain_sum,
                orients,
                sentiment.least_trust,
                sentiment.calibrations[code],
            )
            for code in range(READINGS)
        ]
        self._annotator: Annotator | None = None
        self.topic_finder: TopicFinder | None = None  # its model sets it on request
        self._prepared = 0

    def prepare(self, words: int) -> None:
        """Work out the rules and this many of the commonest `words` now, so that no text waits."""
        if words <= self._prepared:
            return
        for sample, language in (("a", EN), ("a", FR), ("a", ARQ), ("ب", ARQ)):
            self.stemmer.affixes(sample, language)
        self.lookup.splitter(EN)
        self.lookup.splitter(FR)
        self.reader.cache.make_room()
        # Else the collector walks the new tables during the first texts, twice, once they are full.
        gc.collect(1)
        for row in range(self._prepared, min(words, len(self.vocabulary.words))):
            word = self.reader.word(self.vocabulary.words[row])
            self.lookup.term(word, word.likeliest)
            if is_arabic(word.likeliest) and word.lead < _SHARED_LEAD and 2 * row < words:
                self.lookup.term(word, AR if word.likeliest == ARQ else ARQ)
        self._prepared = words

    def annotator(self) -> Annotator:
        annotator = self._annotator
        if annotator is None:
            spellings = self._tables.spellings()
            annotator = Annotator(self.vocabulary, spellings, self.stemmer, self.transliterator)
            self._annotator = annotator
        return annotator

    def _cleaned(self, text: str) -> str:
        if len(text) > MAX_TEXT_CHARACTERS:
            raise SentilexError(
                f"A text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}. "
                "Split it into parts."
            )
        return clean(text, self.vocabulary, self._open_forms, self._intensifiers)

    def _look_up(self, words: list[Word], languages: vec[i32]) -> list[Term]:
        # The usual answers first, in a loop that fetches them all from memory at once.
        terms = [word.term for word in words]
        for index in range(len(languages)):
            term = terms[index]
            if term is None or term.language != languages[index]:
                terms[index] = self.lookup.term(words[index], languages[index])
        return cast("list[Term]", terms)

    def _read(self, text: str, words: list[Word], chosen: dict[int, int] | None) -> _Reading:
        """Each word in its language. `chosen` has the languages that the user set, by word."""
        count = 0
        if words and words[0].may_be_name and self._finds_names:
            count = leading_names(text, words, self.lookup)
        # The text is read as if the name before it were not there.
        rest = words[count:] if 0 < count < len(words) else words
        skipped = len(words) - len(rest)
        ignores = ignores_intensifiers(rest)
        languages = word_languages(rest, self._named, ignores)
        if chosen is not None:
            languages = _as_chosen(languages, chosen, skipped)
        terms = self._look_up(rest, languages)
        is_foreign = is_foreign_phrase(rest) and not (self._named or chosen)
        language = OTHER if is_foreign else text_language(rest, terms, ignores)
        if language == OTHER:
            languages = _as_chosen(vec[i32]([OTHER] * len(rest)), chosen or {}, skipped)
            terms = self._look_up(rest, languages)
        if count:
            source = GUESSED_NAME if count == 1 and not words[0].naming else NAME
            names = [Term(w.form, w.kind, w.likeliest, source, NO_ENTRY) for w in words[:count]]
            terms = names + terms if skipped else names
        return _Reading(terms, language)

    def _join(self, words: list[Term]) -> list[Term]:
        if self._joins_whole:
            return join_whole(words, self._phrases)
        terms = self._phrases.join(words)
        return terms if self._senses is None else self._senses.choose(terms)

    def _in_context(
        self, text: str, cleaned: str, reading: _Reading, terms: list[Term], forced: Forced | None
    ) -> Analysis:
        scopes = self._scopes.find(cleaned, terms, forced)
        self._shapes.retag(text, cleaned, reading.words, terms, scopes.contexts)
        pairs = find_pairs(terms, scopes.contexts, self._pairs)
        scale = self._scales[reading.language]
        return Analysis(text, reading.words, terms, scopes.contexts, pairs, scopes.negations, scale)

    def analyse(self, text: str) -> Analysis:
        cleaned = self._cleaned(text)
        reading = self._read(cleaned, self.reader.read(cleaned), None)
        analysis = self._in_context(text, cleaned, reading, self._join(reading.words), None)
        analysis.cleaned = cleaned
        return analysis

    def score(self, text: str) -> Score:
        return score_of(self.analyse(text))

    def analyse_edited(self, text: str, edits: list[Edit]) -> Analysis:
        """As `analyse`, with what the user has set in place of each stage's own finding."""
        cleaned = self._cleaned(text)
        words = self.reader.read(cleaned)
        offsets = token_offsets(cleaned)
        counted = [index for index, word in enumerate(words) if is_counted(word.kind)]
        as_typed = words.copy()
        for field in ("arabic", "normalized"):
            for index, value in by_word(edits, field, cleaned, counted, offsets).items():
                if value or field == "normalized":
                    words[index] = self.reader.word(fold_token(value))
        chosen = {
            index: LANGUAGES.index(code) if code else OTHER
            for index, code in by_word(edits, "language", cleaned, counted, offsets).items()
            if words[index].is_word
        }
        reading = self._read(cleaned, words, chosen)
        for index, word in enumerate(words):
            # A word that the user gave is read, even in a text of another language.
            is_given = word.form != as_typed[index].form and index not in chosen
            if is_given and reading.words[index].language == OTHER:
                reading.words[index] = self.lookup.term(word, word.likeliest)
        for index, stem in by_word(edits, "stem", cleaned, counted, offsets).items():
            reading.words[index] = self._read_by_stem(reading.words[index], stem)
        terms = self._join(reading.words)
        forced = forced_by(edits, terms, first_words(terms), offsets)
        analysis = self._in_context(text, cleaned, reading, terms, forced)
        analysis.place_words(offsets)
        return analysis

    def _read_by_stem(self, word: Term, stem: str) -> Term:
        """The word with the entry of `stem`. What it does to other words stays."""
        base = self.reader.word(fold_token(stem))
        same_script = is_arabic_script(base.form) == is_arabic_script(word.form)
        keeps_language = base.is_word and same_script and word.language != OTHER
        found = self.lookup.term(base, word.language if keeps_language else base.likeliest)
        source = STEM if found.known and found.source != USER else found.source
        return word.answered_by(found.entry, source)

    def transliterate(self, text: str) -> str:
        """The text with its Arabizi words in Arabic script, and all else as it was."""
        analysis = self.analyse(text)
        annotations = self.annotator().annotate_all(analysis.words)
        pieces: list[str] = []
        position = 0
        for index, word in enumerate(analysis.words):
            if is_arabizi(word):
                place = analysis.word_offsets()[index]
                pieces.append(text[position : place.start])
                pieces.append(annotations[index].arabic or word.form)
                position = place.end
        pieces.append(text[position:])
        return "".join(pieces)
