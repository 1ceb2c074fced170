"""What the rig needs to know of an agent. `drivers/<id>.py`, with _ for -, has a subclass named `Agent`."""

from importlib import import_module
from pathlib import Path


class Driver:
    """One is made for each run, so it may keep a session's id."""

    package: str
    """The maker's, on npm."""
    protocol: object
    """A module of `protocols/`."""
    models: tuple[str, str]
    full_prompt = 195_000
    """The prompt tokens to report so that the agent compacts."""
    lacks = ()
    """The names of prompts that the agent cannot play."""
    unlogged = ()
    """The purposes of calls that it never logs."""
    summed = ()
    """The purposes of calls that it logs as one, when several follow each other."""
    gives_composition = True
    """Whether its logs say what prompts were made of. If not, it is spared the script's `WORK`."""
    wording = ()
    """Pairs of a purpose, such as "compaction" or "title", and words that only such a request has."""
    kept = ()
    """Patterns for the few words of the maker's that the reader goes by. Recordings keep them."""
    emptied = ()
    """Large tables that the reader never opens. Recordings leave out their rows."""

    def __init__(self, box):
        self.box = box

    def prepare(self, url):
        """Writes the agent's settings with `box.write`, and sets `box.environment`."""
        raise NotImplementedError

    def play(self, prompt):
        """Gives the agent `prompt.text` with `box.run`, in its session and with its model."""
        raise NotImplementedError

    def model_option(self, flag, prompt, provider=""):
        return [] if prompt.model is None else [flag, provider + self.models[prompt.model]]

    def tool(self, tool, request):
        """The name and the arguments that do this in the agent, given what `request.tools` offers."""
        raise NotImplementedError

    def purpose(self, request):
        """Gives "step" for a request that the script answers. Any other is in no turn."""
        asked = "\n".join([request.system, *request.user_texts[-1:]])
        otherwise = "step" if request.tools else "other"
        return next((purpose for purpose, words in self.wording if words in asked), otherwise)

    def amend(self, reply, request):
        """Changes a reply, whose text and calls are set, into the form that the agent insists on."""


def driver_ids():
    return sorted(path.stem.replace("_", "-") for path in (Path(__file__).parent / "drivers").glob("*.py"))


def driver_of(agent):
    return import_module(f"tests.agents.drivers.{agent.replace('-', '_')}").Agent
