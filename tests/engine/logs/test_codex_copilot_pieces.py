"""What Codex's and Copilot CLI's readers say each prompt gained."""

import pytest

from tests.engine.logs import rows
from tests.engine.logs.rows import codex, encoded, uuid7
from tests.engine.logs.test_copilot import S2, event, prompt, record, reply, session

MAIN_CALLS = """async (files) => {
  const { threads } = await (await load("measure/read-file.js")).readFile(pickedFiles(files)[0], () => {});
  const calls = threads[0].events.filter(({ kind, aside }) => kind === "call" && !aside);
  return calls.map(({ added, inherits }) => ({ added, inherits }));
}"""


@pytest.fixture
def calls_of(engine):
    return lambda log: engine.evaluate(MAIN_CALLS, encoded({"log.jsonl": log}))


def written(calls):
    return [
        ", ".join(f"{part} {size:.0f}" for part, size in call["added"]) if "added" in call else None
        for call in calls
    ]


def text(size, start=""):
    """Its JSON has this many bytes."""
    return start.ljust(size - 2, "x")


def each(cases, names="log, expected"):
    return pytest.mark.parametrize(names, cases.values(), ids=cases)


# Codex


def item(kind, **fields):
    return codex(1, "response_item", type=kind, **fields)


def message(role, size, start="", kind=None):
    kinds = {"internal_chat_message_metadata_passthrough": {"content_item_kinds": [kind]}} if kind else {}
    return item("message", role=role, content=[{"text": text(size - len('[{"text":}]'), start)}], **kinds)


def result(size):
    return rows.output(1, text=text(size))


def counted(tokens):
    return rows.count(1, rows.usage(tokens))


def happened(kind, **fields):
    return codex(1, "event_msg", type=kind, **fields)


def compacted(*kept, **fields):
    history = [row["payload"] for row in kept] or None
    return codex(1, "compacted", message=text(70), replacement_history=history, **fields)


def opened(**fields):
    """Up to the first prompt."""
    meta = rows.meta(0, **{"base_instructions": {"text": text(1000)}} | fields)
    return [meta, message("developer", 200), message("user", 300, "# AGENTS.md")]


ANNOUNCED, ANSWER, TOOL = happened("user_message", message="Go."), rows.answer(1), rows.tool(1)
TYPED = [message("user", 100), ANNOUNCED]
FIRST, SECOND = [ANSWER, counted(1000)], [ANSWER, counted(2000)]
BEGUN = [*opened(), *TYPED, *FIRST]
OPENING = "system 1000, definitions 3000, developer 200, injected 300, prompt 100"
STANDING = [item("additional_tools", role="developer", tools=[text(498)])]
STANDING += [message("developer", 900, kind="model.base_instructions")]
IMAGE = {"image_url": "data:image/png;base64," + "A" * 5000}
ROLLED_BACK = happened("thread_rolled_back", num_turns=1)

CODEX_OPENINGS = {
    "definitions are what the text leaves over": (BEGUN, OPENING),
    "logged definitions": (
        [opened()[0], *STANDING, *TYPED, *FIRST],
        "system 900, definitions 500, prompt 100",
    ),
    "no system prompt": (
        [*opened(base_instructions=None), *TYPED, *FIRST],
        "developer 200, injected 300, prompt 100",
    ),
    "nothing left over": (
        [*opened(), *TYPED, ANSWER, counted(300)],
        "developer 200, injected 300, prompt 100",
    ),
    "a first turn taken back": (
        [*opened(), message("user", 50), ANNOUNCED, ROLLED_BACK, *TYPED, *FIRST],
        OPENING,
    ),
}

