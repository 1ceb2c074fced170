"""Whole months, and what two periods need: models, lower bounds, and logs that were deleted."""

import json
from datetime import date, datetime

import pytest

from tests.engine.logs.rows import DAY, START, Claude, count, meta, turn, usage

OPUS, HAIKU = "claude-opus-4-7", "claude-haiku-4-5"
OCTOBER = {"from": "2026-10-01", "to": "2026-10-31", "previous": True}
# What a call of Opus costs: 1,000 tokens written, and 10 of output.
ONE = (1000 * 6.25 + 10 * 25) / 1e6


def noon(day):
    return (date.fromisoformat(f"2026-{day}") - START.date()).days * DAY


def calls(*days, model=OPUS, **fields):
    return [Claude().call(noon(day), model=model, **fields) for day in days]


AUTUMN = calls("08-30", "09-02", "09-10", "09-20", "10-31")


@pytest.mark.parametrize(
    ("log", "chosen", "median"),
    [
        pytest.param(AUTUMN, {}, 2, id="three calls and one"),
        pytest.param(AUTUMN, {"from": "2026-09-01", "to": "2026-09-30"}, 3, id="one chosen"),
        pytest.param(AUTUMN, {"from": "2026-09-02"}, 1, id="the filter cuts September"),
        pytest.param(AUTUMN, {"to": "2026-09-29"}, None, id="and leaves no month"),
        pytest.param(calls("09-01", "09-30"), {}, 2, id="first day to last"),
        pytest.param(calls("09-02", "09-30"), {}, None, id="a day late"),
        pytest.param(calls("09-01", "09-29"), {}, None, id="a day early"),
        pytest.param(calls("08-30", "10-05", "11-02"), {}, 1, id="a month without use is none"),
    ],
)
def test_only_whole_months_count(analyse, log, chosen, median):
    reading = analyse({"a.jsonl": log}, filter=chosen)["reading"]
    for metric, each in {"costPerMonth": ONE, "tokensPerMonth": 1010}.items():
        if median:
            assert reading["figures"][metric]["value"] == pytest.approx(median * each)
        else:
            assert "never scaled up" in reading["unmeasured"][metric]


@pytest.mark.parametrize(("today", "months"), [("10-31", 1), ("11-01", 2)])
def test_a_month_is_not_whole_on_its_last_day(js, today, months):
    now = datetime.fromisoformat(f"2026-{today}T12:00Z").timestamp() * 1000
    period = {"from": "2026-09-01", "to": "2026-10-31"}
    assert len(js("core/periods.js", "monthsWithin", period, now)) == months


def test_each_period_has_its_own_models_days_and_parts(analyse):
    log = [*calls("09-01", "09-02", model=HAIKU), *calls("09-03", model="private"), *calls("10-31")]
    reading = analyse({"a.jsonl": log}, filter=OCTOBER)["reading"]
    earlier = reading["earlier"]
    assert reading["costByModel"] == pytest.approx({OPUS: ONE})
    assert earlier["costByModel"] == pytest.approx({HAIKU: 2 * ONE / 5})
    assert (reading["totals"]["activeDays"], earlier["totals"]["activeDays"]) == (1, 3)
    assert (reading["uncached"]["opening"]["tokens"], earlier["uncached"]["opening"]["tokens"]) == (0, 1000)
    assert (reading.get("lowerBounds"), earlier["lowerBounds"]) == (None, ["costUsd"])


SOUND = calls(*(f"09-{day}" for day in range(10, 20)))
PLACEHOLDERS = calls("09-01", "09-02", stop_reason=None, output=1)


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        pytest.param(SOUND, None, id="sound"),
        pytest.param(calls("09-01", model="private") + SOUND, None, id="an eleventh unpriced"),
        pytest.param(calls("09-01", "09-02", model="private") + SOUND, ["costUsd"], id="a sixth unpriced"),
        pytest.param(PLACEHOLDERS + SOUND, ["outputTokens"], id="some placeholders"),
        pytest.param(PLACEHOLDERS + SOUND[:1], ["outputTokens", "costUsd"], id="mostly placeholders"),
    ],
)
def test_lower_bounds(read_logs, log, expected):
    assert read_logs(log).get("lowerBounds") == expected


def codex_on(day):
    return [meta(noon(day)), *turn(noon(day)), count(noon(day) + 1, usage(1000))]


@pytest.mark.parametrize(
    ("logs", "is_cut"),
    [
        pytest.param([calls("09-20", "10-31")], True, id="starts within it"),
        pytest.param([calls("10-02", "10-31")], True, id="starts after it"),
        pytest.param([calls("09-20", "10-31"), codex_on("08-01")], True, id="another agent's are older"),
        pytest.param([calls("09-01", "10-31")], False, id="covers it"),
        pytest.param([codex_on("09-20"), codex_on("10-31")], False, id="an agent that deletes nothing"),
    ],
)
def test_an_earlier_period_cut_short(analyse, logs, is_cut):
    reading = analyse({f"{at}.jsonl": log for at, log in enumerate(logs)}, filter=OCTOBER)["reading"]
    assert ("a saved comparison keeps" in json.dumps(reading["earlier"]["cautions"])) == is_cut
    assert "a saved comparison keeps" not in json.dumps(reading["cautions"])


@pytest.mark.parametrize(("first", "is_short"), [("09-20", True), ("09-01", False)])
def test_months_from_before_the_main_agents_logs(read_logs, first, is_short):
    reading = read_logs(calls(first, "10-05", "10-31"), codex_on("08-31"))
    assert ("may lack some use" in json.dumps(reading["cautions"])) == is_short
