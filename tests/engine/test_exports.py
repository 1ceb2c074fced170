import csv
import io
import json
import re
import sys
from subprocess import run

import pytest

from refdist.format.comparison import Comparison
from refdist.render.catalog import catalog as render_catalog
from tests.engine.conftest import FROZEN_PRICES
from tests.engine.logs.rows import encoded
from tests.support.commands import ROOT

EXPORT = """async (catalog, given, only) => {
    const names = ["comparison", "document", "exports", "heading", "restore", "summary", "../core/reading"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const compared = (reading) => use.comparisonOf(catalog, [reading], { only, now: new Date("2026-12-25") });
    const shown = compared({ ...given, findings: use.fromProjections(given) });
    const [link, saved] =
        JSON.parse(JSON.stringify([use.compactDocument(shown), use.comparisonDocument(shown)]));
    return {
        summary: use.toSummary(shown), markdown: use.toMarkdown(shown), csv: use.toCsv(shown),
        json: use.comparisonDocument(shown), link, name: use.fileName(shown, "csv"),
        reopened: use.comparisonDocument(compared(use.readComparison(saved, catalog))),
    };
}"""
PERIOD = {"from": "2026-01-19", "to": "2026-02-16"}
SCHEMA = {"schema": "refdist.comparison.v1"}


@pytest.fixture
def export(engine, catalog):
    def run(figures, only=None, catalog=catalog, **more):
        reading = {"format": "logs", "label": "Agent logs", "figures": figures} | more
        made = engine.evaluate(EXPORT, catalog, reading, only)
        return made | {"records": list(csv.DictReader(io.StringIO(made["csv"].removeprefix("\ufeff"))))}

    return run


@pytest.fixture
def everything(catalog):
    """But the parts of a prompt, which test_prompts.py has."""
    figure = {"value": 0.4321, "basis": {"count": 5, "of": "call"}}
    return {each["id"]: figure for each in catalog["metrics"] if "swatch" not in each}


def bullets(text, sign="• "):
    return [line.removeprefix(sign) for line in text.splitlines() if line.startswith(sign)]


@pytest.mark.parametrize("cautions", [[], ["Mind this."], ["Long. " * 80 + str(at) for at in range(20)]])
def test_the_summary_fits_and_says_what_it_left_out(export, everything, catalog, cautions):
    made = export(everything, cautions=cautions)
    summary, lines = made["summary"], bullets(made["summary"])
    assert len(summary) <= 2000 and f"{len(everything) - len(lines)} of {len(everything)} lines" in summary
    left_out = len(cautions) - summary.count("Caution: ")
    assert (f"{left_out} cautions left out" in summary) == (len(cautions) == 20)
    assert ("Caution: " in summary) == bool(cautions)
    assert summary.count("small own sample") == 1
    compared = [line for line in lines if " beside " in line]
    assert compared
    for line in compared:
        assert any(f"{row['population']} ({row['publication']}, " in line for row in catalog["rows"])


def test_every_export_carries_period_filters_and_cautions(export):
    about = {"period": PERIOD, "filters": {"agent": "codex"}, "cautions": ["Mind this."], "agents": ["codex"]}
    made = export({"cachedShare": {"value": 0.5}}, **about)
    for text in (made["summary"], made["markdown"]):
        assert "Codex logs, 19 Jan to 16 Feb 2026. Filtered to calls of Codex." in text
        assert text.count("Mind this.") == 1 and "left out" not in text
    assert made["json"].items() >= about.items() and made["reopened"] == made["json"]
    assert {(each["periodTo"], each["filterAgent"]) for each in made["records"] if each["local"]} == {
        ("2026-02-16", "codex")
    }
    assert made["name"] == "refdist-comparison-2026-01-19-to-2026-02-16.csv"
    assert sum(each.get("lead", 0) for each in made["json"]["comparisons"]) == 1


