"""From a CSV file's bytes to its rows of named cells."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from math import inf
from pathlib import PurePath

from refdist.base.problems import Fault, quote
from refdist.format.columns import COLUMNS
from refdist.format.syntax import (
    DECLARED_VERDICTS,
    MAX_BYTES,
    MAX_ENTRIES,
    NEVER_DECLARED,
    SPLIT_IT,
    Unreadable,
)

REQUIRED = ("metric", "value", "unit", "population", "citation", "measuredAt")
ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# By preference. The last is Excel's plain "CSV" in western languages.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BREAKS = re.compile(r"[\t\n\v\u2028\u2029]+")
SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 50
MAX_COLUMNS = 200
NOT_READ = "If it belongs on the site, name it as the site's CSV does."
REMOVE_VERDICT = "Remove the column; give published percentiles as p10, p90 and so on."
SAVE_AS_CSV = 'Save the sheet as "CSV UTF-8".'


def _fold(heading: str) -> str:
    """Without case and spacing. A mark between digits stays: p2.5 is not p25."""
    marked = re.sub(r"(?<=\d)[,_](?=\d)", ".", heading.casefold())
    return re.sub(r"(?!(?<=\d)\.\d)[\W_]", "", marked)


NAMES = {_fold(column): column for column in COLUMNS}


@dataclass(frozen=True)
class Table:
    separator: str
    letters: dict[str, str]
    """What the spreadsheet calls each column: A, B and so on."""
    rows: dict[int, dict[str, str]]
    """The filled cells, by the spreadsheet's row number."""
    faults: list[Fault]
    ignored: list[Fault]
    encoding_guessed: bool

    def place(self, number: int, column: str = "") -> str:
        if column in self.letters:
            return f"row {number}, column {self.letters[column]} ({column})"
        return f"row {number}, {column}" if column else f"row {number}"


def is_spreadsheet(content: bytes, name: str) -> bool:
    start = content[:65536].decode(json.detect_encoding(content), "replace")
    if re.match(r'\s*(<|\{|\[\s*[\[{"\]])', start):
        return False
    return PurePath(name).suffix.lower() in ENDINGS or _find_header(start) is not None


def read_table(content: bytes) -> Table:
    if len(content) > MAX_BYTES:
        raise Unreadable("The file is over 8 MiB.", SPLIT_IT)
    if content.startswith(WORKBOOKS):
        raise Unreadable("This is a workbook, not CSV.", SAVE_AS_CSV)
    text, guessed = _decode(content)
    if not (found := _find_header(text)):
        raise Unreadable("No row names the columns.", f"Start with a row of: {', '.join(REQUIRED)}.")
    separator, first_line = found
    lines = io.StringIO(text, newline=None)
    above = list(islice(lines, first_line))
    # Excel does not show this line as a row.
    header_row = first_line + 1 - sum(line.lower().startswith("sep=") for line in above)
    records = _records(lines, separator, header_row)
    _, headings = next(records)
    names = {at: NAMES[_fold(each)] for at, each in enumerate(headings) if _fold(each) in NAMES}
    _check_header(list(names.values()), header_row)
    declared = [
        Fault((f"column {_letter(at)}",), NEVER_DECLARED, REMOVE_VERDICT, quote(heading))
        for at, heading in enumerate(headings[:MAX_COLUMNS])
        if {_fold(heading), _fold(heading).removesuffix("s")} & DECLARED_VERDICTS
    ]
    foreign = {
        at: each for at, each in enumerate(headings[:MAX_COLUMNS]) if at not in names and _is_foreign(each)
    }
    ignored = [
        Fault((f"column {_letter(at)}",), "The column is unknown, and is not read.", NOT_READ, quote(heading))
        for at, heading in foreign.items()
    ]

    rows: dict[int, dict[str, str]] = {}
    strays: dict[int, Fault] = {}
    for number, cells in records:
        if not any(cells) or cells == headings:
            continue
        if len(rows) == MAX_ENTRIES:
            raise Unreadable(f"There are over {MAX_ENTRIES:,} rows.", SPLIT_IT)
        rows[number] = {names[at]: cell for at, cell in enumerate(cells) if cell and at in names}
        for at, cell in enumerate(cells):
            if (
                cell
                and at not in names
                and at not in foreign
                and at not in strays
                and len(strays) < len(COLUMNS)
            ):
                strays[at] = _stray(headings[at] if at < len(headings) else "", _letter(at), number, cell)
    if not rows:
        raise Unreadable("No figure follows the names of the columns.", "Add a row for each figure.")
    letters = {name: _letter(at) for at, name in names.items()}
    return Table(separator, letters, rows, [*declared, *strays.values()], ignored, guessed)


def _decode(content: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    from charset_normalizer import from_bytes  # Late: few files need it.

    # The library's ranking expects prose: on a sheet of figures it misreads "Zürich" or "5 €".
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None:
        raise Unreadable("The text is neither UTF-8, UTF-16 nor Windows-1252.", SAVE_AS_CSV)
    return str(match), match.encoding == "cp1252"


def _find_header(text: str) -> tuple[str, int] | None:
    """The separator, and how many lines stand above the names of the columns."""
    for at, line in enumerate(islice(io.StringIO(text, newline=None), HEADER_WITHIN_LINES)):
        for separator in SEPARATORS:
            if len({_fold(each) for each in line[:4096].split(separator)}.intersection(NAMES)) >= 3:
                return separator, at
    return None


def _records(lines: Iterator[str], separator: str, number: int) -> Iterator[tuple[int, list[str]]]:
    # Strict, or one unclosed quote would swallow the rows after it.
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            yield number, [BREAKS.sub(" ", cell).strip() for cell in cells]
            number += 1
    except csv.Error as error:
        remedy = "Look for an unpaired quotation mark, or a cut-off end."
        raise Unreadable(f"The row cannot be read ({error}).", remedy, (f"row {number}",)) from None


def _check_header(names: list[str], number: int) -> None:
    place = (f"row {number}",)
    if missing := [column for column in REQUIRED if column not in names]:
        raise Unreadable(f"No column is called {' or '.join(missing)}.", "Every figure needs it.", place)
    if repeated := [column for column in COLUMNS if names.count(column) > 1]:
        raise Unreadable(f"Two columns are called {repeated[0]}.", "Keep one.", place)


def _is_foreign(heading: str) -> bool:
    """A column of the author's own, such as Remarks, rather than a misspelling of one of ours."""
    return bool(heading) and not get_close_matches(_fold(heading)[:64], NAMES, n=1, cutoff=0.75)


def _stray(heading: str, letter: str, number: int, cell: str) -> Fault:
    if not heading:
        remedy = "Name the column, or put quotation marks around a cell that holds the separator."
        return Fault((f"row {number}, column {letter}",), "The column has no name.", remedy, quote(cell))
    [nearest] = get_close_matches(_fold(heading)[:64], NAMES, n=1, cutoff=0)
    remedy = f'Remove it, or correct it: the nearest is "{NAMES[nearest]}". A newer refdist may know it.'
    return Fault((f"column {letter}",), "The column is unknown.", remedy, quote(heading))


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
