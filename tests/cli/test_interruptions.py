"""The command on a terminal, and when something stops it."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

pty, resource, termios = map(pytest.importorskip, ("pty", "resource", "termios"))
pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "spacy_sentilex"]
LINES = b"mli7 bezzaf, ya3tik sa7a khouya\n" * 30_000
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
WRITERS = ["score ../in.txt", "transliterate ../in.txt", "export"]


@pytest.fixture
def folder(tmp_path):
    """Holds an earlier output, which no failed run may touch."""
    (tmp_path / "in.txt").write_bytes(LINES)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/old.txt").write_text("earlier")
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_text()[:20] for path in folder.iterdir()}


def test_a_terminal_gets_a_progress_bar(folder):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    shown = b""
    with subprocess.Popen(
        [*COMMAND, "score", "../in.txt", "-o", "new.csv"], cwd=folder, stderr=theirs
    ) as process:
        os.close(theirs)
        with suppress(OSError):  # how Linux ends a terminal's output
            while data := os.read(ours, 4096):
                shown += data
    os.close(ours)
    assert process.returncode == 0
    assert b"%|" in shown
    assert (folder / "new.csv").read_bytes().count(b"\n") == LINES.count(b"\n") + 1


@pytest.mark.parametrize(
    ("command", "name"),
    [("score", "SIGINT"), ("transliterate", "SIGINT"), ("score", "SIGTERM"), ("score", "SIGHUP")],
)
def test_a_signal_leaves_no_partial_file(folder, command, name):
    number = getattr(signal, name)
    with subprocess.Popen(
        [*COMMAND, command, "-o", "old.txt"],
        cwd=folder,
        # A test run in the background would pass on its deafness to these signals.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        **PIPES,
    ) as process:
        # A pipe holds little, so once this is written the command is well under way.
        while len(list(folder.iterdir())) == 1:
            process.stdin.write(LINES)
        process.send_signal(number)
        _, errors = process.communicate(timeout=60)
    assert process.returncode in (128 + number, -number)
    assert b"Traceback" not in errors
    assert contents(folder) == {"old.txt": "earlier"}


@pytest.mark.parametrize("arguments", WRITERS)
def test_a_closed_pipe_is_quiet(folder, arguments):
    with subprocess.Popen([*COMMAND, *arguments.split()], cwd=folder, **PIPES) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert contents(folder) == {"old.txt": "earlier"}


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


@pytest.mark.parametrize("arguments", WRITERS)
def test_a_full_disk_leaves_no_partial_file(sentilex, folder, arguments):
    arguments = *arguments.split(), "-o", "old.txt"
    done = sentilex(*arguments, cwd=folder, check=False, preexec_fn=small_disk)
    assert done.returncode == 1
    assert "old.txt" in done.stderr and "space" in done.stderr
    assert contents(folder) == {"old.txt": "earlier"}


@pytest.mark.parametrize("arguments", WRITERS[:2])
def test_a_full_disk_behind_standard_output_is_an_error(folder, arguments):
    with (folder / "redirected").open("wb") as file:
        done = subprocess.run(
            [*COMMAND, *arguments.split()],
            cwd=folder,
            stdout=file,
            stderr=subprocess.PIPE,
            preexec_fn=small_disk,
        )
    assert done.returncode == 1
    assert done.stderr.count(b"\n") == 1, done.stderr
