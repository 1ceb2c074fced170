import json
from datetime import UTC, datetime

import pytest

from refdist import RefdistError, Refused, load_library
from refdist.library.slugs import Slugs
from refdist.render.exports import open_data
from tests.support.documents import DROP, document, reference

METRIC = {"id": "retries", "title": "Retries", "unit": "count"}
MAPPING = {"citation": "Example 2026", "tool": "replay-context", "buckets": {}, "reason": "one"}


def example_figures(library):
    return [figure for figure in library.figures if figure.source.citation == "Example 2026"]


@pytest.mark.parametrize(
    ("ranks", "spread"),
    [
        ([10, 25, 75, 90, 95], (10, 90)),
        ([25, 90, 99], (25, 90)),
        ([1, 5, 25, 75, 95, 99], (5, 95)),
        ([1, 25, 75, 99], (1, 99)),
        ([25, 75], (25, 75)),
        ([90, 99], None),
        ([10, 25], None),
        ([], None),
    ],
)
def test_the_spread(adding, ranks, spread):
    library = adding(document(reference(value=0.5, statistic="median", **{f"p{n}": n / 100 for n in ranks})))
    assert example_figures(library)[0].spread == spread


@pytest.mark.parametrize(
    ("statistic", "ranks"), [("median", [99.9]), ("mean", [50, 99.9]), (DROP, [50, 99.9])]
)
def test_p50_is_a_percentile_unless_it_is_the_value(adding, statistic, ranks):
    [row] = example_figures(adding(document(reference(statistic=statistic, p50=0.91, **{"p99.9": 1}))))
    assert (list(row.percentiles), row.spread) == (ranks, None)


def test_an_id_keeps_a_breakdowns_address_in_any_order(adding):
    parts = [
        {"population": name, "value": 0.5, "scope": {"agent": "codex"}} | own
        for name, own in {"free": {}, "paid": {"id": "codex"}, "staff": {"id": "staff"}}.items()
    ]
    one, other = (
        {row.reference.population: row.anchor for row in example_figures(adding(document(entry)))}
        for entry in (reference(breakdown=parts), reference(breakdown=parts[::-1]))
    )
    assert one == other and (one["paid"], one["staff"]) == ("example-2026--codex", "example-2026--staff")


@pytest.mark.parametrize(
    ("publication", "own", "others"),
    [
        (None, "not stated", "model-transcribed"),
        ({"transcribedBy": "Ops"}, "transcribed by Ops", "model-transcribed"),
    ],
)
def test_a_figure_is_credited_to_its_own_set_also_once_exported(adding, publication, own, others):
    cited = {"citation": "arXiv:2606.30560"}
    merged = adding(document(reference(**cited), publications=[cited | publication] if publication else []))
    exported = open_data(merged, datetime.now(UTC), None)
    for library in (merged, adding(json.loads(exported["data/references.json"]))):
        rows = [row for row in library.rows if row.source is library.source(cited["citation"])]
        credits = {(row.metric.id == "cachedShare", row.transcription) for row in rows}
        assert credits == {(True, own), (False, others)}
    [line] = [line for line in exported["data/references.csv"].splitlines() if "30 developers" in line]
    assert '"model"' not in line


def test_a_breakdown_inherits_all_but_its_numbers_and_how_they_were_checked(adding):
    part = {"population": "Codex", "value": 0.5, "scope": {"agent": "codex", "minTurns": 3}, "note": "own"}
    shared = {"locator": "Table 1", "scope": {"minTurns": 2, "skipOpeningCall": True}, "note": "parent's"}
    shared |= {"p50": 0.5, "min": 0, "max": 1, "n": 9, "derivation": "91 / 100"}
    shared |= {"verifiedBy": "Ops", "verifiedAt": "2026-09-30"}
    parent = reference(p10=0.1, p90=0.95, mean=0.7, asPrinted="91%", breakdown=[part], **shared)
    _, figure = example_figures(adding(document(parent)))
    scope = {"agent": "codex", "minTurns": 3, "skipOpeningCall": True}
    assert figure.reference.to_json() == reference(**part | {"locator": "Table 1", "scope": scope})


@pytest.mark.parametrize(
    ("fetched_at", "origin"),
    [(DROP, "undated"), ("2026-12-25", "fetched"), ("2026-12-25T12:00:01Z", "undated")],
)
def test_origin_of_a_listed_file(adding, fetched_at, origin):
    assert adding(document(fetchedAt=fetched_at)).sets[-1].origin == origin


