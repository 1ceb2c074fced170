"""What holds for the sets that ship, whichever they are, under the real clock."""

import json
import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from jsonschema import Draft202012Validator

from refdist import load_file
from tests.support.data import BUILT_IN_FOLDER
from tests.support.pages import judgements, soup, words


def test_a_size_is_the_one_that_its_population_and_locator_name(built_in_library):
    sized = [row for row in built_in_library.rows if row.size]
    assert sized
    for row in sized:
        reference = row.reference
        assert reference.population.startswith(f"{reference.n:,} ") and row.size in reference.population
        assert reference.locator.endswith(f" {row.scope.prompt_tokens[0]}")


def test_every_file_is_loaded_and_every_reference_is_in_force(built_in_library):
    assert {each.location for each in built_in_library.sets} == {
        path.name for path in BUILT_IN_FOLDER.iterdir()
    }
    stated = [reference for each in built_in_library.sets for reference in each.document.references]
    assert stated and stated == list(built_in_library.references)


def test_every_figure_has_an_id_of_its_own(built_in_library):
    assert len({figure.id for figure in built_in_library.figures}) == len(built_in_library.figures)


def test_the_metrics_that_other_tests_rely_on_ship_with_their_units(built_in_library, library):
    shipped = {(metric.id, metric.unit) for metric in built_in_library.metrics.values()}
    assert {(metric.id, metric.unit) for metric in library.metrics.values()} <= shipped


def test_the_published_schema_accepts_every_set(built_in_site):
    validator = Draft202012Validator(json.loads((built_in_site / "data/schema.json").read_text()))
    for path in BUILT_IN_FOLDER.iterdir():
        validator.validate(json.loads(path.read_bytes()))


def test_the_export_holds_every_reference(built_in_site, built_in_library, built_in_data):
    assert load_file(built_in_site / "data/references.json").references == built_in_library.references


def test_no_page_has_an_inline_style_which_the_policy_would_block(built_in_site):
    pages = built_in_site.rglob("index.html")
    assert [page.parent.name for page in pages if ' style="' in page.read_text("utf-8")] == []


def test_every_figure_shows_with_what_qualifies_it(built_in_site, built_in_library):
    for figure in built_in_library.figures:
        card, entry = soup(built_in_site, figure.page).find(id=figure.anchor), figure.reference
        # A note that a publication's rows share stands once, under them.
        assert (entry.note or "") in words(card.parent), figure.id
        stated = (
            entry.population,
            entry.citation,
            entry.locator,
            entry.as_printed,
            entry.derivation,
        )
        for text in filter(None, (*stated, figure.shown, figure.transcription, entry.opened, *figure.flags)):
            assert " ".join(text.split()) in words(card), figure.id


def test_every_publication_says_when_it_came_and_every_figure_how_it_was_read(built_in_library):
    assert all(row.source.publication.added and row.reference.read_from for row in built_in_library.rows)


def test_no_place_in_an_unopened_paper_passes_for_seen(built_in_library):
    papers = [row for row in built_in_library.rows if row.source.citation.startswith("arXiv:")]
    assert papers
    for row in papers:
        assert "not in the paper" in row.reference.opened, row.id
        is_numbered = re.match(r"(Table|Section|Figure|Takeaway|pp\.) \d", row.reference.locator or "")
        assert bool(row.reference.locator_reported) == bool(is_numbered), row.id


def test_no_metric_page_judges(built_in_site, built_in_library):
    for page in {figure.page for figure in built_in_library.figures}:
        assert judgements(words(soup(built_in_site, page).article)) == [], page


@pytest.mark.slow
def test_every_internal_link_leads_somewhere(built_in_site):
    broken = set()
    for path in built_in_site.rglob("index.html"):
        address = path.parent.relative_to(built_in_site).as_posix()
        for link in soup(built_in_site, address).select("a[href]"):
            target = urlsplit(urljoin(f"/{address}/", link["href"]))
            place = target.path.lstrip("/")
            if not target.netloc and not (
                (built_in_site / place).exists()
                and (not target.fragment or soup(built_in_site, place).find(id=unquote(target.fragment)))
            ):
                broken.add((address, link["href"]))
    assert broken == set()


def test_the_table_of_studies_says_who_each_measured(built_in_site, built_in_library):
    table = soup(built_in_site, "publications/").select_one(".rd-studies")
    for study in built_in_library.studies:
        row = table.find(id=f"study-{study.id}")
        assert study.sentence in words(row)
        assert [link["href"].split("/")[-2] for link in row("a")] == [each.slug for each in study.sources]
    assert "Claude Opus 0.03%" in words(table.find(id="study-freeinference"))
    for source in built_in_library.sources:
        page = soup(built_in_site, f"publications/{source.slug}/")
        assert source.publication.measured.sentence in words(page.article)


def test_the_agent_filter_follows_who_was_measured(built_in_site, built_in_library):
    page = soup(built_in_site, "references/")
    offered = {option["value"]: option.text for option in page.select("select[name=agent] option")}
    assert "Copilot CLI" not in offered.values() and offered["cline"] == "Cline"
    shown = {row["data-figure"] for row in page.select("[data-agent~=claude-code]")}
    both = {row.id for row in built_in_library.rows if "Claude Code and Codex" in row.reference.population}
    assert both and both <= shown
    assert not shown & {row.id for row in built_in_library.rows if row.scope.agent == "codex"}


def test_what_only_an_abstract_gave_claims_nothing_of_the_paper(built_in_library):
    reasons = {row.no_spread for row in built_in_library.rows if row.reference.locator == "Abstract"}
    assert reasons == {"no spread in the abstract"}


def test_the_manual_lists_what_logs_cannot_repeat(built_in_site, built_in_library):
    text = words(soup(built_in_site, "measuring-logs/").article)
    ways = {row.reference.unrepeatable for row in built_in_library.rows} - {None}
    assert ways and all(way in text for way in ways)
