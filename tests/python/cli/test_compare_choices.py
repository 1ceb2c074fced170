from datetime import UTC, datetime

import pytest

from refdist import RefdistError
from refdist.engine.choices import beside_of, filter_of

NOW = datetime(2026, 3, 15, 12, tzinfo=UTC)
NOTHING = {**dict.fromkeys(("agent", "model", "month", "first", "last")), "previous": False, "now": NOW}
ROWS = [
    {"citation": "arXiv:2601.1", "publication": "TraceLab"},
    {"citation": "arXiv:2601.12", "publication": "Trace study"},
    {"citation": "Platform, May", "publication": "Platform, May", "set": "our-team"},
]
CATALOG = {"rows": ROWS, "studies": [{"id": "the-lab", "name": "Lab (arXiv)"}]}


def chosen(**given):
    return filter_of(**NOTHING | given)


@pytest.mark.parametrize(
    "written",
    [
        "2026-02",
        "2026/2",
        "02/2026",
        "202602",
        "Feb 2026",
        "2026 February",
        "february",
        "Février",
        " Last month",
    ],
)
def test_a_month_is_read_as_people_write_it(written):
    assert chosen(month=written) == {"from": "2026-02-01", "to": "2026-02-28"}


@pytest.mark.parametrize(
    "written", ["2025-11-03", "2025/11/3", "20251103", "3 Nov 2025", "Nov 3rd, 2025", "3 nov"]
)
def test_a_day_is_read_as_people_write_it(written):
    assert chosen(first=written, last=written) == {"from": "2025-11-03", "to": "2025-11-03"}


def test_a_range_of_months_has_all_of_both():
    assert chosen(first="2025-11", last="2026-01") == {"from": "2025-11-01", "to": "2026-01-31"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        *[
            ({"first": text}, "only one way")
            for text in (
                "03/11/2026",
                "2026-02-30",
                "2026-13",
                "Nov 26",
                "",
                "soon",
                "202613",
                "maybe",
                "3rd 2026",
                "jui",
                "11",
                "3 Nov 26",
            )
        ],
        ({"month": "2026-02-03"}, "is a day"),
        ({"month": "2026-02", "last": "2026-02-03"}, "not both"),
        ({"first": "2026-02-04", "last": "2026-02-03"}, "before it starts"),
        ({"agent": "clod"}, r"no agent(.|\n)*claude-code \(Claude Code\)"),
    ],
)
def test_a_doubtful_choice_is_refused(given, message):
    with pytest.raises(RefdistError, match=message):
        chosen(**given)


@pytest.mark.parametrize(
    ("written", "agent"),
    [
        ("Claude Code", "claude-code"),
        ("claude", "claude-code"),
        ("Copilot", "copilot"),
        ("VS Code", "vscode-copilot"),
    ],
)
def test_an_agent_goes_by_id_or_name(written, agent):
    assert chosen(agent=written) == {"agent": agent}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("arxiv 2601.1", "arXiv:2601.1"),
        ("tracelab", "arXiv:2601.1"),
        ("study", "arXiv:2601.12"),
        ("Team", "our-team"),
    ],
)
def test_beside_takes_a_citation_a_publication_or_a_set(written, meant):
    assert beside_of(written, CATALOG) == meant


@pytest.mark.parametrize(("written", "listed"), [("trace", 2), ("other", 5), ("", 5)])
def test_beside_lists_the_choices_when_in_doubt(written, listed):
    with pytest.raises(RefdistError) as refusal:
        beside_of(written, CATALOG)
    assert len(str(refusal.value).splitlines()[1:]) == listed


@pytest.mark.parametrize(
    ("written", "meant"),
    [("the-lab", "the-lab"), ("lab arxiv", "the-lab"), ("arxiv", "the-lab"), ("lab", "arXiv:2601.1")],
)
def test_beside_takes_a_study_unless_a_part_of_a_name_fits_one_citation(written, meant):
    assert beside_of(written, CATALOG) == meant
