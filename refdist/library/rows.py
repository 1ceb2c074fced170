"""A row: one published figure, from a reference or from one of its breakdowns."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from refdist.format.models import (
    NEVER_INHERITED,
    PERCENTILES,
    Breakdown,
    Metric,
    Reference,
    Scope,
)
from refdist.library import provenance
from refdist.library.abridging import abridged
from refdist.library.age import spell_period
from refdist.library.merging import Held
from refdist.library.numerals import counted, format_round_duration, format_value
from refdist.library.sets import ReferenceSet
from refdist.library.slugs import Slugs, metric_page, slugify
from refdist.library.sources import NOT_STATED, transcription_by
from refdist.library.sources import Source as Source
from refdist.library.studies import Study

# The ranks of a verdict's spread.
SPREAD = (10, 90)
# A range needs two ends, so a week or more stands for "no upper end".
ENDLESS_PAUSE = 7 * 24 * 3600


@dataclass(frozen=True, kw_only=True)
class Row:
    """`reference` has inheritance applied and no breakdown of its own."""

    reference: Reference
    value: float
    metric: Metric
    source: Source
    study: Study
    anchor: str
    held: Held[Reference] = field(repr=False, compare=False)
    breakdown_index: int | None = None
    superseded: bool = False
    """A newer release has a like row."""
    removed: "tuple[Row, ...]" = ()
    """On the first row of a replacement: the built-in figures, with their anchors, that went with it."""

    @property
    def set(self) -> ReferenceSet:
        return self.held.set

    @property
    def replaces_built_in(self) -> bool:
        return self.held.replaces_built_in

    @property
    def breakdown_id(self) -> str | None:
        return None if self.breakdown_index is None else self.held.entry.breakdown[self.breakdown_index].id

    @property
    def transcribed_by(self) -> str | None:
        """As the figure's own set says: another set's word on the publication does not cover it."""
        if by := self.reference.transcribed_by:
            return None if by == NOT_STATED else by
        described = self.source.described_by
        if described and described.replaced and self.set.built_in:
            return described.replaced.entry.transcribed_by
        if described and (described.set is self.set or (described.set.built_in and self.set.built_in)):
            return self.source.publication.transcribed_by
        return None

    @property
    def transcription(self) -> str:
        return transcription_by(self.transcribed_by)

    @cached_property
    def page(self) -> str:
        return metric_page(self.metric.id)

    @property
    def id(self) -> str:
        return f"{self.metric.id}/{self.anchor}"

    @property
    def scope(self) -> Scope:
        return self.reference.scope or Scope()

    @property
    def agents(self) -> tuple[str, ...]:
        """Those that its population used. Only a scope's agent restricts who may compare."""
        return (self.scope.agent,) if self.scope.agent else self.source.agents

    @cached_property
    def percentiles(self) -> dict[float, float]:
        """The named ones and the spread's, by rank, ascending; not P50 where `value` is the median."""
        ranks = {rank for rank, name in PERCENTILES.items() if getattr(self.reference, name) is not None}
        if self.reference.statistic == "median":
            ranks.discard(50)
        return {rank: value for rank, value in self.quantiles.items() if rank in ranks or rank in SPREAD}

    @cached_property
    def quantiles(self) -> dict[float, float]:
        """Every published rank, ascending, the median included."""
        reference = self.reference
        listed = {
            float(rank) if "." in rank else int(rank): value
            for rank, value in (reference.quantiles or {}).items()
        }
        named = {rank: getattr(reference, name) for rank, name in PERCENTILES.items()}
        if reference.statistic == "median":
            named[50] = self.value
        published = listed | {rank: value for rank, value in named.items() if value is not None}
        return dict(sorted(published.items()))

    @property
    def whole(self) -> bool:
        """It covers its publication's whole population, though perhaps only after a pause."""
        return not self.scope.agent and (self.breakdown_index is None or bool(self.scope.idle_seconds))

    @property
    def no_spread(self) -> str | None:
        """Why a verdict has no spread to use. It claims nothing of a text that was not opened."""
        reference = self.reference
        if self.spread:
            return None
        if ranks := self.quantiles.keys() - {50}:
            if min(ranks) > 50 or max(ranks) < 50:
                return "published on one side only"
            return f"no P{next(rank for rank in SPREAD if rank not in ranks)} in what was read"
        if reference.abstract_only:
            return "no spread in the abstract"
        unopened = reference.read_from == "notes" or reference.locator_reported
        return "no spread in what was read" if unopened else "no spread published"

    @cached_property
    def spread(self) -> tuple[float, float] | None:
        """The ranks that a verdict uses: P10 and P90, or the nearest on each side of the median."""
        lower = [rank for rank in self.percentiles if rank < 50]
        upper = [rank for rank in self.percentiles if rank > 50]
        if not lower or not upper:
            return None
        return min(lower, key=lambda rank: abs(rank - 10)), min(upper, key=lambda rank: abs(rank - 90))

    @cached_property
    def shown(self) -> str:
        return format_value(self.value, self.metric.unit)

    @property
    def kind(self) -> str:
        """The statistic in words."""
        statistic = self.reference.statistic
        if self.reference.over:
            return f"{statistic} of {self.reference.over}s"
        if statistic in ("mean", "median") and self.metric.over:
            return f"{statistic} per {self.metric.over}"
        return statistic or "statistic not stated"

    @property
    def measured(self) -> str:
        return spell_period(self.reference.measured_from, self.reference.measured_at)

    @property
    def origin(self) -> str:
        return self.set.label + (", replaces the built-in figure" if self.replaces_built_in else "")

    @property
    def counting(self) -> str | None:
        """How the figure was counted, where its scope says."""
        scope = self.scope
        rules = (
            self.size and self.size not in self.reference.population and f"only prompts of {self.size}",
            scope.min_turns and f"only sessions with {counted(scope.min_turns, 'turn')} or more",
            scope.subagent_sessions and "each subagent log as a session",
            scope.skip_opening_call and "without each session's opening call",
            scope.short_cache_writes and "every cache write at the 5-minute price",
        )
        return "; ".join(rule for rule in rules if rule) or None

    @property
    def pause(self) -> str | None:
        if not self.scope.idle_seconds:
            return None
        start, end = self.scope.idle_seconds
        if end >= ENDLESS_PAUSE:
            return f"{'an hour' if start == 3600 else format_round_duration(start)} or more"
        return f"{format_round_duration(start)} to {format_round_duration(end)}"

    @property
    def size(self) -> str | None:
        """Of the prompts that it covers."""
        ends = self.scope.prompt_tokens
        return "{:,} to {:,} tokens".format(*ends) if ends else None

    @property
    def other_size(self) -> bool:
        """It is a breakdown by size, so only a figure of that size belongs beside it."""
        return self.scope.prompt_tokens != (self.held.entry.scope or Scope()).prompt_tokens

    @property
    def labels(self) -> tuple[object, ...]:
        """Equal for figures of several metrics that one caption can cover."""
        return self.source, self.set.name, self.kind, self.size, self.reference.population, self.measured

    @property
    def flags(self) -> list[str]:
        """What a reader must see in the row itself, wherever the figure is shown."""
        return provenance.flags(self.reference)


