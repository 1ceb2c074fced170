"""Lets a package offer names without loading them. `refdist compare` starts Deno before anything slow."""

from collections.abc import Callable, Mapping
from importlib import import_module


def late_names(package: str, names_by_module: Mapping[str, str]) -> Callable[[str], object]:
    """The package's `__getattr__`. The names of each module are separated by spaces."""

    def find(name: str) -> object:
        for module, names in names_by_module.items():
            if name in names.split():
                return getattr(import_module(f"{package}.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
