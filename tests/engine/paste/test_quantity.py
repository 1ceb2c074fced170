import random

import pytest

VALUES = {
    "share": {
        "0.99": 0.99, "95.7%": 0.957, "95.7": 0.957, "~32%": 0.32, "≈ 32 %": 0.32, "28,8 %": 0.288,
        "0,957": 0.957, ".5": 0.5, "0": 0, "1": 1, "1%": 0.01, "0.5%": 0.005, "1.5": 0.015, "100": 1,
        "93,959 %": 0.93959, "95.712": 0.95712, "9.57e-1": 0.957, "about 6 percent": 0.06, "95%.": 0.95,
    },
    "tokens": {
        "68k": 68_000, "68 K tokens": 68_000, "1.2M": 1_200_000, "1,2m": 1_200_000, "1.005k": 1005,
        "1,234": 1234, "1 234": 1234, "1\u202f234": 1234, "1'234": 1234, "1.234.567": 1_234_567,
        "1.234,5": 1234.5, "1,234.5": 1234.5, "12,34,567": 1_234_567, "6.8E+04": 68_000, "2 billion": 2e9,
    },
    "count": {"60": 60, "60 calls": 60, "100.5": 100.5, "1,234": 1234, "4,5": 4.5, "3.125": 3.125},
    "seconds": {
        "252": 252, "4.2 min": 252, "177.8 min": 10668, "4.2m": 252, "1h 30m": 5400, "1h30m": 5400,
        "1 hour and 5 minutes": 3900, "1h 2m 40s": 3760, "1:02:40": 3760, "166 ms": 0.166, "1.1 h": 3960,
        "1.234 s": 1.234, "2 days": 172_800, "1h30": 5400, "2m30": 150, "1h02m30": 3750,
    },
    "usd": {
        "$0.61": 0.61, "0,61 $": 0.61, "USD 1,234.50": 1234.5, "61¢": 0.61, "$1.2k": 1200, "~$1.929": 1.929,
    },
    "ratio": {"5.3x": 5.3, "5,3×": 5.3, "5.3": 5.3, "1,234×": 1234},
}  # fmt: skip

PROBLEMS = [
    ("101%", "share", "more than 100%"),
    ("250", "share", "more than 100%"),
    ("28 fraction", "share", "more than 100%"),
    ("-5%", "share", "negative"),
    ("−$3", "usd", "negative"),
    ("1,234", "share", "ambiguous"),
    ("68.000", "tokens", "ambiguous"),
    ("1h75", "seconds", "not a length of time"),
    ("68k avg (median)", "tokens", "mean and a median"),
    ("1,234k", "tokens", "ambiguous"),
    ("5,312", "ratio", "ambiguous"),
    ("5,312x", "ratio", "ambiguous"),
    ("1:30", "seconds", "hours and minutes"),
    ("1h 30", "seconds", "not a length of time"),
    ("30m 1h", "seconds", "not a length of time"),
    ("68k", "share", "not a share"),
    ("68k", "seconds", "not a length of time"),
    ("5 min", "tokens", "not a number of tokens"),
    ("50%", "count", "not a count"),
    ("$5", "ratio", "not a ratio"),
    ("€5", "usd", "currency"),
    ("90-95%", "share", "range"),
    (">90%", "share", "bound"),
    ("220,979…", "tokens", "cut off"),
    ("1,23,4", "tokens", "separators"),
    ("12 34", "count", "separators"),
    ("1.2.3", "count", "separators"),
    ("1e99", "tokens", "too large"),
    ("9" * 100, "tokens", "too long"),
    ("1/2", "share", "not a share"),
    ("0x10", "count", "not a count"),
    ("NaN", "share", "not a share"),
    ("Infinity", "tokens", "not a number of tokens"),
]


@pytest.fixture
def quantity(js):
    return lambda text, unit: js("paste/quantity.js", "readQuantity", text, {"unit": unit})


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [(text, unit, value) for unit, cases in VALUES.items() for text, value in cases.items()],
)
def test_value_is_exact(quantity, text, unit, value):
    assert quantity(text, unit) == {"value": value}


@pytest.mark.parametrize(("text", "unit", "cause"), PROBLEMS)
def test_problem_names_its_cause(quantity, text, unit, cause):
    assert cause in quantity(text, unit)["problem"]


