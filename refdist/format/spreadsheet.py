"""Turns a sheet of figures, in the columns of the site's CSV, into a reference document."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any

from refdist.base.problems import Fault, Place, Problem, quote, spell_place
from refdist.format import spreadsheet_cells as cells
from refdist.format.columns import COLUMNS
from refdist.format.consistency import NUMBER_KEYS
from refdist.format.models import NEVER_INHERITED, RANGES, SCHEMA, Breakdown, Reference, citation_key
from refdist.format.spreadsheet_table import REQUIRED, SAVE_AS_CSV, Table

Entry = dict[str, Any]

NUMBERS = (*NUMBER_KEYS, "n", "minTurns", *(key + end for key in RANGES for end in ("From", "To")))
TRUTHS = ("subagentSessions", "skipOpeningCall", "shortCacheWrites", "locatorReported", "abstractOnly")
MONTHS = ("measuredFrom", "measuredAt")
KEYWORDS = ("unit", "statistic", "over", "readFrom", "agent")
NARROWING = {"agent", *(f"{key}To" for key in RANGES)}
NOT_HANDED_DOWN = {"id", "title", "url"} | {
    Reference.model_fields[name].alias or name for name in NEVER_INHERITED
}
WHOLE_REFERENCE = [
    Reference.model_fields[name].alias or name
    for name in Reference.model_fields
    if name not in Breakdown.model_fields and name != "breakdown"
]
ENTRY_PLACE = re.compile(r"(?:references|metrics|publications)\[\d+\](?:\.breakdown\[\d+\])?")


@dataclass(frozen=True)
class _Figure:
    number: int
    cells: Entry

    @property
    def part(self) -> str | None:
        """Its id as a breakdown. The site's id for one is metric/citation--part."""
        given: str = self.cells.get("id", "")
        return self.cells.get("breakdownId") or (given.partition("--")[2] if "/" in given else given) or None

    def owned_by(self, owner: str) -> Entry:
        entry: Entry = {}
        for name, cell in self.cells.items():
            if (column := COLUMNS[name]).owner == owner and column.end is None:
                entry[column.key] = cell
            elif column.owner == owner:
                entry.setdefault(column.key, [None, None])[column.end] = cell
        return entry

    def measurement(self) -> Entry:
        scope = self.owned_by("scope")
        own = {key: cell for key, cell in self.owned_by("reference").items() if key not in WHOLE_REFERENCE}
        return own | ({"scope": scope} if scope else {})


