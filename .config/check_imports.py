"""Checks the directions of imports in refdist/web. pyproject.toml has those of the Python code.

Biome's rule would not do: an import of a type, in a comment, ties two modules together just as well.
"""

import posixpath
import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

MAY_IMPORT = {
    "core": set(),
    "io": {"core"},
    "agents": {"io", "core"},
    "compare": {"core"},
    "measure": {"agents", "io", "core"},
    "paste": {"compare", "agents", "io", "core"},
    "intake": {"measure", "paste", "compare", "agents", "io", "core"},
    "host": {"intake", "measure", "paste", "compare", "agents", "io", "core"},
    "ui": {"host", "intake", "measure", "paste", "compare", "agents", "io", "core"},
}
TERMINAL = "host/terminal/"
# Static, dynamic, re-exported and in JSDoc. A word in a sentence is not followed by such an address.
IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'`]((?:\.\.?/|node:)[^"'`]+)["'`]""")


def imports_of(web: Path, module: str) -> Iterator[str]:
    for address in IMPORT.findall((web / module).read_text("utf-8")):
        is_relative = address.startswith(".")
        yield posixpath.normpath(f"{posixpath.dirname(module)}/{address}") if is_relative else address


def agent_of(module: str) -> str | None:
    """Each folder in agents/ is an agent. The files beside them serve all."""
    match module.split("/"):
        case ["agents", agent, _, *_]:
            return agent
    return None


def objection(module: str, imported: str) -> str | None:
    layer, other = module.split("/")[0], imported.split("/")[0]
    if imported.startswith("node:"):
        return None if layer == "host" else "only host/ knows a runtime"
    if imported.startswith(TERMINAL) and not module.startswith(TERMINAL):
        return f"{TERMINAL} is not part of the site"
    if other != layer and other not in MAY_IMPORT.get(layer, ()):
        return f"{layer}/ may not import {other}/"
    if agent_of(module) and agent_of(imported) not in (None, agent_of(module)):
        return "agents never import one another"
    return None


def faults(web: Path) -> Iterator[str]:
    modules = sorted(path.relative_to(web).as_posix() for path in web.rglob("*.js"))
    graph = {module: sorted(set(imports_of(web, module))) for module in modules}
    if not graph:
        yield f"{web} has no scripts"
    for module, imports in graph.items():
        if module.split("/")[0] not in MAY_IMPORT:
            yield f"{module} is in no layer"
        yield from (f"{module} -> {each}: {why}" for each in imports if (why := objection(module, each)))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        yield f"{' -> '.join(reversed(cycle.args[1]))}: a cycle"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
