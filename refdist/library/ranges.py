"""What the studies found for one metric: the lowest and the highest of like rows, never an average."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from refdist.library.numerals import counted
from refdist.library.ranking import ranked
from refdist.library.rows import Row


@dataclass(frozen=True)
class Range:
    rows: tuple[Row, ...]
    """From the lowest. One for each study, or for each study and agent."""

    @property
    def ends(self) -> tuple[Row, ...]:
        return self.rows if len(self.rows) == 1 else (self.rows[0], self.rows[-1])

    @property
    def shown(self) -> str:
        return " to ".join(dict.fromkeys(row.shown for row in self.ends)).replace(" tokens to ", " to ")

    @property
    def extent(self) -> str:
        """What follows the figures, such as "across 5 studies"."""
        count = len({row.study for row in self.rows})
        studies = f"{count} studies" if count > 1 else "one study"
        if agents := {row.scope.agent for row in self.rows if row.scope.agent}:
            whom = f"across {counted(len(agents), 'agent')}" if len(agents) > 1 else "for one agent"
            return f"{whom} in {studies}"
        return f"across {studies}" if count > 1 else f"in {studies}"

    @property
    def kind(self) -> str:
        """What the rows have in common. The longest of their pauses takes in the others."""
        row = max(self.rows, key=lambda each: each.scope.idle_seconds or ())
        per = f" per {row.metric.over}"
        kind = row.kind.removesuffix(per) if row.metric.title.endswith(per) else row.kind
        kind += f", in prompts of {row.size}" if row.size else ""
        return f"{kind}, after pauses of {row.pause}" if row.pause else kind

    @property
    def mark(self) -> str | None:
        """Said beside the figures wherever an owner's set has a part in them."""
        if all(row.set.built_in for row in self.rows):
            return None
        return "added by this site's owner" if _is_added(self.rows[0]) else "changed by this site's owner"


def ranges(rows: Iterable[Row]) -> list[Range]:
    """The headline first: whole studies, then single agents, then the same of what an owner added."""
    current = ranked(row for row in rows if not row.superseded)
    found: list[Range] = []
    for added in (False, True):
        own = [row for row in current if _is_added(row) == added]
        widest = _widest([row for row in own if row.whole]) + _widest(list(filter(_is_of_an_agent, own)))
        found += widest or [Range((row,)) for row in own[:1]]
    return found


def _is_added(row: Row) -> bool:
    return not (row.set.built_in or row.replaces_built_in)


def _is_of_an_agent(row: Row) -> bool:
    """A breakdown that only inherits its agent is of some part of that agent's traffic."""
    parent = row.held.entry.scope
    is_part = row.breakdown_index is not None and parent and parent.agent and not row.pause
    return bool(row.scope.agent) and not is_part


def _widest(rows: Sequence[Row]) -> list[Range]:
    """Of ranked rows, the like ones that most studies have. Of pauses, each that as many share."""
    alike: dict[object, dict[object, Row]] = defaultdict(dict)
    for row in rows:
        # Figures of an unstated statistic are not known to be like any other study's.
        statistic = row.reference.statistic or row.study
        likeness = statistic, row.reference.over, row.size, _pause_start(row)
        alike[likeness].setdefault((row.study, row.scope.agent), row)
    groups = [list(group.values()) for group in alike.values()]
    if not groups:
        return []
    best = max(groups, key=_study_count)
    chosen = [
        group
        for group in groups
        if (group[0].kind, _study_count(group)) == (best[0].kind, _study_count(best))
    ]
    chosen = sorted(chosen, key=lambda group: _pause_start(group[0])) if best[0].pause else [best]
    return [Range(tuple(sorted(group, key=lambda row: row.value))) for group in chosen]


def _pause_start(row: Row) -> tuple[float, ...]:
    """Studies cut pauses at different lengths, so those that start alike count as the same."""
    return (row.scope.idle_seconds or ())[:1]


def _study_count(rows: Sequence[Row]) -> int:
    return len({row.study for row in rows})
