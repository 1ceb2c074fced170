"""What is probably a slip in an added set, but no reason to refuse it."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any

from refdist.base.problems import Fault, Place, Problem, quote
from refdist.format.loader import MAX_PROBLEMS
from refdist.format.models import Metric, Reference, citation_key
from refdist.library.merging import Held, Merged
from refdist.library.rows import Row, part_slug

# From 0 to 1. A letter or two apart is close; "PerTurn" and "PerCall" are not.
CLOSE = 0.88
# Each id is set against each of these, so their number is bounded.
MAX_OWN_METRICS_COMPARED = 100
MAX_NAMED = 10


def warnings_of(merged: Merged, metrics: dict[str, Metric], rows: tuple[Row, ...]) -> tuple[Problem, ...]:
    added: dict[Held[Reference], list[Row]] = defaultdict(list)
    for row in rows:
        if not row.set.built_in:
            added[row.held].append(row)
    found = chain(
        *(_removals(held, own[0]) for held, own in added.items()),
        _lookalike_metrics(merged),
        _unknown_names(merged, metrics),
        *(_unsteady_addresses(held, own) for held, own in added.items()),
        *(_uncheckable(row) for own in added.values() for row in own if not row.reference.over),
    )
    warnings = list(islice(found, MAX_PROBLEMS + 1))
    if len(warnings) > MAX_PROBLEMS:
        more = Fault((), "There are more warnings.", "Mend these and check again.")
        warnings[-1] = more.within(warnings[-1].file)
    return tuple(warnings)


def _warn(held: Held[Any], place: Place, reason: str, remedy: str, value: str = "") -> Problem:
    return Fault((*held.place, *place), reason, remedy, value).within(held.set.file)


def _removals(held: Held[Reference], first: Row) -> Iterator[Problem]:
    if first.removed:
        names = "; ".join(
            f"{row.shown} across {row.reference.population} ({row.id})" for row in first.removed
        )
        reason = f"This replaces the built-in reference, and so removes: {names}."
        yield _warn(held, (), reason, "To keep them, copy them into it, or use a citation of your own.")


def _lookalike_metrics(merged: Merged) -> Iterator[Problem]:
    built_in = {each.id for one in merged.sets if one.built_in for each in one.document.metrics}
    described = {held.entry.id: held for held in merged.metrics.values() if held.entry.id not in built_in}
    mentions: dict[str, tuple[Held[Any], str]] = {metric: (held, "id") for metric, held in described.items()}
    for reference in merged.references.values():
        if reference.entry.metric not in built_in and not reference.set.built_in:
            mentions.setdefault(reference.entry.metric, (reference, "metric"))
    known = {metric.casefold(): metric for metric in built_in}
    with_own = known | {metric.casefold(): metric for metric in islice(described, MAX_OWN_METRICS_COMPARED)}
    for metric, (held, key) in mentions.items():
        others = known if metric in described else with_own
        related = described[metric].entry.related if metric in described else ()
        for close in get_close_matches(metric.casefold(), others, n=1, cutoff=CLOSE):
            if others[close] not in related:
                reason = f"The id is close to {quote(others[close])}, but gets a page of its own."
                remedy = 'Correct it, or describe it under "metrics" with the other as "related".'
                yield _warn(held, (key,), reason, remedy, quote(metric))


def _unknown_names(merged: Merged, metrics: dict[str, Metric]) -> Iterator[Problem]:
    cited = {key[-1] for key in (*merged.references, *merged.publications)}
    named: list[tuple[Held[Any], str, str]] = [
        (held, "related", metric) for held in merged.metrics.values() for metric in held.entry.related
    ]
    for held in merged.mappings.values():
        mapping = held.entry
        if not held.set.built_in and citation_key(mapping.citation) not in cited:
            reason = "No reference or publication has this citation, so the mapping is never used."
            yield _warn(held, ("citation",), reason, "Spell it as they do.", quote(mapping.citation))
        named += [(held, "buckets", metric) for metric in mapping.buckets]
        named += [(held, "undecided", metric) for metric in mapping.undecided or ()]
        named += [(held, "unlike", metric) for metric in mapping.unlike or ()]
        named += [(held, "rest", mapping.rest)] if mapping.rest else []
    for owner, key, metric in named:
        if not owner.set.built_in and metric not in metrics:
            remedy = 'Correct the id, or describe it under "metrics".'
            yield _warn(owner, (key,), "No set has this metric.", remedy, quote(metric))


def _unsteady_addresses(held: Held[Reference], rows: list[Row]) -> Iterator[Problem]:
    alike: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.breakdown_index is not None and not row.breakdown_id:
            alike[part_slug(held.entry.breakdown[row.breakdown_index])].append(row)
    for first, *others in alike.values():
        if others:
            ids = ", ".join(
                f'"{row.anchor.removeprefix(f"{row.source.slug}--")}"' for row in (first, *others[:MAX_NAMED])
            )
            reason = (
                f"Its address is worked out alike to that of breakdown[{first.breakdown_index}], "
                "so their links swap if their order changes."
            )
            remedy = f'Give each an "id". These, in order, keep today\'s links: {ids}.'
            yield _warn(held, _place(others[0]), reason, remedy)


def _uncheckable(row: Row) -> Iterator[Problem]:
    reference = row.reference
    aids = {
        "link": reference.verify_at or row.source.link,
        "locator": reference.locator,
        "asPrinted": reference.as_printed,
    }
    if missing := [name for name, given in aids.items() if not given]:
        reason = f"The figure is hard to check: it has no {', no '.join(missing)}."
        keys = ", ".join('"verifyAt"' if name == "link" else f'"{name}"' for name in missing)
        yield _warn(row.held, _place(row), reason, f"Add {keys}.")


def _place(row: Row) -> Place:
    return () if row.breakdown_index is None else ("breakdown", row.breakdown_index)
