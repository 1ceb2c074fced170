"""Kinds of miscount, each tried on the formats that it applies to."""

import json

import pytest

from tests.engine.paste.samples import FOLDER, cached_share, edited, sample, values
from tests.engine.paste.test_ccusage import COUNTS, report, session_table
from tests.engine.paste.test_conventions import anthropic, lines, result, thread

# Each prints a report of so many uncached and cached prompt tokens.
COUNTERS = {
    "claude result": lambda fresh, read: lines(result("a", fresh, 0, read)),
    "claude usage": "Usage by model:\n m: {} input, 5 output, {} cache read, 0 cache write".format,
    "codex exit": lambda fresh, read: (
        f"Token usage so far: total={fresh + 5} input={fresh} (+ {read} cached) output=5"
    ),
    "copilot": lambda fresh, read: f"Tokens ↑ {fresh + read} ({read} cached) • ↓ 5",
    "gemini": "Auto Stats For Nerds\nMetric  pro\n↳ Input  {}\n↳ Cache Reads  {}\n↳ Output  5".format,
}


@pytest.mark.parametrize("name", COUNTERS)
@pytest.mark.parametrize(
    ("counts", "prompt"),
    [
        ([(10, 20), (40, 60)], 100),
        ([(40, 60), (10, 20)], 130),
        ([(40, 60), (10, 200)], 310),
        ([(10, 20), (40, 60), (5, 5), (10, 30)], 140),
        ([(40, 60), (10, 20)] * 2, 130),
    ],
)
def test_counts_that_fall_are_separate_runs(read, name, counts, prompt):
    assert read("\n".join(COUNTERS[name](*each) for each in counts))["totals"]["promptTokens"] == prompt


def gemini_result(prompt, at=None):
    return lines({"session_id": "a", "timestamp": at, "stats": {"input_tokens": prompt, "cached": 5}})


@pytest.mark.parametrize(
    ("runs", "prompt"), [([(30,), (100,)], 130), ([(30,), (100,)] * 2, 130), ([(30, "1"), (30, "2")], 60)]
)
def test_each_gemini_result_is_a_run_of_its_own(read, runs, prompt):
    totals = read("\n".join(gemini_result(*run) for run in runs))["totals"]
    assert (totals["promptTokens"], totals["sessions"]) == (prompt, 1)


def exit_line(name, prompt, cached):
    line = COUNTERS["codex exit"](prompt - cached, cached)
    return f"{line}\nTo continue, run codex resume {name * 8}-0000-7000-8000-{name * 12}"


def copilot_summary(name, prompt, cached):
    session = f"{name * 8}-0000-4000-8000-000000000000"
    return f"Tokens ↑ {prompt} ({cached} cached) • ↓ 5\nResume copilot --resume={session}"


@pytest.mark.parametrize("printed", [thread, exit_line, copilot_summary])
@pytest.mark.parametrize(
    ("reports", "may_be_fork"),
    [
        ([("a", 100, 50), ("b", 300, 200)], True),
        ([("b", 300, 200), ("a", 100, 50)], True),
        ([("a", 100, 50), ("b", 300, 20)], False),
        ([("a", 100, 50), ("a", 300, 200)], False),
    ],
)
def test_a_session_that_could_be_a_fork_is_cautioned(read, printed, reports, may_be_fork):
    cautions = read("\n".join(printed(*each) for each in reports))["cautions"]
    assert any("a fork of another" in caution for caution in cautions) == may_be_fork


@pytest.mark.parametrize(
    ("printed", "may_be_fork"), [(thread, False), (exit_line, False), (copilot_summary, True)]
)
def test_a_session_whose_id_shows_it_to_be_the_older_is_no_fork(read, printed, may_be_fork):
    cautions = read(f"{printed('b', 100, 50)}\n{printed('a', 300, 200)}")["cautions"]
    assert any("a fork of another" in caution for caution in cautions) == may_be_fork


def claude_result(session, own, total):
    """Both are cache reads, and each costs a dollar."""
    models = {"m": {"inputTokens": 0, "cacheCreationInputTokens": 0, "cacheReadInputTokens": total}}
    return result(session, 0, 0, own) | {"modelUsage": models, "total_cost_usd": total}


