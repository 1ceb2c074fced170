"""Claude Code's `cost-state` rows. The model has no list price, and each call has 1,000 prompt tokens."""

import gzip

import pytest

from tests.engine.logs.rows import FIXTURES, Claude, pick

main, sub = Claude(), Claude(subagent="a1")


def state(calls, usd, model="one", **fields):
    usage = {model: {"cacheCreationInputTokens": 1000 * calls, "costUSD": usd}}
    return {"type": "cost-state", "sessionId": "s1", "startTime": 5, "modelUsage": usage} | fields


def turn(at):
    return [main.user(at), main.call(at + 1)]


def fork(*rows, name="fork"):
    return [row | {"sessionId": name} for row in rows]


FIRST = [*turn(0), state(1, 1)]
RESUMED = [*FIRST, *turn(50), state(2, 3)]
FORK = fork(*turn(0), *turn(10), state(2, 11))
KEPT = [main.compaction(5), main.call(1, 0, 0, 0)]
COMPACTED = fork(*KEPT, *turn(10), state(3, 14))

CASES = {
    "one run": ([FIRST], 1, 1),
    "a resume runs on": ([RESUMED], 3, 3),
    "a resume starts again": ([[*FIRST, *turn(50), state(1, 2, startTime=6)]], 3, 3),
    "an older copy": ([FIRST, RESUMED], 3, 3),
    "a long window": ([[*turn(0), state(1, 1, "one[1m]")]], 1, 1),
    "a subagent is part of it": ([[*turn(0), state(2, 4)], [sub.call(2)]], 4, None),
    "a resume that still runs": ([[*FIRST, *turn(50)]], 1, None),
    "a subagent that ends after its run": ([[*FIRST, *turn(50), state(3, 7)], [sub.call(2)]], 7, None),
    "a last run without a logged call": ([[*FIRST, state(2, 3)]], 3, 3),
    "a guessed price": ([[*turn(0), state(1, 1, hasUnknownModelCost=True)]], None, None),
    "damaged": ([[*turn(0), state(1, "much"), state(1, 1, modelUsage={"one": None})]], None, None),
    "a fork that ends before its parent": ([RESUMED, FORK], 13, 6.5),
    "a fork alone": ([FORK], 11, 11),
    "a fork that is only a copy": ([FIRST, fork(*FIRST, name="a")], 1, 1),
    "two forks": ([FIRST, FORK, fork(*turn(0), *turn(20), state(2, 101), name="b")], 111, 10),
    "a fork of a fork": (
        [FIRST, FORK, fork(*turn(0), *turn(10), *turn(20), state(3, 111), name="b")],
        111,
        10,
    ),
    "a fork after a compaction": ([[*FIRST, main.compaction(5), state(2, 4)], COMPACTED], 14, 7),
    "the same without its parent": ([COMPACTED], None, None),
    "a fork from where no cost was stated": ([[*turn(0), *turn(2), state(2, 3)], FORK], 3, None),
}


@pytest.mark.parametrize(("logs", "total", "per_session"), CASES.values(), ids=CASES)
def test_stated_cost_counts_once(read_logs, logs, total, per_session):
    found = pick(read_logs(*logs), ["costUsd", "costPerSession"])
    assert found["costUsd"] == total
    assert per_session is None or found["costPerSession"] == per_session


def test_a_real_run_states_what_the_list_gives(analyse):
    run = FIXTURES.parent / "recordings/claude-code"
    logs = {
        f"{n}/{path.stem}": gzip.decompress(path.read_bytes()) for n, path in enumerate(run.rglob("*.gz"))
    }
    unlisted = {name: log.replace(b'"claude-', b'"unlisted-') for name, log in logs.items()}
    listed, stated = (analyse(files)["reading"]["totals"] for files in (logs, unlisted))
    assert listed.get("reportedUsd", 0) < listed["costUsd"] == pytest.approx(stated["reportedUsd"])


def test_the_history_stays_with_the_parent_that_the_states_show(read_logs):
    parent = [*FIRST, *turn(50), *turn(60), state(3, 3)]
    assert read_logs(parent, FORK)["figures"]["sessionDuration"]["value"] == (61 + 1) / 2


def test_a_resume_on_another_day_gives_each_day_its_cost(read_logs):
    found = pick(read_logs([*FIRST, *turn(86_400), state(2, 5)]), ["costUsd", "costPerDay"])
    assert found == {"costUsd": 5, "costPerDay": 2.5}
