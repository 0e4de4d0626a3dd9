"""Whether writing to one place would destroy what is read from another."""

import os
import stat
import sys
from pathlib import Path
from typing import TextIO


def would_replace(target: str | Path | None, source: str | Path) -> bool:
    """Whether both are one file or folder, under any name or link.

    "-" and None are the standard streams, which the shell may have tied to a file.
    """
    written, read = _status(target, sys.stdout), _status(source, sys.stdin)
    if written is None or read is None:
        return False
    is_stored = stat.S_ISREG(read.st_mode) or stat.S_ISDIR(read.st_mode)
    return is_stored and os.path.samestat(written, read)


def is_inside(target: str | Path, folder: str | Path) -> bool:
    return any(would_replace(parent, folder) for parent in Path(os.path.realpath(target)).parents)


def _status(path: str | Path | None, standard: TextIO) -> os.stat_result | None:
    try:
        return os.fstat(standard.fileno()) if path is None or path == "-" else os.stat(path)
    except (OSError, ValueError, AttributeError):  # It is absent, or no real stream.
        return None
