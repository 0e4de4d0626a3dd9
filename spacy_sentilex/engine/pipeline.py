"""Run the stages in order: text, words, terms, terms in context, score."""

from collections.abc import Mapping, Sequence
from typing import Final

from ..errors import SentilexError
from .analysis import Analysis, first_words
from .context.phrases import Phrases
from .context.scopes import Range, ScopeRules
from .edits import Edit, by_word, forced_by
from .languages import ARQ, EN, FR, LANGUAGES, OTHER, READINGS, is_arabic_script
from .records import NO_CUE, Entry, Term, Word
from .scoring.sums import Scale, Score, add_up
from .settings import ORIENTATION, STEM, USER, Settings
from .text.identify import text_language, word_languages
from .text.letters import LetterWeights
from .text.normalize import fold_token, is_counted
from .text.reader import WordReader
from .text.segment import token_offsets
from .text.vocabulary import Vocabulary
from .words.annotate import Annotator, Spellings, is_arabizi
from .words.cues import Cues
from .words.lexicon import EntryColumns, Lexicon
from .words.lookup import Lookup
from .words.stem import ListedAnalyses, Stemmer
from .words.transliterate import Transliterator

MAX_TEXT_CHARACTERS: Final = 1 << 24  # the longest row of a file, whose reader names the line


