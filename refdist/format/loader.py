"""The one loader: every set, whatever its origin, comes in through `load_document`."""

import json
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from refdist.base.clock import current_time, month_of
from refdist.base.problems import Fault, Problem, Refused
from refdist.format.consistency import inconsistencies
from refdist.format.fields import field_faults
from refdist.format.models import Document
from refdist.format.spreadsheet import Sheet
from refdist.format.spreadsheet_table import is_spreadsheet, read_table
from refdist.format.syntax import MAX_BYTES, Unreadable, forbidden_content, parse

MAX_PROBLEMS = 1000


def load_document(content: bytes | str, *, name: str = "document", now: datetime | None = None) -> Document:
    """Validate a reference document, or raise `Refused` with every problem in it.

    `name` stands for the file in messages. Nothing may be measured later than `now`.
    """
    try:
        tree = parse(content.encode(errors="surrogatepass") if isinstance(content, str) else content)
    except Unreadable as error:
        raise Refused([error.fault.within(name)]) from None

    faults = list(islice(forbidden_content(tree), MAX_PROBLEMS + 1))
    explained = {fault.place for fault in faults}
    later = chain(field_faults(tree), inconsistencies(tree, month_of(now or current_time())))
    faults += islice((fault for fault in later if fault.place not in explained), MAX_PROBLEMS + 1)

    _refuse((fault.within(name) for fault in faults), name)
    return Document.model_validate(tree)


def load_file(path: str | PathLike[str], *, now: datetime | None = None) -> Document:
    """Read and validate the reference document or the CSV at `path`, or raise `Refused`."""
    content, _ = as_json(read_bytes(Path(path)), name=str(path), now=now)
    return load_document(content, name=str(path), now=now)


def as_json(content: bytes, *, name: str, now: datetime | None = None) -> tuple[bytes, Sheet | None]:
    """A spreadsheet is converted, or refused by row and column. Anything else passes untouched."""
    if not is_spreadsheet(content, name):
        return content, None
    try:
        sheet = Sheet(read_table(content))
    except Unreadable as error:
        raise Refused([error.fault.within(name)]) from None

    converted = json.dumps(sheet.tree, ensure_ascii=False).encode(errors="surrogatepass")
    problems = [fault.within(name) for fault in sheet.faults[: MAX_PROBLEMS + 1]]
    try:
        load_document(converted, name=name, now=now)
    except Refused as refusal:
        explained = {problem.place for problem in problems}
        located = dict.fromkeys(map(sheet.located, refusal.problems))
        problems += (problem for problem in located if problem.place not in explained)
    _refuse(problems, name)
    return converted, sheet


def _refuse(problems: Iterable[Problem], name: str) -> None:
    found = list(problems)
    if len(found) > MAX_PROBLEMS:
        found[MAX_PROBLEMS:] = [
            Fault((), "There are more problems.", "Mend these and check again.").within(name)
        ]
    if found:
        raise Refused(found)


def read_bytes(path: Path) -> bytes:
    """The file's content, stopping as soon as it is known to be too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        reason = f"The file cannot be read ({error.strerror})."
        raise Refused([Problem(file=str(path), reason=reason, remedy="Check the path.")]) from None
