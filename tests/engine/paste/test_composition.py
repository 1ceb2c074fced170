import pytest

from tests.engine.paste.samples import edited, sample, values

GRID = "claude-context-terminal.txt"
LOADED = 3400 + 16800 + 4100 + 520 + 2900 + 1300 + 71500


def mapping(citation, buckets, **rest):
    return {"citation": citation, "tool": "claude-code-context", "buckets": buckets, "reason": "Why.", **rest}


def test_undecided_rows_give_a_second_share(read):
    reading = read(sample(GRID))
    figure = reading["figures"]["systemPromptShare"]
    assert figure["withUndecided"] == (3400 + 16800 + 4100) / LOADED
    assert "statistic" not in figure
    assert reading["compositions"][0]["rows"][1] == {
        "label": "System tools",
        "tokens": 16800,
        "share": 16800 / LOADED,
        "metric": "systemPromptShare",
        "undecided": True,
    }


def test_the_mapping_decides(read, catalog):
    changed = mapping("A", {"toolShare": ["system TOOLS", "Skills"], "noSuchMetric": ["Messages"]})
    reading = read(sample(GRID), catalog={**catalog, "mappings": [changed]})
    assert values(reading) == {"toolShare": (16800 + 1300) / LOADED}
    assert "metric" not in reading["compositions"][0]["rows"][0]


def test_each_publication_gets_its_own_mapping(read, catalog):
    mappings = [
        mapping("A", {"toolShare": ["Skills"]}),
        mapping("B", {"historyShare": ["Messages"]}, rest="toolShare"),
    ]
    rows = [{"id": citation, "metric": "toolShare", "citation": citation} for citation in "ABC"]
    rows.append({"id": "D", "metric": "cachedShare", "citation": "A"})
    by_row = read(sample(GRID), catalog={**catalog, "mappings": mappings, "rows": rows})["byRow"]
    shares = {row: figure and figure["value"] for row, figure in by_row.items()}
    assert shares == {"A": 1300 / LOADED, "B": (LOADED - 71500) / LOADED, "C": None}


@pytest.mark.parametrize("order", [1, -1])
def test_each_overall_share_follows_its_metrics_lead_row(read, catalog, order):
    mappings = [
        mapping("A", {"toolShare": ["Skills"], "historyShare": ["System prompt"]}),
        mapping("B", {"toolShare": ["Messages"], "historyShare": ["Skills"], "messagesShare": ["MCP tools"]}),
    ]
    ranked = [("toolShare", "CBA"), ("historyShare", "AB"), ("messagesShare", "A")]
    rows = [
        {"id": f"{metric}/{citation}", "metric": metric, "citation": citation, "rank": rank}
        for metric, citations in ranked
        for rank, citation in enumerate(citations)
    ]
    reading = read(sample(GRID), catalog={**catalog, "mappings": mappings[::order], "rows": rows[::order]})
    tokens = {"toolShare": 71500, "historyShare": 3400, "messagesShare": 4100}
    assert values(reading) == {metric: count / LOADED for metric, count in tokens.items()}
    assert sorted(line[-3] for line in reading["workings"] if "mapped for" in line) == ["A", "B", "B"]


SHARES_BESIDE = """async (catalog, given) => {
    const { shareBeside } = await load("compare/matching.js");
    const { fromProjections } = await load("core/reading.js");
    const reading = { ...given, findings: fromProjections(given) };
    return [..."ABC"].map((citation) => shareBeside(reading, "toolShare", citation, catalog)?.value ?? null);
}"""


@pytest.mark.parametrize("lost", [{}, {"compositions": []}], ids=["pasted", "from a link"])
def test_a_bar_takes_its_own_publications_share(engine, read, catalog, lost):
    mappings = [mapping("A", {"toolShare": ["Skills"]}), mapping("B", {"toolShare": ["Messages"]})]
    rows = [
        {"id": f"toolShare/{each}", "metric": "toolShare", "citation": each, "scope": {}} for each in "ABC"
    ]
    catalog = {**catalog, "mappings": mappings, "rows": rows}
    reading = read(sample(GRID), catalog=catalog) | lost
    assert engine.evaluate(SHARES_BESIDE, catalog, reading) == [1300 / LOADED, 71500 / LOADED, None]


def test_no_mapping_no_figures(read, catalog):
    reading = read(sample(GRID), catalog={**catalog, "mappings": []})
    assert (reading["figures"], len(reading["problems"])) == ({}, 1)


@pytest.mark.parametrize(
    "text",
    [
        sample(GRID) + "\nSuggestions\n Bash results using 45k tokens (22%)\n",
        sample(GRID) + "\nMemory files · /memory\n└ Project (/demo/CLAUDE.md): 2.9k tokens\n",
        edited(GRID, "⛁ Skills", "⛁ MCP tools (deferred): 9k tokens\n ⛁ Skills"),
        edited(GRID, "⛁ Skills", "⛝ Reserved: 45.0k tokens (22.5%) [autocompact + output tokens]\n ⛁ Skills"),
        edited(GRID, "Autocompact buffer", "Compact buffer"),
        edited(GRID, "100.5k/200k", "133.5k/200k"),
        edited(GRID, "71.5k", "1k") + sample(GRID),
    ],
    ids=["advice", "details", "deferred", "reserved", "buffer", "headline", "earlier report"],
)
def test_only_loaded_rows_count(read, text):
    assert values(read(text))["messagesShare"] == 71500 / LOADED


def test_new_row_is_unmapped_but_counted(read):
    reading = read(edited(GRID, "⛁ Skills", "⛁ Plugins: 480 tokens (0.2%)\n ⛁ Skills"))
    assert values(reading)["messagesShare"] == 71500 / (LOADED + 480)
    assert "metric" not in reading["compositions"][0]["rows"][-1]


@pytest.mark.parametrize(
    "text",
    [sample(GRID).split("⛁ Messages")[0], sample(GRID).split("(1.7%)")[1], edited(GRID, "16.8k", "16.…")],
    ids=["no end", "no start", "damaged"],
)
def test_partial_report_gives_no_shares(read, text):
    reading = read(text)
    assert reading["figures"] == {}
    assert reading["problems"]


def test_fresh_context_is_cautioned(read):
    assert "fresh" in read(edited(GRID, "71.5k tokens", "8 tokens"))["cautions"][0]
    assert "fresh" not in read(sample(GRID))["cautions"][0]


def test_copilots_joint_row_is_not_the_system_prompt(read):
    reading = read(
        "Context Usage\n○ · ○ System/Tools: 30.0k (20%)\n· · ◉ Messages: 10.0k (6%)\n"
        "· Free Space: 80.0k (50%)\n◎ Buffer: 38.4k (24%)"
    )
    assert (reading["format"], values(reading)) == ("copilot-context", {"messagesShare": 0.25})


def test_replay_divides_by_its_heading(read):
    reading = read(edited("replay-context.txt", "346k", "400k"))
    assert values(reading)["toolShare"] == 206 / 400
    assert reading["figures"]["toolShare"]["range"][1] > 260 / 400
    assert "not listed" in reading["cautions"][-1]


def test_replay_sessions_are_pooled(read):
    second = "Session ffffffff  54k tokens of content entered this context\n\n  system   100.0%   54k  x1\n"
    assert values(read(sample("replay-context.txt") + second))["systemPromptShare"] == (31 + 54) / 400
