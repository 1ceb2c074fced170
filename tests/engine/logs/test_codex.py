"""Codex's counting rules. Most cases stand beside a control that differs in one thing."""

import pytest

from tests.engine.logs.rows import (
    answer,
    as_bytes,
    case_files,
    codex,
    count,
    meta,
    output,
    pick,
    record,
    restamped,
    tool,
    turn,
    usage,
    uuid7,
)

FIRST, SECOND = usage(1000), usage(1200, 900)
BOTH = usage(2200, 900, 20)
BODY = [*turn(1), tool(3), count(3, FIRST), output(4), answer(9), count(9, SECOND, BOTH)]
PARENT = [meta(0), *BODY]
SPAWNED = {"source": {"subagent": {"thread_spawn": {"parent_thread_id": uuid7(0)}}}}


def fork(at, replay=None, prompt=1300, **fields):
    """A copy of the parent, then one turn of two seconds with one call and one tool."""
    own = [*turn(at + 1), tool(at + 3), count(at + 3, usage(prompt), usage(2200 + prompt, 900, 30))]
    replay = restamped(PARENT, at) if replay is None else replay
    return [meta(at, **{"forked_from_id": uuid7(0), **fields}), *replay, *own]


def without_turn_ids(rows):
    return [row for row in rows if row["type"] != "turn_context"]


def with_tool(*rows):
    return [[meta(0), *turn(1), tool(3), count(3, FIRST), *rows]]


def event(at, kind, **fields):
    return codex(at, "event_msg", type=kind, **fields)


def script(at, call_id):
    return codex(at, "response_item", type="custom_tool_call", name="exec", call_id=call_id)


def command(exit_code):
    return event(4, "item_completed", item={"type": "CommandExecution", "id": "own", "exit_code": exit_code})


def in_code_mode(*rows):
    return [[meta(0), *turn(1), script(3, "a"), count(3, FIRST), *rows]]


def helper(**fields):
    return [PARENT, [meta(2, parent_thread_id=uuid7(0), **fields), *turn(3), answer(5), count(5, usage(70))]]


def compaction(at, **named):
    summary = [answer(at + 1), record(at + 1, f"r{at}", usage(70)), codex(at + 1, "compacted", **named)]
    return [event(at, "task_started", turn_id=uuid7(at)), *summary]


ABORTED = [*PARENT, *turn(20), tool(21, "cut"), output(22, "cut"), event(22, "turn_aborted")]
ASIDE = {
    "calls": 3,
    "sessions": 1,
    "turns": 1,
    "callsPerTurn": 2,
    "turnDuration": 8,
    "subagentSessionShare": 0,
}

