"""What stands around a typed number: its unit, its label, its column and remarks on it."""

import pytest

from tests.engine.paste.samples import sample, values

LENGTH = {"sessionDuration": 2520}
OURS = "| Metric | {} | {} |\n|--|--|--|\n| Cached share | {} | {} |"

READ = {
    "metric,minutes\nSession length,42": LENGTH,
    "metric,Value in minutes\nSession length,42": LENGTH,
    "metric,value_ms\nSession length,42": {"sessionDuration": 0.042},
    "metric\tms\nSession length\t42": {"sessionDuration": 0.042},
    "\tminutes\nSession length\t42": LENGTH,
    "# metric,minutes\nSession length,42": LENGTH,
    "metric,value\n,minutes\nSession length,42": LENGTH,
    "Kennzahl;Wert;Einheit\nSession length;42;min": LENGTH,
    "toolShare 0.3\nmetric,minutes\nSession length,42": {"toolShare": 0.3, **LENGTH},
    "metric,%\ncachedShare,0.8": {"cachedShare": 0.008},
    "metric,percent\ncachedShare,0.8": {"cachedShare": 0.008},
    "metric,k tokens\npromptTokensPerCall,68": {"promptTokensPerCall": 68_000},
    "metric,Tokens in thousands\npromptTokensPerCall,68": {"promptTokensPerCall": 68_000},
    "metric,minutes\nSession length,90 s": {"sessionDuration": 90},
    "metric,minutes\nSession length,42 (median)": LENGTH,
    "metric,seconds\nSession length,1h30": {"sessionDuration": 5400},
    "metric,Last 30 days\nSession length,42": {"sessionDuration": 42},
    "metric,Team K\npromptTokensPerCall,68": {"promptTokensPerCall": 68},
    "sessionDuration,unit\n42,minutes": LENGTH,
    '{"unit":"minutes","sessionDuration":42}': LENGTH,
    '{"figures":{"sessionDuration":42},"unit":"minutes"}': LENGTH,
    '{"minutes":{"sessionDuration":42}}': LENGTH,
    '{"metric":"sessionDuration","valueMinutes":42}': LENGTH,
    "unit: minutes\nSession length: 42": LENGTH,
    "Times in minutes\nSession length: 42": LENGTH,
    "# in minutes\nSession length: 42": LENGTH,
    "Metric: minutes\nSession length: 42": LENGTH,
    "metric,minutes\nSession length 42": LENGTH,
    '{"meta":{"unit":"minutes"},"sessionDuration":42}': LENGTH,
    '{"units":{"sessionDuration":"min"},"sessionDuration":42}': LENGTH,
    "metric,Mine [h]\nSession length,0.7": LENGTH,
    "metric,ktok\npromptTokensPerCall,68": {"promptTokensPerCall": 68_000},
    "metric,Cost USD ($)\ncostPerSession,2": {"costPerSession": 2},
    "Session length in minutes: 42": LENGTH,
    "session_duration_minutes=42": LENGTH,
    "History share:\n6%": {"historyShare": 0.06},
    "History share\n6%\nSession length:\n\nabout 42 min": {"historyShare": 0.06, **LENGTH},
    "## History share\n6%": {"historyShare": 0.06},
    "History share:\nSession length: 42 min": LENGTH,
    OURS.format("Ours", "Copilot", "n/a", "95.7%"): {},
    OURS.format("Ours", "Copilot", "", "95.7%"): {},
    OURS.format("Team A", "Published", "", "95.7%"): {},
    OURS.format("Published", "Team A", "95.7%", "80%"): {"cachedShare": 0.8},
    OURS.format("May", "How", "80%", "by hand"): {"cachedShare": 0.8},
    OURS.format("Description", "May", "reads", "80%"): {"cachedShare": 0.8},
    "who,cachedShare\nOurs,n/a\nCopilot,95.7%": {},
    "% cached share\t95": {"cachedShare": 0.95},
    "$ cost per session: 0.61": {"costPerSession": 0.61},
    "$ tail -n 1 mine.txt\ncachedShare 0.8": {"cachedShare": 0.8},
    "Cached share: 95% (last 30 days)": {"cachedShare": 0.95},
    "Cached share: 95% (Claude Code, May 2026)": {"cachedShare": 0.95},
    "Session length: 42 (min)": LENGTH,
    "cachedShare=0.99 historyShare=0.06": {"cachedShare": 0.99, "historyShare": 0.06},
    "Session length: 42 min Cached share: 80 %": {"cachedShare": 0.8, **LENGTH},
    "Tool calls per turn: 3.125": {"toolCallsPerTurn": 3.125},
}

REFUSED = {
    "metric,minutes\ncachedShare,42": "not a share",
    "metric,EUR\ncostPerSession,5": "currency",
    "metric,microseconds\nSession length,42": "not a length of time",
    OURS.format("Team A", "Copilot", "n/a", "95.7%"): "several",
    OURS.format("Team A", "Copilot", "", "95.7%"): "several",
    OURS.format("Team A", "Copilot", "to do", "95.7%"): "several",
    OURS.format("Copilot", "Team A", "95.7%", ""): "several",
    "| Cached share | n/a | 95.7% |": "several",
    "| Cached share | | 95.7% |": "several",
    "cachedShare\t\t0.8": "several",
    "Metric         Ours   Copilot\nCached share          95.7%": "empty",
    "| Metric | Published |\n| Cached share | 95.7% |": "published",
    '{"published":{"cachedShare":0.957}}': "published",
    "who,cachedShare\nPublished,95.7%": "published",
    "historyShare very low indeed": "not a share",
    "historyShare six percent": "not a share",
    "History share:\nsix percent": "not a share",
    "# calls per session\t60": "comment",
    "# of calls per session: 60": "comment",
    "5%\nHistory share\n32%\nTool traffic share": "above or below",
    "Session length: 42 (Minuten)": "brackets",
    "Session length: 42 min (p90)": "brackets",
    "Cached share: 95% (published)": "brackets",
    "Cached share: 95% (or 80%)": "brackets",
}


