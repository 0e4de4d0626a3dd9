"""Spell an Arabizi word letter by letter, for people to read. Scoring has a quicker way.

A graphone is a Latin letter with the Arabic ones, often none, that it stands for. A beam search
weighs a row of graphones by the Latin letters around each and by an n-gram model of them, and its
Arabic side by one of Algerian words, so it can spell a conjugated form that no list has. Weights
are log10.
"""

import math
from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64, mypyc_attr

from ..columns import FloatColumn
from ..keyed import RowTable, word_table
from ..languages import ARQ
from ..text.normalize import loose_key
from ..text.vocabulary import Vocabulary
from .affixes import affixes_for
from .trie import Trie
from .windows import EDGE, Option, Windows, WindowWeight

GRAPHONE_ORDER: Final = 4
LETTER_ORDER: Final = 5
_FIRST_SYMBOL: Final = 0x100  # of the characters that stand for graphones in n-grams
_WINDOW_MARK: Final = "~"  # starts a line of the graphones' table that is no n-gram
_FIRST_WINDOW: Final = ord("a")  # of the characters that stand for windows there
# Beside the windows' weight. Fitted on held-out pairs and the dev part of NArabizi.
_GRAPHONES_SHARE: Final = 0.45
_LETTERS_SHARE: Final = 0.55
_PER_LETTER: Final = 0.85  # makes up for what the letter model charges a longer spelling
_FOR_KNOWN: Final = 0.5
_PER_ZIPF: Final = 0.62
_PER_STEM_ZIPF: Final = 0.46
_PER_AFFIX_COST: Final = 0.9
# A wider search gains little on the same words.
_BEAM: Final = 10
_MARGIN: Final = 3.2  # a spelling this far behind the best is dropped
_MOST_FROM_LETTERS: Final = 0.5  # that a graphone's Arabic side is likely to add
_MOST_FROM_STEM: Final = 1.2  # the same, for a known stem


def symbol_of(graphone: int) -> str:
    return chr(_FIRST_SYMBOL + graphone)


def window_line(weight: WindowWeight) -> str:
    """How a window's weight is named among the graphones' n-grams."""
    window = chr(_FIRST_WINDOW + weight.window)
    return _WINDOW_MARK + window + weight.view + symbol_of(weight.graphone)


class Ngrams:
    """Stored weights. `grams` has one on each line, in the order of the two columns."""

    def __init__(self, grams: str, weights: FloatColumn, backoffs: FloatColumn) -> None:
        self._grams = grams
        self._weights = weights
        self._backoffs = backoffs
        self._rows: RowTable | None = None

    def trie(self) -> Trie:
        """The back-off model, whose lines come before any that `window_line` made."""
        grams = self._grams.partition("\n" + _WINDOW_MARK)[0]
        return Trie(grams.split("\n") if grams else [], self._weights, self._backoffs)

    def window_weights(self) -> list[WindowWeight]:
        """Those of the lines that `window_line` made."""
        return [
            WindowWeight(
                ord(line[1]) - _FIRST_WINDOW,
                line[2:-1],
                ord(line[-1]) - _FIRST_SYMBOL,
                self._weights[row],
            )
            for row, line in enumerate(self._grams.split("\n"))
            if line.startswith(_WINDOW_MARK)
        ]

    def listed_weight(self, gram: str) -> float:
        """With no backing off: 0 if it is not listed. The index is made on request."""
        rows = self._rows
        if rows is None:
            grams = self._grams.split("\n")
            rows = self._rows = word_table(grams, range(len(grams)))
        row = rows.row(gram)
        return 0.0 if row < 0 else self._weights[row]


@mypyc_attr(acyclic=True)
class _Path:
    """The start of a spelling, with its states in the models of graphones and of letters."""

    def __init__(self, arabic: str, weight: float, in_joint: i64, in_letters: i64) -> None:
        self.arabic = arabic
        self.weight = weight
        self.in_joint = in_joint
        self.in_letters = in_letters


def _admit(beam: list[_Path], path: _Path) -> None:
    """Put a path in its place in a beam, which has the best first and a spelling only once."""
    for index in range(len(beam)):
        other = beam[index]
        if other.in_letters == path.in_letters and other.arabic == path.arabic:
            if other.weight >= path.weight:
                return
            beam.pop(index)
            break
    place = len(beam)
    while place > 0 and beam[place - 1].weight < path.weight:
        place -= 1
    beam.insert(place, path)
    if len(beam) > _BEAM:
        beam.pop()


