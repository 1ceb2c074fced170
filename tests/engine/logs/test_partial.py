"""Logs of pi, VS Code and Cursor that overlap or lack a part. The cases are made up, and model-labelled."""

import json

import pytest

from tests.engine.logs import test_opencode as opencode
from tests.engine.logs.rows import FIXTURES, case_files, encoded, pick
from tests.engine.logs.test_copilot import S1, S2, milliseconds, request, span
from tests.engine.logs.test_pi_gemini_cursor import HEADINGS, PI_START, ROW, export, pi, pi_reply

CASES = json.loads((FIXTURES / "cases-partial.json").read_text(encoding="utf-8"))


@pytest.fixture
def check(analyse):
    def run(files, **expected):
        files = list(dict(files).items())
        again = [(f"backup/{path}", content) for path, content in files]
        for picked in (files, files[::-1], files + again):
            reading = analyse(picked)["reading"]
            assert pick(reading, expected) == pytest.approx(expected)
            assert reading["problems"] == []

    return run


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases(check, case):
    check(case_files(case["name"]), **case["expect"], **case.get("expectFigures", {}))


# pi

PARENT = "sessions/app/2026-09-01T12-00-00-000Z_p"


def pi_log(name, *rows, **header):
    return [{"type": "session", "id": name, "timestamp": "2026-09-01T12:00:00Z", **header}, *rows]


def delegating(tool="subagent"):
    usage = {"input": 500, "output": 20}
    return [*PI_START, pi(30, 5, "toolResult", toolCallId="bash", toolName=tool, usage=usage)]


def child(at, prompt):
    rows = pi_log(f"c{at}", pi(at, None, "user"), pi_reply(at + 1, at, prompt))
    return {f"{PARENT}/1f/run-{at}/session.jsonl": rows}


FORKED = {f"{PARENT}/forks/a.jsonl": pi_log("f", *PI_START, pi_reply(9, 5, 500), parentSession="x_p.jsonl")}
FAMILIES = {
    "no child's log": ({}, 1500),
    "one of two": (child(10, 200), 1500),
    "both": (child(10, 200) | child(20, 300), 1500),
    "a later child": (child(10, 500) | child(40, 300), 1800),
    "a child that copies its parent": (FORKED, 1500),
    "a fork that repeats the sum": (
        child(10, 500) | {"sessions/app/b_f.jsonl": pi_log("f", *delegating(), parentSession="x_p.jsonl")},
        1500,
    ),
}


@pytest.mark.parametrize(("others", "prompt"), FAMILIES.values(), ids=FAMILIES)
def test_a_sum_and_its_children_count_once(check, others, prompt):
    check({f"{PARENT}.jsonl": pi_log("p", *delegating())} | others, promptTokens=prompt, sessions=1, turns=1)


def test_another_tools_usage_is_not_a_childs(check):
    check({f"{PARENT}.jsonl": pi_log("p", *delegating("search"))} | child(10, 500), promptTokens=2000)


def test_a_pasted_child_is_known_by_its_sum(check):
    joined = b"".join(content for _, content in case_files("pi-subagent-rollup"))
    check({"pasted.jsonl": joined}, calls=4, promptTokens=6400, sessions=1)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (pi(9, 5, "toolResult", toolCallId="bash", durationMs=250), {"toolLatency": 0.25}),
        (pi_reply(9, 5, durationMs=1000), {"callDuration": 1.5}),
        (pi_reply(9, 5, 0, ["bash"]), {"calls": 2, "toolCalls": 3, "promptTokensPerCall": 1000}),
        (pi(9, 5, "assistant", content=[{"type": "text"}], stopReason="aborted"), {"calls": 2}),
        (pi(9, 5, "assistant", content=[{"type": "text"}], stopReason="error"), {"calls": 1}),
        (
            pi_reply(9, 5, usage={"input": 100, "cacheRead": 90, "output": 1, "totalTokens": 191}),
            {"promptTokens": 1190},
        ),
    ],
)
def test_a_row_of_pi(check, row, expected):
    check({"a.jsonl": [*PI_START, row]}, **expected)


# VS Code

DEBUG_LOG = f"GitHub.copilot-chat/debug-logs/{S1}/main.jsonl"


def chat(*starts, name=S1):
    rounds = [{"toolCalls": [{"name": "read_file"}]}, {}]
    result = {"timings": {"totalElapsed": 20_000}, "metadata": {"toolCallRounds": rounds}}
    requests = [{"requestId": f"r{at}", "timestamp": milliseconds(at), "result": result} for at in starts]
    return {"version": 3, "sessionId": name, "requests": requests}


