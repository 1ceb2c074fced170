"""What prompts were made of. The cases are made up, and their shares are model-labelled."""

import json
import random

import pytest

from refdist.format.models import PROMPT_PARTS
from tests.engine.logs.rows import DAY, FIXTURES, Claude, case_files, encoded, pick, stamp

CASES = json.loads((FIXTURES / "cases-composition.json").read_text("utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


@pytest.fixture(scope="module")
def measure(analyse, requests):
    return lambda files, **filter: analyse(files, requests, filter)["reading"]


@pytest.fixture(scope="module")
def row_of(catalog):
    """The id of the leading row for "publication.metric"."""

    def find(name):
        publication, metric = name.split(".")
        mapped = {each["citation"] for each in catalog["mappings"] if each["tool"] == "agent-logs"}
        rows = [row for row in catalog["rows"] if row["metric"] == metric and row["citation"] in mapped]
        own = [row for row in rows if publication in row["publication"].lower()]
        return min(own, key=lambda row: row["rank"])["id"]

    return find


@each_case
def test_each_publications_shares(measure, row_of, case):
    reading = measure(case_files(case["name"]))
    assert pick(reading, case["expect"]) == case["expect"]
    figures = {name: reading["byRow"][row_of(name)] for name in case["expectShares"]}
    shares = {name: round(figure["value"], 4) if figure else "unmeasured" for name, figure in figures.items()}
    assert shares == case["expectShares"]


@each_case
def test_copies_of_a_log_change_nothing(measure, case):
    files = case_files(case["name"])
    halves = [(f"old/{path}", b"".join(log.splitlines(keepends=True)[:7])) for path, log in files]
    again = [(f"backup/{path}", log) for path, log in files]
    assert measure(halves + files + again)["byRow"] == measure(files)["byRow"]


@each_case
def test_no_text_is_kept(engine, case):
    files = case_files(case["name"])
    assert all(b"every jar" in log for _, log in files)
    read = json.dumps(engine.evaluate("(files) => readPick(pickedFiles(files))", encoded(files)))
    assert '"added"' in read
    assert "jar" not in read


def test_agents_are_pooled_and_one_without_the_fields_is_counted_as_left_out(measure):
    lacking = case_files("gemini-plain")
    alone = measure(lacking)
    assert "Gemini CLI do not record what prompts were made of" in alone["unmeasured"]["replyShare"]
    mixed = measure(case_files("claude-request-shape") + case_files("pi-compaction-keeps-messages") + lacking)
    figure = mixed["figures"]["toolDefinitionShare"]
    assert figure["value"] == pytest.approx((4 * 12_000 + 4 * 600) / (260_000 + 261_800))
    assert figure["estimate"] == {"sessions": 2, "leftOut": alone["totals"]["sessions"]}
    assert mixed["byAgent"]["pi"]["toolDefinitionShare"]["estimate"] == {"sessions": 1, "leftOut": 0}


def test_an_older_log_gives_some_shares_and_says_why_not_the_others(measure):
    reading = measure(case_files("claude-older-logs"))
    assert reading["figures"]["replyShare"]["estimate"] == {"sessions": 1, "leftOut": 1}
    reason = reading["unmeasured"]["historyShare"]
    assert "1 session with over a tenth" in reason
    assert "1 session without the system prompt or tool definitions" in reason


def test_a_row_without_a_mapping_for_logs_gets_no_figure(measure, requests):
    reading = measure(case_files("claude-request-shape"))
    unmapped = [row["id"] for row in requests if row.get("counted", {}).get("parts") == []]
    assert {reading["byRow"][row] for row in unmapped} == {None}
    assert "No mapping" in reading["unmeasured"]["otherContextShare"]


class Pi:
    """A log of pi's, entry by entry. A size is that of a JSON value, and `on` starts a branch."""

    def __init__(self, name="a", *, system=True, tools=True, start=0):
        self.rows = [{"type": "session", "version": 3, "id": name, "timestamp": stamp(start)}]
        self.name, self.start, self.last = name, start, None
        if system:
            self.message("system", sections=sized(600), **({"toolsAdded": sized(300)} if tools else {}))

    def entry(self, kind, **fields):
        at = len(self.rows)
        link = {"id": f"{self.name}{at}", "parentId": self.last, "timestamp": stamp(self.start + at)}
        self.rows.append({"type": kind, **link, **fields})
        return self.on(link["id"])

    def on(self, entry):
        self.last = entry
        return self

    def message(self, role, **fields):
        return self.entry("message", message={"role": role, **fields})

    def user(self, size=100):
        return self.message("user", content=sized(size))

    def result(self, size=100):
        return self.message("toolResult", content=sized(size))

    def call(self, prompt, output=100, model="one"):
        usage = {"input": prompt, "cacheRead": 0, "cacheWrite": 0, "output": output}
        return self.message("assistant", content=sized(100), usage=usage, model=model)

    def compact(self, kept=None):
        return self.entry("compaction", summary=sized(100), firstKeptEntryId=kept, tokensBefore=1)

    def fork(self, entries):
        fork = Pi("fork", system=False, start=100)
        fork.rows[0]["parentSession"] = f"2026_{self.name}.jsonl"
        fork.rows += self.rows[1 : entries + 1]
        return fork.on(fork.rows[-1]["id"])


def sized(size):
    return "x" * (size - 2)


def begun(**options):
    """Entries 1 to 3. With both, the prompt is system 600, definitions 300 and prompt 100."""
    return Pi(**options).user().call(1000)


def files_of(*logs):
    return {f"{log.name}.jsonl": log.rows for log in logs}


def without(log, *entries):
    log.rows = [row for at, row in enumerate(log.rows) if at not in entries]
    return log


PARENT = begun().result().call(2000)
FORK = PARENT.fork(3).user().call(1500)
EARLIER, MODEL, DOUBT, OLDER = "earlier conversation", "change of model", "in doubt", "older versions"
WITHHOLDING = {
    "plain": (PARENT, None),
    "a fork that has its history, whose parent is absent": (FORK, None),
    "the start is cut off": (without(begun().user().call(2000), 1, 2, 3), EARLIER),
    "a result comes first": (Pi().result().call(1000), EARLIER),
    "a compaction comes first": (Pi().compact().user().call(1000), EARLIER),
    "another model": (begun().user().call(2000, model="two"), MODEL),
    "another model and back": (begun().user().call(2000, model="two").user().call(3000), MODEL),
    "a model that was chosen and not used": (
        begun().entry("model_change", modelId="two").user().call(2000),
        None,
    ),
    "short by just a tenth": (Pi().user().call(1000, 200).user().call(1000), None),
    "short by just over a tenth": (Pi().user().call(1000, 201).user().call(1000), DOUBT),
    "doubt stays with every later call": (
        Pi().user().call(1000, 200).user().call(1000, 0).user().call(1000),
        DOUBT,
    ),
    "a compaction clears doubt": (Pi().user().call(1000, 200).user().call(1000).compact().call(1000), None),
    "shrinking at a compaction": (begun().result().call(9000).compact().call(1000), None),
    "shrinking without one": (begun().result().call(9000).user().call(1000), DOUBT),
    "much growth after a call without counts": (begun().result().call(0).result().call(2000), DOUBT),
    "little growth after one": (begun().result().call(0).result().call(1200), None),
    "work before the first counts": (Pi().user().call(0).result().call(2000), "token counts of calls"),
    "a retry before the first counts": (Pi().user().call(0).user().call(2000), None),
    "no message at all": (Pi(system=False).call(1000), "without the messages"),
    "no system message": (begun(system=False), OLDER),
    "no definitions": (begun(tools=False), OLDER),
}


@pytest.mark.parametrize(("log", "reason"), WITHHOLDING.values(), ids=WITHHOLDING)
def test_when_a_session_is_left_out(measure, log, reason):
    reading = measure(files_of(log))
    assert ("historyShare" in reading["figures"]) == (reason is None)
    assert ("replyShare" in reading["figures"]) == (reason in (None, OLDER))
    if reason:
        assert reason in reading["unmeasured"]["historyShare"]


@pytest.mark.parametrize(("fork", "left_out"), [(FORK, 1), (PARENT.fork(2).call(1000), 0)])
def test_a_fork_is_left_out_if_it_follows_calls_of_its_parent(measure, fork, left_out):
    figure = measure(files_of(PARENT, fork))["figures"]["replyShare"]
    assert figure["estimate"] == {"sessions": 2 - left_out, "leftOut": left_out}
    assert figure["basis"] == {"count": 3 - left_out, "of": "call"}


def test_a_fork_is_known_by_its_copies_where_calls_do_not_name_the_one_before(measure):
    parent, fork = Claude("parent"), Claude("fork")
    rows = [parent.user(0), parent.call(1)]
    forked = [row | {"sessionId": "fork"} for row in rows] + [fork.user(2), fork.call(3, 1100)]
    figure = measure({"a.jsonl": rows, "b.jsonl": forked})["figures"]["replyShare"]
    assert figure["estimate"] == {"sessions": 1, "leftOut": 1}


def test_an_advisors_pass_is_no_change_of_model(measure):
    log = Claude()
    passes = [
        {"type": "message", "input_tokens": 1000, "output_tokens": 100},
        {"type": "advisor_message", "model": "two", "input_tokens": 9000, "output_tokens": 50},
        {"type": "message", "input_tokens": 1150, "output_tokens": 10},
    ]
    usage = {"input_tokens": 2150, "output_tokens": 110, "iterations": passes}
    reading = measure({"a.jsonl": [log.user(0), log.call(1, usage=usage)]})
    assert reading["totals"]["calls"] == 3
    assert reading["figures"]["replyShare"]["value"] == pytest.approx(100 / 2150)


PARTS_OF_LOGS = """async (files) => {
  const [{ merge }, { PARTS }, { pricerOf }] = await Promise.all(
    ["measure/merge.js", "measure/parts.js", "core/prices.js"].map(load));
  const threads = (await readPick(pickedFiles(files))).flatMap(({ threads }) => threads);
  return (await merge(threads, pricerOf())).timelines.map(({ calls }) =>
    calls.map(({ prompt, parts }) =>
      [prompt, Object.fromEntries(PARTS.map((part, at) => [part, parts[at]]))]));
}"""
FIRST_TURN = {"earlier prompt": 100, "earlier reply": 100}
LAST_CALLS = {
    "growth with nothing logged": (begun().call(1500), {"prompt": 100, "reply": 100, "injected": 400}),
    "a branch leaves out the other": (
        begun().result().call(9000).on("a3").user().call(1300),
        FIRST_TURN | {"prompt": 200},
    ),
    "a branch from before the first call": (begun().on("a1").user(200).call(1100), {"prompt": 200}),
    "a branch from before a compaction, with a summary of the other": (
        begun().compact().call(1000).on("a3").entry("branch_summary", summary=sized(300)).user().call(1500),
        FIRST_TURN | {"summary": 300, "prompt": 100},
    ),
    "a second branch after a compaction": (
        begun().compact().user().call(5000).on("a4").user(300).call(1300),
        {"summary": 100, "prompt": 300},
    ),
    "a compaction keeps its own branch": (
        begun().result(900).on("a3").result(200).compact("a3").call(1300),
        {"summary": 100, "reply": 100, "result": 200},
    ),
    "a changed section is no second system prompt": (
        begun().message("system", sections=sized(600)).user().call(1200),
        FIRST_TURN | {"prompt": 100},
    ),
    "a command of one's own, and one that is not sent": (
        begun()
        .message("bashExecution", command=sized(50), output=sized(50))
        .message("bashExecution", output=sized(900), excludeFromContext=True)
        .user()
        .call(1300),
        FIRST_TURN | {"injected": 100, "prompt": 100},
    ),
}


@pytest.mark.parametrize(("log", "expected"), LAST_CALLS.values(), ids=LAST_CALLS)
def test_the_parts_of_the_last_prompt(engine, log, expected):
    [[*_, (_, parts)]] = engine.evaluate(PARTS_OF_LOGS, encoded(files_of(log)))
    found = {part: tokens for part, tokens in parts.items() if tokens}
    assert found == pytest.approx({"system": 600, "definitions": 300} | expected)


def random_log(name, chance):
    log, prompt = begun(name=name, system=chance.random() < 0.8), 1000
    for _ in range(30):
        if chance.random() < 0.03:
            log.on(chance.choice(log.rows[3:])["id"])
        for add in chance.choices([log.user, log.result], k=chance.randrange(4)):
            add(chance.randrange(2, 500))
        prompt += chance.randrange(-150, 3000)
        if chance.random() < 0.1:
            log.compact(chance.choice(log.rows[1:])["id"])
            prompt = chance.randrange(500, 5000)
        log.call(max(prompt, 1), chance.randrange(600))
    return log


def test_the_parts_add_up_to_the_prompt_and_none_is_negative(engine):
    """Earlier turns are parts of their own, so this also keeps them within the totals."""
    chance = random.Random(20)
    files = files_of(*(random_log(f"s{number}-", chance) for number in range(60)))
    calls = [call for thread in engine.evaluate(PARTS_OF_LOGS, encoded(files)) for call in thread]
    assert len(calls) > 1000
    for prompt, parts in calls:
        assert min(parts.values()) >= 0
        assert sum(parts.values()) == pytest.approx(prompt)


def test_a_filter_chooses_calls_which_keep_what_came_before(measure):
    log = begun()
    log.start = DAY
    log.result().call(2000)
    later = measure(files_of(log), **{"from": "2026-09-02", "to": "2026-09-02", "previous": True})
    assert later["figures"]["toolResultShare"]["value"] == pytest.approx(900 / 2000)
    earlier = [each for each in later["earlier"]["findings"] if each["metric"] == "toolDefinitionShare"]
    assert earlier[0]["figure"]["value"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("size", "calls"), [([1000, 2000], 2), ([1001, 2000], 1), ([1000, 1999], 1), ([1, 999], None)]
)
def test_a_size_holds_both_its_ends_for_any_metric_of_calls(analyse, size, calls):
    scoped = {"scope": {"promptTokens": size}, "rank": 0}
    rows = [
        scoped | {"id": "a", "metric": "anyShare", "counted": {"parts": ["reply"], "outside": []}},
        scoped | {"id": "b", "metric": "cachedShare"},
        scoped | {"id": "c", "metric": "callsPerSession"},
    ]
    by_row = analyse(files_of(PARENT), rows)["reading"]["byRow"]
    assert [figure and figure["basis"]["count"] for figure in by_row.values()] == [calls, calls, None]


def test_a_mapping_may_name_exactly_the_parts_that_logs_give(engine):
    parts = engine.evaluate('async () => (await load("measure/parts.js")).PARTS')
    assert sorted(parts) == sorted(PROMPT_PARTS)
