"""What the prompts were made of, on the profile and on a metric's page."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support import make_history
from tests.support.widget import SAMPLES, make_link, paste, pick_folder, press, visit

LEADING = ".rd-source:has(.rd-other-sizes) > .rd-card"


def figures(page):
    return page.locator(".rd-division td").all_inner_texts()


def test_logs_give_bars_that_outlast_a_reload_and_a_link(new_page, built_in_site_url, tmp_path):
    subprocess.run(
        [sys.executable, make_history.__file__, tmp_path, "12", "1"], check=True, capture_output=True
    )
    page = visit(new_page(), f"{built_in_site_url}compare/")
    pick_folder(page, tmp_path)
    expect(page.locator(".rd-prompts h2")).to_have_text("What your prompts were made of")
    expect(page.locator(".rd-division-source")).to_contain_text(["estimate from"] * 2)
    expect(page.locator(".rd-division cite")).to_contain_text(["FreeInference", "Copilot"])
    first_parts = page.locator(".rd-division .rd-bar rect:first-child")
    fills = first_parts.evaluate_all("parts => parts.map(part => getComputedStyle(part).fill)")
    assert len(fills) == 4 and len(set(fills)) == 1
    shown, link = figures(page), make_link(page)
    population = page.locator(".rd-division-source").first.inner_text().split("across ")[1].split(", Free")[0]
    assert len(link) < 4000 and figures(visit(new_page(), link)) == shown
    assert figures(visit(page, page.url)) == shown

    visit(page, f"{built_in_site_url}metrics/tool-result-share/")
    expect(page.locator(LEADING)).to_contain_text(population)
    expect(page.locator(LEADING)).to_contain_text("size with most calls")
    yours = page.locator(f"{LEADING} .rd-mine b").inner_text()
    assert yours in page.locator(".rd-column text.rd-mine").all_text_contents()
    expect(page.locator(".rd-sizes .rd-legend .rd-mine")).to_contain_text("estimates")


@pytest.mark.slow
def test_a_context_report_leads_with_its_own_size(page, built_in_site_url):
    visit(page, f"{built_in_site_url}metrics/system-prompt-share/")
    report = (SAMPLES / "claude-context-terminal.txt").read_text("utf-8")
    paste(page, report.replace("71.5k", "21.5k").replace("100.5k", "50.5k"))
    expect(page.locator(LEADING)).to_contain_text("32,768 to 65,535 tokens")
    visit(page, f"{built_in_site_url}compare/")
    expect(page.locator(".rd-division").first).to_contain_text("Prompts of 32,768 to 65,535 tokens.")
    expect(page.locator(".rd-differences")).to_have_count(0)
    page.go_back()
    press(page, "Clear my figures")
    expect(page.locator(LEADING)).to_contain_text("65,536 to 131,071 tokens")
