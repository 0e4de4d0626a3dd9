"""Each run is a script of its own, since a process chooses its start method once."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys

import pytest

from spacy_sentilex import Scorer, SentilexError, load
from spacy_sentilex.model.parallel import map_batches

SCRIPT = """
import multiprocessing, os, sys, time
import spacy_sentilex
from spacy_sentilex.model.parallel import map_batches

def work(scorer, texts):
    if texts == ["die"]:
        os._exit(9)
    if texts == ["refuse"]:
        raise spacy_sentilex.SentilexError("refused")
    time.sleep({"slow": 0.2, "hang": 600}.get(texts[0], 0))
    return os.getpid(), scorer.score(texts).intensity.tolist()

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    scorer = spacy_sentilex.load(lexicon={"zorblat": -4})
    try:
        with map_batches(work, scorer, sys.argv[2:], 2, str.split) as results:
            for batch, (pid, found) in results:
                same = found == scorer.score(batch.split()).intensity.tolist()
                print(batch, pid, same, flush=True)
    except (spacy_sentilex.SentilexError, KeyboardInterrupt) as error:
        sys.exit(repr(error))
"""
METHODS = [m for m in ("fork", "spawn") if m in multiprocessing.get_all_start_methods()]
posix = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


@pytest.fixture
def start(tmp_path):
    (tmp_path / "run.py").write_text(SCRIPT)

    def start(*arguments):
        command = [sys.executable, tmp_path / "run.py", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, text=True, start_new_session=True, **pipes)

    return start


def finish(process):
    """Workers share the pipes, so this returns only when every one of them has gone."""
    out, errors = process.communicate(timeout=120)
    return [line.split() for line in out.splitlines()], errors.strip()


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.slow
def test_results_come_in_order_and_equal_one_process(start, method):
    words = ["slow", "zorblat", "good", "mli7", "slow", "bad", "روعة"]
    lines, errors = finish(start(method, *words))
    batches, pids, same = zip(*lines, strict=True)
    assert (list(batches), len(set(pids)), set(same), errors) == (words, 2, {"True"}, "")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_a_dying_worker_ends_the_run(start, method):
    lines, errors = finish(start(method, "good", "die", "hang", "bad"))
    assert [line[0] for line in lines] == ["good"]
    assert errors.startswith("SentilexError('A worker process ended early (exit code 9)")


def test_an_error_in_a_worker_is_raised_in_the_parent(start):
    assert finish(start(METHODS[0], "refuse", "hang")) == ([], "SentilexError('refused')")


@posix
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_ctrl_c_stops_busy_workers_quietly(start, method):
    process = start(method, "good", "hang", "hang")
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    assert finish(process) == ([], "KeyboardInterrupt()")


@posix
@pytest.mark.slow
def test_workers_do_not_outlive_a_killed_parent(start):
    process = start("fork", *["slow"] * 1000)
    process.stdout.readline()
    process.kill()
    assert finish(process)[1] == ""


def test_the_input_is_read_only_a_little_ahead(scorer):
    read = []
    batches = (read.append(number) or ["good"] for number in range(30))
    with map_batches(Scorer.score, scorer, batches, 2) as results:
        ahead = [len(read) - done for done, _ in enumerate(results, 1)]
    assert (len(ahead), max(ahead)) == (30, 2)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("workers", "batches"), [(1, "abc"), (4, "a"), (0, "")])
def test_one_worker_or_one_batch_starts_no_process(scorer, workers, batches):
    with map_batches(lambda *_: os.getpid(), scorer, batches, workers) as results:
        assert list(results) == [(batch, os.getpid()) for batch in batches]


def test_a_negative_number_of_workers_is_refused(scorer):
    with pytest.raises(SentilexError, match="workers is -1"), map_batches(len, scorer, [], -1):
        pass


def test_workers_cannot_multiply_a_budget(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/comments"
        config = {"backend": "opensearch", "location": address, "budget": 5}
        unshared = load(fallback=config)
        with pytest.raises(SentilexError, match="`cache` file"), map_batches(len, unshared, [], 2):
            pass
        shared = load(fallback=config | {"cache": str(tmp_path / "cache.db")})
        with map_batches(len, shared, [], 2) as results:
            assert list(results) == []
