"""Layouts beyond the samples. Each expected share is the arithmetic of that tool's convention."""

import json

import pytest

from tests.engine.paste.samples import cached_share, edited, sample


def lines(*documents):
    return "\n".join(map(json.dumps, documents))


def anthropic(fresh, written, read):
    return {"input_tokens": fresh, "cache_creation_input_tokens": written, "cache_read_input_tokens": read}


def result(session, *counts):
    return {"type": "result", "session_id": session, "usage": anthropic(*counts)}


def thread(name, prompt, cached):
    usage = {"input_tokens": prompt, "cached_input_tokens": cached}
    started = {"type": "thread.started", "thread_id": f"{name * 8}-0000-7000-8000-{name * 12}"}
    return lines(started, {"type": "turn.completed", "usage": usage})


def gateway(total, fresh=10_000):
    return {**anthropic(fresh, 0, 8200), "output_tokens": 50, "total_tokens": total}


def bare_codex(*cached):
    return lines(*({"input_tokens": 10_000, "cached_input_tokens": count} for count in cached))


GEMINI = "Model Usage  Reqs  Input Tokens  Cache Reads  Output Tokens\n"
SAVINGS = "\nSavings Highlight: {} of input tokens were served from the cache, reducing costs."
NERDS = "Model Stats For Nerds\nMetric  pro  flash\nRequests  9  2\nTokens\n"
COPILOT_2025 = (
    "Total usage est: 1 Premium request\nTotal duration (API): 59s\nUsage by model:\n  claude-sonnet-4.5  "
)

