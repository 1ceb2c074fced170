"""What prompts were made of. The cases are made up, and their shares are model-labelled."""

import json

import pytest

from tests.engine.logs.rows import FIXTURES, case_files, pick

CASES = json.loads((FIXTURES / "cases-composition.json").read_text("utf-8"))
each_case = pytest.mark.parametrize(
    "case", [c for c in CASES if c["name"].startswith(("pi", "claude"))], ids=lambda case: case["name"]
)


@pytest.fixture(scope="module")
def measure(analyse, requests):
    return lambda files, **filter: analyse(files, requests, filter)["reading"]


@pytest.fixture(scope="module")
def row_of(catalog):
    """The id of the leading row for "publication.metric"."""

    def find(name):
        publication, metric = name.split(".")
        mapped = {each["citation"] for each in catalog["mappings"] if each["tool"] == "agent-logs"}
        rows = [row for row in catalog["rows"] if row["metric"] == metric and row["citation"] in mapped]
        own = [row for row in rows if publication in row["publication"].lower()]
        return min(own, key=lambda row: row["rank"])["id"]

    return find


@each_case
def test_each_publications_shares(measure, row_of, case):
    reading = measure(case_files(case["name"]))
    assert pick(reading, case["expect"]) == case["expect"]
    figures = {name: reading["byRow"][row_of(name)] for name in case["expectShares"]}
    shares = {name: figure["value"] if figure else "unmeasured" for name, figure in figures.items()}
    assert shares == pytest.approx(case["expectShares"], abs=0.00005)
