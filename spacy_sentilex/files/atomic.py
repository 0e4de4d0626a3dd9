"""Outputs that appear whole or not at all."""

import errno
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..errors import SentilexError

_PARTIAL = ".partial"


def is_device(target: str | Path) -> bool:
    """Whether this is a device, a pipe or an open descriptor, which must not be replaced."""
    path = os.path.abspath(target)
    if path in ("/dev/stdout", "/dev/stderr") or path.startswith(("/dev/fd/", "/proc/self/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def atomic_path(target: str | Path) -> Iterator[Path]:
    """Yield an empty sibling file that replaces `target` on success and is removed on failure.

    A symbolic link keeps pointing at the new file. A device or a pipe is yielded as it is.
    """
    if is_device(target):
        yield Path(target)
        return
    final = Path(os.path.realpath(target))
    if os.path.isdir(final):
        raise SentilexError(f"{target}: this is a folder. Give the name of a file.")
    temporary = _sibling(final)
    try:
        with _reporting_refusal(target):
            temporary.touch(exist_ok=False)
            if final.exists():
                # Renaming needs no permission on the old file, so test for it.
                final.open("r+b").close()
                shutil.copymode(final, temporary)
        with reporting_full_disk(target):
            yield temporary
        with _reporting_refusal(target):
            temporary.replace(final)
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def atomic_directory(
    target: str | Path, marker: str, saved_files: Callable[[Any], Iterable[str]]
) -> Iterator[Path]:
    """Yield an empty folder whose files move into `target` on success.

    They replace the files of our earlier save there, and no others. A folder that holds files
    but no such save is refused on entry. `marker` names the JSON file that describes a save.
    `saved_files` takes its content and names that save's other files; it raises LookupError,
    TypeError or ValueError if the marker is not ours.
    """
    final = Path(os.path.realpath(target))
    # Inside a folder that exists, since it may be a mounted volume with a read-only parent.
    work = _sibling(final / "save" if os.path.isdir(final) else final)
    try:
        with _reporting_refusal(target):
            _earlier_save(final, target, marker, saved_files)
            (work / "new").mkdir(parents=True)
        with reporting_full_disk(target):
            yield work / "new"
        with _reporting_refusal(target):
            if final.exists():
                # Looked at again, because a long run leaves time for changes.
                _exchange(final, target, _earlier_save(final, target, marker, saved_files), work)
            else:
                (work / "new").rename(final)
    finally:
        shutil.rmtree(work, ignore_errors=True)


@contextmanager
def reporting_full_disk(target: str | Path) -> Iterator[None]:
    """Other errors pass, since they need not be about the target."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise SentilexError(
            f"{target}: cannot be written ({error.strerror}). Free some space, or write elsewhere."
        ) from None


@contextmanager
def _reporting_refusal(target: str | Path) -> Iterator[None]:
    try:
        with reporting_full_disk(target):
            yield
    except OSError as error:
        raise SentilexError(
            f"{target}: cannot be written ({error.strerror}). Check that its folder exists, "
            "that you may write there, and that no program has it open."
        ) from None


def _earlier_save(
    final: Path, target: str | Path, marker: str, saved_files: Callable[[Any], Iterable[str]]
) -> set[str]:
    """The names of the files in a folder that we wrote."""
    if not final.exists():
        return set()
    if not final.is_dir():
        raise SentilexError(f"{target}: this is a file. Give the name of a folder.")
    present = {path.name for path in final.iterdir() if not path.match(f".*{_PARTIAL}")}
    if not present:
        return set()
    cause = f"the folder has files but no {marker}"
    if marker in present:
        try:
            names = {marker, *saved_files(json.loads((final / marker).read_bytes()))}
            return {name for name in names & present if not (final / name).is_dir()}
        except (LookupError, TypeError, ValueError):
            cause = f"its {marker} is not one that spacy-sentilex wrote"
    raise SentilexError(f"{target}: {cause}, so it is left alone. Give a new or empty folder.")


def _exchange(final: Path, target: str | Path, earlier: set[str], work: Path) -> None:
    """Move the earlier files out and the new ones in, or leave all as it was."""
    new = sorted(path.name for path in (work / "new").iterdir())
    for name in new:
        if name not in earlier and os.path.lexists(final / name):
            raise SentilexError(
                f"{target}: saving would replace {name}, which spacy-sentilex did not write. "
                "Move it, or give another folder."
            )
    moves = [(final / name, work / f"old-{name}") for name in sorted(earlier)]
    moves += [(work / "new" / name, final / name) for name in new]
    try:
        for origin, destination in moves:
            origin.rename(destination)
    except BaseException:
        for origin, destination in reversed(moves):
            if os.path.lexists(destination) and not os.path.lexists(origin):
                destination.rename(origin)
        raise


def _sibling(path: Path) -> Path:
    # The extension stays because some libraries choose a format by it.
    return path.parent / f".{path.stem[:40]}.{os.urandom(4).hex()}{_PARTIAL}{path.suffix[:20]}"