SHARES = {
    "claude cost": (
        "Total cost: $1\nUsage: 100 input, 5 output, 800 cache read, 100 cache write",
        "claude-usage",
        0.8,
    ),
    "claude line only": (
        "Prompt cache (main): 64 requests · 96% of input tokens from cache",
        "claude-usage",
        0.96,
    ),
    "claude twice": (
        edited("claude-usage.txt", "7.4m", "1m") + sample("claude-usage.txt"),
        "claude-usage",
        7400 / 7729.7,
    ),
    "claude stream": (
        lines(
            {"type": "assistant", "session_id": "a", "message": {"usage": anthropic(9, 9, 9)}},
            result("a", 1, 1, 1),
            result("a", 1, 1, 8),
        ),
        "claude-result",
        0.8,
    ),
    "claude sessions": (json.dumps([result("a", 1, 1, 8), result("b", 10, 0, 0)]), "claude-result", 0.4),
    "claude quoting codex": (
        edited("claude-print-result.json", "Done.", "Token usage: total=2 input=1 output=1"),
        "claude-result",
        608700 / 682231,
    ),
    "codex uncached": ("Token usage: total=1,200 input=1,000 output=200", "codex-exit", 0),
    "codex in German": (
        "Token usage: total=1.200 input=1.000 (+ 3.000 cached) output=200",
        "codex-exit",
        0.75,
    ),
    "codex resumed": (
        "\n".join([thread("a", 50, 0), thread("b", 100, 20), thread("a", 100, 80)]),
        "codex-exec",
        0.5,
    ),
    "copilot 2025": (
        COPILOT_2025 + "200.0k input, 3.4k output, 150.0k cache read, 0 cache write (Est. 1 Premium request)",
        "copilot-summary",
        0.75,
    ),
    "copilot 2025 without estimate": (
        COPILOT_2025 + "200.0k input, 3.4k output, 150.0k cache read",
        "copilot-summary",
        0.75,
    ),
    "copilot bullets": (
        "Requests 1 Premium (29s)\nTokens ↑ 40.0k • ↓ 2.2k • 10.0k (cached) • 2.0k (reasoning)",
        "copilot-summary",
        0.25,
    ),
    "copilot by model": (
        sample("copilot-summary.txt") + "gpt-5 ↑ 9.0k (1.0k cached) • ↓ 1k",
        "copilot-summary",
        7619 / 8426,
    ),
    "gemini excluding": (
        GEMINI + "gemini-3-pro 9 6,000 4,000 10" + SAVINGS.format("4,000 (40.0%)"),
        "gemini-stats",
        0.4,
    ),
    "gemini including": (GEMINI + "gemini-3-pro 9 8,000 4,000 10", "gemini-stats", 0.5),
    "gemini cut before savings": (GEMINI + "gemini-3-pro 9 1,000 4,000 10", "gemini-stats", 0.8),
    "gemini 2025": (
        "Model Usage Reqs Input Tokens Output Tokens\ng-1 2 1,00,000 5\ng-2 1 20,000 5"
        + SAVINGS.format("40,000 (33.3%)"),
        "gemini-stats",
        1 / 3,
    ),
    "gemini by model": (
        NERDS + "↳ Input  1,000  500\n↳ Cache Reads  4,000 (80.0%)  500 (50.0%)\nRoles\n↳ Input 7 7",
        "gemini-stats",
        0.75,
    ),
    "gemini by model 2025": (
        NERDS + "↳ Prompt  5,000  1,000\n↳ Cached  4,000 (80.0%)  500 (50.0%)",
        "gemini-stats",
        0.75,
    ),
    "opencode models": (
        sample("opencode-stats.txt")
        + "│ Input Tokens 1.0M │\n│ Output Tokens 1K │\n│ Cache Read 2.0M │\n│ Cache Write 0 │",
        "opencode-stats",
        1527 / 1638,
    ),
    "anthropic response": (
        lines({"id": "m", "type": "message", "usage": anthropic(1, 1, 8)}),
        "anthropic-usage",
        0.8,
    ),
    "anthropic member": (f'"usage": {lines(anthropic(1, 1, 8))},', "anthropic-usage", 0.8),
    "anthropic fragment": (lines(anthropic(1, 1, 8))[1:-1], "anthropic-usage", 0.8),
    "anthropic in Python": (
        "Usage(cache_creation_input_tokens=1, cache_read_input_tokens=8, input_tokens=1)",
        "anthropic-usage",
        0.8,
    ),
    "anthropic stream": (
        lines(
            {"type": "message_start", "message": {"id": "m", "usage": anthropic(1, 1, 8)}},
            {"type": "message_delta", "usage": anthropic(1, 1, 8)},
            anthropic(10, 0, 0),
        ),
        "anthropic-usage",
        0.4,
    ),
    "openai chat": (
        lines({"usage": {"prompt_tokens": 10, "prompt_tokens_details": {"cached_tokens": 8}}}),
        "openai-usage",
        0.8,
    ),
    "openai fragment": (
        '"input_tokens": 10,\n"input_tokens_details": {"cached_tokens": 8}',
        "openai-usage",
        0.8,
    ),
    "gateway": (
        lines(
            {"prompt_tokens": 10, "prompt_tokens_details": {"cached_tokens": 8}, "cache_read_input_tokens": 8}
        ),
        "openai-usage",
        0.8,
    ),
    "total that includes": (lines(gateway(10_050)), "anthropic-usage", 0.82),
    "total that excludes": (lines(gateway(18_250)), "anthropic-usage", 8200 / 18_200),
    "total without the cache": (lines(gateway(1850, fresh=1800)), "anthropic-usage", 0.82),
    "gateway without details": (
        lines(
            {"usage": {"prompt_tokens": 10, "cache_read_input_tokens": 8, "cache_creation_input_tokens": 0}}
        ),
        "openai-usage",
        0.8,
    ),
    "None in Python": (
        "Usage(cache_creation_input_tokens=None, cache_read_input_tokens=61400, input_tokens=18)",
        "anthropic-usage",
        61_400 / 61_418,
    ),
    "codex counts that fall": (bare_codex(8200, 0), "codex-exec", 0.41),
    "codex thread that falls": (thread("a", 100, 80) + "\n" + thread("a", 60, 0), "codex-exec", 0.5),
    "console with exponents": (
        edited("anthropic-console-usage.csv", "19400000", "1.94E+07"),
        "anthropic-csv",
        20020000 / 21389200,
    ),
    "console from a spreadsheet": (
        "Usage\nusage_input_tokens_cache_read;usage_input_tokens_no_cache;usage_input_tokens_cache_write_5m\n8.000;1.000;1.000\n;;",
        "anthropic-csv",
        0.8,
    ),
}

