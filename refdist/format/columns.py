"""The columns of the CSV, for whatever writes or reads it. A new field of a figure becomes a column."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from refdist.format.models import RANGES, Model, Reference, Scope

# "site" is what a build works out: no document holds it.
Owner = Literal["reference", "scope", "breakdown", "metric", "publication", "site"]

# Spreadsheets and scripts count on this order, so further columns only ever follow these.
RELEASED = (
    *("metric", "title", "value", "unit", "statistic", "population", "citation"),
    *("measuredFrom", "measuredAt", "mean", "p1", "p5", "p10", "p25", "p75", "p90", "p95", "p99"),
    *("agent", "idleSecondsFrom", "idleSecondsTo", "subagentSessions", "skipOpeningCall", "minTurns"),
    *("url", "locator", "verifyAt", "asPrinted", "derivation", "readFrom", "transcribedBy", "note"),
    *("origin", "id"),
)
LAST = ("over", "unrepeatable", "abstractOnly", "promptTokensFrom", "promptTokensTo")
# No cell can hold these, so only the JSON has them.
NESTED = {"quantiles", "evidence"}


@dataclass(frozen=True)
class Column:
    """Holds the JSON `key` of its `owner`."""

    name: str
    owner: Owner
    key: str
    end: int | None = None
    """A range takes a column for each end: 0 or 1."""


def _columns_of(model: type[Model], owner: Owner) -> Iterator[Column]:
    for name, field in model.model_fields.items():
        key = field.alias or name
        if key in RANGES:
            yield from (Column(key + word, owner, key, end) for end, word in enumerate(("From", "To")))
        elif key not in ("scope", "breakdown", *NESTED):
            yield Column(key, owner, key)


_BY_NAME = {
    column.name: column
    for column in (
        *_columns_of(Reference, "reference"),
        *_columns_of(Scope, "scope"),
        Column("breakdownId", "breakdown", "id"),
        Column("title", "metric", "title"),
        Column("url", "publication", "url"),
        *(Column(name, "site", name) for name in ("origin", "id", "howRead")),
    )
}
COLUMNS = {name: _BY_NAME[name] for name in (*RELEASED, *(n for n in _BY_NAME if n not in LAST), *LAST)}
