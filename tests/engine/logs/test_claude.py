"""Claude Code's counting rules. Most cases stand beside a control that differs in one thing."""

import pytest

from tests.engine.logs.rows import Claude, pick

main, other, sub = Claude(), Claude("s2"), Claude(subagent="a1")
NOTICE = "<task-notification>done</task-notification>"
GOAL, PRINTED = "<command-name>/goal</command-name>", "<local-command-stdout>"
OPENING = [main.user(0), main.call(1)]


def text(*parts):
    return [{"type": "text", "text": part} for part in parts]


CAME = {"requestId": "r", "stop_reason": "end_turn", "usage": {"input_tokens": 700, "output_tokens": 20}}
UNTHINKING = CAME["usage"] | {"output_tokens_details": {"thinking_tokens": 0}}


def chore(at, **attachment):
    return Claude(subagent="model-calls").row(
        at, "attachment", attachment={"type": "model_call"} | attachment
    )


def in_fork(rows):
    return [{**row, "sessionId": "fork"} for row in rows]


def inline(row, parent):
    """A subagent's row as the oldest versions wrote it: in the main file, with no id of its own."""
    return {**row, "sessionId": "s1", "isSidechain": True, "parentUuid": parent and parent["uuid"]}


@pytest.mark.parametrize(
    ("rows", "is_turn"),
    [
        ([main.user(5)], True),
        ([main.user(5, [{"type": "image"}])], True),
        ([main.user(5, '{"type":"tool_result","isMeta":true,"usage":{"output_tokens":9}}' * 40)], True),
        ([main.user(5, f"What is {NOTICE}?")], True),
        ([main.user(5, NOTICE)], False),
        ([main.user(5, NOTICE + "x" * 5000)], False),
        ([main.user(5, origin={"kind": "task-notification"})], False),
        ([main.user(5, origin={"kind": "peer"})], False),
        ([main.user(5, promptSource="system")], False),
        ([main.user(5, NOTICE, origin={"kind": "human"})], True),
        ([main.user(5, NOTICE, promptSource="typed")], True),
        ([main.user(5, 'From a peer:\n<teammate-message teammate_id="a">' + "x" * 500)], False),
        ([main.user(5, "What is this:\n<teammate-message>")], True),
        ([main.user(5, GOAL), main.user(6, PRINTED)], True),
        ([main.user(4, GOAL), main.user(5, GOAL), main.user(6, PRINTED), main.user(7, NOTICE)], False),
        ([main.result(4, "t"), main.user(5, GOAL), main.user(6, PRINTED)], False),
        ([other.user(5)], True),
        ([other.user(-5000)], False),
        ([main.user(5, isMeta=True)], False),
        ([main.user(5, isCompactSummary=True)], False),
        ([main.user(5, "<bash-input>ls</bash-input>")], False),
        ([main.user(5, f"<system-reminder>{'x' * 5000}</system-reminder>")], False),
        ([main.user(5, f"<system-reminder>{'x' * 5000}</system-reminder> Go on.")], True),
        ([main.user(5, text("<ide_selection>a</ide_selection>", "Explain."))], True),
        ([main.user(5, "<command-name>/tidy</command-name>")], True),
        (
            [main.user(5, "<command-name>/model</command-name>"), main.user(6, "<local-command-stdout>")],
            False,
        ),
        ([main.user(5, "<command-name>/model</command-name>"), main.user(6, NOTICE)], False),
        ([main.user(5), main.user(6, NOTICE)], True),
        ([main.user(5), main.error(6)], True),
        ([main.user(5), main.error(6), main.user(7, NOTICE)], False),
        ([main.user(5), main.user(6, text("[Request interrupted by user]")), main.user(7, NOTICE)], False),
        ([main.user(5), main.error(6), main.user(7)], True),
        ([main.user(5), main.compaction(6), main.user(7, isCompactSummary=True)], True),
    ],
)
def test_what_opens_a_turn(read_logs, rows, is_turn):
    totals = read_logs([*OPENING, *rows, main.call(9)])["totals"]
    assert (totals["turns"], totals["calls"]) == (1 + is_turn, 2)


