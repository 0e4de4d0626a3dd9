"""Find phrases among a text's words. They match on roots, so in any spelling and either script."""

from typing import Final

from mypy_extensions import mypyc_attr

from ..languages import ANY, ARQ
from ..records import NO_CUE, NO_ENTRY, Cue, Entry, PhraseNode, Root, Term
from ..settings import CUE, PHRASE, USER, Settings
from ..tags import Tag
from ..words.cues import Cues
from ..words.lexicon import Lexicon

# The classes that a phrase with an entry takes from its first word.
_LEADING_CLASSES: Final = {"blessing", "courtesy", "comparative", "asking", "indefinite"}
_CLOSING_CLASSES: Final = {"comparative", "more"}  # and from its last


@mypyc_attr(acyclic=True)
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
        for listed, cue in cues.listed:
            if " " in listed.term:
                for node in self._nodes(listed.term, listed.language, lexicon.roots):
                    # A plain phrase takes the cues from its words, as a false negator does.
                    node.cue = cues.groups["false-negator"] if cue is NO_CUE else cue
        if PHRASE in settings.lookup:
            for index in lexicon.phrases:
                for node in self._nodes(
                    columns.terms[index], columns.languages[index], lexicon.roots
                ):
                    node.entry = columns.entry(index)
        for entry in lexicon.user_phrases:
            for node in self._nodes(entry.term, ANY, lexicon.user_roots):
                node.entry = entry

    def _nodes(self, term: str, language: int, roots: dict[str, Root]) -> list[PhraseNode]:
        """Where a phrase ends. One of no one language is listed as written and as Arabizi."""
        lexicon = self._lexicon
        forms = [lexicon.shortened(form) for form in term.split(" ")]
        ends: list[PhraseNode] = []
        for reading in [ANY, ARQ] if language == ANY else [language]:
            node: PhraseNode | None = None
            first = Root(0)
            for form in forms:
                key = lexicon.root(form, reading)
                root = roots.get(key)
                if root is None:
                    root = roots[key] = Root(len(roots))
                if node is None:
                    first = root
                    node = root.phrases = root.phrases or PhraseNode()
                else:
                    if first.phrases is node:
                        first.phrase_bits |= root.bit
                    child = node.following.get(root)
                    if child is None:
                        child = node.following[root] = PhraseNode()
                    node = child
            if node is not None:
                ends.append(node)
        return ends

    def join(self, words: list[Term]) -> list[Term]:
        """The words, with each leftmost longest phrase as one term. The user's come first."""
        if self._overlapping:
            return self._with_every_phrase(words)
        users = self._user_hits(words) if self._has_users else None
        terms: list[Term] | None = None  # most texts have no phrase, and need no new list
        index, count = 0, len(words)
        limit = count  # where the next of the user's phrases starts
        while index < count:
            word = words[index]
            hit: _Hit | None = None
            if users is not None:
                hit = users.get(index)
                if index == 0 or limit <= index:
                    limit = next((i for i in range(index + 1, count) if i in users), count)
            if word.phrase_bits and hit is None and index + 1 < limit:
                following = words[index + 1]
                # In "mabrouk bezzaf 3lik" the degree word is taken, and opens no idiom.
                is_taken = word.grades and word.cue.back > 0 and index > 0
                is_taken = is_taken and words[index - 1].strong
                if (word.phrase_bits & following.bit or following.grades) and not is_taken:
                    hit = self._longest(words, index, limit, False)
            if hit is None:
                if terms is not None:
                    terms.append(word)
                index += 1
            else:
                if terms is None:
                    terms = words[:index]
                self._append(terms, words, index, hit)
                index += hit.size
        return words if terms is None else terms

    def _append(self, terms: list[Term], words: list[Term], index: int, hit: _Hit) -> None:
        node, first = hit.node, words[index]
        if node.cue.role == "false-negator" and node.entry is NO_ENTRY:
            for word in words[index : index + hit.size]:
                terms.append(word.with_cue(NO_CUE))
            return
        term = node.term
        if hit.degree is not None:
            term = self._phrase(words[index : index + hit.size], node.entry, node.cue, False)
            term.inner_degree, term.acts = hit.degree, True
        elif term is None or term.form != first.form or term.language != first.language:
            term = node.term = self._phrase(
                words[index : index + hit.size], node.entry, node.cue, False
            )
        terms.append(term)

    def _phrase(self, words: list[Term], entry: Entry, cue: Cue, overlaps: bool) -> Term:
        first, last, size = words[0], words[-1], len(words)
        source = USER if entry.is_users else CUE if entry is NO_ENTRY else PHRASE
        term = Term(first.form, first.kind, first.language, source, entry, cue, size, overlaps)
        classes = self._classes.get(entry.term)
        if classes is None and last.classes is not None and last.classes & _CLOSING_CLASSES:
            classes = last.classes & _CLOSING_CLASSES
        elif classes is None and first.classes is not None:
            # "Could not" is still a potential, and "thanks a lot" a courtesy.
            classes = first.classes if cue is not NO_CUE else first.classes & _LEADING_CLASSES
        term.classify(classes)
        if not entry.is_users and not overlaps:
            term.pair_root = self._lexicon.roots.get(self._lexicon.pair_key(term))
        return term

    def _longest(self, words: list[Term], start: int, limit: int, cues_only: bool) -> _Hit | None:
        root = words[start].root
        node = None if root is None else root.phrases
        hit: _Hit | None = None
        degree: Tag | None = None
        # The user's entry for a word wins over the model's phrases that hold it.
        overridden = cues_only or (self._has_user_words and words[start].source == USER)
        end = start + 1
        while node is not None and end < limit:
            word = words[end]
            root = word.root
            child = node.following.get(root) if root is not None else None
            end += 1
            if child is None:
                # "I really recommend" is still "I recommend", and more so.
                if degree is not None or not word.grades or word.cue.tag.scale_positive <= 1:
                    break
                degree = word.cue.tag
                continue
            node = child
            overridden = overridden or (self._has_user_words and word.source == USER)
            if node.entry is not NO_ENTRY and not overridden:
                if degree is None or abs(node.entry.valence) > 0:
                    hit = _Hit(node, end - start, degree)
            elif node.cue is not NO_CUE and degree is None:
                hit = _Hit(node if node.entry is NO_ENTRY else _only_cue(node), end - start)
        return hit

    def _users_from(self, words: list[Term], start: int) -> list[_Hit]:
        """The user's phrases that start here, shortest first."""
        hits: list[_Hit] = []
        nodes = [root.phrases for root in words[start].user_roots or [] if root.phrases]
        end = start + 1
        while nodes and end < len(words):
            roots = words[end].user_roots or []
            nodes = [node.following[r] for node in nodes for r in roots if r in node.following]
            end += 1
            hits += [_Hit(node, end - start) for node in nodes if node.entry is not NO_ENTRY][:1]
        return hits

    def _user_hits(self, words: list[Term]) -> dict[int, _Hit] | None:
        hits: dict[int, _Hit] = {}
        index = 0
        while index < len(words):
            found = self._users_from(words, index) if words[index].user_roots is not None else []
            if found:
                hits[index] = found[-1]
            index += found[-1].size if found else 1
        return hits or None

    def _entries_from(self, words: list[Term], start: int) -> list[Term]:
        """A term for each phrase with an entry that starts here, longest first."""
        entries: dict[int, Entry] = {}
        first, end = words[start], start + 1
        node = None if first.root is None or first.source == USER else first.root.phrases
        while node is not None and end < len(words) and words[end].source != USER:
            root = words[end].root
            node = None if root is None else node.following.get(root)
            end += 1
            if node is not None and node.entry is not NO_ENTRY:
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


def _only_cue(node: PhraseNode) -> PhraseNode:
    bare = PhraseNode()
    bare.cue = node.cue
    return bare
