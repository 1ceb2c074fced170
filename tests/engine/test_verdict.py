import pytest

from refdist import Scope

FROM = "across P (C, June 2026)"


def row(value, percentiles=(), spread=None, **more):
    basics = {
        "id": "m/c",
        "metric": "m",
        "population": "P",
        "citation": "C",
        "measured": "June 2026",
        "scope": {},
    }
    return (
        basics | {"value": value, "kind": "mean", "percentiles": list(percentiles), "spread": spread} | more
    )


SPREAD = row(42, [[10, 8], [25, 17], [50, 42], [75, 104], [90, 231], [95, 368.4]], [10, 90])
STAND_IN = row(1, [[25, 1], [50, 1], [90, 18]], [25, 90])
ONE_SIDE = row(15, [[50, 15], [90, 100.5]])
SHARES = row(0.9, [[10, 0.5], [90, 0.957]], [10, 90])
SECONDS = row(60, [[10, 1], [90, 120]], [10, 90])

# published, unit, the reader's figure, verdict, how the sentence starts, how it ends
CASES = [
    (None, "count", 3, "no-reference", "3 here", "no published figure covers this metric."),
    (None, "count", None, "no-reference", "Not measured here", "covers this metric."),
    (SPREAD, "count", None, "unmeasured", "Not measured here", f"42 (mean) {FROM}."),
    (
        SPREAD,
        "count",
        60,
        "within",
        "60 here",
        "within P10 to P90 of its sessions (8 to 231), between P50 (42) and P75 (104).",
    ),
    (SPREAD, "count", 8, "within", "8 here", "exactly on P10."),
    (SPREAD, "count", 231, "within", "231 here", "exactly on P90."),
    (SPREAD, "count", 231.001, "outside", "231.001 here", "between P90 (231) and P95 (368.4)."),
    (SPREAD, "count", 7.99999, "outside", "7.99999 here", "below P10 (8), the first one published."),
    (
        SPREAD,
        "count",
        0,
        "outside",
        "0 here",
        "outside P10 to P90 of its sessions (8 to 231), below P10 (8), the first one published.",
    ),
    (SPREAD, "count", 400, "outside", "400 here", "above P95 (368.4), the last one published."),
    (
        STAND_IN,
        "count",
        1,
        "within",
        "1 here",
        "P25 to P90 of its sessions (1 to 18), exactly on P25 and P50.",
    ),
    (SHARES, "share", 0.957, "within", "95.7% here", "exactly on P90."),
    (SHARES, "share", 0.95704, "outside", "95.704% here", "above P90 (95.7%), the last one published."),
    (SECONDS, "seconds", 119.999, "within", "119.999 s here", "between P10 (1 s) and P90 (2 min)."),
    (row(60, [[10, 1], [90, 7200]], [10, 90]), "seconds", 7199.9, "within", "119.998 min here", "P90 (2 h)."),
    (SPREAD, "count", 231.0012345, "outside", "231.001 here", "P95 (368.4)."),
    (ONE_SIDE, "count", 60, "differs", "60 here", ": 45 more."),
    (ONE_SIDE, "count", 15, "differs", "15 here", ": the same, to the precision shown."),
    (row(0.14), "share", 0.288, "differs", "28.8% here", f"14% (mean) {FROM}: 14.8 points more."),
    (row(0.14), "share", 0.13, "differs", "13% here", ": 1 point less."),
    (row(0.9), "share", 0.9745, "differs", "97.5% here", ": 7.5 points more."),
    (row(0.9564), "share", 0.9566, "differs", "95.7% here", ": the same, to the precision shown."),
    (row(0.9566), "share", 0.9574, "differs", "95.7% here", ": the same, to the precision shown."),
    (row(0.98, [[50, 0.98]]), "share", 0.98001, "differs", "98% here", ": the same, to the precision shown."),
    (row(0), "count", 0, "differs", "0 here", ": the same, to the precision shown."),
    (row(7.3), "count", 8.21569, "differs", "8.216 here", ": 0.916 more."),
    (row(5.3), "ratio", 7.3, "differs", "7.3× here", ": 2 more."),
]


def pair(js, metric, published, local):
    verdict = js("compare/verdict.js", "verdictOf", published, local, metric["unit"])
    return {
        "metric": metric,
        "row": published,
        "local": None if local is None else {"value": local},
        "verdict": verdict,
    }


