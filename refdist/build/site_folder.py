"""A built site lists its own files, so that a later build replaces those and nothing else."""

import filecmp
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from refdist.base.clock import parse_moment
from refdist.base.problems import RefdistError, printable
from refdist.base.signals import uninterrupted
from refdist.render.exports import MANIFEST_PATH

FILE_LIST = ".refdist-files"
LOCK = ".refdist-lock"
STAGE = ".refdist-new"
LOCK_WAIT_SECONDS = 60


def write_file_list(site: Path, paths: set[str] | None = None) -> None:
    listed = sorted(_files(site) if paths is None else paths)
    (site / FILE_LIST).write_text("".join(f"{path}\n" for path in listed), "utf-8", newline="\n")


def require_ours(destination: Path) -> None:
    # In this order, since a build that is writing here puts the list in place first.
    is_ours = destination.is_dir() and (not _files(destination) or (destination / FILE_LIST).is_file())
    if destination.exists() and not is_ours:
        advice = "Give a new or empty folder."
        raise RefdistError(
            printable(f"refdist did not make {destination}, so it will not erase it. {advice}")
        )


def replace_site(destination: Path, fresh: Path) -> list[str]:
    """Returns the files that someone else put there, which are kept."""
    with _turn(destination), uninterrupted():
        present, new = _files(destination), _files(fresh)
        old = present & _listed(destination)
        kept = present - old
        if in_the_way := sorted(kept & (new | _folders(new)) | _folders(kept) & new):
            path = destination / in_the_way[0]
            raise RefdistError(printable(f"refdist did not make {path}. Move it away."))
        with _staged(fresh, destination / STAGE, new) as stage:
            _swap(destination, stage, old, new)
        return sorted(kept)


def compare_sites(built: Path, fresh: Path) -> dict[str, str]:
    wanted, found = _files(fresh), _files(built)
    changed = (path for path in wanted & found if not filecmp.cmp(fresh / path, built / path, shallow=False))
    states = dict.fromkeys(changed, "changed") | dict.fromkeys(wanted - found, "missing")
    return dict(sorted((states | dict.fromkeys(found - wanted, "unexpected")).items()))


def built_with(site: Path) -> tuple[datetime, str | None]:
    """The clock and the address in a site's manifest."""
    with suppress(OSError, ValueError):
        match json.loads((site / MANIFEST_PATH).read_bytes()):
            case {"builtAt": str(moment), "siteUrl": str() | None as url}:
                return parse_moment(moment), url
    raise RefdistError(printable(f"{site} is not a current site: {MANIFEST_PATH} is missing or damaged."))


@contextmanager
def _turn(destination: Path) -> Iterator[None]:
    # Slow to import, and the hook never locks.
    from filelock import FileLock, Timeout

    destination.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(destination / LOCK, timeout=LOCK_WAIT_SECONDS):
            yield
    except Timeout:
        raise RefdistError(
            printable(f"Another build is still writing to {destination}. Try again.")
        ) from None


@contextmanager
def _staged(fresh: Path, stage: Path, paths: set[str]) -> Iterator[Path]:
    """Copies the new site on to the old one's disk, so that a full disk shows before anything is lost."""
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir()
    try:
        for path in paths:
            (stage / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(fresh / path, stage / path)
        yield stage
    finally:
        shutil.rmtree(stage)


def _swap(destination: Path, stage: Path, old: set[str], new: set[str]) -> None:
    def list_as_ours(paths: set[str]) -> None:
        write_file_list(stage, paths)
        (stage / FILE_LIST).replace(destination / FILE_LIST)

    # Listed before they are moved, so that a build that is killed outright can be run again.
    list_as_ours(old | new)
    for path in old - new:
        (destination / path).unlink()
    for folder in sorted(_folders(old) - _folders(new), reverse=True):
        with suppress(OSError):
            (destination / folder).rmdir()
    for path in sorted(new):
        (destination / path).parent.mkdir(parents=True, exist_ok=True)
        (stage / path).replace(destination / path)
    list_as_ours(new)


def _folders(paths: set[str]) -> set[str]:
    return {parent.as_posix() for path in paths for parent in Path(path).parents[:-1]}


def _listed(site: Path) -> set[str]:
    with suppress(FileNotFoundError):
        return set((site / FILE_LIST).read_text("utf-8", errors="replace").splitlines())
    return set()


def _files(folder: Path) -> set[str]:
    """Dot-files at the top, such as a .git for publishing, are not part of the site."""
    tops = [top for top in folder.iterdir() if not top.name.startswith(".")]
    # os.walk passes over a folder that another build removes meanwhile.
    walked = (each for top in tops if not top.is_symlink() for each in os.walk(top))
    paths = [*tops, *(Path(parent, name) for parent, folders, files in walked for name in folders + files)]
    return {path.relative_to(folder).as_posix() for path in paths if path.is_symlink() or not path.is_dir()}
