"""The chain of steps that finds the entry for a word."""

import math
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ..keyed import key_of, word_map
from ..languages import ARQ, FR, OTHER, is_arabic, is_arabic_script, is_european
from ..records import FAINT_VALENCE, NO_CUE, NO_ENTRY, STRONG_VALENCE, Cue, Entry, Term, Word
from ..settings import CUE, GUESS, NONE, SPLIT, STEM, TRANSLITERATION, USER, VARIANT, WORD, Settings
from ..text import normalize
from ..text.letters import LetterWeights, ngram_buckets
from ..text.normalize import kind_of, loan_key, loose_key
from ..text.vocabulary import FUNCTION_WORD_ZIPF, Vocabulary
from .affixes import Cut
from .cues import Cues
from .inflections import Inflections
from .lexicon import Lexicon
from .split import Splitter, after_elision
from .stem import SHORT_STEM_COST, Stemmer
from .transliterate import Transliterator

_SHORTEST_VARIANT: Final = 3
_GUESS_STEP: Final = 0.05  # a guess is rounded to this; it is not worth more digits
_MOST_VALENCE: Final = 5.0


@mypyc_attr(acyclic=True, free_list_len=1)
class _Answer:
    """`twin` is the word that this one is a spelling of, whose root and cue it shares."""

    def __init__(self, entry: Entry, negated: bool = False, twin: str = "") -> None:
        self.entry = entry
        self.negated = negated
        self.twin = twin
        self.spelling = ""  # the word's letters, with Arabizi in Arabic script


def _may_inflect(word: Word, cue: Cue, language: int) -> bool:
    """An Arabic particle only looks like an inflection: the negator ماشي is no form of مشى."""
    is_particle = cue.negates or cue.grades or cue.ends_clause
    return word.is_word and (is_european(language) or not is_particle)


