"""Keeps output in proportion to a document whose long text would be repeated for many figures."""

from typing import TypeVar

from refdist.format.models import Model

T = TypeVar("T", bound=Model)

# A text is cut only if it is longer than LONG, and its repeats come to more than BUDGET characters.
LONG = 400
BUDGET = 100_000
KEPT = 120
MARK = "… [cut; whole in data/references.json]"
LINKS = ("url", "verify_at")


def _too_much(length: int, repeats: int) -> bool:
    return length > LONG and length * repeats > BUDGET


def abridged(entry: T, repeats: int, *, sparing: tuple[str, ...] = ()) -> T:
    """The entry as it may be repeated. A link is left out, since half of one leads nowhere."""
    cuts: dict[str, object] = {}
    for field, value in entry:
        if field in sparing:
            continue
        if isinstance(value, str) and _too_much(len(value), repeats):
            cuts[field] = None if field in LINKS else value[:KEPT] + MARK
        elif field == "authors" and _too_much(sum(map(len, value)), repeats):
            cuts[field] = (", ".join(value)[:KEPT] + MARK,)
        elif isinstance(value, Model) and (inner := abridged(value, repeats)) is not value:
            cuts[field] = inner
    return entry.model_copy(update=cuts) if cuts else entry
