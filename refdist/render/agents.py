"""The agents' descriptions. The scripts read the same files; web/agents/contract.js explains each field."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter
from pydantic.alias_generators import to_camel

from refdist.render.web import WEB_FOLDER

AGENTS_FOLDER = WEB_FOLDER / "agents"

Fact = Literal[
    "calls", "turns", "tools", "sessions", "compactions", "subagents", "times", "cache", "composition"
]
System = Literal["linux", "macos", "windows"]


class _Described(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", frozen=True, strict=True)


class Command(_Described):
    run: str
    topic: str | None = None


class InCcusage(_Described):
    row_keys: tuple[str, ...] = ()
    input_excludes_cache: bool = False
    review_models: tuple[str, ...] = ()
    folders_as_sessions: bool = False


class Setting(_Described):
    variable: str
    below: str = ""
    on: System | None = None
    several: bool = False
    holds_logs: bool = False


class Place(_Described):
    name: str = ""
    home: str | None = None
    home_on: dict[System, str] = {}
    other_homes: tuple[str, ...] = ()
    settings: tuple[Setting, ...] = ()
    folders: tuple[str, ...] = ()

    @property
    def homes(self) -> dict[str, str]:
        """The folder to pick, as it is typed, by the systems that have it there."""
        if not self.home:
            return {}
        linux, macos = f"~/{self.home}", f"~/{self.home_on.get('macos', self.home)}"
        windows = f"%USERPROFILE%/{self.home_on.get('windows', self.home)}".replace("/", "\\")
        unix = {"macOS, Linux": linux} if linux == macos else {"macOS": macos, "Linux": linux}
        return unix | {"Windows": windows}


class Logs(Place):
    file_variable: str | None = None
    other_places: tuple[Place, ...] = ()
    files: tuple[str, ...]
    gives: tuple[Fact, ...]
    columns: dict[str, str] = {}
    shell_tools: tuple[str, ...] = ()
    how_to: str | None = None
    kept_days: int | None = None
    cost_caution: str | None = None
    ran_version: str | None = None
    checked: bool = False


class Agent(_Described):
    id: str
    name: str
    any_agent: bool = False
    aliases: tuple[str, ...] = ()
    never_open: tuple[str, ...] = ()
    commands: tuple[Command, ...] = ()
    context_tool: str | None = None
    ccusage: InCcusage | None = None
    logs: Logs | None = None


def described_agents() -> list[Agent]:
    """Those with a folder, by id, and then those that only other tools' reports or publications name."""
    paths = sorted(AGENTS_FOLDER.glob("*/agent.json"))
    name_only = TypeAdapter(list[Agent]).validate_json((AGENTS_FOLDER / "name-only.json").read_bytes())
    return [*(Agent.model_validate_json(path.read_bytes()) for path in paths), *name_only]
