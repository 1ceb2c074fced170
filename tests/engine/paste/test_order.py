"""The page takes the later of two readings for the newer."""

from itertools import permutations

import pytest

from tests.engine.paste.samples import sample

COMPARISON = '{"schema": "refdist.comparison.v1", "comparisons": []}'
FILES = [
    "ccusage20-blocks.json",
    "ccusage20-codex-daily.json",
    "ccusage20-table-wide.txt",
    "ccusage17-table-breakdown.txt",
    "anthropic-usage.json",
    "openai-responses-usage.json",
    "claude-usage.txt",
    "claude-context-terminal.txt",
    "copilot-context.txt",
    "copilot-summary.txt",
    "codex-exec.jsonl",
    "codex-exit.txt",
    "gemini-stats.txt",
    "opencode-stats.txt",
    "replay-context.json",
]
REPORTS = {**{name: sample(name) for name in FILES}, "typed": "turnsPerSession 4", "saved": COMPARISON}


def identity(reading):
    return reading["format"], reading["label"], reading.get("totals")


@pytest.mark.parametrize(
    "orders",
    [
        list(permutations(REPORTS, 2)),
        list(permutations([*FILES[:4], "typed"], 3)),
    ],
    ids=["pairs", "one report between two of a tool"],
)
def test_readings_stand_in_the_order_of_their_reports(read_all, orders):
    alone = {name: identity(one) for name, [one] in zip(REPORTS, read_all([*REPORTS.values()]), strict=True)}
    results = read_all(["\n".join(REPORTS[name] for name in order) for order in orders])
    wrong = [
        order
        for order, readings in zip(orders, results, strict=True)
        if [identity(reading) for reading in readings] != [alone[name] for name in order]
    ]
    assert wrong == []
    assert not any("at" in reading for readings in results for reading in readings)
