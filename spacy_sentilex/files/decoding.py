"""Bytes to lines of text, a block at a time."""

import codecs
import io
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse
from typing import IO, NamedTuple

from ..errors import SentilexError

MAX_ROW_SIZE = 16 * 2**20
_BLOCK_SIZE = 2**18
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # Before UTF-16, whose mark starts the same way.
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_REMEDY = "Save the file as UTF-8, or name its encoding with --encoding (such as cp1256 or cp1252)."


class Block(NamedTuple):
    first_line: int
    lines: list[str]
    """Whole lines, with their line ends."""
    is_last: bool
    encoding: str | None
    """None for as long as the file has been plain ASCII."""


def read_blocks(stream: IO[bytes], name: str, encoding: str | None) -> Iterator[Block]:
    """Yield at least one block. `name` is for errors; an `encoding` of None is worked out."""
    with tempfile.SpooledTemporaryFile(_BLOCK_SIZE) as spool:
        yield from _blocks(stream, name, encoding, spool)


def _blocks(
    stream: IO[bytes], name: str, encoding: str | None, spool: IO[bytes]
) -> Iterator[Block]:
    decoder = _decoder(encoding) if encoding else None
    pieces = _pieces(stream)
    line, rest, is_last = 1, "", False
    while not is_last:
        data = next(pieces)
        is_last = len(data) < _BLOCK_SIZE
        if decoder is None:
            encoding = _marked(data) if line == 1 else None
            if encoding is None and not data.isascii():
                encoding = "utf-8"
                if not _is_utf8(data):
                    # The rest of the file is judged too. It waits on disk, as a pipe is read once.
                    shutil.copyfileobj(stream, spool)
                    encoding = _legacy(chain([data], _from_start(spool)), name)
                    pieces = _from_start(spool)
            decoder = _decoder(encoding) if encoding else None
        try:
            text = rest + (decoder.decode(data, is_last) if decoder else data.decode("ascii"))
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].count(b"\n")
            raise SentilexError(
                f"{name}, line {line}: the text is not valid {encoding}. {_REMEDY}"
            ) from None
        # Unlike str.splitlines, this leaves U+2028 and form feeds inside their line.
        lines = io.StringIO(text.lstrip("\ufeff") if line == 1 else text, newline="").readlines()
        if len(text) > MAX_ROW_SIZE and len(longest := max(lines, key=len)) > MAX_ROW_SIZE:
            raise SentilexError(
                f"{name}, line {line + lines.index(longest)}: the row is over the limit of "
                f"{MAX_ROW_SIZE // 2**20} MB. Split it into shorter texts."
            )
        rest = lines.pop() if lines and not is_last and not text.endswith("\n") else ""
        if lines or is_last:
            yield Block(line, lines, is_last, encoding)
        line += len(lines)


def read_text(stream: IO[bytes], name: str, encoding: str | None) -> tuple[str, str | None]:
    """A whole stream, with lines of any length, and its encoding."""
    data = stream.read()
    encoding = encoding or _marked(data) or ("utf-8" if _is_utf8(data) else _legacy([data], name))
    try:
        return _decoder(encoding).decode(data, True).lstrip("\ufeff"), encoding
    except UnicodeError:
        raise SentilexError(f"{name}: the text is not valid {encoding}. {_REMEDY}") from None


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """Only the last is shorter than a block."""
    while len(data := stream.read(_BLOCK_SIZE)) == _BLOCK_SIZE:
        yield data + stream.readline(MAX_ROW_SIZE)
    yield data


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Also refuses codecs that are not for text, such as zip.
    except (LookupError, ValueError):
        raise SentilexError(
            f"--encoding {encoding!r} is unknown. Use one such as utf-8, utf-16, cp1256 or cp1252."
        ) from None
    return codecs.getincrementaldecoder(encoding)()


def _marked(start: bytes) -> str | None:
    """The encoding that a byte-order mark names, or that line ends of two bytes show."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    end = start.find(b"\n")
    if end > 0 and start[end ^ 1 : (end ^ 1) + 1] == b"\0":
        return "utf-16-be" if end % 2 else "utf-16-le"
    return None


def _legacy(pieces: Iterable[bytes], name: str) -> str:
    """The encoding of a text that has no mark and is not valid UTF-8."""
    from .charsets import clear_encoding

    lines = dict.fromkeys(
        line for piece in pieces for line in filterfalse(bytes.isascii, piece.splitlines())
    )
    # With some lines in UTF-8 it is damaged or spliced, and decoding will name the first bad line.
    encoding = "utf-8" if any(map(_is_utf8, lines)) else clear_encoding(b"\n".join(lines))
    if encoding is None:
        raise SentilexError(f"{name}: the encoding is unclear. {_REMEDY}")
    return encoding


def _from_start(spool: IO[bytes]) -> Iterator[bytes]:
    spool.seek(0)
    yield from _pieces(spool)


def _is_utf8(data: bytes) -> bool:
    try:
        # A piece that is longer than a row may be cut inside a character.
        codecs.getincrementaldecoder("utf-8")().decode(data, len(data) < MAX_ROW_SIZE)
    except UnicodeDecodeError:
        return False
    return True
