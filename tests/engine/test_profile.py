import pytest

from tests.engine.test_verdict import row

AGENTS = [{"id": "a", "name": "Ant"}, {"id": "b", "name": "Bee"}]
STUDIES = [
    {"id": id, "name": id.upper(), "agents": agents}
    for id, agents in {"s": [], "ants": ["a"], "both": ["a", "b"]}.items()
]
SPREAD = {"percentiles": [[10, 2], [90, 500]], "spread": [10, 90]}
PROFILE = """async (catalog, given, choices) => {
    const names = ["core/reading", "compare/comparison", "compare/cells", "compare/strip"];
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`${name}.js`))));
    const readings = given.map((each) => ({ label: "L", ...each, findings: use.fromProjections(each) }));
    const whole = use.comparisonOf(catalog, readings, { ...choices, now: new Date("2026-12-25") });
    const lines = whole.lines.map((line) => ({
        ...line, ...use.cellsOf(line.lead), ...use.axisOf(line),
        strip: use.stripOf(line.lead, use.axisOf(line)),
        marks: line.marks.map(({ text }) => text),
    }));
    return { ...whole, lines };
}"""


def given(value=10, **more):
    return {"figures": {"m": {"value": value}}} | more


@pytest.fixture
def profile(engine):
    def build(rows, *readings, unit="count", parts="", **choices):
        basics = {"study": "s", "measuredAt": "2026-12", "publication": "Pub"}
        rows = [
            row(10) | basics | {"id": f"{each.get('metric', 'm')}/{at}", "rank": at} | each
            for at, each in enumerate(rows)
        ]
        metrics = [
            {"id": id, "title": id, "unit": unit} for id in [*"mnop", "tokensPerMonth", "costPerMonth"]
        ]
        catalog = {"metrics": metrics, "rows": rows, "agents": AGENTS, "applicabilityMonths": 6}
        catalog |= {"studies": STUDIES, "mappings": [{"buckets": {id: [] for id in parts}}]}
        return engine.evaluate(PROFILE, catalog, readings, choices)

    return build


OF_A, PAUSED = {"scope": {"agent": "a"}}, {"scope": {"idleSeconds": [1, 2]}, "pause": "1 s to 2 s"}
OF_BOTH = {"study": "both"}
MOSTLY_A = {"agents": ["b", "a"], "mainAgent": "a"}


@pytest.mark.parametrize(
    ("rows", "reading", "choices", "lead"),
    [
        ([PAUSED | {"citation": "X"}, {}], {}, {"beside": "X"}, 1),
        ([{}, {"citation": "X"}], {}, {"beside": "X"}, 1),
        ([{}, {"set": "team"}], {}, {"beside": "team"}, 1),
        ([{}, OF_BOTH], {}, {"beside": "both"}, 1),
        ([{}, OF_BOTH], {}, {"beside": "BOTH"}, 1),
        ([{}, OF_BOTH], {"format": "comparison"}, {"study": "both"}, 1),
        ([{}, OF_BOTH], {}, {"study": "both", "beside": "s"}, 0),
        ([{}, {}], {}, {"beside": "absent"}, 0),
        ([{}, OF_A], {"agents": ["a"]}, {}, 1),
        ([{}, OF_A], MOSTLY_A, {}, 1),
        ([{}, OF_A], {}, {"agent": "a"}, 1),
        ([{}, OF_A | {"fromNotes": True}], {"agents": ["a"]}, {}, 0),
        ([OF_A, {}], {"agents": ["a", "b"]}, {}, 1),
        ([OF_A, {}], {}, {}, 1),
        ([{}, OF_BOTH], {"agents": ["a"]}, {}, 1),
        ([{}, OF_BOTH], {"agents": ["c", "a"], "mainAgent": "a"}, {}, 1),
        ([{}, OF_BOTH], {"agents": ["c", "a"], "mainAgent": "c"}, {}, 0),
        ([{}, OF_BOTH], {"agents": ["c"]}, {"agent": "a"}, 0),
        ([{}, OF_BOTH], {}, {}, 0),
        ([{"citation": "X"}, OF_BOTH], {"agents": ["a"]}, {"beside": "X"}, 0),
        ([PAUSED | OF_BOTH, {}], {"agents": ["a"]}, {}, 1),
        ([{"rank": 5}, {}], {}, {}, 1),
    ],
)
def test_the_lead_row_step_by_step_whatever_the_value(profile, rows, reading, choices, lead):
    rows = [rows[0] | {"value": 1}, rows[1] | {"value": 1000}]
    for value in (0, 1, 1000):
        [line] = profile(rows, given(value, **reading), **choices)["lines"]
        assert (line["lead"]["row"]["id"], len(line["others"])) == (f"m/{lead}", 1)


