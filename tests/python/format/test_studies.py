"""Studies, superseded rows and quantiles."""

import pytest

from refdist import Refused
from refdist.render.catalog import catalog
from tests.support.documents import document, reference


def own_rows(library):
    return [row for row in library.rows if not row.set.built_in]


def measured(**shares):
    agents = [{"id": agent} | ({} if share is None else {"share": share}) for agent, share in shares.items()]
    return {"sentence": "Thirty of us.", "agents": agents}


@pytest.mark.parametrize(
    ("fields", "place", "reason"),
    [
        ({"quantiles": {"20": 0.5, "5": 0.6}}, "20", "must rise"),
        ({"quantiles": {"20": 0.5}, "p10": 0.6}, "20", "must rise"),
        ({"quantiles": {"20": 0.5}, "min": 0.6}, "20", "must rise"),
        ({"quantiles": {"80": 0.99}, "max": 0.95}, "max", "must rise"),
        ({"quantiles": {"55": 0.9}, "statistic": "median"}, "55", "must rise"),
        ({"quantiles": {"10": 0.5}, "p10": 0.51}, "10", "agree with p10"),
        ({"quantiles": {"99.9": 0.99}, "p99.9": 0.98}, "99.9", "agree with p99.9"),
        ({"quantiles": {"50": 0.9}, "statistic": "median"}, "50", "agree with value"),
        ({"quantiles": {"20": 50}}, "20", "between 0 and 1"),
        ({"quantiles": {"20": "half"}}, "20", "not a number"),
        *(({"quantiles": {rank: 0.5}}, rank, "not a rank") for rank in ("p20", "0", "100", "05", "5.0")),
    ],
)
def test_unfit_quantiles_are_refused(adding, fields, place, reason):
    with pytest.raises(Refused) as refusal:
        adding(document(reference(**fields)))
    [problem] = refusal.value.problems
    assert reason in problem.reason
    assert place in str(refusal.value)


@pytest.mark.parametrize(
    ("fields", "ranks", "spread", "no_spread"),
    [
        ({"quantiles": {"90": 0.99, "2.5": 0.1, "10": 0.1, "85": 0.95}}, [2.5, 10, 85, 90], (10, 90), None),
        ({"quantiles": {"5": 0.1, "15": 0.2}, "p25": 0.5, "p90": 0.99}, [5, 15, 25, 90], (25, 90), None),
        ({"quantiles": {"25": 0.5}, "p90": 0.99}, [25, 90], None, "no P10 in what was read"),
        ({"quantiles": {"10": 0.12346}, "p10": 0.123456}, [10], None, "published on one side only"),
        ({"quantiles": {"50": 0.2}, "statistic": "mean"}, [50], None, "no spread published"),
        ({"statistic": "median", "abstractOnly": True}, [50], None, "no spread in the abstract"),
    ],
)
def test_quantiles_add_ranks_and_leave_the_spread(adding, fields, ranks, spread, no_spread):
    [row] = own_rows(adding(document(reference(**fields))))
    assert (list(row.quantiles), row.spread, row.no_spread) == (ranks, spread, no_spread)


def test_a_breakdown_inherits_how_it_was_counted_but_no_quantiles(adding):
    part = {"population": "some of them", "value": 0.5}
    parent = reference(quantiles={"5": 0.1}, unrepeatable="By hand.", breakdown=[part])
    rows = own_rows(adding(document(parent)))
    assert [(row.quantiles, row.reference.unrepeatable) for row in rows] == [
        ({5: 0.1}, "By hand."),
        ({}, "By hand."),
    ]


@pytest.mark.parametrize(
    ("newer", "older_supersedes", "superseded"),
    [
        ({}, [], True),
        ({"scope": {"subagentSessions": True}}, [], True),
        ({"statistic": "mean"}, [], False),
        ({"metric": "toolShare"}, [], False),
        ({"scope": {"agent": "codex"}}, [], False),
        ({"scope": {"idleSeconds": [60, 120]}}, [], False),
        ({}, ["New"], False),
    ],
)
def test_only_a_like_row_supersedes(adding, newer, older_supersedes, superseded):
    publications = [
        {"citation": "Old", "supersedes": older_supersedes},
        {"citation": "New", "supersedes": ["old"]},
    ]
    references = reference(citation="Old"), reference(citation="New", **newer)
    rows = own_rows(adding(document(*references, publications=publications)))
    assert {row.source.citation: row.superseded for row in rows} == {"Old": superseded, "New": False}


def test_a_study_gathers_its_publications_and_the_agents_that_it_is_of(adding):
    publications = [
        {"citation": "A", "study": "Our fleet", "agents": ["zed"]},
        {"citation": "B", "study": "our Fleet", "measured": measured(pi=0.1, cline=0.09, aider=None)},
    ]
    references = (
        reference(citation="A", scope={"agent": "codex"}),
        *(reference(citation="B", metric=metric) for metric in ("cachedShare", "toolShare")),
    )
    assert catalog(adding(document(*references, publications=publications)))["studies"][-1] == {
        "id": "our-fleet",
        "name": "Our fleet",
        "sentence": "Thirty of us.",
        "agents": ["pi", "aider", "zed", "codex"],
        "set": "set0",
    }


@pytest.mark.parametrize(("other", "sentence"), [("our team", "our team"), ("our interns", None)])
def test_no_rows_population_passes_for_the_whole(adding, other, sentence):
    references = reference(population="our team"), reference(metric="toolShare", population=other)
    study = adding(document(*references)).studies[-1]
    assert (study.name, study.sentence) == ("Example 2026", sentence)


def test_a_share_of_sessions_is_a_fraction(adding):
    with pytest.raises(Refused, match="between 0 and 1"):
        adding(document(publications=[{"citation": "Example 2026", "measured": measured(codex=37)}]))
