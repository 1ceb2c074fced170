"""Asides, sums, steps without counts and tool outcomes, from threads as any agent's reader may make them."""

import pytest

from tests.engine.conftest import FROZEN_PRICES
from tests.engine.logs.rows import START

EVERYTHING = ["calls", "turns", "tools", "sessions", "compactions", "subagents", "times", "cache"]
# What 1,000 prompt tokens, 400 of them read, and 10 output tokens cost.
ONE = (600 * 5 + 400 * 0.5 + 10 * 25) / 1e6
NO_COUNTS = {"prompt": "NaN", "cached": "NaN", "output": "NaN", "cacheLogged": False}

SCRIPT = """async (agents, prices) => {
  const [{ DESCRIPTIONS }, { timelineOf }, { readingOf }, { pricerOf }, { projections }] = await Promise.all(
    ["agents/lookup.js", "measure/timeline.js", "measure/reading.js", "core/prices.js", "core/reading.js"]
      .map(load));
  const known = DESCRIPTIONS.length;
  try {
    const timelines = JSON.parse(JSON.stringify(agents), (_, value) => (value === "NaN" ? NaN : value)).map(
      ([gives, events], at) => {
        DESCRIPTIONS.push({ id: `a${at}`, name: `Agent ${at}`, logs: { gives, shellTools: ["run"] } });
        return timelineOf({ agent: `a${at}`, subagent: false }, events, pricerOf(prices));
      });
    const { reading } = readingOf(timelines, [], {}, prices);
    return { ...reading, ...projections(reading) };
  } finally {
    DESCRIPTIONS.length = known;
  }
}"""


def event(kind, at, **fields):
    time = (START.timestamp() + at) * 1000
    return {"kind": kind, "key": f"{kind}{at}", "time": time, "end": time, **fields}


def prompt(at):
    return {"kind": "prompt", "time": event("prompt", at)["time"]}


def call(at, counts=None, **fields):
    usage = {"prompt": 1000, "cached": 400, "output": 10, "cacheLogged": True, "model": "claude-opus-4-7"}
    return event("call", at, usage=usage | (counts or {}), final=True, **fields)


def tool(at, **fields):
    return event("tool", at, seconds="NaN", **fields)


@pytest.fixture(scope="module")
def measure(engine):
    """The reading of one thread for each of some made-up agents: (what it gives, events)."""
    return lambda *agents: engine.evaluate(SCRIPT, agents, FROZEN_PRICES)


def values(reading, *metrics):
    return [reading["figures"][metric]["value"] for metric in metrics]


def test_an_aside_counts_in_totals_and_days_but_in_no_turn_or_session(measure):
    reading = measure((EVERYTHING, [prompt(0), call(1), call(2, aside=True), call(3)]))
    assert (reading["totals"]["calls"], reading["totals"]["promptTokens"]) == (3, 3000)
    assert values(reading, "callsPerTurn", "callsPerSession") == [2, 2]
    costs = values(reading, "costPerTurn", "costPerSession", "costPerDay")
    assert costs == pytest.approx([2 * ONE, 2 * ONE, 3 * ONE])
    assert reading["cautions"] == []


@pytest.mark.parametrize(
    "unplaceable",
    [[call(3, aside=True)], [call(3, sums=4)], [call(2, NO_COUNTS), call(3)]],
    ids=["an aside", "a sum", "after a step without counts"],
)
def test_tokens_with_no_call_to_set_them_against_are_unplaced(measure, unplaceable):
    parts = measure((EVERYTHING, [prompt(0), call(1), *unplaceable]))["uncached"]
    assert {part: own["tokens"] for part, own in parts.items() if own["tokens"]} == {
        "opening": 600,
        "unplaced": 600,
    }


def test_sums_alone_are_not_split(measure):
    assert "uncached" not in measure((["cache"], [call(1, sums=4)]))


def test_turns_are_a_lower_bound_where_much_of_the_use_records_none(measure):
    reading = measure((EVERYTHING, [prompt(0), call(1)]), (["cache", "tools", "sessions"], [call(1, sums=4)]))
    assert reading["lowerBounds"] == ["turns"]


