import pytest

from tests.engine.test_verdict import row

AGENTS = [{"id": "a", "name": "Ant"}, {"id": "b", "name": "Bee"}]
SPREAD = {"percentiles": [[10, 2], [90, 500]], "spread": [10, 90]}
PROFILE = """async (catalog, given, choices) => {
    const names = ["core/reading", "compare/comparison", "compare/profile", "compare/cells", "compare/strip"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`${name}.js`))));
    const readings = given.map((each) => ({ label: "L", ...each, findings: use.fromProjections(each) }));
    const whole = use.comparisonOf(catalog, readings, { ...choices, now: new Date("2026-12-25") });
    const lines = whole.lines.map((line) => ({
        ...line, ...use.cellsOf(line.lead), ...use.axisOf(line),
        strip: use.stripOf(line.lead, use.axisOf(line)),
        marks: use.marksOf(line.lead, catalog, whole.now).map(({ text }) => text),
    }));
    return { ...whole, lines };
}"""


def given(value=10, **more):
    return {"figures": {"m": {"value": value}}} | more


@pytest.fixture
def profile(engine):
    def build(rows, *readings, unit="count", **choices):
        basics = {"standing": 0, "measuredAt": "2026-12", "publication": "Pub"}
        rows = [
            row(10) | basics | {"id": f"{each.get('metric', 'm')}/{at}", "rank": at} | each
            for at, each in enumerate(rows)
        ]
        metrics = [{"id": id, "title": id, "unit": unit} for id in "mnop"]
        catalog = {"metrics": metrics, "rows": rows, "agents": AGENTS, "applicabilityMonths": 6}
        return engine.evaluate(PROFILE, catalog, readings, choices)

    return build


OF_A, PAUSED = {"scope": {"agent": "a"}}, {"scope": {"idleSeconds": [1, 2]}, "pause": "1 s to 2 s"}
ABOUT_BOTH = {"agents": ["a", "b"], "standing": 7}


@pytest.mark.parametrize(
    ("rows", "reading", "choices", "lead"),
    [
        ([PAUSED | {"citation": "X"}, {"standing": 7}], {}, {"beside": "X"}, 1),
        ([{}, {"citation": "X", "standing": 7}], {}, {"beside": "X"}, 1),
        ([{}, {"set": "team", "standing": 7}], {}, {"beside": "team"}, 1),
        ([{}, {"standing": 7}], {}, {"beside": "absent"}, 0),
        ([OF_A | {"standing": 1}, {}], {"agents": ["a"]}, {}, 1),
        ([{}, OF_A], {"agents": ["a"]}, {}, 1),
        ([{}, OF_A], {"agents": ["a", "b"]}, {}, 0),
        ([{}, OF_A], {}, {}, 0),
        ([{}, ABOUT_BOTH], {"agents": ["a"]}, {}, 1),
        ([{}, ABOUT_BOTH], {"agents": ["a", "b"]}, {}, 1),
        ([{}, ABOUT_BOTH], {"agents": ["a", "c"]}, {}, 0),
        ([{}, ABOUT_BOTH], {}, {}, 0),
        ([{}, ABOUT_BOTH | {"fromNotes": True}], {"agents": ["a"]}, {}, 0),
        ([{"citation": "X"}, ABOUT_BOTH], {"agents": ["a"]}, {"beside": "X"}, 0),
        ([PAUSED, ABOUT_BOTH], {"agents": ["c"]}, {}, 1),
        ([{"rank": 5}, {}], {}, {}, 1),
    ],
)
def test_the_lead_row_step_by_step_whatever_the_value(profile, rows, reading, choices, lead):
    rows = [rows[0] | {"value": 1}, rows[1] | {"value": 1000}]
    for value in (0, 1, 1000):
        [line] = profile(rows, given(value, **reading), **choices)["lines"]
        assert (line["lead"]["row"]["id"], len(line["others"])) == (f"m/{lead}", 1)


def test_a_restored_figure_that_names_its_agent_leads_with_that_agent(profile):
    [line] = profile([{}, OF_A], {"figures": {"m": {"value": 1, "agents": ["a"]}}})["lines"]
    assert line["lead"]["row"]["id"] == "m/1"


def test_two_inputs_of_different_agents_favour_neither(profile):
    [line] = profile([{}, OF_A], given(agents=["b"]), given(agents=["a"]))["lines"]
    assert line["lead"]["row"]["id"] == "m/0"


def test_a_pause_is_in_the_title_only_with_a_figure_for_it(profile):
    titles = [profile([PAUSED], given(byRow=own))["lines"][0]["title"] for own in ({}, {"m/0": {"value": 1}})]
    assert titles == ["m", "m, 1 s to 2 s"]


@pytest.mark.parametrize(("order", "metrics"), [("topic", "mnop"), ("difference", "ponm")])
def test_order(profile, order, metrics):
    rows = [{"metric": "n", "value": 5}, {"metric": "o", "value": 30}, {"metric": "p", "value": 0}]
    lines = profile(rows, {"figures": {id: {"value": 10} for id in "mnop"}}, order=order)["lines"]
    assert "".join(line["metric"]["id"] for line in lines) == metrics