CODEX_STEPS = {
    "a prompt and its announcement": (TYPED, "prompt 100"),
    "announced as an item": (
        [message("user", 100), happened("item_completed", item={"type": "UserMessage"})],
        "prompt 100",
    ),
    "announced before it is logged": (TYPED[::-1], "prompt 100"),
    "never announced": ([message("user", 100)], "injected 100"),
    "a skill after a prompt": ([*TYPED, message("user", 60)], "prompt 100, injected 60"),
    "a notice before a prompt": (
        [message("user", 60), *TYPED],
        "injected 60, prompt 100",
    ),
    "said not to be typed": ([message("user", 100, kind="user.heartbeat"), ANNOUNCED], "injected 100"),
    "a subagent's report": ([item("agent_message", content=[text(58)])], "injected 60"),
    "an image": ([rows.output(1, text=[IMAGE])], "result 18"),
    "repeats": ([*STANDING, message("developer", 60)], "developer 60"),
    "output without counts": ([*TYPED, TOOL, result(40), *TYPED], "prompt 100, result 40, prompt 100"),
    "a rollback": ([*TYPED, ROLLED_BACK, message("user", 60), ANNOUNCED], "prompt 60"),
    "local compaction": (
        [
            result(40),
            ANSWER,
            rows.record(1, "summing", rows.usage(1500)),
            compacted(
                *STANDING,
                message("user", 100, kind="user.text"),
                message("developer", 200),
                message("user", 60, kind="environments.environment_context"),
                message("user", 70, kind="compaction.summary"),
                compaction_response_id="summing",
            ),
            happened("context_compacted"),
            *TYPED,
        ],
        "summary 100, developer 200, injected 60, summary 70, prompt 100",
    ),
    "remote compaction": (
        [
            result(40),
            compacted(
                message("user", 300, "# AGENTS.md"),
                message("user", 100),
                message("assistant", 50),
                item("compaction", encrypted_content=text(800)),
            ),
        ],
        "injected 300, summary 100, reply 50, summary 800",
    ),
    "compaction that logs only its summary": (
        [result(40), compacted()],
        "developer 200, injected 300, summary 170",
    ),
}

CODEX_ORDERS = {
    "counts before the result": [TOOL, counted(1000), result(40), *SECOND],
    "counts after the result": [TOOL, result(40), counted(1000), *SECOND],
    "counts before the output": [counted(1000), TOOL, result(40), counted(2000), ANSWER],
    "counts twice": [TOOL, rows.record(1, "a", rows.usage(1000)), result(40), counted(1000), *SECOND],
}

CODEX_INHERITS = {
    "a new thread": (BEGUN, False),
    "a rollback": ([*BEGUN, compacted(), *TYPED, ROLLED_BACK, *SECOND], False),
    "a rollback of a compaction": ([*BEGUN, compacted(), ROLLED_BACK, *SECOND], True),
    "a fork": ([*opened(forked_from_id=uuid7(-9)), *TYPED, *FIRST], True),
    "history in another file": ([*opened(history_base={"end_byte_offset": 9}), *TYPED, *FIRST], True),
    "a lost start": (BEGUN[1:], True),
}


@each(CODEX_OPENINGS)
def test_codex_first_prompt(calls_of, log, expected):
    assert written(calls_of(log)) == [expected]


@each(CODEX_STEPS)
def test_codex_later_prompt(calls_of, log, expected):
    assert written(calls_of([*BEGUN, *log, *SECOND])) == [OPENING, expected]


@each(CODEX_ORDERS, "log")
def test_a_codex_result_belongs_to_the_next_call(calls_of, log):
    assert written(calls_of([*opened(), *TYPED, *log])) == [OPENING, "result 40"]


@each(CODEX_INHERITS)
def test_codex_earlier_conversation(calls_of, log, expected):
    assert any(call.get("inherits") for call in calls_of(log)) == expected


CODEX_MEASURED = {
    "an interrupted first response": ([ANSWER, happened("turn_aborted")], True),
    "history without counts": ([TOOL, result(40)], False),
}


