"""Where the agents keep their logs on this machine, by their descriptions."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from refdist.base.problems import RefdistError, printable
from refdist.render.agents import Logs, Place, System, described_agents

SYSTEMS: dict[str, System] = {"darwin": "macos", "win32": "windows"}


@dataclass(frozen=True)
class AgentFolder:
    agent: str
    path: Path
    variable: str | None
    """The setting that named the folder."""
    logs: tuple[Path, ...]
    """Log folders and files, never the agent's home, which holds its credentials."""

    def __str__(self) -> str:
        named_by = f" (from {self.variable})" if self.variable else ""
        return printable(f"{self.agent}: {self.path}{named_by}{'' if self.logs else ', no logs'}")


def usual_folders(agent_id: str | None = None) -> list[AgentFolder]:
    system = SYSTEMS.get(sys.platform, "linux")
    return [
        each
        for agent in described_agents()
        if agent.logs and agent_id in (None, agent.id)
        for each in _all_folders(agent.name, agent.logs, system)
    ]


def logs_in(folders: Sequence[AgentFolder]) -> list[Path]:
    if found := list(dict.fromkeys(path for each in folders for path in each.logs)):
        return found
    if not folders:
        raise RefdistError("That agent has no usual folder of logs. Name a file or a folder.")
    raise RefdistError(
        f"{report(folders)}\nNo logs were found. Name a file or a folder, or - for piped text."
    )


def report(folders: Sequence[AgentFolder]) -> str:
    return "\n".join(["Looked in:", *(f"  {each}" for each in folders)])


def _all_folders(agent: str, logs: Logs, system: System) -> Iterator[AgentFolder]:
    """Few people have the other places, so those are named only if they hold logs."""
    usual = list(_folders(agent, logs, logs, system))
    yield from usual
    if logs.file_variable and (name := os.environ.get(logs.file_variable, "").strip()):
        file = usual[0].path / os.path.expanduser(name)  # noqa: PTH111 - it never raises
        yield AgentFolder(agent, file, logs.file_variable, (file,) if os.path.isfile(file) else ())  # noqa: PTH113
    for place in logs.other_places:
        yield from (each for each in _folders(f"{agent} ({place.name})", logs, place, system) if each.logs)


def _folders(agent: str, logs: Logs, place: Place, system: System) -> Iterator[AgentFolder]:
    def logs_below(home: Path) -> Iterator[Path]:
        for folder in place.folders or logs.folders:
            if folder == ".":
                yield from sorted(path for name in logs.files for path in home.glob(name) if path.is_file())
            else:
                yield from sorted(path for path in home.glob(folder) if path.is_dir())

    for setting in place.settings:
        value = os.environ.get(setting.variable, "").strip()
        if not value or setting.on not in (None, system):
            continue
        is_list = setting.several and not os.path.isdir(value)  # noqa: PTH112 - it never raises
        for part in filter(None, map(str.strip, value.split(",") if is_list else [value])):
            folder = (Path(part).expanduser() / setting.below).absolute()
            found = ([folder] if folder.is_dir() else []) if setting.holds_logs else logs_below(folder)
            yield AgentFolder(agent, folder, setting.variable, tuple(found))
        return
    if place.home:
        for home in (place.home_on.get(system, place.home), *place.other_homes):
            folder = Path.home() / home
            yield AgentFolder(agent, folder, None, tuple(logs_below(folder)))