class Sheet:
    """The document's `tree`, the `faults` met on the way, and the way back from a place to a cell."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._row_of: dict[str, int] = {}
        self.faults = list(table.faults)
        figures = self._read_figures()
        references = _grouped(figures, lambda each: (each.get("metric"), _citation(each)))
        self.tree: Entry = {
            "schema": SCHEMA,
            "version": sha256(repr([sorted(each.cells.items()) for each in figures]).encode()).hexdigest()[
                :12
            ],
            "source": f"a spreadsheet that cites {quote(figures[0].cells.get('citation', ''))}",
            "metrics": self._described("metrics", figures, "title", {"id": "metric", "unit": "unit"}),
            "publications": self._described("publications", figures, "url", {"citation": "citation"}),
            "references": [self._reference(("references", at), group) for at, group in enumerate(references)],
        }

    @property
    def warnings(self) -> list[Fault]:
        if not self._table.encoding_guessed:
            return self._table.ignored
        reason = "The file is not UTF-8, so it was read as Windows-1252."
        return (
            self._table.ignored
            + [
                Fault(
                    (self._table.place(number, name),),
                    reason,
                    f"If this reads wrongly: {SAVE_AS_CSV}",
                    quote(cell),
                )
                for number, row in self._table.rows.items()
                for name, cell in row.items()
                if not cell.isascii()
            ][:1]
        )

    def located(self, problem: Problem) -> Problem:
        """The problem, with rows and columns for the document's places."""
        found = ENTRY_PLACE.match(problem.place)
        if not found or found[0] not in self._row_of:
            return problem
        number = self._row_of[found[0]]
        key = problem.place[found.end() :].removeprefix(".").removeprefix("scope.")
        key = f"{key}[1]" if key in RANGES else key
        column = next((name for name in COLUMNS if _key_of(name) == key), key)
        if key == "id":
            given = "breakdownId" if "breakdownId" in self._table.rows[number] else "id"
            column = "metric" if found[0].startswith("metrics") else given
        parent = found[0].partition(".")[0]
        spelled = problem.reason.replace(" breakdown[", f" {parent}.breakdown[")
        reason = ENTRY_PLACE.sub(lambda other: f"row {self._row_of.get(other[0], '?')}", spelled)
        return replace(problem, place=self._table.place(number, column), reason=reason)

    def _fault(self, number: int, column: str, reason: str, remedy: str) -> None:
        cell = self._table.rows[number].get(column)
        place = (self._table.place(number, column),)
        self.faults.append(Fault(place, reason, remedy, quote(cell) if cell else ""))

    def _read_figures(self) -> list[_Figure]:
        def all_of(*columns: str) -> list[str]:
            return [row[name] for row in self._table.rows.values() for name in columns if name in row]

        mark = cells.decimal_mark(all_of(*NUMBERS), self._table.separator)
        day_first = cells.day_comes_first(all_of(*MONTHS, "verifiedAt"))
        readers: dict[str, Callable[[str], object]] = {
            **dict.fromkeys(NUMBERS, partial(cells.read_number, unit=None, mark=mark)),
            **dict.fromkeys(TRUTHS, cells.read_truth),
            **dict.fromkeys(MONTHS, partial(cells.read_month, day_first=day_first)),
            **dict.fromkeys(KEYWORDS, str.lower),
            "transcribedBy": lambda cell: "model" if cell.casefold() == "model" else cells.read_text(cell),
            "verifiedAt": partial(cells.read_moment, day_first=day_first),
        }
        figures = []
        for number, row in self._table.rows.items():
            in_unit = partial(cells.read_number, unit=row.get("unit", "").lower(), mark=mark)
            figures.append(self._read_figure(number, readers | dict.fromkeys(NUMBER_KEYS, in_unit)))
        return figures

    def _read_figure(self, number: int, readers: dict[str, Callable[[str], object]]) -> _Figure:
        filled = {
            name: cell
            for name, cell in self._table.rows[number].items()
            if (name == "id" or COLUMNS[name].owner != "site")
            and not (name in readers and cell.casefold() in cells.NOTHING)
        }
        for name in REQUIRED:
            if name not in filled:
                self._fault(number, name, "This is missing.", "Every row needs it, even if it repeats.")
        for key, what in RANGES.items():
            if len(missing := {f"{key}From", f"{key}To"} - filled.keys()) == 1:
                self._fault(number, missing.pop(), "This is missing.", f"A {what} needs both of its ends.")
        read = {}
        for name, cell in filled.items():
            try:
                read[name] = readers.get(name, cells.read_text)(cell)
            except cells.BadCell as error:
                self._fault(number, name, *error.args)
        return _Figure(number, read)

    def _agreed(self, group: list[_Figure], column: str, subject: str) -> Any:
        """What the rows that fill the column say."""
        given = [each for each in group if column in each.cells]
        for each in given:
            if each.cells[column] != given[0].cells[column]:
                reason = f"Row {given[0].number} has another {column} for this {subject}."
                self._fault(each.number, column, reason, "Make them the same.")
        return given[0].cells[column] if given else None

    def _described(self, section: str, figures: list[_Figure], column: str, keys: Entry) -> list[Entry]:
        """An entry for each metric or citation whose rows fill `column`."""
        subject = next(iter(keys.values()))
        identify = _citation if subject == "citation" else lambda each: each.get(subject)
        entries: list[Entry] = []
        for group in _grouped([each for each in figures if column in each.cells], identify):
            self._row_of[spell_place((section, len(entries)))] = group[0].number
            identity = {key: group[0].cells.get(name) for key, name in keys.items()}
            entries.append(identity | {column: self._agreed(group, column, subject)})
        return entries

    def _reference(self, place: Place, group: list[_Figure]) -> Entry:
        lead = _lead(group)
        first = (lead or group[0]).cells
        entry: Entry = {key: first[key] for key in ("metric", "citation") if key in first}
        for key in WHOLE_REFERENCE:
            if key not in entry and (cell := self._agreed(group, key, "metric and citation")):
                entry[key] = cell
        heading: Entry = {key: first[key] for key in ("population", "measuredAt") if key in first}
        entry |= lead.measurement() if lead else heading
        self._row_of[spell_place(place)] = (lead or group[0]).number
        for at, figure in enumerate(each for each in group if each is not lead):
            self._row_of[spell_place((*place, "breakdown", at))] = figure.number
            part = ({"id": figure.part} if figure.part else {}) | figure.measurement()
            entry.setdefault("breakdown", []).append(part)
        return entry


def _key_of(name: str) -> str:
    column = COLUMNS[name]
    return column.key if column.end is None else f"{column.key}[{column.end}]"


def _citation(row: Entry) -> str:
    return citation_key(row.get("citation", ""))


def _grouped(figures: list[_Figure], key: Callable[[Entry], object]) -> list[list[_Figure]]:
    groups: dict[object, list[_Figure]] = defaultdict(list)
    for figure in figures:
        groups[key(figure.cells)].append(figure)
    return list(groups.values())


def _lead(group: list[_Figure]) -> _Figure | None:
    """The row that stands for the whole, unless the others would take from it what they do not say."""
    filled_by_all = set.intersection(*(set(each.cells) for each in group))
    for figure in group:
        handed_down = figure.cells.keys() - NOT_HANDED_DOWN - set(WHOLE_REFERENCE)
        narrow = len(group) > 1 and "id" not in figure.cells and figure.cells.keys() & NARROWING
        if not figure.part and not narrow and handed_down <= filled_by_all:
            return figure
    return None
