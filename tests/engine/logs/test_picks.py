"""What several picks give together."""

import json

import pytest

from tests.engine.logs.rows import FIXTURES, Claude, as_bytes, case_files, count, encoded, turn, usage

CASES = [case["name"] for case in json.loads((FIXTURES / "cases.json").read_text(encoding="utf-8"))]
main, other = Claude(), Claude("s2")
SHORT = [main.user(0), main.call(1)]
GROWN = [*SHORT, main.user(2), main.call(3)]
GARBLED = b"no log\n"
UNNAMED = [*turn(0), count(1, usage(100))]
BY_ID = "0199a213-81c0-7800-8aa1-bbab2a035a53.jsonl"


@pytest.fixture
def picks(engine):
    return lambda *picks: engine.evaluate("analysePicks", [encoded(files) for files in picks], [], {})


@pytest.mark.parametrize("case", [case for case in CASES if len(case_files(case)) > 1])
def test_the_split_over_picks_makes_no_difference(picks, case):
    files = case_files(case)
    whole = picks(files)
    assert picks(*([file] for file in files)) == whole
    assert picks(*([file] for file in files[::-1])) == whole
    assert picks(files, files) == whole


def test_merging_leaves_what_was_read_as_it_was(engine):
    script = """async (files) => {
      const results = await readPick(pickedFiles(files));
      const before = JSON.stringify(results);
      await (await load("measure/analyser.js")).analyser([results], []);
      return JSON.stringify(results) === before;
    }"""
    assert engine.evaluate(script, encoded(case_files("claude-fork-replays-history")))


@pytest.mark.parametrize(
    ("first", "second", "calls", "read"),
    [
        pytest.param({"a/1.jsonl": SHORT}, {"a/1.jsonl": GROWN}, 2, 1, id="grown"),
        pytest.param({"a/1.jsonl": SHORT}, {"up/a/1.jsonl": GROWN}, 2, 1, id="grown, from above"),
        pytest.param({"a/1.jsonl": GROWN}, {"old/1.jsonl": SHORT}, 2, 1, id="an older copy"),
        pytest.param({"a/1.jsonl": SHORT}, {"a/1.jsonl": b""}, 1, 1, id="vanished"),
        pytest.param({"a/1.jsonl": as_bytes(SHORT) + b'{"ty'}, {"a/1.jsonl": SHORT}, 1, 1, id="mended"),
        pytest.param(
            {"a/1.jsonl": UNNAMED},
            {"b/1.jsonl": [*UNNAMED, *turn(2), count(3, usage(200), usage(300, 0, 20))]},
            2,
            1,
            id="grown, without a session id",
        ),
        pytest.param({"log.jsonl": SHORT}, {"log.jsonl": [other.call(1)]}, 2, 2, id="only namesakes"),
    ],
)
def test_a_file_picked_again_counts_once(picks, first, second, calls, read):
    analysis = picks(first, second)
    report = analysis["report"]
    assert (analysis["reading"]["totals"]["calls"], report["read"]) == (calls, read)
    assert (report["copies"], report["problems"]) == (0, [])


def test_a_response_that_was_still_arriving_is_completed(picks):
    early, late = ({"a/1.jsonl": [main.call(1, output=output)]} for output in (1, 70))
    assert picks(early, late)["reading"]["totals"]["outputTokens"] == 70
    assert picks(late, early)["reading"]["totals"]["outputTokens"] == 70


@pytest.mark.parametrize(
    ("given", "left_out"),
    [
        pytest.param([{"a/1.jsonl": GARBLED}] * 3, 1, id="again"),
        pytest.param([{"a/1.jsonl": GARBLED}, {"up/a/1.jsonl": GARBLED}], 1, id="again, from above"),
        pytest.param([{"a/1.jsonl": GARBLED}, {"a/1.jsonl": SHORT}], 0, id="mended"),
        pytest.param([{"a/1.jsonl": GARBLED}, {"copy/1.jsonl": SHORT}], 0, id="a copy"),
        pytest.param([{f"a/{BY_ID}": GARBLED, f"copy/{BY_ID}": SHORT}], 0, id="a copy beside it"),
        pytest.param([{"a/1.jsonl.zst": b"\x28\xb5\x2f\xfd?"}, {"1.jsonl": SHORT}], 0, id="unpacked"),
        pytest.param([{"a/1.jsonl": GARBLED}, {"a/2.jsonl": SHORT}], 1, id="another file"),
        pytest.param([{"a/log.jsonl": GARBLED, "b/log.jsonl": SHORT}] * 2, 1, id="only a namesake"),
    ],
)
def test_a_file_is_said_to_be_left_out_once_and_until_it_is_read(picks, given, left_out):
    report = picks(*given)["report"]
    warnings = [problem[:15] for problem in report["problems"] if problem.startswith("Left out")]
    assert (warnings, report["incomplete"]) == (["Left out 1 file"] * left_out, bool(left_out))


def test_logs_that_all_have_one_name_are_no_copies(picks):
    first = {
        f"a/{BY_ID[:-7]}{n}/events.jsonl": rows for n, rows in enumerate([SHORT, [other.user(0)], b"{}"])
    }
    second = {f"b/{BY_ID[:-7]}9/events.jsonl": GARBLED}
    report = picks(first, second)["report"]
    assert (report["read"], {group["reason"] for group in report["skipped"]}) == (2, {"foreign", "malformed"})


def test_many_logs_of_one_name_are_not_each_compared_with_all(engine):
    script = """async (count) => {
      let looks = 0;
      const { has } = Set.prototype;
      const threadAt = (time) => ({ id: "s", events: [{ kind: "call", time, usage: { prompt: 1 } }] });
      const results = Array.from({ length: count }, (_, n) => ({
        path: `${n}/events.jsonl`,
        ...(n % 2 ? { reason: "foreign" } : { unnamed: "?", threads: [threadAt(n)], tally: {} }),
      }));
      const { distinctFiles } = await load("measure/picks.js");
      Set.prototype.has = function (value) { looks += 1; return has.call(this, value) };
      const distinct = distinctFiles([results]);
      Set.prototype.has = has;
      return [distinct.filter(({ reason }) => reason !== "twice").length, looks < 10 * count];
    }"""
    assert engine.evaluate(script, 2000) == [2000, True]
