"""Days and months as people write them. A form that countries read differently is refused."""

import calendar
import re
from datetime import date, timedelta

from refdist.base.problems import RefdistError, quote

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
YEAR, NUMBER, NAME = r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<name>[a-z]{3,})"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
FORMS = (
    f"{YEAR} {NUMBER}(?: {DAY})?",
    rf"{YEAR}(?P<month>\d\d)(?P<day>\d\d)?",
    f"{NUMBER} {YEAR}",
    f"{YEAR} {NAME}(?: {DAY})?",
    f"(?:{DAY} )?{NAME}(?: {YEAR})?",
    f"{NAME} {DAY} {YEAR}",
)


def span_of(written: str, today: date) -> tuple[date, date]:
    """The first and the last day of that day or month. Without a year, it is the latest that has begun."""
    text = re.sub(r"[\s,./_–-]+", " ", written.lower()).strip()
    if text in ("today", "yesterday"):
        day = today - timedelta(days=text == "yesterday")
        return day, day
    if text in ("this", "this month"):
        return _month_around(today)
    if text in ("last", "last month"):
        return _month_around(today.replace(day=1) - timedelta(days=1))
    for form in FORMS:
        if match := re.fullmatch(form, text):
            try:
                day = _first_day(match.groupdict(), today)
            except ValueError:
                break
            return (day, day) if match.groupdict().get("day") else _month_around(day)
    raise RefdistError(
        f"{quote(written)} is not a date that can be read in only one way. "
        "Write a day like 2026-11-03 or 3 Nov 2026, or a month like 2026-11, November or last."
    )


def _first_day(parts: dict[str, str | None], today: date) -> date:
    if name := parts.get("name"):
        (month,) = (number for number, each in enumerate(MONTHS, 1) if each.startswith(name))
    else:
        month = int(parts["month"] or 0)
    day = int(parts.get("day") or 1)
    year = int(parts["year"] or today.year - ((month, day) > (today.month, today.day)))
    return date(year, month, day)


def _month_around(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
