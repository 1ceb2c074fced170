"""Use by day and by model, and what is said of cost."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.widget import comparison, input_lines, open_details, pick, reach, settle, visit

LISTED, UNLISTED = "claude-sonnet-4-5", "our-own-model"


def call(number, day, model):
    usage = {"input_tokens": 10_000, "cache_read_input_tokens": 90_000, "output_tokens": 1000}
    message = {"id": f"m{number}", "role": "assistant", "model": model, "stop_reason": "end_turn"}
    return {
        "type": "assistant",
        "sessionId": "s",
        "uuid": f"u{number}",
        "timestamp": f"2026-09-0{day}T12:00:0{number}Z",
        "message": message | {"content": [], "usage": usage},
    }


@pytest.fixture
def used(page, site_url):
    """A listed call costs $0.03 for input, $0.027 for cache reads and $0.015 for output."""
    calls = [call(0, 1, LISTED), call(1, 2, LISTED), call(2, 2, LISTED), call(3, 3, UNLISTED)]
    log = "\n".join(map(json.dumps, calls)).encode()
    pick(visit(page, f"{site_url}compare/"), {"name": "s.jsonl", "mimeType": "text/plain", "buffer": log})
    open_details(page)
    return page


def cells(page, part):
    return [row.split("\t") for row in page.locator(f".rd-logs-{part} tbody tr").all_inner_texts()]


@pytest.mark.slow
def test_days_and_models_show_a_dash_for_an_unknown_cost(used):
    expect(input_lines(used).locator("summary").first).to_contain_text(
        "400,000 prompt tokens, at least $0.22"
    )
    assert cells(used, "models") == [[LISTED, "75%", "75%", "100%"], [UNLISTED, "25%", "25%", "–"]]
    bars = used.locator(".rd-logs-plot rect")
    heights = bars.evaluate_all("bars => bars.map(bar => bar.height.baseVal.value)")
    assert [round(height / heights[0]) for height in heights] == [1, 9, 2, 18, 1, 9]

    used.get_by_role("button", name="Cost", exact=True).click()
    expect(used.locator(".rd-logs-days p")).to_contain_text(
        "$0.07 on 2026-09-01, and the most $0.14 on 2026-09-02. Calls without a price are missing from 1 day."
    )
    used.get_by_text("Show the days as a table").click()
    assert [row[-1] for row in cells(used, "days")] == ["$0.07", "$0.14", "–"]


@pytest.mark.slow
def test_a_model_is_kept_by_name_only_if_it_is_listed(used):
    for model, kept, calls in ((LISTED, LISTED, 3), (UNLISTED, "an unlisted model", 1)):
        reach(used, "#refdist-model").select_option(model)
        settle(used)
        saved = comparison(used)
        assert (saved["filters"], saved["totals"]["calls"]) == ({"model": kept}, calls)
        assert UNLISTED not in json.dumps(saved) + used.evaluate("JSON.stringify(sessionStorage)")


@pytest.mark.slow
def test_cost_is_said_once_to_be_at_list_prices(used, site_url):
    used.locator(".rd-lacked > summary").click()
    note = used.get_by_text("at standard list prices, not your bill")
    expect(note).to_have_count(1)
    for slug, times in (("prefix-cost-share", 1), ("cached-share", 0)):
        visit(used, f"{site_url}metrics/{slug}/")
        used.wait_for_selector("#refdist[data-state=ready]")
        expect(note).to_have_count(times)


@pytest.mark.slow
def test_a_day_without_cache_counts_is_not_drawn_as_uncached(page, site_url):
    request = {"type": "llm_request", "sid": "s", "name": "chat", "dur": 1, "status": "ok"}
    counts = {"model": "m", "inputTokens": 1000, "outputTokens": 1}
    rows = [
        request | {"spanId": str(day), "ts": 1_788_264_000_000 + day * 86_400_000, "attrs": counts | cached}
        for day, cached in enumerate(({}, {"cachedTokens": 500}, {"cachedTokens": 0}))
    ]
    log = "\n".join(map(json.dumps, rows)).encode()
    pick(visit(page, f"{site_url}compare/"), {"name": "main.jsonl", "mimeType": "text/plain", "buffer": log})
    open_details(page)
    expect(page.locator(".rd-logs-key")).to_have_text(["uncached", "cached", "cache not logged"])
    page.get_by_text("Show the days as a table").click()
    assert [row[3] for row in cells(page, "days")] == ["–", "50%", "0%"]
