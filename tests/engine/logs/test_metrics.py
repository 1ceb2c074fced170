"""Each metric, statistic, scope and filter, against arithmetic on the numbers in story.py."""

from statistics import mean, median, quantiles

import pytest

from tests.engine.logs.rows import Claude
from tests.engine.logs.story import CACHED, OUTPUTS, PROMPTS, STORY
from tests.support import deno

SHARES = [cached / prompt for cached, prompt in zip(CACHED, PROMPTS, strict=True)]
UNCACHED = [prompt - cached for cached, prompt in zip(CACHED, PROMPTS, strict=True)]
PREFILLED = 500 + 500 + 600 + 2340 + 600 + 200 + 1000
GROWTH = 500 + 500 + 400 + 200 + 0 + 200 + 1000
PREVIOUS_OUTPUT = 100 + 50 + 200 + 40 + 60 + 20 + 300
DURATIONS = [10, 8, 2, 10, 5, 15, 4, 6, 4, 2]

DEFAULTS = {
    "cachedShare": (sum(CACHED) / sum(PROMPTS), 10, "call"),
    "cachedShareWithinTurn": ((1000 + 1500 + 500 + 3000) / (1500 + 2000 + 700 + 4000), 4, "call"),
    "cachedShareTurnStart": ((0 + 1800 + 260 + 600) / (1000 + 2400 + 2600 + 3000), 4, "call"),
    "cachedShareAfterIdle": ((1800 + 260) / (2400 + 2600), 2, "call"),
    "cachedShareAfterModelSwitch": (0.1, 1, "call"),
    "prefillAmplification": (PREFILLED / (GROWTH - PREVIOUS_OUTPUT), 7, "call"),
    "resentTokenShare": ((600 - 400 + 2340 - 200) / sum(UNCACHED), 10, "call"),
    "callsAfterToolPerTurn": (median([2, 0, 0, 1]), 4, "turn"),
    "promptTokensPerCall": (median(PROMPTS), 10, "call"),
    "cachedTokensPerCall": (median(CACHED), 10, "call"),
    "uncachedTokensPerCall": (median(UNCACHED), 10, "call"),
    "outputTokensPerCall": (median(OUTPUTS), 10, "call"),
    "turnsPerSession": (median([3, 1]), 2, "session"),
    "callsPerSession": (median([6, 2]), 2, "session"),
    "toolCallsPerSession": (median([4, 1]), 2, "session"),
    "callsPerTurn": (median([3, 1, 2, 2]), 4, "turn"),
    "toolCallsPerTurn": (median([3, 0, 1, 1]), 4, "turn"),
    "agentInitiatedCallShare": (6 / 10, 10, "call"),
    "compactedSessionShare": (1 / 2, 2, "session"),
    "sessionDuration": (median([440, 8]), 2, "session"),
    "turnDuration": (median([30, 10, 40, 8]), 4, "turn"),
    "toolLatency": (median([2, 1, 8, 20, 4, 0.5]), 6, "tool call"),
    "humanWait": (median([60, 300]), 2, "turn"),
    "inputOutputRatio": (sum(PROMPTS) / sum(OUTPUTS), 10, "call"),
    "subagentSessionShare": (1 / 2, 2, "session"),
    "toolCallsPerCall": (median([1, 2, 0, 0, 1, 0, 1, 0, 1, 0]), 10, "call"),
    "parallelToolCallShare": (2 / 6, 6, "tool call"),
    # Codex's tool call has neither a name nor an exit code.
    "shellToolShare": (5 / 5, 5, "tool call"),
    "toolErrorShare": (0 / 5, 5, "tool call"),
    "callDuration": (median(DURATIONS), 10, "call"),
    "toolWait": (median([2, 8, 4, 2]), 4, "call"),
}

