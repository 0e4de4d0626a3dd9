"""The names under which a pickle of release 0.1.0 holds its tokens' getters, which are dropped."""

from types import SimpleNamespace

TokenValue = TokenNegated = SimpleNamespace
