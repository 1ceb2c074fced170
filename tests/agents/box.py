"""Where an agent runs: only loopback, an empty environment, and scratch folders for its home and its work."""

import json
import socket
import subprocess
from pathlib import Path

from tests.agents.script import FILES

# As the agent sees them. They are the same on every machine, so its logs name no real path.
HOME, WORK, PACKAGE = "/mnt/home", "/mnt/work", "/mnt/package"
MODULES = f"{PACKAGE}/node_modules"

OFFLINE = ["unshare", "--map-root-user", "--net", "sh", "-ec", 'ip link set lo up; exec "$@"', "-"]
"""Goes before a command, to run it with only loopback."""

# Each command has mounts of its own, and whatever it leaves running ends with it.
_APART = ["unshare", "--mount", "--propagation=private", "--uts", "--pid", "--kill-child", "--mount-proc"]
_ENTER = f"""
mount --bind "$1" "$3/package"; mount --rbind "$2" "$3/node"; mount --rbind "$3" /mnt
mount --bind {HOME} "$4"; mount --bind {HOME} ~root; mount --bind /mnt/tmp /tmp
hostname localhost; shift 4; cd {WORK}; exec env -i "$@"
"""
_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


class RigError(Exception):
    pass


def insist_on_loopback():
    if others := [name for _, name in socket.if_nameindex() if name != "lo"]:
        raise RigError(f"Agents run only where loopback is the only network. Here there is {others[0]}.")


class Box:
    def __init__(self, folder, package, node):
        insist_on_loopback()
        self.folder = folder
        self.home = folder / "home"
        """The home folder, as the rig sees it."""
        self.environment = {}
        self._mounted = [package, node.parent.parent, folder, Path.home()]
        for name in ("home", "work", "tmp", "package", "node"):
            (folder / name).mkdir(parents=True)
        for name, text in FILES.items():
            (folder / "work" / name).write_text(text)

    def write(self, path, content):
        """Puts text, or else JSON, in a file of the home folder."""
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(content if isinstance(content, str) else json.dumps(content))

    def run(self, *command, timeout=180):
        """Gives what the command printed, which output.txt also keeps."""
        basics = {"HOME": HOME, "PATH": f"{MODULES}/.bin:/mnt/node/bin:{_PATH}", "LANG": "C.UTF-8"}
        variables = [f"{name}={value}" for name, value in (basics | self.environment).items()]
        try:
            result = subprocess.run(
                [*_APART, "sh", "-ec", _ENTER, "-", *self._mounted, *variables, *command],
                env={"PATH": _PATH},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=timeout,
            )
            printed, errors, status = result.stdout, result.stderr, result.returncode
        except subprocess.TimeoutExpired as late:
            printed, errors, status = late.stdout or b"", late.stderr or b"", f"no answer in {timeout} s"
        output = (printed + errors).decode(errors="replace")
        with (self.folder / "output.txt").open("a") as kept:
            kept.write(f"$ {' '.join(command)}\n{output}\n")
        if status:
            raise RigError(f"{' '.join(command)} ended with {status}:\n{output[-2000:]}")
        return printed.decode(errors="replace")
