"""What Claude Code's calls added to their prompts. Most cases stand beside a control."""

import json

import pytest

from tests.engine.logs.rows import Claude, as_bytes

READ = """async (text) => {
  const { readFile } = await load("measure/read-file.js");
  const { threads } = await readFile({ file: new File([text], "s1.jsonl"), path: "s1.jsonl" }, () => {});
  const calls = threads.flatMap(({ events }) => events).filter(({ kind }) => kind === "call");
  return calls.map(({ added, inherits = false }) => ({ added: added?.flat().join(" ") ?? null,
    inherits }));
}"""
main, sub = Claude(), Claude(subagent="a1")
SYSTEM_BLOB = {"type": "api-request-blob", "sessionId": "s1", "message": {"role": "system", "content": "x"}}
USER_BLOB = SYSTEM_BLOB | {"message": {"role": "user", "content": "x"}}
IMAGE = {"type": "image", "source": {"type": "base64", "data": ""}}
COMMAND = "<command-name>/goal</command-name>"


def of_size(size, make=lambda text: text):
    """The value that `make` builds around some text, with so many bytes of JSON in all."""
    return make("x" * (size - len(json.dumps(make(""), separators=(",", ":")))))


def typed(at, size=10, **fields):
    return main.user(at, of_size(size), **fields)


def result(at, tool, size=100, **fields):
    blocks = of_size(size, lambda text: [{"type": "tool_result", "tool_use_id": tool, "content": text}])
    return main.user(at, blocks, **fields)


def attached(at, role="system", size=30, **attachment):
    rendered = of_size(size, lambda text: [{"content": text}])
    return main.row(at, "attachment", attachment=attachment, rendered=rendered, renderedRole=role)


def unrendered(at, kind):
    return main.row(at, "attachment", attachment=of_size(50, lambda text: {"type": kind, "content": text}))


def shape(system, tools):
    sizes = {"system": of_size(system), "tools": of_size(tools)}
    return {"type": "api-request-shape", "sessionId": "s1", "shape": sizes}


def using(at, tool, name="Bash", **message):
    block = of_size(70, lambda text: [{"type": "tool_use", "id": tool, "name": name, "input": text}])
    return main.call(at, content=block, **message)


def compacted(at, **metadata):
    return [main.compaction(at) | {"compactMetadata": metadata}, typed(at + 0.5, 200, isCompactSummary=True)]


def keeping(at, *rows):
    return compacted(at, preservedMessages={"uuids": [row["uuid"] for row in rows]})


@pytest.fixture
def calls(engine):
    return lambda rows: engine.evaluate(READ, as_bytes(rows).decode())


ASKED, USED, GOT = typed(0), using(1, "t"), result(2, "t")
FIRST = {
    "an older log": ([ASKED], "prompt 10"),
    "a shape": ([ASKED, shape(400, 900)], "system 400 definitions 900 prompt 10"),
    "system messages": ([ASKED, attached(0.1), SYSTEM_BLOB], "prompt 10 developer 30"),
    "no system messages": ([ASKED, attached(0.1), USER_BLOB], "prompt 10 injected 30"),
    "a user-role attachment": ([ASKED, attached(0.1, "user"), SYSTEM_BLOB], "prompt 10 injected 30"),
    "an attachment that is not sent": ([ASKED, unrendered(0.1, "prompt_snapshot")], "prompt 10"),
    "a meta row": ([typed(0.1, 40, isMeta=True), ASKED], "injected 40 prompt 10"),
    "a command": ([main.user(0, COMMAND), typed(0.1, 40, isMeta=True)], "prompt 36 injected 40"),
    "an image": ([main.user(0, [IMAGE | {"source": {"type": "base64", "data": "A" * 900}}])], "prompt 55"),
    "a failed attempt": ([ASKED, main.error(0.1)], "prompt 10"),
    "no text at all": ([main.row(0, "user", message={"role": "user"})], None),
}


@pytest.mark.parametrize(("rows", "added"), FIRST.values(), ids=FIRST)
def test_the_first_call(calls, rows, added):
    assert [call["added"] for call in calls([*rows, main.call(9)])] == [added]


