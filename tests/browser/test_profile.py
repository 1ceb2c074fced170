"""The profile on compare/, after a folder of logs."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support import make_logs
from tests.support.widget import comparison, paste, press, reach, settle

LINES = "#refdist-table .rd-line[data-metric]"


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    subprocess.run([sys.executable, make_logs.__file__, folder, "4", "3"], check=True, capture_output=True)
    return folder


@pytest.fixture
def profile(new_page, logs):
    def open_page(url, width=1280, height=900):
        page = new_page(viewport={"width": width, "height": height})
        page.goto(f"{url}compare/")
        page.set_input_files("#refdist-folder", logs)
        page.wait_for_selector(LINES)
        settle(page)
        return page

    return open_page


def attributes(page, name):
    return page.eval_on_selector_all(LINES, "(lines, name) => lines.map(line => line.dataset[name])", name)


def test_the_findings_are_on_the_first_screen_and_the_whole_is_short(profile, built_in_site_url):
    page = profile(built_in_site_url)
    assert len(attributes(page, "metric")) == len(set(attributes(page, "metric"))) >= 18
    expect(page.locator(".rd-study h2")).to_have_text("Beside TraceLab")
    expect(page.locator(".rd-differences .rd-finding cite")).to_contain_text(["TraceLab"] * 3)
    for part in (".rd-study", ".rd-differences", ".rd-uncached"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".rd-differences")).to_contain_text("are left out")
    shares = page.locator(".rd-uncached td:last-child").all_inner_texts()
    assert sum(float(share.strip("<%")) for share in shares) == pytest.approx(100, abs=2)
    assert len(page.inner_text("body").split()) <= 1600
    for width, height, screens in ((1280, 900, 2.9), (390, 844, 8)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") <= screens * height
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.locator(".rd-study")).to_be_in_viewport(ratio=1)

    small = """nodes => nodes.filter(node => node.checkVisibility())
        .filter(node => Math.min(node.offsetWidth, node.offsetHeight) < 44).map(node => node.outerHTML)"""
    assert page.eval_on_selector_all("#refdist :is(button, select, summary, textarea, label)", small) == []


@pytest.mark.slow
def test_each_line_names_its_population_and_opens_to_every_row(profile, site_url, catalog):
    page = profile(site_url)
    page.click(".rd-lacked > summary")
    rows = {row["id"]: row for row in catalog["rows"]}
    leads = [row["id"] for row in comparison(page)["comparisons"] if row.get("lead") and "id" in row]
    assert sorted(filter(None, attributes(page, "id"))) == sorted(leads)
    for lead in leads:
        text = page.inner_text(f"[data-id='{lead}']")
        assert rows[lead]["population"] in text and rows[lead]["publication"] in text

    line = page.locator(f"{LINES}[data-metric=cachedShare]")
    assert line.locator(".rd-explained").count() == 0
    line.locator("summary").press("Enter")
    expect(line).to_contain_text("here; ")
    assert line.locator(".rd-line").count() + 1 == sum(
        row["metric"] == "cachedShare" and row["scope"].get("agent") in (None, "claude-code")
        for row in rows.values()
    )


@pytest.mark.slow
def test_an_opened_line_labels_its_figures_and_says_why_one_is_missing(profile, built_in_site_url):
    page = profile(built_in_site_url)
    shares = page.locator(f"{LINES}[data-metric=cachedShare]")
    shares.locator("summary").click()
    expect(shares).to_contain_text("Yours, median")
    expect(shares).to_contain_text("Yours, pooled")
    page.click(".rd-terms summary")
    marks = set(shares.locator(".rd-flag").all_inner_texts())
    assert marks and marks <= set(page.locator(".rd-terms dt").all_inner_texts())

    calls = page.locator(f"{LINES}[data-metric=outputTokensPerCall]")
    calls.locator("summary").click()
    assert calls.locator(".rd-curve-own circle").count() == 20
    assert calls.locator(".rd-curve-published circle").count() >= 3

    page.click(".rd-lacked > summary")
    pauses = page.locator(LINES, has_text="after a pause")
    pauses.locator("summary").click()
    pauses.locator("[data-verdict=unmeasured] > summary").last.click()
    expect(pauses).to_contain_text("Within this row's scope")


def test_the_reader_chooses_what_to_stand_beside_and_the_order(page, site_url, catalog):
    page.goto(f"{site_url}compare/")
    paste(page, "cachedShare 95%\ncallsPerSession 4000")
    assert attributes(page, "metric") == ["cachedShare", "callsPerSession"]
    page.get_by_label("Order").focus()
    page.get_by_label("Order").select_option("By difference")
    assert attributes(page, "metric") == ["callsPerSession", "cachedShare"]
    expect(page.get_by_label("Order")).to_be_focused()

    other = next(study for study in catalog["studies"] if study["id"] == "tracelab")
    expect(page.locator(".rd-study h2")).not_to_contain_text(other["name"])
    expect(page.locator("#refdist-beside [value=tracelab]")).to_contain_text(other["sentence"])
    page.get_by_label("Beside").select_option(other["id"])
    expect(page.locator(".rd-study h2")).to_contain_text(other["name"])
    expect(page.locator(f"{LINES}[data-metric=cachedShare]")).to_contain_text(other["name"])

    shown = attributes(page, "id")
    reach(page, "#refdist-link").click()
    link = page.locator("#refdist-taken :is(input, textarea)").input_value()
    recipient = page.context.new_page()
    recipient.goto(link)
    recipient.wait_for_selector(LINES)
    assert attributes(recipient, "id") == shown


@pytest.mark.slow
def test_a_chosen_study_is_cleared_with_the_figures_and_undo_brings_it_back(compare):
    paste(compare, "cachedShare 95%\ncallsPerSession 4000")
    compare.get_by_label("Beside").select_option("tracelab")
    press(compare, "Clear")
    press(compare, "Undo")
    expect(compare.get_by_label("Beside")).to_have_value("tracelab")
    reach(compare, "#refdist-clear").click()
    paste(compare, "cachedShare 70%")
    assert compare.get_by_label("Beside").input_value() == ""


@pytest.mark.slow
def test_an_empty_page_leads_from_an_agent_to_its_folder(page, site_url):
    page.goto(f"{site_url}compare/")
    assert page.locator("#refdist :is(input[type=text], textarea):visible").count() == 1
    expect(page.get_by_text("~/.codex")).to_be_hidden()
    page.locator(".rd-guides").get_by_text("Codex", exact=True).click()
    expect(page.get_by_text("~/.codex")).to_be_visible()
