"""Two periods on the page: from logs, from a dated report, and from two saved comparisons."""

import json

import pytest
from playwright.sync_api import expect

from tests.engine.logs.rows import DAY, Claude, as_bytes
from tests.support.accessibility import violations
from tests.support.widget import download, input_lines, paste, pick, reach, settle, visit

CACHED = "#refdist-table > [data-metric=cachedShare] > summary"
# Days after 1 September 2026, and the cached tokens of a prompt of 1,000.
CALLS = ((-62, 400), (-50, 400), (-31, 600), (-25, 600), (-12, 600))
REPORT = json.dumps(
    {
        "daily": [
            {
                "date": date,
                "inputTokens": 1000 - cached,
                "outputTokens": 10,
                "cacheCreationTokens": 0,
                "cacheReadTokens": cached,
                "totalTokens": 1010,
            }
            for date, cached in (("2026-07-01", 400), ("2026-08-20", 600))
        ]
    }
)


def file(name, content):
    return {"name": name, "mimeType": "text/plain", "buffer": content}


def pick_logs(page):
    rows = [Claude().call(day * DAY, cached=cached) for day, cached in CALLS]
    pick(page, file("log.jsonl", as_bytes(rows)))


def set_alongside(page):
    reach(page, "#refdist-previous").check()
    settle(page)


def expect_both_months(page):
    cells = ":is(.rd-earlier, .rd-local, .rd-change)"
    expect(page.locator(".rd-heads").first.locator(cells)).to_have_text(["Jul 2026", "Aug 2026", "Change"])
    expect(page.locator(f"{CACHED} {cells}")).to_have_text(
        ["Jul 2026 40%", "Aug 2026 60%", "Change +20 points"]
    )
    expect(page.locator(f"{CACHED} .rd-strip-earlier")).to_have_attribute("cx", "40%")
    expect(page.get_by_text("1 Aug to 31 Aug 2026 is a partial period")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("give", [pick_logs, lambda page: paste(page, REPORT)], ids=["logs", "report"])
def test_one_tick_sets_the_last_two_months_side_by_side(compare, give):
    give(compare)
    set_alongside(compare)
    expect(compare.locator("#refdist-dates")).to_have_value("2026-08")
    expect_both_months(compare)

    reach(compare, "#refdist-dates").select_option(label="Jul 2026")
    expect(compare.locator("#refdist-periods")).to_contain_text("no figures for 1 Jun to 30 Jun 2026")
    reach(compare, "#refdist-dates").select_option(label="All dates")
    expect(compare.locator("#refdist-previous")).not_to_be_checked()
    expect(compare.locator("#refdist-periods")).to_be_empty()


@pytest.mark.slow
def test_totals_fit_a_phone_and_all_survives_a_reload(compare):
    compare.set_viewport_size({"width": 360, "height": 844})
    pick_logs(compare)
    set_alongside(compare)
    compare.select_option("#refdist-order", "difference")
    expect(compare.locator(".rd-changed tbody tr").first.locator("td")).to_have_text(["2", "3", "1.5×"])
    expect(compare.locator(".rd-period-bars > span")).to_contain_text(["Jul 2026: 1,200", "Aug 2026: 1,200"])
    assert compare.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(compare) == []
    compare.reload()
    expect_both_months(compare)
    expect(compare.locator("#refdist-order")).to_have_value("difference")


@pytest.mark.slow
def test_a_filtered_report_that_was_kept_says_how_to_get_its_filters_back(compare):
    paste(compare, REPORT)
    reach(compare, "#refdist-dates").select_option("2026-08")
    settle(compare)
    expect(input_lines(compare)).not_to_contain_text("Give the report again")
    compare.reload()
    expect(input_lines(compare)).to_contain_text("Give the report again to get the filters back")
    paste(compare, REPORT)
    assert (input_lines(compare).count(), compare.input_value("#refdist-dates")) == (1, "2026-08")


@pytest.mark.slow
def test_a_mark_that_most_lines_have_is_said_once(compare):
    pick_logs(compare)
    expect(compare.locator(".rd-study")).to_contain_text("small own sample")
    expect(compare.locator(CACHED)).not_to_contain_text("sample")


@pytest.mark.slow
def test_two_saved_months_stand_alongside_unasked(compare, new_page, site_url):
    pick_logs(compare)
    saved = []
    for month in ("2026-08", "2026-07"):
        reach(compare, "#refdist-dates").select_option(month)
        settle(compare)
        saved.append(file(f"{month}.json", download(compare, "#refdist-json").encode()))
    page = visit(new_page(timezone_id="UTC"), f"{site_url}compare/")
    pick(page, saved)
    expect_both_months(page)
    expect(input_lines(page).locator(".rd-input-note")).to_have_count(0)
    reach(page, "#refdist-previous").uncheck()
    expect(page.locator(".rd-earlier")).to_have_count(0)


@pytest.mark.slow
def test_a_metric_page_has_both_on_its_rows(new_page, site_url):
    page = visit(new_page(timezone_id="UTC"), f"{site_url}metrics/cached-share/")
    paste(page, REPORT)
    set_alongside(page)
    row = page.locator("details[data-verdict]:has(.rd-earlier-mark)").first
    for text in ("Aug 2026 60%", "Jul 2026: 40%", "Change: +20 points"):
        expect(row).to_contain_text(text)


@pytest.mark.slow
def test_a_change_stands_between_the_two_figures_that_it_is_of(new_page, built_in_site_url):
    """August's median prompt is 2,000 tokens, twice July's. TraceLab's row is a mean, which is 4,000."""
    page = visit(new_page(timezone_id="UTC"), f"{built_in_site_url}compare/")
    prompts = zip(CALLS, (1000, 1000, 2000, 2000, 8000), strict=True)
    pick(page, file("log.jsonl", as_bytes([Claude().call(day * DAY, size) for (day, _), size in prompts])))
    set_alongside(page)
    line = page.locator("[data-metric=promptTokensPerCall] > summary")
    expect(line).to_contain_text("per call, median Jul 2026 1,000 Aug 2026 2,000 Change 2×")
    expect(line).to_contain_text("Compared: 4,000 mean")
    expect(page.locator(".rd-uncached thead")).to_contain_text("Aug 2026 calls")

    page.evaluate("""() => {
        const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
        window.written = [];
        prototype.fillText = function (...text) { written.push(text[0]); fillText.apply(this, text) };
    }""")
    with page.expect_download():
        reach(page, "#refdist-image").click()
    assert "|2,000|1,000|2×|compared: 4,000|" in "|".join(page.evaluate("written"))

    visit(page, f"{built_in_site_url}metrics/prompt-tokens-per-call/")
    row = page.locator(".rd-outcome", has_text="Aug 2026 4,000").first
    expect(row).to_contain_text("By default counting (median), Jul 2026: 1,000; Aug 2026: 2,000 Change: 2×")


@pytest.mark.slow
def test_a_figure_that_fits_no_row_says_why(new_page, built_in_site_url):
    page = visit(new_page(), f"{built_in_site_url}compare/")
    saved = {"schema": "refdist.comparison.v1", "figures": {"reasoningShare": 0.061}, "agents": ["copilot"]}
    paste(page, json.dumps(saved))
    expect(page.locator("#refdist-table > .rd-line > summary")).to_contain_text("this is for Codex alone")