@pytest.mark.parametrize(
    ("results", "tokens", "may_be_fork"),
    [
        pytest.param([("a", 10, 10), ("b", 30, 40)], 40, False, id="a fork"),
        pytest.param([("b", 30, 40), ("a", 10, 10)], 40, False, id="the fork first"),
        pytest.param([("a", 10, 10), ("b", 30, 40), ("a", 5, 15), ("b", 7, 47)], 52, False, id="both go on"),
        pytest.param([("a", 10, 10), ("b", 30, 40), ("c", 2, 42)], 42, False, id="a fork of a fork"),
        pytest.param([("a", 5, 15), ("b", 30, 40)], 55, True, id="without the point of the fork"),
        pytest.param([("a", 10, 10), ("b", 40, 40)], 50, False, id="strangers"),
        pytest.param([("a", 10, 10), ("a", 30, 40)] * 2, 40, False, id="a resume, pasted twice"),
        pytest.param([("a", 10, 10), ("a", 40, 40)], 50, False, id="a restart that grows"),
    ],
)
def test_claude_results_count_shared_history_once(read, results, tokens, may_be_fork):
    reading = read(lines(*(claude_result(*each) for each in results)))
    assert (reading["totals"]["promptTokens"], reading["totals"]["costUsd"]) == (tokens, tokens)
    assert any("a fork of another" in caution for caution in reading["cautions"]) == may_be_fork


def test_claude_usage_may_call_its_cost_an_estimate(read):
    printed = sample("claude-usage.txt")
    assert "Total cost:" in printed
    assert read(printed.replace("Total cost:", "Estimated cost:"))["totals"] == read(printed)["totals"]


@pytest.mark.parametrize("line", ["Token usage: 12.3K total (10K input + 2.3K output)", "5h limit: 98% left"])
def test_codex_status_says_what_to_run_instead(read, line):
    reading = read(f"│ >_ OpenAI Codex (v0.177.3) │\n│ Model: gpt-5.5 │\n│ {line} │")
    assert reading["label"] == "Codex /status"
    assert "ccusage" in reading["unmeasured"]["cachedShare"]


def test_exit_lines_of_two_sessions_are_added(read):
    first = sample("codex-exit.txt")
    assert read(first + first.replace("0001", "0002"))["totals"]["sessions"] == 2
    assert read(first * 2)["totals"]["sessions"] == 1


@pytest.mark.parametrize(
    ("name", "ratio", "cost"),
    [
        ("claude-print-result.json", 682231 / 5800, 0.43),
        ("claude-print-resumed.jsonl", 140, 0.2),
        ("claude-usage.txt", 7729700 / 62320, 4.87),
        ("codex-exit.txt", 3622422 / 27560, None),
        ("codex-exec.jsonl", 486200 / 5210, None),
        ("copilot-summary.txt", 8426 / 94, None),
        ("gemini-stream.jsonl", 125, None),
        ("opencode-stats.txt", 1638000 / 9104, 88.2),
        ("opencode2-stats-cost.txt", 340000 / 2986, 14.2),
        ("opencode2-stats.json", 2000 / 35, 12.34),
        ("ccusage20-codex-table.txt", 3629362 / 24708, 2.02),
        ("ccusage-codex18-daily.json", 3629362 / 24708, 2.0191675),
        ("ccusage15-session.json", 17377331 / 110300, None),
        ("anthropic-usage-compaction.json", 1600 / 33, None),
        ("anthropic-delta-null.jsonl", 20, None),
        ("console-autosum-row.csv", 21389200 / 114000, None),
    ],
)
def test_ratio_and_cost(read, name, ratio, cost):
    reading = read(sample(name))
    assert (values(reading)["inputOutputRatio"], reading["totals"].get("costUsd")) == pytest.approx(
        (ratio, cost)
    )


def test_ratio_by_agent_with_a_range_and_never_from_a_placeholder(read):
    codex = read(sample("ccusage20-unified-by-agent.json"))["byAgent"]["codex"]
    assert codex["inputOutputRatio"]["value"] == 3629362 / 24708
    rounded = read(sample("copilot-summary.txt"))["figures"]["inputOutputRatio"]
    assert rounded["range"] == pytest.approx([842550 / 9450, 842650 / 9350])
    started = read(sample("anthropic-delta-null.jsonl").split("\n")[0])
    assert (values(started), list(started["unmeasured"])) == ({"cachedShare": 0.9}, ["inputOutputRatio"])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("gemini-auto-model.txt", "Auto Stats For Nerds", ""),
        ("opencode2-stats-cost.txt", "COST & TOKENS", "Spending"),
        ("codex-exit.txt", "Token usage:", "Used:"),
        ("ccusage20-codex-table.txt", " - Daily", "        "),
    ],
)
def test_heading_makes_no_difference(read, name, old, new):
    changed, original = read(edited(name, old, new)), read(sample(name))
    assert (values(changed), changed["agents"]) == (values(original), original["agents"])


