import json

from tests.agents.driver import Driver
from tests.agents.mock import Call
from tests.agents.protocols import responses

SETTINGS = """
model_provider = "mock"
approval_policy = "never"
sandbox_mode = "danger-full-access"
model_auto_compact_token_limit = 150000
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false

[otel]
exporter = "none"
trace_exporter = "none"
metrics_exporter = "none"

[features]
plugins = false
remote_plugin = false
apps = false
api_key_model_discovery = false
daemon_updates = false
daemon_auto_start = false
skill_mcp_dependency_install = false

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""


class Agent(Driver):
    package = "@openai/codex"
    protocol = responses
    models = ("gpt-6-sol", "gpt-5.5")
    """The first runs its commands from scripts, in code mode. The second calls them directly."""
    wording = (("compaction", "CONTEXT CHECKPOINT COMPACTION"),)

    def prepare(self, url):
        self.box.environment = {"MOCK_KEY": "made-up"}
        self.box.write(".codex/config.toml", SETTINGS.format(url=url))

    def play(self, prompt):
        session = [] if prompt.session == "new" else [prompt.session, self.thread]
        options = ["--skip-git-repo-check", "--json", *self.model_option("-m", prompt)]
        if prompt.compacts_first:
            options += ["-c", "model_auto_compact_token_limit=40000"]
        printed = self.box.run("codex", "exec", *options, *session, prompt.text)
        self.thread = json.loads(printed.splitlines()[0])["thread_id"]

    def tool(self, tool, request):
        if tool.kind == "subagent":
            return "spawn_agent", {"task_name": "errand", "message": tool.argument}
        command = {"cmd": f"cat {tool.argument}" if tool.kind == "read" else tool.argument}
        if "exec" in request.tools:
            return "exec", f"text((await tools.exec_command({json.dumps(command)})).output)"
        return "exec_command", command

    def amend(self, reply, request):
        # A subagent that nobody waits for ends with the process.
        if reply.calls and reply.calls[0].name == "spawn_agent":
            reply.calls.append(Call(f"call_{reply.number:03}_1", "wait_agent", {}))