def each_of(metrics, value=10, **details):
    return {"figures": {id: {"value": value} | details for id in metrics}}


def rows_of(metrics, **more):
    return [{"metric": id} | more for id in metrics]


def ids(lines):
    return "".join(line["metric"]["id"] for line in lines)


@pytest.mark.parametrize(
    ("agent", "study", "its_lines", "why"),
    [
        ("a", "ants", "mn", "the study of Ant with the most"),
        ("b", "both", "p", "the only study of Bee"),
        ("c", "s", "mno", "No study of c"),
        (None, "s", "mno", "No agent is named"),
    ],
)
def test_the_study_is_the_agents_with_most_metrics(profile, agent, study, its_lines, why):
    rows = rows_of("p", study="both") + rows_of("mn", study="ants") + rows_of("mno")
    shown = profile(rows, each_of("mnop"), agent=agent)
    assert (shown["study"]["id"], len(shown["lines"])) == (study, 4) and why in shown["study"]["why"]
    assert ids(line for line in shown["lines"] if line["inStudy"]) == its_lines


def test_another_agents_rows_are_not_listed(profile):
    [line] = profile([{}, OF_A, PAUSED], given(agents=["b"]))["lines"]
    assert [pair["row"]["id"] for pair in line["others"]] == ["m/2"]


@pytest.mark.parametrize(("choices", "shown", "citation"), [({}, "mn", "Y"), ({"beside": "X"}, "m", "X")])
def test_the_parts_of_a_prompt_stand_beside_one_publication(profile, choices, shown, citation):
    rows = rows_of("m", citation="X") + rows_of("mn", citation="Y")
    mapped = each_of("mn") | {"byRow": {id: {"value": 1} for id in ("m/0", "m/1", "n/2")}}
    lines = profile(rows, mapped, parts="mn", **choices)["lines"]
    assert (ids(lines), {line["lead"]["row"]["citation"] for line in lines}) == (shown, {citation})


@pytest.mark.parametrize(("choices", "beside"), [({}, ["Y", "Y", None]), ({"beside": "X"}, ["X", None, "X"])])
def test_a_typed_part_that_the_publication_lacks_stands_beside_none(profile, choices, beside):
    rows = rows_of("mn", citation="Y") + rows_of("mo", citation="X")
    leads = [line["lead"] for line in profile(rows, each_of("mno"), parts="mno", **choices)["lines"]]
    assert [lead.get("local") and lead["row"]["citation"] for lead in leads] == beside


@pytest.mark.parametrize(
    ("largest", "own", "differences"),
    [
        ({}, {}, "pno"),
        ({"unrepeatable": "So."}, {}, "nom"),
        ({"study": "both"}, {}, "nom"),
        ({}, {"basis": {"count": 29, "of": "call"}}, "nom"),
    ],
)
def test_the_three_largest_differences(profile, largest, own, differences):
    rows = [{"metric": id, "value": value} for id, value in {"m": 11, "n": 2, "o": 30, "p": 900}.items()]
    figures = each_of("mno")["figures"] | each_of("p", **own)["figures"]
    assert ids(profile([*rows[:3], rows[3] | largest], {"figures": figures})["differences"]) == differences


@pytest.mark.parametrize(
    ("own", "over", "monthly"),
    [
        (["m", "tokensPerMonth", "costPerMonth"], "developer", "costPerMonth"),
        (["m", "tokensPerMonth"], "developer", "tokensPerMonth"),
        (["m", "costPerMonth"], None, None),
        (["m"], "developer", None),
    ],
)
def test_a_month_is_shown_beside_developers_whichever_study_leads(profile, own, over, monthly):
    rows = rows_of("m", study="ants") + rows_of(["tokensPerMonth", "costPerMonth"], over=over)
    shown = profile(rows, each_of(own), agent="a")
    assert (shown["study"]["id"], shown.get("monthly", {}).get("title")) == ("ants", monthly)


@pytest.mark.parametrize(
    ("published", "statistic", "value", "position"),
    [
        (SPREAD, "median", 10, "P10 to P90"),
        (SPREAD, "mean", 10, ""),
        (SPREAD, None, 10, ""),
        (SPREAD | {"over": "developer"}, "pooled", 1, "below P10"),
        (SPREAD | {"quantiles": [[10, 2], [30, 9], [35, 11], [90, 500]]}, "median", 10, "P30 to P35"),
        ({"percentiles": [[50, 10], [90, 20]]}, "median", 21, "above P90"),
        ({"percentiles": [[50, 10], [90, 20]]}, "median", 10, "at P50"),
        ({"percentiles": [[10, 1], [25, 1], [50, 1], [90, 20]]}, "median", 1, "P10 to P50"),
        ({"percentiles": [[50, 10]]}, "median", 21, ""),
    ],
)
def test_position(profile, published, statistic, value, position):
    assert profile([published], each_of("m", value, statistic=statistic))["lines"][0]["position"] == position


