"""Days and months as people write them, in the forms that no two countries read differently."""

import calendar
import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime
from functools import cache

LANGUAGES = ("en", "de", "de_AT", "fr", "es", "es_PE", "it", "nl")
# For strptime, once a month's name has become its number after an M.
DAY_FORMS = ("%Y %m %d", "%Y M%m %d", "%d M%m %Y", "M%m %d %Y")
MONTH_FORMS = ("%Y %m", "%m %Y", "%Y M%m", "M%m %Y")
ORDINAL_ENDING = re.compile(r"(?<=\d)(st|nd|rd|th)\b")


def read_span(written: str) -> tuple[date, date] | None:
    """The first and the last day of that day or month."""
    plain, has_ordinal = ORDINAL_ENDING.subn("", _folded(written))
    text = " ".join(map(_numbered, re.split(r"[\s,./_–-]+", plain))).strip()
    for form in DAY_FORMS if has_ordinal else DAY_FORMS + MONTH_FORMS:
        with suppress(ValueError):
            day = datetime.strptime(text, form).date()
            return (day, day) if form in DAY_FORMS else month_around(day)
    return None


def month_around(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _numbered(word: str) -> str:
    """A month's name, or its start, becomes M and its number. Other words become ?, which fits no form."""
    if len(word) < 3 or not word.isalpha():
        return word if word.isdecimal() or not word else "?"
    months = {number for name, number in _month_names().items() if name.startswith(word)}
    return f"M{months.pop()}" if len(months) == 1 else "?"


def _folded(text: str) -> str:
    return "".join(
        each for each in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(each)
    )


@cache
def _month_names() -> dict[str, int]:
    from babel.dates import get_month_names  # Late: few runs meet a month's name.

    tables = [get_month_names(width, locale=each) for each in LANGUAGES for width in ("wide", "abbreviated")]
    # German Excel has an abbreviation of its own for March.
    return {"mrz": 3} | {_folded(name): number for table in tables for number, name in table.items()}
