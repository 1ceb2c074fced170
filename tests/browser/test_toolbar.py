"""The row of controls above a profile, and the entry behind it."""

import pytest
from playwright.sync_api import expect

from tests.support.commands import ROOT
from tests.support.widget import paste, pick_folder, settle, visit

LOGS = ROOT / "tests/fixtures/logs/cost/claude-cost-plain"


def test_logs_fold_the_entry_away_and_the_keyboard_reaches_everything(page, site_url):
    visit(page, site_url).focus("#refdist-folder")
    pick_folder(page, LOGS)
    assert page.is_hidden("#refdist-paste")
    assert 0 < page.locator("#refdist-add").bounding_box()["y"] < 200
    expect(page.locator("#refdist-add")).to_be_focused()
    page.keyboard.press("Enter")
    assert page.is_visible("#refdist-paste")

    for key in ("Tab", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#refdist-link")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#refdist-save summary")).to_be_focused()
    assert page.is_hidden("#refdist-link")


@pytest.mark.slow
def test_someone_who_types_keeps_their_box_and_their_agent(compare):
    paste(compare, "Cached share of prompt: 70%")
    expect(compare.locator("#refdist-paste")).to_be_focused()
    compare.select_option("#refdist-own-agent", label="Codex")
    settle(compare)
    assert compare.locator(".rd-input-note").count() == 0
    compare.reload()
    expect(compare.locator("#refdist-own-agent")).to_have_value("codex")
    assert compare.is_visible("#refdist-paste")