def test_sums_give_pooled_figures_and_none_per_call(measure):
    reading = measure((["cache"], [call(1, sums="NaN"), call(2, {"cached": 1000}, sums="NaN")]))
    assert reading["figures"].keys() == {
        "cachedShare",
        "inputOutputRatio",
        "prefixCostShare",
        "outputCostShare",
        "costPerDay",
    }
    assert values(reading, "cachedShare", "costPerDay") == pytest.approx([0.7, ONE + 750 / 1e6])
    assert reading["figures"]["cachedShare"]["basis"] == {"count": 2, "of": "record"}
    assert reading["totals"].keys() == {
        "promptTokens",
        "cachedTokens",
        "outputTokens",
        "costUsd",
        "activeDays",
    }
    reason = "The logs of Agent 0 do not record single model calls: its rows are sums."
    assert reading["unmeasured"]["promptTokensPerCall"] == reason


def test_steps_without_counts_are_not_counted_again_beside_their_sum(measure):
    steps = [prompt(0), call(1, NO_COUNTS), tool(1), call(2, NO_COUNTS)]
    reading = measure((EVERYTHING, [*steps, call(3, sums=2)]))
    assert reading["totals"]["calls"] == 2
    assert values(reading, "callsPerTurn", "cachedShare", "costPerSession") == pytest.approx([2, 0.4, ONE])
    for metric in ("promptTokensPerCall", "cachedShareWithinTurn", "prefillAmplification", "costPerTurn"):
        assert reading["unmeasured"][metric].endswith("no token counts of single calls, only sums of them.")


def test_steps_alone_give_no_token_totals(measure):
    reading = measure((EVERYTHING, [prompt(0), call(1, NO_COUNTS)]))
    assert reading["totals"] == {"calls": 1, "turns": 1, "toolCalls": 0, "sessions": 1, "activeDays": 1}


def test_a_step_without_counts_does_not_make_its_turn_cheaper(measure):
    reading = measure((EVERYTHING, [prompt(0), call(1), call(2), prompt(3), call(4), call(5, NO_COUNTS)]))
    assert values(reading, "costPerTurn") == pytest.approx([2 * ONE])
    assert "costPerSession" not in reading["figures"]
    assert [caution.split(".")[0] for caution in reading["cautions"]] == [
        "No token counts were logged for 1 of 4 calls"
    ]


def test_an_unknown_cached_part_is_not_zero(measure):
    unknown = call(3, {"cached": "NaN", "cacheLogged": False})
    mixed, alone = measure((EVERYTHING, [call(1), call(2), unknown])), measure((EVERYTHING, [unknown]))
    assert values(mixed, "cachedShare") == [0.4]
    assert mixed["cautions"][0].startswith("The cached part of 1 of 3 calls is not known.")
    assert "cachedTokens" not in alone["totals"]
    assert alone["unmeasured"]["cachedShare"] == "These logs hold no cache counts."


def test_tool_shares_count_only_known_names_and_outcomes(measure):
    together = [tool(1, name="run", failed=True), tool(2, name="read", failed=False), tool(3, name="read")]
    reading = measure((EVERYTHING, [call(1), *together, call(4), tool(4)]))
    shares = values(reading, "shellToolShare", "toolErrorShare", "parallelToolCallShare")
    assert shares == [1 / 3, 1 / 2, 3 / 4]


def test_a_call_that_logs_its_own_duration_starts_that_long_before_its_end(measure):
    reading = measure((EVERYTHING, [prompt(0), call(5, seconds=3), tool(6), call(20, seconds=4)]))
    assert values(reading, "callDuration", "toolWait") == [3.5, 20 - 4 - 5]


@pytest.mark.parametrize(("before", "cautions"), [(1, 0), (2, 1)])
def test_many_calls_in_no_turn_get_a_caution(measure, before, cautions):
    events = [*map(call, range(before)), prompt(10), *map(call, range(11, 21 - before))]
    said = "No prompt was found before 2 of the sessions' 10 calls. Figures per turn leave those out."
    assert measure((EVERYTHING, events))["cautions"] == [said] * cautions


def test_eight_agents_get_one_caution_and_each_figure_those_that_give_it(measure):
    whole = (EVERYTHING, [prompt(0), call(1)])
    partial = (["calls", "cache"], [call(1, {"prompt": 2000})])
    reading = measure(whole, whole, *[partial] * 6)
    [caution] = reading["cautions"]
    assert [f"Agent {at}" in caution for at in range(8)] == [False] * 2 + [True] * 6
    assert values(reading, "promptTokensPerCall", "agentInitiatedCallShare") == [2000, 0]
