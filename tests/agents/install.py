"""Installs each agent from its maker's package, into a folder that later runs use again."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from tests.agents.box import RigError

OLDEST_NODE = (22, 19)


def packages_folder():
    return Path(os.environ.get("REFDIST_AGENTS") or user_cache_path("refdist-agents")).resolve()


def search_path():
    return f"{packages_folder() / 'node/bin'}{os.pathsep}{os.environ['PATH']}"


def find_node():
    node = shutil.which("node", path=search_path())
    version = subprocess.check_output([node, "--version"], text=True).strip() if node else "none"
    if not node or tuple(map(int, version[1:].split(".")[:2])) < OLDEST_NODE:
        raise RigError(
            f"The agents need Node.js 22.19 or later, and found {version}. "
            f"Put it on PATH, or unpack it as {packages_folder() / 'node'}."
        )
    return Path(node).resolve()


def installed_version(agent, package):
    manifest = packages_folder() / agent / "node_modules" / package / "package.json"
    return json.loads(manifest.read_text())["version"] if manifest.exists() else None


def install(agent, package):
    """No code of the package runs here, where there is a network."""
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefix", packages_folder() / agent]
    command = ["npm", "install", *options, f"{package}@latest"]
    if subprocess.run(command, env=os.environ | {"PATH": search_path()}).returncode:
        raise RigError(f"npm could not install {package}.")