def test_table_of_opencode_sessions(read):
    counts = ("m", "10", "5", "10", "80", "105")
    total = ("Total", "", "20", "10", "20", "160", "210", "$4.00")
    table = session_table(("ses_a1", *counts, "$1.00"), ("ses_b2", *counts, "$3.00"), total)
    assert values(read(table))["costPerSession"] == 2


def test_gemini_json_counts_thoughts_as_output(read):
    tokens = {"prompt": 100, "cached": 70, "candidates": 4, "thoughts": 6}
    text = json.dumps(
        {"session_id": "a", "response": "Done.", "stats": {"models": {"m": {"tokens": tokens}}}}
    )
    assert values(read(text)) == {"cachedShare": 0.7, "inputOutputRatio": 10}


def test_iterations_of_a_result_count_only_if_they_cover_it(read):
    usage = report("anthropic-usage-compaction.json")["usage"]
    assert cached_share(read(lines({"type": "result", "usage": usage}))) == 0.9625
    longer = usage | {"cache_read_input_tokens": 12_000}
    assert cached_share(read(lines({"type": "result", "usage": longer}))) == 0.75


def test_reviews_and_unlisted_agents_are_cautioned(read):
    reviews = read(sample("ccusage20-session-guardians.json"))
    assert reviews["totals"]["sessions"] == 2
    assert "leaves out 3 rows" in reviews["cautions"][0]
    unlisted = read(json.dumps({"daily": [{"agent": name, **COUNTS} for name in ("one-bot", "two-bot")]}))
    assert "2 agents" in unlisted["cautions"][0]


@pytest.mark.parametrize("label", [",", "Gesamt,", ",合計", "2026-11-03,", ",claude-5 Summe"])
def test_sum_row_is_no_usage(read, label):
    text = edited("console-autosum-row.csv", "\n,,,", f"\n{label},,")
    assert read(text)["totals"]["promptTokens"] == 21389200


def test_row_without_a_date_is_usage(read):
    assert read(edited("console-autosum-row.csv", "2026-11-03", ""))["totals"]["promptTokens"] == 21389200


@pytest.mark.parametrize(
    ("text", "share"),
    [
        (edited("console-autosum-row.csv", "880000", ""), 620 / 975),
        (sample("anthropic-console-usage.csv")[:-60], 19400000 / 20414200),
        (lines(anthropic(1, 1, 8), anthropic(5, 0, None), anthropic(None, 0, 3)), 0.8),
        (lines(result("a", 1, 1, 8), result("b", None, 0, 0)), 0.8),
        (thread("a", 10, 8) + "\n" + thread("b", 10, None), 0.8),
        (json.dumps({"daily": [COUNTS, {**COUNTS, "cacheReadTokens": None}]}), 0.8),
    ],
    ids=["blank cell", "cut row", "api", "claude", "codex", "ccusage"],
)
def test_a_bad_value_costs_only_itself(read, text, share):
    reading = read(text)
    assert cached_share(reading) == share
    assert "leaves out" in " ".join(reading["cautions"])


def test_log_does_not_swallow_the_rest(read_all):
    text = sample("log-plus-figures.txt")
    entries = text[: text.index("Cost per")]
    extra = '{"type":"new-kind","cachedShare":1}\n{"type":"assistant","message":{"usage":{"input_tokens":5\n'
    [[log, typed, tool], [above, below]] = read_all([text, f"cachedShare 90%\n{entries}{extra}"])
    assert (log["log"], values(typed), tool["format"]) == (
        entries,
        {"costPerSession": 0.61},
        "ccusage-json",
    )
    assert not typed["problems"] and not tool.get("problems")
    assert (values(above), below["log"]) == ({"cachedShare": 0.9}, entries + extra)


@pytest.mark.parametrize("pattern", ["cursor-plain/*.csv", "gemini-traps/tmp/app/chats/*.json"])
def test_nor_does_a_log_that_is_one_document(read_all, pattern):
    document = next((FOLDER.parent / "logs" / "cases").glob(pattern)).read_text(encoding="utf-8")
    [[log, typed]] = read_all([f"{document}\ncachedShare 90%"])
    assert (log["log"].strip(), values(typed)) == (document.strip(), {"cachedShare": 0.9})
