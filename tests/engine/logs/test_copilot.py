"""Copilot CLI's and VS Code's logs. The cases are made up, and their totals model-labelled."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.engine.logs.rows import FIXTURES, START, as_bytes, case_files, pick, stamp

CASES = json.loads((FIXTURES / "cases-copilot.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
MODEL = "claude-sonnet-4.6"
S1, S2 = (f"{digit * 8}-0000-4000-8000-000000000000" for digit in "12")


def logs_of(name):
    return [(path, content) for path, content in case_files(name) if path.endswith((".jsonl", ".db"))]


@pytest.fixture
def check(analyse):
    """Asserts some totals and figures, whatever the order of files and however often they come."""

    def run(files, **expected):
        files = list(dict(files).items())
        reading = analyse(files)["reading"]
        assert pick(reading, expected) == pytest.approx(expected)
        again = [(f"backup/{path}", content) for path, content in files]
        assert pick(analyse((files + again)[::-1])["reading"], expected) == pytest.approx(expected)
        return reading

    return run


@each_case
def test_totals(check, case):
    check(logs_of(case["name"]), **case["expect"])


@each_case
@pytest.mark.parametrize("step", [1, -1], ids=["forwards", "backwards"])
def test_logs_joined_into_one_paste(analyse, read, case, step):
    logs = [content for path, content in logs_of(case["name"]) if path.endswith(".jsonl")]
    joined = b"\n".join(logs[::step])
    assert read(joined.decode())["format"] == "logs"
    assert pick(analyse({"pasted.jsonl": joined})["reading"], case["expect"]) == case["expect"]


@pytest.mark.parametrize(
    ("name", "home", "planted"),
    [
        ("copilot-traps", ".copilot", ["config.json", "mcp-config.json", "logs/a.jsonl"]),
        ("vscode-traps", ".config/Code/User", ["settings.json", "mcp.json", "History/a.jsonl"]),
    ],
)
def test_a_whole_home_gives_its_logs_and_nothing_else(engine, name, home, planted):
    logs = [path.replace(name, home, 1) for path, _ in logs_of(name)]
    script = """async (paths) => {
      const isLog = (await load("measure/log-paths.js")).logTest(paths);
      return paths.filter((path) => isLog({ path }));
    }"""
    assert engine.evaluate(script, logs + [f"{home}/{path}" for path in planted]) == logs


# Copilot CLI


def event(at, kind, agent=None, **data):
    row = {"type": kind, "id": f"{kind} {at} {agent}", "timestamp": stamp(at), "data": data}
    return row | ({"agentId": agent} if agent else {})


def prompt(at, **data):
    return event(at, "user.message", **{"content": "Go."} | data)


def reply(at, *tools, **data):
    requests = [{"toolCallId": name, "name": name} for name in tools]
    return event(at, "assistant.message", model=MODEL, toolRequests=requests, **data)


def counts(size):
    return {"inputTokens": size, "cacheReadTokens": size // 2, "outputTokens": 10}


def record(at, size, **usage):
    return event(at, "session.usage_record", usage={"model": MODEL, "duration": 500} | counts(size) | usage)


def shutdown(at, calls, size):
    metrics = {"requests": {"count": calls}, "usage": counts(size)}
    return event(at, "session.shutdown", modelMetrics={MODEL: metrics})


def session(*events, name=S1, at=0, **start):
    rows = [event(at, "session.start", sessionId=name, **start), *events]
    return {f"session-state/{name}/events.jsonl": rows}


def store(*calls):
    """Of (time, prompt tokens, subagent), beside a table that must stay unread."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("""
            CREATE TABLE credential (session_id, input_tokens);
            INSERT INTO credential VALUES ('secret', 999);
            CREATE TABLE assistant_usage_events (id INTEGER PRIMARY KEY, session_id, created_at,
                input_tokens, agent_id, cache_read_tokens, output_tokens);""")
        rows = [(S1, stamp(at)[:19].replace("T", " "), size, agent) for at, size, agent in calls]
        database.executemany(
            "INSERT INTO assistant_usage_events VALUES (NULL, ?1, ?2, ?3, ?4, ?3 / 2, 10)", rows
        )
        database.commit()
        return {"session-store.db": database.serialize()}


def test_the_figures_of_a_session(check):
    check(
        logs_of("copilot-plain"),
        callDuration=2,
        toolLatency=2,
        humanWait=53,
        reasoningShare=0.2,
        toolErrorShare=0,
        shellToolShare=0,
    )


@pytest.mark.parametrize(
    ("data", "turns"),
    [
        ({}, 2),
        ({"source": "user"}, 2),
        ({"source": "skill-pdf"}, 1),
        ({"source": "agent-7"}, 1),
        ({"isAutopilotContinuation": True}, 1),
        ({"content": ""}, 1),
    ],
)
def test_whose_prompt_opens_a_turn(check, data, turns):
    check(session(prompt(1), record(2, 100), prompt(3, **data), record(4, 200)), turns=turns, calls=2)


@pytest.mark.parametrize("ids", [{}, {"apiCallId": "a"}], ids=["unnamed", "named"])
@pytest.mark.parametrize("step", [1, -1], ids=["record first", "message first"])
def test_a_record_and_its_message_are_one_call(check, ids, step):
    call = [record(2, 100, **ids), reply(2, "bash", "view", **ids)][::step]
    failure = event(3, "tool.execution_complete", toolCallId="bash", success=False)
    files = session(prompt(1), *call, failure, *[record(4, 200), reply(4)][::step])
    check(files, calls=2, promptTokens=300, toolCalls=2, shellToolShare=0.5, toolErrorShare=1)


@pytest.mark.parametrize(
    ("tool", "outcome", "share"),
    [
        ("bash", {"shellExecution": {"exitCode": 3}}, 1),
        ("bash", {"shellExecution": {"exitCode": 0}}, 0),
        ("bash", {"result": {"content": "x" * 5000 + "\n<exited with exit code 3>"}}, 1),
        ("bash", {"result": {"content": "<exited with exit code 3>\n<exited with exit code 0>"}}, 0),
        ("view", {"result": {"content": "<exited with exit code 3>"}}, 0),
    ],
)
def test_a_command_that_exits_with_an_error_has_failed(check, tool, outcome, share):
    done = event(3, "tool.execution_complete", toolCallId=tool, success=True, **outcome)
    check(session(prompt(1), record(2, 100), reply(2, tool), done), toolErrorShare=share)


def test_an_older_compaction_names_its_counts_otherwise(check):
    used = {"input": 900, "cachedInput": 800, "output": 5}
    compacted = event(3, "session.compaction_complete", success=True, compactionTokensUsed=used)
    check(session(prompt(1), record(2, 100), compacted), cachedTokens=850, outputTokens=15, callsPerTurn=1)


def test_an_empty_record_is_one_call_without_tokens_and_no_loss(check):
    events = [prompt(1), record(2, 100), prompt(3), record(4, 0)]
    files = session(*events) | session(*events, name=S2, at=10) | store((4, 0, None), (5, None, None))
    reading = check(files, calls=2, promptTokens=100)
    assert reading["problems"] == []
    assert "No token counts were logged for 1 of 2 calls" in " ".join(reading["cautions"])


def test_a_bad_count_costs_only_its_own_tokens(check):
    files = session(prompt(1), record(2, 100, inputTokens="many"), prompt(3), record(4, 200))
    check(files, turns=2, promptTokens=200)


def test_a_fork_keeps_only_its_own_turns_though_its_parent_ends_later(analyse):
    first = [prompt(1), record(2, 100, accounting={"sourceSessionId": S1, "sequence": 1})]
    parent = session(*first, prompt(50), record(51, 200), prompt(60), record(61, 300))
    fork = session(*first, prompt(11), record(12, 400), name=S2, at=10)
    figures = analyse(parent | fork)["reading"]["figures"]
    apart = analyse(parent | session(prompt(11), record(12, 400), name=S2, at=10))["reading"]["figures"]
    assert figures["sessionDuration"] == apart["sessionDuration"]


OLD = [prompt(1), reply(2), shutdown(3, 1, 400), prompt(4), reply(5)]
RESUMED = [*OLD[:3], event(3.5, "session.resume"), *OLD[3:]]
REWIND = event(5.1, "session.snapshot_rewind")
COMPACTED = event(5.5, "session.compaction_complete", success=True, compactionTokensUsed=counts(900))
COMPACTING = record(5.4, 900, interactionType="conversation-compaction")
DELEGATING = [prompt(1), reply(2, "task"), reply(3, parentToolCallId="task"), reply(4), shutdown(5, 3, 600)]


@pytest.mark.parametrize(
    ("events", "rows", "calls", "tokens", "per_call"),
    [
        pytest.param([*OLD, shutdown(6, 2, 1000)], [], 2, 1000, None, id="running totals"),
        pytest.param([*OLD, shutdown(6, 1, 200)], [], 2, 600, None, id="a restart"),
        pytest.param([*RESUMED, shutdown(6, 1, 900)], [], 2, 1300, None, id="a restart that grows"),
        pytest.param([*RESUMED, shutdown(6, 2, 900)], [], 2, 900, None, id="a resume that runs on"),
        pytest.param([*RESUMED, REWIND, reply(5.2), shutdown(6, 2, 900)], [], 3, 900, None, id="a rewind"),
        pytest.param(
            [reply(1), *OLD[:3]], [(1, 200, None), (2, 400, None)], 2, 600, 300, id="undone, stored"
        ),
        pytest.param([record(2, 100), COMPACTED], [], 2, 1000, 500, id="a compaction"),
        pytest.param([record(2, 100), COMPACTED], [(5, 900, None)], 2, 1000, 500, id="a stored compaction"),
        pytest.param([COMPACTING, COMPACTED], [], 1, 900, 900, id="a compaction after its record"),
        pytest.param([COMPACTED, COMPACTING], [], 1, 900, 900, id="a compaction before its record"),
        pytest.param(
            [*OLD[:2], prompt(4), record(5, 600)],
            [(2, 400, None), (5, 600, None)],
            2,
            1000,
            500,
            id="half recorded",
        ),
        pytest.param(OLD[:2], [], 1, None, None, id="a crash"),
        pytest.param([*OLD, record(5, 200), shutdown(6, 2, 600)], [], 2, 600, 200, id="resumed with records"),
        pytest.param(DELEGATING, [], 3, 600, None, id="a subagent"),
        pytest.param(DELEGATING, [(2, 100, None), (3, 200, "a"), (4, 300, None)], 3, 600, 200, id="stored"),
        pytest.param(OLD, [(2, 400, None), (5, 600, None)], 2, 1000, 500, id="stored, then a crash"),
        pytest.param(OLD, [(5, 600, None)], 2, 1000, 600, id="stored only after the shutdown"),
        pytest.param([*OLD, shutdown(6, 2, 1000)], [(5, 600, None)], 2, 1000, None, id="partly stored"),
        pytest.param([], [(2, 400, None)], 1, 400, 400, id="the store alone"),
    ],
)
def test_older_sessions(check, events, rows, calls, tokens, per_call):
    check(session(*events) | store(*rows), calls=calls, promptTokens=tokens, promptTokensPerCall=per_call)


@pytest.mark.parametrize(("name", "cautioned"), [("copilot-rewind", True), ("copilot-restart-grows", False)])
def test_a_call_that_the_sums_leave_out_is_cautioned(check, name, cautioned):
    cautions = " ".join(check(logs_of(name))["cautions"])
    assert ("No token counts were logged for 1 of 2 calls" in cautions) == cautioned


def test_a_fork_does_not_bring_back_a_shutdown_that_the_store_replaced(check):
    files = session(*OLD[:3]) | session(*OLD[:3], name=S2, at=10) | store((2, 400, None))
    check(files, calls=1, promptTokens=400)


def test_a_session_without_its_first_line_is_known_by_its_folder(check):
    files = {path: rows[1:] for path, rows in session(*OLD[:3]).items()}
    check(files | store((2, 400, None)), calls=1, promptTokens=400, turns=1)


def test_a_transcript_of_vs_code_is_not_added_to_its_debug_log(check):
    transcript = session(prompt(1), reply(2), vscodeVersion="1.118.0")
    check(dict(logs_of("vscode-plain")) | transcript, calls=3, turns=2, sessions=1)


# VS Code


def milliseconds(at):
    return int((START.timestamp() + at) * 1000)


def span(at, kind, name="", status="ok", **attrs):
    fields = {"ts": milliseconds(at), "dur": 500, "sid": S1, "spanId": "1", "status": status}
    return fields | {"type": kind, "name": name, "attrs": attrs}


def request(at, **attrs):
    return span(at, "llm_request", model=MODEL, inputTokens=100, outputTokens=10, **attrs)


def vscode_files(*names):
    return [(path, content) for path, content in logs_of("vscode-traps") if any(n in path for n in names)]


def test_the_figures_of_a_debug_log(check):
    check(logs_of("vscode-traps"), compactedSessionShare=1, subagentSessionShare=1, callsPerTurn=2)


def test_a_title_is_no_subagent(check):
    check(vscode_files("main", "title"), calls=6, sessions=1, subagentSessionShare=0)


def test_children_without_their_parent_are_no_sessions(check):
    check(vscode_files("runSubagent", "title"), calls=3, sessions=0, turns=0)


def test_an_absent_cache_count_is_unknown(check):
    check({"main.jsonl": [span(1, "user_message"), request(1)]}, promptTokens=100, cachedShare=None)
    check({"main.jsonl": [request(1), request(2, cachedTokens=50)]}, cachedShare=0.5)


def test_spans_count_in_the_order_they_began(check):
    tool = span(2, "tool_call", "run_in_terminal", "error")
    notice = span(3, "user_message", content="[Terminal 1f notification: command completed]")
    rows = [tool, request(1), span(1, "user_message"), notice, request(3)]
    check({"main.jsonl": rows}, turns=1, callsPerTurn=2, toolCallsPerTurn=1, toolErrorShare=1)


def test_a_span_with_an_impossible_time_keeps_its_place(check):
    rows = [span(1, "user_message"), request(1), span(2, "user_message"), request(2) | {"ts": 5}]
    check({"main.jsonl": rows}, turns=2, callsPerTurn=1)


def test_a_journal_gives_turns_and_tools_but_no_tokens(check):
    unknown = dict.fromkeys(["promptTokens", "cachedShare", "compactedSessionShare", "toolLatency"])
    check(vscode_files("chatSessions"), turns=2, toolCalls=2, sessions=1, callsPerTurn=2, **unknown)


def test_a_journal_keeps_an_undone_turn_and_passes_over_paths_that_lead_nowhere(check):
    def turn(at):
        result = {"timings": {"totalElapsed": 4000}}
        return {"requestId": f"r{at}", "timestamp": milliseconds(at), "result": result}

    rows = [
        {"kind": 0, "v": {"sessionId": S1, "requests": [turn(0)]}},
        {"kind": 2, "k": ["requests"], "v": [turn(10)], "i": 0},
        {"kind": 1, "k": ["requests", 0, "result", "metadata"], "v": {"toolCallRounds": [{}, {}]}},
        {"kind": 1, "k": ["requests", 4_000_000_000], "v": turn(20)},
        {"kind": 1, "k": ["requests", "__proto__", "result"], "v": {}},
    ]
    check({"chat.jsonl": as_bytes(rows)}, turns=2, calls=3, turnDuration=4, humanWait=6, callDuration=None)
