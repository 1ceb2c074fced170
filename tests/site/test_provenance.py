"""A figure's panel claims no more than its reference states."""

import json

import pytest
from bs4 import BeautifulSoup

import refdist
from refdist.base.clock import current_time
from refdist.format.models import Reference
from refdist.library.provenance import described
from refdist.render import Site, render
from tests.support.commands import ROOT
from tests.support.documents import document, reference, write, write_config
from tests.support.pages import words

CITED = {"locator": "Table 3", "asPrinted": "91%", "verifyAt": "https://code.example.org/paper/macros.tex"}
REPLACED = "arXiv:2606.30560"
SECOND_HAND = "Table 3 (place only reported by others, not seen)"
CASES = {
    "nothing stated": ({}, ["Readnot stated", "place not stated"], ["Check it at", "Verified", "Sample"]),
    "publisher": (
        CITED | {"readFrom": "publisher"},
        ["in the publisher's own material", "As read“91%”", "Check it atcode.example.org"],
        ["only reported"],
    ),
    "copy": (CITED | {"readFrom": "copy"}, ["in a third party's copy", "In the copy“91%”"], ["As read"]),
    "notes": (CITED | {"readFrom": "notes"}, ["In the notes“91%”", SECOND_HAND], ["As read"]),
    "notes without a place": ({"readFrom": "notes"}, ["in third-party notes"], ["place only reported"]),
    "reported place": (
        CITED | {"readFrom": "publisher", "opened": "the authors' code", "locatorReported": True},
        ["Readin the authors' code", SECOND_HAND],
        ["publisher's own"],
    ),
    "a part read in another way": (
        {
            "readFrom": "publisher",
            "opened": "the paper",
            "breakdown": [{"population": "some of them", "value": 0.5, "readFrom": "notes"}],
        },
        ["Readin third-party notes"],
        ["Readin the paper"],
    ),
    "verified": ({"verifiedBy": "the team", "verifiedAt": "2026-07-01"}, ["by the team on 2026-07-01"], []),
    "verified by nobody named": ({"verifiedAt": "2026-07-01"}, ["Verifiedon 2026-07-01"], []),
    "a median beside a mean": (
        {"statistic": "mean", "p50": 0.9, "min": 0, "max": 1, "n": 1200},
        ["P50: 90%; no spread published; minimum: 0%; maximum: 100%", "n = 1,200"],
        ["one side"],
    ),
    "this month": ({"measuredAt": "2026-12"}, ["2026, this month (when this page was built)"], ["as of"]),
    "one side": ({"p99.9": 0.99}, ["P99.9: 99%; published on one side only"], ["no spread"]),
}


@pytest.fixture(scope="module")
def panels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("provenance")
    added = (reference(citation=name, **fields) for name, (fields, _, _) in CASES.items())
    write(folder / "added.json", document(*added, reference(citation=REPLACED)))
    write_config(folder, "added.json")
    library = refdist.load_library(folder)
    files = render(library, Site(templates=ROOT / "templates", now=current_time())).files
    page = BeautifulSoup(files["metrics/cached-share/index.md"], "html.parser")
    return {row.source.citation: page.find(id=row.anchor) for row in library.rows_for("cachedShare")}


@pytest.mark.parametrize("name", CASES)
def test_the_panel_says_what_was_opened_and_no_more(panels, name):
    _, said, unsaid = CASES[name]
    text = words(panels[name])
    assert [each for each in said + unsaid if each in text] == said


def test_a_replacement_names_what_it_removed_and_takes_no_credit(panels):
    panel = panels[REPLACED]
    assert "the built-in 95.8% (pooled) across" in words(panel.find(id="arxiv-2606-30560--claude-code"))
    assert "model-transcribed" not in words(panel)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("nothing stated", "What was opened is not stated."),
        ("publisher", "Read in the publisher's own material."),
        ("copy", "Read in a third party's copy."),
        ("notes", "itself; the figure and its place are only reported."),
        ("notes without a place", "itself; the figure is only reported."),
        ("reported place", "Read in the authors' code; the place cited is only reported."),
    ],
)
def test_the_sentence_for_exports(name, sentence):
    stated = Reference.model_validate_json(json.dumps(reference(**CASES[name][0])))
    assert described(stated).endswith(sentence)
