import json

import pytest

from tests.engine.paste.samples import cached_share, edited, sample, values

COUNTS = {
    "inputTokens": 10,
    "outputTokens": 5,
    "cacheCreationTokens": 10,
    "cacheReadTokens": 80,
    "totalTokens": 105,
}


def report(name):
    return json.loads(sample(name))


def session_table(*rows):
    header = (
        "Session",
        "Models",
        "Input",
        "Output",
        "Cache Create",
        "Cache Read",
        "Total Tokens",
        "Cost (USD)",
    )
    return "\n".join(f"│ {' │ '.join(row)} │" for row in (header, *rows))


def uuid(number):
    return f"00000000-0000-4000-8000-{number:012}"


@pytest.mark.parametrize(("total", "share"), [(105, 0.8), (150, 0.8), (5, None)])
def test_only_a_total_below_the_counts_changes_the_convention(read, total, share):
    assert cached_share(read(json.dumps({"totals": {**COUNTS, "totalTokens": total}}))) == share


def test_table_whose_input_includes_the_cache(read):
    table = edited("ccusage20-codex-table.txt", "  659,122", "3,629,362")
    assert cached_share(read(table)) == 2970240 / 3629362
    assert cached_share(read(table.replace("3,654,070", "3,654,0…"))) is None


def test_projects(read):
    assert cached_share(read(json.dumps({"projects": {"a": [COUNTS]}, "totals": COUNTS}))) == 0.8


def test_sections_count_once(read):
    both = {**report("ccusage20-unified-daily.json"), **report("ccusage20-unified-session.json")}
    assert read(json.dumps(both))["totals"]["cachedTokens"] == 19737742
    assert read(sample("ccusage20-table-wide.txt") * 2)["totals"]["cachedTokens"] == 19737742


def test_two_reports_stay_apart(read_all):
    [readings] = read_all([sample("ccusage20-blocks.json") + sample("ccusage20-codex-daily.json")])
    assert [reading["agents"] for reading in readings] == [["claude-code"], ["codex"]]


def test_only_blocks_count_calls(read):
    assert read(sample("ccusage20-blocks.json"))["totals"]["calls"] == 224
    assert "calls" not in read(sample("ccusage20-claude-daily.json"))["totals"]


def test_unknown_agent_is_other(read):
    reading = read(edited("ccusage20-unified-by-agent.json", '"codex"', '"my-secret-bot"'))
    assert list(reading["byAgent"]) == reading["agents"] == ["claude-code", "other"]


@pytest.mark.parametrize(
    ("name", "agents"),
    [
        ("claude-daily", None),
        ("blocks", ["claude-code"]),
        ("codex-daily", ["codex"]),
        ("unified-daily", ["claude-code", "codex"]),
    ],
)
def test_agent_is_named_only_where_the_report_shows_it(read, name, agents):
    assert read(sample(f"ccusage20-{name}.json")).get("agents") == agents


def test_tail_of_a_report_gives_its_totals(read):
    text = sample("ccusage20-unified-daily.json")
    assert cached_share(read(text[len(text) // 2 :])) == 19737742 / 21006693


def test_head_of_a_report_gives_nothing(read):
    text = sample("ccusage20-blocks.json")
    reading = read(text[: len(text) // 2])
    assert (reading["figures"], len(reading["problems"])) == ({}, 1)


def test_no_split_when_rows_are_missing(read):
    rows = [row for row in sample("ccusage20-table-wide.txt").split("\n") if "581,137" not in row]
    reading = read("\n".join(rows))
    assert cached_share(reading) == 19737742 / 21006693
    assert "byAgent" not in reading


def test_cost_per_session_by_agent(read):
    reading = read(sample("ccusage20-unified-session.json"))
    cost = reading["byAgent"]["codex"]["costPerSession"]
    assert cost["value"] == pytest.approx((0.32490535 + 1.69426215) / 2)
    assert (cost["statistic"], cost["basis"]) == ("median", {"count": 2, "of": "session"})


def test_session_without_a_price_is_not_free(read):
    document = report("ccusage20-claude-session.json")
    document["sessions"][0]["totalCost"] = 0
    reading = read(json.dumps(document))
    assert values(reading)["costPerSession"] == pytest.approx((1.92910945 + 0.4920625) / 2)
    assert "no price" in reading["cautions"][0]


@pytest.mark.parametrize(("second", "cost"), [(uuid(2), 2), ("my-app", None)])
def test_cost_from_a_table_of_real_sessions(read, second, cost):
    counts = ("m", "10", "5", "10", "80", "105")
    total = ("Total", "", "20", "10", "20", "160", "210", "$4.00")
    table = session_table((uuid(1), *counts, "$1.00"), (second, *counts, "$3.00"), total)
    assert values(read(table)).get("costPerSession") == cost


def dated(kind, key, *labels):
    return json.dumps({kind: [{key: label, **COUNTS} for label in labels]})


@pytest.mark.parametrize(
    ("text", "period"),
    [
        (dated("daily", "date", "2026-05-03", "2026-04-30"), ("2026-04-30", "2026-05-03")),
        (dated("daily", "date", "Oct 3, 2026"), ("2026-10-03", "2026-10-03")),
        (dated("weekly", "week", "2026-12-27"), ("2026-12-27", "2027-01-02")),
        (dated("weekly", "period", "2026-05-03"), ("2026-05-03", "2026-05-09")),
        (dated("monthly", "month", "2028-01", "2028-02"), ("2028-01-01", "2028-02-29")),
        (dated("monthly", "month", "Nov 2026"), ("2026-11-01", "2026-11-30")),
        (sample("ccusage20-codex-table.txt"), ("2026-10-30", "2026-11-03")),
        (sample("ccusage20-table-wide.txt"), ("2026-10-30", "2026-11-03")),
        (sample("ccusage20-unified-by-agent.json"), ("2026-10-01", "2026-11-30")),
        (dated("daily", "date", "2026-05-03", "05/04/2026"), None),
        (edited("ccusage20-codex-table.txt", "│ 2026-10-30 │", ""), None),
        (sample("ccusage20-unified-session.json"), None),
        (sample("ccusage20-blocks.json"), None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_period(read, text, period):
    reading = read(text)
    assert reading.get("period") == (period and dict(zip(("from", "to"), period, strict=True)))
    assert not reading.get("problems")


@pytest.mark.parametrize("label", ["2026-02-30", "2026-13", "2026-00-10", "Apr 31, 2026"])
def test_impossible_date_is_said(read, label):
    reading = read(dated("daily", "date", "2026-01-05", label))
    assert (cached_share(reading), reading.get("period")) == (0.8, None)
    assert label in reading["problems"][0]
