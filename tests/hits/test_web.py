"""The hosted back ends and the handling of faults, against loopback servers."""

import json
import logging
import pickle
import shutil
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from email.utils import formatdate
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy

from spacy_sentilex import SentilexError, load
from spacy_sentilex.hits import Backend, FallbackWarning, Orienter

KEY = "made-up/key+1"
MOSTLY_FIXED = "Some results for exact spelling but showing fixed spelling"
pytestmark = pytest.mark.filterwarnings("error::spacy_sentilex.hits.FallbackWarning")


def hits_for(text, operator):
    return 1000 if operator not in text else 2 if "poor" in text else 30


def infinigram_reply(request):
    body = json.loads(request.body)
    clauses = [clause.split(" OR ") for clause in body["query"].split(" AND ")]
    if clauses == [[body["query"]]] and "max_diff_tokens" in body:
        return 500, {"error": "internal"}
    if max(map(len, clauses)) > 4:
        return 200, {"error": "Please enter at most 4 terms in each disjunctive clause!"}
    return 200, {"count": hits_for(body["query"], " AND "), "approx": False, "latency": 1.0}


def searched(information, **more):
    return 200, {
        "search_metadata": {"status": "Success"},
        "search_information": information,
        **more,
    }


@pytest.fixture
def infinigram(server):
    server.reply = infinigram_reply
    return {"backend": "infinigram", "location": server.url, "seeds": "lsis", "rate": 1e6}


@pytest.fixture
def serpapi(server, infinigram, monkeypatch):
    monkeypatch.setenv("SERPAPI_API_KEY", KEY)
    server.reply = lambda request: searched({"total_results": hits_for(request.query["q"], "10")})
    return infinigram | {"backend": "serpapi"}


def ask(orienter, word="zorblax"):
    (found,) = orienter.orient([word])
    return found and found[:2]


def warmed(config):
    """An orienter that has the seeds' totals, so that the next request is about a term."""
    orienter = Orienter(config)
    assert ask(orienter, "first") == (30, 2)
    return orienter


def test_infinigram_queries(server, infinigram):
    seeds = {"positive": list("abcdefg"), "negative": ["poor"]}
    orienter = Orienter(infinigram | {"seeds": seeds, "options": {"index": "small"}})
    assert ask(orienter, "x AND y") == (60, 2)
    bodies = [json.loads(request.body) for request in server.requests]
    near = ["x and y AND a OR b OR c OR d", "x and y AND e OR f OR g", "x and y AND poor"]
    assert [body["query"] for body in bodies] == [*"abcdefg", "poor", "x and y", *near]
    assert bodies[-1]["index"] == "small" and 13 < bodies[-1]["max_diff_tokens"] < 20


@pytest.mark.parametrize(
    ("engine", "query"),
    [("google", '"x y" AROUND(10) "poor"'), ("bing", '"x y" near:10 "poor"')],
)
def test_serpapi_queries(server, serpapi, engine, query):
    assert ask(Orienter(serpapi | {"options": {"engine": engine}}), 'x" * "y') == (30, 2)
    sent = server.requests[-1].query
    assert (sent["q"], sent["engine"], sent["api_key"]) == (query, engine, KEY)
    assert (sent.get("nfpr") == "1") == (engine == "google")


def test_serpapi_has_no_results(server, serpapi):
    orienter = warmed(serpapi)
    error = "Google hasn't returned any results for this query."
    server.script = [searched({"organic_results_state": "Fully empty"}, error=error)]
    assert ask(orienter) == (0, 2)


@pytest.mark.parametrize(
    ("state", "more", "hits"),
    [
        ("Empty showing fixed spelling results", {}, 0),
        ("Empty showing fixed spelling results", {"showing_results_for": "another"}, 0),
        ("Showing results for exact spelling despite spelling suggestion", {}, 9),
    ],
)
def test_serpapi_counts_only_the_exact_spelling(server, serpapi, state, more, hits):
    orienter = warmed(serpapi)
    found = {"organic_results_state": state, "total_results": 9, "spelling_fix": "another"}
    server.script = [searched(found | more)]
    assert ask(orienter) == (hits, 2)


