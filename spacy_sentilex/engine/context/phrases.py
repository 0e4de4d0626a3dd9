"""Find phrases among a text's words. They match on roots, so in any spelling and either script."""

from ..languages import ANY, ARQ
from ..records import NO_CUE, NO_ENTRY, PhraseNode, Term
from ..settings import CUE, PHRASE, USER, Settings
from ..words.cues import Cues
from ..words.lexicon import Lexicon


def _node(root: PhraseNode, keys: list[str]) -> PhraseNode:
    node = root
    for key in keys:
        child = node.following.get(key)
        if child is None:
            child = node.following[key] = PhraseNode()
        node = child
    node.is_phrase = True
    return node


class _Hit:
    def __init__(self, node: PhraseNode, size: int) -> None:
        self.node = node
        self.size = size


def _phrase(first: Term, node: PhraseNode, size: int, overlaps: bool) -> Term:
    entry = node.entry
    source = USER if entry.is_users else CUE if entry is NO_ENTRY else PHRASE
    cue = NO_CUE if overlaps else node.cue
    return Term(first.form, first.kind, first.language, source, entry, cue, size, overlaps)


class Phrases:
    def __init__(self, lexicon: Lexicon, cues: Cues, settings: Settings) -> None:
        self._lexicon = lexicon
        self._overlapping = settings.match == "all"
        self.model = PhraseNode()
        self._users = PhraseNode()
        self.user_words: set[str] = set()
        columns = lexicon.columns
        for listed, cue in cues.listed:
            if " " in listed.term and cue is not NO_CUE:
                for keys in self._keys(listed.term, listed.language):
                    _node(self.model, keys).cue = cue
        if PHRASE in settings.lookup:
            for index in lexicon.phrases:
                for keys in self._keys(columns.terms[index], columns.languages[index]):
                    _node(self.model, keys).entry = columns.entry(index)
        for entry in lexicon.user_phrases:
            for keys in self._keys(entry.term, ANY):
                _node(self._users, keys).entry = entry
                self.user_words.update(keys)

    def _keys(self, term: str, language: int) -> list[list[str]]:
        """A phrase of no one language is listed as written and as Arabizi."""
        lexicon = self._lexicon
        forms = [lexicon.shortened(form) for form in term.split(" ")]
        readings = [ANY, ARQ] if language == ANY else [language]
        return [[lexicon.root(form, reading) for form in forms] for reading in readings]

    def join(self, words: list[Term]) -> list[Term]:
        """The words, with each leftmost longest phrase as one term. The user's come first."""
        if self._overlapping:
            return self._with_every_phrase(words)
        users = self._user_hits(words) if self.user_words else None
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
            if hit is None and word.phrases is not None:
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
        if hit.node.cue.role == "false-negator" and hit.node.entry is NO_ENTRY:
            for word in words[index : index + hit.size]:
                terms.append(word.with_cue(NO_CUE))
        else:
            terms.append(_phrase(words[index], hit.node, hit.size, False))

    def _longest(self, words: list[Term], start: int, limit: int, cues_only: bool) -> _Hit | None:
        node, hit = words[start].phrases, None
        # The user's entry for a word wins over the model's phrases that hold it.
        overridden = cues_only or words[start].source == USER
        end = start + 1
        while node is not None and end < limit:
            word = words[end]
            node = node.following.get(word.root)
            end += 1
            if node is not None:
                overridden = overridden or word.source == USER
                if node.is_phrase and not overridden:
                    hit = _Hit(node, end - start)
                elif node.cue is not NO_CUE:
                    only_cue = PhraseNode()
                    only_cue.cue = node.cue
                    hit = _Hit(only_cue, end - start)
        return hit

    def _users_from(self, words: list[Term], start: int) -> list[_Hit]:
        """The user's phrases that start here, shortest first."""
        hits: list[_Hit] = []
        nodes, end = [self._users], start
        while nodes and end < len(words):
            keys = words[end].user_keys or []
            nodes = [node.following[key] for node in nodes for key in keys if key in node.following]
            end += 1
            hits += [_Hit(node, end - start) for node in nodes if node.is_phrase][:1]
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
        hits: dict[int, PhraseNode] = {}
        node, end = words[start].phrases, start + 1
        while node is not None and end < len(words) and words[end - 1].source != USER:
            node = node.following.get(words[end].root)
            end += 1
            if node is not None and node.entry is not NO_ENTRY and words[end - 1].source != USER:
                hits[end - start] = node
        for hit in self._users_from(words, start):
            hits[hit.size] = hit.node
        return [_phrase(words[start], hits[size], size, True) for size in sorted(hits)[::-1]]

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
