"""The bibliography, a figure's citation, the plots as files and the link that reports a mismatch."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

import refdist
from refdist.library.ranges import ranges
from refdist.render import Site, render
from refdist.render.citations import Citations, markdown_line, report_link
from refdist.render.search import search_texts, with_search_texts
from tests.support.documents import document, reference, write, write_config

SITE = Site(templates=Path(__file__).parents[2] / "templates", now=datetime(2026, 12, 25, tzinfo=UTC))


@pytest.fixture
def load(tmp_path):
    def with_set(*references, **changes):
        write(tmp_path / "set.json", document(*references, **changes))
        write_config(tmp_path, "set.json")
        return refdist.load_library(tmp_path)

    return with_set


@pytest.fixture(scope="module")
def files(built_in_library):
    return render(built_in_library, SITE).files


def own_row(library):
    return next(row for row in library.rows if row.source.citation == "Example 2026")


def text_of(svg):
    return " ".join(node.text or "" for node in ElementTree.fromstring(svg).findall(".//{*}text"))


def test_every_publication_is_in_the_bibliography_once_with_a_year(files, built_in_library):
    entries = files["data/references.bib"].split("\n\n")
    assert [re.match(r"@misc\{(.*),", entry)[1] for entry in entries] == [
        source.slug for source in built_in_library.sources
    ]
    for entry, source in zip(entries, built_in_library.sources, strict=True):
        assert re.search(r"year = \{\d{4}\}", entry) and entry.count("{") == entry.count("}")
        assert ("in which it was read" in entry) == (not source.publication.published)
        assert entry.count(source.publication.title) <= 1


@pytest.mark.parametrize(
    ("described", "checked", "plain", "in_bibtex", "not_in_bibtex"),
    [
        (
            {"authors": ["Example"], "title": "A study", "published": "2026-03"},
            "2027-01-02",
            "Example (2026). A study.",
            "year = {2026}",
            "note",
        ),
        (
            {"authors": ["A B"], "title": "A study"},
            "2025-01-02",
            "A B (read 2025). A study. Example 2026.",
            "in which it was read",
            "key =",
        ),
        ({"name": "Ex"}, None, "Example 2026.", "key = {Ex}", "author"),
        ({}, None, "Example 2026.", "year = {n.d.}", "note"),
        ({"authors": list("ABCDEFGHIJK")}, None, "A et al. Example 2026.", "{J} and {K}", "et al"),
    ],
)
def test_a_citation_states_what_is_known(load, described, checked, plain, in_bibtex, not_in_bibtex):
    library = load(publications=[{"citation": "Example 2026"} | described], checkedAt=checked)
    cited, source = Citations(library), own_row(library).source
    assert cited.plain(source) == plain
    assert in_bibtex in cited.bibtex(source) and not_in_bibtex not in cited.bibtex(source)


def test_a_figure_is_cited_with_its_population_place_and_reading(load):
    library = load(reference(locator="Table 2", locatorReported=True, opened="a repository"))
    assert Citations(library).figure(own_row(library)) == (
        "Cached share of prompt: 91% (statistic not stated) across 1,200 sessions of 30 developers. "
        "Measured May 2026. Place: Table 2. Read in a repository; the place cited is only reported. "
        "Transcription: not stated. Source: Example 2026."
    )


def test_a_derived_figure_is_cited_with_its_sum_its_maker_and_its_caveat(load):
    library = load(reference(derivation="91 / 100", note="Output is left out."))
    built_in = next(row for row in library.rows if row.set.built_in and row.reference.derivation)
    for cite in (Citations(library).figure, markdown_line):
        text = cite(own_row(library))
        assert "compiled the set set, from published numbers: 91 / 100. Note: Output is left out." in text
        assert "Arithmetic by refdist" in cite(built_in) and "our arithmetic" not in text + cite(built_in)


@pytest.mark.parametrize(
    ("author", "written"),
    [
        ("Íñigo Goiri", r"{\'I}{\~n}igo Goiri"),
        ("Ana A\u0301lvarez", r"Ana {\'A}lvarez"),
        ("Jan van der Berg", "Jan van der Berg"),
        ("Goiri, Ana", "Goiri, Ana"),
        ("王 伟", "王 伟"),
        ("Payments Team", "{Payments Team}"),
        ("Acme backend", "{Acme backend}"),
        ("Blue Harbour", "{Blue Harbour}"),
        ("R&D Zürich", r"{R\&D Z{\"u}rich}"),
    ],
)
def test_bibtex_gets_names_that_it_can_split_and_abbreviate(load, author, written):
    library = load(publications=[{"citation": "Example 2026", "name": "Blue Harbour", "authors": [author]}])
    assert f"author = {{{written}}}," in Citations(library).bibtex(own_row(library).source)


def test_a_part_of_the_prompt_has_one_swatch_and_an_old_bar_says_so(built_in_library):
    later = render(built_in_library, replace(SITE, now=datetime(2030, 1, 1, tzinfo=UTC))).files
    page = BeautifulSoup(later["metrics/system-prompt-share/index.md"], "html.parser")
    keys = {(each["class"][1], each.text, each.next_sibling.text) for each in page.select(".rd-swatch")}
    assert all(len(set(column)) == len(keys) for column in zip(*keys, strict=True))
    assert len(page.select(".rd-stack [data-old-of]:not([hidden])")) == len(page.select(".rd-stack")) > 1


def test_search_leads_from_each_agent_to_its_rows(built_in_library):
    page = {"location": "metrics/cached-share/", "title": "Cached share"}
    entries = with_search_texts([page], search_texts(built_in_library))
    for name in ("Aider", "Cline", "Codex"):
        anchors = [each["location"].partition("#")[2] for each in entries if each["title"] == name]
        assert anchors and all(anchor.endswith(name.lower()) for anchor in anchors)


@pytest.mark.parametrize(
    ("ends", "words"),
    [([3600, 604800], "an hour or more"), ([300, 1e9], "5 min or more"), ([3600, 86400], "1 h to 24 h")],
)
def test_a_pause_that_runs_to_a_week_has_no_upper_end(load, ends, words):
    assert own_row(load(reference(scope={"idleSeconds": ends}))).pause.replace("\u00a0", " ") == words


def test_markdown_keeps_text_as_text(load):
    publication = {"citation": "Example 2026", "url": "https://example.org/a)b"}
    line = markdown_line(own_row(load(reference(population="[a](b) <i>"), publications=[publication])))
    assert r"across \[a\](b) \<i\> ([Example 2026](https://example.org/a%29b))" in line


def test_each_chart_is_compact_and_has_its_ranges_and_their_credit(files, built_in_library):
    cited = Citations(built_in_library).plain
    for metric in built_in_library.metrics:
        for found in ranges(built_in_library.rows_for(metric)):
            chart = files[f"data/plots/{found.rows[0].page.split('/')[1]}.svg"]
            assert re.search(r'<svg [^>]*width="1200" height="6\d\d"', chart), metric
            said = "".join(text_of(chart).split())
            for row in found.ends:
                labels = (row.reference.population, cited(row.source), row.measured, *row.flags)
                for text in (f"{found.shown} {found.extent}", *labels):
                    assert "".join(text.split()) in said
    assert "CC BY 4.0" in text_of(files["data/plots/cached-share.svg"])
    for ending in (".pauses.svg", ".prompt.svg"):
        assert "their authors' work" in text_of(next(files[path] for path in files if path.endswith(ending)))


def test_a_long_shared_text_is_not_repeated_and_markup_stays_text(load):
    parts = [{"population": f"part {index} </svg> &\uffff", "value": 0.5} for index in range(40)]
    long = "word " * 20_000
    whole = reference(population="whole </svg> &\uffff", note=f"noted {long}", opened=long, locator=long)
    library = load(whole | {"breakdown": parts})
    files = render(library, SITE).files
    assert "whole </svg> &" in text_of(files["data/plots/cached-share.svg"])
    assert files["references/index.md"].count("noted word") <= 2  # The whole's, and the parts' shorter one.
    for path in ("data/plots/cached-share.svg", "references/selection.json", "references/index.md"):
        assert len(files[path]) < 5 * len(long)


def test_an_agent_is_offered_by_its_name_or_else_its_id(load):
    files = render(load(reference(scope={"agent": "new-agent"})), SITE).files
    options = BeautifulSoup(files["references/index.md"], "html.parser").select("[name=agent] option")
    assert {"Claude Code", "new-agent"} <= {option.get_text() for option in options}


@pytest.mark.parametrize(
    ("repository", "filled"),
    [
        ("https://github.com/a/b", {"template", "title", "figure", "site", "body"}),
        ("https://gitlab.com/a/b/", {"issue[title]", "issue[description]"}),
    ],
)
def test_a_mismatch_link_fills_the_form_of_its_host(library, repository, filled):
    query = parse_qs(urlsplit(report_link(library.rows[0], repository)).query)
    assert set(query) == filled and library.rows[0].reference.population in str(query)
