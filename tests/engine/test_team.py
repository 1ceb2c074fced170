"""A team's pooled months, beside a developer's own figures."""

import json

import pytest

import refdist
from refdist.render.catalog import catalog as render_catalog
from tests.support.documents import write
from tests.support.make_logs import Writer

COMPARE = """async (catalog, given) => {
    const names = ["comparison", "document", "marks", "restore", "wording", "../core/reading"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const flat = typeof given === "string" ? (await readText(given, { catalog }))[0] : given;
    const reading = { ...flat, findings: use.fromProjections(flat) };
    const whole = use.comparisonOf(catalog, [reading], { beside: "team", now: new Date("2026-12-25") });
    const said = whole.lines.flatMap(({ lead }) => [
        ...use.remarks(lead, catalog), ...use.marksOf(lead, catalog, whole.now).map(({ text }) => text),
    ]);
    return { saved: use.comparisonDocument(whole), said: said.join(" ") };
}"""


@pytest.fixture
def logs(tmp_path):
    writer = Writer(1)
    for _ in range(3):
        writer.session(tmp_path / "logs")
    return {f"logs/{path.name}": path.read_bytes() for path in (tmp_path / "logs").glob("*.jsonl")}


@pytest.fixture
def pool(cli, tmp_path):
    """Stores a month whose middle developer has these figures, and gives the team's catalog."""

    def run(figures, month, size):
        files = []
        for number in range(size):
            factor = 1 if number >= size // 2 else 0.5
            saved = {"schema": "refdist.comparison.v1", "totals": {"calls": number}}
            saved["figures"] = {metric: value * factor for metric, value in figures.items()}
            files.append(write(tmp_path / f"{number}.json", saved))
        (tmp_path / "team.json").write_text(
            cli("pool", *files, "--population", "us", "--month", month).stdout
        )
        assert cli("update", "team.json").exit_code == 0
        return json.loads(json.dumps(render_catalog(refdist.load_library(tmp_path))))

    return run


def leads(shown):
    return {each["metric"]: each for each in shown["saved"]["comparisons"] if each.get("lead")}


def test_the_default_figure_is_placed_from_logs_or_saved(engine, catalog, analyse, logs, pool):
    before = engine.evaluate(COMPARE, catalog, analyse(logs, catalog["rows"])["reading"])["saved"]
    figures = before["figures"]
    assert {"cachedShare", "cachedShareAfterIdle", "prefillAmplification"} <= figures.keys()
    ours = pool(figures, "2026-05", 5)
    from_logs = engine.evaluate(COMPARE, ours, analyse(logs, ours["rows"])["reading"])
    emptied = [each | {"local": None} for each in from_logs["saved"]["comparisons"]]
    restored = (before, from_logs["saved"], from_logs["saved"] | {"comparisons": emptied})
    for shown in (from_logs, *(engine.evaluate(COMPARE, ours, json.dumps(each)) for each in restored)):
        assert {metric: lead["local"] for metric, lead in leads(shown).items()} == figures
        for lead in leads(shown).values():
            assert "(median of developers) across us, 5 developers" in lead["sentence"]
            assert "within P25 to P75 of its developers" in lead["sentence"]
        assert "differ" not in shown["said"]


def test_the_newest_month_leads_even_without_a_spread(engine, pool):
    pool({"cachedShare": 0.9, "callsPerSession": 9}, "2026-05", 10)
    pool({"cachedShare": 0.8}, "2026-07", 3)
    ours = pool({"cachedShare": 0.7, "callsPerSession": 7}, "2026-06", 5)
    shown = leads(engine.evaluate(COMPARE, ours, "cachedShare 10%\ncallsPerSession 90"))
    assert {metric: (lead["measuredAt"], lead["verdict"]) for metric, lead in shown.items()} == {
        "cachedShare": ("2026-07", "differs"),
        "callsPerSession": ("2026-06", "outside"),
    }


@pytest.mark.parametrize("estimated", [0, 2])
def test_a_pool_says_that_it_holds_estimates(cli, tmp_path, estimated):
    files = []
    for number in range(3):
        saved = {"schema": "refdist.comparison.v1", "figures": {"replyShare": 0.1 * number}}
        if number < estimated:
            saved["details"] = {"replyShare": {"estimate": {"sessions": 9, "leftOut": 1}}}
        files.append(write(tmp_path / f"{number}.json", saved))
    [row] = json.loads(cli("pool", *files, "--population", "us", "--month", "2026-05").stdout)["references"]
    assert (
        ("estimated" in row["population"])
        == ("2 developers it is an estimate" in row["note"])
        == bool(estimated)
    )
