"""Compile the engine with mypyc when a wheel is built. setup.cfg holds everything else."""

import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

FLAGS = [
    "-ffp-contract=off",  # a fused multiply-add would round otherwise than the interpreter does
    # mypyc's error handling makes the smallest method look too large to inline.
    "--param=max-inline-insns-auto=120",
    "--param=inline-unit-growth=100",
    "-fno-plt",
]


def remove_trashcan(source: Path) -> None:
    """mypyc 2.5 frees every class through CPython's trashcan, which defers deeply nested objects.

    It writes to their garbage collector's header, so it corrupts the memory before an `acyclic`
    record, which has none. No record needs it: none is nested more than a few hundred deep.
    """
    code = source.read_text("utf-8")
    source.write_text(re.sub(r"(?m)^ *CPy_TRASHCAN_(BEGIN|END)\(.*$", "", code), "utf-8")


def extensions() -> list[Extension]:
    """None in an editable install, whose edits a compiled module would hide."""
    if {"bdist_wheel", "build_ext"}.isdisjoint(sys.argv) or os.environ.get("SENTILEX_INTERPRETED"):
        return []
    from mypyc.build import mypycify

    sources = sorted(Path("spacy_sentilex/engine").rglob("*.py"))
    modules = [source.as_posix() for source in sources if source.name != "__init__.py"]
    # Beside the standard library the engine imports only librt, which comes with mypy.
    options = ["--config-file=", "--follow-imports=skip", "--ignore-missing-imports"]
    built = mypycify([*options, *modules], debug_level="0", group_name="spacy_sentilex.engine.all")
    for extension in built:
        for source in map(Path, extension.sources):
            if source.name.startswith("__native"):
                remove_trashcan(source)
        if os.name != "nt":
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
    return built


class BuildAllOrNothing(build_ext):
    """Without a working C compiler, the same source runs interpreted.

    `Extension.optional` would keep each module's small shim when the library behind it fails.
    """

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"The engine will run interpreted: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