CASES = {
    "a script's command fails": (in_code_mode(command(3), output(5, "a")), {"toolErrorShare": 1}),
    "one of its commands fails": (
        in_code_mode(command(0), command(3), command(0), output(5, "a")),
        {"toolErrorShare": 1, "toolCalls": 1},
    ),
    "two scripts at once": (
        in_code_mode(script(3, "b"), command(3), command(0), output(5, "a"), output(5, "b")),
        {"toolErrorShare": 0.5},
    ),
    "a command after the script's end": (in_code_mode(output(4, "a"), command(3)), {"toolErrorShare": None}),
    "a patch that fails": (
        with_tool(
            event(4, "item_completed", item={"type": "FileChange", "id": "call_1", "status": "failed"})
        ),
        {"toolErrorShare": 1},
    ),
    "a script that throws": (in_code_mode(output(4, "a", "Script failed\nOutput:")), {"toolErrorShare": 1}),
    "a compaction's call": ([[*PARENT, *compaction(60, compaction_response_id="r60")]], ASIDE),
    "a compaction's call that is not named": ([[*PARENT, *compaction(60)]], ASIDE),
    "a compaction without a call": (
        [[*PARENT, event(60, "task_started"), codex(61, "compacted", message="")]],
        {"callsPerTurn": 2},
    ),
    "a fork without a replay compacts first": (
        [
            [*PARENT, *compaction(60, compaction_response_id="r60")],
            fork(100, compaction(100.1, compaction_response_id="r100.1")),
        ],
        {"compactedSessionShare": 1},
    ),
    "an approval review": (helper(source={"subagent": {"other": "guardian"}}), ASIDE),
    "a review marked as internal": (helper(source={"internal": "guardian"}), ASIDE),
    "memory upkeep": (helper(thread_source="memory_consolidation"), ASIDE),
    "a code review is a subagent": (helper(source={"subagent": "review"}), {"subagentSessionShare": 1}),
    "an aborted step": ([ABORTED], {"calls": 3, "promptTokens": 2200, "turns": 2, "toolCallsPerTurn": 1}),
    "an aborted step whose usage follows": (
        [[*ABORTED, count(23, usage(50))]],
        {"calls": 3, "promptTokens": 2250},
    ),
    "an aborted step in a fork's replay": ([ABORTED, fork(100, restamped(ABORTED, 100))], {"calls": 4}),
    "a step that was killed": ([[*ABORTED[:-2], event(60, "task_started")]], {"calls": 3, "turns": 2}),
    "input includes the cached part": ([PARENT], {"promptTokens": 2200, "cachedTokens": 900}),
    "the running total restarts": ([[*PARENT, count(12, FIRST)]], {"calls": 3, "promptTokens": 3200}),
    "the running total stays": ([[*PARENT, count(12, SECOND, BOTH)]], {"calls": 2}),
    "only running totals are logged": (
        [[count(1, None, FIRST), count(2, None, BOTH)]],
        {"calls": 2, "promptTokens": 2200},
    ),
    "a record after its event": ([[count(1, FIRST), record(1, "r1", FIRST)]], {"calls": 1}),
    "a record sent twice": ([[record(1, "r1", FIRST), record(2, "r1", FIRST)]], {"calls": 1}),
    "two records of equal size": ([[record(1, "r1", FIRST), record(2, "r2", FIRST)]], {"calls": 2}),
    "the format changes part-way": (
        [[*PARENT, *turn(20), record(22, "r1", SECOND), count(22, SECOND, usage(3400, 1800, 30))]],
        {"calls": 3},
    ),
    "more cached than sent": ([[*PARENT, count(12, usage(10, 11))]], {"calls": 2}),
    "a custom tool": (with_tool(tool(4, "c", "custom_tool_call")), {"toolCalls": 2}),
    "a tool call logged twice": (with_tool(tool(4)), {"toolCalls": 1}),
    "unrelated sessions reuse every id": (
        [[meta(0, id=name), *BODY, record(20, "resp_1", usage(5))] for name in "ab"],
        {"calls": 6, "toolCalls": 2, "turns": 2, "sessions": 2},
    ),
    "one log twice in one file": ([PARENT + PARENT], {"calls": 2, "turns": 1, "toolCalls": 1}),
    "a prompt in both of its shapes": (
        [
            [
                *turn(1),
                codex(1, "event_msg", type="item_completed", item={"type": "UserMessage"}),
                count(2, FIRST),
            ]
        ],
        {"turns": 1},
    ),
    "a notice is no turn": ([[*PARENT, *turn(20, "<turn_aborted>"), count(21, FIRST)]], {"turns": 1}),
    "a quoted notice is one": ([[*PARENT, *turn(20, "Why <turn_aborted>?"), count(21, FIRST)]], {"turns": 2}),
    "a response that is still arriving": ([[*PARENT, *turn(20), answer(21)]], {"turns": 1, "calls": 2}),
    "usage between a tool call and its result": (
        [PARENT],
        {"cachedShareWithinTurn": 0.75, "turnDuration": 8},
    ),
    "usage after the result": (
        [[*turn(1), tool(3), output(4), count(4, FIRST), answer(9), count(11, SECOND, BOTH)]],
        {"cachedShareWithinTurn": 0.75, "turnDuration": 8},
    ),
    "usage before the output": (
        [[*turn(1), count(3, FIRST), tool(3), output(4), count(8, SECOND, BOTH), answer(9)]],
        {"cachedShareWithinTurn": 0.75, "turnDuration": 8},
    ),
    "a fork with rewritten times": (
        [PARENT, fork(100)],
        {"calls": 3, "turns": 2, "toolCalls": 2, "sessions": 2, "sessionDuration": (8 + 2) / 2},
    ),
    "a fork with kept times": ([PARENT, fork(100, PARENT)], {"calls": 3, "sessionDuration": (8 + 2) / 2}),
    "sibling forks with calls of equal size": ([PARENT, fork(100), fork(200)], {"calls": 4, "toolCalls": 3}),
    "a fork without turn ids": (
        [without_turn_ids(PARENT), without_turn_ids(fork(100))],
        {"calls": 3, "turns": 2, "toolCalls": 2},
    ),
    "a fork known only by the copied header": ([PARENT, fork(100, forked_from_id=None)], {"calls": 3}),
    "a fork opens with its parent's last report": (
        [PARENT, fork(100, [*turn(100.7), count(100.8, SECOND, BOTH)])],
        {"calls": 3, "turns": 2},
    ),
    "a fork whose parent is absent": (
        [fork(100)],
        {"calls": 3, "turns": 2, "sessions": 1, "turnDuration": 2, "toolLatency": None, "humanWait": None},
    ),
    "the same with kept times": ([fork(100, PARENT)], {"calls": 3, "turnDuration": 5, "toolLatency": 1}),
    "two forks whose parent is absent": ([fork(100), fork(200)], {"calls": 4, "turns": 3, "toolCalls": 3}),
    "a fork of an absent fork": (
        [PARENT, fork(200, restamped(fork(100), 200), 1400, forked_from_id=uuid7(100))],
        {"calls": 4, "turns": 3},
    ),
    "a subagent": ([PARENT, fork(100, **SPAWNED)], {"calls": 3, "turns": 1, "callsPerSession": 2}),
    "a subagent whose parent is absent": (
        [fork(100, **SPAWNED)],
        {"calls": 3, "turns": 1, "callsPerSession": 2},
    ),
    "a subagent replays all but the usage": (
        [PARENT, fork(100, [row for row in PARENT if "info" not in row["payload"]], **SPAWNED)],
        {"calls": 3, "toolCalls": 2},
    ),
    "the same without its parent": (
        [fork(100, restamped([row for row in PARENT if "info" not in row["payload"]], 100), **SPAWNED)],
        {"calls": 1, "toolCalls": 2, "toolLatency": None},
    ),
    "a fork's own call comes at once": (
        [
            fork(
                100,
                [*turn(100.1), codex(100.35, "token_usage_record", usage=FIRST, thread_id=uuid7(100))],
            )
        ],
        {"turnDuration": (0.25 + 2) / 2},
    ),
    "a thread that names itself as its parent": ([[meta(0, forked_from_id=uuid7(0)), *BODY]], {"calls": 2}),
    "a compaction": ([[*PARENT, codex(10, "compacted", message="")]], {"compactedSessionShare": 1}),
    "a prompt that shrinks is none": ([[*PARENT, count(12, usage(5))]], {"compactedSessionShare": 0}),
    "tool time by the clock": (
        with_tool(output(9, text="Output:\nWall time: 1 seconds")),
        {"toolLatency": 6},
    ),
    "tool time in the header": (
        with_tool(output(9, text="Exit code: 0\nWall time: 1.5 seconds\nOutput:\n" + "x" * 5000)),
        {"toolLatency": 1.5},
    ),
    "tool time in the trailer": (
        with_tool(output(9, text='{"output":"' + "x" * 5000 + '","metadata":{"duration_seconds":0.2}}')),
        {"toolLatency": 0.2},
    ),
    "tool time in an event": (
        with_tool(codex(8, "event_msg", call_id="call_1", duration={"secs": 2, "nanos": 5e8}), output(9)),
        {"toolLatency": 2.5},
    ),
    "rows without times": (
        [[{**row, "timestamp": None} for row in PARENT]],
        {"calls": 2, "turns": 1, "turnDuration": None, "sessionDuration": None},
    ),
}


