"""A back-off n-gram model as a trie, which takes a symbol in one step and needs no history."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..columns import FloatColumn

_ROOT: Final[i64] = 0  # the state of no symbols; any other is a gram's row plus one
_UNSEEN: Final = -6.0


class Trie:
    """`grams` are sorted by length and then by symbols, like the two columns of log10 weights.

    So the grams that continue a state lie side by side, and in the order of the states.
    """

    def __init__(self, grams: list[str], weights: FloatColumn, backoffs: FloatColumn) -> None:
        states = ["", *grams]
        size: i64 = len(states)
        self._weights = weights
        self._backoffs = backoffs
        self._symbols = vec[i32]([0] * size)  # the last of each state
        self._firsts = vec[i32]([i32(size)] * (size + 1))  # of the states that continue each
        self._shorter = vec[i32]([0] * size)  # each state less its first symbol
        self._firsts[_ROOT] = 1
        parent = _ROOT
        for state in range(i64(1), size):
            gram = states[state]
            while parent < state - 1 and not _continues(gram, states[parent]):
                parent += 1
                self._firsts[parent] = i32(state)
            symbol: i64 = ord(gram[-1])
            self._symbols[state] = i32(symbol)
            if parent != _ROOT:
                self._shorter[state] = i32(self._child(i64(self._shorter[parent]), symbol))

    def _child(self, state: i64, symbol: i64) -> i64:
        symbols = self._symbols
        for child in range(i64(self._firsts[state]), i64(self._firsts[state + 1])):
            if i64(symbols[child]) == symbol:
                return child
        return _ROOT

    def step(self, state: i64, symbol: i64) -> tuple[float, i64]:
        """The weight of a symbol in a state, and the state that follows it."""
        weight = 0.0
        while (child := self._child(state, symbol)) == _ROOT:
            if state == _ROOT:
                return weight + _UNSEEN, _ROOT
            weight += self._backoffs[state - 1]
            state = i64(self._shorter[state])
        weight += self._weights[child - 1]
        # A state that nothing continues would only back off, at no cost.
        if self._firsts[child] == self._firsts[child + 1]:
            child = i64(self._shorter[child])
        return weight, child

    def state_after(self, symbols: str) -> i64:
        state = _ROOT
        for symbol in symbols:
            _, state = self.step(state, ord(symbol))
        return state


def _continues(gram: str, start: str) -> bool:
    return len(gram) == len(start) + 1 and gram.startswith(start)
