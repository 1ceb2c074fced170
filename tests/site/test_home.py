"""The home page, the index of metrics, relatives and the feed, rendered without MkDocs."""

import shutil
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

import refdist
from refdist.library import Library
from refdist.library.ranges import ranges
from refdist.render import Site, render
from refdist.render.feed import feed
from tests.support.commands import ROOT
from tests.support.documents import document, reference, write, write_config
from tests.support.pages import judgements, soup, words

ATOM = {"": "http://www.w3.org/2005/Atom"}
MARKUP = '<b>R&D</b> ]]> "x"'


def rendered(library, year=2027):
    return render(library, Site(templates=ROOT / "templates", now=datetime(year, 1, 1, tzinfo=UTC))).files


def page_of(files, address):
    return BeautifulSoup(files[f"{address}index.md"], "html.parser")


@pytest.fixture
def only(tmp_path):
    """A library of one document, without the built-in sets."""

    def load(*references, **changes):
        write(tmp_path / "own.json", document(*references, **changes))
        write_config(tmp_path, "own.json")
        return Library([each for each in refdist.load_library(tmp_path).sets if not each.built_in])

    return load


@pytest.fixture(scope="module")
def files(built_in_library):
    return rendered(built_in_library)


def test_each_question_is_answered_by_a_range_and_whose_it_is(files):
    home = page_of(files, "")
    headlines = [words(each) for each in home.select(".rd-answer .rd-headline")]
    assert len(headlines) == 5
    assert headlines[0].startswith("85.7% to 97.7% across 5 studies")
    assert headlines[1].startswith("0% to 98.8% across 2 studies")
    assert words(home.select_one(".rd-whose")).count("free gateway") == 1
    assert judgements(words(home)) == []


def test_a_metrics_page_leads_with_its_ranges_and_folds_superseded_rows(files):
    page = page_of(files, "metrics/cached-share/")
    assert [each.text for each in page.select(".rd-headline b")] == ["85.7% to 97.7%", "45.5% to 96.2%"]
    assert page.select_one(".rd-superseded:not([open]) #arxiv-2606-30560--codex")
    assert not page.select(".rd-superseded #tracelab-dataset-v0-0-2--codex")


def test_an_owners_figure_is_marked_where_it_is_the_headline(only):
    files = rendered(only())
    for address in ("", "metrics/", "metrics/cached-share/"):
        assert "added by this site's owner" in words(page_of(files, address).select_one(".rd-headline"))
    assert "added by this site&#39;s owner" in files["data/plots/cached-share.svg"]


@pytest.mark.parametrize(
    ("address", "root"), [("", ""), ("metrics/", "../"), ("metrics/cached-share/", "../../")]
)
def test_no_figure_stands_without_its_labels(files, built_in_library, address, root):
    rows = {f"{root}{row.page}#{row.anchor}": row for row in built_in_library.rows}
    values = page_of(files, address).select(".rd-lead .rd-lead-value")
    assert values
    for value in values:
        row, whose = rows[value["href"]], value.find_parent("p")
        assert value.text == row.shown
        assert all(flag in words(value.parent) for flag in row.flags)
        for label in (row.reference.population, row.source.name, row.reference.measured_at[:4]):
            assert label in words(whose)


def test_an_end_says_how_it_was_counted(only):
    library = only(
        reference(scope={"minTurns": 2}),
        reference(citation="Other", metric="callsPerSession", unit="count", value=9),
    )
    counted, plain = map(words, page_of(rendered(library), "").select(".rd-ends"))
    assert "only sessions with 2 turns or more" in counted
    assert "Counted" not in plain


def test_the_index_shows_the_ends_of_every_headline(files, built_in_library):
    found = [ranges(built_in_library.rows_for(id)) for id in built_in_library.metrics]
    leads = [row for each in found if each for row in each[0].ends]
    shown = {value["href"] for value in page_of(files, "metrics/").select(".rd-lead-value")}
    assert shown == {f"../{row.page}#{row.anchor}" for row in leads}


