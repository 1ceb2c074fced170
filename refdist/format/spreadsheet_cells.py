"""Reads one cell as a spreadsheet saves it, or says why it cannot be read for certain."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import TypeVar

from refdist.base.dates import read_span

T = TypeVar("T")

PROTECTED = re.compile(r"^'(?=\s*[-=+@＝＋－＠])")
FORMULA_ERROR = re.compile(r"#(NAME\?|(REF|VALUE|DIV/0|NUM|WERT|BEZUG)!|#+)|Err:\d+")
NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none"}
TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "waar"), True),
    **dict.fromkeys(("false", "no", "n", "0", "falsch", "faux", "falso", "onwaar"), False),
}

NUMBER = re.compile(r"(\$?) ?(-?[0-9.,][0-9.,' ’]{0,40}?)(?:[eE]([-+]?[0-9]{1,3}))? ?([%$]?)")
UNIT_OF_SIGN = {"%": "share", "$": "usd"}
DIGITS_BY_MARK = {
    mark: re.compile(rf"-?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}' ’][0-9]{{3}})+)(?:[{mark}][0-9]+)?(?<!-)")
    for mark, group in (".,", ",.")
}

TIME_OF_DAY = re.compile(r"[T ]\d\d?:\d\d.*")
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
SHORT_YEAR = re.compile(r"(?<=[^\W\d])[-. ]+(\d\d)$")
DAY_ZERO = date(1899, 12, 30)
WRITE_A_MONTH = "Format the column as text, and write it like 2026-05."
WRITE_A_DAY = "Format the column as text, and write it like 2026-09-30."


class BadCell(Exception):
    """Takes the reason and the remedy."""


def read_text(cell: str) -> str:
    if FORMULA_ERROR.fullmatch(cell):
        raise BadCell("The spreadsheet saved an error in place of the text.", "Type it again, as text.")
    return PROTECTED.sub("", cell).strip()


def read_truth(cell: str) -> bool:
    if cell.casefold() not in TRUTHS:
        raise BadCell("This is neither true nor false.", "Write TRUE or FALSE, or leave the cell empty.")
    return TRUTHS[cell.casefold()]


def decimal_mark(cells: Sequence[str], separator: str) -> str | None:
    """The mark of every number that can be read one way only; in a file with commas, else, the point."""
    found = (NUMBER.fullmatch(_plain(cell)) for cell in cells)
    readings = [_readings(each[2]) for each in found if each]
    marks = {mark for each in readings if len(each) == 1 for mark in each}
    if not marks and separator == "," and not any("," in cell for cell in cells):
        return "."
    return _only(marks)


def read_number(cell: str, unit: str | None, mark: str | None) -> int | float:
    found = NUMBER.fullmatch(_plain(cell))
    if not found or not (readings := _readings(found[2])):
        raise BadCell("This is not a number.", "Write digits alone, in the row's unit.")
    sign, exponent = found[1] + found[4], int(found[3] or 0)
    if sign and UNIT_OF_SIGN.get(sign) != unit:
        raise BadCell(f"{sign} does not go with this unit or column.", "Write digits alone.")
    if exponent > len(found[2].replace(",", ".").partition(".")[2]):
        raise BadCell("The spreadsheet may have dropped digits.", "Format the column as a plain number.")
    number = _only(set(readings.values()))
    if number is None:
        if not mark:
            small, large = sorted(readings.values())
            remedy = f"Write {large} without a separator, or {found[2]}0 for the smaller number."
            raise BadCell(f"This may be {small} or {large}.", remedy)
        number = readings[mark]
    number = number.scaleb(exponent - 2 * (sign == "%"))
    return int(number) if number == number.to_integral_value() else float(number)


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What the sheet's dates say of 05/01/2026, if they agree."""
    found = (YEAR_LAST.fullmatch(TIME_OF_DAY.sub("", cell)) for cell in cells)
    pairs = {(int(each[1]), int(each[3])) for each in found if each}
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    if not orders and len(pairs) > 2:
        # A spreadsheet turns each month into its first day.
        orders = {side == 0 for side in (0, 1) if all(pair[side] == 1 for pair in pairs)}
    return _only(orders)


def read_month(cell: str, day_first: bool | None) -> str:
    if re.fullmatch("[45][0-9]{4}", cell) and (day := DAY_ZERO + timedelta(int(cell))).day == 1:
        return f"{day:%Y-%m}"
    return _date(cell, day_first, WRITE_A_MONTH)[:7]


def read_moment(cell: str, day_first: bool | None) -> str:
    return cell if re.match(r"\d{4}-\d\d-\d\d", cell) else _date(cell, day_first, WRITE_A_DAY)


def _only(candidates: set[T]) -> T | None:
    return next(iter(candidates)) if len(candidates) == 1 else None


def _plain(cell: str) -> str:
    return " ".join(cell.removeprefix("'").split())


def _readings(digits: str) -> dict[str, Decimal]:
    """The number under each decimal mark that makes sense of it."""
    marks = (mark for mark, pattern in DIGITS_BY_MARK.items() if pattern.fullmatch(digits))
    return {mark: Decimal(re.sub(f"[^-0-9{mark}]", "", digits).replace(mark, ".")) for mark in marks}


def _date(cell: str, day_first: bool | None, remedy: str) -> str:
    """YYYY-MM-DD, or YYYY-MM where the cell names no day."""
    text = TIME_OF_DAY.sub("", _plain(cell)).casefold()
    if found := YEAR_LAST.fullmatch(text):
        first, second = int(found[1]), int(found[3])
        if found[2] == "." or first == second or max(first, second) > 12:
            day_first = second <= 12
        if day_first is None:
            raise BadCell(f"The month may be {first} or {second}.", remedy)
        month, day = (second, first) if day_first else (first, second)
        text = f"{found[4] if len(found[4]) == 4 else '20' + found[4]}-{month}-{day}"
    # A spreadsheet writes May 2026 as May-26.
    span = read_span(text) or read_span(SHORT_YEAR.sub(r" 20\1", text))
    if not span:
        raise BadCell("This is not a date that refdist can read.", remedy)
    return span[0].isoformat()[: 10 if span[0] == span[1] else 7]
