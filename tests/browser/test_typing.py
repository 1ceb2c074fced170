"""Figures typed in the box and in the field."""

import pytest
from playwright.sync_api import expect

from tests.support.widget import (
    SAMPLES,
    comparison,
    input_lines,
    measured,
    paste,
    paste_from_clipboard,
    press,
    settle,
    type_figure,
    visit,
)

FREE_INFERENCE = "nixon-et-al-2026-freeinference-agentic-trace"


def problems(page):
    return page.inner_text("#refdist-problems")


@pytest.mark.slow
def test_nothing_is_compared_or_exported_until_a_figure_is_given(compare):
    expect(compare.locator("#refdist-table")).to_be_empty()
    paste(compare, "hello world")
    expect(compare.locator("#refdist")).to_have_attribute("data-state", "ready")
    assert problems(compare) and compare.is_hidden("#refdist-exports")
    paste(compare, "")
    expect(compare.locator("#refdist")).to_have_attribute("data-state", "empty")
    assert problems(compare) == ""


def test_typed_figures_get_their_verdicts(compare):
    lines = [
        "cachedShare 0.99",
        "System prompt share: 28.8%",
        "history_share = 6 %",
        "Tool traffic share ~32%",
    ]
    paste(compare, "\n".join([*lines, "model calls per session 60", "rebilledShare 0"]))
    rows = measured(compare)
    assert rows.pop(f"callsPerSession/{FREE_INFERENCE}") == (60, "within")
    assert rows.pop(None) == (0, "no-reference")
    assert len(rows) == 13 and {verdict for _, verdict in rows.values()} == {"differs"}
    line = compare.locator(".rd-line[data-metric=systemPromptShare]")
    line.locator("summary").first.click()
    expect(line).to_contain_text(
        "28.8% here; 14% (mean per call) across 13.5M GitHub Copilot sessions, 760.5M LLM calls "
        "(arXiv:2608.00101v1, June 2026): 14.8 points more."
    )


@pytest.mark.slow
def test_a_field_says_how_it_read_and_a_bad_one_costs_only_itself(compare):
    type_figure(compare, "Session length", "1h 30m")
    type_figure(compare, "Cached share of prompt", "140%")
    assert "Session length 90 min" in compare.inner_text("#refdist-inputs")
    assert "Cached share of prompt" in problems(compare)
    assert comparison(compare)["figures"] == {"sessionDuration": 5400}


@pytest.mark.slow
def test_a_bare_number_is_the_pages_metric(page, site_url):
    paste(visit(page, f"{site_url}metrics/calls-per-session/"), "100")
    assert comparison(page)["figures"] == {"callsPerSession": 100}


@pytest.mark.parametrize(
    ("slug", "text", "figures"),
    [
        ("cached-share", "Cache hit rate: 93%", {"cachedShare": 0.93}),
        ("session-duration", "Median session length: 25 min", {"sessionDuration": 1500}),
    ],
)
@pytest.mark.slow
def test_a_metric_is_known_by_the_words_people_use(page, site_url, slug, text, figures):
    paste(visit(page, f"{site_url}metrics/{slug}/"), text)
    assert (comparison(page)["figures"], problems(page)) == (figures, "")


def rename(page, title):
    page.locator("#refdist-problems select").select_option(label=title)
    press(page, "Use it")


@pytest.mark.slow
def test_an_unknown_name_is_offered_every_metric_and_no_guess(compare):
    paste(compare, "turnsPerSession 3\ncashedShare 5%")
    assert "no-reference" in problems(compare)
    assert compare.input_value("#refdist-problems select") == ""
    assert "cashedShare" not in str(comparison(compare))
    paste(compare, "turnsPerSession 4\ncashedShare 5%")
    rename(compare, "Cached share of prompt")
    assert compare.input_value("#refdist-paste") == "turnsPerSession 4\nCached share of prompt 5%"
    assert comparison(compare)["figures"] == {"turnsPerSession": 4, "cachedShare": 0.05}


@pytest.mark.slow
def test_a_chosen_name_does_not_bring_a_removed_report_back(compare):
    paste(compare, (SAMPLES / "claude-usage.txt").read_text() + "\nturnsPerSession 3\ncashedShare 5%")
    input_lines(compare).last.get_by_role("button", name="Remove").click()
    rename(compare, "Cached share of prompt")
    assert input_lines(compare).count() == 1
    assert comparison(compare)["figures"] == {"turnsPerSession": 3, "cachedShare": 0.05}


@pytest.mark.slow
def test_a_typed_list_can_be_edited_after_a_reload(compare):
    paste(compare, "cachedShare 0.95712\nMedian session length: 25 min\nturnsPerSession lots")
    before = comparison(compare)
    compare.reload()
    settle(compare)
    assert "1 typed line could not be read" in problems(compare)
    paste(compare, compare.input_value("#refdist-paste") + "\n")
    assert comparison(compare) == before
    paste(compare, "cachedShare 50%")
    assert (input_lines(compare).count(), problems(compare)) == (1, "")
    assert comparison(compare)["figures"] == {"cachedShare": 0.5}


@pytest.mark.parametrize("how", ["pasted", "filled"])
@pytest.mark.parametrize("name", ["claude-usage.txt", "codex-exit.txt"])
@pytest.mark.slow
def test_tool_output_in_the_number_field_is_read_whole(page, site_url, name, how):
    visit(page, f"{site_url}metrics/cached-share/")
    text = (SAMPLES / name).read_text()
    if how == "pasted":
        paste_from_clipboard(page, "#refdist-value", text)
    else:
        page.fill("#refdist-value", text)
        settle(page)
    assert (page.input_value("#refdist-value"), problems(page)) == ("", "")
    share = {"claude-usage.txt": 0.9573, "codex-exit.txt": 0.9436}[name]
    assert round(comparison(page)["figures"]["cachedShare"], 4) == share


@pytest.mark.slow
def test_a_long_paste_is_read_without_entering_the_box(compare):
    paste_from_clipboard(compare, "#refdist-paste", (SAMPLES / "codex-exit.txt").read_text() + "\n" * 400_000)
    assert round(comparison(compare)["figures"]["cachedShare"], 4) == 0.9436
    assert compare.input_value("#refdist-paste") == ""


@pytest.mark.slow
def test_a_typed_list_over_the_limit_is_told_the_limit(compare):
    paste_from_clipboard(compare, "#refdist-paste", "cachedShare 50%\n" * 20_000)
    assert "200,000" in problems(compare)