def sampling(uses, near_excellent):
    """infini-gram with seeds so common that it reads a tenth of their matches."""

    def reply(request):
        phrase, _, seed = json.loads(request.body)["query"].partition(" AND ")
        if seed:
            return 200, {"count": near_excellent * (seed == "excellent"), "approx": True}
        return 200, {"count": 5_000_000 if phrase in ("excellent", "poor") else uses}

    return reply


def test_sampled_seeds_neither_discard_a_rare_words_counts_nor_pause(server, infinigram):
    orienter, words = Orienter(infinigram), [f"word{n}" for n in range(25)]
    server.reply = sampling(uses=40, near_excellent=0)
    assert {found[:2] for found in orienter.orient(words)} == {(0, 0)}
    server.reply = sampling(uses=9000, near_excellent=600)
    (found,) = orienter.orient(["zorblax"])
    assert found[:2] == (600, 0) and found.confidence == 60 / 72


def test_one_match_in_a_sample_is_not_ten_hits_worth_of_evidence(server, infinigram):
    server.reply = sampling(uses=40, near_excellent=10)
    assert Orienter(infinigram).orient(["zorblax"])[0].valence == 0


def test_a_zero_in_a_sample_of_a_common_word_is_no_reply(server, infinigram, tmp_path):
    server.reply = sampling(uses=600_000, near_excellent=600)
    for _ in range(2):  # the second time from the cache
        with pytest.warns(FallbackWarning, match="sample"):
            assert ask(Orienter(infinigram | {"cache": tmp_path / "cache.db"})) is None


def test_a_word_that_infinigram_lacks_costs_one_query(server, infinigram):
    server.reply = sampling(uses=0, near_excellent=0)
    assert ask(Orienter(infinigram)) == (0, 0) and len(server.requests) == 3


@pytest.mark.parametrize("service", ["infinigram", "serpapi"])
@pytest.mark.parametrize("seeds", ["default", {"positive": ["روعه"], "negative": ["أسوأ"]}])
def test_words_are_sent_as_people_write_them(server, request, small_model, service, seeds):
    config = request.getfixturevalue(service) | {"seeds": seeds}
    load(small_model, fallback=config, lang="arq").score(["زَغْبوڨـــة", "مابرڨظش"])
    sent = " ".join(r.query.get("q") or json.loads(r.body)["query"] for r in server.requests)
    words = set(sent.replace('"', " ").split())
    assert {"زغبوڨة", "برڨظ", "روعة"} <= words and not {"زغبوقه", "برقظ", "روعه"} & words


def test_a_service_gets_splits_but_no_listed_word_and_no_name(server, infinigram):
    load(fallback=infinigram).score(["the sequel is dogwater, says Brimfax", "Quindle agrees"])
    sent = {json.loads(request.body)["query"].split()[0] for request in server.requests}
    assert sent == {"excellent", "poor", "dogwater"}


def test_only_unknown_words_are_sent(server, infinigram, small_model):
    text = "terrible zorblax @bob bob@example.com https://example.com/quindle 0555123456 AB12345 😀"
    load(small_model, fallback=infinigram, lang="en").score([text, "zorblax", "очень хорошо"])
    sent = [json.loads(request.body)["query"] for request in server.requests]
    assert sent == ["excellent", "poor", "zorblax", "zorblax AND excellent", "zorblax AND poor"]


