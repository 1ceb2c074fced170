"""A chosen period, and the one before it."""

import csv
import io
import json

import pytest

from tests.engine.conftest import FROZEN_PRICES
from tests.engine.logs.rows import Claude, encoded
from tests.engine.paste.samples import sample

DAY = 86_400
OCTOBER = {"from": "2026-10-01", "to": "2026-10-31"}
NOVEMBER = {"from": "2026-11-01", "to": "2026-11-30"}
DECEMBER = {"from": "2026-12-01", "to": "2026-12-31"}
BOTH = {**NOVEMBER, "previous": True}

SHOW = """async (catalog, inputs, prices, choices) => {
    const names = ["cells", "comparison", "document", "exports", "plain-text", "restore", "strip", "summary",
        "../measure/analyser", "../paste/text"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const given = (await Array.fromAsync(inputs, async ({ text, files, filter }) => text
        ? use.readText(text, { catalog, filter })
        : (await use.analyser([await readPick(pickedFiles(files))], catalog.rows, prices))(filter).reading
    )).flat();
    const now = new Date(2026, 11, 25, 12);
    const compared = (readings) => use.comparisonOf(catalog, readings, { ...choices, now });
    const shown = compared(given);
    const reopen = (write) =>
        compared([use.readComparison(JSON.parse(JSON.stringify(write(shown))), catalog)]);
    const drawn = (line) => ({ ...use.cellsOf(line.lead), strip: use.stripOf(line.lead, use.axisOf(line)) });
    const { earlier = null, period, cautions } = shown;
    return {
        given, earlier, period, cautions, totals: use.totalsChange(shown),
        lines: Object.fromEntries(shown.lines.map((line) => [line.metric.id, drawn(line)])),
        summary: use.toSummary(shown), markdown: use.toMarkdown(shown), csv: use.toCsv(shown),
        wide: use.toPlainText(shown, { all: true }), narrow: use.toPlainText(shown, { width: 80, all: true }),
        json: use.comparisonDocument(shown),
        reopened: [use.comparisonDocument, use.compactDocument].map(reopen).map(use.comparisonDocument),
    };
}"""


@pytest.fixture
def show(engine, catalog):
    return lambda *inputs, **choices: engine.evaluate(SHOW, catalog, inputs, FROZEN_PRICES, choices)


def assert_restored(made):
    whole, linked = made["reopened"]
    assert whole == made["json"]
    changes = [
        [row.get("change") for row in each["comparisons"] if row.get("lead")] for each in (whole, linked)
    ]
    assert changes[0] == changes[1] and linked["previous"]["period"] == whole["previous"]["period"]


def logs(chosen, *calls):
    """Each call is (days since 1 September, prompt tokens, cached tokens), in a session of its own."""
    files = {}
    for day, prompt, cached in calls or [(0, 7, 0), (40, 1000, 500), (70, 200_000, 160_000), (100, 7, 0)]:
        thread = Claude(f"s{day}")
        files[f"logs/{day}.jsonl"] = [thread.user(day * DAY), thread.call(day * DAY + 1, prompt, cached)]
    return {"files": encoded(files), "filter": chosen}


def row(label, read, cost=1, key="date"):
    counts = {"inputTokens": 100 - read, "outputTokens": 10, "cacheReadTokens": read}
    return {key: label, **counts, "totalCost": cost}


def report(chosen=None, **lists):
    return {"text": json.dumps(lists), "filter": chosen or {}}


def saved(period, share, **more):
    document = {"schema": "refdist.comparison.v1", "figures": {"cachedShare": share}, "period": period}
    return {"text": json.dumps(document | more)}


def change(made, metric="cachedShare"):
    return tuple(made["lines"][metric][cell] for cell in ("local", "earlier", "change"))


def partial(made):
    return [caution for caution in made["cautions"] if "partial" in caution]


@pytest.mark.parametrize(
    ("month", "last"), [("2026-11", 30), ("2026-12", 31), ("2028-02", 29), ("2026-02", 28)]
)
def test_a_whole_month(js, month, last):
    assert js("core/periods.js", "wholeMonth", month) == {"from": f"{month}-01", "to": f"{month}-{last}"}


