"""The bytes of an input: a file or standard input, gzipped or not."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, cast

from ..errors import SentilexError
from .decoding import Block, read_blocks, read_text

_GZIP_START = b"\x1f\x8b"
_PEEKED = 4096


class Source:
    """An open input. `stack` closes it; an `encoding` of None is worked out while reading."""

    def __init__(self, path: str | Path, encoding: str | None, stack: ExitStack) -> None:
        is_stdin = str(path) == "-"
        self.name = "standard input" if is_stdin else str(path)
        self.encoding = encoding
        self._stack = stack
        self._raw = sys.stdin.buffer if is_stdin else stack.enter_context(_open(self.name))
        self.size = os.path.getsize(path) if not is_stdin and os.path.isfile(path) else None
        self._stream: IO[bytes] = self._raw
        self._can_rewind = self.size is not None
        if self.start().startswith(_GZIP_START):
            self._stream = cast("IO[bytes]", stack.enter_context(gzip.GzipFile(fileobj=self._raw)))

    @property
    def bytes_read(self) -> int:
        """Progress towards `size`. A pipe has no size and stays at 0."""
        if self.size is None:
            return 0
        return self.size if self._raw.closed else self._raw.tell()

    def start(self) -> bytes:
        """The first few bytes, left unread."""
        with self._unzipping():
            if isinstance(self._stream, io.BufferedReader | gzip.GzipFile):
                return self._stream.peek(_PEEKED)[:_PEEKED]
            start = self._stream.read(_PEEKED)
            self._stream.seek(-len(start), os.SEEK_CUR)
            return start

    def blocks(self) -> Iterator[Block]:
        with self._unzipping():
            for block in read_blocks(self._stream, self.name, self.encoding):
                self.encoding = block.encoding
                yield block

    def text(self) -> str:
        with self._unzipping():
            text, self.encoding = read_text(self._stream, self.name, self.encoding)
        return text

    def rewound(self) -> IO[bytes]:
        """The bytes from their start, in a stream that can seek. Call it before any reading."""
        if not self._can_rewind:
            copy = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            with self._unzipping():
                shutil.copyfileobj(self._stream, copy)
            self._stream, self._can_rewind = copy, True
        self._stream.seek(0)
        return self._stream

    def finish(self) -> None:
        # Windows cannot replace an open file, and the output may take the input's path.
        if self.size is not None:
            self._raw.close()

    @contextmanager
    def _unzipping(self) -> Iterator[None]:
        try:
            yield
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise SentilexError(
                f"{self.name}: the gzip file is damaged or cut short ({error}). Copy it again."
            ) from None


def _open(name: str) -> IO[bytes]:
    try:
        return open(name, "rb")
    except OSError as error:
        raise SentilexError(
            f"{name}: cannot be read ({error.strerror}). Check the path and its permissions."
        ) from None
