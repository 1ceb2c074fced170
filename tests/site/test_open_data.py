import csv
import hashlib
import io
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from jsonschema import Draft202012Validator

from refdist import load_file, load_library
from refdist.render import Site, render
from refdist.render.exports import to_csv
from tests.support.data import FROZEN_FOLDER
from tests.support.documents import document, reference, write, write_config

SITE = Site(templates=Path(__file__).parents[2] / "templates", now=datetime(2026, 12, 25, tzinfo=UTC))
SETS = sorted(FROZEN_FOLDER.glob("*.json"))


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_one_site_can_update_from_another(site, cli, tmp_path, library):
    result = json.loads(cli("update", site / "data/references.json", "--json").stdout)
    assert result["unchanged"] and (result["added"], result["replaced"]) == ([], [])
    exported = load_file(site / "data/references.json")
    assert (exported.references, exported.mappings) == (library.references, library.mappings)
    assert (len(exported.metrics), len(exported.publications)) == (49, 7)
    assert all(figure.set.built_in for figure in load_library(tmp_path).figures)


def test_each_metrics_files_hold_its_figures(site, library):
    found = {load_file(path).metrics[0].id: path for path in (site / "data/metrics").glob("*.json")}
    assert found.keys() == library.metrics.keys()
    for metric, path in found.items():
        assert load_file(path).references == tuple(
            each for each in library.references if each.metric == metric
        )
        listed = [row["id"] for row in rows(path.with_suffix(".csv").read_text())]
        assert listed == [figure.id for figure in library.figures_for(metric)]


def test_the_schema_accepts_good_sets_and_refuses_bad_ones(site):
    schema = json.loads((site / "data/schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    for path in (*SETS, site / "data/references.json"):
        validator.validate(json.loads(path.read_text()))
    for change in ({"verdict": "x"}, {"population": " "}, {"value": -1}, {"verifyAt": "http://example.org"}):
        assert not validator.is_valid(document(reference(**change)))


def test_the_manifest_binds_the_site_to_every_set(site):
    listed = {
        each["location"]: each["sha256"]
        for each in json.loads((site / "data/manifest.json").read_text())["sets"]
    }
    assert listed == {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in SETS}


def test_the_csv_opens_right_in_a_spreadsheet(site, library):
    content = (site / "data/references.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfmetric,") and content.count(b"\r\n") == len(library.figures) + 1
    exported = [(float(row["value"]), row["population"], row["citation"]) for row in rows(content.decode())]
    assert exported == [
        (each.value, each.reference.population, each.reference.citation) for each in library.figures
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=1+1", "'=1+1"), (" @SUM(A1)", "' @SUM(A1)"), ("-2", "'-2"), ("+2", "'+2"), ('a=b, "c"', 'a=b, "c"')],
)
def test_no_cell_becomes_a_formula(tmp_path, text, cell):
    write_config(tmp_path, write(tmp_path / "a.json", document(reference(metric="x", population=text))).name)
    assert rows(to_csv(load_library(tmp_path).figures_for("x")))[0]["population"] == cell


def test_every_quantile_is_exported_and_drawn_as_a_point(tmp_path):
    quantiles = {"2.5": 0.1, "30": 0.8}
    figure = reference(metric="x", statistic="median", p90=0.99, quantiles=quantiles)
    write_config(tmp_path, write(tmp_path / "a.json", document(figure)).name)
    files = render(load_library(tmp_path), SITE).files

    lines = [line for line in rows(files["data/quantiles.csv"]) if line["metric"] == "x"]
    assert {line["rank"]: float(line["value"]) for line in lines} == quantiles | {"50": 0.91, "90": 0.99}
    named = {(line["id"], line["unit"], line["population"], line["citation"]) for line in lines}
    assert named == {("x/example-2026", "share", figure["population"], "Example 2026")}
    assert json.loads(files["data/metrics/x.json"])["references"][0]["quantiles"] == quantiles

    page = BeautifulSoup(files["metrics/x/index.md"], "html.parser")
    points = [(each["cx"], each["cy"]) for each in page.select(".rd-curve circle")]
    assert points == [("10.0%", "97.5%"), ("80.0%", "70%"), ("91.0%", "50%"), ("99.0%", "10%")]
    assert page.select_one(".rd-points li").text == "P2.5: 10%"


def test_llms_txt_links_every_metric(site):
    assert (site / "llms.txt").read_text().count("](data/metrics/") == 49
