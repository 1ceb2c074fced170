"""Dollars that a log states, and what the heading says of cost. Threads are made by hand, for any agent."""

import re

import pytest

from tests.engine.conftest import FROZEN_PRICES
from tests.engine.logs.rows import START

MEASURE = """async (threads, catalog, prices, filter) => {
  const { analyser } = await load("measure/analyser.js");
  const { comparisonOf } = await load("compare/comparison.js");
  const { comparisonDocument } = await load("compare/document.js");
  const { readComparison } = await load("compare/restore.js");
  const { toPlainText } = await load("compare/plain-text.js");
  const { headOf } = await load("compare/heading.js");
  for (const event of threads.flatMap(({ events }) => events)) if (event.sums === null) event.sums = NaN;
  const tally = { damaged: 0, overlong: 0, uncounted: 0, repeated: 0 };
  const file = { path: "a", unnamed: "a", threads, tally };
  const { reading, unlistedModel } = (await analyser([[file]], catalog.rows, prices))(filter);
  const comparison = comparisonOf(catalog, [{ ...reading, unlistedModel }]);
  const saved = JSON.parse(JSON.stringify(comparisonDocument(comparison)));
  const texts = [comparison, comparisonOf(catalog, [readComparison(saved, catalog)])];
  return [saved, ...texts.map((each) => toPlainText(each, { all: true })), headOf(comparison).about];
}"""
LISTED, SECRET = "claude-opus-4-7", "acme-secret"
PER = ("costPerTurn", "costPerSession", "costPerDay")


def turn(day, model=SECRET, usd=None, **more):
    """At list prices, it costs $1."""
    time = (START.timestamp() + day * 86400) * 1000
    usage = {"prompt": 200_000, "cached": 0, "output": 0, "cacheLogged": True, "model": model}
    call = {"kind": "call", "key": f"c{day}", "time": time, "end": time, "final": True, **more}
    return [{"kind": "prompt", "time": time}, call | {"usage": usage | {"reportedUsd": usd}}]


def thread(*turns, id="s", agent="pi", parents=(), **more):
    events = [event for each in turns for event in each]
    return {
        "agent": agent,
        "id": id,
        "ancestors": parents,
        "subagent": bool(parents),
        "events": events,
        **more,
    }


@pytest.fixture
def measure(engine, catalog):
    def run(threads, prices=FROZEN_PRICES, **filter):
        saved, *texts = engine.evaluate(MEASURE, threads, catalog, prices, filter)
        shown, reopened = (text.split("\n")[0].split(": ", 1)[1] for text in texts[:2])
        assert shown == reopened.replace("lacks a model", f"lacks {SECRET}")
        assert SECRET not in str(saved) + texts[2]
        return saved, texts[1]

    return run


SUM = {
    "reported": [{"model": model, "until": 1e15, "usd": usd} for model, usd in ((SECRET, 6), (LISTED, 99))]
}
REPORTED = "$6 as the agent reported it."
CASES = {
    "per call": ([thread(turn(0, usd=2), turn(1, usd=4))], 6, (3, 6, 3), REPORTED),
    "the list comes first": ([thread(turn(0, LISTED, 9), **SUM)], 1, (1, 1, 1), "$1 at list prices."),
    "both": (
        [thread(turn(0, LISTED), turn(1, usd=4))],
        5,
        (2.5, 5, 2.5),
        "$5 with $4 of it as the agent reported it and the rest at list prices.",
    ),
    "a sum within a day": ([thread(turn(0), **SUM)], 6, (None, 6, 6), REPORTED),
    "a sum over two days": ([thread(turn(0), turn(1), **SUM)], 6, (None, 6, None), REPORTED),
    "a sum with a subagent": (
        [thread(turn(0), **SUM), thread(turn(0.01), id="child", parents=["s"])],
        6,
        (None, None, 6),
        REPORTED,
    ),
    "zero states none": (
        [thread(turn(0, usd=0))],
        None,
        (None, None, None),
        "cost unknown (the price list lacks a model).",
    ),
    "partial": (
        [thread(turn(0, LISTED), turn(1, LISTED), turn(2, ""))],
        2,
        (1, None, 1),
        "at least $2 at list prices (calls name no model).",
    ),
}


@pytest.mark.parametrize(("threads", "total", "figures", "heading"), CASES.values(), ids=CASES)
def test_stated_dollars_count_for_what_they_support(measure, threads, total, figures, heading):
    saved, text = measure(threads)
    assert saved["totals"].get("costUsd") == total
    assert tuple(map(saved["figures"].get, PER)) == figures
    assert f"prompt tokens, {heading}" in text
    assert sum(saved.get("costByModel", {}).values()) == (total or 0)
    is_reported = "reported" in heading
    assert {saved["details"][id].get("reported", False) for id in PER if id in saved["figures"]} <= {
        is_reported
    }
    assert ("as the agent reported it: " in text) == is_reported
    assert ("outputCostShare" in saved["figures"]) == ("list prices" in heading)


@pytest.mark.parametrize(
    ("case", "lacking"),
    [("per call", []), ("a sum within a day", ["turn"]), ("a sum with a subagent", ["turn or session"])],
)
def test_a_caution_names_what_sums_cannot_give(measure, case, lacking):
    assert re.findall(r"give no cost per (.*?) here", measure(CASES[case][0])[1]) == lacking


def test_a_filter_never_divides_a_sum(measure):
    saved, text = measure([thread(turn(0), turn(5), **SUM)], to=START.date().isoformat())
    assert "costUsd" not in saved["totals"] and "cost unknown (the filter splits a session" in text


def test_without_the_list_the_heading_says_so_and_stated_dollars_still_count(measure):
    assert "cost unknown (the price list did not load)" in measure([thread(turn(0, LISTED))], None)[1]
    assert measure([thread(turn(0, LISTED, 2))], None)[0]["figures"]["costPerTurn"] == 2


def test_sums_of_unknown_size_leave_other_logs_their_calls(measure):
    export = thread(turn(3, LISTED, sums=None)[1:], agent="cursor")
    saved, text = measure([thread(turn(0), turn(1)), export])
    assert saved["totals"]["calls"] == 2 and "calls" in saved["lowerBounds"] and "at least 2 calls" in text
    assert "calls" not in measure([export])[0]["totals"]