@pytest.mark.parametrize(("logs", "expected"), CASES.values(), ids=CASES)
def test_rule(read_logs, logs, expected):
    assert pick(read_logs(*logs), expected) == pytest.approx(expected)


def test_an_approval_review_is_no_subagent(analyse):
    expected = {"calls": 2, "sessions": 1, "subagentSessionShare": 0}
    assert pick(analyse(case_files("codex-guardian"))["reading"], expected) == expected


def test_a_rollout_without_any_usage_is_reported(read_logs):
    reading = read_logs([meta(0), *turn(1), tool(2), output(3), answer(4)])
    assert "without token counts" in reading["problems"][0]


def test_the_tools_of_an_interrupted_prompt_are_not_the_previous_turns(read_logs):
    reading = read_logs([meta(0), *turn(1), answer(2), count(2, usage(100)), *turn(60), tool(62), output(63)])
    expected = {"turns": 1, "toolCalls": 1, "toolCallsPerTurn": 0}
    assert pick(reading, expected) == expected


@pytest.mark.parametrize(
    ("text", "seconds", "failed"),
    [
        ("Exit code: 2\nWall time: 1.5 seconds\nOutput:\n", 1.5, 1),
        ("Chunk ID: a1\nWall time: 1.5 seconds\nProcess exited with code 0\nOutput:\n" + "x" * 500, 1.5, 0),
        ("Wall time: 2 seconds\nProcess running with session ID 7\nOutput:\nExit code: 1", 2, None),
        ("Script running with cell ID 3\nWall time 250 ms\nOutput:\n", 0.25, None),
        ('{"output":"' + "x" * 500 + '","metadata":{"exit_code":127,"duration_seconds":10.25}}', 10.25, 1),
        ("The log says\nWall time: 99 seconds\nExit code: 1", 6, None),
    ],
)
def test_what_the_runner_says(read_logs, text, seconds, failed):
    expected = {"toolLatency": seconds, "toolErrorShare": failed}
    assert pick(read_logs(*with_tool(output(9, text=text))), expected) == expected


