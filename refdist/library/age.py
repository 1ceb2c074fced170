"""How old a figure is, in words. web/core/age.js brings the same words up to date."""

from datetime import datetime

from refdist.base.clock import month_of
from refdist.library.numerals import counted

# Spelled out, because strftime would follow the builder's locale.
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def spell_month(month: str) -> str:
    return f"{MONTH_NAMES[int(month[5:]) - 1]} {month[:4]}"


def spell_period(first: str | None, last: str) -> str:
    return spell_month(last) if first in (None, last) else f"{spell_month(str(first))} to {spell_month(last)}"


def months_since(month: str, now: datetime) -> int:
    current = month_of(now)
    return max(0, (int(current[:4]) - int(month[:4])) * 12 + int(current[5:]) - int(month[5:]))


def spell_age(months: int) -> str:
    return f"{counted(months, 'month')} ago" if months else "this month"


def applicability_note(months: int, threshold: int) -> str:
    note = "It describes this population at that time."
    if months < threshold:
        return note
    return f"{note} Harnesses have changed since, so the comparison is weaker, and nobody knows by how much."
