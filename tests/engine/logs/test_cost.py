"""Cost at list prices, against arithmetic on the rates in fixtures/prices.json, in millionths of a dollar."""

import json
from statistics import mean

import pytest

from tests.engine.conftest import FROZEN_PRICES
from tests.engine.logs.rows import DAY, FIXTURES, START, Claude, codex, count, meta, tool, turn, usage

CASES = json.loads((FIXTURES / "cases-cost.json").read_text("utf-8"))
PER = {"costPerTurn": "turns", "costPerSession": "sessions", "costPerDay": "days"}
SHARES = ("prefixCostShare", "outputCostShare")
SCOPES = {"expectCost": {}, "expectCostWithShortCacheWrites": {"shortCacheWrites": True}}
OPUS = "claude-opus-4-7"
NOW = START.timestamp() * 1000
main = Claude()


def rows(statistic, metrics, scope):
    return [{"id": metric, "metric": metric, "statistic": statistic, "scope": scope} for metric in metrics]


@pytest.mark.parametrize(
    ("case", "kind"),
    [
        pytest.param(case, kind, id=f"{case['name']}-{kind}")
        for case in CASES
        for kind in SCOPES
        if kind in case
    ],
)
def test_case(analyse, case, kind):
    files = {path.name: path.read_bytes() for path in (FIXTURES / "cost" / case["name"]).rglob("*.jsonl")}
    asked = rows("mean", PER, SCOPES[kind]) + rows("pooled", SHARES, SCOPES[kind])
    reading, expected = analyse(files, asked)["reading"], case[kind]
    assert reading["totals"].items() >= case["expect"].items()
    assert reading["totals"]["costUsd"] == pytest.approx(case["expectCost"]["total"])
    assert reading["prices"] == {"version": "0.0.1", "date": "2026-09"}
    for metric, things in PER.items():
        figure, costs = reading["byRow"][metric], expected[things]
        assert (figure["basis"]["count"] if figure else 0) == len(costs)
        assert not costs or figure["value"] == pytest.approx(mean(costs))
    for share in SHARES:
        assert reading["byRow"][share]["value"] == pytest.approx(expected[share], abs=1e-6)
    unpriced = (
        "1 of 3 calls could not be priced. Cost leaves those out. Also left out, as over a tenth unpriced: "
    )
    unpriced += "1 turn, 1 session, 1 day."
    assert reading["cautions"] == [unpriced] * expected["unpricedCalls"]


@pytest.fixture(scope="module")
def price(engine):
    """A model's listed name, and a call's cost. None stands for an unknown count or time."""
    script = """async (list, counts, time, isSum) => {
      const usage = Object.fromEntries(Object.entries(counts).map(([key, value]) => [key, value ?? NaN]));
      const { nameOf, costOf } = (await load("core/prices.js")).pricerOf(list);
      return [nameOf(usage.model), costOf(usage, time ?? NaN, isSum)?.total * 1e6 || null];
    }"""

    def call(model, time=NOW, is_sum=False, prices=FROZEN_PRICES, **counts):
        counts = {"model": model, "prompt": 1000, "cached": 0, "output": 0, **counts}
        return engine.evaluate(script, prices, counts, time, is_sum)

    return call


@pytest.mark.parametrize(
    ("logged", "listed"),
    [
        ("claude-sonnet-4-5-20250929", "claude-sonnet-4-5"),
        ("Claude-Sonnet-4.5", "claude-sonnet-4-5"),
        ("eu.anthropic.claude-opus-4-7-v1:0", OPUS),
        ("openrouter/openai/gpt-5.4", "gpt-5.4"),
        ("gpt-5.4[1m]", "gpt-5.4"),
        ("gpt-5.4-v1:0", "gpt-5.4"),
        ("models/gemini-2.5-pro", "gemini-2.5-pro"),
        ("gemini-2.5-pro-preview-tts", None),
        ("gpt-5.4-demo", None),
        ("claude-sonnet", None),
        ("auto", None),
        ("", None),
    ],
)
def test_a_model_is_matched_and_never_guessed(price, logged, listed):
    name, cost = price(logged)
    assert (name, cost is not None) == (listed or logged, listed is not None)


MARCH_13 = 1_773_360_000_000
LONG = {"prompt": 300_000, "cached": 100_000, "output": 10}


@pytest.mark.parametrize(
    ("model", "call", "cost"),
    [
        ("claude-sonnet-4-5", {"prompt": 200_000}, 200_000 * 3),
        ("claude-sonnet-4-5", {"prompt": 200_001}, 200_001 * 6),
        ("claude-sonnet-4-5", LONG, 200_000 * 6 + 100_000 * 0.6 + 10 * 22.5),
        ("claude-sonnet-4-5", LONG | {"is_sum": True}, 200_000 * 3 + 100_000 * 0.3 + 10 * 15),
        ("claude-opus-4-6", {"prompt": 300_000, "time": MARCH_13 - 1}, 300_000 * 10),
        ("claude-opus-4-6", {"prompt": 300_000, "time": MARCH_13}, 300_000 * 5),
        ("gemini-2.5-pro", {"time": None}, 1000 * 1.25),
        (OPUS, {"written": 600, "writtenLong": 200}, 400 * 5 + 400 * 6.25 + 200 * 10),
        (OPUS, {"cached": 900, "written": 600}, 900 * 0.5 + 100 * 6.25),
        ("gpt-5.4", {"written": 600, "writtenLong": 200}, 1000 * 2.5),
        (OPUS, {"cached": None}, None),
        (OPUS, {"output": None}, None),
        (OPUS, {"prompt": None}, None),
    ],
)
def test_one_call(price, model, call, cost):
    assert price(model, **call)[1] == pytest.approx(cost)


