"""What each plot shows. templates/parts/plots.html draws it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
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
    """Each figure, with the share that lies to its left."""
    partitions: list[list[str]]
    """The ways in which mappings divide a prompt, as lists of metric ids; the finest comes first."""
    swatches: dict[str, tuple[int, str]]
    """Each metric's shade and letter, which are the same in every stack."""


def stacks_for(metric: Metric, library: Library) -> list[Stack]:
    """A stack for each publication whose mappings make `metric` a part of the prompt."""
    stacks = (
        _stack(source, metric, library)
        for source, mappings in library.mappings_of.items()
        if any(_is_part(metric, held.entry) for held in mappings)
    )
    return [stack for stack in stacks if stack]


def _is_part(metric: Metric, mapping: Mapping) -> bool:
    return metric.unit == "share" and (metric.id in mapping.buckets or metric.id == mapping.rest)


def _partitions(source: Source, metric: Metric, library: Library) -> list[list[str]]:
    """How a publication's mappings divide a prompt. The finest that has `metric` comes first."""
    partitions = (
        [each.id for each in library.metrics.values() if _is_part(each, held.entry)]
        for held in library.mappings_of.get(source, ())
    )
    return sorted(partitions, key=lambda ids: (metric.id in ids, len(ids)), reverse=True)


def _stack(source: Source, metric: Metric, library: Library) -> Stack | None:
    partitions = _partitions(source, metric, library)
    parts: list[tuple[Row, float]] = []
    filled = 0.0
    for metric_id in partitions[0]:
        if row := next((each for each in library.rows_for(metric_id) if each.source is source), None):
            parts.append((row, filled))
            filled += row.value
    # Shares of different populations, or ones that overlap, are not parts of one whole.
    if len({row.reference.population for row, _ in parts}) != 1 or filled > 1.02:
        return None
    return Stack(source, parts, partitions, swatches_of(library))


def swatches_of(library: Library) -> dict[str, tuple[int, str]]:
    mapped = {each for mapping in library.mappings for each in (*mapping.buckets, mapping.rest)}
    parts = (metric_id for metric_id in library.metrics if metric_id in mapped)
    return {each: (at % SHADES, ascii_uppercase[at % 26]) for at, each in enumerate(parts)}


@dataclass(frozen=True)
class SizeChart:
    """One publication's figures for a metric by the size of the prompt, with the prompt's other parts."""

    rows: list[Row]
    """The metric's own, from the smallest size."""
    series: list[tuple[list[Row], int, str]]
    """Each part's rows, shade and letter. The metric's own are last, and so drawn on top."""
    axis: Axis
    size_axis: Axis


def size_charts(metric: Metric, library: Library) -> Iterator[SizeChart]:
    swatches = swatches_of(library)
    for group in by_publication([row for row in library.rows_for(metric.id) if not row.superseded]):
        if len(own := _by_size(group.rows)) < 2:
            continue
        parts = next((ids for ids in _partitions(group.source, metric, library) if metric.id in ids), [])
        # The chart names each size's population once, so other parts must share it.
        labels = {row.labels for row in own}
        others = (
            _by_size(row for row in library.rows_for(each) if row.labels in labels)
            for each in parts
            if each != metric.id
        )
        series = [(rows, *swatches.get(rows[0].metric.id, (0, ""))) for rows in (*others, own) if rows]
        edges = [end + at for row in own for at, end in enumerate(row.scope.prompt_tokens or ())]
        drawn = [row for rows, *_ in series for row in rows]
        yield SizeChart(own, series, value_axis(drawn, metric), axis_between(edges))


def _by_size(rows: Iterable[Row]) -> list[Row]:
    """The first row of each size, from the smallest."""
    first: dict[tuple[int, int], Row] = {}
    for row in rows:
        if row.scope.prompt_tokens:
            first.setdefault(row.scope.prompt_tokens, row)
    return [first[size] for size in sorted(first)]
