"""opencode's database, old store and export. The cases are made up, and their totals model-labelled."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.engine.logs.rows import FIXTURES, START, case_files, encoded, pick

CASES = {case["name"]: case for case in json.loads((FIXTURES / "cases-opencode.json").read_bytes())}
HOME = "opencode"
SECRET = "NEVER-READ-THIS"


def script_of(case):
    return (FIXTURES / "cases" / case / "opencode.sql").read_text("utf-8")


@pytest.fixture
def database_files(tmp_path_factory):
    """The files that a script leaves: after opencode has quit or, with all rows in the log, while it runs."""

    def make(script, running=False):
        folder = tmp_path_factory.mktemp("opencode")

        def files():
            return [(f"{HOME}/{path.name}", path.read_bytes()) for path in sorted(folder.iterdir())]

        with closing(sqlite3.connect(folder / "opencode.db")) as database:
            database.executescript(f"PRAGMA synchronous = OFF; {script}")
            if running:
                return files()
        return files()

    return make


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("name", CASES)
def test_totals_whatever_the_order_and_however_often(analyse, database_files, name, running):
    store = [(path.replace(name, HOME), data) for path, data in case_files(name) if "storage" in path]
    files = database_files(script_of(name), running) + store
    again = [(f"backup/{path}", data) for path, data in files]
    expected = CASES[name]["expect"]
    for picked in (files, files[::-1], files + again):
        assert pick(analyse(picked)["reading"], expected) == expected


def test_version_2_alone_lacks_only_what_was_not_migrated(analyse, database_files):
    files = database_files(
        script_of("opencode-traps") + "DROP TABLE session; DROP TABLE message; DROP TABLE part;"
    )
    expected = {
        "calls": 6,
        "promptTokens": 9100,
        "outputTokens": 190,
        "turns": 3,
        "toolCalls": 2,
        "sessions": 3,
    }
    expected["compactedSessionShare"] = pytest.approx(1 / 3)
    assert pick(analyse(files)["reading"], expected) == expected


def test_a_renamed_database_is_known_by_its_tables(analyse, database_files):
    [(_, data)] = database_files(script_of("opencode-traps"))
    assert analyse({"backup.sqlite": data})["reading"]["totals"]["calls"] == 9
    assert "totals" not in analyse({"kilo.db": data})["reading"]


@pytest.mark.parametrize("running", [False, True])
def test_credentials_are_never_decoded(engine, database_files, running):
    script = """async (files, words) => {
      const { decode } = TextDecoder.prototype;
      let decoded = "";
      TextDecoder.prototype.decode = function (...input) {
        const text = decode.apply(this, input);
        decoded += text;
        return text;
      };
      await analyse(files, [], {}).finally(() => { TextDecoder.prototype.decode = decode });
      return words.filter((word) => decoded.includes(word));
    }"""
    first = (
        f"CREATE TABLE account (token); INSERT INTO account VALUES ('{SECRET * 200}'); CREATE TABLE session "
    )
    files = database_files(script_of("opencode-traps").replace("CREATE TABLE session ", first), running)
    for path in ["auth.json", "storage/session_share/ses_a.json"]:
        files.append((f"{HOME}/{path}", json.dumps({"secret": SECRET}).encode()))
    assert engine.evaluate(script, encoded(files), [SECRET, "Rename it."]) == ["Rename it."]


def test_a_damaged_row_costs_only_itself(analyse, database_files):
    files = database_files(script_of("opencode-plain") + "UPDATE message SET data = '{' WHERE id = 'msg_a3';")
    reading = analyse(files)["reading"]
    assert reading["totals"]["promptTokens"] == 2300
    assert "1 damaged" in json.dumps(reading)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:5000], lambda data: b"x" * 99], ids=["cut", "overwritten"]
)
def test_a_mangled_database_is_named(analyse, database_files, damage):
    [(path, data)] = database_files(script_of("opencode-plain"))
    reading = analyse({path: damage(data)})["reading"]
    assert "totals" not in reading
    assert "opencode.db" in " ".join(reading["problems"])


def ms(seconds):
    return int((START.timestamp() + seconds) * 1000)


def tokens(prompt=1000, output=10, reasoning=0, **more):
    return {
        "input": prompt,
        "output": output,
        "reasoning": reasoning,
        "cache": {"read": 0, "write": 0},
        **more,
    }


def user(at, *parts):
    return {"role": "user", "time": {"created": ms(at)}}, parts or [
        {"type": "text", "text": "Count the jars."}
    ]


def reply(at, *parts, took=1, **info):
    time = {"created": ms(at), "completed": ms(at + took)}
    return {"role": "assistant", "modelID": "one", "time": time, "tokens": tokens(), **info}, parts


def tool(start, end, status="completed", **metadata):
    state = {"status": status, "metadata": metadata, "time": {"start": ms(start), "end": ms(end)}}
    return {"type": "tool", "tool": "bash", "callID": "call_0", "state": state}


def step(*counts):
    return {"type": "step-finish", "tokens": tokens(*counts)}


def export(*messages, session="ses_a", version="1.19.5", created=0, **info):
    def numbered(number, message, parts):
        place = {"sessionID": session, "messageID": f"msg_{session}{number}"}
        return {
            "info": {"id": place["messageID"], "sessionID": session, **message},
            "parts": [{"id": f"prt_{session}{number}{at}", **place, **part} for at, part in enumerate(parts)],
        }

    info = {"id": session, "version": version, "time": {"created": ms(created)}, **info}
    return {"info": info, "messages": [numbered(number, *message) for number, message in enumerate(messages)]}


def printed(document):
    return json.dumps(document, indent=2)


def store_files(document):
    files = {f"session/prj/{document['info']['id']}": document["info"]}
    for message in document["messages"]:
        files[f"message/{document['info']['id']}/{message['info']['id']}"] = message["info"]
        files |= {f"part/{part['messageID']}/{part['id']}": part for part in message["parts"]}
    return {f"{HOME}/storage/{path}.json": printed(value).encode() for path, value in files.items()}


def reasoned(version, **more):
    return export(user(1), reply(2, tokens=tokens(1000, 50, 20, **more)), version=version)


START_STEP = {"type": "step-start"}
OVERFLOW = {"type": "compaction", "auto": True, "overflow": True}
RULES = {
    "old output holds reasoning": (reasoned("1.3.15"), {"outputTokens": 50}),
    "new output does not": (reasoned("1.3.16"), {"outputTokens": 70}),
    "versions compare as numbers": (reasoned("1.10.0"), {"outputTokens": 70}),
    "a preview is not old": (reasoned("0.0.0-dev-202609"), {"outputTokens": 70}),
    "the total outranks an old version": (reasoned("1.2.0", total=1070), {"outputTokens": 70}),
    "the total outranks a new version": (reasoned("1.19.5", total=1050), {"outputTokens": 50}),
    "several steps": (
        export(user(1), reply(2, tool(3, 4), step(700), tool(5, 6), tool(5, 7), step(800), step(1000))),
        {"calls": 3, "promptTokens": 2500, "toolCalls": 3, "turns": 1},
    ),
    "a command that the person ran": (
        export(
            user(1),
            reply(2),
            user(5, {"type": "text", "synthetic": True}),
            reply(6, tool(6, 7), tokens=tokens(0, 0)),
        ),
        {"calls": 1, "turns": 1, "toolCalls": 0},
    ),
    "a reply that was stopped as it wrote": (
        export(user(1), reply(2), user(5), reply(6, START_STEP, {"type": "text"}, tokens=tokens(0, 0))),
        {"calls": 2, "turns": 2, "promptTokens": 1000, "promptTokensPerCall": 1000},
    ),
    "an error before any output": (
        export(user(1), reply(2), user(5), reply(6, START_STEP, tokens=tokens(0, 0), error={"name": "E"})),
        {"calls": 1, "turns": 1},
    ),
    "the last of several steps was stopped": (
        export(user(1), reply(2, START_STEP, tool(3, 4), step(1000), START_STEP, tool(5, 6))),
        {"calls": 2, "promptTokens": 1000, "toolCallsPerCall": 1},
    ),
    "a prompt that is written again after an overflow": (
        export(user(1), reply(2), user(5, OVERFLOW), reply(6, summary=True), user(8), reply(9)),
        {"turns": 1, "callsPerTurn": 2},
    ),
    "a prompt after any other compaction": (
        export(user(1), reply(2), user(5, {"type": "compaction"}), reply(6, summary=True), user(8), reply(9)),
        {"turns": 2},
    ),
    "an attachment alone is a prompt": (
        export(user(1), reply(2), user(5, {"type": "text", "synthetic": True}, {"type": "file"}), reply(6)),
        {"turns": 2},
    ),
    "a compaction is no turn": (
        export(user(1), reply(2), user(5, {"type": "compaction"}), reply(6, summary=True)),
        {"calls": 2, "turns": 1, "callsPerTurn": 1, "compactedSessionShare": 1},
    ),
    "a failed compaction is none": (
        export(user(1), reply(2), reply(6, summary=True, error={"name": "APIError"})),
        {"calls": 2, "compactedSessionShare": 0},
    ),
    "a fork's copies": (export(user(1), reply(2), user(11), reply(12), created=10), {"calls": 1, "turns": 1}),
    "a time in 1970 is no fork's copy": (
        export(user(1), reply(2), user(5), reply(6, time={"created": 0})),
        {"calls": 2, "turns": 2},
    ),
    "a count that is none": (
        export(user(1), reply(2), reply(4, tokens=tokens("many", -1))),
        {"promptTokens": 1000, "outputTokens": 10},
    ),
    "tools fail by status or exit code": (
        export(user(1), reply(2, tool(3, 4, "error"), tool(3, 4, exit=1), tool(3, 4, exit=0), tool(3, 4))),
        {"toolCalls": 4, "toolErrorShare": 0.5},
    ),
    "a call's time leaves out its tools'": (
        export(user(1), reply(2, tool(5, 65), took=63)),
        {"callDuration": 3, "toolLatency": 60},
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_rules_hold_in_an_export_and_in_the_old_store(analyse, rule):
    document, expected = RULES[rule]
    exported = {f"{HOME}/ses_a.json": printed(document).encode()}
    forms = [exported, store_files(document) | exported]
    if rule != "a preview is not old":  # All that is only in the old store is old.
        forms.append(store_files(document))
    for files in forms:
        assert pick(analyse(files)["reading"], expected) == expected


def test_a_copy_with_counts_wins_over_one_without(analyse):
    early, late = (export(user(1), reply(2, tokens=tokens(prompt))) for prompt in (0, 700))
    files = store_files(late) | {f"{HOME}/ses_a.json": printed(early).encode()}
    assert analyse(files)["reading"]["totals"]["promptTokens"] == 700


TWO_TURNS = export(user(1), reply(2, tool(3, 4)), reply(5), user(9), reply(10))


@pytest.mark.parametrize(
    "text",
    [
        printed(TWO_TURNS),
        json.dumps(TWO_TURNS, separators=(",", ":")),
        json.dumps([TWO_TURNS], sort_keys=True),
        f"$ opencode export ses_a\nExporting session: ses_a{printed(TWO_TURNS)}\n$ ".replace("\n", "\r\n"),
        printed(TWO_TURNS) * 2,
    ],
    ids=["printed", "compact", "listed", "terminal", "twice"],
)
def test_an_export_as_people_paste_and_save_it(analyse, read, text):
    assert read(text)["format"] == "logs"
    expected = {"calls": 3, "turns": 2, "toolCalls": 1, "sessions": 1}
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert pick(analyse({"session.txt": text.encode(encoding)})["reading"], expected) == expected


def test_an_export_that_is_cut_off_gives_its_whole_messages_and_says_so(analyse):
    text = printed(TWO_TURNS)
    reading = analyse({"session.json": text[: text.rindex('"modelID"')].encode()})["reading"]
    assert reading["totals"]["calls"] == 2
    assert "1 damaged" in json.dumps(reading)


def test_only_the_store_tells_that_a_session_had_no_subagent(analyse):
    child = export(user(3), reply(4), session="ses_c", parentID="ses_a")
    forms = [
        {"session.json": printed(TWO_TURNS).encode()},
        store_files(TWO_TURNS),
        store_files(TWO_TURNS) | store_files(child),
    ]
    shares = [pick(analyse(files)["reading"], ["subagentSessionShare"]) for files in forms]
    assert [share["subagentSessionShare"] for share in shares] == [None, 0, 1]


@pytest.mark.parametrize(
    "text",
    [
        '{"id": "msg_01", "role": "assistant", "usage": {"input_tokens": 5, "output_tokens": 1}}',
        '{"sessions": [{"sessionId": "ses_a", "inputTokens": 5}]}',
        json.dumps({"result": printed(TWO_TURNS)}),
    ],
)
def test_other_json_is_not_taken_for_opencodes(js, text):
    assert js("agents/lookup.js", "documentOwners", text, "msg_01.json") == []
