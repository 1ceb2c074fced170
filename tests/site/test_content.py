import json
from urllib.parse import parse_qs, urlsplit

import pytest

from refdist.library.ranking import ranked
from tests.site.copying import copied_markdown
from tests.support.commands import ROOT, run
from tests.support.documents import document, reference, write
from tests.support.pages import judgements, soup, words
from tests.support.widget import comparison, paste, pick, reach


@pytest.fixture(scope="module")
def extended(build_once, library):
    """A site with a fetched set that brings a metric and replaces built-in entries."""
    replacement = library.figures_for("humanWait")[0].reference.to_json() | {"value": 90}
    team = document(
        reference(metric="retryShare", measuredAt="2026-06"),
        replacement,
        metrics=[{"id": "humanWait", "title": "Our wait", "unit": "seconds"}],
        publications=[{"citation": "arXiv:2606.30560", "name": "Our TraceLab"}],
        mappings=[library.mappings[0].to_json() | {"reason": "Our reason"}],
        source="see https://me:SECRET@example.org/study?token=SECRET",
    )
    settings = {
        "repo_url": "https://example.org/team/refdist",
        "extra": {"refdist": {"applicability_months": 6}},
    }

    def prepare(folder):
        run("refdist", "update", write(folder / "team.json", team), cwd=folder, check=True)
        write(folder / "mkdocs.yml", settings)

    return build_once("extended", prepare)


def test_every_figure_reads_in_full_without_javascript(site, library):
    for figure in library.figures:
        page, entry = soup(site, figure.page), figure.reference
        card = page.find(id=figure.anchor)
        stated = (
            entry.population,
            entry.citation,
            entry.locator,
            entry.as_printed,
            entry.derivation,
        )
        for text in filter(
            None, (*stated, figure.shown, "as of December 2026", "built-in", "model-transcribed")
        ):
            assert text in words(card), figure.id
        unopened = figure.reference.read_from == "notes" or figure.reference.locator_reported
        absence = "no spread in what was read" if unopened else "no spread published"
        if figure.reference.abstract_only:
            absence = "no spread in the abstract"
        assert words(card).count(absence) == (not figure.percentiles)
        assert ("on one side only" in words(card)) == bool(figure.percentiles and not figure.spread)
        assert card.find("a", href=figure.source.link)

        group = card.find_parent(class_="rd-source")
        assert (entry.note or "") in words(group)
        assert all(text in words(group.h3) for text in (figure.source.name, entry.citation))

        closed = card.summary
        assert all(text in words(closed) for text in (figure.shown, entry.population, "as of December 2026"))
        assert bool(closed.select(".rd-whisker")) == bool(figure.spread)
        assert ("third-party notes only" in words(closed)) == (entry.read_from == "notes")


def test_a_card_word_for_word(site):
    text = words(soup(site, "metrics/calls-per-session/").find(id="arxiv-2608-00101v1"))
    assert "15 median per session across 13.5M GitHub Copilot sessions" in text
    assert "P90: 100.5; published on one side only; mean: 40.6" in text
    assert "June 2026, 6 months ago as of December 2026" in text and "weaker" not in text


def test_each_figure_is_listed_once_and_the_lead_rows_publication_first(site, library):
    for metric_id in {row.metric.id for row in library.rows}:
        rows = library.rows_for(metric_id)
        page = soup(site, rows[0].page)
        assert sorted(card["id"] for card in page.select(".rd-card")) == sorted(row.anchor for row in rows)
        groups = page.select(".rd-source")
        assert len(groups) == len({(row.source, bool(row.superseded)) for row in rows})
        assert groups[0].find(id=ranked(row for row in rows if not row.superseded)[0].anchor)


def test_a_note_that_a_publications_rows_share_is_said_once(site, library):
    row = next(row for row in library.rows if row.id == "cachedShare/arxiv-2606-30560--codex")
    group = soup(site, row.page).find(id=row.anchor).parent
    for copied in group.select("samp"):
        copied.decompose()
    assert words(group).count(row.reference.note) == 1


@pytest.mark.parametrize(
    ("slug", "said", "unsaid"),
    [
        ("cached-share", ["The axis shows only 80% to 100%", "pooled: "], ["P10: 10%"]),
        ("calls-per-session", ["Log axis", "P10: 10% are at or below it"], ["shows only", "pooled: "]),
        ("cached-share-after-idle", ["median: "], ["shows only"]),
    ],
)
def test_the_axis_and_the_words_in_use_are_explained(site, slug, said, unsaid):
    text = words(soup(site, f"metrics/{slug}/").article)
    assert [each for each in said + unsaid if each in text] == said


def test_an_old_figure_is_marked_on_its_closed_row(site, extended):
    shown = "summary [data-old-of='2026-06']:not([hidden])"
    assert soup(extended, "metrics/cached-share/").select(shown)
    assert "weaker" in words(soup(extended, "metrics/cached-share/").find(id="arxiv-2608-00101v1").summary)
    assert not soup(site, "metrics/cached-share/").select(shown)


