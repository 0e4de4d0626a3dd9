"""The `sentilex` command. Each command imports what it needs when it runs, to start quickly."""

import atexit
import gc
import io
import os
import signal
import sys

from ..errors import SentilexError


def main() -> None:
    # Scoring does no linear algebra, and starting its threads is a large part of a short run.
    if sys.argv[1:2] in (["score"], ["explain"], ["transliterate"], ["report"]):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Rows and the model's tables hold no cycles, and collecting would walk them over and over.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    from .app import app

    # Windows gives redirected output a code page that has no Arabic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # As an exception, a request to stop removes partial output like Ctrl-C does.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) == signal.SIG_DFL:  # nohup's choice stands
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="sentilex")
    except (SentilexError, OSError) as error:
        sys.exit(f"sentilex: {error}")
