import json
from decimal import Decimal
from types import SimpleNamespace

import pytest
from genai_prices.types import ClauseEquals, ConditionalPrice, ModelInfo, ModelPrice

from refdist.render.prices import entry_of, price_list

RATES = ModelPrice(input_mtok=Decimal(2), output_mtok=Decimal("7.5"), web_searches_kcount=Decimal(10))
ON_SUNDAYS = ConditionalPrice(SimpleNamespace(weekday=6), prices=RATES)


def test_an_entry_keeps_token_rates_only():
    assert entry_of(ModelInfo(id="m", match=ClauseEquals("M"), prices=RATES)) == {
        "id": "m",
        "prices": [{"input": 2, "output": 7.5}],
    }


@pytest.mark.parametrize(
    ("match", "prices"), [(SimpleNamespace(sounds_like="m"), RATES), (ClauseEquals("m"), [ON_SUNDAYS])]
)
def test_an_unfamiliar_clause_or_constraint_stops_the_build(match, prices):
    with pytest.raises(ValueError, match="unfamiliar"):
        entry_of(ModelInfo(id="m", match=match, prices=prices))


def test_the_list_names_its_source_and_stays_small():
    listed = json.loads(price_list())
    # The date is written by hand, so a new version must not slip in under the old one.
    assert (listed["version"], listed["date"]) == ("0.4.0", "2026-12")
    assert "Permission is hereby granted" in listed["licence"]
    assert len(price_list()) < 400_000