PASSES = [{"type": "message", "input_tokens": 400}, {"type": "message", "input_tokens": 600}]
COMPACTION = {"type": "compaction", "input_tokens": 5000}
FIRST, SECOND = inline(Claude("x").user(2), None), inline(Claude("y").user(3), None)

CASES = {
    "a synthetic row is no call": (
        [[*OPENING, main.user(2), main.call(3, model="<synthetic>")]],
        {"calls": 1},
    ),
    "a prompt that only an error answered": ([[*OPENING, main.user(2), main.error(3)]], {"turns": 1}),
    "one message id, two requests": (
        [[main.call(1, id="m", request="a"), main.call(2, id="m", request="b")]],
        {"calls": 2},
    ),
    "a sidechain repeats a message under a new request": (
        [[main.call(1, id="m", request="a")], [sub.call(2, 5000, 0, 99, id="m", request="b")]],
        {"calls": 1, "promptTokens": 1000, "outputTokens": 10},
    ),
    "a copy has lost its request id": (
        [[main.call(1, id="m")], in_fork([main.call(1, id="m", request="")])],
        {"calls": 1},
    ),
    "a subagent behind a relay with a constant id": (
        [[main.call(1, id="relay", request="")], [sub.call(2, 500, id="relay", request="")]],
        {"calls": 2},
    ),
    "sessions behind a relay open with equal counts": (
        [
            [main.call(1, id="relay", request=""), main.call(2, 1200, id="relay", request="")],
            [other.call(7, id="relay", request="")],
        ],
        {"calls": 3, "sessions": 2},
    ),
    "a fork behind a relay": (
        [
            [main.call(1, id="relay", request="")],
            in_fork([main.call(1, id="relay", request=""), main.call(2, 1200, id="relay", request="")]),
        ],
        {"calls": 2},
    ),
    "a gateway gives counts on the last row only": (
        [[main.call(1, 0, 0, 0, id="m", request="", tools=["t"]), main.call(2, id="m", request="")]],
        {"calls": 1, "promptTokens": 1000, "toolCalls": 1},
    ),
    "long ids that differ only in the middle": (
        [[main.call(at, id=f"{'x' * 900}{at}{'x' * 900}") for at in (1, 2)]],
        {"calls": 2},
    ),
    "a tool id reused by another session": (
        [[main.call(1, tools=["call_1"])], [other.call(1, tools=["call_1"])]],
        {"toolCalls": 2},
    ),
    "a tool block on two rows of one response": (
        [[main.call(1, id="m", tools=["t"]), main.call(2, id="m", tools=["t"])]],
        {"toolCalls": 1},
    ),
    "two passes": ([[main.call(1, usage={"input_tokens": 1000, "iterations": PASSES})]], {"calls": 2}),
    "a compaction pass": (
        [[main.call(1, usage={"input_tokens": 400, "iterations": [COMPACTION, PASSES[0]]})]],
        {"calls": 2, "promptTokens": 5400},
    ),
    "a compaction pass alone": ([[main.call(1, usage={"iterations": [COMPACTION]})]], {"promptTokens": 5000}),
    "a null output count": (
        [[main.call(1, usage={"input_tokens": 9, "output_tokens": None}), main.call(2, output=80)]],
        {"calls": 2, "outputTokensPerCall": 80},
    ),
    "tool outcomes, where there is a result": (
        [
            [
                main.call(1, tools=["a", "b", "c"]),
                main.result(2, "a"),
                main.user(3, [{"type": "tool_result", "tool_use_id": "b", "is_error": True}]),
            ]
        ],
        {"toolErrorShare": 0.5, "shellToolShare": 1},
    ),
    "two passes and a fallback": (
        [[main.call(1, usage={"input_tokens": 700, "iterations": [*PASSES, {"type": "fallback_message"}]})]],
        {"calls": 1, "promptTokens": 700},
    ),
    "a subagent seen only in progress rows": (
        [[*OPENING, main.echo(sub.user(2)), main.echo(sub.call(3, 500, tools=["t"]))]],
        {"calls": 2, "toolCalls": 1, "turns": 1, "sessions": 1, "callsPerTurn": 1, "toolCallsPerSession": 0},
    ),
    "an echo is more complete than the subagent's file": (
        [[main.echo(sub.call(3, output=70), agentId="a1")], [sub.call(3, output=2, stop_reason=None)]],
        {"calls": 1, "outputTokensPerCall": 70, "sessions": 0},
    ),
    "two subagents interleaved in the main file": (
        [
            [
                FIRST,
                SECOND,
                first := inline(Claude("x").call(4, 1000), FIRST),
                inline(Claude("y").call(5, 9000), SECOND),
                inline(Claude("x").call(6, 1110, 910), first),
            ]
        ],
        {"calls": 3, "turns": 0, "prefillAmplification": 200 / (110 - 10)},
    ),
    "a fork is a session once it has a call of its own": (
        [OPENING, in_fork([*OPENING, main.user(50), main.call(53)])],
        {"sessions": 2, "turnsPerSession": 1, "sessionDuration": (1 + 3) / 2},
    ),
    "a fork's copy is fuller than the original": (
        [[main.call(1, output=2, stop_reason=None)], in_fork([main.call(1, output=80), main.call(5)])],
        {"calls": 2, "outputTokens": 90},
    ),
    "a copy without times gives way": (
        [OPENING, [{"type": "assistant", "message": main.call(1)["message"]}]],
        {"calls": 1, "turnDuration": 1},
    ),
    "the call for a compaction": (
        [OPENING, [chore(2, sent={"model": "one"}), chore(3, came=CAME)]],
        {"calls": 2, "promptTokens": 1700, "callsPerTurn": 1, "subagentSessionShare": 0},
    ),
    "a compaction that got no answer": ([OPENING, [chore(3, came={"isAborted": True})]], {"calls": 1}),
    **{
        f"{name} is {'a' if share else 'no'} subagent": (
            [OPENING, [Claude(subagent=name).user(2, asked), Claude(subagent=name).call(3)]],
            {"calls": 2, "subagentSessionShare": share},
        )
        for name, asked, share in [
            ("acompact-1f", "Sum up.", 0),
            ("aprompt_suggestion-1f", "Suggest.", 0),
            ("a1f", "Warmup", 0),
            ("acompactor-1f", "Warmup the oven.", 1),
        ]
    },
    "reasoning, where it is logged": (
        [
            [
                main.call(1),
                main.call(2, usage=CAME["usage"] | {"output_tokens_details": {"thinking_tokens": 5}}),
            ]
        ],
        {"reasoningShare": 0.25},
    ),
    "no reasoning": ([[main.call(1, usage=UNTHINKING)]], {"reasoningShare": 0}),
    "reasoning that the server does not count": (
        [[main.call(1, usage=UNTHINKING), main.call(2, usage=UNTHINKING, content=[{"type": "thinking"}])]],
        {"reasoningShare": None},
    ),
    "a fork that is only a copy": ([OPENING, in_fork(OPENING)], {"sessions": 1, "calls": 1, "turns": 1}),
    "a prompt answered only in the fork": (
        [[*OPENING, main.user(5)], in_fork([*OPENING, main.user(5), main.call(6)])],
        {"turns": 2},
    ),
    "a prompt answered in both": (
        [OPENING, in_fork([main.user(0), main.call(6)])],
        {"turns": 1, "calls": 2},
    ),
    "a fork does not inherit a compaction": (
        [[*OPENING, main.compaction(2)], in_fork([*OPENING, main.compaction(2), main.call(3)])],
        {"compactedSessionShare": 0.5},
    ),
    "an older copy of one session": (
        [OPENING, [*OPENING, main.user(11), main.call(12)]],
        {"sessions": 1, "turnsPerSession": 2, "humanWait": 10},
    ),
    "tool time by the clock": ([[main.call(1, tools=["t"]), main.result(9, "t")]], {"toolLatency": 8}),
    "tool time by the runner": (
        [[main.call(1, tools=["t"]), main.result(9, "t", durationSeconds=2.5)]],
        {"toolLatency": 2.5},
    ),
    "a tool without a result": ([[main.call(1, tools=["t"])]], {"toolCalls": 1, "toolLatency": None}),
    "a clock that was set back": ([[main.user(9), main.call(1)]], {"turns": 1, "turnDuration": None}),
    "half the output counts are placeholders": (
        [[main.call(1, output=2, stop_reason=None), main.call(2, output=80)]],
        {"outputTokensPerCall": 80, "outputTokens": 82, "prefillAmplification": None},
    ),
    "most output counts are placeholders": (
        [[main.call(1, output=80), *(main.call(at, 1000 * at, stop_reason=None) for at in (2, 3))]],
        {"outputTokensPerCall": None, "prefillAmplification": None, "outputTokens": 100},
    ),
    "no cache counts is not a share of zero": (
        [[main.call(1, usage={"input_tokens": 900})]],
        {"cachedShare": None, "promptTokensPerCall": 900},
    ),
    "nothing cached is a share of zero": ([[main.call(1)]], {"cachedShare": 0}),
    "no prompts is not zero turns": (
        [[main.call(1)]],
        {"turnsPerSession": None, "agentInitiatedCallShare": None},
    ),
}


