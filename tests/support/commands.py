"""Runs refdist and MkDocs as a user would, each in a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from refdist.project.settings import read_config
from tests.support.data import FROZEN_FOLDER
from tests.support.documents import write

ROOT = Path(__file__).parent.parent.parent


def run(module, *arguments, cwd, env=None, python=sys.executable, **options):
    environment = os.environ | {"NO_MKDOCS_2_WARNING": "1"} | (env or {})
    command = [python, "-m", module, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, **options)


def build_site(folder, *arguments, **options):
    result = run("refdist", "build", *arguments, cwd=folder, **options)
    assert result.returncode == 0, result.stderr
    return folder / "site"


def copy_checkout(folder, built_in=FROZEN_FOLDER):
    for name in ("docs", "refdist", "templates"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.rmtree(folder / "refdist/data")
    shutil.copytree(built_in, folder / "refdist/data")
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    # Whoever runs a copy may have changed the settings.
    write(folder / "mkdocs.yml", read_config(ROOT / "mkdocs.yml") | {"extra": {"refdist": {}}})
    return folder


def lay_out(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
