"""The one script that every agent plays: what the person asks, and what the model does about it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tool:
    """What the model wants done. Each driver finds its agent's tool for it."""

    kind: str  # "shell", "read" or "subagent"
    argument: str  # A command, a file in the work folder, or the subagent's prompt.
    fails: bool = False


@dataclass(frozen=True)
class Step:
    """One response. Without tools, it ends the turn."""

    tools: tuple[Tool, ...] = ()
    overloaded: bool = False
    fills_window: bool = False


@dataclass(frozen=True)
class Prompt:
    name: str
    steps: tuple[Step, ...] = (Step(),)
    session: str = "resume"  # Or "new", or "fork".
    model: int | None = 0  # Which of the driver's two, or else the agent's own choice.

    @property
    def text(self):
        return f"Play the part [[{self.name}]] of the script."


def asks(*tools):
    return Step(tools)


FILES = {"notes.txt": "".join(f"Note {number} of the script.\n" for number in range(1, 21))}
ANSWER = "That part of the script is played."
THOUGHT = "The script says what comes next."
SUMMARY = "Several parts of the script were played."

ECHO = Tool("shell", "echo one")
READ = Tool("read", "notes.txt")
FAIL = Tool("shell", "sh -c 'echo broken; exit 3'", fails=True)

SUBAGENT = Prompt("errand", (asks(ECHO), Step()))
SCRIPT = (
    Prompt("opening", (asks(ECHO), asks(READ), Step()), session="new"),
    Prompt("tools", (asks(FAIL), asks(Tool("shell", "sleep 0.3; echo two"), READ), Step())),
    Prompt("retry", (Step(overloaded=True), Step())),
    Prompt("subagent", (asks(Tool("subagent", SUBAGENT.text)), Step())),
    Prompt("switch", (asks(ECHO), Step(fills_window=True)), model=1),
    Prompt("compacted", (asks(ECHO), Step()), model=1),
    Prompt("fork", (asks(ECHO), Step()), session="fork", model=1),
    # Most people never choose a model, and the newest may have no price yet.
    Prompt("default", (asks(ECHO), Step()), session="new", model=None),
)