def _least_admitted(beam: list[_Path]) -> float:
    if not beam:
        return -math.inf
    least = beam[0].weight - _MARGIN
    return max(least, beam[-1].weight) if len(beam) == _BEAM else least


class _Search:
    """The beam search, with the indexes that it needs."""

    def __init__(self, graphones: Sequence[str], joint: Ngrams, letters: Ngrams) -> None:
        self._arabic = [graphone[1:] for graphone in graphones]
        self._windows = Windows(graphones, joint.window_weights())
        self._joint = joint.trie()
        self._letters = letters.trie()
        self._start = _Path("", 0.0, self._joint.state_after(EDGE), self._letters.state_after(EDGE))

    def _extended(self, beam: list[_Path], options: list[Option]) -> list[_Path]:
        found: list[_Path] = []
        least = -math.inf
        for start in beam:
            for option in options:
                weight = start.weight + option.weight
                if weight + _MOST_FROM_LETTERS < least:
                    continue
                own, in_joint = self._joint.step(start.in_joint, _FIRST_SYMBOL + option.graphone)
                weight += _GRAPHONES_SHARE * own
                if weight + _MOST_FROM_LETTERS < least:
                    continue
                added, in_letters = self._arabic[option.graphone], start.in_letters
                for index in range(i64(len(added))):
                    own, in_letters = self._letters.step(in_letters, ord(added[index]))
                    weight += _PER_LETTER + _LETTERS_SHARE * own
                if weight >= least:
                    _admit(found, _Path(start.arabic + added, weight, in_joint, in_letters))
                    least = _least_admitted(found)
        while found[-1].weight < least:
            found.pop()
        return found

    def paths(self, letters: list[str]) -> list[_Path]:
        windows = self._windows
        letters = [own if windows.knows(own) else loose_key(own) or own for own in letters]
        beam = [self._start]
        for letter, options in zip(letters, windows.options(letters), strict=True):
            if options:
                beam = self._extended(beam, options)
            elif letter.isdigit():
                beam = [_Path(p.arabic + letter, p.weight, p.in_joint, p.in_letters) for p in beam]
        return beam

    def final_weight(self, path: _Path) -> float:
        """With the weight of ending the word there."""
        by_graphones, _ = self._joint.step(path.in_joint, ord(EDGE))
        by_letters, _ = self._letters.step(path.in_letters, ord(EDGE))
        return path.weight + _GRAPHONES_SHARE * by_graphones + _LETTERS_SHARE * by_letters


class Speller:
    """`graphones` are each a Latin letter followed by its Arabic ones, and are sorted."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        graphones: Sequence[str],
        joint: Ngrams,
        letters: Ngrams,
        neighbours: Ngrams,
    ) -> None:
        self._vocabulary = vocabulary
        self._graphones = graphones
        self._joint = joint
        self._letters = letters
        self._neighbours = neighbours
        self._search: _Search | None = None  # made on request, since a score needs none

    def attraction(self, first: str, second: str) -> float:
        """How much oftener than by chance the two words are neighbours; never below 0."""
        return self._neighbours.listed_weight(f"{first} {second}")

    def _as_inflected(self, arabic: str) -> float:
        """What an unknown spelling gains by being affixes on a known word."""
        most = 0.0
        for cut in affixes_for(arabic, ARQ, (), ()).cuts(arabic):
            if len(cut.stem) > 2:
                zipf = self._vocabulary.frequency(cut.stem)
                most = max(most, _PER_STEM_ZIPF * zipf - _PER_AFFIX_COST * cut.cost)
        return most

    def spellings(self, letters: list[str]) -> dict[str, float]:
        """Folded spellings with their weights. A digit that stands for no letter is kept."""
        if not self._graphones:
            return {}
        search = self._search
        if search is None:
            search = self._search = _Search(self._graphones, self._joint, self._letters)
        found: dict[str, float] = {}
        best = -math.inf
        for path in search.paths(letters):
            if path.arabic:
                weight, zipf = search.final_weight(path), self._vocabulary.frequency(path.arabic)
                if zipf:
                    weight += _FOR_KNOWN + _PER_ZIPF * zipf
                elif weight + _MOST_FROM_STEM > best:
                    weight += self._as_inflected(path.arabic)
                found[path.arabic], best = weight, max(best, weight)
        return found
