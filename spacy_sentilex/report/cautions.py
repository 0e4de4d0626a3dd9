"""What a reader should know before trusting the figures."""

from collections import Counter
from collections.abc import Collection, Iterator

from ..model.scorer import Scorer
from .quotes import Quoter
from .reading import CommentReader
from .sums import COUNT
from .tally import Tally
from .terms import TermTally
from .wording import Note

# One author or one text is much of a file from this share on, and this many comments...
_MUCH, _LEAST_COMMENTS = 0.1, 10
# ...if that is also twice the average, or half of the file.
_TIMES_THE_AVERAGE = 2
# Six sets of comments to companies had a topic in 51% to 80%, and four of tweets in 11% to 22%.
_FEEDBACK_SHARE, _LEAST_FOR_DOMAIN = 1 / 3, 30
_QUOTED_LENGTH = 60


def _is_much(counts: Collection[int], comments: int) -> bool:
    most = max(counts, default=0)
    if most < max(_LEAST_COMMENTS, _MUCH * comments):
        return False
    return most * len(counts) >= _TIMES_THE_AVERAGE * sum(counts) or 2 * most > comments


def _looks_like_feedback(tally: Tally, scorer: Scorer) -> bool:
    can_switch = scorer.model.lexicon.overlay.domain == "feedback"
    comments = tally.total[COUNT]
    return (
        can_switch
        and scorer.engine.settings.domain == "general"
        and comments >= _LEAST_FOR_DOMAIN
        and tally.with_topic >= _FEEDBACK_SHARE * comments
    )


def cautions(
    tally: Tally, terms: TermTally, reader: CommentReader, quoter: Quoter
) -> Iterator[Note]:
    columns, sample = reader.table.columns, tally.sample.items()
    for exclusion in reader.exclusions:
        if not exclusion.rows:
            value = quoter.cell(exclusion.value)
            yield Note("excluded-none", {"column": columns[exclusion.column], "value": value})
    authors = Counter(comment.author for comment in sample if comment.author)
    if reader.author is not None and _is_much(authors.values(), len(sample)):
        ((author, count),) = authors.most_common(1)
        share = 100 * count / len(sample)
        column = columns[reader.author]
        yield Note("one-author", {"author": quoter.cell(author), "share": share, "column": column})
    if _is_much(list(map(len, terms.copies.values())), len(sample)):
        copies = max(terms.copies.values(), key=len)
        text = " ".join(quoter.plain(copies[0].text).split())
        text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"
        yield Note("one-text", {"text": text, "share": 100 * len(copies) / len(sample)})
    if _looks_like_feedback(tally, quoter.scorer):
        yield Note("looks-like-feedback", {})
