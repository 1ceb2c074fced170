"""Cautions and problems are data until they are shown or stored."""

import pytest

from tests.engine.logs.rows import encoded

DECEMBER = {"from": "2026-12-01", "to": "2026-12-31"}
PARTIAL = "1 Dec to 31 Dec 2026 is a partial period."
NOT_OVER = "It was not over on 25 Dec 2026."


def test_no_two_tables_word_one_code(engine):
    script = """async () => {
      const names = ["comparisons", "inputs", "logs", "reports", "typed"];
      const modules = await Array.fromAsync(names, (name) => load(`core/notices/${name}.js`));
      return modules.flatMap((module, at) => Object.keys(module[names[at].toUpperCase()]));
    }"""
    codes = engine.evaluate(script)
    assert sorted(codes) == sorted(set(codes))


def test_the_terminal_is_not_told_about_the_picker(engine):
    script = """async (files) => {
      const { worded } = await load("core/notice.js");
      const problem = (await analyse(files, [], {})).reading.problems.at(-1);
      return [problem.code, worded(problem, "page"), worded(problem, "terminal")];
    }"""
    code, page, terminal = engine.evaluate(script, encoded({"logs/a.jsonl": b'{"a": 1}\n'}))
    assert (code, "picker" in page, "picker" in terminal) == ("noCalls", True, False)


def test_cautions_of_both_periods_are_stored_as_sentences(engine):
    script = """async () => {
      const cautions = [{ code: "oneSession" }];
      const stored = (await load("core/reading.js")).derivedPart({ cautions, earlier: { cautions } });
      return [...stored.cautions, ...stored.earlier.cautions].map(String);
    }"""
    assert engine.evaluate(script) == ["This is one session, not a workload."] * 2


@pytest.mark.parametrize(
    ("saved", "partial"),
    [
        ("This is one session, not a workload.", f"{PARTIAL} {NOT_OVER}"),
        (f"{PARTIAL} The input ends on 9 Dec 2026.", f"{PARTIAL} The input ends on 9 Dec 2026. {NOT_OVER}"),
        (f"{PARTIAL} It was not over on 9 Dec 2026.", f"{PARTIAL} It was not over on 9 Dec 2026."),
    ],
)
def test_a_saved_partial_period_is_still_said_once(engine, catalog, saved, partial):
    script = """async (document, catalog) => {
      const reading = (await load("compare/restore.js")).readComparison(document, catalog);
      const { comparisonOf } = await load("compare/comparison.js");
      return comparisonOf(catalog, [reading], { now: new Date(2026, 11, 25, 12) }).partialCautions;
    }"""
    document = {
        "schema": "refdist.comparison.v1",
        "figures": {"cachedShare": 0.9},
        "period": DECEMBER,
        "cautions": [saved],
    }
    assert engine.evaluate(script, document, catalog) == [partial]


@pytest.mark.parametrize(
    ("code", "skews"),
    [("noCacheCounts", True), ("severalPeople", True), ("costIsLowerBound", True), ("undatedCalls", False)],
)
def test_a_caution_that_skews_a_figure_is_known_also_once_saved(engine, code, skews):
    script = """async (code) => {
      const { skewsAFigure, worded } = await load("core/notice.js");
      const said = { code, count: 2, total: 5, noun: "call" };
      return [said, worded(said)].map(skewsAFigure);
    }"""
    assert engine.evaluate(script, code) == [skews, skews]
