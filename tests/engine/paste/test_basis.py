"""Links and saved files keep a figure's basis but no cautions, so narrow inputs must set it."""

import pytest

from tests.engine.paste.samples import sample
from tests.engine.paste.test_conventions import SHARES
from tests.engine.paste.test_robustness import figures_in

BASES = {
    "call": ["anthropic-usage.json", "openai-responses-usage.json"],
    "session": [
        "claude-usage.txt", "claude-print-result.json", "codex-exit.txt", "codex-exec.jsonl",
        "copilot-summary.txt", "copilot-usage-early2026.txt", "gemini-stats.txt",
    ],
    "context snapshot": [
        "claude-context-terminal.txt", "copilot-context.txt", "replay-context.json", "replay-context.txt",
    ],
}  # fmt: skip


def bases(reading):
    return {tuple(figure.get("basis", {}).values()) for _, figure in figures_in(reading)}


@pytest.mark.parametrize(("name", "of"), [(name, of) for of, names in BASES.items() for name in names])
def test_one_of_a_kind(read, name, of):
    assert bases(read(sample(name))) == {(1, of)}


@pytest.mark.parametrize(
    ("name", "basis"),
    [
        ("anthropic stream", (2, "call")),
        ("claude sessions", (2, "session")),
        ("codex resumed", (2, "session")),
        ("claude line only", (1, "session")),
        ("gemini by model", (1, "session")),
    ],
)
def test_other_layouts(read, name, basis):
    assert bases(read(SHARES[name][0])) == {basis}


@pytest.mark.parametrize("name", ["ccusage20-unified-session.json", "opencode-stats.txt"])
def test_report_that_counts_its_sessions(read, name):
    reading = read(sample(name))
    assert reading["figures"]["cachedShare"]["basis"] == {
        "count": reading["totals"]["sessions"],
        "of": "session",
    }
    assert () not in bases(reading)


def test_report_by_period_has_none(read):
    assert bases(read(sample("ccusage20-unified-by-agent.json"))) == {()}
