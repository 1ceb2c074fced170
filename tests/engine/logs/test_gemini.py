"""What Gemini CLI writes that is no turn, no call or no success. Cases stand beside their controls."""

import pytest

from tests.engine.logs.rows import case_files, pick, stamp
from tests.engine.logs.test_pi_gemini_cursor import ASKED, HEADER, gemini, gemini_reply

START = [HEADER, ASKED, gemini_reply(5, [("ls", "success", 6)])]
SUMMARY = gemini(7, "user", content=[{"text": "<state_snapshot>Jars.</state_snapshot>"}])
REMOVAL = {"$patch": {"removeIds": ["m0"]}}
LAST = gemini_reply(20, input=500, cached=100)


def said(at, text="Count the jars."):
    return gemini(at, "user", content=[{"text": text}])


def copied(at):
    return gemini(at, "gemini", content=[{"text": "Nine."}])


def bare(at, status="cancelled"):
    return gemini_reply(at, [("cat", status, at + 1)]) | {"tokens": None}


CASES = {
    "a copied prompt": ([said(8), copied(9), LAST], {"turns": 1, "calls": 2}),
    "a prompt after the copies": ([said(8), copied(9), said(10), LAST], {"turns": 2}),
    "a compaction that ends with a prompt": ([SUMMARY, copied(8), said(9), REMOVAL, LAST], {"turns": 1}),
    "a prompt after a compaction": ([SUMMARY, copied(8), REMOVAL, said(9), REMOVAL, LAST], {"turns": 2}),
    "a call after a compaction": ([SUMMARY, copied(8), LAST], {"cachedShareWithinTurn": None}),
    "a summary that is written again": (
        [SUMMARY, gemini_reply(8, [("cat", "success", 9)]), SUMMARY | {"id": "again"}, copied(10), LAST],
        {"cachedShareWithinTurn": 0.2},
    ),
    "the notice of a loop": ([said(8, "System: Potential loop detected. Details: ls."), LAST], {"turns": 1}),
    "a nudge": ([said(8, "[System: Answer now.]"), LAST], {"turns": 1}),
    "a person's word on the system": ([said(8, "System: Debian. Why?"), LAST], {"turns": 2}),
    "a step without counts": ([said(8), bare(9)], {"calls": 2, "promptTokens": 1000, "toolCallsPerTurn": 1}),
    "its counts follow": ([said(8), bare(9), gemini_reply(9)], {"calls": 2, "promptTokens": 2000}),
    "tools logged apart from their words": ([gemini_reply(8), bare(9)], {"calls": 2, "toolCalls": 2}),
    "a tool that never ended": ([gemini_reply(8, [("cat", "scheduled", 8.001)])], {"toolLatency": 1}),
}


@pytest.mark.parametrize(("rows", "expected"), CASES.values(), ids=CASES)
def test_rule(read_logs, rows, expected):
    assert pick(read_logs(START + rows), expected) == expected


def test_masked_history(analyse):
    expected = {"calls": 4, "turns": 1, "toolCalls": 3, "cachedShareTurnStart": 0}
    assert pick(analyse(case_files("gemini-masked"))["reading"], expected) == expected


OLDER = "Command: make\nOutput: x\nError: (none)\nExit Code: {}\nSignal: {}\nProcess Group PGID: 7"


@pytest.mark.parametrize(
    ("name", "text", "failed"),
    [
        ("run_shell_command", "x" * 900 + "\nExit Code: 3\nProcess Group PGID: 7\n</untrusted_context>", 1),
        ("run_shell_command", "Output: x\nSignal: 9\nProcess Group PGID: 7", 1),
        ("run_shell_command", "Command was automatically cancelled because it took too long.", 1),
        ("run_shell_command", OLDER.format(127, "(none)"), 1),
        ("run_shell_command", OLDER.format(0, "(none)"), 0),
        ("run_shell_command", "Output: a\nExit Code: 3\nb\nProcess Group PGID: 7", 0),
        ("read_file", "a\nExit Code: 3", 0),
    ],
)
def test_a_command_that_exits_with_an_error_failed(read_logs, name, text, failed):
    result = [{"functionResponse": {"response": {"output": text}}}]
    tool = {"id": "t", "name": name, "status": "success", "timestamp": stamp(6), "result": result}
    reading = read_logs([HEADER, ASKED, gemini_reply(5) | {"toolCalls": [tool]}])
    assert pick(reading, ["toolErrorShare"]) == {"toolErrorShare": failed}
