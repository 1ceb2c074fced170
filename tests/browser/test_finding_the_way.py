"""Search, the keyboard, and the way on from a missing page."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.sampling import sample


def search(page, site_url, query):
    page.goto(f"{site_url}sets/")
    page.get_by_role("textbox", name="Search").press_sequentially(query)
    return page.locator(".md-search-result__item > a")


@pytest.mark.parametrize(
    ("query", "address", "snippet"),
    sample(
        [
            ("cache hit rate", "metrics/cached-share/", "cache hit rate"),
            ("2606.30560", "publications/arxiv-2606-30560/", "2606.30560"),
        ],
        rest=[
            ("arXiv:2608.00101", "publications/arxiv-2608-00101", "2608.00101"),
            ("session length", "metrics/session-duration/", "first event"),
            ("context length", "metrics/prompt-tokens-per-call/", "context length"),
            ("cached share", "metrics/cached-share/", "read from cache"),
            ("tool calls per turn", "metrics/tool-calls-per-turn/", "invocations"),
            ("Cursor", "publications/cursor-", "Habits"),
        ],
    ),
)
def test_search_puts_the_right_page_first(page, site_url, query, address, snippet):
    first = search(page, site_url, query).first.and_(page.locator(f"[href*='{address}']"))
    expect(first).to_contain_text(snippet)
    expect(first).not_to_contain_text("Missing")


def test_the_index_has_what_pages_are_about_and_no_figure(site, library):
    entries = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    texts = {entry["location"]: entry["text"] for entry in entries}
    for row in library.rows:
        assert row.source.name in texts[row.page]
        assert "%" not in texts[row.page] + texts[f"publications/{row.source.slug}/"]
    generated = [place for place in texts if place.startswith(("metrics/", "publications/"))]
    assert {place for place in generated if "#" in place} == {
        f"{row.page}#{row.anchor}" for row in library.rows
    }
    assert [place for place in generated if "csv" in texts[place].lower()] == []
    assert [place for place in texts if place.startswith(("architecture/", "performance/"))] == []


def test_every_page_has_one_skip_link_and_names_the_feed(site):
    for path in site.rglob("*.html"):
        text = path.read_text("utf-8")
        assert (text.count("Skip to content"), text.count('rel="alternate" type="application/atom+xml"')) == (
            1,
            1,
        ), path


@pytest.mark.slow
def test_the_skip_link_leads_into_the_content(page, site_url):
    page.goto(f"{site_url}metrics/cached-share/")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(".rd-page :focus")).to_be_visible()


@pytest.mark.slow
def test_the_drawer_takes_focus_only_while_open(new_page, site_url):
    page = new_page(viewport={"width": 1100, "height": 800})
    page.goto(f"{site_url}metrics/cached-share/")
    in_drawer, menu = page.locator(".md-sidebar--primary :focus"), page.get_by_role("button", name="Menu")
    menu.focus()
    for _ in range(10):
        page.keyboard.press("Tab")
        assert in_drawer.count() == 0
    menu.press("Enter")
    page.keyboard.press("Tab")
    expect(in_drawer).to_be_visible()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(menu).to_have_attribute("aria-expanded", "false")


def test_a_comparison_by_keyboard_is_announced(page, site_url):
    page.goto(f"{site_url}metrics/calls-per-session/")
    page.focus("#refdist-value")
    page.keyboard.type("60")
    expect(page.get_by_role("status")).to_contain_text("1 differs, 1 within")
    reached = set()
    for _ in range(20):
        page.keyboard.press("Tab")
        reached.add(page.evaluate("document.activeElement.id"))
        if page.evaluate("document.activeElement.matches('#refdist-save > summary')"):
            page.keyboard.press("Enter")
    assert {f"refdist-{name}" for name in ("paste", "files", "folder", "clear", "json", "link")} <= reached


@pytest.mark.slow
def test_a_missing_page_leads_back_into_a_site_under_a_sub_path(page, site, site_url):
    page.route("**/no/such/page/", lambda route: route.fulfill(status=404, path=site / "404.html"))
    page.goto(f"{site_url}no/such/page/")
    link = page.get_by_role("link", name="Find a metric")
    expect(link).to_have_js_property("href", f"{site_url}metrics/")
    link.click()
    expect(page.locator("#top")).to_have_text("All metrics")
