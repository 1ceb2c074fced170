"""What every load checks of a figure's evidence, and how the site shows it."""

import json

import pytest
from bs4 import BeautifulSoup

from refdist.base.clock import current_time
from refdist.base.problems import Refused
from refdist.format.loader import load_document
from refdist.render import Site, render
from tests.support.commands import ROOT
from tests.support.documents import DROP, document, reference

FILE = {"repository": "example/study", "commit": "a" * 40, "path": "tables/cache hits.md"}


def printed(found, **changes):
    fields = FILE | {"line": 3, "found": found} | changes
    return {key: value for key, value in fields.items() if value is not DROP}


def derived(arithmetic, *found):
    parts = [{"field": "abc"[n], "line": n + 1, "found": each} for n, each in enumerate(found)]
    return FILE | {"parts": parts, "arithmetic": arithmetic}


def load(value, unit, evidence, **changes):
    entry = reference(metric="x", value=value, unit=unit, evidence=evidence, **changes)
    return load_document(json.dumps(document(entry)))


@pytest.mark.parametrize(
    ("value", "unit", "evidence"),
    [
        (0.957, "share", printed("95.7\\%")),
        (0.9574, "share", printed("95.7%")),
        (0.114, "share", printed("0.11404316")),
        (0.0328, "share", printed("3.2764", unit="%")),
        (0, "share", printed("0.00")),
        (306, "seconds", printed("5.1m")),
        (0.125, "seconds", printed("125.0", unit="ms")),
        (141_000, "tokens", printed("141k")),
        (1086, "tokens", printed("1,086")),
        (0.33, "usd", printed("\\$0.33")),
        (5.3, "ratio", printed("5.3x", repository=DROP, url="https://example.org/table.md")),
        (0.8567, "share", derived("a / b", "540.95B", "631.4B")),
        (0.95, "share", derived("a / (a + b + c)", "94.8%", "4.2%", "0.8%")),
        (0.75, "share", derived("1 - a / b", "1", "4") | {"line": 1, "found": "1"}),
    ],
)
def test_evidence_that_gives_the_figure_is_accepted(value, unit, evidence):
    assert load(value, unit, evidence).references[0].evidence.to_json() == evidence


@pytest.mark.parametrize(
    ("value", "evidence", "words"),
    [
        (0.958, printed("95.7%"), "gives 0.957, but the figure's value is 0.958"),
        (1, printed("95.7%"), "gives 0.957"),
        (0, printed("0.4%"), "gives 0.004"),
        (0.957, printed("95.7"), "gives 95.7"),
        (0.5, printed("0.5s"), "not in the figure's unit"),
        (0.5, printed("$0.5"), "not in the figure's unit"),
        (0.5, printed("0,500"), "not one number"),
        (0.5, printed("50%", line=DROP), "one place"),
        (0.5, printed("50%", pointer="/a"), "one place"),
        (0.5, printed("50%", commit=DROP), "one file"),
        (0.5, printed("50%", commit="--output=x"), "whole commit id"),
        (0.5, printed("50%", commit="main"), "whole commit id"),
        (0.5, printed("50%", path="../other/x"), "within a repository"),
        (0.5, printed("50%", repository="example/.."), "not a repository"),
        (0.5, printed("50%", repository=DROP, url="http://example.org/x"), "https"),
        (0.5, printed("50%", status="matched"), "status"),
        (0.5, printed("50%", parts=[{"field": "p90", "line": 1, "found": "1"}]), 'no number under "p90"'),
        (0.5, FILE, "Nothing in the file"),
        (0.5, derived("1 / 2"), "Nothing in the file"),
        (0.5, derived("a / b", "1", "3"), "gives 0.3333333333"),
        (0.5, derived("a / b", "1", "0"), "divides by zero"),
        (0.5, derived("a / c", "1", "2"), "letters"),
        (0.5, derived("a ** 9 ** 9 ** 9", "9"), "holds only"),
        (0.5, derived("a(1)", "1"), "holds only"),
        (0.5, derived("a + print(1)", "1"), "holds only"),
        (0.5, derived("(" * 199 + "a", "1"), "holds only"),
        (0.5, derived("a" + " + 0" * 50, "0.5"), "200 characters"),
    ],
)
def test_other_evidence_is_refused(value, evidence, words):
    with pytest.raises(Refused) as refusal:
        load(value, "share", evidence)
    [problem] = refusal.value.problems
    assert problem.place.startswith("references[0].evidence") and words in str(problem)


def test_a_breakdown_has_only_its_own_evidence(adding):
    part = {"population": "some of them", "value": 0.5}
    library = adding(document(reference(metric="x", evidence=printed("91%"), breakdown=[part])))
    assert [bool(row.reference.evidence) for row in library.rows_for("x")] == [True, False]
    with pytest.raises(Refused, match=r"breakdown\[0\].evidence"):
        load(0.91, "share", None, breakdown=[part | {"evidence": printed("91%")}])


def test_the_site_links_each_line_and_counts_the_evidence(adding):
    library = adding(document(reference(metric="x", value=0.75, evidence=derived("1 - a / b", "1", "4"))))
    files = render(library, Site(templates=ROOT / "templates", docs=ROOT / "docs", now=current_time())).files
    card = BeautifulSoup(files[f"{library.rows_for('x')[0].page}index.md"], "html.parser").find(
        "details", "rd-card"
    )
    link = f"https://github.com/example/study/blob/{'a' * 40}/tables/cache%20hits.md?plain=1#L2"
    assert card.find("a", string="line 2")["href"] == link
    assert all(each in card.text for each in ("b = “4”", "1 - a / b gives 75", "refdist verify"))
    assert f"1 of {len(library.rows)} figures" in files["limits.md"]
