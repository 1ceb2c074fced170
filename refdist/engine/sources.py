"""Puts what is to be read within Deno's reach, and nothing beside it.

Deno searches its list of readable paths at every access, so thousands of paths would take minutes.
The list therefore holds one folder, and that folder holds a link to each source.
"""

import os
import shutil
from pathlib import Path
from typing import BinaryIO

from refdist.base.problems import RefdistError, printable

Source = Path | str | BinaryIO
"""A file or folder, pasted text, or a pipe."""


class Sources:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.readable = [folder]
        self.described: list[dict[str, str]] = []
        """As the request names them."""

    def add(self, source: Source) -> None:
        if isinstance(source, str):
            self.described.append({"text": source})
        elif not isinstance(source, Path):
            self._add_pipe(source)
        elif source.is_fifo():
            with source.open("rb") as pipe:
                self._add_pipe(pipe)
        elif source.is_file() or source.is_dir():
            # A link keeps its own name, which may tell whose logs these are. Only the system can follow "..".
            self._add_path(source.resolve() if os.pardir in source.parts else source.absolute())
        else:
            raise RefdistError(
                printable(f"{source} is not a file or a folder. Typed figures are piped to -.")
            )

    def _add_pipe(self, pipe: BinaryIO) -> None:
        path = self._new_path("piped")
        with path.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        self.described.append({"path": str(path), "name": path.name})

    def _add_path(self, path: Path) -> None:
        link, wal = self._new_path(path.name or "root"), _write_ahead_log(path)
        try:
            link.symlink_to(path, path.is_dir())
            if wal.is_file():
                Path(f"{link}-wal").symlink_to(wal)
        except OSError:  # Windows lets few users make links.
            link = path
            self.readable += [path, wal]
        if path.is_dir():
            self.readable += [_write_ahead_log(each) for each in path.glob("*.db") if each.is_symlink()]
        self.described.append({"path": _text(link), "name": _text(path)})

    def _new_path(self, name: str) -> Path:
        own = self._folder / str(len(self.described))
        own.mkdir(parents=True)
        return own / name


def _write_ahead_log(database: Path) -> Path:
    """SQLite keeps the latest rows in it, beside the database itself and not beside a link to that."""
    return Path(f"{os.path.realpath(database)}-wal")


def _text(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")