def test_only_a_different_reference_replaces_a_built_in_one(adding, library):
    same, other = (each.to_json() for each in library.references[:2])
    merged = adding(document(same, other | {"value": 0.11, "citation": other["citation"].upper()}))
    [replaced] = [figure for figure in merged.figures if not figure.set.built_in]
    assert (replaced.value, replaced.origin) == (0.11, "undated (set set0), replaces the built-in figure")
    assert [figure.id for figure in merged.figures] == [figure.id for figure in library.figures]


def test_a_copy_of_a_built_in_reference_does_not_stand_in_the_way_of_a_correction(adding, library):
    copy = library.references[0].to_json()
    for documents in ([copy], [copy | {"value": 0.5}]), ([copy | {"value": 0.5}], [copy]):
        assert adding(*(document(*each) for each in documents)).references[0].value == 0.5


CLASHES = {
    "reference": (document(), document(reference(value=0.5, citation="example 2026")), "different entry"),
    "metric": (
        document(metrics=[METRIC]),
        document(metrics=[METRIC | {"title": "Other"}]),
        "different entry",
    ),
    "publication": (
        document(publications=[{"citation": "a"}]),
        document(publications=[{"citation": "a", "name": "A"}]),
        "different entry",
    ),
    "mapping": (
        document(mappings=[MAPPING]),
        document(mappings=[MAPPING | {"reason": "two"}]),
        "different entry",
    ),
    "unit": (document(metrics=[METRIC]), document(reference(metric="retries")), 'unit "count"'),
    "letter case": (document(metrics=[METRIC]), document(reference(metric="reTries")), "letter case"),
}


@pytest.mark.parametrize("case", CLASHES)
def test_added_sets_that_disagree_are_refused_but_twins_pass(adding, library, case):
    first, second, words = CLASHES[case]
    with pytest.raises(Refused) as refusal:
        adding(first, second)
    [problem] = refusal.value.problems
    assert "set1.json" in problem.file and "set0.json" in problem.reason and words in problem.reason
    assert len(adding(first, first).references) == len(library.references) + 1


def test_problems_of_several_sets_come_in_one_run(adding):
    with pytest.raises(Refused) as refusal:
        adding(document(version=""), document(reference(unit="usd")))
    assert [problem.place for problem in refusal.value.problems] == ["version", "references[0].unit"]


@pytest.mark.parametrize(
    ("citation", "link"),
    [
        ("arXiv:2601.01234v2", "https://arxiv.org/abs/2601.01234v2"),
        ("2601.01234", "https://arxiv.org/abs/2601.01234"),
        ("Example, doi:10.1000/a.b-1.", "https://doi.org/10.1000/a.b-1"),
        ("Example (https://example.org/a?b=c)", "https://example.org/a?b=c"),
        ("Smith (doi:10.1234/abc(1).def)", "https://doi.org/10.1234/abc(1).def"),
        ("see <https://example.org/a_(b)>", "https://example.org/a_(b)"),
        ("http://example.org", None),
        ("Report 2026.12345 of the year", None),
    ],
)
def test_a_bare_citation_is_linked_where_it_can_be(adding, citation, link):
    assert adding(document(reference(citation=citation))).source(citation).link == link


def test_citations_that_look_alike_get_addresses_of_their_own(adding, library):
    merged = adding(
        document(*(reference(citation=text) for text in ("a.b", "a-b", "研究", "論文", "Compare")))
    )
    assert len({source.slug for source in merged.sources}) == len(library.sources) + 5
    assert merged.source("Compare").slug != "compare"


def test_an_undescribed_metric_is_titled_from_its_id(adding):
    assert (
        adding(document(reference(metric="failedAPICalls"))).metrics["failedAPICalls"].title
        == "Failed api calls"
    )


@pytest.mark.parametrize("settings", [{"applicability_months": "12"}, {"set": []}, {"sets": "a.json"}])
def test_bad_settings_are_named(tmp_path, settings):
    (tmp_path / "mkdocs.yml").write_text(json.dumps({"extra": {"refdist": settings}}))
    with pytest.raises(Refused, match=f"extra.refdist.{next(iter(settings))}"):
        load_library(tmp_path)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("refdist: {sets: [a.json]}", "indent"),
        ("extra: {refdist: , sets: [a.json]}", "indent"),
        ("extra: {refdist: {folder: nowhere}}", "not a folder"),
        ("extra: {refdist: {}, updated: 2026-02-30}", "Cannot read"),
    ],
)
def test_a_misplaced_setting_is_not_passed_over(tmp_path, text, words):
    (tmp_path / "mkdocs.yml").write_text(text)
    with pytest.raises(RefdistError, match=words):
        load_library(tmp_path)


def test_identical_claims_get_the_released_slugs():
    slugs = Slugs()
    assert [slugs.claim("a", "x") for _ in range(3)] == ["a", "a-2d711642", "a-a57b5956"]
