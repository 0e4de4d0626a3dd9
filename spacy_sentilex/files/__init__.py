"""Tables as people save them, read and written as streams."""

from .atomic import atomic_directory, atomic_path
from .cells import parse_label, parse_number
from .options import ReadOptions
from .reading import open_table, read_texts
from .table import Batch, Table
from .writing import TableExtender, TableWriter, extend_table, write_table

__all__ = [
    "Batch",
    "ReadOptions",
    "Table",
    "TableExtender",
    "TableWriter",
    "atomic_directory",
    "atomic_path",
    "extend_table",
    "open_table",
    "parse_label",
    "parse_number",
    "read_texts",
    "write_table",
]
