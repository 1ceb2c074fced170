"""Logs in the built site, through its pickers."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.engine.logs.rows import Claude, as_bytes, count, meta, tool, turn, usage
from tests.engine.logs.story import STORY
from tests.support.accessibility import violations
from tests.support.commands import ROOT, lay_out
from tests.support.sampling import sample
from tests.support.server import serve
from tests.support.widget import (
    SAMPLES,
    comparison,
    hold_back_worker,
    input_lines,
    make_link,
    measured,
    open_details,
    paste,
    pick,
    pick_folder,
    press,
    reach,
    settle,
    visit,
)

MARK = "zqmarkqz"


@pytest.fixture
def folder(tmp_path):
    return lambda files: lay_out(tmp_path, {path: as_bytes(content) for path, content in files.items()})


def calls(page):
    settle(page)
    return comparison(page)["totals"]["calls"]


def grow(log, rows):
    log.write_bytes(log.read_bytes() + as_bytes(rows))
    os.utime(log, (0, log.stat().st_mtime + 60))


def test_a_folder_gives_one_line_with_its_report_under_it(compare, folder):
    pick_folder(compare, folder(STORY | {"logs/settings.json": b"{}"}))
    expect(input_lines(compare)).to_contain_text("2 sessions, 10 calls")
    open_details(compare)
    expect(compare.locator(".rd-logs-report dd").first).to_have_text("3")
    expect(compare.locator(".rd-logs-report summary")).to_contain_text("1 file: no log")
    compare.get_by_text("Show the days as a table").click()
    expect(compare.locator(".rd-logs-days tbody tr")).to_contain_text(["45.7%", "51.4%"])
    assert comparison(compare)["byAgent"]["codex"]["cachedShare"] == pytest.approx(3600 / 7000)


@pytest.mark.slow
def test_a_pasted_log(compare):
    paste(compare, as_bytes(STORY["logs/codex.jsonl"]).decode())
    assert calls(compare) == 2


@pytest.mark.slow
def test_logs_picked_one_after_another_are_measured_together(compare, tmp_path):
    for agent in ("claude", "codex"):
        (tmp_path / agent).mkdir()
        pick(compare, shutil.copy(SAMPLES / f"{agent}-session-log.jsonl", tmp_path / agent / "log.jsonl"))
    assert comparison(compare)["totals"]["promptTokens"] == 47_208 + 26_500


@pytest.mark.slow
def test_filters_need_no_second_reading_and_keep_the_focus(compare, folder):
    logs = folder(STORY)
    pick_folder(compare, logs)
    for path in logs.rglob("*.jsonl"):
        path.unlink()
    reach(compare, "#refdist-agent").press("ArrowDown")
    settle(compare)
    expect(compare.locator("#refdist-agent")).to_be_focused()
    assert calls(compare) == 8
    reach(compare, "#refdist-agent").select_option("")
    assert calls(compare) == 10
    reach(compare, "#refdist-dates").select_option(label="Other dates…")
    reach(compare, "#refdist-to").fill("2026-09-02")
    assert calls(compare) == 8
    reach(compare, "#refdist-from").fill("2026-09-03")
    expect(compare.locator("#refdist-range")).to_contain_text("The first date is after the last")
    assert calls(compare) == 8
    reach(compare, "#refdist-from").fill("2026-09-02")
    expect(input_lines(compare)).to_contain_text("no model calls match these filters")
    expect(compare.locator("#refdist-exports")).to_be_hidden()


@pytest.mark.slow
def test_an_impossible_date_is_not_passed_over(compare, folder):
    pick_folder(compare, folder(STORY))
    reach(compare, "#refdist-dates").select_option(label="Other dates…")
    reach(compare, "#refdist-to").press_sequentially("0931")
    expect(compare.locator("#refdist-range")).to_contain_text("does not exist")
    reach(compare, "#refdist-to").fill("2026-09-02")
    assert (calls(compare), compare.inner_text("#refdist-range-fault")) == (8, "")


@pytest.mark.slow
def test_the_dates_follow_logs_that_are_added(compare, folder):
    logs = folder(STORY) / "logs"
    pick(compare, logs / "claude.jsonl")
    pick(compare, logs / "codex.jsonl")
    reach(compare, "#refdist-dates").select_option(label="Other dates…")
    assert (compare.input_value("#refdist-to"), calls(compare)) == ("2026-09-03", 8)


@pytest.mark.slow
def test_a_typed_date_stays_when_logs_are_added(compare, folder):
    logs = folder(STORY) / "logs"
    pick(compare, logs / "claude.jsonl")
    reach(compare, "#refdist-dates").select_option(label="Other dates…")
    last = compare.input_value("#refdist-to")
    for date in ("2026-12-01", last):
        reach(compare, "#refdist-to").fill(date)
    pick(compare, logs / "codex.jsonl")
    assert (compare.input_value("#refdist-to"), calls(compare)) == (last, 6)


@pytest.mark.slow
def test_logs_picked_again_after_a_reload_get_their_filter_back(compare, folder):
    logs = folder(STORY)
    pick_folder(compare, logs)
    reach(compare, "#refdist-agent").select_option(label="Codex")
    settle(compare)
    codex_alone = measured(compare)
    compare.reload()
    expect(input_lines(compare)).to_contain_text("Pick the logs again to get the filters back")
    pick_folder(compare, logs)
    assert compare.input_value("#refdist-agent") == "codex"
    assert (input_lines(compare).count(), measured(compare)) == (1, codex_alone)


@pytest.mark.slow
def test_other_logs_replace_kept_figures_with_a_word_and_undo(compare, folder):
    logs = folder(STORY) / "logs"
    pick_folder(compare, logs)
    reach(compare, "#refdist-agent").select_option(label="Codex")
    settle(compare)
    compare.reload()
    pick(compare, logs / "claude.jsonl")
    assert (input_lines(compare).count(), calls(compare)) == (1, 6)
    expect(compare.locator(".rd-removed")).to_contain_text("replace the ones that this tab had kept")
    press(compare, "Undo")
    reach(compare, "#refdist-dates").select_option(index=1)
    settle(compare)
    expect(input_lines(compare)).to_contain_text(["6 calls", "2 calls"])


@pytest.mark.slow
def test_a_link_carries_the_filter_and_the_period(compare, new_page, folder):
    paste(compare, "Cost per session: $0.61")
    pick_folder(compare, folder(STORY))
    reach(compare, "#refdist-agent").select_option(label="Codex")
    expect(input_lines(compare).last).to_contain_text("Set aside while the logs above are filtered")
    settle(compare)
    sent, reader = comparison(compare), visit(new_page(), make_link(compare))
    received = comparison(reader)
    assert sent["filters"] == {"agent": "codex"} and "2026-09-03" in json.dumps(sent["period"])
    assert all(received.get(key) == sent.get(key) for key in ("filters", "period", "cautions"))
    assert received["figures"] == pytest.approx(sent["figures"], rel=1e-5)
    assert "costPerSession" not in received["figures"]
    assert "calls of Codex" in reader.inner_text("#refdist-inputs")


@pytest.mark.slow
def test_what_was_read_survives_a_log_that_grows(compare, folder):
    logs = folder(STORY) / "logs"
    pick_folder(compare, logs)
    reach(compare, "#refdist-agent").select_option(label="Claude Code")
    later = Claude("later")
    grow(logs / "claude.jsonl", [later.user(500), later.call(510)])

    release = hold_back_worker(compare)
    compare.set_input_files("#refdist-folder", ROOT / "tests/fixtures/logs/cases/claude-queued-prompt")
    compare.get_by_role("button", name="Cancel").click()
    release()
    assert calls(compare) == 8
    pick(compare, SAMPLES / "codex-session-log.jsonl")
    assert calls(compare) == 8
    pick_folder(compare, logs)
    assert (calls(compare), compare.input_value("#refdist-agent")) == (9, "claude-code")
    assert (input_lines(compare).count(), compare.inner_text("#refdist-problems")) == (1, "")


@pytest.mark.slow
def test_a_renamed_log_joins_a_folder(compare, folder):
    logs = folder(STORY)
    pick_folder(compare, logs / "logs")
    pick(compare, shutil.copy(SAMPLES / "codex-session-log.jsonl", logs / "renamed.json"))
    assert calls(compare) == 12


def test_nothing_from_a_log_is_stored_or_exported_and_only_models_are_shown(compare, folder):
    model = "zqmodelqz"
    claude = Claude(MARK)
    logs = {
        f"{MARK}/{MARK}.jsonl": [claude.user(0, MARK, cwd=MARK), claude.call(1, tools=[MARK], model=model)],
        f"{MARK}/rollout-{MARK}.jsonl": [
            meta(0, id=MARK),
            *turn(1, MARK, turn_id=MARK, model=model),
            tool(2, MARK),
            count(2, usage(900)),
        ],
    }
    pick_folder(compare, folder(logs))
    open_details(compare)
    stored = compare.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    exported = comparison(compare)
    assert exported["totals"]["calls"] == 2
    assert "Agent logs" in stored
    assert MARK not in compare.content() + compare.url + stored + json.dumps(exported)
    assert model in compare.content() and model not in compare.url + stored + json.dumps(exported)


@pytest.mark.slow
def test_the_name_of_a_skipped_file_is_only_shown(compare, folder):
    pick_folder(compare, folder(STORY | {f"logs/<b>{MARK}.jsonl": b"secret words"}))
    expect(compare.locator("#refdist-problems")).to_contain_text(f"<b>{MARK}.jsonl")
    stored = compare.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
    assert MARK not in stored + json.dumps(comparison(compare))
    assert "secret words" not in compare.content()


@pytest.mark.slow
def test_a_file_that_changed_costs_only_itself_until_it_is_picked_again(compare, folder):
    release = hold_back_worker(compare)
    # Beside a large file the small ones share a stream, which fails as a whole.
    logs = folder(STORY | {"logs/large.jsonl": as_bytes([Claude("s2").user(0, "x" * 100_000)])})
    compare.set_input_files("#refdist-folder", logs)
    expect(compare.get_by_role("progressbar")).to_be_visible()
    grow(logs / "logs/codex.jsonl", [{}])
    release()
    assert calls(compare) == 8
    assert "codex.jsonl" not in compare.inner_text("#refdist-problems")
    compare.get_by_text("1 file could not be read in full").click()
    said = compare.inner_text("#refdist-problems")
    assert "1 file that changed" in said and "codex.jsonl" in said
    pick_folder(compare, logs)
    assert (calls(compare), compare.inner_text("#refdist-problems")) == (10, "")


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1280, 720)])
@pytest.mark.slow
def test_progress_and_cancel_come_on_screen(new_page, site_url, folder, width, height):
    page = visit(new_page(viewport={"width": width, "height": height}), f"{site_url}metrics/cached-share/")
    paste(page, "50%")
    # Logs can be dropped on any row, far from the pickers.
    page.locator("#refdist-save").scroll_into_view_if_needed()
    hold_back_worker(page)
    page.set_input_files("#refdist-folder", folder(STORY))
    cancel = page.get_by_role("button", name="Cancel")
    for part in (page.get_by_role("progressbar"), cancel):
        expect(part).to_be_in_viewport(ratio=1)
    cancel.press("Enter")
    settle(page)
    assert page.get_by_role("progressbar").count() == 0
    assert page.evaluate("document.activeElement.closest('#refdist') !== null")
    assert comparison(page)["figures"] == {"cachedShare": 0.5}


@pytest.mark.slow
def test_removed_logs_come_back_whole_and_their_workers_end_with_the_offer(compare, folder):
    with compare.expect_worker() as analysis:
        pick_folder(compare, folder(STORY))
    press(compare, "Remove")
    press(compare, "Undo")
    reach(compare, "#refdist-agent").select_option(label="Codex")
    assert calls(compare) == 2
    press(compare, "Remove")
    with analysis.value.expect_event("close"):
        paste(compare, "cachedShare 50%")


@pytest.mark.slow
def test_the_workers_start_while_the_picker_is_open(compare, folder):
    readers_fetched = compare.context.expect_event("request", lambda sent: "codex/log.js" in sent.url)
    with readers_fetched, compare.expect_file_chooser() as chooser:
        compare.locator("#refdist-folder").press("Space")
    compare.evaluate("() => { window.Worker = undefined }")
    chooser.value.set_files(folder({"logs/a.jsonl": [Claude("a").call(1)]}))
    assert calls(compare) == 1


@pytest.mark.parametrize("script", ["reader-worker.js", "analysis-worker.js", "analyser.js"])
@pytest.mark.slow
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


@pytest.mark.slow
def test_a_failed_pick_costs_none_of_the_others(page, site, tmp_path_factory, folder):
    damaged = shutil.copytree(site, tmp_path_factory.mktemp("damaged") / "site")
    [reader] = damaged.rglob("reader-worker.js")
    fault = 'addEventListener("message", ({ data }) => { if (data.batch[0].path < "b") throw new Error() });'
    reader.write_text(reader.read_text("utf-8") + fault, "utf-8")
    logs = folder({f"{name}/{name}.jsonl": [Claude(name).call(1)] for name in "abc"})
    with serve(damaged) as url:
        visit(page, f"{url}compare/")
        for name in "bac":
            pick_folder(page, logs / name)
        assert calls(page) == 2


@pytest.mark.slow
@pytest.mark.parametrize("address", ["compare/", "metrics/cached-share/"])
def test_a_folder_without_logs_leads_to_the_guide(page, site_url, folder, address):
    root = folder(STORY | {"notes/notes.md": b"# Notes"})
    guide, problems = page.locator(".rd-guides"), page.locator("#refdist-problems")
    pick_folder(visit(page, site_url + address), root / "notes")
    expect(problems).to_contain_text("Which agent do you use?")
    expect(guide).to_be_visible()
    expect(page.locator("#refdist select:visible")).to_have_count(0)
    pick_folder(page, root / "logs")
    expect(guide).to_be_hidden()
    pick_folder(page, root / "notes")
    expect(problems).to_contain_text("Your last pick held no logs")
    expect(guide).to_be_visible()
    pick_folder(page, root / "logs")
    expect(problems).to_be_empty()


@pytest.mark.parametrize(("scheme", "width"), sample([("light", 360)], rest=[("dark", 1280)]))
def test_the_details_are_accessible_and_fit(new_page, site_url, folder, scheme, width):
    page = new_page(color_scheme=scheme, reduced_motion="reduce", viewport={"width": width, "height": 900})
    pick_folder(visit(page, f"{site_url}compare/"), folder(STORY | {f"logs/{'long' * 40}.txt": b"x"}))
    open_details(page)
    page.evaluate("for (const fold of document.querySelectorAll('.rd-input details')) fold.open = true")
    assert violations(page, "#refdist-inputs") == []
    edges = "(nodes) => nodes.map((node) => node.getBoundingClientRect().right)"
    assert max(page.locator(".rd-input *").evaluate_all(edges)) <= width