def journal(*starts, name=S1):
    return {f"chatSessions/{name}.jsonl": [{"kind": 0, "v": chat(*starts, name=name)}]}


def turn(at):
    return [span(at, "user_message"), request(at + 1), span(at + 2, "tool_call"), request(at + 3)]


LOGGED = {
    "all": turn(0) + turn(100) + turn(200),
    "from the second turn": turn(100) + turn(200),
    "until the second turn": turn(0),
    "with a gap": turn(0) + turn(200),
    "from after a prompt": turn(100)[1:] + turn(200),
    "from a tool call": turn(100)[2:] + turn(200),
    "from the last step": turn(100)[3:] + turn(200),
    "by a clock that is behind": turn(-5) + turn(95) + turn(195),
    "by a clock that is ahead": turn(25) + turn(125) + turn(225),
}


@pytest.mark.parametrize("spans", LOGGED.values(), ids=LOGGED)
def test_the_journal_adds_what_the_debug_log_lacks(check, spans):
    tokens = 100 * sum(each["type"] == "llm_request" for each in spans)
    files = journal(0, 100, 200) | {DEBUG_LOG: spans}
    check(files, turns=3, calls=6, toolCalls=3, sessions=1, promptTokens=tokens)


def test_the_debug_log_adds_what_the_journal_lacks(check):
    check(journal(0, 100) | {DEBUG_LOG: turn(200)}, turns=3, calls=6, promptTokens=200)


def test_a_forks_journal_does_not_repeat_its_parents_debug_log(check):
    check(journal(0) | journal(0, 100, name=S2) | {DEBUG_LOG: turn(0)}, turns=2, calls=4, sessions=2)


@pytest.mark.parametrize("indent", [None, 2])
def test_an_older_chat_alone_and_beside_its_journal(check, indent):
    older = {f"chatSessions/{S1}.json": json.dumps(chat(0, 100), indent=indent).encode()}
    check(older, turns=2, calls=4, toolCalls=2, sessions=1)
    check(older | journal(0, 100, 200), turns=3, calls=6, sessions=1)


@pytest.mark.parametrize(
    ("tool", "result", "share"),
    [
        ("run_in_terminal", "broken\n\nCommand exited with code 3", 1),
        ("run_in_terminal", "a.log: Command exited with code 3", 0),
        ("read_file", "Command exited with code 3", 0),
    ],
)
def test_a_command_that_exits_with_an_error_has_failed(check, tool, result, share):
    check({DEBUG_LOG: [request(1), span(2, "tool_call", tool, result=result)]}, toolErrorShare=share)


def test_a_request_without_counts_is_a_call(check):
    check({DEBUG_LOG: [request(1), span(2, "llm_request")]}, calls=2, promptTokens=100)


# The cost that a log states

STATED = """async (files) => {
  const threads = (await readPick(pickedFiles(files))).flatMap(({ threads }) => threads);
  const { MERGE_RULES } = await load("agents/opencode/log.js");
  return (threads[0].pieces ? MERGE_RULES.assemble(threads) : threads)
    .flatMap(({ events }) => events.filter(({ kind }) => kind === "call"))
    .map(({ usage }) => usage.reportedUsd ?? null);
}"""


@pytest.mark.parametrize(
    ("cell", "dollars"),
    [("0.25", 0.25), ("$1.10", 1.1), ('"0,25"', 0.25), ('"1,250"', None), ("0.00", None), ("Included", None)],
)
def test_cursors_cost_column(engine, cell, dollars):
    assert engine.evaluate(STATED, encoded(export(f"{HEADINGS},Cost", f"{ROW},{cell}"))) == [dollars]


@pytest.mark.parametrize(("cost", "dollars"), [(0.25, 0.25), (0, None), (-1, None), ("free", None)])
def test_the_cost_of_a_call_in_pi_and_opencode(engine, cost, dollars):
    rows = [pi_reply(5, 0, usage={"input": 9, "output": 1, "cost": {"total": cost}})]
    document = opencode.export(opencode.reply(2, cost=cost))
    for files in ({"a.jsonl": rows}, {"ses_a.json": json.dumps(document).encode()}):
        assert engine.evaluate(STATED, encoded(files)) == [dollars]


def test_an_export_without_dollars_does_not_hide_one_with_them(analyse):
    row = ROW.replace("gpt-5.4", "auto")
    without, stated = (f"{HEADINGS},Cost\n{row},{cell}".encode() for cell in ("Included", "0.25"))
    for first, second in ((without, stated), (stated, without)):
        assert analyse({"a.csv": first, "b.csv": second})["reading"]["totals"]["costUsd"] == 0.25