def rows_of(held: Held[Reference], metric: Metric, source: Source, study: Study, anchors: Slugs) -> list[Row]:
    rows = [
        Row(
            reference=_with_statistic(reference),
            value=reference.value,
            metric=metric,
            source=source,
            study=study,
            anchor=anchor,
            held=held,
            breakdown_index=index,
        )
        for index, anchor, reference in _addressed(held.entry, source.slug, anchors)
        if reference.value is not None
    ]
    if held.replaced:
        kept = {row.anchor for row in rows}
        before = rows_of(held.replaced, metric, source, study, Slugs())
        rows[0] = replace(rows[0], removed=tuple(row for row in before if row.anchor not in kept))
    return rows


def with_superseded(rows: list[Row]) -> list[Row]:
    """Marks each of a metric's rows that a publication which supersedes its own has the like of."""
    newer: dict[tuple[object, ...], list[Source]] = {}
    for row in rows:
        if row.source.publication.supersedes:
            newer.setdefault(_likeness(row), []).append(row.source)
    return [
        replace(row, superseded=True)
        if any(source.supersedes(row.source) for source in newer.get(_likeness(row), ()))
        else row
        for row in rows
    ]


def _likeness(row: Row) -> tuple[object, ...]:
    """A part that no scope names is like another only in the same words."""
    reference, scope = row.reference, row.scope
    part = None if row.whole else scope.agent or reference.population
    return reference.statistic, reference.over, scope.idle_seconds, scope.prompt_tokens, part


def _with_statistic(reference: Reference) -> Reference:
    """A figure over developers is their median, unless it says otherwise."""
    is_implied = reference.over and not reference.statistic
    return reference.model_copy(update={"statistic": "median"}) if is_implied else reference


def _addressed(parent: Reference, slug: str, anchors: Slugs) -> Iterator[tuple[int | None, str, Reference]]:
    """Each figure, after its index among the breakdowns and its anchor."""

    def claim(wanted: str, reference: Reference) -> str:
        return anchors.claim(wanted, reference.model_dump_json(include={"population", "scope", "statistic"}))

    # An id is claimed before any address that is only worked out, so that order cannot move it.
    chosen = {part.id: claim(f"{slug}--{part.id}", parent) for part in parent.breakdown if part.id}
    if parent.value is not None:
        yield None, claim(slug, parent), parent.model_copy(update={"breakdown": ()})
    repeated = abridged(parent, len(parent.breakdown))
    for index, part in enumerate(parent.breakdown):
        # The first row has the text whole.
        reference = _inherit(parent if parent.value is None and index == 0 else repeated, part)
        yield index, chosen[part.id] if part.id else claim(f"{slug}--{part_slug(part)}", reference), reference


def _inherit(parent: Reference, part: Breakdown) -> Reference:
    own = {key: value for key, value in part if value is not None or key in NEVER_INHERITED}
    own.pop("id", None)
    # What was opened for the parent says nothing of a part that was read in another way.
    if part.read_from not in (None, parent.read_from):
        own["opened"] = part.opened
    if parent.scope and part.scope:
        own["scope"] = parent.scope.model_copy(update=part.scope.model_dump(exclude_none=True))
    return parent.model_copy(update=own | {"breakdown": ()})


def part_slug(part: Breakdown) -> str:
    """By scope where there is one: it outlives a correction to the population's wording."""
    scope = part.scope or Scope()
    pause = "pause {:g} {:g}".format(*scope.idle_seconds) if scope.idle_seconds else ""
    size = "size {} {}".format(*scope.prompt_tokens) if scope.prompt_tokens else ""
    return slugify(f"{scope.agent or ''} {pause} {size}") or slugify(part.population) or "part"


Figure = Row
"""Its released name."""
