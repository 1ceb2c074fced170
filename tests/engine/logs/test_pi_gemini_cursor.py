"""The logs of pi and Gemini CLI, and Cursor's export. The cases are made up, and model-labelled."""

import json

import pytest

from tests.engine.logs.rows import FIXTURES, START, as_bytes, case_files, encoded, pick, stamp

CASES = [
    case
    for agent in ("pi", "gemini", "cursor")
    for case in json.loads((FIXTURES / f"cases-{agent}.json").read_text(encoding="utf-8"))
]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


@each_case
def test_totals_in_any_order_and_with_every_file_twice(analyse, case):
    files = case_files(case["name"])
    reading = analyse(files)["reading"]
    assert (pick(reading, case["expect"]), reading["problems"]) == (case["expect"], [])
    assert analyse(files[::-1])["reading"] == reading
    again = [(f"backup/{path}", content) for path, content in files]
    assert analyse(files + again)["reading"]["figures"] == reading["figures"]


@each_case
def test_a_paste_gives_the_same_figures_as_a_folder(analyse, read, case):
    files = [file for file in case_files(case["name"]) if not file[0].endswith(".json")]
    joined = b"\n".join(content for _, content in files)
    assert read(joined.decode())["format"] == "logs"
    assert analyse({"pasted": joined})["reading"]["figures"] == analyse(files)["reading"]["figures"]


@pytest.mark.parametrize(
    ("case", "home", "private"),
    [
        ("pi-plain", ".pi/agent", ["auth.json", "models.json", "extensions/data.jsonl"]),
        ("gemini-plain", ".gemini", ["oauth_creds.json", "tmp/app/logs.json", "tmp/app/out.jsonl"]),
        ("cursor-plain", "Downloads", ["passwords.csv", "mcp.json"]),
    ],
)
def test_only_logs_are_opened_in_a_whole_folder(analyse, case, home, private):
    logs = [(path.replace(case, home), content) for path, content in case_files(case)]
    report = analyse(logs + [(f"{home}/{name}", logs[0][1]) for name in private])["report"]
    assert report["read"] == 1
    assert [(each["reason"], each["count"]) for each in report["skipped"]] == [("unopened", len(private))]


def pi(at, parent, role, **message):
    link = {"id": f"e{at}", "parentId": None if parent is None else f"e{parent}"}
    return {"type": "message", **link, "timestamp": stamp(at), "message": {"role": role, **message}}


def pi_reply(at, parent, prompt=1000, tools=(), **message):
    content = [{"type": "toolCall", "id": name, "name": name} for name in tools]
    usage = {"input": prompt, "cacheRead": 0, "cacheWrite": 0, "output": 10}
    start = (START.timestamp() + at - 2) * 1000
    defaults = {"usage": usage, "model": "one", "timestamp": start}
    return pi(at, parent, "assistant", content=content, **defaults | message)


PI_START = [pi(0, None, "user"), pi_reply(5, 0, tools=["bash", "read"])]
PI = {
    "tools": (
        [
            *PI_START,
            pi(8, 5, "toolResult", toolCallId="bash", isError=True),
            pi(10, 8, "toolResult", toolCallId="read", isError=False),
            pi_reply(13, 10),
        ],
        {"shellToolShare": 0.5, "toolErrorShare": 0.5, "toolLatency": 4, "callDuration": 2, "toolWait": 6},
    ),
    "a branch follows its parent, not the line above": (
        [
            *PI_START,
            pi(10, 5, "user"),
            pi_reply(15, 10, model="two"),
            pi(20, 5, "user"),
            pi_reply(25, 20, model="two", usage={"input": 0, "cacheRead": 1000, "output": 1}),
        ],
        {"cachedShareAfterModelSwitch": 0.5},
    ),
    "a tool's own usage is in no turn": (
        [*PI_START, pi(8, 5, "toolResult", toolCallId="bash", usage={"input": 7, "output": 1})],
        {"promptTokens": 1007, "callsPerTurn": 1},
    ),
    "version 1 has no ids": (
        [{key: row[key] for key in ("type", "timestamp", "message")} for row in [*PI_START, pi_reply(9, 5)]],
        {"calls": 2, "turns": 1, "toolCalls": 2},
    ),
    "a start in 1970": ([pi(0, None, "user"), pi_reply(5, 0, timestamp=0)], {"callDuration": 5}),
    "an aborted reply ran no tool": (
        [*PI_START, pi_reply(9, 5, 0, ["bash"], stopReason="aborted")],
        {"calls": 1, "toolCalls": 2, "subagentSessionShare": None},
    ),
}


