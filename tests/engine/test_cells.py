import pytest

from tests.engine import test_profile
from tests.engine.test_profile import SPREAD, given

profile = test_profile.profile


@pytest.mark.parametrize(
    ("unit", "published", "local", "difference"),
    [
        ("share", {"value": 0.5}, 0.51, "+1 point"),
        ("share", {"value": 0.5}, 0.39, "\N{MINUS SIGN}11 points"),
        ("share", {"value": 0.5}, 0.50001, "same"),
        ("tokens", {"value": 100}, 69, "0.69×"),
        ("count", {"value": 100}, 101, "1.01×"),
        ("count", {"value": 1}, 1234.4, "1,234×"),
        ("count", {"value": 0}, 3, "+3"),
        ("count", {"value": 500} | SPREAD, 500.001, "+0.001"),
    ],
)
def test_difference(profile, unit, published, local, difference):
    [line] = profile([published], given(local), unit=unit)["lines"]
    assert (line["difference"], line["across"], line["publication"]) == (
        difference,
        "across P",
        "Pub, Dec 2026",
    )


@pytest.mark.parametrize(
    ("unit", "published", "local", "ends", "place", "band"),
    [
        ("share", {"value": 0.5}, 0.25, ["0", "100%"], 25, 0),
        ("count", SPREAD, 1000, ["1", "1K"], 100, 2),
        ("count", {}, 10, ["10", "100"], 0, 0),
        ("count", {}, 0, ["0", "100"], 0, 0),
        ("seconds", {"value": 3000}, 60, ["1 min", "1 h"], 0, 0),
        ("usd", {"value": 0.5}, 0.1, ["$0.1", "$1"], 0, 0),
    ],
)
def test_strip(profile, unit, published, local, ends, place, band):
    [line] = profile([published], given(local), unit=unit)["lines"]
    assert (line["ends"], line["strip"]["local"], len(line["strip"]["band"])) == (
        ends,
        pytest.approx(place),
        band,
    )
