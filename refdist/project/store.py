"""The folder of fetched sets.

A set's file is named after its hash and never rewritten with other content. An update writes the
new file, swaps the manifest in one rename, and only then deletes the old file, so the store loads
wherever the update stops.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from refdist.base.problems import Problem, RefdistError, Refused
from refdist.format.loader import read_bytes
from refdist.format.models import Model, Moment

STORE_FOLDER = ".refdist"
NAME_PATTERN = r"[a-z0-9][a-z0-9._-]{0,63}"
SET_FILE = re.compile(rf"({NAME_PATTERN})\.([0-9a-f]{{64}})\.json")
LOCK_WAIT_SECONDS = 60
GIT_FILES = {
    ".gitattributes": b"# Sets are hashed, so git must not convert their line endings.\n* -text\n",
    ".gitignore": b"lock\n*.tmp\n",
}


class StoredSet(Model):
    name: Annotated[str, Field(pattern=f"^{NAME_PATTERN}$")]
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    origin: str
    fetched_at: Moment | None = Field(default=None, alias="fetchedAt")


class Manifest(Model):
    format: Literal["refdist.store.v1"] = Field(alias="schema")
    sets: tuple[StoredSet, ...]


class Store:
    def __init__(self, project_folder: Path) -> None:
        self.folder = project_folder / STORE_FOLDER
        self._manifest = self.folder / "manifest.json"
        self._sets = self.folder / "sets"

    def entries(self) -> tuple[StoredSet, ...]:
        """Raises `Refused` if the manifest is damaged."""
        # Looked at first: the manifest is in place before any set is.
        has_sets = any(self._sets.glob("*.json"))
        if not self._manifest.exists() and not has_sets:
            return ()
        with suppress(Refused):
            content = read_bytes(self._manifest)
            with suppress(ValidationError):
                return Manifest.model_validate_json(content).sets
            if re.search(rb'"refdist\.store\.v(?!1")\d+"', content):
                raise RefdistError(f"{self._manifest} was written by a later refdist. Upgrade to read it.")
        remedy = "Restore it from git, or run `refdist update` or `refdist remove`: both rebuild it."
        reason = "The manifest is damaged or missing."
        raise Refused([Problem(file=str(self._manifest), reason=reason, remedy=remedy)])

    def is_damaged(self) -> bool:
        with suppress(Refused):
            self.entries()
            return False
        return True

    def salvage(self) -> tuple[StoredSet, ...]:
        """The entries or, if the manifest is damaged, what the file names still say."""
        return tuple(self._on_disk().values()) if self.is_damaged() else self.entries()

    def unlisted(self) -> list[str]:
        """Sets that have a file but no entry, as after a killed update or a git merge."""
        return sorted(self._on_disk().keys() - {entry.name for entry in self.salvage()})

    def read(self, entry: StoredSet) -> bytes:
        path = self._path(entry)
        if not path.exists():
            reason = f"The stored set {entry.name} is missing."
        elif sha256(content := read_bytes(path)).hexdigest() != entry.sha256:
            reason = f"The stored set {entry.name} has changed: its SHA-256 hash is not the manifest's."
        else:
            return content
        remedy = f"Run `refdist update SOURCE --name {entry.name}` or `refdist remove {entry.name}`."
        raise Refused([Problem(file=str(path), reason=reason, remedy=remedy)])

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this around `put` and `remove`, and around whatever decided on them."""
        # Slow to import, and a build never locks.
        from filelock import FileLock, Timeout

        try:
            self._sets.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=LOCK_WAIT_SECONDS, mode=0o600):
                yield
        except Timeout:
            raise RefdistError(f"Another refdist is still changing {self.folder}. Try again.") from None
        except OSError as error:
            raise RefdistError(f"Cannot write to {self.folder}: {error.strerror}. No set was lost.") from None

    def put(self, entry: StoredSet, content: bytes) -> None:
        entries = self._prepare()
        _write_atomically(self._path(entry), content)
        self._commit([*(each for each in entries if each.name != entry.name), entry])
        self._delete_files(entry.name, but=self._path(entry))

    def remove(self, name: str) -> None:
        self._commit([each for each in self._prepare() if each.name != name])
        self._delete_files(name)

    def _on_disk(self) -> dict[str, StoredSet]:
        oldest_first = sorted(self._sets.glob("*.json"), key=lambda path: path.stat().st_mtime)
        matches = filter(None, (SET_FILE.fullmatch(path.name) for path in oldest_first))
        return {each[1]: StoredSet(name=each[1], sha256=each[2], origin="not recorded") for each in matches}

    def _path(self, entry: StoredSet) -> Path:
        return self._sets / f"{entry.name}.{entry.sha256}.json"

    def _prepare(self) -> tuple[StoredSet, ...]:
        entries = self.salvage()
        for name, content in GIT_FILES.items():
            if not (self.folder / name).exists():
                _write_atomically(self.folder / name, content)
        for leftover in self.folder.rglob("*.tmp"):
            leftover.unlink()
        if not self._manifest.exists():
            self._commit(list(entries))
        return entries

    def _commit(self, entries: list[StoredSet]) -> None:
        ordered = tuple(sorted(entries, key=lambda entry: entry.name))
        manifest = Manifest(schema="refdist.store.v1", sets=ordered)
        _write_atomically(self._manifest, f"{manifest.model_dump_json(by_alias=True, indent=2)}\n".encode())

    def _delete_files(self, name: str, but: Path | None = None) -> None:
        for path in self._sets.iterdir():
            if (match := SET_FILE.fullmatch(path.name)) and match[1] == name and path != but:
                path.unlink()


def _write_atomically(path: Path, content: bytes) -> None:
    temporary = path.with_name(f"{path.name}.tmp")
    try:
        with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    # Keeps the order of renames through a power cut. Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