class LanguageTables:
    """The part of a model that knows words and nothing of sentiment."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        transliterator: Transliterator,
        analyses: ListedAnalyses,
        arabizi_rows: list[int],
        written: str,
    ) -> None:
        self.vocabulary = vocabulary
        self.transliterator = transliterator
        self.analyses = analyses
        self._arabizi_rows = arabizi_rows
        self._written = written
        self._spellings: Spellings | None = None

    def spellings(self) -> Spellings:
        """Made on request, since a score needs none."""
        spellings = self._spellings
        if spellings is None:
            spellings = Spellings(self.vocabulary, self._arabizi_rows, self._written)
            self._spellings = spellings
        return spellings


class SentimentTables:
    """The rest of a model. model/parts.py describes each field."""

    def __init__(
        self,
        entries: EntryColumns,
        users: list[Entry],
        guess: LetterWeights | None,
        guesses_uncovered: bool,
        names: Sequence[str],
        effects: Mapping[str, Sequence[float]],
        gains: list[float],
        opinion_biases: list[float],
    ) -> None:
        self.entries = entries
        self.users = users
        self.guess = guess
        self.guesses_uncovered = guesses_uncovered
        self.names = names
        self.effects = effects
        self.gains = gains
        self.opinion_biases = opinion_biases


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
        lexicon = Lexicon(vocabulary, transliterator, sentiment.entries, users, cue_terms)
        self.reader = WordReader(vocabulary, dict(settings.spellings), settings.lang)
        self._phrases = phrases = Phrases(lexicon, cues, settings)
        self.lookup = Lookup(
            vocabulary,
            lexicon,
            cues,
            self.stemmer,
            transliterator,
            phrases.model,
            phrases.user_words,
            sentiment.guess,
            sentiment.guesses_uncovered,
            settings,
        )
        self._scopes = ScopeRules(cues, settings)
        self._named = settings.lang != "auto"
        plain_sum, orients = settings.aggregate == "sum", ORIENTATION in settings.lookup
        self._scales = [
            Scale(code, sentiment.gains[code], sentiment.opinion_biases[code], plain_sum, orients)
            for code in range(READINGS)
        ]
        self._annotator: Annotator | None = None
        self._prepared = 0

    def prepare(self, words: int) -> None:
        """Work out the rules and this many of the commonest `words` now, so that no text waits."""
        for sample, language in (("a", EN), ("a", FR), ("a", ARQ), ("ب", ARQ)):
            self.stemmer.affixes(sample, language)
        self.lookup.splitter(EN)
        self.lookup.splitter(FR)
        for row in range(self._prepared, min(words, len(self.vocabulary.words))):
            word = self.reader.prepare(row)
            self.lookup.term(word, word.likeliest)
        self._prepared = max(words, self._prepared)

    def annotator(self) -> Annotator:
        annotator = self._annotator
        if annotator is None:
            spellings = self._tables.spellings()
            annotator = Annotator(self.vocabulary, spellings, self.stemmer, self.transliterator)
            self._annotator = annotator
        return annotator

    def _read(self, text: str) -> list[Word]:
        if len(text) > MAX_TEXT_CHARACTERS:
            raise SentilexError(
                f"A text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}. "
                "Split it into parts."
            )
        return self.reader.read(text)

    def _look_up(self, words: list[Word], languages: list[int]) -> list[Term]:
        terms: list[Term] = []
        for index, word in enumerate(words):
            term = word.term
            if term is None or term.language != languages[index]:
                term = self.lookup.term(word, languages[index])
            terms.append(term)
        return terms

    def analyse(self, text: str) -> Analysis:
        words = self._read(text)
        languages = word_languages(words, self._named)
        language = text_language(words, languages)
        read = self._look_up(words, [OTHER] * len(words) if language == OTHER else languages)
        terms = self._phrases.join(read)
        scopes = self._scopes.find(terms)
        return Analysis(
            text, read, terms, scopes.contexts, scopes.negations, self._scales[language]
        )

    def score(self, text: str) -> Score:
        analysis = self.analyse(text)
        return add_up(analysis.terms, analysis.contexts, analysis.scale)

    def analyse_edited(self, text: str, edits: list[Edit]) -> Analysis:
        """As `analyse`, with what the user has set in place of each stage's own finding."""
        words = self._read(text)
        offsets = [Range(start, end) for start, end in token_offsets(text)]
        counted = [index for index, word in enumerate(words) if is_counted(word.kind)]
        for field in ("arabic", "normalized"):
            for index, value in by_word(edits, field, counted, offsets).items():
                if value or field == "normalized":
                    words[index] = self.reader.word(fold_token(value))
        languages = word_languages(words, self._named)
        chosen = {
            index: LANGUAGES.index(code) if code else OTHER
            for index, code in by_word(edits, "language", counted, offsets).items()
            if words[index].is_word
        }
        languages = [chosen.get(index, language) for index, language in enumerate(languages)]
        language = text_language(words, languages)
        if language == OTHER:
            languages = [chosen.get(index, OTHER) for index in range(len(words))]
        read = self._look_up(words, languages)
        for index, stem in by_word(edits, "stem", counted, offsets).items():
            read[index] = self._read_by_stem(read[index], stem)
        terms = self._phrases.join(read)
        scopes = self._scopes.find(terms, forced_by(edits, terms, first_words(terms), offsets))
        scale = self._scales[language]
        analysis = Analysis(text, read, terms, scopes.contexts, scopes.negations, scale)
        analysis.place_words(offsets)
        return analysis

    def _read_by_stem(self, word: Term, stem: str) -> Term:
        """The word with the entry of `stem`. A negation among its affixes stays."""
        base = self.reader.word(fold_token(stem))
        same_script = is_arabic_script(base.form) == is_arabic_script(word.form)
        keeps_language = base.is_word and same_script and word.language != OTHER
        found = self.lookup.term(base, word.language if keeps_language else base.likeliest)
        source = STEM if found.known and found.source != USER else found.source
        cue = word.cue if word.cue.role == "attached" else NO_CUE
        return Term(word.form, word.kind, word.language, source, found.entry, cue)

    def transliterate(self, text: str) -> str:
        """The text with its Arabizi words in Arabic script, and all else as it was."""
        analysis, annotator = self.analyse(text), self.annotator()
        pieces: list[str] = []
        position = 0
        for index, word in enumerate(analysis.words):
            if is_arabizi(word):
                place = analysis.word_offsets()[index]
                pieces.append(text[position : place.start])
                pieces.append(annotator.annotate(word).arabic or word.form)
                position = place.end
        pieces.append(text[position:])
        return "".join(pieces)


class ScoreColumns:
    """The scores of many texts, a list for each field."""

    def __init__(self) -> None:
        self.intensity: list[float] = []
        self.polarity: list[str] = []
        self.coverage: list[float] = []
        self.language: list[str | None] = []
        self.raw: list[float] = []

    def add(self, score: Score) -> None:
        self.intensity.append(score.intensity)
        self.polarity.append(score.polarity)
        self.coverage.append(score.coverage)
        self.language.append(score.language)
        self.raw.append(score.raw)

    def add_texts(self, engine: Engine, texts: list[str]) -> None:
        for text in texts:
            self.add(engine.score(text))
