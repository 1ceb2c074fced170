"""Logs in the built site, through its pickers."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.engine.logs.rows import Claude, as_bytes, count, meta, tool, turn, usage
from tests.engine.logs.story import STORY
from tests.support.accessibility import violations
from tests.support.sampling import sample
from tests.support.server import serve
from tests.support.widget import comparison, hold_back_worker, paste, settle

MARK = "zqmarkqz"


@pytest.fixture
def open_compare(new_page, site_url):
    def open_page(**options):
        page = new_page(timezone_id="UTC", **options)
        page.goto(f"{site_url}compare/")
        return page

    return open_page


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(as_bytes(content))
        return tmp_path

    return write


def pick_folder(page, path):
    page.set_input_files("#refdist-folder", path)
    page.wait_for_selector(".rd-logs-report")
    settle(page)


def test_a_folder_fills_the_table_and_the_report(open_compare, folder):
    page = open_compare()
    pick_folder(page, folder(STORY | {"logs/settings.json": b"{}"}))
    expect(page.locator(".rd-logs-status")).to_have_text(
        "Measured 10 model calls, 6 tool calls and 4 turns in 2 sessions."
    )
    expect(page.locator(".rd-logs-report dd").first).to_have_text("3")
    expect(page.locator(".rd-logs-report summary")).to_contain_text("1 file: no log")
    expect(page.locator(".rd-logs tbody tr")).to_have_text(["2026-09-0145.7%8", "2026-09-0351.4%2"])
    assert comparison(page)["byAgent"]["codex"]["cachedShare"] == pytest.approx(3600 / 7000)


def test_a_pasted_log(open_compare):
    page = open_compare()
    paste(page, as_bytes(STORY["logs/codex.jsonl"]).decode())
    page.wait_for_selector(".rd-logs-report")
    assert comparison(page)["totals"]["calls"] == 2


def test_filters_need_no_second_reading(open_compare, folder):
    page = open_compare()
    logs = folder(STORY)
    pick_folder(page, logs)
    for path in logs.rglob("*.jsonl"):
        path.unlink()
    panel = page.locator(".rd-logs")

    def calls():
        settle(page)
        return comparison(page)["totals"]["calls"]

    panel.get_by_label("Agent").select_option("Codex")
    assert calls() == 2
    panel.get_by_role("button", name="Reset filters").click()
    assert calls() == 10
    panel.get_by_label("To", exact=True).fill("2026-09-02")
    assert calls() == 8
    panel.get_by_label("From", exact=True).fill("2026-09-03")
    expect(panel).to_contain_text("The first date is after the last.")
    expect(panel).to_contain_text("No model calls match these filters.")


def test_a_filter_keeps_the_keyboards_focus(open_compare, folder):
    page = open_compare()
    pick_folder(page, folder(STORY))
    agent = page.locator(".rd-logs select")
    agent.press("ArrowDown")
    settle(page)
    expect(page.locator(".rd-logs-status")).to_contain_text("8 model calls")
    expect(agent).to_be_focused()


def test_nothing_from_a_log_reaches_the_page_storage_or_export(open_compare, folder):
    claude = Claude(MARK)
    logs = {
        f"{MARK}/{MARK}.jsonl": [claude.user(0, MARK, cwd=MARK), claude.call(1, tools=[MARK], model=MARK)],
        f"{MARK}/rollout-{MARK}.jsonl": [
            meta(0, id=MARK),
            *turn(1, MARK, turn_id=MARK, model=MARK),
            tool(2, MARK),
            count(2, usage(900)),
        ],
    }
    page = open_compare()
    pick_folder(page, folder(logs))
    stored = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    exported = comparison(page)
    assert exported["totals"]["calls"] == 2
    assert "Agent logs" in stored
    assert MARK not in page.content() + page.url + stored + json.dumps(exported)


def test_the_name_of_a_skipped_file_is_only_shown(open_compare, folder):
    page = open_compare()
    pick_folder(page, folder(STORY | {f"logs/<b>{MARK}.jsonl": b"secret words"}))
    expect(page.locator("#refdist-problems")).to_contain_text(f"<b>{MARK}.jsonl")
    stored = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    assert MARK not in stored + json.dumps(comparison(page))
    assert "secret words" not in page.content()


def test_a_file_that_changed_costs_only_itself(open_compare, folder):
    page = open_compare()
    release = hold_back_worker(page)
    # Beside a large file the small ones share a stream, which fails as a whole.
    logs = folder(STORY | {"logs/large.jsonl": as_bytes([Claude("s2").user(0, "x" * 100_000)])})
    page.set_input_files("#refdist-folder", logs)
    expect(page.get_by_role("progressbar")).to_be_visible()
    running = logs / "logs/codex.jsonl"
    running.write_bytes(running.read_bytes() + b"{}\n")
    os.utime(running, (0, running.stat().st_mtime + 60))
    release()
    settle(page)
    expect(page.locator("#refdist-problems")).to_contain_text("1 file that changed")
    expect(page.locator("#refdist-problems")).to_contain_text("codex.jsonl")
    assert comparison(page)["totals"]["calls"] == 8


def test_cancel(open_compare, folder):
    page = open_compare()
    hold_back_worker(page)
    page.set_input_files("#refdist-folder", folder(STORY))
    expect(page.locator("#refdist")).to_have_attribute("data-state", "working")
    page.get_by_role("button", name="Cancel").press("Enter")
    settle(page)
    status = page.locator(".rd-logs-status")
    expect(status).to_have_text("Cancelled. Nothing was measured.")
    expect(status).to_be_focused()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_remove_ends_the_workers(open_compare, folder):
    page = open_compare()
    with page.expect_worker() as analysis:
        pick_folder(page, folder(STORY))
    with analysis.value.expect_event("close"):
        page.get_by_role("button", name="Remove").click()


@pytest.mark.parametrize("script", sample(["reader-worker.js"], rest=["analysis-worker.js", "analyser.js"]))
def test_a_worker_that_fails_says_so(new_page, site, tmp_path_factory, folder, script):
    damaged = tmp_path_factory.mktemp("damaged") / "site"
    shutil.copytree(site, damaged, ignore=shutil.ignore_patterns(script))
    page = new_page()
    with serve(damaged) as url:
        page.goto(f"{url}compare/")
        page.set_input_files("#refdist-folder", folder(STORY))
        settle(page)
        expect(page.locator("#refdist-problems")).to_contain_text("could not be measured")
    new_page.faults.clear()


def test_a_folder_without_logs(open_compare, folder):
    page = open_compare()
    pick_folder(page, folder({"notes.md": b"# Notes"}))
    expect(page.locator("#refdist")).to_have_attribute("data-state", "ready")
    expect(page.locator("#refdist-problems")).to_contain_text("~/.claude/projects")
    expect(page.locator(".rd-logs select")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), sample([("light", 360)], rest=[("dark", 1280)]))
def test_the_panel_is_accessible_and_fits(open_compare, folder, scheme, width):
    page = open_compare(
        color_scheme=scheme, reduced_motion="reduce", viewport={"width": width, "height": 900}
    )
    pick_folder(page, folder(STORY | {f"logs/{'long' * 40}.txt": b"x"}))
    page.evaluate("for (const fold of document.querySelectorAll('.rd-logs details')) fold.open = true")
    assert violations(page, ".rd-logs") == []
    edges = "(nodes) => nodes.map((node) => node.getBoundingClientRect().right)"
    assert max(page.locator(".rd-logs *").evaluate_all(edges)) <= width


def test_the_range_of_days_says_how_many_calls_each_end_rests_on(open_compare, folder):
    page, main = open_compare(), Claude()
    calls = [main.call(1), main.call(86_400, cached=500), main.call(86_401, cached=500)]
    pick_folder(page, folder({"a.jsonl": calls}))
    expect(page.locator(".rd-logs-days p")).to_contain_text(
        "0% on 2026-09-01 (1 call) to 50% on 2026-09-02 (2 calls)"
    )
