import csv
import io
import json
import struct

import pytest

from tests.support.commands import ROOT
from tests.support.widget import comparison, download, measured, paste, pick, reach, settle

SAMPLES = ROOT / "tests/fixtures/paste"


@pytest.fixture
def opening(new_page, site_url):
    def open_tab(address=f"{site_url}compare/"):
        page = new_page()
        page.goto(address)
        settle(page)
        return page

    return open_tab


@pytest.fixture
def filled(opening):
    """Logs give each row a figure of its own; the report adds a split by agent."""
    page = opening()
    pick(page, [SAMPLES / "ccusage20-claude-session.json", SAMPLES / "codex-session-log.jsonl"])
    return page


def link_of(page):
    reach(page, "#refdist-link").click()
    return page.input_value("#refdist-taken-text")


def copied(page, button):
    reach(page, button).click()
    page.get_by_text("is copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.slow
def test_the_summary_is_copied_or_shown_if_the_clipboard_is_refused(filled):
    summary = copied(filled, "#refdist-summary")
    assert "\nBeside TraceLab. " in summary and filled.locator("#refdist-taken-text").count() == 0
    filled.evaluate("() => { navigator.clipboard.write = () => Promise.reject() }")
    filled.click("#refdist-summary")
    assert filled.input_value("#refdist-taken-text") == summary


@pytest.mark.slow
def test_the_image_is_a_png_as_tall_as_its_lines(filled, opening):
    short = opening()
    paste(short, "callsPerSession 60")
    sizes = []
    for page in (short, filled):
        with page.expect_download() as started:
            reach(page, "#refdist-image").click()
        content = started.value.path().read_bytes()
        assert content.startswith(b"\x89PNG") and started.value.suggested_filename.endswith(".png")
        sizes.append(struct.unpack(">II", content[16:24]))
    assert sizes[0][0] == sizes[1][0] == 2640 and sizes[0][1] < sizes[1][1]


@pytest.mark.slow
def test_a_link_from_a_metric_page_holds_that_metric_alone(opening, site_url):
    page = opening()
    paste(page, "cachedShare 50%\ncallsPerSession 60")
    page.goto(f"{site_url}metrics/cached-share/")
    settle(page)
    link = link_of(page).replace("metrics/cached-share/", "compare/")
    assert comparison(opening(link))["figures"] == {"cachedShare": 0.5}


def test_the_json_has_the_documented_shape(opening, library):
    page = opening()
    paste(page, (SAMPLES / "codex-exit.txt").read_text())
    saved = comparison(page)
    share = 3418112 / 3622422
    figures = {"cachedShare": share, "inputOutputRatio": pytest.approx(3622422 / 27560)}
    assert (saved["schema"], saved["figures"]) == ("refdist.comparison.v1", figures)
    assert saved["byAgent"] == {"codex": figures}
    uncovered = sum(not library.figures_for(metric) for metric in library.metrics)
    assert (saved["totals"]["promptTokens"], len(saved["comparisons"])) == (
        3622422,
        len(library.figures) + uncovered,
    )
    [row] = [row for row in saved["comparisons"] if row.get("id") == "cachedShare/arxiv-2606-30560--codex"]
    assert (row["published"], row["local"], row["verdict"], row["measuredAt"]) == (
        0.957,
        share,
        "differs",
        "2026-06",
    )


@pytest.mark.slow
def test_pasted_back_it_restores_every_row_and_ignores_its_verdicts(filled, opening):
    saved = comparison(filled)
    forged = saved | {
        "comparisons": [row | {"verdict": "within", "published": 1} for row in saved["comparisons"]]
    }
    page = opening()
    paste(page, json.dumps(forged))
    assert comparison(page) == saved


@pytest.mark.slow
def test_rows_are_found_by_description_and_bad_values_are_named(opening):
    row = {
        "metric": "cachedShare",
        "citation": "arXiv:2606.30560",
        "population": "1,589 Codex sessions of 22 developers",
    }
    figures = {"historyShare": 48, "turnsPerSession": 3}
    rows = [row | {"local": 0.5}, row | {"citation": "Gone 2020", "local": 0.4}, None]
    page = opening()
    paste(page, json.dumps({"schema": "refdist.comparison.v1", "figures": figures, "comparisons": rows}))
    assert measured(page)["cachedShare/arxiv-2606-30560--codex"] == (0.5, "differs")
    assert comparison(page)["figures"] == {"turnsPerSession": 3}
    assert all(
        words in page.inner_text("#refdist-problems")
        for words in ("from 0 to 1", "does not carry 1 published")
    )


def test_a_link_is_made_only_when_asked_for_and_restores_the_leading_rows(filled, opening):
    link = link_of(filled)
    assert "#" not in filled.url and filled.evaluate("navigator.clipboard.readText()") == link
    leads = {
        row["id"]: row["verdict"]
        for row in comparison(filled)["comparisons"]
        if row.get("lead") and "id" in row
    }
    assert {row: verdict for row, (_, verdict) in measured(opening(link)).items() if row in leads} == leads


@pytest.mark.slow
def test_flags_and_cautions_travel_with_the_figures(opening):
    page = opening()
    paste(page, (SAMPLES / "anthropic-usage.json").read_text())
    flags = [row.get("flags") for row in comparison(page)["comparisons"][:2]]
    assert flags == [["from third-party notes only"], ["our arithmetic"]]
    [caution] = comparison(page)["cautions"]
    assert caution in opening(link_of(page)).text_content("#refdist")


@pytest.mark.slow
def test_a_damaged_link_gets_a_message_and_no_figure(filled, opening):
    link = link_of(filled)
    swapped = link[:-40] + ("A" if link[-40] != "A" else "B") + link[-39:]
    for damaged in (link[:-8], swapped, link.split("=")[0], link.replace("=1.", "=9.")):
        page = opening(damaged)
        assert "link is damaged" in page.inner_text("#refdist-problems")
        assert page.locator("#refdist-exports").is_hidden()


@pytest.mark.slow
def test_markdown_and_csv_keep_population_and_citation_on_every_line(opening, library):
    page = opening()
    paste(page, "callsPerSession 60")
    items = [line for line in copied(page, "#refdist-markdown").splitlines() if line.startswith("- ")]
    references = [figure.reference for figure in library.figures_for("callsPerSession")]
    assert len(items) == len(references)
    assert all(
        any(each.population in item and each.citation in item for item in items) for each in references
    )
    rows = csv.DictReader(io.StringIO(download(page, "#refdist-csv").removeprefix("\ufeff")))
    published = [(row["population"], row["citation"]) for row in rows if row["published"]]
    assert published == [(each.reference.population, each.reference.citation) for each in library.figures]


@pytest.mark.slow
def test_no_csv_cell_becomes_a_formula(page, site_url, catalog):
    rows = [catalog["rows"][0] | {"population": '=HYPERLINK("x")'}]
    page.route("**/catalog.json", lambda route: route.fulfill(json=catalog | {"rows": rows}))
    page.goto(f"{site_url}compare/")
    paste(page, "cachedShare 50%")
    row = next(csv.DictReader(io.StringIO(download(page, "#refdist-csv"))))
    assert row["population"] == '\'=HYPERLINK("x")'


@pytest.mark.slow
def test_print_keeps_the_verdicts_and_drops_the_controls(filled):
    filled.emulate_media(media="print")
    assert filled.locator(".rd-line").first.is_visible()
    assert filled.locator("#refdist :is(button, textarea, input[type=text]):visible").count() == 0
