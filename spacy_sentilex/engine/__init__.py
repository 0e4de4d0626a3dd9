"""Scores one text at a time. Plain typed Python, which mypyc compiles when the wheel is built."""

from . import languages

COMPILED = not languages.__file__.endswith(".py")
