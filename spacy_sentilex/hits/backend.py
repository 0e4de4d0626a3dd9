"""What a source of hit counts has to do."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

# Our choice; it doubles with each failure.
FIRST_BACKOFF_SECONDS = 0.5
# A service that asks for a longer pause is left alone that long, and no text waits for it.
LONGEST_WAIT_SECONDS = 30
T = TypeVar("T")


class Query(NamedTuple):
    """How many messages hold `phrase` within `window` words of any seed, in either order?

    With an empty phrase: how many hold any seed? Phrase and seeds are folded and share no word.
    The flags of `Backend` say when that is otherwise.
    """

    phrase: str
    seeds: tuple[str, ...]
    window: int


class Unavailable(Exception):
    """The service gave no counts. `wait_seconds` is the pause that it asked for."""

    def __init__(self, reason: str, retry: bool = True, wait_seconds: float = 0) -> None:
        super().__init__(reason)
        self.retry, self.wait_seconds = retry, wait_seconds


def with_retries(attempt: Callable[[], T], retries: int) -> T:
    for failures in range(retries):
        try:
            return attempt()
        except Unavailable as fault:
            if not fault.retry or fault.wait_seconds > LONGEST_WAIT_SECONDS:
                raise
            backoff = min(FIRST_BACKOFF_SECONDS * 2**failures, LONGEST_WAIT_SECONDS)
            time.sleep(max(fault.wait_seconds, backoff))
    return attempt()


class FallbackWarning(UserWarning):
    """Texts keep their offline scores, because the fallback has no index or no reply."""


class Backend:
    """Subclasses write `count`. Retries, the rate limit, the budget and the cache are added."""

    batch_size = 1  # queries in one call of `count`
    max_seeds: int | None = None  # on each side; the first are kept
    # Defaults for the settings of the same names.
    rate: float | None = None
    budget: int | None = None
    # The corpus is the user's, and queries are free. It is then asked about faint entries too, and
    # against the seeds of every language. A seed may be asked about, and must not match itself.
    own_corpus = False
    # It answers a query with no seeds: how often the phrase occurs at all.
    counts_uses = False
    # Words come with the letters that people write (روعة), in place of the folded ones (روعه).
    takes_written = False
    # Past this many matches of the phrase or the seeds, it counts in a sample and scales that up.
    sample_size: int | None = None

    def count(self, queries: Sequence[Query]) -> Sequence[int | None]:
        """A count for each query, or None where it is not known. May raise `Unavailable`."""
        raise NotImplementedError

    def split(self, query: Query) -> list[Query]:
        """Queries that the service accepts, whose counts add up to this one's."""
        return [query]

    def casing(self, word: str) -> int:
        """A word's uses in lower case, less those with a capital in mid-sentence; or 0."""
        return 0

    def pass_over_negated(self, negators: Sequence[str]) -> None:
        """From now on, count no phrase or seed that comes just after one of these. Optional."""

    def has_changed(self) -> bool:
        """Whether the corpus is no longer the one that was opened."""
        return False