@pytest.mark.parametrize(("metric", "questions"), [("systemPromptShare", 1), ("retryShare", 0)])
def test_a_question_without_a_figure_is_not_asked(only, metric, questions):
    home = page_of(rendered(only(reference(metric=metric))), "")
    assert len(home.select(".rd-answer")) == len(home.select("#by-publication")) == questions
    assert home.select("#refdist-paste")
    assert not home.select("#recently-added")


def test_parts_of_a_prompt_come_from_one_population(only):
    library = only(
        reference(metric="systemPromptShare", value=0.1),
        reference(metric="toolDefinitionShare", value=0.2, population="others"),
        reference(metric="messagesShare", value=0.7),
    )
    values = page_of(rendered(library), "").select(".rd-headline .rd-lead-value")
    assert [value.text for value in values] == ["10%", "70%"]


def test_relatives_link_both_ways_and_unknown_ones_are_passed_over(only):
    metrics = [{"id": "retryShare", "title": "Retries", "unit": "share"}]
    metrics[0]["related"] = ["cachedShare", "cachedShare", "retryShare", "nowhere"]
    files = rendered(only(metrics=metrics))
    for own, other in (("retry", "cached"), ("cached", "retry")):
        links = page_of(files, f"metrics/{own}-share/").select(".rd-relatives a")
        assert [link["href"] for link in links] == [f"../../metrics/{other}-share/"]


def test_built_in_relatives_exist(built_in_library):
    named = {other for metric in built_in_library.metrics.values() for other in metric.related}
    assert named
    assert named <= set(built_in_library.metrics)


def test_additions_are_listed_latest_first_and_text_stays_text(only):
    library = only(
        publications=[
            {"citation": "Older", "added": "2026-03-01"},
            {"citation": "Undated"},
            {"citation": "Example 2026", "name": MARKUP, "added": "2026-04-01T01:00:00+02:00"},
        ]
    )
    files = rendered(library)
    entries = ElementTree.fromstring(files["feed.xml"]).findall("entry", ATOM)
    assert [
        [entry.findtext(name, namespaces=ATOM) for name in ("title", "updated")] for entry in entries
    ] == [
        [MARKUP, "2026-03-31T23:00:00Z"],
        ["Older", "2026-03-01T00:00:00Z"],
    ]
    listed = [words(item) for item in page_of(files, "").select(".rd-recent li")]
    assert listed == [f"{MARKUP} 31 March 2026", "Older 1 March 2026"]
    assert rendered(library, year=2030)["feed.xml"] == files["feed.xml"]


def test_an_entry_keeps_its_id_wherever_the_site_is(only):
    library = only(publications=[{"citation": "Example 2026", "added": "2026-03-01"}])
    ids = set()
    for url, base in ((None, "./"), ("https://example.org/a/", "https://example.org/a/")):
        entry = ElementTree.fromstring(feed(library, url)).find("entry", ATOM)
        assert entry.find("link", ATOM).get("href") == f"{base}publications/example-2026/"
        ids.add(entry.findtext("id", namespaces=ATOM))
    assert len(ids) == 1


def test_an_empty_feed_has_what_atom_requires(only):
    root = ElementTree.fromstring(feed(only(), None))
    assert all(root.findtext(name, namespaces=ATOM) for name in ("id", "title", "updated", "author/name"))


@pytest.mark.slow
def test_an_owners_home_page_wins(build_once):
    def prepare(folder):
        shutil.copytree(ROOT / "docs", folder / "docs", dirs_exist_ok=True)
        shutil.copy(ROOT / "mkdocs.yml", folder)
        for name in ("refdist", "templates"):
            (folder / name).symlink_to(ROOT / name)
        (folder / "docs/index.md").write_text("# Our own\n")

    home = soup(build_once("own-home", prepare), "")
    assert words(home.h1).startswith("Our own")
    assert not home.select("#refdist")
