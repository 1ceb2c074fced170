import pytest

from tests.engine.paste.samples import edited, sample, values

GRID = "claude-context-terminal.txt"
LOADED = 3400 + 16800 + 4100 + 520 + 2900 + 1300 + 71500
LESS_DEFINITIONS = LOADED - 16800 - 4100


def mapping(citation, buckets, **rest):
    return {"citation": citation, "tool": "claude-code-context", "buckets": buckets, "reason": "Why.", **rest}


def test_undecided_rows_give_a_second_share(read, catalog):
    undecided = {"systemPromptShare": ["System tools", "MCP tools"]}
    own = mapping("A", {"systemPromptShare": ["System prompt"]}, undecided=undecided)
    reading = read(sample(GRID), catalog={**catalog, "mappings": [own]})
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
    assert values(read(text))["messagesShare"] == 71500 / LESS_DEFINITIONS


def test_new_row_is_unmapped_but_counted(read):
    reading = read(edited(GRID, "⛁ Skills", "⛁ Plugins: 480 tokens (0.2%)\n ⛁ Skills"))
    assert values(reading)["messagesShare"] == 71500 / (LESS_DEFINITIONS + 480)
    assert [
        row["label"] for row in reading["compositions"][0]["rows"] if row.get("share") and "metric" not in row
    ] == ["Plugins"]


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


@pytest.mark.parametrize(("outside", "shares"), [([], {"messagesShare": 0.25}), (["System Tools"], {})])
def test_copilots_joint_row_is_neither_the_system_prompt_nor_left_out(read, catalog, outside, shares):
    buckets = {"systemPromptShare": ["System Prompt"], "messagesShare": ["Messages"]}
    own = mapping("A", buckets, tool="copilot-context", outside=outside)
    reading = read(
        "Context Usage\n○ · ○ System/Tools: 30.0k (20%)\n· · ◉ Messages: 10.0k (6%)\n"
        "· Free Space: 80.0k (50%)\n◎ Buffer: 38.4k (24%)",
        catalog={**catalog, "mappings": [own]},
    )
    assert (reading["format"], values(reading)) == ("copilot-context", shares)


def test_rows_left_out_take_their_rounding_with_them(read):
    reading = read(sample("copilot-context.txt"))
    figure = reading["figures"]["systemPromptShare"]
    assert (figure["range"], "withUndecided" in figure) == ([6850 / 90300, 6950 / 90300], False)
    assert {"label": "System Tools", "tokens": 9300} in reading["compositions"][0]["rows"]


@pytest.mark.parametrize(
    ("messages", "size"),
    [
        (500, None),
        (6191, None),
        (6192, "8,192 to 16,383"),
        (63535, "32,768 to 65,535"),
        (63536, "65,536 to 131,071"),
        (1046576, None),
    ],
)
def test_a_report_stands_beside_its_own_size_alone(read, catalog, messages, size):
    sized = {
        row["id"]: row for row in catalog["rows"] if row["metric"] == "systemPromptShare" and "size" in row
    }
    citation = next(iter(sized.values()))["citation"]
    own = mapping(citation, {"systemPromptShare": ["System prompt"]}, outside=["System tools"])
    rows = (
        f"System prompt: 1000 tokens (1%)\nSystem tools: 1000 tokens (1%)\nMessages: {messages} tokens (9%)"
    )
    by_row = read(f"Context Usage\n{rows}", catalog={**catalog, "mappings": [own]})["byRow"]
    assert [row["size"] for key, row in sized.items() if by_row[key]] == ([f"{size} tokens"] if size else [])


def test_replays_shares_say_how_they_differ(read):
    marks = {
        row.split("/")[0]: own.get("unlike")
        for row, own in read(sample("replay-context.txt"))["byRow"].items()
        if own
    }
    assert "earlier turns" in marks["historyShare"] and "earlier turns" in marks["toolShare"]
    assert marks["otherContextShare"] is None


def test_replay_divides_by_its_heading(read):
    reading = read(edited("replay-context.txt", "346k", "400k"))
    assert values(reading)["toolShare"] == 206 / 400
    assert reading["figures"]["toolShare"]["range"][1] > 260 / 400
    assert "not listed" in reading["cautions"][-1]


def test_replay_sessions_are_pooled(read):
    second = "Session ffffffff  54k tokens of content entered this context\n\n  system   100.0%   54k  x1\n"
    assert values(read(sample("replay-context.txt") + second))["systemPromptShare"] == (31 + 54) / 400
