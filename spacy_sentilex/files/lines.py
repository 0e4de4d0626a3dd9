"""Write plain text, a line for each string."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from .cells import encodable
from .writing import open_output


@contextmanager
def write_lines(target: str | Path | None) -> Iterator[Callable[[Sequence[str]], object]]:
    """Write a file atomically, or standard output for None and "-"."""
    stream: IO[bytes]
    with ExitStack() as stack:
        if target in (None, "-"):
            stream = sys.stdout.buffer
            stack.callback(stream.flush)
        else:
            stream = stack.enter_context(open_output(str(target)))
        yield lambda lines: stream.write(encodable("".join(f"{line}\n" for line in lines)).encode())
