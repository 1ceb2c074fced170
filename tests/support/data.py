"""Chooses the sets that count as built-in, and the clock, for this process and those that it starts.

The frozen library is an excerpt of the built-in sets of version 0.1, with a row of each kind. It does not
follow them: change it only when a test needs a new kind of row.
"""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from refdist import project
from refdist.project import BUILT_IN_FOLDER

FROZEN_FOLDER = Path(__file__).parent.parent / "fixtures/library"
PRICES = Path(__file__).parent.parent / "fixtures/prices.json"
"""A few models of the real list, for the engine's tests. It does not follow that list either."""
STARTUP_FOLDER = Path(__file__).parent / "startup"

_OWN = {name: os.environ.get(name) for name in ("PYTHONPATH", "SOURCE_DATE_EPOCH")}
_FROZEN = {
    "PYTHONPATH": os.pathsep.join(filter(None, [str(STARTUP_FOLDER), _OWN["PYTHONPATH"]])),
    "SOURCE_DATE_EPOCH": "1798200000",  # Noon UTC on 25 December 2026.
}


def frozen():
    return _using(FROZEN_FOLDER, _FROZEN)


def built_in():
    return _using(BUILT_IN_FOLDER, _OWN)


@contextmanager
def _using(folder, environment):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(project, "BUILT_IN_FOLDER", folder)
        for name, value in environment.items():
            if value is None:
                patch.delenv(name, raising=False)
            else:
                patch.setenv(name, value)
        yield
