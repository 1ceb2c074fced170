from tests.agents.box import HOME
from tests.agents.driver import Driver
from tests.agents.mock import Call
from tests.agents.protocols import gemini

SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "tools": {"useRipgrep": False},
}


class Agent(Driver):
    package = "@google/gemini-cli"
    protocol = gemini
    models = ("gemini-3.1-pro-preview", "gemini-2.5-pro")
    lacks = ("default",)  # It asks a model which model to use.
    gives_composition = False
    unlogged = ("compaction", "other")
    wording = (("compaction", "<state_snapshot>"),)
    kept = (
        "<session_context>",
        "<state_snapshot>",
        r"Exit Code: \d+",
        "Process Group PGID:",
        "</untrusted_context>",
    )

    def prepare(self, url):
        self.box.environment = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "made-up"}
        self.box.write(".gemini/settings.json", SETTINGS)

    def play(self, prompt):
        session = ["-r", "latest"] if prompt.session == "resume" else []
        if prompt.session == "fork":
            log = max(self.box.home.glob(".gemini/tmp/*/chats/*.jsonl"), key=lambda path: path.stat().st_size)
            session = ["--session-file", f"{HOME}/{log.relative_to(self.box.home)}"]
        self.box.run(
            "gemini", "--yolo", "-m", self.models[prompt.model], *session, "-o", "json", "-p", prompt.text
        )

    def purpose(self, request):
        return "step" if request.tools else super().purpose(request)

    def tool(self, tool, request):
        if tool.kind == "read":
            return "read_file", {"file_path": tool.argument}
        if tool.kind == "subagent":
            return "invoke_agent", {"agent_name": "generalist", "prompt": tool.argument}
        return "run_shell_command", {"command": tool.argument}

    def amend(self, reply, request):
        if reply.purpose == "compaction":
            reply.text = f"<state_snapshot>{reply.text}</state_snapshot>"
        elif reply.calls and "[[compacted]]" in request.user_texts[-1]:
            # A resumed run forgets how full its window was, so this compacts in mid-turn.
            reply.usage.prompt = 600_000
        elif reply.purpose == "subagent" and not reply.calls:
            (name,) = request.tools["complete_task"]["parametersJsonSchema"]["required"]
            reply.calls = [Call(f"call_{reply.number:03}", "complete_task", {name: {"response": reply.text}})]