@pytest.mark.parametrize(("published", "unit", "local", "verdict", "start", "end"), CASES)
def test_verdict_and_sentence(js, published, unit, local, verdict, start, end):
    compared = pair(js, {"unit": unit, "over": "session"}, published, local)
    assert compared["verdict"]["word"] == verdict
    here, rest = js("compare/sentence.js", "sentenceParts", compared)
    assert here == start and rest.startswith("; ") and rest.endswith(end), rest
    assert (FROM in rest) == bool(published)


def test_the_verdict_is_data(js):
    verdict = js("compare/verdict.js", "verdictOf", SPREAD, 60, "count")
    place = {"spread": [[10, 8], [90, 231]], "on": [], "below": [50, 42], "above": [75, 104]}
    assert verdict == {"word": "within", "extraDigits": 0, "gap": 18, "place": place}


def test_percentiles_are_never_said_to_be_of_people(js):
    assert "of its observations" in js(
        "compare/sentence.js", "sentence", pair(js, {"unit": "count"}, SPREAD, 60)
    )


def test_both_languages_know_the_same_scope_keys(js):
    assert js("core/scope.js", "canApply", {field.alias: 1 for field in Scope.model_fields.values()})


def test_a_figure_may_be_narrowed_by_any_key(js):
    wheres = [{}, {"agent": "a"}, {"agent": "a", "model": "x"}, {"row": "m/c"}]
    findings = [{"metric": "m", "where": where, "figure": {"value": at}} for at, where in enumerate(wheres)]
    assert js("core/reading.js", "figureAt", {"findings": findings}, "m", {"model": "x", "agent": "a"}) == {
        "value": 2
    }
    assert js("core/reading.js", "projections", {"findings": findings}) == {
        "figures": {"m": {"value": 0}},
        "byAgent": {"a": {"m": {"value": 1}}},
        "byRow": {"m/c": {"value": 3}},
    }


CODEX, PAUSE = {"agent": "codex"}, {"idleSeconds": [10, 60]}


@pytest.mark.parametrize(
    ("scope", "reading", "used"),
    [
        ({}, {}, 1),
        (CODEX, {}, 1),
        (CODEX, {"agents": ["codex"]}, 1),
        (CODEX, {"agents": ["claude-code"]}, None),
        ({}, {"agents": ["claude-code"]}, 1),
        (CODEX, {"agents": ["claude-code", "codex"]}, 1),
        (CODEX, {"byAgent": {"codex": {"m": {"value": 2}}}}, 2),
        ({}, {"byAgent": {"codex": {"m": {"value": 2}}}}, 1),
        (CODEX, {"agents": ["claude-code"], "byRow": {"m/c": {"value": 3}}}, None),
        (CODEX, {"figures": {"m": {"value": 1, "agents": ["claude-code"]}}}, None),
        (PAUSE, {}, None),
        (PAUSE, {"byRow": {"m/c": {"value": 0}}}, 0),
        ({}, {"byRow": {"m/c": None}}, None),
        ({"agent": "constructor"}, {"byAgent": {}}, 1),
        ({"language": "Rust"}, {}, None),
        ({"language": "Rust"}, {"byRow": {"m/c": {"value": 3}}}, None),
        ({"minTurns": 2}, {}, 1),
    ],
)
def test_which_figure_a_row_takes(js, scope, reading, used):
    findings = js("core/reading.js", "fromProjections", {"figures": {"m": {"value": 1}}} | reading)
    figure = js("compare/matching.js", "figureForRow", reading | {"findings": findings}, row(5, scope=scope))
    assert (figure and figure["value"]) == used


@pytest.mark.parametrize(
    ("local", "words", "said"),
    [
        ({"statistic": "pooled"}, "differ in kind", True),
        ({"statistic": "median"}, "differ in kind", False),
        ({}, "differ in kind", False),
        ({"agents": ["claude-code", "codex"]}, "this row is Codex alone", True),
        ({}, "does not say which agent", True),
        ({"agents": ["codex"]}, "alone", False),
        ({"range": [0.79, 0.93]}, "79% to 93%", True),
        ({"range": [0.80001, 0.80002]}, "Rounding", False),
        ({"basis": {"count": 29, "of": "call"}}, "only 29 calls, which is few", True),
        ({"basis": {"count": 30, "of": "call"}}, "few", False),
    ],
)
def test_remarks(js, catalog, local, words, said):
    line = {
        "metric": {"unit": "share"},
        "row": row(0.5, statistic="median", scope=CODEX),
        "local": {"value": 0.8} | local,
    }
    assert (words in " ".join(js("compare/wording.js", "remarks", line, catalog))) == said
