"""In feedback, telling a company to change something is a complaint."""

from typing import Final

from mypy_extensions import i64

from ..settings import STEM
from ..words.cues import word_classes
from .passage import Passage

_REACH: Final = 12  # words of what is demanded


def _is_wanted(passage: Passage, index: i64) -> bool:
    """ "A decent seat" and "faster" are what is missing; other praise is a verdict."""
    if passage.is_a(index, "comparative") or passage.is_a(index - 1, "more"):
        return True
    earlier = passage.before(index)
    return passage.is_a(earlier, "wanted") or passage.is_a(passage.before(earlier), "wanted")


def _names_a_change(passage: Passage, start: i64, end: i64) -> bool:
    """ "Get a ramp" and "make it faster" do, and "get the soup" does not."""
    return (
        passage.is_a(passage.after(start), "wanted")
        or passage.holds(start, end, "changed")
        or passage.holds(start, end, "comparative")
    )


def mark_demand(passage: Passage, index: i64) -> None:
    """`index` is a verb of change, in the form of a command."""
    if passage.has_demand or not passage.opens(index):
        return
    end, count = passage.next_break(index, _REACH), len(passage.words)
    if end == passage.after(index) or passage.word(end).cue.group == "question":
        return
    term, context = passage.term(index), passage.context(index)
    if context.negated or context.muted or (term.size > 1 and term.strong):
        return
    verb = passage.word(index)
    if verb.source == STEM and verb.form not in word_classes():
        return  # بدلوهالي is "they changed it for me"
    if passage.is_a(index, "light-demand") and not _names_a_change(passage, index, end):
        return
    passage.has_demand = True  # what follows asks about the whole text, and so is asked once
    for other in range(count):
        if passage.is_a(other, "no-demand") or passage.word(other).cue.group == "please":
            return  # an agent's instruction, a plain request, or an account of what was done
    if passage.holds_praise(0, index) or passage.holds_praise(end, count):
        return  # a suggestion from someone who is content
    praise = [inside for inside in range(index + 1, end) if passage.praises(inside)]
    for inside in praise:
        if not (_is_wanted(passage, inside) or passage.term(inside).is_courtesy):
            return
    for inside in praise:
        passage.tag(inside, passage.tags.wished)
    passage.tag(index, passage.tags.demand)
