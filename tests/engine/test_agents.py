"""The contract between the agents' folders and the code that serves them all."""

import json

import pytest

from refdist.render.agents import AGENTS_FOLDER
from tests.engine.logs.rows import FIXTURES, case_files, encoded
from tests.support import deno

CASES = [case["name"] for case in json.loads((FIXTURES / "cases.json").read_text(encoding="utf-8"))]
CLAUDE, CODEX = case_files("claude-subagent-files"), case_files("codex-fork-replay")


def plain_logs(case):
    return [(path, content) for path, content in case_files(case) if path.endswith(".jsonl")]


def test_the_registry_has_every_folder_and_a_reader_for_all_described_logs(engine):
    script = """async () => (await load("agents/registry.js")).AGENTS.map(({ id, log }) => [id, !!log])"""
    descriptions = [json.loads(path.read_bytes()) for path in AGENTS_FOLDER.glob("*/agent.json")]
    assert dict(engine.evaluate(script)) == {each["id"]: "logs" in each for each in descriptions}


@pytest.mark.parametrize(
    ("name", "agent"),
    [
        ("Claude", "claude-code"),
        ("Claude Code", "claude-code"),
        ("OpenAI Codex", "codex"),
        ("GitHub Copilot CLI", "copilot"),
        ("Gemini CLI", "gemini"),
        ("OpenCode", "opencode"),
        ("Grok", "grok"),
        ("constructor", "other"),
    ],
)
def test_the_names_that_tools_print(js, name, agent):
    assert js("agents/lookup.js", "agentId", name) == agent


@pytest.mark.parametrize("case", CASES)
def test_a_paste_a_file_and_a_folder_give_the_same_figures(analyse, read, case):
    logs = plain_logs(case)
    joined = b"\n".join(content for _, content in logs)
    # The page measures a paste that is recognised as a log as one file.
    assert read(joined.decode(errors="replace"))["format"] == "logs"
    as_file, as_folder = analyse({"export.txt": joined})["reading"], analyse(logs)["reading"]
    assert (as_file["figures"], as_file.get("totals")) == (as_folder["figures"], as_folder.get("totals"))


def test_any_line_that_a_file_would_give_to_an_agent_is_a_log_when_pasted(engine, read_all):
    script = """async (lines) => {
      const { entryOwners } = await load("agents/lookup.js");
      const owners = (line) => entryOwners(JSON.parse(line)).length;
      return lines.map((line) => { try { return owners(line) } catch { return 0 } });
    }"""
    logs = [content.decode(errors="replace") for case in CASES for _, content in plain_logs(case)]
    lines = [line for log in logs for line in log.split("\n")]
    owners = engine.evaluate(script, lines)
    assert max(owners) == 1
    owned = [line for line, count in zip(lines, owners, strict=True) if count]
    assert any("token_usage_record" in line for line in owned)
    assert {reading["format"] for [reading] in read_all(owned)} == {"logs"}


def test_typed_json_with_a_type_is_no_log(read):
    assert read('{"type": "summary", "cachedShare": 0.9}')["format"] == "typed"


def test_a_reader_loads_when_its_agent_is_met_even_late_in_a_file(analyse):
    script = """async (picks) => {
      const loaded = new Set();
      for (const { id, log } of (await load("agents/lookup.js")).LOGGING_AGENTS) {
        const { load } = log;
        log.load = () => loaded.add(id) && load();
      }
      return Array.fromAsync(picks, async (files) => [(await analyse(files, [], {})).reading, [...loaded]]);
    }"""
    joined = {"both.jsonl": b"\n".join(content for _, content in CODEX + CLAUDE)}
    with deno.running() as fresh:
        (_, at_first), (reading, at_last) = fresh.evaluate(script, [encoded(CODEX), encoded(joined)])
    assert (at_first, at_last) == (["codex"], ["codex", "claude-code"])
    assert reading["totals"] == analyse(CODEX + CLAUDE, prices=None)["reading"]["totals"]


@pytest.fixture
def codex_without(engine):
    """The reading of some logs, if Codex's did not give a certain fact."""
    script = """async (fact, files) => {
      const { logs } = (await load("agents/lookup.js")).descriptionOf("codex");
      const { gives } = logs;
      logs.gives = gives.filter((given) => given !== fact);
      return (await analyse(files, [], {}).finally(() => { logs.gives = gives })).reading;
    }"""
    return lambda fact, files: engine.evaluate(script, fact, encoded(files))


@pytest.mark.parametrize(
    ("fact", "words", "needing", "spared"),
    [
        ("calls", "single model calls", "promptTokensPerCall", "turnsPerSession"),
        ("turns", "turns", "callsPerTurn", "callsPerSession"),
        ("tools", "tool calls", "toolCallsPerSession", "callsPerTurn"),
        ("sessions", "sessions", "callsPerSession", "callsPerTurn"),
        ("compactions", "compactions", "compactedSessionShare", "callsPerSession"),
        ("times", "durations", "turnDuration", "callsPerTurn"),
        ("cache", "cache counts", "cachedShare", "promptTokensPerCall"),
    ],
)
def test_a_measure_covers_the_agents_that_give_what_it_needs(
    analyse, codex_without, fact, words, needing, spared
):
    lack = f"The logs of Codex do not record {words}"
    alone = codex_without(fact, CODEX)
    assert needing not in alone["figures"]
    assert alone["unmeasured"][needing] == f"{lack}."

    pooled, unrestricted = codex_without(fact, CLAUDE + CODEX), analyse(CLAUDE + CODEX)["reading"]
    assert pooled["figures"][needing] == analyse(CLAUDE)["reading"]["figures"][needing]
    assert pooled["figures"][needing] != unrestricted["figures"][needing]
    assert pooled["figures"][spared] == unrestricted["figures"][spared]
    assert lack in " ".join(pooled["cautions"])
    assert "do not record" not in " ".join(unrestricted["cautions"])