def test_a_metric_page_exports_its_own_metric_alone(export):
    figures = {"cachedShare": {"value": 0.5}, "turnsPerSession": {"value": 777}}
    everywhere, here = (export(figures, only, byAgent={"codex": figures}) for only in (None, "cachedShare"))
    for form in ("summary", "markdown", "csv", "json", "link"):
        assert "777" in json.dumps(everywhere[form]) and "777" not in json.dumps(here[form])


@pytest.mark.parametrize("for_a_row", [True, False])
def test_a_pause_figure_is_in_every_export(export, catalog, for_a_row):
    row, figure = next(row for row in catalog["rows"] if row.get("pause")), {"value": 0.713}
    made = export({}, byRow={row["id"]: figure}) if for_a_row else export({row["metric"]: figure})
    assert all("71.3%" in made[form] for form in ("summary", "markdown", "csv"))
    pause = " ".join(row["pause"].split())
    assert all((pause in made[form]) == for_a_row for form in ("summary", "markdown"))
    assert "0.713" in json.dumps(made["json"]) and made["reopened"] == made["json"]


def test_markdown_has_every_pair_and_a_shared_remark_once(export, everything, catalog):
    rows = [row | {"note": "A long note that every one of these rows has."} for row in catalog["rows"]]
    made = export(everything, catalog=catalog | {"rows": rows})
    assert len(bullets(made["markdown"], "- **")) == sum(bool(each["local"]) for each in made["records"])
    assert made["markdown"].count("A long note") == 1


@pytest.mark.parametrize(
    ("more", "title"),
    [({}, "My "), ({"shared": True}, "Someone else's"), ({"format": "example"}, "Made-up example")],
)
def test_only_your_figures_are_called_yours(export, everything, more, title):
    made = export(everything, **more)
    assert made["summary"].startswith(title) and ("Yours" in made["markdown"] + made["csv"]) == (not more)
    assert ("example" in made["reopened"]) == ("format" in more)


def test_text_stays_text(export, catalog):
    text = "=1 @all\n# [a](b) <b>"
    rows = [row | {"population": text} for row in catalog["rows"]]
    made = export({"cachedShare": {"value": 0.5}}, catalog=catalog | {"rows": rows}, cautions=[text])
    assert not any(live in made["summary"] for live in ("@all", "\n#", "](", "<b"))
    assert made["markdown"].count("@all") == made["markdown"].count(r"\@all \# \[a\](b) \<b\>") > 1
    assert made["records"][0]["population"] == f"'{text}"


@pytest.mark.parametrize(
    ("saved", "field", "restored", "problems"),
    [
        ({"period": PERIOD}, "period", PERIOD, 0),
        ({"period": PERIOD | {"to": "2026-02-30"}}, "period", None, 1),
        ({"period": PERIOD | {"to": "2025-01-01"}}, "period", None, 1),
        ({"filters": {"agent": "<b>", "to": "2026-01-01"}}, "filters", {"to": "2026-01-01"}, 1),
        ({"filters": {"agent": "codex"}}, "cautions", [], 0),
        ({"cautioned": True, "cautions": ["a\n\u202eb", 1]}, "cautions", ["a b"], 0),
        ({"cautions": ["x" * 9999]}, "cautions", ["x" * 499 + "…"], 0),
        (
            {"cautions": ["x"] * 99},
            "cautions",
            ["x"] * 19 + ["The saved comparison has 80 more cautions."],
            0,
        ),
        ({"comparisons": [{"metric": None, "local": 3}]}, "findings", [], 0),
    ],
)
def test_restoring(js, catalog, saved, field, restored, problems):
    reading = js("compare/restore.js", "readComparison", SCHEMA | saved, catalog)
    assert (reading.get(field), len(reading["problems"])) == (restored, problems)


def test_many_percentiles_are_restored(export):
    percentiles = [[rank, rank] for rank in range(1, 100)]
    made = export({"turnsPerSession": {"value": 50, "percentiles": percentiles}})
    assert made["reopened"]["details"]["turnsPerSession"]["percentiles"] == percentiles


