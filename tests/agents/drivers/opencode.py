import json

from tests.agents.box import MODULES
from tests.agents.driver import Driver
from tests.agents.protocols import messages

SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "FREE_MODELS")


class Agent(Driver):
    package = "opencode-ai"
    protocol = messages
    models = ("claude-sonnet-4-6", "claude-haiku-4-5")
    gives_composition = False
    unlogged = ("title",)
    wording = (("title", "You are a title generator"),)
    emptied = ("event",)
    session = None

    def prepare(self, url):
        self.box.environment = {f"OPENCODE_DISABLE_{name}": "true" for name in SWITCHED_OFF}
        self.box.environment |= {"OPENCODE_PURE": "true", "npm_config_offline": "true"}
        settings = {
            "provider": {"anthropic": {"options": {"baseURL": f"{url}/v1", "apiKey": "made-up"}}},
            "enabled_providers": ["anthropic"],
            "permission": "allow",
            "autoupdate": False,
            "share": "disabled",
        }
        self.box.write(".config/opencode/opencode.json", settings)

    def play(self, prompt):
        session = {"new": [], "resume": ["-s", self.session], "fork": ["-s", self.session, "--fork"]}
        printed = self.box.run(
            f"{MODULES}/opencode-linux-x64/bin/opencode",
            *("run", "--format", "json", *self.model_option("-m", prompt, "anthropic/")),
            *session[prompt.session],
            prompt.text,
        )
        self.session = json.loads(printed.splitlines()[0])["sessionID"]

    def purpose(self, request):
        purpose = super().purpose(request)
        return "compaction" if purpose == "other" else purpose

    def tool(self, tool, request):
        described = {"description": "A part of the script"}
        return {
            "read": ("read", {"filePath": tool.argument}),
            "shell": ("bash", described | {"command": tool.argument}),
            "subagent": ("task", described | {"prompt": tool.argument, "subagent_type": "general"}),
        }[tool.kind]
