"""Stack the affix rules, and list the ways in which a word may be cut."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from ..keyed import NO_KEY, key_between
from ..languages import AR, ARQ, EN, FR, is_arabic_script, read_facts
from ..text.normalize import fold

# The shapes of word that each value of the column `attaches` fits, as flags. Affixes combine
# where they share a shape.
_BARE: Final = 1
_DEFINITE: Final = 2
_POSSESSED: Final = 4
_PAST: Final = 8
_IMPERFECT: Final = 16
_NOUN: Final = _BARE | _DEFINITE | _POSSESSED
_VERB: Final = _PAST | _IMPERFECT
_SHAPES: Final = {
    "any": _NOUN | _VERB,
    "noun": _NOUN,
    "nominal": _NOUN,
    "indefinite": _BARE,
    "definite": _DEFINITE,
    "construct": _POSSESSED,
    "pronoun": _POSSESSED | _VERB,
    "verb": _VERB,
    "past": _PAST,
    "imperfect": _IMPERFECT,
    "future": _IMPERFECT,
}
_FOLDERS: Final[dict[int, tuple[str, ...]]] = {
    EN: ("en",),
    FR: ("fr",),
    AR: ("ar", "arq"),
    ARQ: ("ar", "arq"),
}
_OWN_RULE: Final = {
    "order": "2",
    "restores": "",
    "attaches": "any",
    "kind": "clitic",
    "cost": "0.1",
}
# These were chosen with the rules' costs, on the model-labelled analyses.
_BRACKET_BONUS: Final = 1.2  # both halves of ما…ش together are surer than either
_MOST_COST: Final = 3.6
_MOST_SIDE_COST: Final = 2.65
_SHORTEST_CORE: Final = 4


@mypyc_attr(acyclic=True)
class Affix:
    """One or more stacked affixes on one side of a word."""

    def __init__(self) -> None:
        self.text = ""
        self.size: i64 = 0
        self.cost = 0.0
        self.shapes: i64 = _SHAPES["any"]
        self.restores = ""
        self.negates_alone = False
        self.negative = False  # it negates, alone or with a negative affix on the other side
        self.inflection = 0  # letters, next to the stem, that are conjugation and not clitics
        self.conjunction = False  # nothing but "and"
        self.last_attaches = ""
        self.closed = False  # nothing may follow

    def then(self, rule: dict[str, str]) -> Affix:
        """This stack with one more affix."""
        text, kind, attaches = rule["affix"], rule["kind"], rule["attaches"]
        affix = Affix()
        affix.text = self.text + text
        affix.size = len(affix.text)
        affix.cost = self.cost + float(rule["cost"])
        affix.shapes = self.shapes & _SHAPES[attaches]
        affix.restores = self.restores or rule["restores"]
        affix.negates_alone = self.negates_alone or kind == "negation"
        affix.negative = self.negative or kind in ("negation", "half-negation")
        affix.inflection = self.inflection + (len(text) if kind == "inflection" else 0)
        affix.conjunction = kind == "conjunction" and not self.text
        affix.last_attaches = attaches
        # ة never stands before another suffix; it becomes ت there.
        affix.closed = rule["side"] == "suffix" and attaches == "nominal" and len(text) == 1
        return affix

    def cuts_like(self, other: Affix) -> bool:
        return (
            self.text == other.text
            and self.restores == other.restores
            and self.negates_alone == other.negates_alone
            and self.negative == other.negative
        )


NO_AFFIX: Final = Affix()


@mypyc_attr(acyclic=True)
class Cut:
    def __init__(self, word: str, cost: float, negated: bool, prefix: Affix, suffix: Affix) -> None:
        self._word = word
        self.cost = cost
        self.negated = negated
        self.prefix = prefix
        self.suffix = suffix

    @property
    def stem(self) -> str:
        word = self._word
        return word[self.prefix.size : len(word) - self.suffix.size] + self.suffix.restores

    def stem_size(self) -> int:
        return len(self._word) - self.prefix.size - self.suffix.size + len(self.suffix.restores)

    def stem_key(self) -> i64:
        """Most stems are in no list, and this spares cutting them out."""
        word, restores = self._word, self.suffix.restores
        key = key_between(word, self.prefix.size, len(word) - self.suffix.size, NO_KEY)
        return key_between(restores, 0, len(restores), key) if restores else key


@mypyc_attr(acyclic=True)
class _AffixNode:
    """Each letter leads to another node. `affixes` are all that a word which got here may have."""

    def __init__(self, affixes: list[Affix]) -> None:
        self.affixes = affixes
        self.letters = vec[i64]()
        self.nodes: list[_AffixNode] = []

    def follow(self, letter: i64) -> _AffixNode | None:
        letters = self.letters
        for index in range(len(letters)):
            if letters[index] == letter:
                return self.nodes[index]
        return None


def _stack(rules: list[dict[str, str]]) -> list[Affix]:
    """Every way to stack the rules, at most one of each order."""
    stacks = [Affix()]
    for order in sorted({rule["order"] for rule in rules}):
        stacks += [
            base.then(rule)
            for rule in rules
            if rule["order"] == order
            for base in stacks
            if base.shapes & _SHAPES[rule["attaches"]]
            and not base.closed
            and base.cost + float(rule["cost"]) < _MOST_SIDE_COST
        ]
    # These two only ever stand before something else.
    return [affix for affix in stacks if affix.last_attaches not in ("construct", "future")]


def _trie(rules: list[dict[str, str]], side: str) -> _AffixNode:
    """Suffixes are spelt backwards."""
    root = _AffixNode([])
    affixes = _stack([rule for rule in rules if rule["side"] == side])
    # Shortest first, so that a node starts with all that its parent has.
    for affix in sorted(affixes, key=lambda affix: (len(affix.text), affix.cost)):
        node = root
        for letter in affix.text if side == "prefix" else affix.text[::-1]:
            child = node.follow(ord(letter))
            if child is None:
                child = _AffixNode(node.affixes.copy())
                node.letters = append(node.letters, ord(letter))
                node.nodes.append(child)
            node = child
        # A dearer affix that cuts alike matters only for the shapes that it adds.
        for other in node.affixes:
            if other.cuts_like(affix):
                affix.shapes &= ~other.shapes
        if affix.shapes:
            node.affixes.append(affix)
    return root


def _walk(node: _AffixNode, word: str, index: i64, step: i64) -> list[Affix]:
    while 0 <= index < len(word):
        child = node.follow(ord(word[index]))
        if child is None:
            break
        node, index = child, index + step
    return node.affixes


class Affixes:
    """The rules of one language in one script."""

    def __init__(self, rules: list[dict[str, str]]) -> None:
        self._prefixes = _trie(rules, "prefix")
        self._suffixes = _trie(rules, "suffix")
        self._negating_endings = tuple(
            {r["affix"] for r in rules if r["side"] == "suffix" and r["kind"] == "negation"}
        )

    def cuts(self, word: str) -> list[Cut]:
        """Each way to cut the word that leaves two letters or more."""
        size: i64 = len(word)
        suffixes = _walk(self._suffixes, word, size - 1, -1)
        cuts: list[Cut] = []
        for prefix in _walk(self._prefixes, word, 0, 1):
            for suffix in suffixes:
                start, end = prefix.size, size - suffix.size
                if not prefix.shapes & suffix.shapes or not 1 < end - start < size:
                    continue
                cost = prefix.cost + suffix.cost
                negated = prefix.negates_alone or suffix.negates_alone
                if prefix.negative and suffix.negative:
                    cost, negated = cost - _BRACKET_BONUS, True
                if cost < _MOST_COST and (negated or not (prefix.negative or suffix.negative)):
                    cuts.append(Cut(word, cost, negated, prefix, suffix))
        return cuts

    def bracketed(self, word: str) -> str | None:
        """What stands inside ما…ش, which negates even a verb that no list has."""
        if not word.endswith(self._negating_endings):
            return None
        # The whole of ما, and no more of the ending than ش.
        cores = [
            (len(cut.prefix.text), -len(cut.suffix.text), cut.stem)
            for cut in self.cuts(word)
            if cut.prefix.negative
            and cut.suffix.negative
            and not cut.prefix.inflection
            and len(cut.stem) >= _SHORTEST_CORE
        ]
        return max(cores)[2] if cores else None


@lru_cache(32)
def _compiled(
    folders: tuple[str, ...], arabic: bool, prefixes: tuple[str, ...], suffixes: tuple[str, ...]
) -> Affixes:
    rules = [rule for folder in folders for rule in read_facts(f"{folder}/affixes.tsv")]
    rules += [_OWN_RULE | {"side": "prefix", "affix": affix} for affix in fold(prefixes)]
    rules += [_OWN_RULE | {"side": "suffix", "affix": affix} for affix in fold(suffixes)]
    return Affixes([rule for rule in rules if is_arabic_script(rule["affix"]) == arabic])


def affixes_for(
    word: str, language: int, prefixes: tuple[str, ...], suffixes: tuple[str, ...]
) -> Affixes:
    """The rules for `language` in the script of `word`, with the user's own affixes."""
    return _compiled(_FOLDERS[language], is_arabic_script(word), prefixes, suffixes)