SUBAGENTS = {"subagentSessions": True}
NO_OPENING = {"skipOpeningCall": True}
ROWS = [
    ("cachedShare", "mean", {}, mean(SHARES)),
    ("cachedShare", "median", {}, median(SHARES)),
    ("cachedShare", None, {}, sum(CACHED) / sum(PROMPTS)),
    ("cachedShare", "pooled", {"agent": "codex"}, 3600 / 7000),
    ("cachedShare", "pooled", {"agent": "copilot"}, None),
    ("cachedShare", "pooled", {"minTurns": 3}, sum(CACHED[:8]) / sum(PROMPTS[:8])),
    ("cachedShare", "pooled", {"minTurns": 4}, None),
    ("cachedShare", "pooled", {"minTurns": 2, **SUBAGENTS}, sum(CACHED[:6]) / sum(PROMPTS[:6])),
    ("promptTokensPerCall", "mean", NO_OPENING, (sum(PROMPTS) - 1000 - 3000) / 8),
    ("promptTokensPerCall", "mean", NO_OPENING | SUBAGENTS, (sum(PROMPTS) - 1000 - 3000 - 500) / 7),
    ("promptTokensPerCall", "median", {"idleSeconds": [0, 100]}, 2400),
    ("cachedShareTurnStart", "mean", NO_OPENING, mean([0.75, 0.1])),
    ("cachedShareTurnStart", "pooled", SUBAGENTS, 2660 / 9500),
    ("cachedShareAfterIdle", "median", {"idleSeconds": [10, 60]}, None),
    ("cachedShareAfterIdle", "median", {"idleSeconds": [60, 300]}, 0.75),
    ("cachedShareAfterIdle", "median", {"idleSeconds": [300, 1800]}, 0.1),
    ("turnsPerSession", "mean", SUBAGENTS, mean([3, 1, 1])),
    ("turnsPerSession", "median", {"minTurns": 2}, 3),
    ("turnsPerSession", "median", {"idleSeconds": [0, 100]}, None),
    ("callsPerTurn", "pooled", SUBAGENTS, 10 / 5),
    ("toolCallsPerTurn", "mean", {}, 5 / 4),
    ("toolCallsPerSession", "mean", SUBAGENTS, mean([4, 1, 1])),
    ("agentInitiatedCallShare", "pooled", SUBAGENTS, 5 / 10),
    ("compactedSessionShare", "pooled", SUBAGENTS, 1 / 3),
    ("sessionDuration", "median", SUBAGENTS, 14),
    ("turnDuration", "mean", SUBAGENTS, mean([30, 10, 40, 14, 8])),
    ("callDuration", "mean", {}, mean(DURATIONS)),
    ("toolWait", "mean", {}, mean([2, 8, 4, 2])),
    ("toolCallsPerCall", "mean", {}, 6 / 10),
    ("inputOutputRatio", "median", {"agent": "codex"}, median([10, 40])),
    ("subagentSessionShare", "pooled", {"agent": "codex"}, 0),
    ("toolLatency", "mean", {"agent": "claude-code"}, mean([2, 1, 8, 20, 4])),
]


def row(name, metric, statistic=None, scope=None):
    return {"id": name, "metric": metric, "scope": scope or {}} | (
        {"statistic": statistic} if statistic else {}
    )


@pytest.fixture(scope="module")
def reading(analyse):
    return analyse(STORY, [row(str(at), *spec[:3]) for at, spec in enumerate(ROWS)])["reading"]


@pytest.mark.parametrize("metric", DEFAULTS)
def test_default_figure(reading, catalog, metric):
    value, count, of = DEFAULTS[metric]
    unit = next(described["unit"] for described in catalog["metrics"] if described["id"] == metric)
    figure = reading["figures"][metric]
    assert figure["value"] == pytest.approx(value)
    assert figure["basis"] == {"count": count, "of": of}
    assert figure["statistic"] == ("pooled" if unit in ("share", "ratio") else "median")


@pytest.mark.parametrize("at", range(len(ROWS)), ids=lambda at: "-".join(map(str, ROWS[at][:3])))
def test_row(reading, at):
    figure = reading["byRow"][str(at)]
    assert (figure and figure["value"]) == pytest.approx(ROWS[at][3])


def test_percentiles_interpolate_linearly(reading):
    cuts = quantiles(PROMPTS, n=100, method="inclusive")
    expected = {rank: cuts[rank - 1] for rank in (*range(5, 100, 5), 99)}
    assert dict(reading["figures"]["promptTokensPerCall"]["percentiles"]) == pytest.approx(expected)
    assert "percentiles" not in reading["figures"]["cachedShare"]


def test_totals_and_agents(reading):
    tokens = {"promptTokens": sum(PROMPTS), "cachedTokens": sum(CACHED), "outputTokens": sum(OUTPUTS)}
    assert reading["totals"] == {
        "calls": 10,
        "turns": 4,
        "toolCalls": 6,
        "sessions": 2,
        "activeDays": 2,
        **tokens,
    }
    assert reading["agents"] == ["claude-code", "codex"]
    assert reading["byAgent"]["codex"]["promptTokensPerCall"]["value"] == 3500
    assert reading["mainAgent"] == "claude-code"
    assert reading["cautions"] == reading["problems"] == []


