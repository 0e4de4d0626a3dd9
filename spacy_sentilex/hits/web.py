"""Hosted services. Each is sent terms of a few words at most, and seeds."""

import re
from collections.abc import Sequence

from ..errors import SentilexError
from .backend import Backend, Query
from .http import Client, expected_shape, secret

SERPAPI_KEY = "SERPAPI_API_KEY"
# The limits of infini-gram's API.
_TERMS_PER_CLAUSE = 4
_MOST_CLAUSE_MATCHES = 500_000
# Our choice, for a refusal that names no pause; infini-gram publishes no rate.
_THROTTLED_SECONDS = 60
# Subword tokens in a word, roughly, and the letters in a token of a rare word.
_TOKENS_PER_WORD, _LETTERS_PER_TOKEN = 1.3, 3
# SerpApi's words for "no page has it as spelt". With the second, the total is another word's.
_EMPTY_STATES = ("fully empty", "empty showing fixed spelling results")


class InfiniGram(Backend):
    """Occurrences in a web crawl. Its operators are upper case, which no term is."""

    max_seeds, rate, budget = 8, 5.0, 10_000
    counts_uses, takes_written, sample_size = True, True, _MOST_CLAUSE_MATCHES

    def __init__(
        self, location: str | None, timeout: float, index: str = "v4_dolma-v1_6-sample_llama"
    ) -> None:
        self._client, self._index = (
            Client(location or "https://api.infini-gram.io/", timeout),
            index,
        )

    def split(self, query: Query) -> list[Query]:
        # Only a plain query gives an exact total.
        size, seeds = _TERMS_PER_CLAUSE if query.phrase else 1, query.seeds
        parts = [query._replace(seeds=seeds[i : i + size]) for i in range(0, len(seeds), size)]
        return parts or [query]

    def count(self, queries: Sequence[Query]) -> list[int | None]:
        return [self._count(query) for query in queries]

    def _count(self, query: Query) -> int | None:
        text = " OR ".join(query.seeds) or query.phrase
        body: dict[str, str | int] = {"index": self._index, "query_type": "count", "query": text}
        if query.phrase and query.seeds:
            # The distance runs from the start of one term to the start of the other.
            tokens = query.window * _TOKENS_PER_WORD + len(query.phrase) / _LETTERS_PER_TOKEN
            body["query"] = f"{query.phrase} AND {text}"
            body["max_diff_tokens"] = min(int(tokens) + 1, 1000)
            body["max_clause_freq"] = _MOST_CLAUSE_MATCHES
        reply = self._client.send("POST", json=body)
        if reply.status in (403, 429):
            pause = reply.wait_seconds or _THROTTLED_SECONDS
            raise self._client.refusal(reply._replace(wait_seconds=pause), retry=True)
        if reply.status != 200:
            raise self._client.refusal(reply)
        # With status 200 an error is about this query alone. `approx` is not read: common seeds
        # set it for every term, so the term's own uses tell whether a zero can be believed.
        return None if "error" in reply.body else reply.body.get("count")


def _quoted(phrase: str) -> str:
    """Search engines have no escapes, and read * as any word even between quotes."""
    return '"' + re.sub(r'["*\\]', " ", phrase) + '"'


class SerpApi(Backend):
    """Google's or Bing's estimate of the number of pages."""

    # Seven seeds keep a query within Google's 32 words. The free plan has 250 searches a month.
    max_seeds, rate, budget = 7, 1.0, 100
    takes_written = True

    def __init__(
        self,
        location: str | None,
        timeout: float,
        engine: str = "google",
        hl: str | None = None,
        gl: str | None = None,
        lr: str | None = None,
        mkt: str | None = None,
    ) -> None:
        if engine not in ("google", "bing"):
            raise SentilexError(f"engine is {engine!r}; choose from ('google', 'bing').")
        if not (key := secret(SERPAPI_KEY)):
            raise SentilexError(f"serpapi needs a key. Put it in the variable {SERPAPI_KEY}.")
        self._client = Client(location or "https://serpapi.com/search.json", timeout, [key])
        self._near = "AROUND({})" if engine == "google" else "near:{}"
        # Without nfpr, Google counts the word that it takes an unknown one to be.
        own = {"nfpr": "1", "filter": "0", "hl": hl, "gl": gl, "lr": lr}
        self._parameters = {"engine": engine, "api_key": key} | (
            own if engine == "google" else {"mkt": mkt}
        )

    def count(self, queries: Sequence[Query]) -> list[int | None]:
        return [self._count(query) for query in queries]

    def _count(self, query: Query) -> int | None:
        text = " OR ".join(map(_quoted, query.seeds))
        if query.phrase:
            seeds = f"({text})" if len(query.seeds) > 1 else text
            text = f"{_quoted(query.phrase)} {self._near.format(query.window)} {seeds}"
        reply = self._client.send("GET", params=self._parameters | {"q": text})
        if reply.status != 200:
            is_spent = "run out of searches" in str(reply.body.get("error"))
            raise self._client.refusal(reply, False if is_spent else None)
        with expected_shape():
            if reply.body["search_metadata"]["status"] != "Success":
                raise self._client.refusal(reply, retry=True)
            found = reply.body.get("search_information", {})
            state = found.get("organic_results_state", "").lower()
            if state in _EMPTY_STATES:
                return 0
            # A corrected spelling is another word, unless it was only suggested.
            is_other = "fixed spelling" in state or "showing_results_for" in found
            is_other |= "spelling_fix" in found and "exact spelling" not in state
            # Any other zero is a known fault.
            return None if is_other or "error" in reply.body else found.get("total_results") or None