def gemini(at, kind, **fields):
    return {"id": f"m{at}", "timestamp": stamp(at), "type": kind, "content": "", **fields}


def gemini_reply(at, tools=(), **tokens):
    calls = [
        {"id": name, "name": name, "status": status, "timestamp": stamp(end)} for name, status, end in tools
    ]
    tokens = {"input": 1000, "cached": 0, "output": 30, "thoughts": 10, **tokens}
    return gemini(at, "gemini", model="one", tokens=tokens, toolCalls=calls)


HEADER = {"sessionId": "s", "projectHash": "p", "kind": "main"}
ASKED = gemini(0, "user", content="Count the jars.")
TOOLS = [("run_shell_command", "error", 8), ("glob", "success", 8), ("ls", "cancelled", 8)]
GEMINI = {
    "tools": (
        [HEADER, ASKED, gemini_reply(5, TOOLS), gemini_reply(13)],
        {"shellToolShare": 1 / 3, "toolErrorShare": 0.5, "toolLatency": 3, "callDuration": 5},
    ),
    "thoughts": ([HEADER, ASKED, gemini_reply(5)], {"reasoningShare": 0.25, "compactedSessionShare": None}),
    "a reply written with its tools' results times neither": (
        [HEADER, ASKED, gemini_reply(8, TOOLS)],
        {"toolCalls": 3, "toolLatency": None, "callDuration": None},
    ),
    "tokens in one copy and tools in another": (
        [HEADER, ASKED, gemini_reply(5), gemini_reply(5, TOOLS) | {"tokens": None}],
        {"calls": 1, "toolCallsPerCall": 3},
    ),
    "context before what was typed": (
        [HEADER, ASKED | {"content": [{"text": "<hook_context>"}, {"text": "Go."}]}, gemini_reply(5)],
        {"turns": 1},
    ),
    "a person's words after the nudge's": (
        [HEADER, ASKED | {"content": "Please continue. Then stop."}, gemini_reply(5)],
        {"turns": 1},
    ),
    "an older session on one line": (
        [{"sessionId": "s", "projectHash": "p", "messages": [ASKED, gemini_reply(5)]}],
        {"calls": 1, "turns": 1, "subagentSessionShare": None},
    ),
}


@pytest.mark.parametrize(
    ("rows", "expect"),
    [*PI.values(), *GEMINI.values()],
    ids=[*(f"pi: {name}" for name in PI), *(f"gemini: {name}" for name in GEMINI)],
)
def test_rules(read_logs, rows, expect):
    assert pick(read_logs(rows), expect) == expect


@pytest.mark.parametrize(
    "rows",
    [[*PI_START, pi_reply(9, 5, "many")], [HEADER, ASKED, gemini_reply(5), gemini_reply(9, cached=2000)]],
    ids=["pi", "gemini"],
)
def test_a_bad_count_costs_only_its_call(read_logs, rows):
    reading = read_logs(rows)
    assert reading["totals"]["promptTokens"] == 1000
    assert ["1 damaged line" in problem for problem in reading["problems"]] == [True]


def test_a_gemini_subagent_counts_for_its_parent(analyse):
    assert analyse(case_files("gemini-traps"))["reading"]["figures"]["subagentSessionShare"]["value"] == 0.5


def test_an_older_gemini_session_alone_pasted_and_cut_off(analyse, read):
    text = json.dumps(HEADER | {"messages": [ASKED, gemini_reply(5), gemini_reply(9)]}, indent=2)
    assert read(text)["format"] == "logs"
    assert analyse({"pasted": text.encode()})["reading"]["totals"]["calls"] == 2
    cut = analyse({"chats/session-1.json": text[:-50].encode()})["reading"]
    assert (cut["totals"]["calls"], "damaged" in cut["problems"][0]) == (1, True)