def test_what_was_opened_is_said_once_in_markdown_and_on_each_record(export, catalog, everything):
    said = "Read in a copy."
    made = export(
        everything, catalog=catalog | {"rows": [row | {"provenance": said} for row in catalog["rows"]]}
    )
    assert made["markdown"].count(said) == 1
    assert {record["provenance"] for record in made["records"] if record["citation"]} == {said}


def test_percentiles_on_one_side_are_not_called_no_spread(export):
    made = export({"callsPerSession": {"value": 20}}, only="callsPerSession")
    (record,) = (each for each in made["records"] if each["citation"] == "arXiv:2608.00101v1")
    assert "Percentiles are published on one side only: P90 (100.5)." in record["notes"]
    assert "no spread" not in (record["notes"] + made["markdown"]).lower()


PRICES = {"version": "0.1.2", "date": "2026-11"}


@pytest.mark.parametrize(
    ("metric", "totals", "times"),
    [("costPerSession", {}, 1), ("cachedShare", {"costUsd": 312.3456}, 1), ("cachedShare", {}, 0)],
)
def test_a_cost_says_once_that_it_is_at_list_prices(export, metric, totals, times):
    made = export({metric: {"value": 0.5}}, totals=totals, prices=PRICES)
    for text in (made["summary"], made["markdown"]):
        assert text.count("at standard list prices, not my bill (genai-prices 0.1.2, 2026-11)") == times
        assert ("$312.35" in text) == bool(totals)
    assert made["reopened"].get("prices") == (PRICES if times else None)


@pytest.mark.parametrize(
    ("model", "restored"), [("gpt-5.1", True), ("an unlisted model", True), ("<b>", False), ("m" * 81, False)]
)
def test_a_model_filter_is_named_and_restored(export, model, restored):
    made = export({"cachedShare": {"value": 0.5}}, filters={"model": model})
    assert made["reopened"].get("filters") == ({"model": model} if restored else None)
    assert {record["filterModel"] for record in made["records"] if record["local"]} == {model}
    assert (f"Filtered to calls with {model}." in made["summary"]) or not restored


@pytest.mark.parametrize(
    ("more", "said"),
    [({}, "My logs, not mine. `your.md`"), ({"shared": True}, "Their logs, not theirs. `your.md`")],
)
def test_the_summary_has_one_voice(export, more, said):
    made = export({"cachedShare": {"value": 0.5}}, cautions=["Your logs, not yours. `your.md`"], **more)
    assert said in made["summary"]


PARTS = dict.fromkeys(["opening", "new", "compaction", "modelSwitch", "pause", "other", "unplaced"], 1)


@pytest.mark.parametrize(
    ("uncached", "is_kept"),
    [(PARTS, True), (PARTS | {"later": 1}, True), (PARTS | {"new": -1}, False), ("1", False)],
)
def test_uncached_tokens_are_restored_whole_or_not_at_all(js, catalog, uncached, is_kept):
    reading = js("compare/restore.js", "readComparison", SCHEMA | {"uncached": uncached}, catalog)
    assert reading.get("uncached") == ({key: {"tokens": 1} for key in PARTS} if is_kept else None)


TWO_PERIODS = """async (catalog, files, prices) => {
    const names = ["comparison", "document", "exports", "link", "outline", "plain-text", "restore", "summary",
        "../measure/analyser"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const analyse = await use.analyser([await readPick(pickedFiles(files))], catalog.rows, prices);
    const compared = (reading) =>
        use.comparisonOf(catalog, [reading], { ...reading.choices, now: new Date("2026-12-25") });
    const shown = compared(analyse({ from: "2026-11-01", to: "2026-11-30", previous: true }).reading);
    const fragment = await use.toFragment(use.compactDocument(shown));
    const saved = JSON.parse(JSON.stringify(use.comparisonDocument(shown)));
    const [restored, linked] =
        [saved, await use.fromFragment(fragment)].map((each) => use.readComparison(each, catalog));
    const forms = (each) => ({
        summary: use.toSummary(each), markdown: use.toMarkdown(each), terminal: use.toPlainText(each),
        narrow: use.toPlainText(each, { width: 80 }), json: use.comparisonDocument(each),
        findings: use.findings(each).map(({ table, entries }) => [table, entries.map(use.inWords)]),
    });
    return {
        ...forms(shown), fragment, study: shown.study.name,
        differences: shown.differences.map(({ title }) => title),
        restored: forms(compared(restored)), linked: forms(compared(linked)), reasons: linked.unmeasured,
    };
}"""