def test_a_statistic_that_makes_no_sense_is_not_passed_off(analyse):
    by_row = analyse(STORY, [row("asked", "compactedSessionShare", "median")])["reading"]["byRow"]
    assert by_row["asked"]["statistic"] == "pooled"


def test_every_metric_is_measured_or_explained_and_every_row_answered(analyse, catalog, requests):
    reading = analyse(STORY, [*requests, row("foreign", "constructor")])["reading"]
    assert reading["figures"].keys() == DEFAULTS.keys()
    metrics = {metric["id"] for metric in catalog["metrics"]} - DEFAULTS.keys()
    answered = {row["id"] for row in catalog["rows"] if row["metric"] in DEFAULTS}
    rows = {row for row in answered if reading["byRow"][row] is None}
    assert reading["unmeasured"].keys() == metrics | rows
    assert {reading["unmeasured"][row].split(" hold no ")[0] for row in rows} == {
        "Within this row's scope, these logs"
    }
    assert {row for row, figure in reading["byRow"].items() if figure} == answered - rows


@pytest.mark.parametrize(
    ("zone", "chosen", "calls", "sessions"),
    [
        ("UTC", {"agent": "codex"}, 2, 1),
        ("UTC", {"to": "2026-09-01"}, 8, 1),
        ("UTC", {"from": "2026-09-01", "to": "2026-09-03"}, 10, 2),
        ("UTC", {"from": "2026-09-02"}, 2, 1),
        ("UTC", {"from": "2026-09-02", "agent": "claude-code"}, 0, 0),
        ("Pacific/Auckland", {"from": "2026-09-02"}, 10, 2),
    ],
)
def test_filter(analyse, zone, chosen, calls, sessions):
    with deno.running(zone) as engine:
        reading = analyse(STORY, [row("all", "cachedShare")], chosen, engine)["reading"]
    assert (reading["totals"]["calls"], reading["totals"]["sessions"]) == (calls, sessions)
    assert reading["byRow"]["all"] == reading["figures"].get("cachedShare")
    assert (reading["filters"], reading["cautions"]) == (chosen, [])


@pytest.mark.parametrize(
    ("chosen", "period"),
    [
        ({}, {"from": "2026-09-01", "to": "2026-09-03"}),
        ({"agent": "", "from": "2026-08-01", "to": "2026-09-02"}, {"from": "2026-09-01", "to": "2026-09-01"}),
        ({"from": "2026-10-01"}, None),
    ],
)
def test_the_period_is_that_of_the_calls_and_not_of_the_filter(analyse, chosen, period):
    reading = analyse(STORY, filter=chosen)["reading"]
    assert reading.get("period") == period
    assert reading.get("filters") == ({key: value for key, value in chosen.items() if value} or None)


def test_the_extent_lists_the_months_with_calls_whatever_the_filter(analyse):
    log = [Claude().call(day * 86_400) for day in (-40, 0, 1, 130)]
    extent = analyse({"a.jsonl": log}, filter={"from": "2027-01-01"})["extent"]
    assert extent["months"] == ["2026-07", "2026-09", "2027-01"]
    assert (extent["from"], extent["to"]) == ("2026-07-23", "2027-01-09")


def test_days(analyse):
    first, second = analyse(STORY)["days"]
    assert (first["calls"], first["cached"], first["prompt"]) == (8, sum(CACHED[:8]), sum(PROMPTS[:8]))
    tokens = {"prompt": 7000, "cached": 3600, "cacheUnknown": 0, "output": 400}
    unpriced = {"cost": 0, "priced": 0, "unpricedPrompt": 7000}
    assert second == {
        "day": first["day"] + 2,
        "calls": 2,
        "uncounted": 0,
        "reported": 0,
        **tokens,
        **unpriced,
    }


def test_what_a_filter_hides_is_not_said_to_be_missing_from_the_logs(analyse):
    reading = analyse({"a.jsonl": [Claude().call(1)]}, filter={"from": "2026-10-01"})["reading"]
    assert reading["unmeasured"]["cachedShare"] == "The filtered logs hold no model call with token counts."
