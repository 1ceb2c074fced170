"""What the build and the browser each work out for themselves must agree."""

from datetime import datetime

import pytest

from refdist.library import age
from refdist.library.numerals import format_value
from refdist.render.axis import axis_for


@pytest.mark.parametrize(
    ("value", "unit", "shown"),
    [
        (0, "share", "0%"),
        (0.0004, "share", "<0.1%"),
        (0.9996, "share", ">99.9%"),
        (1, "share", "100%"),
        (0.14, "share", "14%"),
        (0.0625, "share", "6.3%"),
        (0.9745, "share", "97.5%"),
        (100.5, "count", "100.5"),
        (145.08, "count", "145.1"),
        (999.96, "count", "1,000"),
        (236090.25, "tokens", "236,090 tokens"),
        (1, "tokens", "1 token"),
        (5.3, "ratio", "5.3×"),
        (0.166, "seconds", "0.166 s"),
        (252, "seconds", "4.2 min"),
        (0, "seconds", "0 s"),
        (90, "seconds", "90 s"),
        (119.99, "seconds", "2 min"),
        (142.9, "seconds", "142.9 s"),
        (252.3, "seconds", "252.3 s"),
        (599.99, "seconds", "10 min"),
        (603, "seconds", "10.1 min"),
        (1813.187, "seconds", "30.2 min"),
        (5400, "seconds", "90 min"),
        (7199.9, "seconds", "2 h"),
        (10668, "seconds", "177.8 min"),
        (21240, "seconds", "5.9 h"),
        (35999, "seconds", "10 h"),
        (60976.711, "seconds", "16.9 h"),
        (3600360, "seconds", "1,000.1 h"),
        (743400, "seconds", "206.5 h"),
        (13.4, "usd", "$13.40"),
        (146.19, "usd", "$146.19"),
        (146.2, "usd", "$146.20"),
        (146.96, "usd", "$147"),
        (178, "usd", "$178"),
        (0.0046, "usd", "$0.0046"),
    ],
)
def test_numbers(js, value, unit, shown):
    assert format_value(value, unit) == js("core/format.js", "formatValue", value, unit) == shown


@pytest.mark.parametrize(
    ("now", "spelled", "weaker"),
    [
        ("2026-05-01T00:00:00+00:00", "this month", False),
        ("2026-07-01T00:00:00+00:00", "1 month ago", False),
        ("2027-06-01T01:00:00+02:00", "11 months ago", False),
        ("2027-06-01T00:00:00+00:00", "12 months ago", True),
    ],
)
def test_ages(engine, js, now, spelled, weaker):
    moment = datetime.fromisoformat(now)
    months = age.months_since("2026-06", moment)
    script = 'async (now) => (await load("core/age.js")).monthsSince("2026-06", new Date(now))'
    assert months == engine.evaluate(script, now)
    assert age.spell_age(months) == js("core/age.js", "spellAge", months) == spelled
    note = age.applicability_note(months, 12)
    assert note == js("core/age.js", "applicabilityNote", months, 12)
    assert ("weaker" in note) == weaker


@pytest.mark.parametrize(
    ("values", "unit", "logarithmic", "value", "position"),
    [
        ([0.9], "share", False, 0.25, 25),
        ([0.857, 0.98], "share", False, 0.85, 25),
        ([0.97, 1], "share", False, 0.98, 50),
        ([0.02, 0.3], "share", False, 0.1, 25),
        ([0.02, 0.33], "share", False, 0.1, 10),
        ([0, 0.95], "share", False, 0.25, 25),
        ([4, 8], "count", False, 5, 50),
        ([9000, 20000], "seconds", False, 7200, 25),
        ([0], "count", False, 0, 0),
        ([10, 900], "tokens", True, 100, 50),
        ([0, 1, 100], "count", True, 0, 0),
        ([0, 1, 100], "count", True, 1, 12),
        ([0, 1, 100], "count", True, 10, 56),
        ([1, 3600], "seconds", True, 60, 50),
    ],
)
def test_positions(js, values, unit, logarithmic, value, position):
    axis = axis_for(values, unit)
    assert (axis.logarithmic, axis.position(value)) == (logarithmic, position)
    assert js("core/axis.js", "position", axis.to_json(), value) == pytest.approx(position)


@pytest.mark.parametrize("values", [[1e15], [5e-324, 1e15], [1e-12], [0, 0]])
@pytest.mark.parametrize("unit", ["count", "seconds"])
def test_extreme_values_stay_on_the_axis(values, unit):
    axis = axis_for(values, unit)
    assert all(0 <= axis.position(value) <= 100 and format_value(value, unit) for value in values)