@pytest.fixture(scope="module")
def history(engine, built_in_library, tmp_path_factory):
    """Two months of lifelike logs, beside the whole library, which decides how long a link is."""
    folder = tmp_path_factory.mktemp("history")
    run(
        [sys.executable, "-m", "tests.support.make_history", folder, "24", "1"],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.jsonl")}
    return engine.evaluate(TWO_PERIODS, render_catalog(built_in_library), encoded(files), FROZEN_PRICES)


@pytest.mark.parametrize("form", ["summary", "markdown", "terminal"])
def test_every_text_leads_with_the_findings(history, form):
    wanted = [
        f"Beside {history['study']}",
        *history["differences"],
        "developers",
        "uncached tokens went",
        "What changed",
    ]
    assert len(history["differences"]) == 3
    assert re.search(".*".join(map(re.escape, wanted)), history[form].split("\n\nCache\n")[0], re.DOTALL)


def test_the_texts_fit_where_they_go(history):
    assert len(history["summary"]) <= 2000 and not re.search(r"(?i)\byour?s?\b", history["summary"])
    assert max(map(len, history["narrow"].splitlines())) <= 80
    assert len(history["fragment"]) < 3900


def test_the_terminal_explains_its_words(history):
    text = history["terminal"]
    assert re.search(
        r"Model calls per session .* mean here, [\d.]+ median by default counting, earlier", text
    )
    assert all(said in text for said in ("\ndefault counting: ", "\ndiffers: ", "give a position, but"))


def test_a_saved_comparison_restores_the_same_profile(history):
    saved, restored = history["json"], history["restored"]
    assert (restored["json"], restored["findings"]) == (saved, history["findings"])
    for period in (saved, saved["previous"]):
        assert (
            sum(period["uncached"].values())
            == period["totals"]["promptTokens"] - period["totals"]["cachedTokens"]
        )
    assert [rank for rank, _ in saved["details"]["callsPerTurn"]["percentiles"]] == [*range(5, 100, 5), 99]
    model = Comparison.model_validate(saved)
    assert model.to_json() == saved and model.model_extra == {}
    assert model.study and any(pair.between for pair in model.comparisons)


def test_a_link_keeps_the_leading_rows_and_fills_no_other(history):
    linked = history["linked"]
    assert (linked["json"]["study"], linked["findings"]) == (history["json"]["study"], history["findings"])
    for before, after in zip(history["json"]["comparisons"], linked["json"]["comparisons"], strict=True):
        if before.get("lead"):
            assert (after["verdict"], after.get("between")) == (before["verdict"], before.get("between"))
        elif "id" in before:
            assert (
                after["verdict"] == "unmeasured" and "A link carries only" in history["reasons"][before["id"]]
            )


@pytest.mark.parametrize(("format", "study"), [("comparison", "github-copilot"), ("logs", "tracelab")])
def test_a_saved_study_holds_for_the_saved_figures_alone(engine, catalog, format, study):
    chosen = """async (catalog, reading) => (await load("compare/comparison.js"))
        .comparisonOf(catalog, [reading], { study: "github-copilot" }).study.id"""
    findings = [{"metric": "cachedShare", "where": {}, "figure": {"value": 0.5}}]
    assert (
        engine.evaluate(chosen, catalog, {"format": format, "findings": findings, "agents": ["codex"]})
        == study
    )
