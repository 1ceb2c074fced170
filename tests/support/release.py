"""Holds today's output against what each release gave. Additions pass; a loss or a change does not."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

from tests.support.commands import ROOT


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    def pinned(self, name):
        return json.loads((self.folder / name).read_bytes())


RELEASES = [Release(ROOT / f"tests/fixtures/release-{name}") for name in ("0.1", "21b519f")]


def missing(promised, found):
    return sorted(set(promised) - set(found))


def lost(promised, found, place=""):
    """The places where `found` lacks or changes something that `promised` holds."""
    if isinstance(promised, dict) and isinstance(found, dict):
        return [
            loss
            for key, value in promised.items()
            for loss in (lost(value, found[key], f"{place}/{key}") if key in found else [f"{place}/{key}"])
        ]
    return [] if promised == found else [f"{place}: {promised!r} became {found!r}"]


def fields(value, place=""):
    """The path of every field in a JSON value, such as `sets[].name`."""
    if isinstance(value, list):
        return {path for item in value for path in fields(item, f"{place}[]")}
    if isinstance(value, dict):
        paths = {f"{place}.{key}".lstrip("."): item for key, item in value.items()}
        return set(paths).union(*(fields(item, path) for path, item in paths.items()))
    return set()


def columns(text):
    return next(csv.reader(text.removeprefix("\ufeff").splitlines()))