def test_a_model_listed_without_rates_is_not_free(read_logs):
    assert "costUsd" not in read_logs([main.call(1, model="gemma-3")])["totals"]


def test_a_day_has_its_subagents_and_a_turn_or_session_has_not(read_logs):
    sub = Claude(subagent="a1")
    own = [main.user(0), main.call(1, model=OPUS), main.user(DAY), main.call(DAY + 1, model=OPUS)]
    figures = read_logs(own, [sub.user(2), sub.call(3, model=OPUS)])["figures"]
    one = (1000 * 6.25 + 10 * 25) / 1e6
    assert [figures[metric]["value"] for metric in PER] == pytest.approx([one, 2 * one, 1.5 * one])


@pytest.mark.parametrize(("unpriced", "is_kept"), [(200, True), (201, False)])
def test_a_turn_is_left_out_once_over_a_tenth_of_it_is_unpriced(read_logs, unpriced, is_kept):
    calls = [main.call(1, 900, model=OPUS), main.call(2, 900, model=OPUS), main.call(3, unpriced)]
    reading = read_logs([main.user(0), *calls])
    assert ("costPerTurn" in reading["figures"]) == is_kept
    assert reading["cautions"][0].startswith("1 of 3 calls could not be priced.")


@pytest.mark.parametrize(
    ("calls", "options", "reason"),
    [
        ([main.call(1, model=OPUS), main.call(2), main.call(3)], {}, "the price list does not know"),
        ([main.call(1, model=OPUS, usage={"input_tokens": 9, "output_tokens": 9})], {}, "no cache counts"),
        ([main.call(1, model=OPUS)], {"prices": None}, "price list could not be loaded"),
    ],
)
def test_cost_is_unmeasured_with_its_reason(analyse, calls, options, reason):
    reading = analyse({"a.jsonl": [main.user(0), *calls]}, **options)["reading"]
    assert all(reason in reading["unmeasured"][metric] for metric in (*PER, *SHARES))
    assert "costUsd" not in reading["totals"]
    assert "promptTokensPerCall" in reading["figures"]


def test_placeholder_output_makes_cost_a_lower_bound(read_logs):
    reading = read_logs([main.user(0), main.call(1, output=1, model=OPUS, stop_reason=None)])
    assert all("placeholder" in reading["unmeasured"][id] for id in ("outputCostShare", "inputOutputRatio"))
    assert reading["figures"]["costPerTurn"]["value"] == pytest.approx((1000 * 6.25 + 25) / 1e6)
    assert "Most output counts are placeholders, so cost is a lower bound." in reading["cautions"]


MIXED = {
    "a.jsonl": [
        main.user(0),
        main.call(1, 3000, model=f"{OPUS}-20260101", tools=["t1"]),
        main.result(2, "t1"),
        main.call(3, 2000, model=f"us.anthropic.{OPUS}-v1:0"),
        main.user(9),
        main.call(10, 500, model="acme-secret"),
    ]
}


def test_the_model_filter_joins_the_spellings_of_a_listed_model(analyse):
    analysis = analyse(MIXED, filter={"model": OPUS})
    assert analysis["extent"]["models"] == [OPUS, "acme-secret"]
    assert analysis["reading"]["filters"] == {"model": OPUS}
    expected = {"calls": 2, "promptTokens": 5000, "turns": 1, "toolCalls": 1}
    assert analysis["reading"]["totals"].items() >= expected.items()
    assert [(use["model"], use["priced"]) for use in analysis["models"]] == [(OPUS, 2)]


@pytest.mark.parametrize("chosen", [{}, {"model": "acme-secret"}])
def test_an_unlisted_name_is_shown_but_is_not_in_the_reading(analyse, chosen):
    analysis = analyse(MIXED, filter=chosen)
    assert analysis["models"][-1]["model"] == "acme-secret"
    assert "acme" not in json.dumps(analysis["reading"])
    assert analysis["reading"].get("filters") == ({"model": "an unlisted model"} if chosen else None)


def test_claude_code_and_codex_together_give_38_metrics_besides_composition(read_logs):
    claude = [*MIXED["a.jsonl"][:-1], main.call(10, 9000, model="claude-haiku-4-5")]
    reasoned = usage(3000, 600, 300) | {"reasoning_output_tokens": 120}
    shell = codex(4, "response_item", type="function_call", call_id="c1", name="exec_command")
    reading = read_logs(claude, [meta(0), *turn(0, model="gpt-5.4"), shell, tool(4), count(4, reasoned)])
    assert len(reading["figures"]) == 38
    assert reading["figures"]["reasoningShare"]["value"] == 120 / 300