@each(CODEX_MEASURED)
def test_codex_output_before_the_first_counts(analyse, requests, log, expected):
    files = {"log.jsonl": [*opened(), *TYPED, *log, *TYPED, *FIRST, *TYPED, *SECOND]}
    assert ("historyShare" in analyse(files, requests)["reading"]["figures"]) == expected


# Copilot CLI


def copilot(*events):
    [log] = session(*events).values()
    return log


def step(at, **usage):
    return [event(at, "assistant.turn_start"), record(at, 1000 * at, **usage), reply(at, content=text(30))]


def ran(size, agent=None):
    return event(2, "tool.execution_complete", agent, result={"content": text(size)})


def summed(success=True):
    return event(3, "session.compaction_complete", success=success, summaryContent=text(70))


SYSTEM = event(1, "system.message", role="system", content=text(1000))
ASKED = prompt(1, transformedContent=text(100))
MEASURED = step(1, requestBodyBytes=4000)
STARTED = [ASKED, SYSTEM, *MEASURED]
COMPACTING = event(2, "session.compaction_start")

COPILOT_OPENINGS = {
    "definitions are what the text leaves over": (STARTED, ["system 1000, definitions 2900, prompt 100"]),
    "the message before its record": (
        [ASKED, SYSTEM, MEASURED[2], MEASURED[1]],
        ["system 1000, definitions 2900, prompt 100"],
    ),
    "an attachment": ([prompt(1, attachments=[{"type": "blob"}]), SYSTEM, *MEASURED], ["prompt 5"]),
    "no system prompt": ([ASKED, *MEASURED], ["prompt 100"]),
    "no size of the request": ([ASKED, SYSTEM, *step(1)], ["prompt 100"]),
    "begun in a version without records": (
        [ASKED, SYSTEM, reply(1), ASKED, *step(2, requestBodyBytes=4000)],
        ["prompt 100", "prompt 100"],
    ),
}

COPILOT_STEPS = {
    "a result": ([ran(40)], "result 40"),
    "a failed tool": ([event(2, "tool.execution_complete", error={"message": text(40)})], "result 40"),
    "the system prompt again": ([event(2, "session.resume"), ASKED, SYSTEM], "prompt 100"),
    "a skill": ([prompt(2, source="skill-pdf", content=text(60))], "injected 60"),
    "a notice": ([event(2, "system.notification", content=text(60))], "injected 60"),
    "a developer's message": (
        [event(2, "system.message", role="developer", content=text(60))],
        "developer 60",
    ),
    "a subagent's work": (
        [event(2, "assistant.message", "helper"), ran(900, "helper"), ran(40)],
        "result 40",
    ),
    "a title's call": ([ran(40), record(2, 500, interactionType="title")], "result 40"),
    "compaction": ([ran(40), COMPACTING, summed(), ASKED], "summary 70, prompt 100"),
    "failed compaction": ([ran(40), COMPACTING, summed(False)], "result 40"),
    "work during a compaction": (
        [ran(900), COMPACTING, *step(2), ran(40), summed()],
        "summary 70, reply 30, result 40",
    ),
}

COPILOT_INHERITS = {
    "a new session": (copilot(*STARTED), False),
    "a fork": (copilot(*STARTED, *step(2, accounting={"sourceSessionId": S2, "sequence": 1})), True),
    "handed over": (copilot(event(1, "session.handoff", summary=""), *STARTED), True),
    "a lost start": (STARTED, True),
}


@each(COPILOT_OPENINGS)
def test_copilot_first_prompt(calls_of, log, expected):
    assert written(calls_of(copilot(*log))) == expected


@each(COPILOT_STEPS)
def test_copilot_later_prompt(calls_of, log, expected):
    assert written(calls_of(copilot(*STARTED, *log, *step(4))))[-1] == expected


@each(COPILOT_INHERITS)
def test_copilot_earlier_conversation(calls_of, log, expected):
    assert any(call.get("inherits") for call in calls_of(log)) == expected
