"""Tell which words are the same word, whatever their spelling or script."""

from ..engine.languages import AR, is_european
from ..engine.pipeline import Engine
from ..engine.records import Term
from ..engine.settings import NAME
from ..engine.text.normalize import fold_token, loose_key
from ..engine.text.vocabulary import FUNCTION_WORD_ZIPF
from ..engine.words.annotate import is_arabizi

# Words this common (Zipf) are such as "day" and "thing", which alone name no subject.
_COMMON_ZIPF = 5.5
_SHORTEST_CONTENT_WORD = 3


def is_always_name(word: Term, engine: Engine) -> bool:
    return engine.reader.word(word.form).naming == "always"


class WordKeys:
    """Remembers each word that it is asked about, so it serves one bounded sample."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._keys: dict[tuple[str, int], str] = {}

    def key(self, word: Term) -> str:
        """Equal for `sara9in` and السراقين, or for `écran` and `ecrans`."""
        key = self._keys.get((word.form, word.language))
        if key is None:
            key = self._keys[word.form, word.language] = self._worked_out(word)
        return key

    def _worked_out(self, word: Term) -> str:
        if not word.is_word:
            return word.form
        lexicon, vocabulary = self._engine.lexicon, self._engine.vocabulary
        root = lexicon.pair_key(word) or lexicon.root(word.form, word.language)
        if root not in vocabulary.rows and is_arabizi(word):
            root = lexicon.root(fold_token(self._engine.annotator().annotate(word).arabic), AR)
        elif is_european(word.language) and root.endswith("s") and root[:-1] in vocabulary.rows:
            root = root[:-1] if len(root) > _SHORTEST_CONTENT_WORD + 1 else root
        return loose_key(root) or word.form

    def is_name(self, word: Term) -> bool:
        """Of a person, a firm, a place or a people. Degree words have silent entries too."""
        is_silent = word.entry.is_silent() and not word.acts
        return word.source == NAME or is_silent or is_always_name(word, self._engine)

    def _frequency(self, word: Term) -> float:
        frequency = self._engine.vocabulary.frequency
        return max(frequency(word.form), frequency(self.key(word)))

    def is_empty(self, word: Term) -> bool:
        """Whether it only holds a sentence together."""
        if not word.is_word or word.acts or len(word.form) < _SHORTEST_CONTENT_WORD:
            return True
        return self._frequency(word) >= FUNCTION_WORD_ZIPF

    def has_content(self, word: Term) -> bool:
        """Whether the word alone could say what a comment is about."""
        return not self.is_empty(word) and self._frequency(word) < _COMMON_ZIPF
