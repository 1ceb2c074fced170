"""The home page as a place to compare."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support import make_logs
from tests.support.accessibility import violations
from tests.support.widget import make_link, paste, pick_folder, visit

LINES = "#refdist-table .rd-line"
DESKTOP = {"width": 1280, "height": 900}


def test_it_fits_two_screens_and_loads_no_engine(new_page, built_in_site_url):
    page, requested = new_page(viewport=DESKTOP), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(built_in_site_url)
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * DESKTOP["height"]
    assert violations(page, ".rd-page") == []
    assert [url for url in requested if url.endswith(("catalog.json", "intake.js"))] == []


@pytest.mark.slow
def test_a_paste_gives_the_profile_and_a_link_to_the_compare_page(new_page, site_url):
    page = visit(new_page(viewport=DESKTOP), site_url)
    paste(page, "cachedShare 73%")
    expect(page.locator(LINES)).to_contain_text("73%")
    # The page's title stands above published figures, which must not pass for the reader's.
    expect(page.locator("h2#compare-your-own")).to_have_text("Your profile")
    expect(page.locator("h1")).to_have_text("What has been published about coding-agent traffic")
    link = make_link(page)
    assert link.startswith(f"{site_url}compare/#figures=")
    guest = visit(new_page(viewport={"width": 375, "height": 700}), link.replace("compare/#", "#"))
    expect(guest.locator("#refdist-table")).to_be_in_viewport()


@pytest.mark.slow
def test_picked_logs_give_the_profile(page, site_url, tmp_path):
    subprocess.run([sys.executable, make_logs.__file__, tmp_path, "1", "3"], check=True, capture_output=True)
    pick_folder(visit(page, site_url), tmp_path)
    expect(page.locator(LINES).first).to_contain_text("Cached share of prompt")


def test_a_link_opens_a_superseded_row_and_pauses_fit_a_small_phone(new_page, built_in_site_url):
    page = new_page(viewport={"width": 320, "height": 700})
    page.goto(f"{built_in_site_url}metrics/cached-share/#arxiv-2606-30560--codex")
    expect(page.locator(".rd-superseded #arxiv-2606-30560--codex .rd-card-body")).to_be_visible()
    page.goto(f"{built_in_site_url}metrics/cached-share-after-idle/")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
