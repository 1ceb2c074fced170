"""A metric page: rows that open, and the reader's marks on them."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.commands import ROOT
from tests.support.widget import paste, pick, settle

SAMPLES = ROOT / "tests/fixtures/paste"
COPILOT, FREE_INFERENCE = "#arxiv-2608-00101v1", "#nixon-et-al-2026-freeinference-agentic-trace"


@pytest.fixture
def visit(page, site_url):
    def go(slug, anchor=""):
        page.goto(f"{site_url}metrics/{slug}/{anchor}")
        return page

    return go


def test_an_anchor_opens_its_row_and_the_keyboard_closes_it(visit):
    page = visit("calls-per-session", COPILOT)
    expect(page.locator(".rd-card[open]")).to_have_id(COPILOT[1:])
    page.press(f"{COPILOT} summary", "Enter")
    page.evaluate("anchor => { location.hash = anchor }", FREE_INFERENCE)
    expect(page.locator(".rd-card[open]")).to_have_id(FREE_INFERENCE[1:])


@pytest.mark.slow
def test_an_anchor_shows_its_row_without_javascript(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site_url}metrics/calls-per-session/{COPILOT}")
    note = "It describes this population at that time"
    assert note in page.inner_text(COPILOT)
    assert note in page.text_content(FREE_INFERENCE) and note not in page.inner_text(FREE_INFERENCE)
    expect(page.locator(f"{FREE_INFERENCE} summary")).to_be_visible()


def test_a_row_gives_the_verdict_closed_and_the_sentence_open(visit):
    page = visit("calls-per-session")
    paste(page, "60")
    row = page.locator(FREE_INFERENCE)
    expect(row).to_have_attribute("data-verdict", "within")
    assert row.locator(".rd-outcome").inner_text().split() == ["Yours", "60", "1.4×", "within"]
    assert "60 here" not in row.inner_text()
    row.locator("summary").click()
    assert "60 here; 42 (median per session)" in row.inner_text()

    paste(page, "")
    expect(page.locator("[data-mark], .rd-card[data-verdict], .rd-card[data-id]")).to_have_count(0)
    expect(row).to_have_attribute("open", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "marks"),
    [
        ("calls-per-session", [("100", 66.67, "Yours"), ("5000", 100, "Yours, off the scale")]),
        ("cached-share", [("90%", 50, "Yours"), ("60%", 0, "Yours, off the scale"), ("80%", 0, "Yours")]),
    ],
)
def test_a_figure_lands_on_the_plot_or_is_said_to_be_off_it(visit, slug, marks):
    page = visit(slug)
    for typed, x, label in marks:
        paste(page, typed)
        mark = page.locator(".rd-track [data-mark]").first
        expect(mark).to_have_text(label)
        assert float(mark.get_attribute("x")[:-1]) == pytest.approx(x, abs=0.01)


@pytest.mark.slow
def test_a_published_flag_is_not_repeated_beside_the_readers_figure(visit):
    page = visit("calls-per-session")
    paste(page, "60")
    expect(page.locator(f"{COPILOT} summary .rd-flag:visible")).to_have_text(["from third-party notes only"])


@pytest.mark.slow
def test_the_example_is_never_called_yours(visit):
    page = visit("cached-share")
    page.click("#refdist-example")
    expect(page.locator(".rd-outcome").first).to_contain_text("Made-up example")
    assert "Yours" not in page.inner_text(".rd-cards")


@pytest.mark.slow
def test_the_readers_percentiles_share_the_rows_axis(visit):
    page = visit("output-tokens-per-call")
    pick(page, sorted((ROOT / "tests/fixtures/logs/cases").glob("claude-*/**/*.jsonl")))
    row = page.locator(".rd-card:has(.rd-own-spread)").first
    row.locator("summary").click()
    published, own = (track.bounding_box() for track in row.locator(".rd-track").all())
    assert (own["x"], own["width"]) == (published["x"], published["width"])
    assert "P10: " in row.locator(".rd-own-spread").inner_text()


@pytest.mark.slow
def test_a_figure_with_nothing_published_is_shown(visit):
    page = visit("rebilled-share")
    paste(page, "12%")
    expect(page.locator("#refdist-unmatched")).to_contain_text("Yours: 12% no-reference")


@pytest.mark.slow
def test_a_pause_row_needs_a_figure_of_its_own(visit):
    page = visit("cached-share-after-idle")
    paste(page, "80%")
    expect(page.locator("#refdist-unmatched")).to_contain_text("needs a figure for its own pause")
    assert page.locator(".rd-track [data-mark]").count() == 0
    page.select_option("#compare select", label="Cached share after a pause, 5 min to 30 min")
    page.fill("#compare input[type=text]", "0")
    settle(page)
    expect(page.locator(".rd-card[data-verdict=differs]")).to_have_id("kmesh-workloads-knlp--pause-300-1800")
    assert page.locator(".rd-pause-chart [data-mark]").count() == 1


@pytest.mark.slow
def test_the_bar_takes_its_parts_from_other_metrics_too(visit):
    page = visit("system-prompt-share")
    paste(page, "historyShare 6%\ntoolShare 32%\nsystemPromptShare 28.8%")
    expect(page.locator(".rd-division tr.rd-muted").first).to_contain_text("33.2%")


@pytest.mark.slow
def test_a_context_report_gets_a_bar(visit):
    page = visit("system-prompt-share")
    paste(page, (SAMPLES / "claude-context-terminal.txt").read_text().replace("Skills", "Plugins"))
    expect(page.locator(".rd-stack [data-mark] .rd-bar").first.locator("rect")).to_have_count(3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("month", "age", "is_old"), [(5, "11 months ago", False), (6, "12 months ago", True)]
)
def test_the_browser_brings_ages_up_to_date(page, visit, month, age, is_old):
    page.clock.set_fixed_time(datetime(2027, month, 15, tzinfo=UTC))
    visit("calls-per-session", COPILOT)
    closed = page.inner_text(f"{COPILOT} summary")
    assert age in closed and "as of" not in closed
    assert ("old figure" in closed) == ("weaker" in page.inner_text(COPILOT)) == is_old


@pytest.mark.slow
def test_rows_and_publications_are_large_enough_to_touch(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto(f"{site_url}metrics/cached-share-after-idle/")
    boxes = [each.bounding_box() for each in page.locator(".rd-card > summary, .rd-source h3 a").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
