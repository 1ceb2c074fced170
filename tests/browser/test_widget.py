import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.commands import ROOT
from tests.support.sampling import sample
from tests.support.widget import comparison, hold_back_worker, measured, paste, pick, settle

SAMPLES = ROOT / "tests/fixtures/paste"
COPILOT, FREE_INFERENCE = "arxiv-2608-00101v1", "nixon-et-al-2026-freeinference-agentic-trace"
TRACELAB = "cachedShare/arxiv-2606-30560"


@pytest.fixture
def compare(page, site_url):
    page.goto(f"{site_url}compare/")
    return page


def type_into(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    settle(page)


def state(page):
    return page.get_attribute("#refdist", "data-state")


def test_nothing_is_compared_until_a_figure_is_given(compare):
    assert (state(compare), compare.inner_text("#refdist-table")) == ("empty", "")
    paste(compare, "nonsense")
    assert state(compare) == "ready" and compare.inner_text("#refdist-problems")
    paste(compare, "")
    assert (state(compare), compare.inner_text("#refdist-problems")) == ("empty", "")


def test_typed_figures_get_their_verdicts(compare):
    lines = [
        "cachedShare 0.99",
        "System prompt share: 28.8%",
        "history_share = 6 %",
        "Tool traffic share ~32%",
    ]
    paste(compare, "\n".join([*lines, "model calls per session 60", "rebilledShare 0", "cashedShare 5%"]))
    rows = measured(compare)
    assert rows.pop(f"callsPerSession/{FREE_INFERENCE}") == (60, "within")
    assert rows.pop(None)[1] == "no-reference"
    assert len(rows) == 12 and {verdict for _, verdict in rows.values()} == {"differs"}
    table = compare.inner_text("#refdist-table")
    assert (
        "28.8% here; 14% (mean per call) across 13.5M GitHub Copilot sessions, 760.5M LLM calls "
        "(arXiv:2608.00101v1, June 2026): 14.8 points more."
    ) in table
    assert "there is no lower percentile" in table and "nearest known name is Cached share of prompt" in table

    assert compare.locator("[data-verdict=unmeasured]").count() == 0
    # The fold also holds the 13 metrics that have neither a published figure nor the reader's.
    compare.get_by_text("32 unmeasured rows").click()
    expect(compare.locator("[data-verdict=unmeasured]")).to_have_count(19)


def test_a_field_says_how_it_read_and_a_bad_one_costs_only_itself(compare):
    type_into(compare, "Session length", "1h 30m")
    type_into(compare, "Cached share of prompt", "140%")
    assert "Read as 90 min" in compare.inner_text(".rd-aside")
    assert "Cached share of prompt" in compare.inner_text("#refdist-problems")
    assert comparison(compare)["figures"] == {"sessionDuration": 5400}


def test_a_pause_row_needs_a_figure_of_its_own(page, site_url):
    page.goto(f"{site_url}metrics/cached-share-after-idle/")
    paste(page, "80%")
    assert measured(page) == {}
    page.get_by_label("Your figure, 5 min to 30 min").fill("0")
    settle(page)
    assert measured(page) == {"cachedShareAfterIdle/kmesh-workloads-knlp--pause-300-1800": (0, "differs")}
    assert page.locator(".rd-pause-chart [data-mark]").count() == 1


@pytest.mark.parametrize(
    ("typed", "x", "label"), [("100", "66.66", "yours: 100"), ("5000", "100%", "off the scale")]
)
def test_a_bare_number_lands_on_the_plot(page, site_url, typed, x, label):
    page.goto(f"{site_url}metrics/calls-per-session/")
    paste(page, typed)
    mark = page.locator(".rd-track [data-mark]").first
    assert mark.get_attribute("x").startswith(x) and label in mark.text_content()
    assert len(comparison(page)["comparisons"]) == 2


def test_the_example_is_labelled_and_gives_way_to_real_figures(compare):
    compare.click("#refdist-example")
    settle(compare)
    assert "made-up" in compare.inner_text(".rd-verdict-row") and comparison(compare)["example"]
    paste(compare, "turnsPerSession 3")
    assert "made-up" not in compare.inner_text("#refdist")
    assert comparison(compare)["figures"] == {"turnsPerSession": 3}


def test_each_agent_stands_beside_its_own_population(compare):
    paste(compare, (SAMPLES / "ccusage20-unified-by-agent.json").read_text())
    rows = measured(compare)
    shares = [round(rows[TRACELAB + part][0], 4) for part in ("", "--claude-code", "--codex")]
    assert shares == [0.9396, 0.9649, 0.8184]
    assert "differ in kind" in compare.inner_text(f"[data-id='cachedShare/{COPILOT}']")


def test_several_inputs_are_kept_and_never_added(compare):
    paste(compare, (SAMPLES / "codex-exit.txt").read_text())
    compare.click("#refdist-keep")
    utf16 = (SAMPLES / "claude-usage.txt").read_text().encode("utf-16")
    pick(compare, {"name": "usage.txt", "mimeType": "text/plain", "buffer": utf16})

    def share():
        settle(compare)
        return round(comparison(compare)["figures"]["cachedShare"], 4)

    assert share() == 0.9573 and "is used instead of this one" in compare.inner_text("#refdist-inputs")
    compare.get_by_role("button", name="Use this one").click()
    assert share() == 0.9436
    compare.get_by_role("button", name="Remove 1.").click()
    assert share() == 0.9573


def test_an_agents_own_figure_goes_before_a_newer_one_of_no_known_agent(compare):
    reports = ("ccusage20-claude-monthly.json", "ccusage20-codex-daily.json")
    pick(compare, [SAMPLES / name for name in reversed(reports)])
    rows = measured(compare)
    assert [round(rows[TRACELAB + part][0], 4) for part in ("", "--codex")] == [0.9649, 0.8184]


def test_either_report_of_one_paste_can_be_chosen(compare):
    paste(compare, (SAMPLES / "claude-usage.txt").read_text() + "\ncachedShare 50%")
    assert "input 1a (" in compare.inner_text("#refdist-inputs")
    compare.get_by_role("button", name="Use this one").click()
    assert comparison(compare)["figures"] == {"cachedShare": 0.5}


def test_the_bar_takes_its_parts_from_every_input(page, site_url):
    page.goto(f"{site_url}metrics/system-prompt-share/")
    paste(page, "historyShare 6%\ntoolShare 32%")
    type_into(page, "Your figure", "28.8")
    assert "not given, 33.2%" in page.inner_text(".rd-stack [data-mark]")


def test_a_context_report_shows_its_mapping_and_its_bar(page, site_url):
    page.goto(f"{site_url}metrics/system-prompt-share/")
    paste(page, (SAMPLES / "claude-context-terminal.txt").read_text().replace("Skills", "Plugins"))
    assert page.locator(".rd-composition tbody th").all_inner_texts()[:2] == ["Messages", "System tools"]
    text = page.inner_text(".rd-composition")
    assert all(
        words in text for words in ("unmapped", "3.4%, or 24.2%", "13.5M GitHub Copilot", "no label for tool")
    )
    assert page.locator(".rd-stack [data-mark] rect").count() == 3


def test_figures_follow_the_reader_until_cleared(compare, site_url):
    paste(compare, "cachedShare 0.957")
    type_into(compare, "Model calls per session", "60")
    compare.goto(f"{site_url}metrics/calls-per-session/")
    settle(compare)
    assert compare.input_value("[data-unit]") == "60"
    assert "Cached share of prompt: 95.7%" in compare.inner_text("#refdist-inputs")
    assert comparison(compare)["figures"] == {"cachedShare": 0.957, "callsPerSession": 60}
    compare.click("#refdist-clear")
    compare.reload()
    assert (state(compare), compare.evaluate("sessionStorage.length")) == ("empty", 0)


@pytest.mark.parametrize(
    "stored", sample(['[{"figures": {"cachedShare": 1}, "cautions": 1}]'], rest=["{", "null", "[1]"])
)
def test_damaged_storage_is_passed_over(compare, stored):
    compare.evaluate("text => sessionStorage.setItem('refdist.figures.v1', text)", stored)
    compare.reload()
    paste(compare, "turnsPerSession 3")
    assert comparison(compare)["figures"] == {"turnsPerSession": 3}


@pytest.mark.parametrize(
    ("name", "share"), [("codex-exec.jsonl", 0.8883), ("claude-session-log.jsonl", 0.8049)]
)
@pytest.mark.parametrize("how", sample(["dropped"], rest=["pasted", "picked"]))
def test_streams_and_logs_find_their_reader(compare, name, share, how):
    text = (SAMPLES / name).read_text()
    if how == "dropped":
        script = """([text, name]) => {
            const data = new DataTransfer(); data.items.add(new File([text], name)); return data }"""
        compare.dispatch_event(
            "#refdist-paste", "drop", {"dataTransfer": compare.evaluate_handle(script, [text, name])}
        )
        settle(compare)
    else:
        paste(compare, text) if how == "pasted" else pick(compare, SAMPLES / name)
    assert round(comparison(compare)["figures"]["cachedShare"], 4) == share


def test_logs_picked_one_after_another_are_measured_together(compare, tmp_path):
    for agent in ("claude", "codex"):
        (tmp_path / agent).mkdir()
        pick(compare, shutil.copy(SAMPLES / f"{agent}-session-log.jsonl", tmp_path / agent / "log.jsonl"))
    assert comparison(compare)["totals"]["promptTokens"] == 47_208 + 26_500


def test_a_renamed_log_joins_a_folder_and_cancelling_more_keeps_both(compare, tmp_path):
    (tmp_path / "logs").mkdir()
    shutil.copy(SAMPLES / "claude-session-log.jsonl", tmp_path / "logs")
    compare.set_input_files("#refdist-folder", tmp_path / "logs")
    settle(compare)
    pick(compare, shutil.copy(SAMPLES / "codex-session-log.jsonl", tmp_path / "renamed.json"))
    assert comparison(compare)["totals"]["calls"] == 4

    hold_back_worker(compare)
    with compare.expect_worker():
        compare.set_input_files("#refdist-folder", ROOT / "tests/fixtures/logs/cases/claude-queued-prompt")
    compare.get_by_role("button", name="Cancel").click()
    settle(compare)
    assert comparison(compare)["totals"]["calls"] == 4


def test_a_long_paste_is_read_without_entering_the_box(compare):
    text = (SAMPLES / "codex-exit.txt").read_text() + "\n" * 400_000
    compare.evaluate("text => navigator.clipboard.writeText(text)", text)
    compare.press("#refdist-paste", "ControlOrMeta+v")
    assert round(comparison(compare)["figures"]["cachedShare"], 4) == 0.9436
    assert compare.input_value("#refdist-paste") == ""


@pytest.mark.parametrize(("size", "words"), [(0, "is empty"), (21 * 2**20, "20 MB")])
def test_a_file_that_cannot_be_read_is_named(compare, tmp_path, size, words):
    (tmp_path / "report.txt").write_bytes(b"x" * size)
    pick(compare, tmp_path / "report.txt")
    assert all(text in compare.inner_text("#refdist-problems") for text in ("report.txt", words))


@pytest.mark.parametrize(
    ("month", "age", "weaker"), [(5, "11 months ago", False), (6, "12 months ago", True)]
)
def test_the_browser_brings_ages_up_to_date(page, site_url, month, age, weaker):
    page.clock.set_fixed_time(datetime(2027, month, 15, tzinfo=UTC))
    page.goto(f"{site_url}metrics/calls-per-session/")
    paste(page, "60")
    for selector in (f"#{COPILOT}", f"[data-id='callsPerSession/{COPILOT}']"):
        text = page.inner_text(selector)
        assert age in text and "as of" not in text and ("weaker" in text) == weaker


def test_the_policy_refuses_another_origin(new_page, site_url):
    page = new_page()
    page.goto(site_url)
    # The same server under another name is another origin.
    elsewhere = site_url.replace("127.0.0.1", "localhost")
    assert (
        page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')", elsewhere)
        == "refused"
    )
    assert "Content Security Policy" in new_page.faults[0]
    new_page.faults.clear()
