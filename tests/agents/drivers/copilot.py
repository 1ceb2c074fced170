from tests.agents.box import MODULES, WORK
from tests.agents.driver import Driver
from tests.agents.protocols import messages
from tests.agents.script import SCRIPT, session_id

SESSION = session_id(SCRIPT[0])
LOGS = ".copilot/session-state/*/events.jsonl"
# Only the terminal interface can fork.
FORK = f"""
tmux new-session -d -x 160 -y 50 "$@"
for _ in $(seq 40); do tmux capture-pane -p | grep -q 'script is played' && break; sleep 0.5; done
sleep 2; tmux send-keys /fork; sleep 1; tmux send-keys Enter
for _ in $(seq 40); do [ "$(ls ~/{LOGS} | wc -l)" = 2 ] && break; sleep 0.5; done
sleep 2; tmux capture-pane -p; tmux send-keys /exit; sleep 1; tmux send-keys Enter; sleep 2
"""


class Agent(Driver):
    package = "@github/copilot"
    protocol = messages
    models = ("claude-sonnet-4-6", "claude-haiku-4-5")
    lacks = ("default", "onward")  # Offline, it must be given a model.
    wording = (("compaction", "detailed summary"),)

    def prepare(self, url):
        self.box.environment = {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "COPILOT_PROVIDER_BASE_URL": url,
            "COPILOT_PROVIDER_API_KEY": "made-up",
        }
        self.box.write(".copilot/config.json", {"trustedFolders": [WORK]})

    def play(self, prompt):
        model = self.models[prompt.model]
        self.box.environment["COPILOT_MODEL"] = model
        flag = "--session-id" if prompt.session == "new" else "--resume"
        session = f"{flag}={SESSION if prompt.session == 'fork' else session_id(prompt)}"
        command = [
            f"{MODULES}/@github/copilot-linux-x64/copilot",
            "--allow-all-tools",
            "--disable-builtin-mcps",
        ]
        command += ["--model", model, session]
        if prompt.session == "fork":
            self.box.run("sh", "-ec", FORK, "-", *command)
            (fork,) = {path.parent.name for path in self.box.home.glob(LOGS)} - {SESSION}
            command[-1] = f"--resume={fork}"
        if prompt.name == "compacted" or prompt.compacts_first:
            self.box.run(*command, "-p", "/compact")
        self.box.run(*command, "-p", prompt.text)

    def amend(self, reply, request):
        if reply.purpose == "compaction":
            reply.usage.reasoning = 0  # It logs none for these.

    def tool(self, tool, request):
        if tool.kind == "read":
            return "view", {"path": f"{WORK}/{tool.argument}"}
        if tool.kind == "subagent":
            errand = {"name": "errand", "description": "Errand", "agent_type": "general-purpose"}
            return "task", errand | {"prompt": tool.argument}
        return "bash", {"command": tool.argument, "description": "Command"}
