"""Where each picked file goes, and that no route opens a private one."""

import gzip

import pytest

from refdist.render.agents import described_agents
from tests.engine.logs.rows import Claude, as_bytes, encoded

LOG = as_bytes([Claude().user(0), Claude().call(1)])
ID = "11111111-1111-4111-8111-111111111111"
FIGURES = b"cachedShare: 0.9"
PRIVATE = [
    *(
        "auth.json",
        "config.toml",
        ".credentials.json",
        ".claude.json",
        "settings.local.json",
        "history.jsonl",
    ),
    *("oauth_creds.json", ".env", "prod.env", "server.pem", "id_rsa", "credentials.json", "api_key.txt"),
    *("AUTH.JSON", "auth (1).json", "config - Copy.toml", "history copy 2.jsonl", "history.jsonl.bak"),
]
# Each home's logs, and the rest of it.
HOMES = {
    ".codex": (
        ["sessions/2026/a.jsonl", "archived_sessions/b.jsonl"],
        ["auth.json", "config.toml", "history.jsonl", "version.json", "notes.txt", "x.jsonl", "log/c.jsonl"],
    ),
    ".claude": (
        ["projects/app/a.jsonl"],
        [".credentials.json", "settings.json", "CLAUDE.md", "plugins/b.jsonl", "projects/app/notes.txt"],
    ),
}

ROUTE = """async (files, folder) => {
  const opened = new Set();
  const picked = pickedFiles(files);
  for (const { file, path } of picked) {
    for (const method of ["slice", "stream", "text", "bytes", "arrayBuffer"]) {
      file[method] = (...args) => opened.add(path) && File.prototype[method].apply(file, args);
    }
  }
  const sources = await (await load("intake/sources.js")).identify({ files: picked, folder });
  const logs = sources.flatMap(({ files }) => files ?? []);
  const texts = sources.flatMap(({ picked }) => picked?.path ?? []);
  const unopened = sources.flatMap(({ problem }) => problem?.names ?? []);
  // Files that are joined into one stream are read without a call to their own methods.
  const read = (await readPick(logs)).filter(({ reason }) => reason !== "unopened").map(({ path }) => path);
  return { opened: [...opened, ...read], read, texts, unopened };
}"""


@pytest.fixture
def route(engine):
    def run(files, folder=False):
        routed = engine.evaluate(ROUTE, encoded(files), folder)
        return {key: set(paths) for key, paths in routed.items()}

    return run


@pytest.mark.parametrize("name", PRIVATE)
def test_a_private_file_is_not_opened_even_if_it_holds_a_log(route, name):
    assert route({name: LOG}) == {"opened": set(), "read": set(), "texts": set(), "unopened": {name}}
    beside = route({name: LOG, "a.jsonl": LOG})
    assert (beside["opened"], beside["unopened"]) == ({"a.jsonl"}, {name})
    assert route({f"copy/{name}": LOG, "copy/a.jsonl": LOG}, folder=True)["opened"] == {"copy/a.jsonl"}


@pytest.mark.parametrize("name", ["tokens.json", "usage.csv", "authors.txt", "history-of-costs.json"])
def test_any_other_loose_file_is_a_text(route, name):
    routed = route({name: FIGURES, "renamed.dat": LOG, "a/b.jsonl": LOG, ".DS_Store": b"x"})
    assert (routed["texts"], routed["read"]) == ({name}, {"renamed.dat", "a/b.jsonl"})


@pytest.mark.parametrize("home", HOMES)
@pytest.mark.parametrize("place", ["{}/", "", "backup/", "me/old agent/"])
@pytest.mark.parametrize("folder", [False, True])
def test_of_a_home_only_the_logs_are_opened_whatever_it_is_called(route, home, place, folder):
    logs, rest = ([place.format(home) + path for path in paths] for paths in HOMES[home])
    routed = route(dict.fromkeys(logs + rest, LOG), folder)
    assert (routed["opened"], routed["texts"]) == (set(logs), set())


@pytest.mark.parametrize(
    ("sign", "opened"), [("auth.json", set()), ("sessions/a.jsonl", {"sessions/a.jsonl"})]
)
def test_one_sign_of_a_home_keeps_its_loose_files_shut(route, sign, opened):
    routed = route({sign: LOG, "version.json": FIGURES, "models_cache.json": FIGURES})
    assert (routed["opened"], routed["texts"]) == (opened, set())


def test_a_users_folder_that_looks_like_a_home_still_gives_the_real_one(route):
    files = ["me/.claude.json", "me/projects/app/main.py", "me/.codex/sessions/a.jsonl"]
    assert route(dict.fromkeys(files, LOG), folder=True)["opened"] == {files[-1]}


AGENTS = [agent for agent in described_agents() if agent.logs and agent.logs.home]


def home_of(agent):
    """A log of each name in each declared folder, and what must stay shut around them."""
    folders = [f"{folder}/".replace("*", "x1").removeprefix("./") for folder in agent.logs.folders]
    names = [name.replace("*", "x1") for name in agent.logs.files]
    private = [name.replace("*", "") for name in agent.never_open] + ["auth.json", "oauth_creds.json"]
    rest = [folder + name for folder in ["", *folders] for name in [*private, "notes.json"]]
    rest += [f"{other}/{name}" for other in ("otel", "plugins/x/sessions") for name in [*names, "a.jsonl"]]
    rest += ["plugins/x/settings.json", "otel.jsonl"]
    rest += [f"{folder.rsplit('/', 2)[0]}/other/a.jsonl" for folder in folders if folder.count("/") > 1]
    return [folder + name for folder in folders for name in names], rest


