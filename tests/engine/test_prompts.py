"""What the prompts were made of: the bars, the size that leads, and the mark of an estimate."""

import csv
import io
import json

import pytest

from refdist.format.comparison import Comparison
from tests.support.widget import SAMPLES

SHOWN = """async (catalog, given) => {
    const names = ["comparison", "document", "exports", "plain-text", "restore", "summary"];
    const { fromProjections } = await load("core/reading.js");
    const use = Object.assign({}, ...await Promise.all(names.map((name) => load(`compare/${name}.js`))));
    const compared = (readings) => use.comparisonOf(catalog, readings, { now: new Date("2026-12-25") });
    const found = (each) =>
        each && { ...each, findings: fromProjections(each), earlier: found(each.earlier) };
    const shown = compared(given.map(found));
    const [link, saved] =
        JSON.parse(JSON.stringify([use.compactDocument(shown), use.comparisonDocument(shown)]));
    const bars = ({ divisions }) => Object.fromEntries(divisions.map((each) => [each.name, {
        whole: each.whole, finding: each.finding, drawn: !!each.bars.own, remainder: each.remainder.local,
        marks: each.marks.own.map(({ text }) => text),
        parts: Object.fromEntries(each.parts.map((part) => [part.pair.metric.id, part.local])),
    }]));
    return {
        bars: bars(shown), link, saved,
        reopened: [link, saved].map((each) => bars(compared([use.readComparison(each, catalog)]))),
        titles: shown.lines.map(({ title }) => title),
        texts: [use.toSummary(shown), use.toMarkdown(shown), use.toPlainText(shown)],
        all: use.toPlainText(shown, { all: true }), csv: use.toCsv(shown),
    };
}"""
FREE, COPILOT = "FreeInference", "GitHub Copilot"
SMALL, LARGE, MIDDLE = "16,384 to 32,767 tokens", "131,072 to 262,143 tokens", "65,536 to 131,071 tokens"
BY_ROLE = {"systemPromptShare": 0.1, "toolDefinitionShare": 0.15, "toolResultShare": 0.5, "replyShare": 0.2}
BY_TURN = {"systemPromptShare": 0.12, "historyShare": 0.2, "toolShare": 0.6}
ESTIMATE = "estimate from 12 sessions (3 left out)"


@pytest.fixture
def show(engine, catalog):
    return lambda *readings: engine.evaluate(SHOWN, catalog, readings)


@pytest.fixture
def logs(catalog):
    """A reading as logs give it, with this many calls of each size."""

    def build(calls, by_role=BY_ROLE, by_turn=BY_TURN):
        def figure(value, count):
            about = {"basis": {"count": count, "of": "call"}, "estimate": {"sessions": 12, "leftOut": 3}}
            return {"value": value} | about if value and count else None

        def for_row(row):
            shares, count = (by_role, calls.get(row["size"])) if "size" in row else (by_turn, 500)
            return figure(shares.get(row["metric"]), count)

        parts = {metric["id"] for metric in catalog["metrics"] if "swatch" in metric}
        return {
            "format": "logs",
            "label": "Agent logs",
            "figures": {metric: figure(value, 500) for metric, value in (by_turn | by_role).items()},
            "byRow": {row["id"]: for_row(row) for row in catalog["rows"] if row["metric"] in parts},
        }

    return build


@pytest.mark.parametrize(("size", "other"), [(SMALL, LARGE), (LARGE, SMALL), (MIDDLE, LARGE)])
def test_the_size_with_most_calls_leads_alone(show, logs, size, other):
    shown = show(logs({size: 300, other: 200}))
    assert size in shown["bars"][FREE]["whole"] and f"Tool results share, at {size}" in shown["titles"]
    assert all(size in text and other not in text for text in shown["texts"]) and other in shown["all"]
    assert len(shown["link"]["comparisons"]) == len(BY_ROLE) + len(BY_TURN)
    records = list(csv.DictReader(io.StringIO(shown["csv"])))
    assert {each["size"] for each in records if each["lead"] or each["inBar"]} == {size, ""}


def test_each_publication_has_its_own_parts_in_a_link_and_a_file_too(show, logs):
    shown = show(logs({SMALL: 300}))
    bars = shown["bars"]
    assert [list(each["parts"].values()) for each in (bars[FREE], bars[COPILOT])] == [
        ["10%", "15%", "50%", "20%"],
        ["12%", "20%", "60%", ""],
    ]
    assert (bars[FREE]["remainder"], bars[COPILOT]["remainder"]) == ("5%", "8%")
    assert bars[COPILOT]["finding"].startswith(
        "Largest part measured, and furthest from GitHub Copilot: tool traffic"
    )
    assert bars[COPILOT]["whole"] == "GitHub Copilot leaves out tool definitions."
    assert shown["reopened"] == [bars, bars]


def test_every_form_marks_an_estimate_and_names_the_populations(show, logs):
    shown = show(logs({SMALL: 300}))
    for text in shown["texts"]:
        assert ESTIMATE in text and "49,883 FreeInference calls" in text and "13.5M GitHub Copilot" in text
    assert len(shown["texts"][0]) <= 2000
    records = [each for each in csv.DictReader(io.StringIO(shown["csv"])) if each["local"]]
    assert {(each["estimateSessions"], each["estimateLeftOut"]) for each in records} == {("12", "3")}
    saved = Comparison.model_validate(shown["saved"])
    assert {saved.details[metric].estimate.left_out for metric in BY_ROLE | BY_TURN} == {3}
    assert all(each.sentence.startswith("An estimated") for each in saved.comparisons if each.local)


