"""The price list that the page costs logs with, from the data inside the genai-prices package.

web/core/prices.js reads it. The package only goes online when asked to update itself, and is never asked.
"""

import dataclasses
import json
from functools import cache
from importlib.metadata import distribution
from typing import Any

PRICES_NAME = "prices.json"
PACKAGE = "genai-prices"
# The package carries no date. This is the month in which the pinned version's entries were checked.
CHECKED = "2026-12"
# The first match counts, so a model's maker comes before Google, which also resells Claude.
PROVIDERS = ("anthropic", "openai", "google")
RATES = {
    "input_mtok": "input",
    "cache_read_mtok": "read",
    "cache_write_mtok": "write",
    "cache_write_1h_mtok": "writeLong",
    "output_mtok": "output",
}
TEXT_CLAUSES = ("equals", "starts_with", "ends_with", "contains")


def _clause(clause: Any) -> dict[str, Any]:
    match list(vars(clause).items()):
        case [("or_" | "and_" as kind, parts)]:
            return {kind: [_clause(part) for part in parts]}
        case [("regex", pattern)]:
            return {"regex": pattern}
        case [(kind, text)] if kind in TEXT_CLAUSES:
            return {kind: text.lower()}
    raise ValueError(f"{PACKAGE} matches a model in an unfamiliar way: {clause!r}")


def _tiers(rate: Any) -> list[tuple[int, float]]:
    """Dollars per million tokens, each with the prompt size above which it applies."""
    if not dataclasses.is_dataclass(rate):
        return [(0, float(rate))]
    tiered: Any = rate
    return [(0, float(tiered.base)), *((tier.start, float(tier.price)) for tier in tiered.tiers)]


def _price(rates: Any, constraint: Any = None) -> dict[str, Any]:
    price: dict[str, Any] = {
        name: _tiers(rate) for key, name in RATES.items() if (rate := vars(rates).get(key)) is not None
    }
    if constraint is None:
        return price
    if list(vars(constraint)) != ["start_date"]:
        raise ValueError(f"{PACKAGE} limits a price in an unfamiliar way: {constraint!r}")
    return {"from": constraint.start_date.isoformat(), **price}


def entry_of(model: Any) -> dict[str, Any]:
    is_dated = isinstance(model.prices, list)
    prices = (
        [_price(each.prices, each.constraint) for each in model.prices]
        if is_dated
        else [_price(model.prices)]
    )
    return {"id": model.id, "match": _clause(model.match), "prices": prices}


@cache
def price_list() -> str:
    # Slow to import, and most commands do not need it.
    from genai_prices.data import providers

    models = {provider.id: provider.models for provider in providers}
    package = distribution(PACKAGE)
    document = {
        "source": PACKAGE,
        "version": package.version,
        "date": CHECKED,
        "licence": package.read_text("licenses/LICENSE"),
        "models": [entry_of(model) for provider in PROVIDERS for model in models[provider]],
    }
    return json.dumps(document, separators=(",", ":"))
