"""Where the agents keep their logs on this machine, by their descriptions."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from refdist.base.problems import RefdistError, printable
from refdist.render.agents import Logs, System, described_agents

SYSTEMS: dict[str, System] = {"darwin": "macos", "win32": "windows"}


@dataclass(frozen=True)
class Place:
    agent: str
    folder: Path
    variable: str | None
    """The setting that named the folder."""
    logs: tuple[Path, ...]
    """Log folders and files, never the agent's home, which holds its credentials."""

    def __str__(self) -> str:
        named_by = f" (from {self.variable})" if self.variable else ""
        return printable(f"{self.agent}: {self.folder}{named_by}{'' if self.logs else ', no logs'}")


def usual_places(agent_id: str | None = None) -> list[Place]:
    system = SYSTEMS.get(sys.platform, "linux")
    return [
        place
        for agent in described_agents()
        if agent.logs and agent_id in (None, agent.id)
        for place in _places(agent.name, agent.logs, system)
    ]


def logs_in(places: Sequence[Place]) -> list[Path]:
    if found := list(dict.fromkeys(path for place in places for path in place.logs)):
        return found
    if not places:
        raise RefdistError("That agent has no usual folder of logs. Name a file or a folder.")
    raise RefdistError(f"{report(places)}\nNo logs were found. Name a file or a folder, or - for piped text.")


def report(places: Sequence[Place]) -> str:
    return "\n".join(["Looked in:", *(f"  {place}" for place in places)])


def _places(agent: str, logs: Logs, system: System) -> Iterator[Place]:
    for setting in logs.settings:
        value = os.environ.get(setting.variable, "").strip()
        if not value or setting.on not in (None, system):
            continue
        is_list = setting.several and not os.path.isdir(value)  # noqa: PTH112 - it never raises
        for part in filter(None, map(str.strip, value.split(",") if is_list else [value])):
            folder = (Path(part).expanduser() / setting.below).absolute()
            found = ([folder] if folder.is_dir() else []) if setting.holds_logs else _logs_below(folder, logs)
            yield Place(agent, folder, setting.variable, tuple(found))
        return
    if logs.home:
        for home in (logs.home_on.get(system, logs.home), *logs.other_homes):
            folder = Path.home() / home
            yield Place(agent, folder, None, tuple(_logs_below(folder, logs)))


def _logs_below(home: Path, logs: Logs) -> Iterator[Path]:
    for folder in logs.folders:
        if folder == ".":
            yield from sorted(path for name in logs.files for path in home.glob(name) if path.is_file())
        else:
            yield from sorted(path for path in home.glob(folder) if path.is_dir())
