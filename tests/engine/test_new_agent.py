"""Follows "Adding an agent" in docs/architecture.md for a made-up one, in a copy of the scripts."""

import json
import shutil

import pytest

from tests.engine.logs.rows import Claude, as_bytes, encoded
from tests.support import deno
from tests.support.commands import lay_out

DESCRIPTION = {
    "id": "wren",
    "name": "Wren",
    "neverOpen": ["vault.jsonl"],
    "logs": {"home": ".wren", "folders": ["runs"], "files": ["*.jsonl"], "gives": ["calls", "cache"]},
}
AGENT = """
import description from "./agent.json" with { type: "json" };
export default {
  ...description,
  log: { owns: ({ wren }) => wren !== undefined, telltales: { wren: true }, load: () => import("./log.js") },
  pasted: [],
};
"""
READER = """
import { whole } from "../../io/wanted.js";
export const FIELDS = whole("sessionId at prompt cached");
export const MERGE_RULES = {};
export class Reader {
  #thread = { agent: "wren", id: "", ancestors: [], subagent: false, events: [] };
  read({ sessionId, at, prompt, cached }) {
    const usage = { prompt, cached, output: 1, cacheLogged: true, model: "" };
    this.#thread.id = sessionId;
    this.#thread.events.push({ kind: "call", key: sessionId + at, time: at, end: at, usage, final: true });
  }
  finish() {
    return [this.#thread];
  }
}
"""
# Claude Code's entries have a type and a session's id too.
CALLS = [
    {"wren": 1, "type": "assistant", "sessionId": "w", "at": 1.79e12 + n, "prompt": 100, "cached": 25}
    for n in range(3)
]
CLAUDE = [Claude().user(0), Claude().call(1)]
MEASURE = """async (files, text, catalog) => {
  const given = text ? { text } : { files: pickedFiles(files) };
  const [logs] = await (await load("intake/read.js")).readGiven(given, { catalog });
  const { analyser } = await load("measure/analyser.js");
  return (await analyser([await readPick(logs.files)], []))({}).reading;
}"""


@pytest.fixture(scope="module", params=["first", "last"])
def measure(request, tmp_path_factory, catalog):
    web = shutil.copytree(deno.WEB, tmp_path_factory.mktemp("wren") / "web")
    files = {"agent.json": json.dumps(DESCRIPTION), "agent.js": AGENT, "log.js": READER}
    lay_out(web / "agents/wren", {name: text.encode() for name, text in files.items()})
    registry = web / "agents/registry.js"
    end = "unshift" if request.param == "first" else "push"
    added = f'import wren from "./wren/agent.js";\nAGENTS.{end}(wren);\n'
    registry.write_text(registry.read_text("utf-8") + added, "utf-8")
    with deno.running(web=web) as engine:
        yield lambda files=(), text=None: engine.evaluate(MEASURE, encoded(files), text, catalog)


def test_its_paste_file_and_folder_agree(measure):
    log = as_bytes(CALLS)
    home = {".wren/runs/a.jsonl": log, ".wren/runs/vault.jsonl": log.replace(b'"w"', b'"secret"')}
    for reading in (measure(text=log.decode()), measure({"a.txt": log}), measure(home)):
        assert (reading["agents"], reading["totals"]["calls"], reading["problems"]) == (["wren"], 3, [])


def test_neither_agent_takes_the_lines_of_the_other(measure):
    reading = measure({"both.jsonl": as_bytes(CLAUDE + CALLS)})
    assert (sorted(reading["agents"]), reading["totals"]["calls"]) == (["claude-code", "wren"], 4)


def test_rival_claims_are_named_and_neither_wins(measure):
    reading = measure({"a.jsonl": as_bytes([call | {"parentUuid": None} for call in CALLS])})
    [problem] = reading["problems"]
    assert "Wren" in problem and "Claude Code" in problem and "totals" not in reading
