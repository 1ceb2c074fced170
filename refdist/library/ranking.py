"""Which of a metric's rows leads. It never depends on a reader's value."""

from collections.abc import Iterable

from refdist.library.rows import Row


def standing(row: Row) -> int:
    """Lower leads: not known from notes only, then the metric's default statistic, then a spread."""
    default = "pooled" if row.metric.unit in ("share", "ratio") else "median"
    return (
        4 * (row.reference.read_from == "notes") + 2 * (row.reference.statistic != default) + (not row.spread)
    )


def ranked(rows: Iterable[Row]) -> list[Row]:
    """By standing, then the newest, then as given. web/compare/profile.js adds a reader's steps."""
    return sorted(sorted(rows, key=lambda row: row.reference.measured_at, reverse=True), key=standing)
