"""Reads the saved comparisons of a pool, and refuses by name those that cannot stand for a developer."""

from calendar import monthrange
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from pydantic import ValidationError

from refdist.base.clock import month_of
from refdist.base.problems import Problem, Refused, quote
from refdist.base.system_text import as_typed
from refdist.format.comparison import Comparison
from refdist.format.loader import read_bytes
from refdist.format.models import MAX_AMOUNT
from refdist.format.syntax import Unreadable, parse_object
from refdist.library import Library
from refdist.library.pooling import Member

SAVE_IT = "Save it with `refdist compare --json`, or download the JSON on the compare page."


def read_members(paths: Sequence[Path], month: date | None, library: Library, now: datetime) -> list[Member]:
    """`month` stands in for a missing period. Raises `Refused` with every file that is unfit."""
    members: list[Member] = []
    problems: list[Problem] = []
    for path in paths:
        file = as_typed(str(path))
        try:
            saved = _read(read_bytes(path))
            _check_figures(saved, library)
            first, last = _period(saved, month, now)
            if twin := next((one for one in members if _is_same(one.saved, saved)), None):
                raise Unreadable(
                    f"It repeats the figures of {twin.file}.", "Give one file for each developer."
                )
            members.append(Member(file=file, saved=saved, first=first, last=last))
        except Unreadable as error:
            problems.append(error.fault.within(file))
        except Refused as refusal:
            problems += refusal.problems
    if problems:
        raise Refused(problems)
    return members


def _read(content: bytes) -> Comparison:
    try:
        tree = parse_object(content)
    except Unreadable as error:
        raise Unreadable(error.fault.reason, SAVE_IT, error.fault.place) from None
    if tree.get("schema") != "refdist.comparison.v1":
        raise Unreadable("This is not a saved comparison.", SAVE_IT)
    figures = tree.get("figures")
    for metric, value in figures.items() if isinstance(figures, dict) else ():
        # The model would read true as 1.
        if isinstance(value, bool | str):
            raise Unreadable("This is not a number.", SAVE_IT, ("figures", metric), quote(value))
    try:
        return Comparison.model_validate(tree)
    except ValidationError as error:
        first = error.errors()[0]
        raise Unreadable(f"{first['msg']}.", SAVE_IT, first["loc"]) from None


def _check_figures(saved: Comparison, library: Library) -> None:
    if saved.example:
        raise Unreadable("This is the example, whose figures are made up.", "Leave it out.")
    if not saved.figures:
        raise Unreadable("It holds no figures.", "Leave it out.")
    for metric, value in saved.figures.items():
        is_share = metric in library.metrics and library.metrics[metric].unit == "share"
        if not 0 <= value <= (1 if is_share else MAX_AMOUNT):
            raise Unreadable("The metric cannot have this value.", SAVE_IT, ("figures", metric), quote(value))


def _period(saved: Comparison, month: date | None, now: datetime) -> tuple[date, date]:
    if not saved.period:
        if not month:
            raise Unreadable("It has no period.", "Say which month it covers with --month YYYY-MM.")
        return month, _end_of_month(month)
    first, last = saved.period.first, saved.period.last
    if first > last or last.isoformat()[:7] > month_of(now):
        reason = f"{first} to {last} is out of order, or ends after this month."
        raise Unreadable(reason, SAVE_IT, ("period",))
    # Two who saved the same month overlap, even if they worked on different days of it.
    chosen = saved.filters
    with suppress(ValueError):
        if chosen and chosen.first:
            first = min(first, max(date.fromisoformat(chosen.first), first.replace(day=1)))
        if chosen and chosen.last:
            last = max(last, min(date.fromisoformat(chosen.last), _end_of_month(last)))
    return first, last


def _end_of_month(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def _is_same(one: Comparison, other: Comparison) -> bool:
    """By content, since a copy may be renamed, indented otherwise, or saved again on another site."""
    return (one.figures, one.totals, one.period) == (other.figures, other.totals, other.period)