def test_a_metric_that_nothing_covers_says_so(site):
    assert "No published figure" in words(soup(site, "metrics/rebilled-share/").article)


@pytest.mark.parametrize(
    ("slug", "bars", "pauses"),
    [("messages-share", 3, 0), ("cached-share-after-idle", 0, 6), ("cached-share", 0, 0)],
)
def test_special_plots_appear_where_they_apply(site, slug, bars, pauses):
    page = soup(site, f"metrics/{slug}/")
    assert (len(page.select(".rd-bar rect")), len(page.select(".rd-span"))) == (bars, pauses)


def test_sizes_are_one_chart_and_their_rows_are_folded(site):
    page = soup(site, "metrics/reply-share/")
    (chart,) = page.select(".rd-sizes")
    assert [each.get_text() for each in chart.select(".rd-key")] == [
        *("11.8%", "15.8%", "24.9%", "33.2%", "40.5%", "48.4%", "53%")
    ]
    titles = [each.get_text() for each in chart.select("rect title")]
    assert len(titles) == 4 * 7 and all(
        "calls with prompts of" in each and "Nixon" in each for each in titles
    )
    assert (len(page.select(".rd-source > .rd-card")), len(page.select(".rd-other-sizes .rd-card"))) == (1, 6)
    assert not soup(site, "metrics/history-share/").select(".rd-sizes, .rd-other-sizes")


def test_a_metric_page_embeds_no_other_metrics_figures(site):
    assert "FreeInference" not in (site / "metrics/cost-per-session/index.html").read_text()


def test_a_publication_page(site):
    page = soup(site, "publications/tracelab-dataset-v0-0-2/")
    assert all(text in words(page) for text in ("CC BY 4.0", "September 2025 to July 2026, 5 months ago"))
    plain, bibtex = (each.get_text() for each in page.select(".rd-quote samp"))
    assert plain.startswith("SyFI Lab, University of Washington (2026). TraceLab dataset, release v0.0.2.")
    assert "author = {{SyFI Lab, University of Washington}}," in bibtex
    assert "Authorsnot stated" in words(soup(site, "publications/kmesh-workloads-knlp/"))


def test_a_fetched_set_reaches_its_page(extended):
    page = soup(extended, "metrics/retry-share/")
    assert page.h1.get_text() == "Retry share"
    assert all(
        text in words(page.find(id="example-2026")) for text in ("91%", "fetched 2026-12-25", "weaker")
    )
    sets = words(soup(extended, "sets/"))
    assert "team.json" in sets and "see https://example.org/study" in sets and "SECRET" not in sets


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("metrics/human-wait/", "replaces the built-in figure"),
        ("metrics/human-wait/", "this description replaces the built-in one"),
        ("publications/arxiv-2606-30560/", "this description replaces the built-in one"),
        ("publications/arxiv-2608-00101v1/", "replaces the built-in mapping"),
    ],
)
def test_a_replacement_says_so(site, extended, address, said):
    assert said in words(soup(extended, address)) and said not in words(soup(site, address))


def test_a_mismatch_link_is_prefilled_where_there_is_a_repository(site, extended):
    link = soup(extended, "metrics/retry-share/").find("a", string="Report it")["href"]
    assert link.startswith("https://example.org/team/refdist/issues/new?")
    assert (
        "91% across 1,200 sessions of 30 developers (Example 2026)"
        in parse_qs(urlsplit(link).query)["body"][0]
    )
    assert not soup(site, "metrics/cached-share/").find("a", string="Report it")
    assert not soup(extended, "").select("[data-md-component=source]")


def test_the_references_page_counts_how_figures_were_read(site, extended):
    counts = words(soup(site, "references/").find(id="how-read"))
    assert "48 in the publisher's own material; 9 in a third party's copy; 8 in third-party" in counts
    assert "not stated" not in counts
    assert "not stated for 1" in words(soup(extended, "references/").find(id="how-read"))


@pytest.mark.slow
def test_nothing_that_the_script_says_judges(page, site_url, library):
    """Figures below, at and above each published one, beside a context report and a log."""
    page.goto(f"{site_url}compare/")
    samples = ROOT / "tests/fixtures/paste"
    pick(page, [samples / "claude-context-terminal.txt", samples / "claude-session-log.jsonl"])
    said, verdicts = [page.text_content("#refdist")], set()
    reach(page, "#refdist-clear").click()
    for factor in (0.001, 1, 1000):
        lines = {"rebilledShare": 0.5, "unknownName": 1}
        for figure in library.figures:
            ceiling = 1 if figure.metric.unit == "share" else float("inf")
            lines[figure.metric.id] = min(figure.value * factor, ceiling)
        paste(page, json.dumps(lines))
        said += [page.text_content("#refdist"), copied_markdown(page)]
        verdicts |= {row["verdict"] for row in comparison(page)["comparisons"]}
    assert verdicts == {"within", "outside", "differs", "unmeasured", "no-reference"}
    assert judgements(" ".join(said)) == []
