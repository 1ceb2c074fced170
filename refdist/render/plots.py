"""What each plot shows. templates/parts/plots.html draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

from refdist.format.models import Mapping, Metric
from refdist.library import Library
from refdist.library.figures import Figure, Source
from refdist.render.axis import Axis, axis_for

LABEL_WIDTH_PERCENT = 8


def value_axis(figures: Sequence[Figure], metric: Metric) -> Axis:
    values = [value for figure in figures for value in (figure.value, *figure.percentiles.values())]
    return axis_for(values, metric.unit)


def labelled_ranks(figure: Figure, axis: Axis) -> list[int]:
    """The percentiles whose labels fit side by side. The ends of the spread come first."""
    placed: dict[int, float] = {}
    for rank in (*(figure.spread or ()), *figure.percentiles):
        position = axis.position(figure.percentiles[rank])
        if all(abs(position - other) >= LABEL_WIDTH_PERCENT for other in placed.values()):
            placed[rank] = position
    return list(placed)


def pause_axis(figures: Sequence[Figure]) -> Axis | None:
    ends = [end for figure in figures for end in figure.scope.idle_seconds or ()]
    return axis_for(ends, "seconds") if ends else None


@dataclass(frozen=True)
class Stack:
    """One publication's prompt composition."""

    source: Source
    parts: list[tuple[Figure, float]]
    """Each figure, with the share that lies to its left."""
    partitions: list[list[str]]
    """The ways in which mappings divide a prompt, as lists of metric ids; the finest comes first."""
    shades: dict[str, int]


def stacks_for(metric: Metric, library: Library) -> list[Stack]:
    """A stack for each publication whose mappings make `metric` a part of the prompt."""
    by_source: dict[Source, list[list[str]]] = {}
    for mapping in library.mappings:
        by_source.setdefault(library.source(mapping.citation), []).append(_partition(mapping, library))
    stacks = (
        _stack(source, sorted(partitions, key=len, reverse=True), library)
        for source, partitions in by_source.items()
        if any(metric.id in partition for partition in partitions)
    )
    return [stack for stack in stacks if stack]


def _partition(mapping: Mapping, library: Library) -> list[str]:
    named = {*mapping.buckets, mapping.rest}
    return [each.id for each in library.metrics.values() if each.id in named and each.unit == "share"]


def _stack(source: Source, partitions: list[list[str]], library: Library) -> Stack | None:
    parts: list[tuple[Figure, float]] = []
    filled = 0.0
    for metric_id in partitions[0]:
        if figure := next((each for each in library.figures_for(metric_id) if each.source is source), None):
            parts.append((figure, filled))
            filled += figure.value
    # Shares of different populations, or ones that overlap, are not parts of one whole.
    if len({figure.reference.population for figure, _ in parts}) != 1 or filled > 1.02:
        return None
    metric_ids = dict.fromkeys(metric_id for partition in partitions for metric_id in partition)
    return Stack(
        source, parts, partitions, {metric_id: index % 5 for index, metric_id in enumerate(metric_ids)}
    )
