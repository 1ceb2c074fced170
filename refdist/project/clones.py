"""Reads a file at a commit from local git clones, whatever they have checked out."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from refdist.base.problems import RefdistError, printable
from refdist.format.syntax import MAX_BYTES

# With no protocol allowed, a partial clone cannot fetch what it lacks.
GIT_SETTINGS = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_REPLACE_OBJECTS": "1", "GIT_LITERAL_PATHSPECS": "1"}


class NotInCommit(RefdistError):
    """The commit is at hand, and has no such file."""


class Clones:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = folders
        for folder in folders:
            if (answer := _git(folder, "rev-parse", "--git-dir")).returncode:
                cause = answer.stderr.decode(errors="replace").partition("\n")[0]
                raise RefdistError(printable(f"{folder} cannot be read as a git clone ({cause})."))

    def read(self, commit: str, path: str) -> bytes | None:
        """None if no clone has it. A commit's id names its content, so any clone that has it will do."""
        for folder in self.folders:
            listed = _git(folder, "ls-tree", "--long", "--full-tree", "--end-of-options", commit, path)
            if listed.returncode:
                continue
            match listed.stdout.split():
                case [_, b"blob", blob, size, *_]:
                    if size.isdigit() and int(size) > MAX_BYTES:
                        raise RefdistError("The file is over the limit of 8 MiB.")
                    if not (shown := _git(folder, "cat-file", "blob", blob.decode())).returncode:
                        return shown.stdout
                case _:
                    raise NotInCommit("The commit has no such file.")
        return None


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = ["git", "-C", str(folder), *arguments]
    try:
        return subprocess.run(command, capture_output=True, env=os.environ | GIT_SETTINGS, check=False)
    except FileNotFoundError:
        raise RefdistError("--clone needs git, which is not installed.") from None