@pytest.mark.parametrize("text", ["", "  ", "n/a", "N/A", "-", "—", "null"])
def test_blank(quantity, text):
    assert quantity(text, "share") == {"blank": True}


def test_no_percentage_slips(engine):
    script = """async (texts) => {
        const { readQuantity } = await load("paste/quantity.js");
        return texts.map((text) => readQuantity(text, { unit: "share" }).value);
    }"""
    texts = [f"{tenths // 10}.{tenths % 10}%" for tenths in range(1001)]
    assert engine.evaluate(script, texts) == [tenths / 1000 for tenths in range(1001)]


@pytest.fixture
def with_daily_cost(catalog):
    daily = {"id": "costPerDay", "title": "Cost per active day", "unit": "usd", "over": "day", "aliases": []}
    return catalog | {"metrics": [*(each for each in catalog["metrics"] if each["id"] != daily["id"]), daily]}


RATES = {
    "costPerDay: $12/day": 12, "costPerDay $12 a day": 12, "Cost per active day: 12 USD per active day": 12,
    "costPerDay $12 (per day)": 12, "costPerDay $12 / day (median)": 12, "costPerDay (USD/day): 12": 12,
    "promptTokensPerCall 68k tokens/call": 68_000, "promptTokensPerCall: 68k/LLM call avg": 68_000,
    "metric,value (k tokens)\npromptTokensPerCall,68/call": 68_000, "turnsPerSession 4 prompts/session": 4,
    "callsPerTurn 6 calls per turn": 6, "sessionDuration 25 min/session": 1500, "toolLatency 3 s/call": 3,
    "cachedShare 95 per cent": 0.95,
}  # fmt: skip

OTHER_RATES = [
    "costPerDay $12/month", "costPerSession $12/day", "costPerDay $12 (per week)",
    "promptTokensPerCall 68k tokens/turn", "promptTokensPerCall 68k/tool call",
    "turnsPerSession 60 calls/session",
    "callsPerTurn 5 tool calls/turn", "sessionDuration 3 h a day", "cachedShare 95% per call",
    "metric,value,unit\ncostPerDay,$300,USD/month",
]  # fmt: skip


@pytest.mark.parametrize("text", RATES)
def test_the_metrics_own_rate_is_read(read, with_daily_cost, text):
    reading = read(text, catalog=with_daily_cost)
    assert ([each["value"] for each in reading["figures"].values()], reading["problems"]) == (
        [RATES[text]],
        [],
    )


@pytest.mark.parametrize("text", OTHER_RATES)
def test_another_rate_is_refused(read, with_daily_cost, text):
    reading = read(text, catalog=with_daily_cost)
    assert reading["figures"] == {}
    assert "another rate" in reading["problems"][0]


def test_a_bare_rate_on_a_metric_page(read):
    for text in ("68k tokens/call", "68k tokens per call"):
        assert read(text, metric="promptTokensPerCall")["figures"] == {
            "promptTokensPerCall": {"value": 68_000}
        }


@pytest.mark.parametrize("unit", VALUES)
def test_what_is_shown_reads_back(engine, catalog, unit):
    """In a field, and as a line under the metric's title, as after a reload."""
    script = """async (metric, values, catalog) => {
        const { readQuantity } = await load("paste/quantity.js");
        const { showExactly } = await load("paste/show-exactly.js");
        return Array.fromAsync(values, async (value) => {
            const shown = `${showExactly(value, metric.unit)} (median)`;
            const [{ figures }] = await readText(`${metric.title}: ${shown}`, { catalog });
            return [shown, readQuantity(shown, metric), figures[metric.id]];
        });
    }"""
    chance = random.Random(unit)
    drawn = [
        float(f"{chance.randrange(10 ** chance.randint(1, 7))}e{chance.randint(-6, 2)}") for _ in range(150)
    ]
    edges = [0, 1, 1.234, 123.456, 1234, 1234.5, 600, 36_000, 3_600_000, 1e-12, 1 - 1e-12]
    values = [value for value in (*edges, *drawn) if unit != "share" or value <= 1]
    metric = next(each for each in catalog["metrics"] if each["unit"] == unit)
    for value, (shown, *figures) in zip(
        values, engine.evaluate(script, metric, values, catalog), strict=True
    ):
        assert figures == [{"value": pytest.approx(value, rel=1e-6, abs=0), "statistic": "median"}] * 2, shown