@pytest.mark.parametrize("page", [None, "cachedShare"])
@pytest.mark.parametrize("text", READ)
def test_read(read, text, page):
    reading = read(text, metric=page)
    assert (values(reading), reading["problems"], reading["unknown"]) == (READ[text], [], [])


@pytest.mark.parametrize("text", REFUSED)
def test_refused_while_other_lines_count(read, text):
    reading = read(f"{text}\nturnsPerSession: 4")
    assert values(reading) == {"turnsPerSession": 4}
    assert reading["problems"][0].startswith("Line ")
    assert REFUSED[text] in reading["problems"][0]


@pytest.mark.parametrize(
    "text",
    [
        "Cache miss rate\n5%",
        "Tool traffic\n32%",
        "Cache miss rate:\n5%\n5%",
        "## Cache miss rate\n5%",
        "| Cache miss rate |\n|--|\n| 5% |",
        "Misses, last month\n5%",
        "Misses in 30 days\n5%",
        "Misses\tOther\n5%\t",
        "5%\nCache miss rate",
    ],
)
def test_number_with_a_strange_label_is_not_bare(read, text):
    reading = read(text, metric="cachedShare")
    assert reading["figures"] == {}
    assert reading["unknown"] or reading["problems"]


@pytest.mark.parametrize("text", ["minutes\n42", "Value in minutes:\n42", "about 42 min", "Mine\n2520"])
def test_heading_that_names_nothing_leaves_a_number_bare(read, text):
    assert values(read(text, metric="sessionDuration")) == LENGTH


@pytest.mark.parametrize(
    "text",
    [
        "history shar: ca 6%",
        "history shar: low",
        "history shar six percent",
        "history shar: 6%\nmetric,value\ntoolShare,0.3",
    ],
)
def test_misspelt_line_never_vanishes(read, text):
    reading = read(f"{text}\ncachedShare 99%")
    assert values(reading)["cachedShare"] == 0.99
    assert "history shar" in str([reading["unknown"], reading["problems"]])


def test_commented_figure_is_listed_as_skipped(read):
    assert "comment" in read("# cachedShare 0.1\ntoolShare 0.3")["workings"][0]


@pytest.mark.parametrize("text", ["$ npx ccusage", "me@box:~$ ", "```\n```"])
def test_text_that_is_all_decoration_gets_a_message(read, text):
    assert read(text)["problems"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("calls per sesion", "50"),
        ("cache hit rat", "91%"),
        ("cahcedShare", "0.9"),
        ("my cached share", "91%"),
    ],
)
def test_near_name_beside_a_tools_output(read_all, name, value):
    [[_, typed]] = read_all([sample("claude-usage.txt") + f"{name} {value}"])
    assert [unknown["name"] for unknown in typed["unknown"]] == [name]


@pytest.mark.parametrize("before", [[], ["codex-exit.txt"], ["anthropic-usage.json"]])
@pytest.mark.parametrize("end", [-300, 200])
def test_cut_off_json_is_named(read_all, before, end):
    text = "".join(map(sample, before)) + sample("ccusage20-unified-by-agent.json")[:end]
    [readings] = read_all([text])
    assert sum(bool(reading["figures"]) for reading in readings) == len(before)
    assert str(readings).count("cut off") == 1


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("costPerSession $0.61 (median)", {"value": 0.61, "statistic": "median"}),
        ("promptTokensPerCall: 68k avg", {"value": 68_000, "statistic": "mean"}),
        ("promptTokensPerCall: median 68k", {"value": 68_000, "statistic": "median"}),
        ("metric,Mean minutes\nSession length,42", {"value": 2520, "statistic": "mean"}),
        ("cachedShare 95% (last 30 days)", {"value": 0.95}),
    ],
)
def test_statistic_is_set_where_a_word_says_it(read, text, figure):
    assert list(read(text)["figures"].values()) == [figure]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("166 s", "166 s"),
        ("1000 s", "16 min 40 s"),
        ("7300.5", "2 h 1 min 40.5 s"),
        ("252", "4.2 min"),
        ("166 ms", "0.166 s"),
    ],
)
def test_time_is_shown_without_a_repeating_tail(read, text, shown):
    assert f"read as {shown} (" in read(f"Session length: {text}")["workings"][0]


@pytest.mark.parametrize("first", ["retries", "retryCount"])
def test_shared_title_names_both_ids(read, first):
    metric = {"id": first, "title": "Retry count", "unit": "count", "aliases": []}
    catalog = {"metrics": [metric, {**metric, "id": "redos"}], "rows": [], "mappings": []}
    reading = read(f"Retry count: 2\n{first}: 3", catalog=catalog)
    assert (values(reading), reading["unknown"]) == ({first: 3}, [])
    assert f"`{first}` or `redos`" in reading["problems"][0]


@pytest.mark.parametrize("separator", [",", ";", "\t", '","'])
@pytest.mark.parametrize(
    ("header", "advice"),
    [
        ("metric,title,unit,local,localStatistic,verdict,published", "JSON download"),
        ("metric,title,value,unit,statistic,population,citation", "published figures"),
    ],
)
def test_the_sites_own_csv_is_refused(read, header, advice, separator):
    reading = read(f"{header}\ncachedShare,Cached share,0.9,0.9,,,".replace(",", separator))
    assert (reading["figures"], len(reading["problems"])) == ({}, 1)
    assert advice in reading["problems"][0]