def test_a_share_of_none_is_ordered_as_one_percent(profile):
    rows = [{"metric": id, "value": value} for id, value in {"m": 0.04, "n": 0.9, "o": 0.9}.items()]
    own = {"figures": {"m": {"value": 0}, "n": {"value": 0.1}, "o": {"value": 0}}}
    lines = profile(rows, own, unit="share", order="difference")["lines"]
    assert [line["metric"]["id"] for line in lines] == ["o", "n", "m"]


def figure(**details):
    return {"figures": {"m": {"value": 10} | details}}


@pytest.mark.parametrize(
    ("published", "reading", "marks"),
    [
        ({"measuredAt": "2026-07"}, given(), []),
        ({"measuredAt": "2026-06"}, given(), ["old"]),
        ({"fromNotes": True}, given(), ["from notes"]),
        ({"flags": ["our arithmetic"]}, given(), ["our arithmetic"]),
        ({}, figure(basis={"count": 29, "of": "call"}), ["small own sample"]),
        ({}, figure(basis={"count": 30, "of": "call"}), []),
        ({"statistic": "mean"}, figure(statistic="median"), ["different statistic"]),
        ({"statistic": "mean"}, figure(statistic="mean"), []),
        ({"counting": "so"}, given(byRow={"m/0": {"value": 4}}), ["recounted"]),
        ({"counting": "so"}, given(byRow={"m/0": {"value": 10}}), []),
        (OF_A, given(byAgent={"a": {"m": {"value": 4}}}), ["Ant only"]),
        (OF_A | {"counting": "so"}, given(byRow={"m/0": {"value": 4}}, agents=["a"]), ["recounted"]),
        (
            OF_A | {"counting": "so"},
            given(byRow={"m/0": {"value": 4}}, agents=["a", "b"]),
            ["Ant only", "recounted"],
        ),
        (PAUSED, given(byRow={"m/0": {"value": 4}}), []),
    ],
)
def test_marks(profile, published, reading, marks):
    assert profile([published], reading)["lines"][0]["marks"] == marks


@pytest.mark.parametrize(
    ("unit", "published", "local", "difference"),
    [
        ("share", {"value": 0.5}, 0.51, "+1 point"),
        ("share", {"value": 0.5}, 0.39, "\N{MINUS SIGN}11 points"),
        ("share", {"value": 0.5}, 0.50001, "same"),
        ("tokens", {"value": 100}, 69, "0.69×"),
        ("count", {"value": 100}, 101, "1.01×"),
        ("count", {"value": 1}, 1234.4, "1,234×"),
        ("count", {"value": 0}, 3, "+3"),
        ("count", {"value": 500} | SPREAD, 500.001, "+0.001"),
    ],
)
def test_difference(profile, unit, published, local, difference):
    [line] = profile([published], given(local), unit=unit)["lines"]
    assert (line["difference"], line["across"], line["publication"]) == (
        difference,
        "across P",
        "Pub, Dec 2026",
    )


@pytest.mark.parametrize(
    ("unit", "published", "local", "ends", "place", "band"),
    [
        ("share", {"value": 0.5}, 0.25, ["0", "100%"], 25, 0),
        ("count", SPREAD, 1000, ["1", "1k"], 100, 2),
        ("count", {}, 10, ["10", "100"], 0, 0),
        ("count", {}, 0, ["0", "100"], 0, 0),
        ("seconds", {"value": 3000}, 60, ["1 min", "1 h"], 0, 0),
        ("usd", {"value": 0.5}, 0.1, ["$0.1", "$1"], 0, 0),
    ],
)
def test_strip(profile, unit, published, local, ends, place, band):
    [line] = profile([published], given(local), unit=unit)["lines"]
    assert (line["ends"], line["strip"]["local"], len(line["strip"]["band"])) == (
        ends,
        pytest.approx(place),
        band,
    )


@pytest.mark.parametrize(
    ("reading", "whose"),
    [({}, "yours"), ({"shared": True}, "shared"), ({"shared": True, "format": "example"}, "example")],
)
def test_whose(profile, reading, whose):
    assert profile([{}], given(**reading))["whose"] == whose


def test_a_period_or_filter_heads_the_comparison_only_if_it_holds_for_every_figure(profile):
    logs = given(period={"from": "2026-01-01", "to": "2026-01-02"}, filters={"agent": "a"})
    typed = {"figures": {"n": {"value": 1}}, "label": "Typed"}
    alone, mixed = profile([{}], logs, typed, only="m"), profile([{}], logs, typed)
    assert (alone["period"], alone["filters"], alone["cautions"]) == (logs["period"], logs["filters"], [])
    assert not {"period", "filters"} & mixed.keys() and mixed["cautions"] == ["L: Filtered to calls of Ant."]
