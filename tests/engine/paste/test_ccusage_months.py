"""What a dated report gives beyond shares: months, active days and dollars by model."""

import json

import pytest

from tests.engine.paste.samples import values

COUNTS = {"inputTokens": 10, "outputTokens": 10, "cacheCreationTokens": 0, "cacheReadTokens": 80}
OPUS = "claude-opus-4-5-20251101"


def row(label, cost=1, model=OPUS, agent="claude"):
    """100 tokens."""
    breakdown = [{"modelName": model, "cost": cost, **COUNTS}]
    return {"period": label, "agent": agent, "totalCost": cost, "modelBreakdowns": breakdown, **COUNTS}


def report(*rows, kind="daily"):
    totals = {name: count * len(rows) for name, count in COUNTS.items()}
    return json.dumps({kind: rows, "totals": totals | {"totalCost": sum(each["totalCost"] for each in rows)}})


AUTUMN = [row("2026-08-30", 50), row("2026-09-02", 2), row("2026-09-20", 4), row("2026-10-31", 10)]
MONTHS = [row("2026-08", 50), row("2026-09", 6), row("2026-10", 70)]


@pytest.mark.parametrize(
    ("text", "chosen", "cost", "tokens"),
    [
        pytest.param(report(*AUTUMN), {}, 8, 150, id="two whole months"),
        pytest.param(report(*AUTUMN[::-1]), {}, 8, 150, id="newest first"),
        pytest.param(report(*AUTUMN), {"from": "2026-09-01", "to": "2026-09-30"}, 6, 200, id="one chosen"),
        pytest.param(report(*AUTUMN), {"from": "2026-09-02"}, 10, 100, id="the filter cuts September"),
        pytest.param(report(*AUTUMN[1:]), {}, 10, 100, id="the report starts on the 2nd"),
        pytest.param(report(*AUTUMN[:3]), {}, None, None, id="it ends on the 20th"),
        pytest.param(report(*MONTHS, kind="monthly"), {}, 6, 100, id="only the inner month is sure"),
        pytest.param(report(*MONTHS[:2], kind="monthly"), {}, None, None, id="no inner month"),
        pytest.param(report(*AUTUMN, row("2026-12-06"), kind="weekly"), {}, None, None, id="weeks"),
        pytest.param(report(*AUTUMN, row("2026-10-01", 0)), {}, 6, 200, id="October lacks a price"),
    ],
)
def test_only_whole_months_count(read, text, chosen, cost, tokens):
    reading = read(text, filter=chosen)
    assert [values(reading).get(metric) for metric in ("costPerMonth", "tokensPerMonth")] == [cost, tokens]
    assert ("never scaled up" in reading.get("unmeasured", {}).get("costPerMonth", "")) == (cost is None)


def test_each_period_has_its_days_and_its_own_models(read):
    text = report(
        *AUTUMN, row("2026-10-31", 3, "gpt-5.4-codex", "codex"), row("2026-09-02", 1, "acme-secret")
    )
    reading = read(text, filter={"from": "2026-10-01", "to": "2026-10-31", "previous": True})
    earlier = reading["earlier"]
    assert reading["costByModel"] == {"claude-opus-4-5": 10, "gpt-5.4-codex": 3}
    assert earlier["costByModel"] == {"claude-opus-4-5": 6, "unlisted models": 1}
    assert (reading["totals"]["activeDays"], earlier["totals"]["activeDays"]) == (1, 2)
    assert reading["byAgent"]["claude-code"]["costPerMonth"]["value"] == 10
    assert not {"uncached", "lowerBounds"} & reading.keys()


@pytest.mark.parametrize(("often", "seldom"), [("claude", "codex"), ("codex", "claude")])
def test_the_main_agent_has_most_prompt_tokens_whatever_it_costs(read, often, seldom):
    text = report(
        row("2026-09-01", 9, agent=seldom), *(row(f"2026-09-0{day}", agent=often) for day in (2, 3))
    )
    assert read(text)["mainAgent"].startswith(often)


def test_models_that_do_not_explain_the_total_are_not_given(read):
    assert "costByModel" not in read(report(row("2026-09-01"), row("2026-09-02") | {"modelBreakdowns": []}))


def test_a_monthly_report_has_no_active_days(read):
    assert "activeDays" not in read(report(*MONTHS, kind="monthly"))["totals"]


def test_totals_without_a_damaged_row_are_lower_bounds(read):
    text = json.dumps({"daily": [row("2026-09-01"), row("2026-09-02") | {"inputTokens": None}]})
    assert read(text)["lowerBounds"] == ["promptTokens", "cachedTokens", "outputTokens"]


@pytest.mark.parametrize(
    ("agent", "first", "is_cut"),
    [("claude", "09-20", True), ("claude", "09-01", False), ("codex", "09-20", False)],
)
def test_an_earlier_period_cut_short(read, agent, first, is_cut):
    text = report(row(f"2026-{first}", agent=agent), row("2026-10-31", agent=agent))
    earlier = read(text, filter={"from": "2026-10-01", "to": "2026-10-31", "previous": True})["earlier"]
    assert ("a saved comparison keeps" in json.dumps(earlier["cautions"])) == is_cut
