"""An input has one source, one line and one Remove, and its figures follow the reader through the tab."""

import pytest
from playwright.sync_api import expect

from tests.support.sampling import sample
from tests.support.widget import (
    SAMPLES,
    comparison,
    input_lines,
    measured,
    open_details,
    paste,
    paste_from_clipboard,
    pick,
    press,
    reach,
    settle,
    type_figure,
    visit,
)

TRACELAB = "cachedShare/arxiv-2606-30560"


def share(page):
    settle(page)
    return round(comparison(page)["figures"]["cachedShare"], 4)


def double_click(page, control):
    """As a hand does it: the page is drawn again between the two clicks."""
    control.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)


@pytest.mark.slow
def test_each_agent_stands_beside_its_own_population(compare):
    paste(compare, (SAMPLES / "ccusage20-unified-by-agent.json").read_text())
    rows = measured(compare)
    shares = [round(rows[TRACELAB + part][0], 4) for part in ("", "--claude-code", "--codex")]
    assert shares == [0.9396, 0.9649, 0.8184]


@pytest.mark.parametrize("step", sample([1], rest=[-1]))
def test_a_report_leaves_the_box_and_typed_lines_stay(compare, step):
    paste(compare, "turnsPerSession 3")
    for name in ("ccusage20-claude-monthly.json", "claude-context-terminal.txt")[::step]:
        compare.eval_on_selector("#refdist-paste", "box => box.setSelectionRange(5, 5)")
        paste_from_clipboard(compare, "#refdist-paste", (SAMPLES / name).read_text().replace("\n", "\r\n"))
        assert compare.input_value("#refdist-paste") == "turnsPerSession 3"
    assert (input_lines(compare).count(), compare.inner_text("#refdist-problems")) == (3, "")
    assert share(compare) == 0.9649
    assert {"turnsPerSession", "systemPromptShare"} <= comparison(compare)["figures"].keys()


@pytest.mark.slow
@pytest.mark.parametrize("pieces", [2, 5])
def test_a_report_pasted_in_pieces_leaves_the_box_when_it_is_whole(compare, pieces):
    text = (SAMPLES / "ccusage20-unified-by-agent.json").read_text()
    size = len(text) // pieces + 1
    for start in range(0, len(text), size):
        assert compare.input_value("#refdist-paste") == text[:start]
        paste_from_clipboard(compare, "#refdist-paste", text[start : start + size])
    assert (compare.input_value("#refdist-paste"), input_lines(compare).count(), share(compare)) == (
        "",
        1,
        0.9396,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "anthropic-console-usage.csv",
        "ccusage20-table-wide.txt",
        "claude-usage.txt",
        "claude-session-log.jsonl",
    ],
)
def test_a_start_that_passes_for_a_whole_report_is_carried_on(compare, name):
    text = (SAMPLES / name).read_text()
    paste(compare, text)
    whole = comparison(compare)["figures"]
    reach(compare, "#refdist-clear").click()
    lines = text.splitlines(keepends=True)
    cut = len(lines) * 2 // 3
    for piece in (lines[:cut], lines[cut:]):
        paste_from_clipboard(compare, "#refdist-paste", "".join(piece))
    assert (input_lines(compare).count(), comparison(compare)["figures"]) == (1, whole)
    paste_from_clipboard(compare, "#refdist-paste", "Output tokens: 250")
    assert compare.input_value("#refdist-paste") == "Output tokens: 250"


@pytest.mark.slow
def test_a_report_is_not_taken_from_under_the_keys(compare):
    text = "Token usage: total=1100 input=1000 (+ 9000 cached) output=100"
    for key in text:
        compare.locator("#refdist-paste").press_sequentially(key)
        settle(compare)
    assert (compare.input_value("#refdist-paste"), input_lines(compare).count(), share(compare)) == (
        text,
        1,
        0.9,
    )


def test_several_inputs_are_kept_and_never_added(compare):
    paste(compare, (SAMPLES / "codex-exit.txt").read_text())
    utf16 = (SAMPLES / "claude-usage.txt").read_text().encode("utf-16")
    pick(compare, {"name": "usage.txt", "mimeType": "text/plain", "buffer": utf16})
    assert share(compare) == 0.9573
    # Codex's own row still uses the older input, so it is not called unused.
    expect(input_lines(compare).last).to_contain_text("rows of Cached share of prompt")
    expect(input_lines(compare).last).not_to_contain_text("Not used")
    press(compare, "Use this one")
    assert share(compare) == 0.9436
    press(compare, "Remove")
    assert share(compare) == 0.9573


@pytest.mark.slow
def test_an_agents_own_figure_goes_before_a_newer_one_of_no_known_agent(compare):
    reports = ("ccusage20-claude-monthly.json", "ccusage20-codex-daily.json")
    pick(compare, [SAMPLES / name for name in reversed(reports)])
    rows = measured(compare)
    assert [round(rows[TRACELAB + part][0], 4) for part in ("", "--codex")] == [0.9649, 0.8184]


@pytest.mark.slow
def test_two_reports_in_one_paste_are_two_inputs_and_the_later_wins(compare):
    paste(compare, (SAMPLES / "claude-usage.txt").read_text() + "\ncachedShare 50%")
    assert (input_lines(compare).count(), share(compare)) == (2, 0.5)
    press(compare, "Use this one")
    assert share(compare) == 0.9573
    press(compare, "Remove")
    assert (input_lines(compare).count(), share(compare)) == (1, 0.5)
    paste(compare, "turnsPerSession 3")
    assert comparison(compare)["figures"] == {"cachedShare": 0.5, "turnsPerSession": 3}


