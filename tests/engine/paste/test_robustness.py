"""Odd text gives a result or a message. A reader that throws fails these tests, through the engine."""

import random

import pytest

from tests.engine.paste.samples import CASES, sample
from tests.engine.paste.test_typed import FORMS

TEXTS = {case["file"]: sample(case["file"]) for case in CASES} | FORMS
FAULTS = ("NaN", "undefined", "[object ", "could not be loaded")
SCRAPS = [
    "-",
    "0",
    "9" * 30,
    "1e999",
    "null",
    "[]",
    "{}",
    '"',
    ",",
    ".",
    "\n",
    "│",
    "%",
    "k",
    "…",
    '"__proto__"',
]


def mangled(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 1, 3, 40, len(text)])
        digits = "".join(chance.choice("0019") if c.isdigit() else c for c in text[start:end])
        text = (
            text[:start]
            + chance.choice(["", text[start:end] * 2, digits, chance.choice(SCRAPS)])
            + text[end:]
        )
    return text


def figures_in(reading):
    for figures in (reading["figures"], reading.get("byRow", {}), *reading.get("byAgent", {}).values()):
        yield from ((key, figure) for key, figure in figures.items() if figure)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("count", [8, pytest.param(40, marks=pytest.mark.slow)])
def test_mangled_text_gives_a_result_or_a_message(read_all, catalog, name, count):
    chance = random.Random(name)
    texts = [mangled(TEXTS[name], chance) for _ in range(count)]
    shares = {metric["id"] for metric in catalog["metrics"] if metric["unit"] == "share"}
    shares |= {row["id"] for row in catalog["rows"] if row["metric"] in shares}
    for text, readings in zip(texts, read_all(texts), strict=True):
        for reading in readings:
            assert any(
                reading.get(key) for key in ("figures", "problems", "unmeasured", "unknown", "workings")
            ), text
            for fault in FAULTS:
                assert fault not in str(reading), text
            for key, figure in figures_in(reading):
                low, high = figure.get("range", [figure["value"]] * 2)
                assert 0 <= low <= figure["value"] <= high, text
                assert key not in shares or high <= 1, text


@pytest.fixture
def read_repeated(engine, catalog):
    """Builds the text in the engine, which spares sending megabytes to it."""
    script = """async ([piece, times, catalog]) => readText(piece.repeat(times), { catalog })"""
    return lambda piece, times: engine.evaluate(script, [piece, times, catalog])


@pytest.mark.parametrize(("piece", "times"), [("x", 20 * 2**20 + 1), ("─", 7 * 2**20)])
def test_more_than_20_mb_is_refused(read_repeated, piece, times):
    [reading] = read_repeated(piece, times)
    assert "20 MB" in reading["problems"][0]


@pytest.mark.parametrize(
    "piece", ['{"a":', "[", "9", " x", "cachedShare x\n", "toolShare 1\nfoo 1\n", '"a,\n']
)
@pytest.mark.parametrize("times", [5_000, 200_000])
def test_repetition_gives_a_short_answer(read_repeated, piece, times):
    [reading] = read_repeated(piece, times)
    assert not any(fault in str(reading) for fault in FAULTS)
    assert len(str(reading)) < 30_000
