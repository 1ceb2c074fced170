"""Runs MkDocs for `refdist build` and `refdist serve`, from a checkout or from an installed copy."""

import filecmp
import json
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands import build as mkdocs_build
from mkdocs.commands import serve as mkdocs_serve
from mkdocs.config import load_config

from refdist.clock import parse_moment
from refdist.problems import RefdistError, printable
from refdist.project import Project
from refdist.render.exports import MANIFEST_PATH, MANIFEST_SCHEMA
from refdist.settings import CONFIG_NAME, find_config, read_config

PACKAGE = Path(__file__).parent
OVERLAY_KEYS = ("site_name", "site_url", "repo_url")


def build(folder: Path, destination: Path, now: datetime, site_url: str | None) -> None:
    """Builds elsewhere first, so that a failure leaves the previous site as it was."""
    _require_ours(destination, Project.find(folder).folder)
    with _fresh_site(folder, now, site_url) as site:
        destination.mkdir(parents=True, exist_ok=True)
        # The manifest marks the folder as ours, so it is there at every step.
        (destination / MANIFEST_PATH).parent.mkdir(exist_ok=True)
        shutil.copyfile(site / MANIFEST_PATH, destination / MANIFEST_PATH)
        for path in sorted(_visible(destination), reverse=True):
            if path.is_symlink() or not path.is_dir():
                if path != destination / MANIFEST_PATH:
                    path.unlink()
            elif not any(path.iterdir()):
                path.rmdir()
        shutil.copytree(site, destination, dirs_exist_ok=True)


def differences(folder: Path, destination: Path, site_url: str | None) -> dict[str, str]:
    """By path, how a built site differs from one built again at its own clock and address."""
    built = _built_with(destination)
    if not built:
        raise RefdistError(f"{destination} is not a site that refdist built: it has no {MANIFEST_PATH}.")
    with _fresh_site(folder, built[0], site_url or built[1]) as site:
        wanted, found = _files(site), _files(destination)
        changed = (path for path in wanted & found if not filecmp.cmp(site / path, destination / path, False))
        states = dict.fromkeys(changed, "changed") | dict.fromkeys(wanted - found, "missing")
    return dict(sorted((states | dict.fromkeys(found - wanted, "unexpected")).items()))


def serve(folder: Path, address: str) -> None:
    _show_log(logging.INFO)
    mkdocs_serve.serve(livereload=True, dev_addr=address, **_options(folder))


@contextmanager
def _fresh_site(folder: Path, now: datetime, site_url: str | None) -> Iterator[Path]:
    _show_log(logging.WARNING)
    # The one way to give MkDocs, and so the hook, a clock.
    os.environ["SOURCE_DATE_EPOCH"] = str(int(now.timestamp()))
    options = _options(folder) | ({"site_url": site_url} if site_url else {})
    with TemporaryDirectory(prefix="refdist-") as scratch:
        site = Path(scratch, "site")
        config = load_config(site_dir=str(site), strict=True, **options)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build.build(config)
        finally:
            config.plugins.on_shutdown()
        yield site


def _options(folder: Path) -> dict[str, Any]:
    """A checkout's mkdocs.yml is used as it is. One without `hooks` only adjusts the packaged site."""
    own_path = find_config(folder)
    own = read_config(own_path) if own_path else {}
    if "hooks" in own:
        return {"config_file": str(own_path)}
    project = Project.find(folder)
    # An editable install leaves a stale _site in site-packages, so it is found from this file.
    packaged = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parent
    return {
        "config_file": str(packaged / CONFIG_NAME),
        "hooks": [str(PACKAGE / "hook" / "events.py")],
        "extra": {"refdist": project.settings.model_dump() | {"folder": str(project.folder)}},
        **{key: own[key] for key in OVERLAY_KEYS if key in own},
    }


def _show_log(level: int) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mkdocs").setLevel(level)


def _require_ours(destination: Path, project_folder: Path) -> None:
    shown = printable(str(destination))
    if project_folder.is_relative_to(destination):
        raise RefdistError(f"{shown} holds the project itself. Build into a folder of its own, such as site.")
    if destination.exists() and not (
        destination.is_dir() and (_built_with(destination) or not _files(destination))
    ):
        raise RefdistError(
            f"refdist did not make {shown}, so it will not erase it. Give a new or empty folder."
        )


def _built_with(site: Path) -> tuple[datetime, str | None] | None:
    with suppress(OSError, ValueError):
        match json.loads((site / MANIFEST_PATH).read_bytes()):
            case {"schema": schema, "builtAt": str(moment), "siteUrl": str() | None as url} if (
                schema == MANIFEST_SCHEMA
            ):
                return parse_moment(moment), url
    return None


def _visible(folder: Path) -> Iterator[Path]:
    """Dot-files at the top, such as a .git for publishing, are not part of the site."""
    for top in folder.iterdir():
        if not top.name.startswith("."):
            yield top
            yield from () if top.is_symlink() else top.rglob("*")


def _files(folder: Path) -> set[str]:
    paths = (path for path in _visible(folder) if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths}