@pytest.mark.parametrize("address", sample(["compare/"], rest=["metrics/cached-share/"]))
@pytest.mark.parametrize("width", sample([1280], rest=[390]))
def test_a_double_click_presses_one_control_once(new_page, site_url, address, width):
    page = visit(new_page(viewport={"width": width, "height": 900}), site_url + address)
    pick(page, {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"cachedShare 40%"})
    paste(page, "cachedShare 50%")
    double_click(page, page.get_by_role("button", name="Remove").first)
    assert (input_lines(page).count(), share(page)) == (1, 0.4)
    double_click(page, page.get_by_role("button", name="Undo"))
    assert (input_lines(page).count(), share(page)) == (2, 0.5)
    double_click(page, reach(page, "#refdist-clear"))
    assert input_lines(page).count() == 0 and page.get_by_role("button", name="Undo").is_visible()


@pytest.mark.parametrize("control", ["Clear", "Remove"])
@pytest.mark.slow
def test_a_removal_can_be_undone_by_keyboard(compare, control):
    type_figure(compare, "Session length", "25 min")
    paste(compare, "cachedShare 50%")
    before = comparison(compare)
    compare.locator("#refdist").get_by_role("button", name=control).first.press("Enter")
    settle(compare)
    assert compare.input_value("#refdist-paste") == ""
    assert compare.evaluate("document.activeElement.textContent") == "Undo"
    compare.keyboard.press("Enter")
    settle(compare)
    assert [compare.input_value(f"#refdist-{name}") for name in ("paste", "value")] == [
        "cachedShare 50%",
        "25 min",
    ]
    compare.reload()
    settle(compare)
    assert comparison(compare) == before


@pytest.mark.slow
def test_a_context_report_shows_its_mapping(page, site_url):
    visit(page, f"{site_url}metrics/system-prompt-share/")
    paste(page, (SAMPLES / "claude-context-terminal.txt").read_text().replace("Skills", "Plugins"))
    open_details(page)
    assert page.locator(".rd-composition tbody th").all_inner_texts()[:2] == ["Messages", "System prompt"]
    text = page.inner_text("#refdist-inputs") + page.inner_text(".rd-division")
    assert all(
        words in text for words in ("unmapped", "79,620 = 4.3%", "13.5M GitHub Copilot", "left out of")
    )


@pytest.mark.slow
def test_figures_follow_the_reader_until_cleared(compare, site_url):
    paste(compare, "cachedShare 0.957")
    type_figure(compare, "Model calls per session", "60")
    visit(compare, f"{site_url}metrics/calls-per-session/")
    assert compare.input_value("#refdist-value") == "60"
    assert "Cached share of prompt 95.7%" in compare.inner_text("#refdist-inputs")
    open_details(compare)
    assert "A new tab starts empty" in compare.inner_text("#refdist-inputs")
    reach(compare, "#refdist-clear").click()
    compare.reload()
    assert (compare.get_attribute("#refdist", "data-state"), compare.evaluate("sessionStorage.length")) == (
        "empty",
        0,
    )


@pytest.mark.parametrize("stored", ['[{"figures": {"cachedShare": 1}, "cautions": 1}]', "{", "null", "[1]"])
@pytest.mark.slow
def test_damaged_storage_is_passed_over(compare, stored):
    compare.evaluate("text => sessionStorage.setItem('refdist.figures.v1', text)", stored)
    compare.reload()
    paste(compare, "turnsPerSession 3")
    assert comparison(compare)["figures"] == {"turnsPerSession": 3}


@pytest.mark.parametrize(
    ("name", "share"), [("codex-exec.jsonl", 0.8883), ("claude-session-log.jsonl", 0.8049)]
)
@pytest.mark.parametrize("how", ["dropped", "pasted", "picked"])
@pytest.mark.slow
def test_streams_and_logs_find_their_reader(compare, name, share, how):
    text = (SAMPLES / name).read_text()
    if how == "dropped":
        script = """([text, name]) => {
            const data = new DataTransfer(); data.items.add(new File([text], name)); return data }"""
        compare.dispatch_event(
            "body", "drop", {"dataTransfer": compare.evaluate_handle(script, [text, name])}
        )
        settle(compare)
    else:
        paste(compare, text) if how == "pasted" else pick(compare, SAMPLES / name)
    assert round(comparison(compare)["figures"]["cachedShare"], 4) == share


@pytest.mark.slow
@pytest.mark.parametrize(("size", "words"), [(0, "is empty"), (21 * 2**20, "20 MB")])
def test_a_file_that_cannot_be_read_is_named(compare, tmp_path, size, words):
    (tmp_path / "report.txt").write_bytes(b"x" * size)
    pick(compare, tmp_path / "report.txt")
    assert all(text in compare.inner_text("#refdist-problems") for text in ("report.txt", words))


@pytest.mark.parametrize(
    "lost", sample(["results.js"], rest=["catalog.json", "*ccusage*.js", "intake/files.js"])
)
def test_a_part_of_the_site_that_fails_to_load_is_said_plainly(page, site_url, lost):
    page.route(f"**/{lost}", lambda route: route.abort())
    visit(page, f"{site_url}compare/")
    pick(page, SAMPLES / "ccusage20-claude-monthly.json")
    said = page.inner_text("#refdist-problems")
    assert "reload the page" in said.lower() and "TypeError" not in said