@pytest.mark.parametrize(
    ("kinds", "text", "is_turn"),
    [
        (["user.heartbeat"], "Look at the oven.", False),
        (["user.text"], "<heartbeat> is what?", True),
        (None, "<heartbeat>", False),
        (None, "Look at the oven.", True),
    ],
)
def test_the_author_outranks_the_wording(read_logs, kinds, text, is_turn):
    said = {"internal_chat_message_metadata_passthrough": {"content_item_kinds": kinds}}
    context, message = turn(20, text)
    item = codex(20, "response_item", type="message", role="user", **said)
    reading = read_logs([*PARENT, context, item, message, answer(21), count(21, usage(50))])
    assert reading["totals"]["turns"] == 1 + is_turn


@pytest.mark.parametrize(
    ("damaged", "name"), [(0, "{}"), (0, "rollout-2026-{}"), (100, "rollout-2026-{}")], ids=str
)
@pytest.mark.parametrize("replay", [PARENT, BODY], ids=["with the parent's head", "without"])
def test_a_damaged_first_line_does_not_double_a_fork(analyse, damaged, name, replay):
    logs = {0: PARENT, 100: fork(100, restamped(replay, 100))}
    files = {
        f"{name.format(uuid7(at))}.jsonl": as_bytes(rows)[9 * (at == damaged) :] for at, rows in logs.items()
    }
    expected = {"calls": 3, "promptTokens": 3500, "turns": 2, "sessions": 2}
    assert pick(analyse(files)["reading"], expected) == expected


def test_a_null_count_is_reported(read_logs):
    reading = read_logs([*PARENT, answer(20), count(20, usage(None))])
    assert reading["totals"]["calls"] == 2
    assert "1 damaged line" in reading["problems"][0]
