"""Runs MkDocs for `refdist build` and `refdist serve`, from a checkout or from an installed copy."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands import build as mkdocs_build
from mkdocs.commands import serve as mkdocs_serve
from mkdocs.config import load_config

from refdist.base.problems import RefdistError, printable
from refdist.base.signals import uninterrupted, unwinding_on_stop
from refdist.build import site_folder
from refdist.project import Project
from refdist.project.settings import CONFIG_NAME, find_config, read_config

PACKAGE = Path(__file__).parent.parent
HOOK = "refdist/hook/events.py"
OVERLAY_KEYS = ("site_name", "site_description", "site_url", "repo_url", "copyright")


def build(folder: Path, destination: Path, now: datetime, site_url: str | None) -> list[str]:
    """Builds elsewhere first, so that a failure leaves the previous site as it was.

    Returns the files in `destination` that are not the site's.
    """
    if Project.find(folder).folder.is_relative_to(destination):
        raise RefdistError(
            printable(f"{destination} holds the project itself. Build into a folder of its own.")
        )
    site_folder.require_ours(destination)
    with _fresh_site(folder, now, site_url) as site:
        return site_folder.replace_site(destination, site)


def differences(folder: Path, destination: Path, now: datetime, site_url: str | None) -> dict[str, str]:
    """By path, how a built site differs from one built again at its own clock and address."""
    built_at, built_for = site_folder.built_with(destination)
    project = Project.find(folder)
    if refused_then := [attempt.name for attempt in project.attempts(built_at) if attempt.problems]:
        # A set that loads now, but not then, was measured after the site was built.
        project.library(now)
        return {f"set {name}": "newer" for name in refused_then}
    with _fresh_site(folder, built_at, site_url or built_for) as site:
        return site_folder.compare_sites(destination, site)


def serve(folder: Path, address: str) -> None:
    _show_log(logging.INFO)
    with unwinding_on_stop():
        mkdocs_serve.serve(livereload=True, dev_addr=address, **_options(folder))


@contextmanager
def _fresh_site(folder: Path, now: datetime, site_url: str | None) -> Iterator[Path]:
    _show_log(logging.WARNING)
    # The one way to give MkDocs, and so the hook, a clock. The process ends with the command.
    os.environ["SOURCE_DATE_EPOCH"] = str(int(now.timestamp()))
    options = _options(folder) | ({"site_url": site_url} if site_url else {})
    with unwinding_on_stop(), _scratch_folder() as scratch:
        site = scratch / "site"
        config = load_config(site_dir=str(site), strict=True, **options)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            mkdocs_build.build(config)
        finally:
            config.plugins.on_shutdown()
        yield site


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    scratch = TemporaryDirectory(prefix="refdist-")
    try:
        yield Path(scratch.name)
    finally:
        with uninterrupted():
            scratch.cleanup()


def _options(folder: Path) -> dict[str, Any]:
    """A checkout's mkdocs.yml, which names the hook, is used as it is. Any other adjusts the packaged one."""
    own_path = find_config(folder)
    own = read_config(own_path) if own_path else {}
    if HOOK in str(own.get("hooks")):
        return {"config_file": str(own_path)}
    if ignored := [str(key) for key in own if key not in (*OVERLAY_KEYS, "extra")]:
        logging.warning(printable(f"{CONFIG_NAME}: an installed copy ignores {', '.join(ignored)}."))
    project = Project.find(folder)
    # An editable install leaves a stale _site in site-packages, so it is found from this file.
    packaged = PACKAGE / "_site" if (PACKAGE / "_site").is_dir() else PACKAGE.parent
    return {
        "config_file": str(packaged / CONFIG_NAME),
        "hooks": [str(PACKAGE.parent / HOOK)],
        "extra": {"refdist": project.settings.model_dump() | {"folder": str(project.folder)}},
        **{key: own[key] for key in OVERLAY_KEYS if key in own},
    }


def _show_log(level: int) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("mkdocs").setLevel(level)
