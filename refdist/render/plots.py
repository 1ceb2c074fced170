"""What each plot shows. templates/parts/plots.html draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from string import ascii_uppercase

from refdist.format.models import Mapping, Metric
from refdist.library import Library
from refdist.library.ranking import ranked
from refdist.library.rows import Row, Source
from refdist.render.axis import Axis, axis_between, axis_for

LABEL_WIDTH_PERCENT = 12
# As many as web/ui/css/plots.css and templates/svg/parts.svg have.
SHADES = 8


@dataclass(frozen=True)
class Group:
    """One publication's rows of one metric."""

    source: Source
    rows: list[Row]

    @property
    def shared_note(self) -> str | None:
        """A note that several rows would each repeat."""
        notes = {row.reference.note for row in self.rows}
        return notes.pop() if len(self.rows) > 1 and len(notes) == 1 else None


def by_publication(rows: Sequence[Row]) -> list[Group]:
    """The lead row's publication comes first. Each keeps its own order: a whole, then its parts."""
    groups = {row.source: Group(row.source, []) for row in ranked(rows)}
    for row in rows:
        groups[row.source].rows.append(row)
    return list(groups.values())


def value_axis(rows: Sequence[Row], metric: Metric) -> Axis:
    values = [value for row in rows for value in (row.value, *row.percentiles.values())]
    return axis_for(values, metric.unit)


def labelled_ranks(row: Row, axis: Axis) -> list[float]:
    """The percentiles whose labels fit side by side. The ends of the spread come first."""
    placed: dict[float, float] = {}
    for rank in (*(row.spread or ()), *row.percentiles):
        position = axis.position(row.percentiles[rank])
        if all(abs(position - other) >= LABEL_WIDTH_PERCENT for other in placed.values()):
            placed[rank] = position
    return list(placed)


def pause_axis(rows: Sequence[Row]) -> Axis | None:
    ends = [end for row in rows for end in row.scope.idle_seconds or ()]
    return axis_for(ends, "seconds") if ends else None


@dataclass(frozen=True)
class Stack:
    """One publication's prompt composition."""

    source: Source
    parts: list[tuple[Row, float]]
    """Each figure, with the share that lies before it."""
    swatches: dict[str, tuple[int, str]]
    """Each metric's shade and letter, which are the same in every stack."""


def stacks_for(metric: Metric, library: Library) -> list[Stack]:
    """A stack for each publication whose mappings make `metric` a part of the prompt."""
    stacks = (
        _stack([rows[0] for rows in _parts_with(metric, source, library) if rows], library)
        for source in library.mappings_of
    )
    return [stack for stack in stacks if stack]


def _is_part(metric: Metric, mapping: Mapping) -> bool:
    return metric.unit == "share" and (metric.id in mapping.buckets or metric.id == mapping.rest)


def _parts_with(metric: Metric, source: Source, library: Library) -> list[list[Row]]:
    """The publication's rows for each part, by the finest of its mappings that has `metric`."""
    partitions = (
        [each.id for each in library.metrics.values() if _is_part(each, held.entry)]
        for held in library.mappings_of.get(source, ())
        if _is_part(metric, held.entry)
    )
    finest = max(partitions, key=len, default=[])
    return [[row for row in library.rows_for(each) if row.source is source] for each in finest]


def _stack(rows: list[Row], library: Library) -> Stack | None:
    *starts, filled = accumulate((row.value for row in rows), initial=0.0)
    # Shares of different populations, or ones that overlap, are not parts of one whole.
    if len({row.reference.population for row in rows}) != 1 or (len(rows) > 1 and filled > 1.02):
        return None
    return Stack(rows[0].source, list(zip(rows, starts, strict=True)), swatches_of(library))


def swatches_of(library: Library) -> dict[str, tuple[int, str]]:
    mapped = {each for mapping in library.mappings for each in (*mapping.buckets, mapping.rest)}
    parts = (metric_id for metric_id in library.metrics if metric_id in mapped)
    return {each: (at % SHADES, ascii_uppercase[at % 26]) for at, each in enumerate(parts)}


@dataclass(frozen=True)
class SizeChart:
    """One publication's figures for a metric by the size of the prompt, under the prompt's other parts."""

    rows: list[Row]
    """The metric's own, from the smallest size."""
    columns: list[Stack]
    """One for each row, which is its first part, so that it can be read off the axis."""
    axis: Axis
    size_axis: Axis

    @property
    def legend(self) -> list[Row]:
        """A row of each part."""
        return list({row.metric.id: row for column in self.columns for row, _ in column.parts}.values())


def size_charts(metric: Metric, library: Library) -> Iterator[SizeChart]:
    for group in by_publication([row for row in library.rows_for(metric.id) if not row.superseded]):
        by_size = {row.scope.prompt_tokens: row for row in reversed(group.rows) if row.scope.prompt_tokens}
        if len(by_size) < 2:
            continue
        own = [by_size[size] for size in sorted(by_size)]
        others = [
            {row.labels: row for row in reversed(rows) if row.metric.id != metric.id}
            for rows in _parts_with(metric, group.source, library)
        ]
        stacks = (
            _stack([row, *(part[row.labels] for part in others if row.labels in part)], library)
            or _stack([row], library)
            for row in own
        )
        axis = value_axis([] if metric.unit == "share" else own, metric)
        edges = [edge for start, end in by_size for edge in (start, end + 1)]
        yield SizeChart(own, list(filter(None, stacks)), axis, axis_between(edges))
