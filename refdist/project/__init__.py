"""A folder that a site is built for: its settings, and the sets that a build would load."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from refdist.base.clock import current_time
from refdist.base.problems import Problem, RefdistError, Refused, printable
from refdist.base.system_text import as_typed
from refdist.format.loader import as_json, read_bytes
from refdist.format.spreadsheet import Sheet
from refdist.library import Library
from refdist.library.merging import Merged
from refdist.library.sets import ReferenceSet
from refdist.project.settings import Settings, find_config, read_config
from refdist.project.spreadsheets import completed
from refdist.project.store import Store, StoredSet

BUILT_IN_FOLDER = Path(__file__).parent.parent / "data"


@dataclass(frozen=True)
class Attempt:
    """The outcome of loading one set."""

    name: str
    set: ReferenceSet | None = None
    problems: tuple[Problem, ...] = ()
    stored: StoredSet | None = None
    sheet: Sheet | None = None
    """If the set was converted from one."""


class Project:
    def __init__(self, config_folder: Path, settings: Settings) -> None:
        self.settings = settings
        self.folder = (config_folder / settings.folder).resolve()
        if not self.folder.is_dir():
            raise RefdistError(printable(f"{self.folder} is not a folder."))
        self.store = Store(self.folder)
        self.listed_files = [self.folder / name for name in settings.sets]

    @classmethod
    def find(cls, start: Path) -> Self:
        if not (config := find_config(start)):
            return cls(start, Settings())
        return cls(config.parent, Settings.parse(read_config(config)["extra"]["refdist"]))

    def library(self, now: datetime) -> Library:
        return combine(self.attempts(now))

    def attempts(self, now: datetime, *, salvage: bool = False) -> list[Attempt]:
        """Tries every set. With `salvage`, a damaged manifest does not hide the stored ones."""
        return [
            *built_in_attempts(now),
            *(file_attempt(path, now) for path in self.listed_files),
            *self._stored(now, self.store.salvage if salvage else self.store.entries),
        ]

    def _stored(self, now: datetime, list_entries: Callable[[], tuple[StoredSet, ...]]) -> Iterator[Attempt]:
        try:
            entries = list_entries()
        except Refused as refusal:
            yield Attempt("manifest", problems=refusal.problems)
            return
        attempts = [self._stored_attempt(each, now) for each in entries]
        # Reading takes no lock, so an update may have swapped a file meanwhile.
        overtaken = any(attempt.problems for attempt in attempts) and list_entries() != entries
        yield from self._stored(now, list_entries) if overtaken else attempts

    def _stored_attempt(self, entry: StoredSet, now: datetime) -> Attempt:
        try:
            loaded = ReferenceSet.load(
                self.store.read(entry),
                name=entry.name,
                location=entry.origin,
                fetched_at=entry.fetched_at,
                file=f"stored set {entry.name}",
                now=now,
            )
        except Refused as refusal:
            return Attempt(entry.name, problems=refusal.problems, stored=entry)
        return Attempt(entry.name, loaded, stored=entry)


def load_library(folder: str | PathLike[str] = ".", *, now: datetime | None = None) -> Library:
    """All that a build in `folder` would load, validated and merged. Raises `Refused` otherwise."""
    return Project.find(Path(folder).resolve()).library(now or current_time())


def combine(attempts: list[Attempt]) -> Library:
    """Raises `Refused` with the problems of every set, and those between the sets that loaded."""
    sets = [attempt.set for attempt in attempts if attempt.set]
    if problems := [problem for attempt in attempts for problem in attempt.problems]:
        raise Refused([*problems, *located(Merged(sets).problems, attempts)])
    try:
        return Library(sets)
    except Refused as refusal:
        raise Refused(located(refusal.problems, attempts)) from None


def located(problems: Iterable[Problem], attempts: Sequence[Attempt]) -> list[Problem]:
    """The problems, with those of a spreadsheet by row and column."""
    sheets = {each.set.file: each.sheet for each in attempts if each.set and each.sheet}
    return [sheets[each.file].located(each) if each.file in sheets else each for each in problems]


def warnings_about(attempts: Sequence[Attempt], library: Library) -> list[Problem]:
    files = {each.set.file: each.sheet for each in attempts if each.set}
    on_reading = [fault.within(file) for file, sheet in files.items() if sheet for fault in sheet.warnings]
    return on_reading + located((each for each in library.warnings if each.file in files), attempts)


def converted(content: bytes, file: str, now: datetime) -> tuple[bytes, Sheet | None]:
    """The document to load or store: a spreadsheet's conversion, or else the content itself."""
    content, sheet = as_json(content, name=file, now=now)
    if not sheet:
        return content, None
    draft = ReferenceSet.load(content, name="draft", location="", file=file, now=now)
    return completed(draft, combine(built_in_attempts(now))), sheet


def built_in_attempts(now: datetime) -> list[Attempt]:
    paths = sorted(BUILT_IN_FOLDER.glob("*.json"), key=lambda path: path.stem)
    return [file_attempt(path, now, built_in=True) for path in paths]


def file_attempt(path: Path, now: datetime, *, built_in: bool = False) -> Attempt:
    typed = Path(as_typed(str(path)))
    name, location = printable(typed.stem), printable(typed.name)
    load = partial(
        ReferenceSet.load, name=name, location=location, file=str(typed), built_in=built_in, now=now
    )
    try:
        content, sheet = converted(read_bytes(path), str(typed), now)
        return Attempt(name, load(content), sheet=sheet)
    except Refused as refusal:
        return Attempt(name, problems=refusal.problems)
