"""Which of a metric's rows leads. It never depends on a reader's value."""

from collections.abc import Iterable

from refdist.format.models import Metric, Statistic
from refdist.library.rows import Row


def default_statistic(metric: Metric) -> Statistic:
    return "pooled" if metric.unit in ("share", "ratio") else "median"


def _standing(row: Row) -> int:
    """Lower leads: not known from notes only, then the metric's default statistic, then a spread."""
    reference = row.reference
    # Figures over developers all stand alike, so that a team's newest month leads its others, spread or not.
    fit = (
        3 if reference.over else 2 * (reference.statistic != default_statistic(row.metric)) + (not row.spread)
    )
    return 4 * (reference.read_from == "notes") + fit


def ranked(rows: Iterable[Row]) -> list[Row]:
    """By standing, then the newest, then as given. web/compare/profile.js adds a reader's steps."""
    return sorted(sorted(rows, key=lambda row: row.reference.measured_at, reverse=True), key=_standing)