@pytest.mark.parametrize(
    ("period", "before"),
    [
        ("2026-03-01 2026-03-31", "2026-02-01 2026-02-28"),
        ("2026-01-01 2026-02-28", "2025-11-01 2025-12-31"),
        ("2026-03-01 2026-03-30", "2026-01-30 2026-02-28"),
        ("2026-03-02 2026-03-31", "2026-01-31 2026-03-01"),
        ("0002-11-01 2026-11-30", "0000-01-01 0002-10-31"),
        ("2026-01-01 2026-01-01", "2025-12-31 2025-12-31"),
    ],
)
def test_the_period_before(js, period, before):
    first, last = period.split()
    assert " ".join(js("core/periods.js", "periodBefore", {"from": first, "to": last}).values()) == before


def test_the_earlier_figures_are_those_of_that_period_alone(show):
    made, october = show(logs(BOTH)), show(logs(OCTOBER))
    assert made["given"][0]["earlier"]["findings"] == october["given"][0]["findings"]
    assert made["earlier"] == {"period": october["period"], "totals": october["json"]["totals"]}
    assert change(made) == ("80%", "50%", "+30 points")
    assert {"label": "Prompt tokens", "now": "200,000", "earlier": "1,000", "change": "200×"} in made[
        "totals"
    ]
    assert not partial(made)


def test_both_marks_lie_on_the_strip(show):
    lines = show(logs(BOTH, (40, 3, 0), (70, 30, 0)))["lines"].values()
    strip = next(line["strip"] for line in lines if (line["local"], line["earlier"]) == ("30", "3"))
    assert 0 < strip["earlier"] < strip["local"]


@pytest.mark.parametrize("chosen", [NOVEMBER, {"previous": True}])
def test_nothing_is_alongside_without_both_dates_and_the_choice(show, chosen):
    made = show(logs(chosen))
    assert (made["earlier"], made["totals"], change(made)[1:]) == (None, [], ("", ""))
    assert "previous" not in made["json"] and "earlier" not in made["summary"].lower()


def test_every_export_has_both_figures_and_the_change(show):
    made = show(logs(BOTH))
    for name in ("summary", "markdown", "wide", "narrow"):
        text = " ".join(made[name].split())
        assert "earlier 50%, change +30 points" in text
        # Its one call was on the 11th, but a month is set against a month.
        assert "The earlier period is 1 Oct to 31 Oct 2026." in text
    records = csv.DictReader(io.StringIO(made["csv"].removeprefix("\ufeff")))
    assert ("0.8", "0.5", "0.3", "2026-10-11") in {
        (each["local"], each["earlier"], each["change"], each["earlierTo"]) for each in records
    }
    assert made["json"]["previous"]["figures"]["cachedShare"] == 0.5
    assert_restored(made)


def test_a_change_too_small_to_show_has_no_sign(show):
    made = show(logs(BOTH, (40, 100_000, 50_010), (70, 100_000, 50_000)))
    assert change(made) == ("50%", "50%", "<0.1 points")


def test_a_typed_figure_takes_no_earlier_one_from_the_logs(show):
    made = show({"text": "prompt tokens per call: 5000"}, logs(BOTH))
    for shown in (made, show({"text": json.dumps(made["json"])})):
        assert change(shown) == ("80%", "50%", "+30 points")
        assert change(shown, "promptTokensPerCall") == ("5,000", "", "")


def test_an_earlier_period_without_calls_is_said(show):
    made = show(logs(BOTH, (70, 100, 80)))
    assert (made["earlier"], made["totals"], change(made)[1:]) == (None, [], ("", ""))
    said = "no figures for 1 Oct to 31 Oct 2026"
    assert made["summary"].count(said) == show({"text": json.dumps(made["json"])})["summary"].count(said) == 1


