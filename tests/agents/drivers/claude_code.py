from tests.agents.box import MODULES, WORK
from tests.agents.driver import Driver
from tests.agents.protocols import messages
from tests.agents.script import SCRIPT, session_id

PROGRAM = f"{MODULES}/@anthropic-ai/claude-code-linux-x64/claude"
SWITCHES = [
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_TELEMETRY",
]


class Agent(Driver):
    """Only ever with -p: the terminal interface needs the network."""

    package = "@anthropic-ai/claude-code"
    protocol = messages
    models = ("claude-sonnet-4-6", "claude-haiku-4-5")
    wording = (("compaction", "create a detailed summary of the conversation"),)

    def prepare(self, url):
        provider = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "made-up"}
        self.box.environment = provider | dict.fromkeys(SWITCHES, "1")

    def play(self, prompt):
        session = {
            "new": ["--session-id", session_id(prompt)],
            "resume": ["--resume", session_id(prompt)],
            "fork": ["--resume", session_id(SCRIPT[0]), "--fork-session", "--session-id", session_id(prompt)],
        }[prompt.session]
        options = [*self.model_option("--model", prompt), *session, "--output-format", "json"]
        options += ["--allowedTools", "Bash,Read,Agent", "--permission-mode", "default"]
        if prompt.name == "compacted" or prompt.compacts_first:
            self.box.run(PROGRAM, "-p", "/compact", *options)
        self.box.run(PROGRAM, "-p", prompt.text, *options)

    def tool(self, tool, request):
        if tool.kind == "read":
            return "Read", {"file_path": f"{WORK}/{tool.argument}"}
        if tool.kind == "subagent":
            return "Agent", {
                "description": "Errand",
                "prompt": tool.argument,
                "subagent_type": "general-purpose",
            }
        return "Bash", {"command": tool.argument}
