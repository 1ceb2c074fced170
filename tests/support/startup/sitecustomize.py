"""Python runs this first in each process that a test starts. It swaps in the frozen library.

It waits for the import, because the process may be about to load a copy of the package,
which keeps its own sets.
"""

import sys
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


class Loader(SourceFileLoader):
    def exec_module(self, module):
        super().exec_module(module)
        if module.BUILT_IN_FOLDER.resolve() == ROOT / "refdist/data":
            module.BUILT_IN_FOLDER = ROOT / "tests/fixtures/library"


class Finder:
    def find_spec(self, name, path, target=None):
        if name != "refdist.project":
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = Loader(name, spec.origin)
        return spec


sys.meta_path.insert(0, Finder())
