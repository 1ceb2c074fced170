from tests.agents.box import HOME
from tests.agents.driver import Driver
from tests.agents.protocols import messages

COMPACT = """(echo '{"type": "compact"}'; sleep 6) | pi --mode rpc "$@" """


class Agent(Driver):
    package = "@earendil-works/pi-coding-agent"
    protocol = messages
    models = ("claude-sonnet-4-6", "claude-haiku-4-5")
    lacks = ("subagent",)
    summed = ("compaction",)  # It sums up the two sides of a split turn separately.
    wording = (("compaction", "context summarization assistant"),)

    def prepare(self, url):
        self.box.environment = {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1"}
        provider = {"baseUrl": url, "apiKey": "made-up"}
        self.box.write(".pi/agent/models.json", {"providers": {"anthropic": provider}})

    def play(self, prompt):
        kept = 4000 if prompt.compacts_first else 20
        settings = {"enableAnalytics": False, "compaction": {"keepRecentTokens": kept}}
        self.box.write(".pi/agent/settings.json", settings | {"retry": {"baseDelayMs": 100}})
        session = []
        if prompt.session != "new":
            log = max(self.box.home.glob(".pi/agent/sessions/*/*.jsonl"))  # Names start with the time.
            flag = "--fork" if prompt.session == "fork" else "--session"
            session = [flag, f"{HOME}/{log.relative_to(self.box.home)}"]
        model = self.model_option("--model", prompt, "anthropic/")
        if prompt.compacts_first:
            self.box.run("sh", "-ec", COMPACT, "-", *model, *session)
        self.box.run("pi", "-p", "--mode", "json", *model, *session, prompt.text)

    def tool(self, tool, request):
        if tool.kind == "read":
            return "read", {"path": tool.argument}
        return "bash", {"command": tool.argument}