class Lookup:
    """Steps read only what the lexicon lists, so no answer depends on an earlier one."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        lexicon: Lexicon,
        cues: Cues,
        stemmer: Stemmer,
        transliterator: Transliterator,
        guess: LetterWeights | None,
        letters: LetterWeights | None,
        guesses_uncovered: bool,
        naming: dict[str, str],
        settings: Settings,
    ) -> None:
        self._vocabulary: Final = vocabulary
        self._lexicon: Final = lexicon
        self._cues: Final = cues
        self._attached: Final = cues.groups["attached"]
        self._name: Final = cues.groups["name"]
        self._naming: Final = naming
        self._stemmer: Final = stemmer
        self._transliterator: Final = transliterator
        self._inflections: Final = Inflections(vocabulary, stemmer, transliterator)
        self._letters: Final = letters if GUESS in settings.lookup else None
        self._guess: Final = guess if GUESS in settings.lookup else None
        self._guesses_uncovered: Final = guesses_uncovered
        self._transliterates: Final = TRANSLITERATION in settings.lookup
        self._stems: Final = STEM in settings.lookup
        self._steps: Final = settings.word_steps
        self._words_first: Final = self._steps[:1] == [WORD]
        own_words = [form for form in sorted(lexicon.own_forms) if kind_of(form) == normalize.WORD]
        self._own_variants: Final = word_map({loose_key(form): form for form in own_words})
        analyses = stemmer.analyses
        self._analysed: Final = word_map(analyses.parts)
        self._short_bases: Final = word_map({own: True for own in analyses.bases if len(own) == 2})
        self._splitters: dict[int, Splitter] = {}

    def term(self, word: Word, language: int) -> Term:
        """The word read in `language`. The answer is kept on the word."""
        last, term = None, word.term
        while term is not None:
            if term.language == language:
                return term
            last, term = term, term.other_reading
        term = self._look_up(word, language)
        if last is None:
            word.term = term
        else:
            last.other_reading = term
        return term

    def _look_up(self, word: Word, language: int) -> Term:
        lexicon, form = self._lexicon, word.form
        root = lexicon.root_of(form, word.row, language)
        cue = self._cues.find(form, root, language)
        entry = lexicon.entry(form, word.row, language)
        if not entry.is_users and not self._words_first:
            entry = NO_ENTRY
        is_cue = cue is not NO_CUE and not (cue is self._name and self._may_be_word(form, root))
        source = WORD if entry is not NO_ENTRY else CUE if is_cue else NONE
        answer: _Answer | None = None
        if lexicon.has_user_words and not entry.is_users and _may_inflect(word, cue, language):
            answer = self._users_base(form, language)
        # An inflection takes the entry and keeps its work: "lacks" still negates.
        keeps_cue = answer is not None and cue.operates
        if answer is None and source == NONE:
            source, answer = self._search(word, language)
        if answer is not None:
            entry = answer.entry
            answer.negated = answer.negated and form not in self._cues.glued_false_negators
            if answer.twin and not lexicon.may_list(key_of(form), word.row):
                root = lexicon.root(answer.twin, language)
                cue = self._cues.find(answer.twin, root, language)
        if entry.is_users:
            source, cue = USER, cue if keeps_cue else NO_CUE
        if answer is not None and answer.negated:
            cue = self._attached
        elif answer is not None and cue is NO_CUE and abs(entry.valence) >= FAINT_VALENCE:
            cue = self._name_cue(word, language, source)
        spelling = ""
        if source == GUESS and entry is NO_ENTRY and self._letters is None:
            source = NONE
        is_fixed = entry.is_users or entry.is_silent() or not word.is_word
        if answer is not None and self._letters is not None and not is_fixed:
            spelling = answer.spelling
            entry = self._with_letters(entry, answer, self._letters)
        term = Term(form, word.kind, language, source, entry, cue)
        term.spelling, term.capitalised, term.naming = spelling, word.capitalised, word.naming
        self._link(term, word, root)
        return term

    def _may_be_word(self, form: str, root: str) -> bool:
        """For an unlisted spelling of a name. In Latin letters, a usual name is only that."""
        return is_arabic_script(form) or self._naming.get(root) != "mostly"

    def _name_cue(self, word: Word, language: int, source: str) -> Cue:
        """A word that borrows its weight may be a name: Chabha, or سعيد with a preposition."""
        if is_arabic_script(word.form):
            bare = word.form[1:]
            cue = self._cues.find(bare, bare, language)
            return cue if cue is self._name else NO_CUE
        is_unlike = source == GUESS or (language == ARQ and source != VARIANT)
        return self._name if word.capitalised and is_unlike and source != USER else NO_CUE

    def _with_letters(self, entry: Entry, answer: _Answer, letters: LetterWeights) -> Entry:
        """A borrowed entry plus the word's own letter weights. A listed word's entry has them."""
        buckets, negated = ngram_buckets(answer.spelling), answer.negated
        added = letters.total(buckets, 0)
        # The letters of ما…ش tell of the whole word, so its negation must not turn them round.
        correction = entry.correction if negated else entry.correction + added
        if (
            abs(entry.valence) >= STRONG_VALENCE
            and (entry.valence + correction) * entry.valence < 0
        ):
            correction = -entry.valence
        when_negated = entry.when_negated + added if negated else entry.when_negated
        opinion = entry.opinion + letters.total(buckets, 1)
        return Entry(entry.term, entry.valence, correction, opinion, when_negated, entry.index)

    def _link(self, term: Term, word: Word, root: str) -> None:
        """Give a new term what the later stages will ask of it."""
        lexicon, classes = self._lexicon, self._cues.classes
        term.own_root, term.root_key = root, term.form_key if root is term.form else key_of(root)
        term.entry_root = lexicon.pair_key(term)
        term.pair_key = term.root_key if term.entry_root is root else key_of(term.entry_root)
        if lexicon.user_phrases:
            forms = self.forms_of(term, root)
            term.user_keys = [key_of(form) for form in forms if form in lexicon.user_roots] or None
        own = classes.get(term.form_key)
        if own is None and term.name is not term.form:
            own = classes.get(key_of(term.name))
        term.classify(classes.get(term.root_key) if own is None else own)
        term.is_function_word = word.zipf >= FUNCTION_WORD_ZIPF

    def _users_base(self, form: str, language: int) -> _Answer | None:
        """The user's entry for a word that this one is an inflection of."""
        if self._stems:
            for base in self._inflections.bases(form, language):
                entry = self._lexicon.users_entry(base.stem, self._row(base.stem), language)
                if entry is not NO_ENTRY:
                    return _Answer(entry, base.negated)
        return None

    def forms_of(self, term: Term, root: str) -> list[str]:
        """The words, and their roots, that a word is a spelling or an inflection of."""
        forms = [term.form, root]
        if term.kind == normalize.WORD:
            forms.append(self._variant_of(term.form))
            bases = self._inflections.bases(term.form, term.language) if self._stems else []
            forms += [base.stem for base in bases if not base.negated]
        forms += [self._lexicon.root(form, term.language) for form in forms]
        return list(dict.fromkeys(forms))

    def _search(self, word: Word, language: int) -> tuple[str, _Answer | None]:
        """The step that answers for a word with no entry of its own, and its answer."""
        form = word.form
        if language == OTHER:
            if word.is_word and self._guesses_uncovered:
                return GUESS, self._guessed(form, language, form)
            answer = self._symbol(form) if word.kind == normalize.SYMBOL else None
            return NONE if answer is None else VARIANT, answer
        is_arabizi = is_arabic(language) and not is_arabic_script(form)
        spelt = self._transliterator.spell(form) if is_arabizi else form
        for step in self._steps:
            answer = None
            if step == VARIANT:
                answer = self._respelt(form, language)
            elif step == TRANSLITERATION:
                # An Arabic-script word may still be listed under an Arabizi spelling.
                answer = self._spelling_of(spelt, language) if is_arabic(language) else None
            elif step == STEM:
                answer = self._stem(form, language)
                # Arabizi has too many spellings for its own list of stems to be enough.
                if answer is None and is_arabizi and self._transliterates:
                    answer = self._stem(spelt, language)
            elif step == SPLIT:
                answer = self._split(form, language) if is_european(language) else None
            elif not self._words_first:
                answer = self._listed(form, language)
            if answer is not None:
                answer.spelling = spelt
                return step, answer
        if self._transliterates and is_arabic_script(form):
            # French or English in Arabic letters comes last, being the loosest match.
            row = self._vocabulary.variants.row(loan_key(form))
            answer = None if row < 0 else self._listed(self._vocabulary.words[row], FR)
            if answer is not None:
                answer.spelling = spelt
                return TRANSLITERATION, answer
        return GUESS, self._guessed(form, language, spelt)

    def _respelt(self, form: str, language: int) -> _Answer | None:
        """A phrase typed without its space, or a word with a slip in it."""
        phrase = self._lexicon.glued_phrases.get(key_of(form)) if is_arabic(language) else None
        if phrase is not None:
            return _Answer(phrase)
        answer = self._spelling_of(self._variant_of(form), language)
        is_no_slip = answer is not None and self._stems and self._is_inflected(form, language)
        return None if is_no_slip else answer

    def _is_inflected(self, form: str, language: int) -> bool:
        """Whether it is a loaded Arabic word with an ending, and so no slip: قذرا is not قدرا."""
        if not is_arabic_script(form) or len(form) <= _SHORTEST_VARIANT:
            return False
        for cut in self._stemmer.affixes(form, language).cuts(form):
            if (
                cut.stem == form[:-1]
                and abs(self._entry(cut.stem, language).valence) >= 2 * STRONG_VALENCE
            ):
                return True
        return False

    def _row(self, form: str) -> int:
        return self._vocabulary.row(form)

    def _entry(self, form: str, language: int) -> Entry:
        return self._lexicon.entry(form, self._row(form), language)

    def _listed(self, form: str, language: int) -> _Answer | None:
        entry = self._entry(form, language)
        return None if entry is NO_ENTRY else _Answer(entry)

    def _symbol(self, form: str) -> _Answer | None:
        """An emoji sequence reads as its first picture, and :)) as :)."""
        return self._listed(form[:1] if form > "~" else loose_key(form), OTHER)

    def _variant_of(self, form: str) -> str:
        """The commonest word that differs only by accents, doubles or often confused letters."""
        key = loose_key(form)
        if len(key) < _SHORTEST_VARIANT:
            return ""
        own = self._own_variants.get(key_of(key))
        if own is not None:
            return own
        row = self._vocabulary.variants.row(key)
        return self._vocabulary.words[row] if row >= 0 else "" if key == form else key

    def _spelling_of(self, twin: str, language: int) -> _Answer | None:
        if not twin:
            return None
        lexicon, row = self._lexicon, self._row(twin)
        entry = lexicon.entry(twin, row, language)
        if entry is NO_ENTRY and self._transliterates:
            entry = lexicon.entry_by_root(lexicon.root_of(twin, row, language))
        return None if entry is NO_ENTRY else _Answer(entry, False, twin)

    def _stem(self, form: str, language: int) -> _Answer | None:
        """The cut whose stem has an entry, and a frequency that best outweighs its cost."""
        stemmer, lexicon = self._stemmer, self._lexicon
        best: Cut | None = None
        entry, least = NO_ENTRY, math.inf
        cuts = stemmer.affixes(form, language).cuts(form)
        keys = vec[i64]([cut.stem_key() for cut in cuts])
        rows = self._vocabulary.rows.rows_by_keys(keys)
        for index in range(len(keys)):
            cut, row = cuts[index], int(rows[index])
            is_short = cut.stem_size() == 2
            loss = cut.cost + SHORT_STEM_COST if is_short else cut.cost
            if loss - 1 >= least or (is_short and not self._short_bases.has(keys[index])):
                continue
            if lexicon.may_list(keys[index], row):
                # A word that only a lexicon lists is as likely as any.
                loss -= (
                    min(max(self._vocabulary.zipf[row] / 4 - 0.4, 0.1), 1.0) if row >= 0 else 1.0
                )
                found = lexicon.entry(cut.stem, row, language) if loss < least else NO_ENTRY
                if found is not NO_ENTRY:
                    best, entry, least = cut, found, loss
        negated = best is not None and best.negated
        listed = stemmer.listed(form) if self._analysed.has(key_of(form)) else None
        # A listed analysis overrules a cut that disagrees with it.
        if listed is not None and not (listed.base in entry.term and negated == listed.negated):
            answer = self._listed(listed.base, language) or self._listed(listed.stem, language)
            return None if answer is None else _Answer(answer.entry, listed.negated)
        if best is None:
            return None
        only_and = best.prefix.conjunction and not best.suffix.text
        return _Answer(entry, negated, best.stem if only_and else "")

    def splitter(self, language: int) -> Splitter:
        splitter = self._splitters.get(language)
        if splitter is None:
            splitter = self._splitters[language] = Splitter(self._vocabulary, language)
        return splitter

    def _split(self, form: str, language: int) -> _Answer | None:
        """The strongest part stands for the whole, negated by any negator before it."""
        host = after_elision(form) if language == FR else ""
        answer = self._listed(host, language) if host else None
        if answer is not None:
            return answer
        strongest, negated = -1.0, False
        for part in self.splitter(language).parts(form):
            entry = self._entry(part, language)
            cue = self._cues.find(part, self._lexicon.root(part, language), language)
            operates = cue.negates or cue.role in ("modal", "degree", "or")
            strength = 0.0 if operates else abs(entry.valence)
            if strength > strongest:
                strongest = strength
                answer = None if entry is NO_ENTRY else _Answer(entry, negated)
            negated = negated or cue.role in ("negator", "closer")
        return answer

    def _guessed(self, form: str, language: int, spelt: str) -> _Answer:
        """From letters alone. Arabizi goes by `spelt`, so that both scripts give one guess."""
        core = None
        if self._stems and is_arabic(language):
            core = self._stemmer.affixes(form, language).bracketed(form)
        answer = _Answer(NO_ENTRY, core is not None)
        answer.spelling = spelt
        if self._guess is not None:
            if core is not None:
                spelt = core if is_arabic_script(core) else self._transliterator.spell(core)
            steps = math.floor(self._guess.total(ngram_buckets(spelt), 0) / _GUESS_STEP + 0.5)
            answer.entry = Entry("", min(max(steps * _GUESS_STEP, -_MOST_VALENCE), _MOST_VALENCE))
        return answer
