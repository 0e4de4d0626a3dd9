"""Show why texts get their scores: a page for a file, and the same highlights for a Doc."""

from .notebook import show, to_displacy
from .writing import write_report

__all__ = ["show", "to_displacy", "write_report"]