def under(place, paths):
    return {place + path for path in paths}


@pytest.mark.parametrize("agent", AGENTS, ids=lambda agent: agent.id)
def test_of_every_agents_home_only_the_declared_paths_are_opened(route, agent):
    logs, rest = home_of(agent)
    homes = [f"me/{home}".split("/") for home in (agent.logs.home, *agent.logs.home_on.values())]
    for place in {"/".join(home[start:]) + "/" for home in homes for start in range(len(home))}:
        routed = route(dict.fromkeys(under(place, logs + rest), LOG), folder=True)
        assert routed["opened"] == under(place, logs), place
    # Under another name, a plugin's folder that is laid out as a home cannot be told from one.
    rest.remove("plugins/x/settings.json")
    for place in ("renamed/", ""):
        routed = route(dict.fromkeys(under(place, logs + rest), LOG))
        assert (routed["opened"], routed["texts"]) == (under(place, logs), set()), place


def test_a_users_whole_folder_gives_every_agent_and_no_other_program(route):
    logs = {"me/Downloads/usage-events-1.csv", "me/saved/a.jsonl", "me/.config/claude/projects/app/a.jsonl"}
    rest = {"me/.config/app/a.jsonl", "me/.config/Code/logs/a.jsonl", "me/.cache/a.jsonl", "me/.pi/a.jsonl"}
    for agent in AGENTS:
        for paths, own in zip((logs, rest), home_of(agent), strict=True):
            paths.update(under(f"me/{agent.logs.home}/", own))
    assert route(dict.fromkeys(logs | rest, LOG), folder=True)["opened"] == logs


@pytest.mark.parametrize(
    ("logs", "rest"),
    [
        (["workspaceStorage/1f/chatSessions/a.jsonl"], ["workspaceStorage/2e/an.extension/a.jsonl"]),
        (["1f/chatSessions/a.jsonl"], ["1f/an.extension/a.jsonl"]),
        (["Code/User/workspaceStorage/1f/chatSessions/a.jsonl"], ["Code/logs/a.jsonl", "Code/User/b.jsonl"]),
        (
            [f"Code - Insiders/User/globalStorage/emptyWindowChatSessions/{ID}.json"],
            ["Code - Insiders/logs/a.jsonl", f"Code - Insiders/User/globalStorage/other/{ID}.json"],
        ),
        ([f"chatSessions/{ID}.json"], ["chatSessions/notes.json"]),
        ([f"debug-logs/{ID}/main.jsonl"], [f"debug-logs/{ID}/system_prompt_0.json"]),
        ([".vscode-server/data/User/workspaceStorage/1/chatSessions/a.jsonl"], [".vscode-server/a.jsonl"]),
        ([f"tasks/1/2/local_{ID}/.claude/projects/a/b.jsonl"], [f"tasks/1/2/local_{ID}/audit.jsonl"]),
        (["saved/a.jsonl", "saved/local_copies/b.jsonl"], [f"saved/{ID}.json"]),
        (["tmp/app/chats/session-1.json"], ["tmp/app/logs.json", "tmp/app/logs/a.jsonl"]),
        (["app/chats/session-1.json", "app/chats/1/2.jsonl"], ["app/logs.json"]),
        (["session-state/1/events.jsonl"], ["session-state/1/files/data.jsonl"]),
        (["opencode.db"], ["auth.json", "opencode.db-shm"]),
        (["User/a.jsonl", "agent/b.jsonl", "tmp/c.jsonl", "Code/d.jsonl", "opencode/e.jsonl"], []),
        (["saved/opencode.db", "saved/chats/a.jsonl", "saved/b.jsonl", "saved/.old/c.jsonl"], []),
        (["a.jsonl.gz", "b.jsonl (1).gz", "saved/c.jsonl.gz"], ["saved/history.jsonl.gz", "saved/d.tar.gz"]),
    ],
)
def test_a_pick_that_is_no_whole_home(route, logs, rest):
    assert route(dict.fromkeys(logs + rest, gzip.compress(LOG)))["opened"] == set(logs)


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["opencode.db-wal", "opencode.db", "auth.json"], {"opencode.db": "wal", "auth.json": "unopened"}),
        (["a/opencode.db", "b/opencode.db-wal"], {"a/opencode.db": "open", "b/opencode.db-wal": "orphan"}),
        (
            ["opencode.db-wal", "opencode.db-shm"],
            {"opencode.db-wal": "orphan", "opencode.db-shm": "unopened"},
        ),
        (["a/other.db", "a/other.db-wal"], {"a/other.db": "unopened", "a/other.db-wal": "unopened"}),
    ],
)
def test_a_write_ahead_log_goes_with_its_database(engine, paths, expected):
    script = """async (files) => Array.from(
      (await load("measure/select.js")).selectLogs(pickedFiles(files)),
      ({ path, reason, wal }) => [path, reason ?? (wal ? "wal" : "open")],
    )"""
    assert dict(engine.evaluate(script, encoded(dict.fromkeys(paths, b"x")))) == expected
