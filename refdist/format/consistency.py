"""Refusals that relate one field to another.

They read the JSON tree, not the models, so that one bad field does not hide the other problems.
A field of the wrong type is passed over here: the models report it.
"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from refdist.base.problems import Fault, Place, quote, spell_place
from refdist.format.evidence import evidence_faults
from refdist.format.models import MONTH_PATTERN, PERCENTILES, PROMPT_PARTS, RANGES, RANK_PATTERN, citation_key

Entry = dict[str, Any]

ASCENDING_KEYS = ("min", *(f"p{rank}" for rank in PERCENTILES), "max")
NUMBER_KEYS = ("value", "mean", *ASCENDING_KEYS)
IDENTITIES = {
    "references": ("metric", "citation"),
    "metrics": ("id",),
    "publications": ("citation",),
    "mappings": ("citation", "tool"),
}
# A table of quantiles may round a named percentile to five significant digits.
QUANTILE_TOLERANCE = 1e-4
CHECK_SOURCE = "Check the numbers against the publication."


def inconsistencies(document: Entry, this_month: str) -> Iterator[Fault]:
    for place, reference in _entries(document, "references"):
        yield from _valueless(place, reference)
        yield from _repeated_ids(place, reference)
        for inner, own in [(place, reference), *_entries(reference, "breakdown", place)]:
            inherited = reference | {key: value for key, value in own.items() if value is not None}
            yield from _shares_above_one(inner, own, reference.get("unit"))
            statistic = inherited.get("statistic") or ("median" if inherited.get("over") else None)
            yield from _disorder(inner, own, statistic)
            yield from _unfit_quantiles(inner, own, statistic)
            yield from _two_medians(inner, own, statistic)
            yield from _means_out_of_range(inner, own, statistic)
            yield from _unfit_for_developers(inner, own, inherited, reference)
            yield from _impossible_dates(inner, own, inherited, this_month)
            yield from _backward_ranges(inner, own)
            yield from evidence_faults(inner, own, reference.get("unit"))
    for place, publication in _entries(document, "publications"):
        if isinstance(measured := publication.get("measured"), dict):
            for key in ("agents", "models"):
                for inner, part in _entries(measured, key, (*place, "measured")):
                    yield from _shares_above_one(inner, part, "share")
    for place, mapping in _entries(document, "mappings"):
        yield from _unfit_labels(place, mapping)
    yield from _repeats(document)
    yield from metric_clashes(_metric_mentions(document))


def metric_clashes(mentions: Iterator[tuple[Place, str, str, str]]) -> Iterator[Fault]:
    """Takes (place, the place as others should name it, id, unit) for each mention of a metric."""
    first: dict[str, tuple[str, str, str]] = {}
    for place, where, metric, unit in mentions:
        there, known_id, known_unit = first.setdefault(metric.casefold(), (where, metric, unit))
        if metric != known_id:
            reason = f"The id differs only in letter case from {quote(known_id)} in {there}."
            yield Fault(place, reason, "Use one spelling.", quote(metric))
        elif unit != known_unit:
            reason = f"{quote(metric)} has the unit {quote(known_unit)} in {there}."
            yield Fault((*place, "unit"), reason, "Convert the figure, or use another metric.", quote(unit))


def _entries(parent: Entry, key: str, place: Place = ()) -> Iterator[tuple[Place, Entry]]:
    items = parent.get(key)
    for index, item in enumerate(items if isinstance(items, tuple) else ()):
        if isinstance(item, dict):
            yield (*place, key, index), item


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _month(entry: Entry, key: str) -> str:
    value = entry.get(key)
    return value if isinstance(value, str) and re.fullmatch(MONTH_PATTERN, value) else ""


def _valueless(place: Place, reference: Entry) -> Iterator[Fault]:
    if reference.get("value") is not None:
        return
    if not reference.get("breakdown"):
        yield Fault((*place, "value"), "This is missing.", "Give the published value, or a breakdown.")
    elif any(reference.get(key) is not None for key in (*NUMBER_KEYS, "n", "quantiles")):
        reason = "This is missing, so the mean or percentiles beside it would never be shown."
        yield Fault((*place, "value"), reason, "Give the value, or move them into a breakdown.")


def _shares_above_one(place: Place, own: Entry, unit: object) -> Iterator[Fault]:
    numbers: dict[Place, Any] = {(key,): own.get(key) for key in (*NUMBER_KEYS, "share")}
    numbers |= {("quantiles", rank): value for rank, value in _quantiles(own).items()}
    for steps, number in numbers.items():
        if unit == "share" and _is_number(number) and number > 1:
            remedy = "Write a percentage as a fraction: 0.91 for 91%."
            yield Fault((*place, *steps), "A share lies between 0 and 1.", remedy, quote(number))


def _quantiles(own: Entry) -> dict[str, float]:
    given = own.get("quantiles")
    pairs = given.items() if isinstance(given, dict) else ()
    return {rank: value for rank, value in pairs if re.fullmatch(RANK_PATTERN, rank) and _is_number(value)}


def _unfit_quantiles(place: Place, own: Entry, statistic: object) -> Iterator[Fault]:
    keys: dict[float, str] = {0: "min", **{rank: f"p{rank}" for rank in PERCENTILES}, 100: "max"}
    if statistic == "median":
        keys[50] = "value"
    named = {rank: key for rank, key in keys.items() if _is_number(own.get(key))}
    points: dict[float, tuple[Place, float]] = {rank: ((key,), own[key]) for rank, key in named.items()}
    for spelled, value in _quantiles(own).items():
        steps, stated = points.setdefault(float(spelled), (("quantiles", spelled), value))
        if not math.isclose(value, stated, rel_tol=QUANTILE_TOLERANCE):
            reason = f"The quantile must agree with {steps[0]}: {stated}."
            yield Fault((*place, "quantiles", spelled), reason, CHECK_SOURCE, quote(value))
    for lower, upper in pairwise(sorted(points)):
        (below, low), (above, high) = points[lower], points[upper]
        # Two named percentiles out of order are `_disorder`'s to report.
        if low > high and not (lower in named and upper in named):
            reason = f"The quantiles must rise: {' '.join(map(str, below))} is {low}, above this."
            yield Fault((*place, *above), reason, CHECK_SOURCE, quote(high))


def _disorder(place: Place, own: Entry, statistic: object) -> Iterator[Fault]:
    keys = ("value" if key == "p50" and statistic == "median" else key for key in ASCENDING_KEYS)
    given = [key for key in keys if _is_number(own.get(key))]
    for lower, upper in pairwise(given):
        if own[lower] > own[upper]:
            cause = "The median lies outside the percentiles" if "value" in (lower, upper) else None
            reason = f"{cause or 'The percentiles are out of order'}: {lower} is {own[lower]}, above {upper}."
            yield Fault((*place, upper), reason, CHECK_SOURCE, quote(own[upper]))


def _two_medians(place: Place, own: Entry, statistic: object) -> Iterator[Fault]:
    value, p50 = own.get("value"), own.get("p50")
    if statistic == "median" and _is_number(value) and _is_number(p50) and value != p50:
        reason = f"The value is a median, so p50 must agree with it: {value}."
        yield Fault((*place, "p50"), reason, CHECK_SOURCE, quote(p50))


def _means_out_of_range(place: Place, own: Entry, statistic: object) -> Iterator[Fault]:
    numbers = {key: own[key] for key in ("value", "mean", "min", "max") if _is_number(own.get(key))}
    for key in ("value", "mean") if statistic == "mean" else ("mean",):
        if key in numbers and not numbers.get("min", -math.inf) <= numbers[key] <= numbers.get(
            "max", math.inf
        ):
            yield Fault((*place, key), "A mean lies between min and max.", CHECK_SOURCE, quote(own[key]))


def _unfit_for_developers(place: Place, own: Entry, inherited: Entry, parent: Entry) -> Iterator[Fault]:
    if inherited.get("over") != "developer" or own.get("value") is None:
        return
    if inherited.get("statistic") == "pooled":
        reason = "One total divided by another does not range over developers."
        yield Fault((*place, "statistic"), reason, 'Give their median, or leave "over" out.', quote("pooled"))
    scopes = (scope for scope in (parent.get("scope"), own.get("scope")) if isinstance(scope, dict))
    if rules := [key for scope in scopes for key, rule in scope.items() if rule and key != "agent"]:
        reason = "A figure over developers stands beside the reader's default one, which no rule recounts."
        yield Fault((*place, "scope"), reason, 'Keep only "agent", or leave "over" out.', quote(rules))


def _repeated_ids(place: Place, reference: Entry) -> Iterator[Fault]:
    first: dict[str, Place] = {}
    for inner, part in _entries(reference, "breakdown", place):
        if isinstance(part.get("id"), str) and (earlier := first.setdefault(part["id"], inner)) != inner:
            reason = f"{spell_place(earlier)} has the same id."
            yield Fault((*inner, "id"), reason, "Give each its own.", quote(part["id"]))


def _impossible_dates(place: Place, own: Entry, inherited: Entry, this_month: str) -> Iterator[Fault]:
    if _month(own, "measuredAt") > this_month:
        reason = f"The month is in the future; it is now {this_month} (UTC)."
        remedy = "Give the last month of collection, or correct the clock."
        yield Fault((*place, "measuredAt"), reason, remedy, quote(own["measuredAt"]))
    first, last = _month(inherited, "measuredFrom"), _month(inherited, "measuredAt")
    if last and first > last and (own.get("measuredFrom") or own.get("measuredAt")):
        remedy = "measuredFrom is the first month of collection, measuredAt the last."
        yield Fault((*place, "measuredAt"), f"This is before measuredFrom, {first}.", remedy, quote(last))


def _backward_ranges(place: Place, own: Entry) -> Iterator[Fault]:
    scope = own.get("scope")
    for key, name in RANGES.items():
        match scope.get(key) if isinstance(scope, dict) else None:
            case (start, end) if _is_number(start) and _is_number(end) and start >= end:
                reason = f"The {name} must end after it starts."
                yield Fault((*place, "scope", key), reason, "Write [from, to].", quote([start, end]))


def _unfit_labels(place: Place, mapping: Entry) -> Iterator[Fault]:
    lists: dict[Place, object] = {}
    for key in ("buckets", "undecided"):
        if isinstance(groups := mapping.get(key), dict):
            lists |= {(key, metric): labels for metric, labels in groups.items()}
    lists["outside",] = mapping.get("outside")
    is_of_logs = mapping.get("tool") == "agent-logs"
    seen: set[str] = set()
    for steps, labels in lists.items():
        for label in labels if isinstance(labels, tuple) else ():
            if is_of_logs and label not in PROMPT_PARTS:
                remedy = f"Use one of: {', '.join(PROMPT_PARTS)}."
                yield Fault((*place, *steps), "Logs have no such part of a prompt.", remedy, quote(label))
            elif str(label).casefold() in seen:
                reason = "This is mapped twice, so its tokens would count twice."
                yield Fault((*place, *steps), reason, "Name it once.", quote(label))
            seen.add(str(label).casefold())
    for key in ("undecided", "rest"):
        if is_of_logs and mapping.get(key):
            yield Fault((*place, key), "Only a context report has this.", 'Name each part in "buckets".')


def _repeats(document: Entry) -> Iterator[Fault]:
    for section, keys in IDENTITIES.items():
        first: dict[tuple[str, ...], Place] = {}
        for place, entry in _entries(document, section):
            if not all(isinstance(entry.get(key), str) for key in keys):
                continue
            identity = tuple(citation_key(entry[key]) if key == "citation" else entry[key] for key in keys)
            if (earlier := first.setdefault(identity, place)) != place:
                reason = f"This is a duplicate: {spell_place(earlier)} has the same {' and '.join(keys)}."
                remedy = "Keep one; further figures of one publication go in its breakdown."
                shown = quote([entry[key] for key in keys])
                yield Fault(place, reason, remedy if section == "references" else "Keep one.", shown)


def _metric_mentions(document: Entry) -> Iterator[tuple[Place, str, str, str]]:
    for section, key in (("metrics", "id"), ("references", "metric")):
        for place, entry in _entries(document, section):
            if isinstance(entry.get(key), str) and isinstance(entry.get("unit"), str):
                yield place, spell_place(place), entry[key], entry["unit"]
