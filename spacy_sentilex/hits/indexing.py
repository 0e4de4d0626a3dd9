"""Build an index of either kind."""

from collections.abc import Iterable
from pathlib import Path

from .settings import check_address
from .sqlite import write_index

# Our choice: a bulk load takes far longer than a query.
_LOAD_TIMEOUT_SECONDS = 120


def build_index(texts: Iterable[str], location: str | Path, add: bool = False) -> int:
    """Index texts in a file, or at the URL of an OpenSearch index. Returns how many had words.

    An existing index is refused, unless `add` is set. A failure leaves it as it was.
    """
    if "://" not in str(location):
        return write_index(texts, location, add)
    from .opensearch import OpenSearch

    check_address(str(location), "opensearch")
    return OpenSearch(str(location), _LOAD_TIMEOUT_SECONDS).load(texts, add)
