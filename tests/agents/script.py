"""The one script that every agent plays: what the person asks, and what the model does about it."""

from dataclasses import dataclass

from tests.agents.texts import code, prose, records, report, table, translations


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
    said: str = ""  # Beyond the usual answer.
    thought: str = ""  # Beyond the usual thought.


@dataclass(frozen=True)
class Prompt:
    name: str
    steps: tuple[Step, ...] = (Step(),)
    session: str = "resume"  # Or "new", or "fork".
    model: int | None = 0  # Which of the driver's two, or else the agent's own choice.
    pasted: str = ""
    compacts_first: bool = False  # On request, since the window is not full.

    @property
    def text(self):
        return f"Play the part [[{self.name}]] of the script.\n{self.pasted}".strip()


def asks(*tools, **words):
    return Step(tools, **words)


def shell(command):
    return Tool("shell", command)


def read(name):
    return Tool("read", name)


def write(name, text):
    return shell(f"cat > {name} <<'END'\n{text}END")


NOTES = "".join(f"Note {number} of the script.\n" for number in range(1, 21))
FILES = {
    "notes.txt": NOTES,
    "AGENTS.md": prose(30),
    "CLAUDE.md": prose(30),
    "guide.md": prose(200),
    "design.md": prose(150),
    "orders.py": code(330),
    "stock.py": code(240),
    "refunds.py": code(120),
    "orders.csv": table(500),
    "stock.csv": table(420),
    "parcels.jsonl": records(180),
    "returns.csv": table(460),
    "couriers.jsonl": records(170),
    "before.txt": report(230),
    "after.txt": report(260),
    "labels.txt": translations(300),
}
ANSWER = "That part of the script is played."
THOUGHT = "The script says what comes next."
SUMMARY = "Several parts of the script were played."

ECHO = shell("echo one")
READ = read("notes.txt")
FAIL = Tool("shell", "sh -c 'echo broken; exit 3'", fails=True)

SUBAGENT = Prompt("errand", (asks(ECHO), Step()))
# Sessions on one model, with results and replies of some size, for what their prompts are made of.
WORK = (
    Prompt(
        "onward",
        (asks(read("stock.py"), thought=prose(7)), asks(write("old.py", code(60))), Step(said=prose(11))),
        model=None,
    ),
    Prompt(
        "explore",
        (
            asks(shell("ls -l"), thought=prose(6)),
            asks(read("guide.md"), read("orders.py"), said=prose(2)),
            asks(shell("grep -n ValueError *.py")),
            Step(said=prose(25), thought=prose(20)),
        ),
        session="new",
    ),
    Prompt(
        "mend",
        (
            asks(shell("cat before.txt"), thought=prose(40)),
            asks(read("stock.py")),
            asks(write("mended.py", code(200)), said=prose(3), thought=prose(60)),
            asks(FAIL, shell("cat after.txt")),
            Step(said=prose(12)),
        ),
        pasted=report(40),
    ),
    Prompt("discuss", (Step(said=prose(45), thought=prose(35)),), pasted=prose(15)),
    Prompt(
        "analyse",
        (
            asks(shell("cat orders.csv")),
            asks(read("parcels.jsonl"), shell("cat labels.txt"), thought=prose(10)),
            asks(shell("cat stock.csv")),
            asks(write("totals.py", code(150)), thought=prose(50)),
            asks(read("design.md")),
            asks(shell("cat returns.csv"), shell("cat couriers.jsonl")),
            asks(ECHO),
            Step(said=prose(20)),
        ),
    ),
    Prompt(
        "continue",
        (asks(read("refunds.py")), asks(write("more.py", code(90)), thought=prose(18)), Step(said=prose(8))),
        compacts_first=True,
    ),
    Prompt("finish", (asks(shell("head -n 150 after.txt")), asks(ECHO), Step(said=prose(14)))),
    # Agents lay out a request differently for each model.
    Prompt(
        "second",
        (asks(read("design.md"), thought=prose(9)), asks(write("new.py", code(100))), Step(said=prose(10))),
        session="new",
        model=1,
    ),
    Prompt("again", (asks(shell("head -n 300 orders.csv")), Step(said=prose(5))), model=1, pasted=code(25)),
)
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
    *WORK,
)


def session_id(prompt):
    """For agents that can be told one."""
    started = sum(each.session != "resume" for each in SCRIPT[: SCRIPT.index(prompt) + 1])
    return f"{str(started) * 8}-0000-4000-8000-000000000000"
