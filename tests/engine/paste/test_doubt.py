"""Typed text that could pass for another figure: error cells, currencies, aliases and statistics."""

import pytest

from tests.engine.paste.samples import sample, values

ERRORS = "#DIV/0! #REF! #VALUE! #NAME? #NUM! #WERT! #NV #¡DIV/0! #ЗНАЧ! #N/A Err:502 Fehler:502 #### ########"
HOLES = [*ERRORS.split(), "TBD", "NaN"]
ROWS = [
    "Session length\t{}\t30 days",
    "Session length,{},30 days",
    "Session length;{};30 days",
    "| Session length | {} | 30 days |",
    "Metric\tMay\tWindow\nSession length\t{}\t30 days",
]
LINES = ["Session length  {}  30 days", "Session length: {} 30 days", "Session length\n{}\n30 days"]


@pytest.mark.parametrize("layout", ROWS + LINES)
def test_a_hole_is_never_filled_by_its_neighbour(read_all, layout):
    holes = HOLES + (["", "-"] if layout in ROWS else ["-"] if "\n" in layout else [])
    results = read_all([f"{layout.format(hole)}\nturnsPerSession: 4" for hole in holes])
    for hole, [reading] in zip(holes, results, strict=True):
        assert values(reading) == {"turnsPerSession": 4}, hole
        assert reading["problems"] or reading["unknown"], hole


READ = {
    "metric,USD per day\ncostPerDay,12\ncachedShare,93%": {"costPerDay": 12, "cachedShare": 0.93},
    "metric,Mean per request\nPrompt tokens per call,68k": {"promptTokensPerCall": 68000},
    "Session length\t25 min\tby hand": {"sessionDuration": 1500},
    "sessionDuration\tSession length\tmin\t25": {"sessionDuration": 1500},
    "Metric\tYours\tWindow\nSession length\t25 min\t#REF!": {"sessionDuration": 1500},
    "metric,P50 (min)\nSession length,25": {"sessionDuration": 1500},
    "### Session length\n25 min": {"sessionDuration": 1500},
    "Cost per session: ca. $0.61": {"costPerSession": 0.61},
    "Cost per session: ca $0.61": {"costPerSession": 0.61},
    "Cost per session: US$0.61": {"costPerSession": 0.61},
    "Cost per session (US$): 0.61": {"costPerSession": 0.61},
    "Billed in CAD\nCost per session: 0.61 USD": {"costPerSession": 0.61},
    "Billed in CAD\nCached share: 93%": {"cachedShare": 0.93},
    "Cache hit rate: 93%": {"cachedShare": 0.93},
    "cache_hit_ratio,0.93": {"cachedShare": 0.93},
    "Requests per session 60": {"callsPerSession": 60},
    "Tool latency (ms): 166": {"toolLatency": 0.166},
}
REFUSED = {
    "Session length\t#DIV/0!": "spreadsheet's error",
    "Session length\t#DIV/0!\t30 days": "header row",
    "Session length #DIV/0! 30 days": "error or n/a",
    "Session length ## 30 days": "error or n/a",
    "Session length n/a 30 days": "error or n/a",
    "30 days\t\tSession length": "header row",
    "Cost per session in AUD: 0.61": "currency",
    "metric,USD per month\ncostPerDay,12": "another rate",
    "metric,Cost/week\nCost per day ($),$12": "another rate",
    "metric,P90 (min)\nSession length,25": "statistic",
    "metric,value,statistic\nSession length,25 min,max": "statistic",
    "kind,Session length\np90,25 min": "statistic",
    "Session length  -  30 days": "header row",
    "Session length\t30 days\t#DIV/0!": "header row",
    "Session length\tTurn length\n#DIV/0!\t#REF!": "spreadsheet's error",
    **{
        f"Cost per session{sign}{money}": "currency"
        for sign in (": ", " ", "\t", ",")
        for money in ("CA$0.61", "CA $0.61", "A$0.61", "AU$0.61", "NZ$1", "HK$1", "R$1", "C$1", "0.61 CAD")
    },
    "Cost per session (CAD): 0.61": "currency",
    "metric,Cost (CA$)\ncostPerSession,$0.61": "currency",
    "metric,value_cad\ncostPerSession,0.61": "currency",
    "metric,value,currency\ncostPerSession,0.61,NZD": "currency",
    '{"currency": "CAD", "costPerSession": 0.61}': "currency",
    "All in Canadian dollars\nCost per session: $0.61": "currency",
    "P90 session length: 25 min": "statistic",
    "max session length 25 min": "statistic",
    "Min session length\t25 min": "statistic",
    "90th percentile session length: 25 min": "statistic",
    "Session length p90: 25 min": "statistic",
    "Session length (p90): 25 min": "meaning",
    "Total cost per session: $5": "statistic",
    "Median session length: 25 min (mean)": "both",
}