@pytest.mark.parametrize(
    ("period", "days", "expected"),
    [
        (
            NOVEMBER,
            (40, 70, 100),
            ["Earlier period: 1 Oct to 31 Oct 2026 is a partial period. The input starts on 11 Oct 2026."],
        ),
        (NOVEMBER, (0, 40, 70), ["1 Nov to 30 Nov 2026 is a partial period. The input ends on 10 Nov 2026."]),
        (
            DECEMBER,
            (0, 70, 100),
            [
                "1 Dec to 31 Dec 2026 is a partial period. The input ends on 10 Dec 2026."
                " It was not over on 25 Dec 2026."
            ],
        ),
        (NOVEMBER, (30, 90), []),
    ],
)
def test_a_partial_period_says_so_once(show, period, days, expected):
    made = show(logs({**period, "previous": True}, *[(day, 100, 50) for day in days]))
    assert partial(made) == partial(show({"text": json.dumps(made["json"])})) == expected


def test_a_reports_current_month_is_partial(show):
    assert len(partial(show(report(monthly=[row("2026-12", 80, key="month")])))) == 1


@pytest.mark.parametrize("step", [1, -1])
def test_two_saved_comparisons_are_never_blended(show, step):
    inputs = [saved(OCTOBER, 0, figures={"cachedShare": 0.5, "costPerDay": 3}), saved(NOVEMBER, 0.8)][::step]
    made = show(*inputs, previous=True)
    assert change(made) == ("80%", "50%", "+30 points") and list(made["lines"]) == ["cachedShare"]
    assert (made["period"], made["earlier"]["period"], made["cautions"]) == (NOVEMBER, OCTOBER, [])
    assert_restored(made)
    assert show(*inputs)["earlier"] is None


@pytest.mark.parametrize("period", [None, {"from": "2026-10-01", "to": "2026-11-01"}])
def test_saved_comparisons_need_periods_that_do_not_overlap(show, period):
    made = show(saved(period, 0.5), saved(NOVEMBER, 0.8), previous=True)
    assert made["earlier"] is None


def test_an_earlier_period_of_another_agent_says_so(show):
    inputs = saved(OCTOBER, 0.5, agents=["codex"]), saved(NOVEMBER, 0.8, agents=["claude-code"])
    assert show(*inputs, previous=True)["cautions"] == ["Earlier period: It covers Codex."]


@pytest.mark.parametrize("previous", [7, [], {"period": NOVEMBER, "figures": {"cachedShare": 0.5}}])
def test_a_damaged_earlier_period_costs_only_itself(show, previous):
    made = show(saved(NOVEMBER, 0.8, previous=previous))
    assert change(made) == ("80%", "", "") and "left out" in made["given"][0]["problems"][0]


def test_the_tab_keeps_the_earlier_period(engine, show):
    [reading] = show(logs(BOTH))["given"]
    script = """async (reading) => {
        const storage = await load("ui/state/storage.js");
        storage.save([{ reading, slot: "logs" }]);
        const kept = storage.load();
        storage.save([]);
        return kept[0].reading;
    }"""
    kept = engine.evaluate(script, reading)
    assert kept["earlier"] == reading["earlier"]


@pytest.mark.parametrize(
    "name",
    [
        "ccusage20-unified-by-agent.json",
        "ccusage20-claude-monthly.json",
        "ccusage-codex18-daily.json",
        "ccusage20-table-wide.txt",
        "ccusage17-table-breakdown.txt",
    ],
)
def test_a_reports_two_months_add_up_to_it(read, name):
    whole, november = read(sample(name)), read(sample(name), filter=BOTH)
    assert whole["extent"]["months"] == ["2026-10", "2026-11"] and november["extent"] == whole["extent"]
    for total in ("promptTokens", "cachedTokens", "outputTokens"):
        assert november["totals"][total] + november["earlier"]["totals"][total] == whole["totals"][total]


def test_one_agent_of_a_report_is_that_agents_own_report(read):
    chosen = read(sample("ccusage20-table-wide.txt"), filter={"agent": "codex"})
    own = read(sample("ccusage20-codex-table.txt"))
    assert (chosen["figures"], chosen["filters"]) == (own["figures"], {"agent": "codex"})


