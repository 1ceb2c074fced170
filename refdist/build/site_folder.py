"""A built site lists its own files, so that a later build replaces those and nothing else."""

import filecmp
import json
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from refdist.base.clock import parse_moment
from refdist.base.problems import RefdistError, printable
from refdist.render.exports import MANIFEST_PATH

FILE_LIST = ".refdist-files"


def write_file_list(site: Path, paths: set[str] | None = None) -> None:
    listed = sorted(_files(site) if paths is None else paths)
    (site / FILE_LIST).write_text("".join(f"{path}\n" for path in listed), "utf-8", newline="\n")


def require_ours(destination: Path) -> None:
    is_ours = destination.is_dir() and ((destination / FILE_LIST).is_file() or not _files(destination))
    if destination.exists() and not is_ours:
        advice = "Give a new or empty folder."
        raise RefdistError(
            printable(f"refdist did not make {destination}, so it will not erase it. {advice}")
        )


def replace_site(destination: Path, fresh: Path) -> list[str]:
    """Returns the files that someone else put there, which are kept."""
    destination.mkdir(parents=True, exist_ok=True)
    present, new = _files(destination), _files(fresh)
    old = present & _listed(destination)
    if in_the_way := sorted((present - old) & new):
        raise RefdistError(printable(f"refdist did not make {destination / in_the_way[0]}. Move it away."))
    # Listed before they are written, so that a build that is cut short can be run again.
    write_file_list(destination, old | new)
    for path in old:
        (destination / path).unlink()
    for folder in sorted({parent for path in old for parent in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (destination / folder).rmdir()
    for path in new:
        (destination / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(fresh / path, destination / path)
    write_file_list(destination, new)
    return sorted(present - old)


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


def _listed(site: Path) -> set[str]:
    with suppress(FileNotFoundError):
        return set((site / FILE_LIST).read_text("utf-8", errors="replace").splitlines())
    return set()


def _files(folder: Path) -> set[str]:
    """Dot-files at the top, such as a .git for publishing, are not part of the site."""
    tops = [top for top in folder.iterdir() if not top.name.startswith(".")]
    paths = [*tops, *(path for top in tops if not top.is_symlink() for path in top.rglob("*"))]
    return {path.relative_to(folder).as_posix() for path in paths if path.is_symlink() or not path.is_dir()}