@pytest.mark.parametrize(("old", "common", "own"), [("mnop", ["all 4 lines"], []), ("m", [], ["old"])])
def test_a_mark_on_most_lines_is_said_once(profile, old, common, own):
    rows = [{"metric": id} | ({"measuredAt": "2020-01"} if id in old else {}) for id in "mnop"]
    shown = profile(rows, each_of("mnop"))
    assert ([mark["extent"] for mark in shown["commonMarks"]], shown["lines"][0]["marks"]) == (common, own)


@pytest.mark.parametrize(
    ("unit", "value", "shown"),
    [
        ("usd", 0.04492, "$0.045"),
        ("usd", 1393.6, "$1,394"),
        ("ratio", 3.824, "3.82×"),
        ("tokens", 126_180, "126K"),
        ("seconds", 259.3, "4.3 min"),
    ],
)
def test_few_digits(profile, unit, value, shown):
    assert profile([{}], given(value), unit=unit)["lines"][0]["local"] == shown


def two_periods(now, then):
    earlier = {"period": {"from": "2026-01-01", "to": "2026-01-31"}, "findings": []}
    return given(20, **now, earlier=earlier | then)


def test_a_change_is_of_the_default_figures_however_the_study_counts(profile):
    found = [({}, 10), ({"row": "m/0"}, 8)]
    findings = [{"metric": "m", "where": where, "figure": {"value": value}} for where, value in found]
    reading = two_periods({"byRow": {"m/0": {"value": 4}}}, {"findings": findings})
    [line] = profile([{"counting": "so"}], reading)["lines"]
    assert [line[cell] for cell in ("local", "earlier", "ownNow", "change")] == ["4", "10", "20", "2×"]


THEN = {"activeDays": 10, "turns": 100, "calls": 1000, "promptTokens": 1e8, "costUsd": 50}
NOW = {"activeDays": 5, "turns": 150, "calls": 3000, "promptTokens": 1.5e8, "costUsd": 150}


@pytest.mark.parametrize(
    ("lacking", "bounded", "terms", "result"),
    [
        ("", [], ["0.5×", "3×", "2×", "0.5×", "2×"], ("Cost at list prices", "3×")),
        ("turns", [], ["0.5×", "6×", "0.5×", "2×"], ("Cost at list prices", "3×")),
        ("", ["costUsd"], ["0.5×", "3×", "2×", "0.5×"], ("Prompt tokens", "1.5×")),
    ],
)
def test_what_changed_multiplies_out(profile, lacking, bounded, terms, result):
    now = {"totals": NOW | {lacking: None}, "costByModel": {"new": 150}}
    then = {"totals": THEN, "costByModel": {"old": 50}, "lowerBounds": bounded}
    changed = profile([{}], two_periods(now, then))["changed"]
    assert [term["change"] for term in changed["terms"]] == terms
    assert (changed["result"]["label"], changed["result"]["change"]) == result
    assert [(each["earlier"], each["now"]) for each in changed["models"]] == [
        ("none", "$150"),
        ("$50", "none"),
    ]


def test_uncached_parts_come_largest_first_and_sums_alone_give_none(profile):
    parts = {"opening": {"tokens": 1}, "pause": {"tokens": 3}, "other": {"tokens": 0}}
    shown = profile([{}], given(uncached=parts))["uncached"]
    assert [(part["key"], part["share"]) for part in shown["parts"]] == [("pause", 0.75), ("opening", 0.25)]
    assert "uncached" not in profile([{}], given(uncached={"unplaced": {"tokens": 5}}))


TYPED = """async (catalog, text) => {
    const [{ readTyped }, { comparisonOf }] =
        await Promise.all(["paste/typed/reader.js", "compare/comparison.js"].map(load));
    const { lines } = comparisonOf(catalog, [readTyped(text, catalog)]);
    return lines.filter(({ inStudy }) => inStudy).map(({ local }) => local.value);
}"""
TABLE = [
    "cached share of prompt\t99%",
    "system prompt share of input\t28.8%",
    "conversation history share\t6.0%",
    "tool and function traffic\t~32%",
]


@pytest.mark.parametrize(
    ("third", "is_read"),
    [
        (["", "", "", ""], True),
        (["95.7%", "14%", "48%", "28%"], True),
        (["95.7%", "14%", "7%", "31%"], False),
    ],
)
def test_a_table_with_or_without_published_figures(engine, catalog, third, is_read):
    text = "\n".join(f"{own}\t{cell}".strip() for own, cell in zip(TABLE, third, strict=True))
    assert engine.evaluate(TYPED, catalog, text) == ([0.99, 0.288, 0.06, 0.32] if is_read else [])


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