@pytest.mark.parametrize("text", READ)
def test_read(read, text):
    reading = read(text)
    assert (values(reading), reading["problems"], reading["unknown"]) == (READ[text], [], [])


@pytest.mark.parametrize("text", REFUSED)
def test_refused(read, text):
    reading = read(text)
    assert reading["figures"] == {}
    assert reading["problems"][0].startswith("Line ")
    assert REFUSED[text] in reading["problems"][0]


@pytest.mark.parametrize(
    ("text", "statistic"),
    [
        ("Median session length: 25 min", "median"),
        ("avg session length 25 min", "mean"),
        ("Avg. session duration (min)\t25", "mean"),
        ("Mean session length = 25 min (average)", "mean"),
        ("Session length median: 25 min", "median"),
        ('{"medianSessionDuration": 1500}', "median"),
        ("date,p50_session_duration_minutes\n2026-05-01,25", "median"),
    ],
)
def test_statistic_beside_the_name(read, text, statistic):
    assert read(text)["figures"] == {"sessionDuration": {"value": 1500, "statistic": statistic}}


@pytest.mark.parametrize("name", ["messages", "function calls", "cache misses", "input tokens", "think time"])
def test_alias_that_could_mislead_is_unknown(read, name):
    reading = read(f"{name}: 40")
    assert reading["figures"] == {}
    assert [each["name"] for each in reading["unknown"]] == [name]


def test_shared_alias_asks_which(read):
    metrics = [{"id": id, "title": id, "unit": "share", "aliases": ["hit rate"]} for id in ("one", "two")]
    reading = read("Hit rate: 9%", catalog={"metrics": metrics, "rows": [], "mappings": []})
    assert reading["figures"] == {}
    assert "`one` or `two`" in reading["problems"][0]


@pytest.mark.parametrize(
    ("text", "line", "value"),
    [
        ("\r\nSesion   length: 25 min", 2, 1500),
        ("- **Sesion**\u00a0length: 25 min", 1, 1500),
        ("Sesion length (min): 25", 1, 1500),
        ("sesion_duration_minutes=25", 1, 1500),
        ("Median sesion length\n\n25 min", 1, 1500),
        ("toolShare,Sesion length\n0.3,25 min", 1, 1500),
        ('[{"value": 1500,\n"metric": "sesionDuration"}]', 2, 1500),
        ("P90 sesion length: 25 min", 1, None),
    ],
)
def test_title_in_place_of_an_unknown_name_reads(read, text, line, value):
    [unknown] = read(text)["unknown"]
    assert unknown["line"] == line
    assert unknown["name"] in text.split("\n")[line - 1]
    mended = read(text.replace(unknown["name"], "Session length"))
    assert (values(mended).get("sessionDuration"), mended["unknown"]) == (value, [])


def test_unknown_names_are_not_in_what_is_kept(js, read):
    reading = read("cachedShare 0.9\nsecret_pin: 4711")
    assert reading["unknown"][0]["text"] == "4711"

    assert "4711" not in str(js("core/reading.js", "derivedPart", reading))


def test_typed_limit_is_named(read, read_all):
    assert "200,000 characters" in read("cachedShare 0.9\n" * 13_000)["problems"][0]
    long = sample("codex-exit.txt") + "some words\n" * 20_000
    alone, beside = read_all([long, f"{long}toolShare 30%"])
    assert len(alone) == 1
    assert beside[0] == alone[0]
    assert "200,000 characters" in beside[1]["problems"][0]
