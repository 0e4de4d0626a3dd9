"""Find phrases among a text's words. They match on roots, so in any spelling and either script."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from ..keyed import KeyMap, joined, key_of, may_have
from ..languages import ANY
from ..records import NO_CUE, NO_ENTRY, Cue, Entry, Term
from ..settings import CUE, PHRASE, USER, Settings
from ..tags import Tag
from ..words.cues import Cues
from ..words.lexicon import Lexicon

# The classes that a phrase with an entry takes from its first word.
_LEADING_CLASSES: Final = {"blessing", "courtesy", "comparative", "asking", "indefinite", "writer"}
_CLOSING_CLASSES: Final = {"comparative", "more"}  # and from its last
_LONGEST_TAIL: Final = 4  # words after a denial: "pas le cas du tout hélas"


@mypyc_attr(acyclic=True)
class PhraseNode:
    """Two or more words with which some phrase begins."""

    def __init__(self) -> None:
        self.entry = NO_ENTRY
        self.cue = NO_CUE
        self.term: Term | None = None  # as it was last found, which spares making it again


class _Trie:
    """A node's key is that of its words' roots, joined from left to right."""

    def __init__(self, lexicon: Lexicon, phrases: int) -> None:
        self._lexicon = lexicon
        self.nodes: KeyMap[PhraseNode] = KeyMap(phrases)

    def add(self, term: str, language: int) -> list[PhraseNode]:
        """The nodes at which the phrase ends, one for each way to spell it."""
        ends: list[PhraseNode] = []
        for roots in self._lexicon.phrase_roots(term, language):
            key: i64 = key_of(roots[0])
            for root in roots[1:]:
                key = joined(key, key_of(root))
                node = self.nodes.get(key) or PhraseNode()
                self.nodes = self.nodes.put(key, node)
            ends.append(node)
        return ends


@mypyc_attr(acyclic=True, free_list_len=1)
class _Hit:
    """`degree` is that of a degree word inside the phrase, which `size` counts."""

    def __init__(self, node: PhraseNode, size: int, degree: Tag | None = None) -> None:
        self.node = node
        self.size = size
        self.degree = degree


class Phrases:
    def __init__(self, lexicon: Lexicon, cues: Cues, settings: Settings) -> None:
        self._lexicon = lexicon
        self._classes = cues.classes
        self._overlapping = settings.match == "all"
        self._has_users = len(lexicon.user_phrases) > 0
        self._has_user_words = lexicon.has_user_words
        columns = lexicon.columns
        trie, users = _Trie(lexicon, len(lexicon.phrases)), _Trie(lexicon, 0)
        for listed, cue in cues.listed:
            if " " in listed.term:
                for node in trie.add(listed.term, listed.language):
                    # A plain phrase takes the cues from its words, as a false negator does.
                    node.cue = cues.groups["false-negator"] if cue is NO_CUE else cue
        if PHRASE in settings.lookup:
            for index in lexicon.phrases:
                for node in trie.add(columns.terms[index], columns.languages[index]):
                    node.entry = columns.entry(index)
        for entry in lexicon.user_phrases:
            for node in users.add(entry.term, ANY):
                node.entry = entry
        self._nodes, self._users_nodes = trie.nodes, users.nodes

    def join(self, words: list[Term]) -> list[Term]:
        """The words, with each leftmost longest phrase as one term. The user's come first."""
        if self._overlapping:
            return self._with_every_phrase(words)
        users = self._user_hits(words) if self._has_users else None
        terms: list[Term] | None = None  # most texts have no phrase, and need no new list
        count: i64 = len(words)
        done: i64 = 0  # the words before this one are in `terms`
        index: i64 = 0
        limit: i64 = 0  # where the next of the user's phrases starts
        while index < count:
            if limit < index + 1:
                limit = count if users is None else _next_start(users, index, count)
            index = self._next_opening(words, index, limit)
            if index == count:
                break
            hit = users[index] if users and index == limit else self._longest(words, index, limit)
            if hit is None or (index < limit and _is_taken(words, index, terms, done)):
                index += 1
                continue
            if terms is None:
                terms = words[:index]
            else:
                terms.extend(words[done:index])
            self._append(terms, words, index, hit)
            index = done = index + hit.size
        if terms is None:
            return words
        terms.extend(words[done:])
        return terms

    def _next_opening(self, words: list[Term], start: i64, limit: i64) -> i64:
        """The first word with which a phrase may begin, or `limit`."""
        marks = self._nodes.rows.marks
        for index in range(start, limit - 1):
            word, following = words[index], words[index + 1]
            if may_have(marks, joined(word.root_key, following.root_key)) or following.grades:
                return index
        return limit

    def _append(self, terms: list[Term], words: list[Term], index: int, hit: _Hit) -> None:
        node, first = hit.node, words[index]
        if node.cue.role == "false-negator" and node.entry is NO_ENTRY:
            for word in words[index : index + hit.size]:
                is_added = word.grades and word.cue.tag is hit.degree
                terms.append(word if is_added else word.with_cue(NO_CUE))
            return
        term = node.term
        if hit.degree is not None:
            term = self._phrase(words[index : index + hit.size], node.entry, node.cue, False)
            term.inner_degree, term.acts = hit.degree, True
        elif term is None or term.form_key != first.form_key or term.language != first.language:
            term = node.term = self._phrase(
                words[index : index + hit.size], node.entry, node.cue, False
            )
        terms.append(term)

    def _phrase(self, words: list[Term], entry: Entry, cue: Cue, overlaps: bool) -> Term:
        first, last, size = words[0], words[-1], len(words)
        source = USER if entry.is_users else CUE if entry is NO_ENTRY else PHRASE
        term = Term(first.form, first.kind, first.language, source, entry, cue, size, overlaps)
        classes = self._classes.get(key_of(entry.term))
        if classes is None and last.classes is not None and last.classes & _CLOSING_CLASSES:
            classes = last.classes & _CLOSING_CLASSES
        elif classes is None and first.classes is not None:
            # "Could not" is still a potential, and "thanks a lot" a courtesy.
            classes = first.classes if cue is not NO_CUE else first.classes & _LEADING_CLASSES
        term.classify(classes)
        if not entry.is_users and not overlaps:
            term.pair_key = key_of(self._lexicon.pair_key(term))
        return term

    def _longest(
        self, words: list[Term], start: i64, limit: i64, cues_only: bool = False
    ) -> _Hit | None:
        key = words[start].root_key
        hit: _Hit | None = None
        degree: Tag | None = None
        # The user's entry for a word wins over the model's phrases that hold it.
        overridden = cues_only or (self._has_user_words and words[start].source == USER)
        end = start + 1
        while end < limit:
            word = words[end]
            node = self._nodes.get(joined(key, word.root_key))
            end += 1
            if node is None:
                # "I really recommend" is still "I recommend", and more so.
                if degree is not None or not word.grades or word.cue.tag.scale_positive <= 1:
                    break
                degree = word.cue.tag
                continue
            key = joined(key, word.root_key)
            overridden = overridden or (self._has_user_words and word.source == USER)
            if node.entry is not NO_ENTRY and not overridden:
                if degree is None or abs(node.entry.valence) > 0:
                    hit = _Hit(node, end - start, degree)
            elif node.cue.role == "denial" and not _ends_statement(words, end):
                pass  # in "not true love" the negator has work of its own
            elif node.cue is not NO_CUE and (degree is None or node.cue.role == "false-negator"):
                hit = _Hit(node if node.entry is NO_ENTRY else _only_cue(node), end - start, degree)
        return hit

    def _users_from(self, words: list[Term], start: int) -> list[_Hit]:
        """The user's phrases that start here, shortest first."""
        hits: list[_Hit] = []
        keys, end = words[start].user_keys or [], start + 1
        while keys and end < len(words):
            keys = [joined(key, own) for key in keys for own in words[end].user_keys or []]
            keys = [key for key in keys if self._users_nodes.has(key)]
            end += 1
            for key in keys:
                node = self._users_nodes.get(key)
                if node is not None and node.entry is not NO_ENTRY:
                    hits.append(_Hit(node, end - start))
                    break
        return hits

    def _user_hits(self, words: list[Term]) -> dict[int, _Hit] | None:
        hits: dict[int, _Hit] = {}
        index = 0
        while index < len(words):
            found = self._users_from(words, index) if words[index].user_keys is not None else []
            if found:
                hits[index] = found[-1]
            index += found[-1].size if found else 1
        return hits or None

    def _entries_from(self, words: list[Term], start: int) -> list[Term]:
        """A term for each phrase with an entry that starts here, longest first."""
        entries: dict[int, Entry] = {}
        key, end = words[start].root_key, start + 1
        while end < len(words) and words[start].source != USER and words[end].source != USER:
            key = joined(key, words[end].root_key)
            node = self._nodes.get(key)
            end += 1
            if node is None:
                break
            if node.entry is not NO_ENTRY:
                entries[end - start] = node.entry
        for hit in self._users_from(words, start):
            entries[hit.size] = hit.node.entry
        sizes = sorted(entries, reverse=True)
        return [
            self._phrase(words[start : start + size], entries[size], NO_CUE, True) for size in sizes
        ]

    def _with_every_phrase(self, words: list[Term]) -> list[Term]:
        """Each phrase stands before its first word, which stays a term. Only cues are joined."""
        terms: list[Term] = []
        index = 0
        while index < len(words):
            terms += self._entries_from(words, index)
            hit = self._longest(words, index, len(words), True)
            if hit is None:
                terms.append(words[index])
            else:
                self._append(terms, words, index, hit)
            index += 1 if hit is None else hit.size
        return terms


def _is_taken(words: list[Term], index: int, terms: list[Term] | None, done: int) -> bool:
    """In "mabrouk bezzaf 3lik" the degree word grades the term before it, and opens no idiom.

    `terms` stand for the words up to `done`.
    """
    word = words[index]
    if not (word.grades and word.cue.back > 0 and index > 0):
        return False
    return terms[-1].strong if terms and index == done else words[index - 1].strong


def _ends_statement(words: list[Term], start: int) -> bool:
    """Whether nothing but words such as "at all" stands from here to the end of the clause."""
    for word in words[start : start + _LONGEST_TAIL]:
        if word.cue.ends_clause or not word.is_word:
            return True
        if not word.is_a("denial"):
            return False
    return start + _LONGEST_TAIL >= len(words)


def _next_start(hits: dict[int, _Hit], start: int, end: int) -> int:
    while start < end and start not in hits:
        start += 1
    return start


def _only_cue(node: PhraseNode) -> PhraseNode:
    bare = PhraseNode()
    bare.cue = node.cue
    return bare