HEADINGS = (
    "Date,User,Model,Input (w/ Cache Write),Input (w/o Cache Write),Cache Read,Output Tokens,Total Tokens"
)
ROW = "2026-11-02T10:00:00.000Z,a@example.com,gpt-5.4,100,200,700,50,1050"
LATER = "2026-11-02T11:00:00.000Z,a@example.com,gpt-5.4"


def export(*lines):
    return {"usage-events.csv": "\n".join(lines).encode()}


def test_cursor_gives_nothing_per_call_turn_or_session(analyse):
    reading = analyse(export(HEADINGS, ROW))["reading"]
    costs = {"prefixCostShare", "outputCostShare", "costPerDay"}
    assert set(reading["figures"]) == {"cachedShare", "inputOutputRatio", *costs}
    assert set(reading["totals"]) == {"promptTokens", "cachedTokens", "outputTokens", "costUsd", "activeDays"}
    assert "Cursor do not record single model calls" in reading["unmeasured"]["promptTokensPerCall"]


@pytest.mark.parametrize(
    ("line", "prompt", "said"),
    [
        (f'{LATER},0,0,"2,000",5,"2,005"', 3000, ""),
        (f"{LATER},,0,2000,5,2005", 3000, ""),
        (f"{LATER},0,0,\uff12000,5,2005", 3000, ""),
        (f"{LATER},0,0,,5,2005", 1000, "1 damaged line"),
        (f"{LATER},0,0,,5,", 1000, "1 damaged line"),
        (f"{LATER},0,0,2,000,5,2,005", 1000, "1 damaged line"),
        (f"{LATER},0,0,2.03E+06,5,2.03E+06", 1000, "1 damaged line"),
        (f"{LATER},0,0,20", 1000, "1 damaged line"),
        (f"{LATER},,,,,", 1000, "without token counts"),
        ("02/11/2026 10:00,a@example.com,gpt-5.4,0,0,2000,5,2005", 3000, "time was logged for 1 record"),
        ("2026-11-02T11:00:00.000Z,,auto,0,0,9,1,10", 1009, "1 of 2 records could not be priced"),
        ("Total,,,100,200,700,50,1050", 1000, ""),
        (",,,100,200,700,50,1050", 1000, ""),
    ],
)
def test_one_odd_cursor_row_costs_at_most_itself(analyse, line, prompt, said):
    reading = analyse(export(HEADINGS, ROW, line))["reading"]
    notes = " ".join(reading["problems"] + reading["cautions"])
    assert (reading["totals"]["promptTokens"], said in notes, bool(notes)) == (prompt, True, bool(said))


def test_a_cursor_export_without_a_column_is_refused(analyse):
    reading = analyse(export(HEADINGS.replace("Cache Read", "Other"), ROW))["reading"]
    assert ("totals" in reading, "column of token counts is missing" in reading["problems"][0]) == (
        False,
        True,
    )


def test_a_log_that_quotes_the_headings_is_no_export(analyse):
    rows = [pi(0, None, "user", content=HEADINGS), pi_reply(5, 0)]
    assert analyse({"pasted": as_bytes(rows)})["reading"]["agents"] == ["pi"]


@pytest.mark.parametrize(("other", "is_team"), [("A@example.com", False), ("b@example.com", True)])
def test_a_team_has_no_cost_per_day_and_no_address_is_kept(engine, analyse, other, is_team):
    second = f"{HEADINGS}\n{LATER.replace('a@example.com', other)},0,0,9,1,10".encode()
    files = export(HEADINGS, ROW) | {"other.csv": second}
    kept = engine.evaluate(
        "async (files) => JSON.stringify(await readPick(pickedFiles(files)))", encoded(files)
    )
    assert ("gpt-5.4" in kept, "example" in kept) == (True, False)
    reading = analyse(files)["reading"]
    assert ("pool several people" in reading["unmeasured"].get("costPerDay", "")) == is_team
    assert any("2 people" in caution for caution in reading["cautions"]) == is_team
    assert ("costPerDay" in reading["figures"]) != is_team