@pytest.mark.parametrize(
    ("name", "chosen"),
    [
        ("ccusage20-unified-daily.json", {"agent": "codex"}),
        ("ccusage20-unified-daily.json", {"model": "one"}),
        ("ccusage20-claude-session.json", BOTH),
    ],
)
def test_a_filter_that_cannot_apply_is_said(read, name, chosen):
    reading = read(sample(name), filter=chosen)
    assert reading["figures"] == read(sample(name))["figures"] and "filters" not in reading
    assert "not filtered" in reading["cautions"][0]


def test_a_week_is_never_split(show):
    weeks = [
        row(day, read, key="week")
        for day, read in [("2026-10-19", 50), ("2026-10-26", 1), ("2026-11-02", 80)]
    ]
    made = show(report(BOTH, weekly=weeks))
    assert change(made) == ("80%", "50%", "+30 points") and "costPerDay" not in made["lines"]
    assert (
        sum("1 week only partly within the dates (26 Oct to 1 Nov 2026)" in text for text in made["cautions"])
        == 1
    )


def test_no_row_within_the_dates_gives_no_figure(show):
    [reading] = show(report({"from": "2026-11-05"}, monthly=[row("2026-11", 80, key="month")]))["given"]
    assert reading["findings"] == [] and reading["extent"] and "never split" in reading["cautions"][0]


def test_sections_are_narrowed_by_their_days(show):
    days = [row("2026-11-02", 20), row("2026-11-09", 80)]
    made = show(
        report(
            {"from": "2026-11-05"},
            daily=days,
            monthly=[{**row("2026-11", 100, key="month"), "inputTokens": 100}],
        )
    )
    assert change(made)[0] == "80%"


def test_cost_per_day_adds_up_a_days_rows_and_leaves_out_days_without_a_price(show):
    costs = [(1, 1), (1, 3), (2, 2), (3, 9), (4, 50), (4, 0)]
    idle = {**row("2026-11-05", 0, 0), "inputTokens": 0, "outputTokens": 0}
    made = show(report(daily=[*(row(f"2026-11-0{day}", 50, cost) for day, cost in costs), idle]))
    assert made["json"]["figures"]["costPerDay"] == 4
    assert made["json"]["details"]["costPerDay"] == {
        "statistic": "median",
        "basis": {"count": 3, "of": "day"},
    }
    assert made["cautions"] == ["Cost per day leaves out 1 day with use that has no price."]


@pytest.mark.parametrize("chosen", [NOVEMBER, BOTH])
def test_plain_text_keeps_each_published_figure_with_its_population(show, catalog, chosen):
    made = show(logs(chosen))
    assert max(map(len, made["narrow"].splitlines())) <= 80
    rows = [line for line in made["wide"].split("\n\nCache\n")[1].splitlines() if "  beside " in line]
    of_others = {
        row["id"] for row in catalog["rows"] if row["scope"].get("agent") not in (None, "claude-code")
    }
    populations = [
        each["population"]
        for each in made["json"]["comparisons"]
        if each["metric"] in made["lines"] and "population" in each and each["id"] not in of_others
    ]
    assert len(rows) == len(populations) > 10
    assert all(any(f"across {population} (" in line for population in populations) for line in rows)
    unwrapped = " ".join(made["narrow"].split("\n\nCache\n")[1].split())
    assert all(unwrapped.count(f"across {each} (") == populations.count(each) for each in populations)


def test_plain_text_prints_no_control_character(engine, catalog):
    script = """async (catalog, reading) => (await load("compare/plain-text.js"))
        .toPlainText((await load("compare/comparison.js")).comparisonOf(catalog, [reading]))"""
    rows = [{**each, "population": "all\x1b[2J\u202e of us"} for each in catalog["rows"]]
    finding = {"metric": "cachedShare", "where": {}, "figure": {"value": 0.5}}
    text = engine.evaluate(
        script, {**catalog, "rows": rows}, {"format": "typed", "label": "A\rB", "findings": [finding]}
    )
    assert "of us" in text and text.replace("\n", "").isprintable()