def test_an_estimate_that_fits_no_row_is_still_marked(show, logs):
    shown = show(logs({}, {"replyShare": 0.2}, {}))
    assert shown["bars"] == {} and all(ESTIMATE in text for text in shown["texts"])


def test_older_logs_give_a_partial_bar(show, logs):
    shown = show(logs({LARGE: 300}, {"toolResultShare": 0.5, "replyShare": 0.2}, {}))
    [bar] = shown["bars"].values()
    assert (list(bar["parts"].values()), bar["remainder"]) == (["", "", "50%", "20%"], "30%")
    assert "| All not measured, by subtraction | 30% | 16% |" in shown["texts"][1]  # 100 - 43.5 - 40.5
    assert all("not measured" in text for text in shown["texts"])


def test_parts_that_overflow_have_no_bar_and_no_remainder(show, logs):
    bars = show(logs({SMALL: 300}, BY_ROLE | {"replyShare": 0.4}))["bars"]
    assert [(bars[name]["drawn"], bars[name]["remainder"]) for name in (FREE, COPILOT)] == [
        (False, ""),
        (True, "8%"),
    ]


def test_a_bar_is_of_the_first_input_alone(show, logs, read):
    report, picked = read((SAMPLES / "claude-context-terminal.txt").read_text("utf-8")), logs({MIDDLE: 300})
    for first, second in ((report, picked), (picked, report)):
        assert show(first, second)["bars"][COPILOT] == show(first)["bars"][COPILOT]
    alone = show(report)
    assert list(alone["bars"][COPILOT]["parts"]) == [
        "systemPromptShare",
        "messagesShare",
        "otherContextShare",
    ]
    assert '"estimate"' not in json.dumps(alone["saved"]) and alone["reopened"] == [alone["bars"]] * 2


def test_a_typed_share_has_no_size_and_no_bar(show, read):
    shown = show(read("toolResultShare 40%"))
    assert (shown["bars"], shown["titles"]) == ({}, ["Tool results share"])
    assert sum("local" in each for each in shown["saved"]["comparisons"]) == 1


def test_replay_says_on_the_line_that_it_divides_otherwise(show, read):
    shown = show(read((SAMPLES / "replay-context.txt").read_text("utf-8")))
    assert all("Replay adds earlier turns' tools" in text for text in (*shown["texts"], shown["csv"]))
    assert shown["reopened"] == [shown["bars"]] * 2
    assert not any("Copilot counts" in text or "urthest" in text for text in shown["texts"])


@pytest.mark.parametrize("release", ["0.1", "21b519f"])
def test_a_report_that_a_release_saved_claims_neither_a_size_nor_the_new_counting(show, read, release):
    shown = show(read((SAMPLES.parent / f"release-{release}/typed/comparison.json").read_text("utf-8")))
    assert "Prompts of" not in json.dumps(shown["bars"]) and "System prompt share" in shown["titles"]
    assert all("older counting" in text and "Copilot counts" not in text for text in shown["texts"])
    fresh = show(read((SAMPLES / "claude-context-terminal.txt").read_text("utf-8")))
    assert "older counting" not in show(read(json.dumps(fresh["saved"])))["all"]


def test_two_periods_say_whose_bars_they_are_and_claim_no_size_for_a_change(show, logs):
    def month(number):
        return logs({SMALL: 300}) | {"period": {"from": f"2026-{number}-01", "to": f"2026-{number}-28"}}

    shown = show(month(11) | {"earlier": month(10)})
    assert all("FreeInference counts, in the later period" in text for text in shown["texts"])
    assert "Tool results share" in shown["titles"]


def test_a_full_summary_keeps_the_largest_part_of_the_second_bar(show, logs):
    reading = logs({SMALL: 300})
    summaries = [show(reading | {"label": "x" * length})["texts"][0] for length in (10, 1000)]
    assert ["tool traffic 60% beside 28%" in text for text in summaries] == [True, True]
    assert ["conversation history 20%" in text for text in summaries] == [True, False]


def test_a_caution_goes_before_a_whole_bar_in_the_summary(show, logs):
    [summary, *_] = show(logs({SMALL: 300}) | {"label": "x" * 860, "cautions": ["y" * 450]})["texts"]
    assert "y" * 450 in summary and "tool results 50%" in summary and "model replies 20%" not in summary


def test_parts_from_different_sessions_say_so(show, logs):
    reading = logs({SMALL: 300})
    for id, figure in reading["byRow"].items():
        if figure and id.startswith("replyShare"):
            figure["estimate"] = {"sessions": 15, "leftOut": 0}
    assert show(reading)["bars"][FREE]["marks"] == ["estimate from 12 to 15 sessions (0 to 3 left out)"]


def test_one_size_leads_for_every_part(show, logs):
    reading = logs({SMALL: 300, LARGE: 200})
    for id, figure in reading["byRow"].items():
        if figure and id.startswith("systemPromptShare") and figure["basis"]["count"] == 300:
            figure["basis"]["count"] = 100
    assert f"System prompt share, at {SMALL}" in show(reading)["titles"]


def test_every_text_says_what_the_largest_differences_leave_out(show, read):
    shown = show(read("cachedShare 50%\ncallsPerSession 9\nturnsPerSession 3\ncallsPerTurn 4"))
    assert all("counting that cannot be repeated, are left out" in text for text in shown["texts"])