SEGMENT = {"headUuid": USED["uuid"], "tailUuid": GOT["uuid"]}
SEARCH = [GOT, using(3, "s", "ToolSearch"), result(4, "s")]
LATER = {
    "nothing": ([], ""),
    "a result": ([GOT], "result 100"),
    "the runner's copy": ([result(2, "t", toolUseResult={"stdout": "x" * 9000})], "result 100"),
    "a row written twice": ([GOT, ASKED, USED, GOT], "result 100"),
    "a result between a call's rows": (
        [GOT, using(3, "u", id=USED["message"]["id"]), result(4, "u", 200)],
        "result 300",
    ),
    "a subagent's rows": ([sub.user(1.1), sub.call(1.2), GOT], "result 100"),
    "ToolSearch": (SEARCH, "definitions 100"),
    "a reminder in a result": ([GOT, attached(3)], "result 130"),
    "a reminder of its own": ([GOT, attached(3), SYSTEM_BLOB], "result 100 developer 30"),
    "user text of its own": ([GOT, attached(3, "user"), SYSTEM_BLOB], "result 100 injected 30"),
    "a reminder without a result": ([typed(2), attached(3)], "prompt 10 injected 30"),
    "a queued prompt": ([GOT, attached(3, type="queued_command", prompt="Go.")], "result 100 prompt 30"),
    "a notice": ([typed(2, origin={"kind": "task-notification"})], "injected 10"),
    "a command that stays local": (
        [GOT, main.user(3, COMMAND), main.user(4, "<local-command-stdout>"), SYSTEM_BLOB],
        "result 100 injected 60",
    ),
    "the same shape": ([GOT, shape(400, 900)], "result 100"),
    "more tools": ([GOT, shape(400, 950)], "definitions 50 result 100"),
    "fewer tools and back": ([GOT, shape(400, 100), main.call(3), shape(420, 900)], "system 20"),
    "a rewind": ([typed(2, 50, parentUuid="p"), typed(3, parentUuid="p")], "prompt 10"),
    "a rewind to a summary": (
        [*compacted(2), typed(3, 50, parentUuid="p"), typed(4, parentUuid="p")],
        "summary 200 prompt 10",
    ),
    "a rewind past a call": (
        [typed(2, parentUuid="p"), using(3, "u"), result(4, "u"), typed(5, parentUuid="p")],
        "prompt 10",
    ),
    "two prompts": ([typed(2, 50, parentUuid="p"), typed(3, parentUuid="s1-2")], "prompt 60"),
    "a compaction": ([GOT, *compacted(3), shape(400, 900)], "summary 200"),
    "a summary alone": ([GOT, compacted(3)[1]], "summary 200"),
    "kept messages": (
        [GOT, *keeping(3, ASKED, USED, GOT), attached(4)],
        "summary 200 prompt 10 reply 70 result 100 injected 30",
    ),
    "kept messages written again": (
        [GOT, *keeping(3, USED, GOT), USED, GOT],
        "summary 200 reply 70 result 100",
    ),
    "a kept response without counts or a request id": (
        [GOT, *keeping(3, USED), using(1, "t", request="", usage={})],
        "summary 200 reply 70",
    ),
    "a kept segment": ([GOT, *compacted(3, preservedSegment=SEGMENT)], "summary 200 reply 70 result 100"),
    "a kept ToolSearch": ([*SEARCH, *keeping(5, *SEARCH[1:])], "summary 200 reply 70"),
    "an unknown kept message": ([*keeping(3, typed(77))], "summary 200"),
    "an older log's restored file": ([*compacted(3), unrendered(4, "file")], "summary 200 injected 50"),
}


@pytest.mark.parametrize(("rows", "added"), LATER.values(), ids=LATER)
def test_a_later_call(calls, rows, added):
    found = calls([ASKED, shape(400, 900), USED, *rows, main.call(9)])
    assert [call["added"] for call in found if call["added"] is not None][-1] == added
    assert not any(call["inherits"] for call in found)


def test_a_shape_that_is_first_logged_midway_was_there_before(calls):
    rows = [ASKED, USED, GOT, shape(400, 900), main.call(3), shape(400, 950), main.call(4)]
    assert [call["added"] for call in calls(rows)] == ["prompt 10", "result 100", "definitions 50"]


@pytest.mark.parametrize(("parent", "inherits"), [("p", True), ("s1-4.5", False)])
def test_a_rewind_past_a_compaction_brings_back_what_is_no_longer_known(calls, parent, inherits):
    before = [typed(0, parentUuid=None), main.call(1), typed(2, parentUuid="p"), main.call(3), *compacted(4)]
    assert calls([*before, typed(5, parentUuid=parent), main.call(6)])[-1]["inherits"] == inherits


HOOK = main.row(-1, "progress", parentUuid=None, data={"type": "hook_progress"})


@pytest.mark.parametrize(
    ("rows", "inherits"),
    [
        ([typed(0, parentUuid=None)], False),
        ([typed(0, parentUuid="elsewhere")], True),
        ([HOOK, typed(0, parentUuid=HOOK["uuid"])], False),
        ([row | {"parentUuid": None} for row in compacted(0)], True),
        (compacted(0)[1:], True),
    ],
)
def test_a_log_may_start_with_earlier_conversation(calls, rows, inherits):
    assert [call["inherits"] for call in calls([*rows, main.call(8), main.call(9)])] == [inherits, False]


@pytest.mark.parametrize(
    ("before", "first"),
    [([], ("prompt 40", False)), ([typed(-2, parentUuid=None), main.call(-1)], (None, True))],
    ids=["a new file", "after the earlier session's calls"],
)
def test_an_approved_plan_is_logged_under_the_earlier_session(calls, before, first):
    plan = typed(0, 40, parentUuid=None)
    call = calls([*before, plan, main.call(1) | {"sessionId": "s2", "parentUuid": plan["uuid"]}])[-1]
    assert (call["added"], call["inherits"]) == first
