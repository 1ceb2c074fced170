"""Where each picked file goes, and that no route opens a private one."""

import pytest

from tests.engine.logs.rows import Claude, as_bytes, encoded

LOG = as_bytes([Claude().user(0), Claude().call(1)])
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

ROUTE = """async (files, folder, catalog) => {
  const opened = new Set();
  const picked = pickedFiles(files);
  for (const { file, path } of picked) {
    for (const method of ["slice", "stream", "text", "bytes", "arrayBuffer"]) {
      file[method] = (...args) => opened.add(path) && File.prototype[method].apply(file, args);
    }
  }
  const { logs, texts, unopened } = await (await load("host/picked.js")).sortPicked(picked, folder, catalog);
  // Files that are joined into one stream are read without a call to their own methods.
  const read = (await readPick(logs)).filter(({ reason }) => reason !== "unopened").map(({ path }) => path);
  return { opened: [...opened, ...read], read, texts: texts.map(({ name }) => name), unopened };
}"""


@pytest.fixture
def route(engine, catalog):
    def run(files, folder=False):
        routed = engine.evaluate(ROUTE, encoded(files), folder, catalog)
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
