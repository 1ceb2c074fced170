"""A team's baseline: statistics over its developers' own figures, and nothing else of their files."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil, floor
from typing import Any

from refdist.base.problems import Problem, RefdistError, quote
from refdist.format.comparison import Comparison, Details
from refdist.format.models import SCHEMA, Document, Metric, citation_key
from refdist.library import Library
from refdist.library.numerals import counted
from refdist.library.ranking import default_statistic

SOURCE = "refdist pool"
FEWEST = 3
# Each percentile, and how many developers it takes.
NEEDED_FOR = {10: 10, 25: 5, 75: 5, 90: 10}
SMALL_TEAM = "The median or a percentile of a small team can be one member's own figure."
ANY_PAUSE = "It covers pauses of any length."
STATISTICS = {"pooled": "one total divided by another", "mean": "a mean", "median": "a median"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Member:
    """One developer's saved comparison, and the first and last day that it covers."""

    file: str
    saved: Comparison
    first: date
    last: date

    def statistic(self, metric: str) -> str | None:
        stated = self.saved.details.get(metric, Details()).statistic
        return stated if stated in STATISTICS else None

    def warning(self, reason: str, remedy: str) -> Problem:
        return Problem(file=self.file, reason=reason, remedy=remedy)


@dataclass(frozen=True)
class Pool:
    document: dict[str, Any]
    warnings: list[Problem]
    too_few: list[str]
    """The metrics that some developers gave, but not enough."""


def pool(members: Sequence[Member], population: str, citation: str | None, library: Library) -> Pool:
    """The order of the members changes nothing in the document."""
    if len(members) < FEWEST:
        raise RefdistError(f"A pool needs {FEWEST} developers, one file each. This has {len(members)}.")
    first, last = (
        day.isoformat()[:7] for day in (min(one.first for one in members), max(one.last for one in members))
    )
    months = last if first == last else f"{first} to {last}"
    agent = _common_agent(members)
    shared = {
        "citation": f"Team pool {months}" if citation is None else citation,
        **({"measuredFrom": first} if first != last else {}),
        "measuredAt": last,
        **({"scope": {"agent": agent}} if agent else {}),
        "opened": "the developers' saved comparisons",
    }
    references, too_few = [], []
    unlike: dict[Member, list[str]] = defaultdict(list)
    for metric in library.metrics.values():
        givers = [member for member in members if metric.id in member.saved.figures]
        statistic = _usual_statistic(givers, metric)
        values, estimates = [], 0
        for member in givers:
            if member.statistic(metric.id) in (statistic, None):
                values.append(member.saved.figures[metric.id])
                estimates += member.saved.details.get(metric.id, Details()).estimate is not None
            else:
                unlike[member].append(metric.id)
        if len(values) >= FEWEST:
            whose = f"{population}, {counted(len(values), 'developer')}"
            whose += ", with estimated figures" if estimates else ""
            about = {"metric": metric.id, "unit": metric.unit, "population": whose}
            note = _note(metric, statistic, estimates, library)
            references.append(about | _statistics(values) | shared | {"note": note})
        elif givers:
            too_few.append(metric.id)
    if not references:
        raise RefdistError(
            f"No metric has like figures from {FEWEST} developers, so there is nothing to pool."
        )

    warnings = [*_apart(members), *_narrowed(members, agent), *_left_out(members, unlike, library)]
    document = {"schema": SCHEMA, "version": months, "source": SOURCE, "references": references}
    return Pool(document, warnings, too_few)


def with_earlier_pools(new: Document, stored: Document) -> Document | None:
    """If both are pools, the new one followed by the stored one's other citations, if it has any."""
    cited = {citation_key(reference.citation) for reference in new.references}
    kept = tuple(each for each in stored.references if citation_key(each.citation) not in cited)
    if kept and new.source == stored.source == SOURCE:
        return new.model_copy(update={"references": new.references + kept})
    return None


def citation_of_both_pools(one: Document, other: Document) -> str | None:
    """If both are pools, a citation that they share."""
    if not one.source == other.source == SOURCE:
        return None
    cited = {citation_key(reference.citation) for reference in other.references}
    return next((each.citation for each in one.references if citation_key(each.citation) in cited), None)