@pytest.mark.parametrize(
    ("service", "reply"),
    [
        ("infinigram", (200, {"error": "Please limit your input to <= 500 tokens!"})),
        ("infinigram", (200, {"count": -1})),
        ("infinigram", (200, {"count": "7"})),
        ("infinigram", (200, {})),
        ("infinigram", (200, b"<html>")),
        ("infinigram", (200, b'{"count": 0}', {"Content-Length": 99})),
        ("infinigram", (400, {"error": "Invalid index"})),
        ("infinigram", (500, b"")),
        ("infinigram", (302, b"", {"Location": "/elsewhere"})),
        ("infinigram", None),
        ("serpapi", searched({})),
        ("serpapi", searched({"total_results": 0})),
        ("serpapi", searched({"total_results": 9, "showing_results_for": "another"})),
        ("serpapi", searched({"total_results": 9, "spelling_fix": "another"})),
        ("serpapi", searched({"total_results": 9, "organic_results_state": MOSTLY_FIXED})),
        ("serpapi", searched(None)),
        ("serpapi", (200, {"search_metadata": {"status": "Error"}, "error": "no"})),
        ("serpapi", (503, {"error": "busy"})),
    ],
)
def test_a_failure_is_not_a_zero_and_is_not_cached(server, request, tmp_path, service, reply):
    config = request.getfixturevalue(service) | {"cache": tmp_path / "cache.db"}
    warmed(config)
    server.script = [reply]
    orienter = Orienter(config | {"retries": 0, "cooldown": 0, "timeout": 5 if reply else 0.2})
    with pytest.warns(FallbackWarning):
        assert ask(orienter) is None
    assert ask(Orienter(config)) == (30, 2)
    assert "/elsewhere" not in [each.path for each in server.requests]


def test_retries_back_off_and_obey_retry_after(server, serpapi, pauses):
    soon = formatdate(time.time() + 25, usegmt=True)
    server.script = [(503, b""), (500, b""), *((429, {}, {"Retry-After": t}) for t in (7, soon))]
    assert ask(Orienter(serpapi | {"retries": 4})) == (30, 2)
    assert pauses[:3] == [0.5, 1, 7] and 4 < pauses[3] <= 25


def test_later_texts_do_not_wait_for_a_service_that_is_down(server, infinigram, pauses):
    orienter = warmed(infinigram)
    server.requests.clear()
    server.reply = lambda _: (503, b"")
    with pytest.warns(FallbackWarning, match="HTTP 503") as caught:
        assert [ask(orienter, word) for word in ("a", "b", "c", "first")] == [*[None] * 3, (30, 2)]
    assert (len(caught), len(server.requests), len(pauses)) == (1, 3, 2)


def test_it_recovers_after_the_cooldown(server, infinigram, pauses):
    orienter = Orienter(infinigram | {"cooldown": 0})
    server.script = [(503, b"")] * 4
    with pytest.warns(FallbackWarning):
        assert [ask(orienter) for _ in range(3)] == [None, None, (30, 2)]
    assert len(pauses) == 2  # the second text tried once


def test_replies_with_no_count_are_not_asked_for_without_end(server, infinigram):
    orienter = warmed(infinigram)
    server.requests.clear()
    server.reply = lambda _: (200, {"error": "no count"})
    with pytest.warns(FallbackWarning):
        assert [ask(orienter), ask(orienter)] == [None, None] and len(server.requests) == 1
        assert set(orienter.orient([f"word{n}" for n in range(50)])) == {None}
    assert len(server.requests) == 20


@pytest.mark.parametrize(
    ("service", "reply"),
    [
        ("serpapi", (401, {"error": "Invalid API key."})),
        ("serpapi", (429, {"error": "Your account has run out of searches."})),
        ("serpapi", (429, {"error": "Hourly limit."}, {"Retry-After": 3600})),
        ("infinigram", (403, b"")),
    ],
)
def test_some_refusals_are_not_retried(server, request, pauses, service, reply):
    orienter = Orienter(request.getfixturevalue(service))
    server.script = [reply]
    with pytest.warns(FallbackWarning, match=f"HTTP {reply[0]}"):
        assert [ask(orienter), ask(orienter)] == [None, None]
    assert (len(server.requests), pauses) == (1, [])