@pytest.mark.parametrize(("logs", "expected"), CASES.values(), ids=CASES)
def test_rule(read_logs, logs, expected):
    assert pick(read_logs(*logs), expected) == pytest.approx(expected)


@pytest.mark.parametrize("tokens", [-5, "900", 1.5, True, 1e300])
def test_a_count_that_cannot_be_one_is_a_damaged_line(read_logs, tokens):
    reading = read_logs([*OPENING, main.call(2, usage={"input_tokens": tokens, "output_tokens": 50})])
    assert reading["totals"]["calls"] == 1
    assert "1 damaged line" in reading["problems"][0]


def test_a_response_without_counts_is_a_call_without_tokens(read_logs):
    reading = read_logs([*OPENING, main.user(2), main.call(3, usage=None, tools=["t"])])
    expected = {"calls": 2, "turns": 2, "toolCalls": 1, "promptTokensPerCall": 1000}
    assert pick(reading, expected) == expected
    assert any("No token counts were logged for 1" in caution for caution in reading["cautions"])


@pytest.mark.parametrize("request_id", [None, ""], ids=["with a request id", "without"])
@pytest.mark.parametrize("place", [list, in_fork], ids=["resumed", "forked"])
def test_a_copy_with_zeroed_counts_is_no_call_and_no_loss(read_logs, request_id, place):
    kept = [main.compaction(2), main.call(1, 0, 0, 0, request=request_id), main.user(3), main.call(4)]
    reading = read_logs([main.user(0), main.call(1, request=request_id)], place(kept))
    assert pick(reading, ["calls", "promptTokens"]) == {"calls": 2, "promptTokens": 2000}
    assert reading["problems"] == []
    assert not any("token counts" in caution for caution in reading["cautions"])


def audited(row, **fields):
    kept = {name: row[name] for name in ("type", "uuid", "message")}
    return kept | {"session_id": "s1", "_audit_timestamp": row["timestamp"]} | fields


def test_an_audit_log_adds_what_the_session_lacks(read_logs):
    audit = [audited(main.user(0), session_id="task"), audited(main.call(1, output=2, stop_reason=None))]
    audit += [audited(main.call(3), parent_tool_use_id="t"), audited(main.call(5))]
    expected = {"calls": 3, "sessions": 1, "callsPerTurn": 2, "turnDuration": 5, "subagentSessionShare": 1}
    assert pick(read_logs(audit), expected) == expected
    assert pick(read_logs(audit, OPENING), [*expected, "outputTokens"]) == expected | {"outputTokens": 30}


@pytest.mark.parametrize("year", [1970, 2001, 2099, 9999])
def test_an_impossible_time_costs_only_itself(read_logs, year):
    odd = {**main.call(2), "timestamp": f"{year}-01-01T00:00:00Z"}
    reading = read_logs([*OPENING, odd, main.call(7)])
    assert pick(reading, ["calls", "sessionDuration"]) == {"calls": 3, "sessionDuration": 7}
    assert "1 impossible time" in reading["problems"][0]
