"""Finding figures in the table of all references, and taking them away."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import violations

SHOWN = "[data-figure]:visible"


def shown(page):
    return page.locator(SHOWN).evaluate_all("rows => rows.map((row) => row.dataset.figure)")


def taken(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).click()
    return download.value.path().read_bytes().decode()


def records(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.slow
def test_the_filter_lives_in_the_address(page, site_url, library):
    codex = [row.id for row in library.rows if "codex" in row.agents]
    page.goto(f"{site_url}references/?metric=gone&agent=codex")
    expect(page.locator("#refdist-count")).to_contain_text("set aside: metric “gone”")
    assert sorted(shown(page)) == sorted(codex) != []
    assert violations(page, "article") == []

    page.get_by_role("button", name="Show all").click()
    page.get_by_label("Has a spread").check()
    page.reload()
    assert page.url.endswith("references/?spread=1")
    assert sorted(shown(page)) == sorted(row.id for row in library.rows if row.spread) != []
    page.go_back()
    expect(page.locator(SHOWN)).to_have_count(len(library.rows))
    expect(page.get_by_label("Has a spread")).not_to_be_checked()

    page.goto(f"{site_url}references/?group=cache&metric=humanWait")
    expect(page.locator("#refdist-count")).to_have_text("No figure fits this filter.")
    expect(page.get_by_role("button", name="CSV")).to_be_disabled()


@pytest.mark.slow
def test_the_selection_downloads(page, site, site_url, library):
    page.goto(f"{site_url}references/")
    everything = (site / "data/references.csv").read_bytes().decode()
    assert taken(page, "CSV").startswith("\ufeffmetric,")
    page.select_option("[name=publication]", "arxiv-2606-30560")
    rows = [row for row in library.rows if row.source.slug == "arxiv-2606-30560"]
    ids = {row.id for row in rows}
    assert records(taken(page, "CSV")) == [each for each in records(everything) if each["id"] in ids]
    for line, row in zip(taken(page, "Markdown").splitlines(), rows, strict=True):
        assert row.reference.population in line and row.source.citation in line
    bibtex = taken(page, "BibTeX")
    assert bibtex.startswith("@misc{arxiv-2606-30560,") and bibtex.count("@misc") == 1


@pytest.mark.slow
def test_the_table_and_its_notes_read_without_a_script(new_page, site_url, library):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site_url}references/")
    assert page.locator(SHOWN).count() == len(library.rows)
    expect(page.locator("#refdist-filter")).to_be_hidden()
    page.get_by_role("button", name="How read").first.click()
    expect(page.locator(":popover-open")).to_contain_text("Read in")


@pytest.mark.slow
def test_a_figure_gives_its_link_and_its_citation(page, site_url):
    address = f"{site_url}metrics/cached-share/#arxiv-2606-30560--codex"
    page.goto(address.replace("#", "?from=elsewhere#"))
    figure = page.locator("#arxiv-2606-30560--codex")
    copied = []
    for name in ("Copy link", "Cite"):
        figure.get_by_role("button", name=name, exact=True).click()
        expect(figure.locator("samp:visible")).to_have_count(len(copied) + 1)
        copied.append(page.evaluate("navigator.clipboard.readText()"))
    assert copied[0] == address
    assert "Codex sessions" in copied[1] and copied[1].endswith("https://arxiv.org/abs/2606.30560")