def test_the_key_is_in_no_log_warning_pickle_or_cache(server, serpapi, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    orienter = warmed(serpapi | {"cache": tmp_path / "cache.db", "retries": 0})
    server.script = [(401, {"error": f"{KEY} is not a key"}), (200, b"{", {"Content-Length": 9})]
    with pytest.warns(FallbackWarning) as caught:
        assert ask(orienter) is ask(Orienter(serpapi | {"retries": 0})) is None
    stored = (tmp_path / "cache.db").read_bytes()
    seen = [caplog.text, *(w.message for w in caught), pickle.dumps(orienter), stored]
    assert "api_key=***" in caplog.text and len(caught) == 2
    assert not any("made-up" in str(each) for each in seen) and b"first" not in stored


def test_keys_come_only_from_the_environment(server, serpapi, monkeypatch):
    monkeypatch.delenv("SERPAPI_API_KEY")
    for change in (
        {},
        {"options": {"api_key": KEY}},
        {"location": f"{server.url}?api_key=made-up"},
        {"location": server.url.replace("//", "//me:made-up@")},
    ):
        with pytest.raises(SentilexError, match="variable") as error:
            Orienter(serpapi | change).open()
        assert "made-up" not in str(error.value)
    assert not server.requests


def test_the_rate_limit_and_the_daily_budget(server, infinigram, monkeypatch):
    waits, clock = [], [0.0]
    monkeypatch.setattr(
        "spacy_sentilex.hits.cache.time", SimpleNamespace(time=lambda: clock[0], sleep=waits.append)
    )
    orienter = warmed(infinigram | {"rate": 2, "budget": 6, "cooldown": 0})
    with pytest.warns(FallbackWarning, match="budget of 6"):
        assert ask(orienter) is None
    assert waits == [0, 0.5, 1, 1.5, 2, 2.5] and len(server.requests) == 6
    clock[0] += 86_400
    assert ask(orienter) == (30, 2)


@pytest.mark.slow
def test_processes_share_the_cache_and_the_budget(server, infinigram, tmp_path):
    config = infinigram | {"cache": tmp_path / "cache.db", "budget": 40}
    words = [[f"{letter}x{n}" for n in range(15)] for letter in "ab"]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        found = [each for part in pool.map(Orienter(config).orient, words) for each in part]
    # Side by side, each spends 17 on seeds and uses, and may be cut off in the middle of a word.
    assert len(server.requests) == 40 and 2 <= sum(map(bool, found)) <= 12
    with pytest.warns(FallbackWarning, match="budget of 40"):
        assert Orienter(config).orient(words[0] + words[1]) == found
    assert len(server.requests) == 40


def test_the_cache_keeps_windows_and_indexes_apart(server, infinigram, tmp_path):
    config = infinigram | {"cache": tmp_path / "cache.db"}
    for change, requests in [
        ({}, 5),
        ({}, 5),
        ({"window": 3}, 7),
        ({"options": {"index": "b"}}, 12),
    ]:
        warmed(config | change)
        assert len(server.requests) == requests


@spacy.registry.misc("tests.constant.v1")
class Constant(Backend):
    def __init__(self, location, timeout):
        pass

    def count(self, queries):
        return [5] * len(queries)


def test_a_cache_of_release_0_1_0_opens_with_its_budget_and_without_its_counts(tmp_path):
    """That release stored 777 for each of these four queries."""
    cache = shutil.copy(Path(__file__).parent / "format-1" / "cache.db", tmp_path)
    with closing(sqlite3.connect(cache)) as database, database:
        database.execute("UPDATE counts SET time = ?", [time.time()])
        database.execute("UPDATE usage SET day = ?, turn = 0", [time.time() // 86_400])
    orienter = Orienter(
        {"backend": "tests.constant.v1", "seeds": "lsis", "cache": cache, "budget": 8}
    )
    assert ask(orienter) == (5, 5)
    with pytest.warns(FallbackWarning, match="budget of 8"):
        assert ask(orienter, "quindle") is None


def test_a_corrupt_or_newer_cache(infinigram, index, tmp_path):
    warmed(infinigram | {"cache": tmp_path / "newer.db"})
    with closing(sqlite3.connect(tmp_path / "newer.db")) as database:
        database.execute("PRAGMA user_version = 2")
    (tmp_path / "text.db").write_text("not a database" * 20)
    files = {tmp_path / "newer.db": "newer", tmp_path / "text.db": "corrupt", index: "another kind"}
    for path, message in files.items():
        with pytest.raises(SentilexError, match=message):
            warmed(infinigram | {"cache": path})