def beyond(month: date, members: Sequence[Member]) -> Iterator[Problem]:
    """A month that is given for files without a period looks like a filter, and is none."""
    for member in members:
        if not member.first.replace(day=1) == member.last.replace(day=1) == month:
            reason = f"It covers {member.first} to {member.last}, which --month does not narrow."
            yield member.warning(reason, "It is pooled whole; `refdist compare --month` saves one month.")


def _statistics(values: list[float]) -> dict[str, Any]:
    """Linear between ranks, as web/core/statistics.js takes a reader's percentiles."""
    ordered = sorted(values)
    percentiles = {
        f"p{rank}": _percentile(ordered, rank) for rank, needed in NEEDED_FOR.items() if len(values) >= needed
    }
    value = _percentile(ordered, 50)
    return {"value": value, "statistic": "median", "over": "developer", **percentiles, "n": len(values)}


def _percentile(ordered: list[float], rank: int) -> float:
    # statistics.quantiles rounds otherwise, and could leave a member just outside their own figure.
    position = (len(ordered) - 1) * rank / 100
    below = ordered[floor(position)]
    return below + (ordered[ceil(position)] - below) * (position % 1)


def _usual_statistic(givers: Sequence[Member], metric: Metric) -> str | None:
    """That of most developers; in a tie, the one that logs give."""
    counts = Counter(filter(None, (member.statistic(metric.id) for member in givers)))
    return max(
        sorted(counts), key=lambda each: (counts[each], each == default_statistic(metric)), default=None
    )


def _note(metric: Metric, statistic: str | None, estimates: int, library: Library) -> str:
    published = [row for row in library.rows_for(metric.id) if not row.reference.over]
    notes = (
        statistic and f"A developer's figure is {STATISTICS[statistic]}.",
        f"For {counted(estimates, 'developer')} it is an estimate from logs." if estimates else None,
        ANY_PAUSE if published and all(row.pause for row in published) else None,
        SMALL_TEAM,
    )
    return " ".join(filter(None, notes))


def _common_agent(members: Sequence[Member]) -> str | None:
    """The agent that every file was filtered to."""
    agents = {member.saved.filters.agent if member.saved.filters else None for member in members}
    return agents.pop() if len(agents) == 1 else None


def _apart(members: Sequence[Member]) -> Iterator[Problem]:
    """Names each file that misses the day that most of them cover."""

    def covering(day: date) -> list[Member]:
        return [member for member in members if member.first <= day <= member.last]

    most = max(map(covering, sorted({member.first for member in members}, reverse=True)), key=len)
    for member in members:
        if member not in most:
            other = next(one for one in most if one.last < member.first or member.last < one.first)
            reason = (
                f"Its period, {member.first} to {member.last}, does not overlap "
                f"that of {other.file}, {other.first} to {other.last}."
            )
            yield member.warning(
                reason, "It is pooled all the same; `refdist compare --month` saves one month."
            )


def _narrowed(members: Sequence[Member], common_agent: str | None) -> Iterator[Problem]:
    for member in members:
        if not (filters := member.saved.filters):
            continue
        if chosen := [quote(each) for each in (not common_agent and filters.agent, filters.model) if each]:
            reason = f"It is filtered to {' and '.join(chosen)}, which the document does not say."
            yield member.warning(reason, "Save it without the filter, or say so in --population.")


def _left_out(
    members: Sequence[Member], unlike: dict[Member, list[str]], library: Library
) -> Iterator[Problem]:
    for member in members:
        if metrics := unlike.get(member):
            reason = f"It is left out of {', '.join(metrics)}, where the others have another statistic."
            yield member.warning(reason, "Have everyone save from the same kind of input, such as logs.")
        if unknown := sorted(member.saved.figures.keys() - library.metrics.keys()):
            reason = f"No set here has the metrics {quote(unknown)}, so they are left out."
            yield member.warning(reason, "Pool in the folder whose sets describe them.")