UNMEASURED = {
    "claude without counts": "Total cost: $0.00\nTotal duration (API): 0s",
    "claude line damaged": edited("claude-usage.txt", "7.4m cache", "7.4… cache"),
    "claude cut before writes": sample("claude-usage.txt").split(", 286.5k")[0],
    "claude stream cut": lines(
        {"type": "assistant", "session_id": "a", "message": {"usage": anthropic(1, 1, 8)}}
    ),
    "claude result cut": sample("claude-print-result.json")[:-40],
    "codex cut": "Token usage: total=231,870 input=204,310",
    "codex status": "Token usage: 12.3K total (10K input + 2.3K output)",
    "codex failed": lines({"type": "thread.started", "thread_id": "a"}, {"type": "turn.failed"}),
    "more cached than input": thread("a", 10, 11),
    "copilot without cache": "Tokens ↑ 40.0k • ↓ 2.2k",
    "gemini without cache": "Model Usage Reqs Input Tokens Output Tokens\ngemini-2.5-pro 2 1,000 5",
    "api without cache": lines({"input_tokens": 10, "output_tokens": 1}),
    "api without writes": '"input_tokens": 1, "cache_read_input_tokens": 8',
    "api cut in a number": lines(anthropic(1, 1, 8000))[:-3],
    "api total fits nothing": lines(gateway(12_000)),
    "api calls disagree": lines(gateway(10_050), gateway(1850, fresh=1800)),
    "codex calls or running totals": bare_codex(0, 8200),
    "api negative": lines(anthropic(-1, 1, 8)),
    "console number cut": sample("anthropic-console-usage.csv").split("400000")[0],
    "console column missing": edited("anthropic-console-usage.csv", "tokens_no_cache", "other"),
    "replay with only the published figure": edited(
        "replay-burn.txt", "97% of the prompt served from cache", ""
    ),
}


@pytest.mark.parametrize("name", SHARES)
def test_share(read, name):
    text, format_, share = SHARES[name]
    reading = read(text)
    assert (reading["format"], cached_share(reading)) == (format_, pytest.approx(share))
    assert reading["figures"]["cachedShare"]["statistic"] == "pooled"


@pytest.mark.parametrize("name", UNMEASURED)
def test_never_a_guess(read, name):
    reading = read(UNMEASURED[name])
    assert reading["figures"] == {}
    assert reading["unmeasured"]["cachedShare"]


def test_rounding_leaves_a_range(read):
    reading = read("Total usage est: 3 Premium requests\n gpt-5 1.4m in, 12.8k out, 1.2m cached")
    assert reading["figures"]["cachedShare"]["range"] == pytest.approx([1.15 / 1.45, 1.25 / 1.35])
    assert "range" not in read(sample("codex-exit.txt"))["figures"]["cachedShare"]


def test_range_where_reads_are_part_of_the_sum(read):
    figure = read("m: 1.0k input, 5 output, 3k cache read, 0 cache write")["figures"]["cachedShare"]
    assert figure["range"] == pytest.approx([2950 / 4000, 3050 / 4000])


@pytest.mark.parametrize(
    ("name", "word"), [("anthropic-usage.json", "exclude"), ("openai-responses-usage.json", "include")]
)
def test_workings_state_the_convention_and_one_call_is_cautioned(read, name, word):
    reading = read(sample(name))
    assert f"taken to {word}" in reading["workings"][0]
    assert "one call" in reading["cautions"][0]
    assert read(sample(name) * 2)["cautions"] == []


@pytest.mark.parametrize(
    ("name", "model"), [("claude-usage.txt", "opus"), ("copilot-usage-early2026.txt", "sonnet")]
)
def test_missing_model_line_is_cautioned(read, name, model):
    partial = "\n".join(line for line in sample(name).split("\n") if model not in line)
    assert "may be missing" in read(partial)["cautions"][-1]
    assert "may be missing" not in read(sample(name))["cautions"][-1]


def test_replay_shares_of_two_agents_are_not_pooled(read):
    grok = "\n  grok\n    5 request(s)\n    80% of the prompt served from cache\n"
    reading = read(sample("replay-burn.txt") + grok)
    assert reading["figures"] == {}
    assert {agent: own["cachedShare"]["value"] for agent, own in reading["byAgent"].items()} == {
        "claude-code": 0.97,
        "grok": 0.8,
    }
