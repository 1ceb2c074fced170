"""The price list that the page costs logs with, from the data inside the genai-prices package.

web/core/prices.js reads it. The package only goes online when asked to update itself, and is never asked.
"""

import dataclasses
import json
import re
from functools import cache
from importlib.metadata import distribution
from typing import Any

PRICES_NAME = "prices.json"
PACKAGE = "genai-prices"
# The package carries no date. This is the month in which the pinned version's entries were checked.
CHECKED = "2026-12"
# These list names that the package gives to no provider, such as "codex-mini" and "qwen.qwen3-32b-v1:0".
LAST_RESORTS = ("openai", "google", "aws")
RATES = {
    "input_mtok": "input",
    "cache_read_mtok": "read",
    "cache_write_mtok": "write",
    "cache_write_1h_mtok": "writeLong",
    "output_mtok": "output",
}
TEXT_CLAUSES = {"equals": "^{}$", "starts_with": "^{}", "ends_with": "{}$", "contains": "{}"}


def _pattern(clause: Any) -> str:
    """The package's rule for a name in lower case, as a regular expression."""
    match list(vars(clause).items()):
        case [("or_", parts)]:
            return "|".join(dict.fromkeys(map(_pattern, parts)))
        case [("and_", parts)]:
            return "^" + "".join(f"(?=.*(?:{_pattern(part)}))" for part in parts)
        case [("regex", pattern)]:
            return str(pattern)
        case [(kind, text)] if kind in TEXT_CLAUSES:
            return TEXT_CLAUSES[kind].format(_literal(text))
    raise ValueError(f"{PACKAGE} matches a model in an unfamiliar way: {clause!r}")


def _literal(text: str) -> str:
    return re.escape(text.lower()).replace(r"\-", "-")


def _rate(rate: Any) -> float | list[tuple[int, float]]:
    """Dollars per million tokens. Each tier comes with the prompt size above which it applies."""
    if not dataclasses.is_dataclass(rate):
        return float(rate)
    tiered: Any = rate
    return [(0, float(tiered.base)), *((tier.start, float(tier.price)) for tier in tiered.tiers)]


def _price(rates: Any, constraint: Any = None) -> dict[str, Any]:
    price = {name: _rate(rate) for key, name in RATES.items() if (rate := vars(rates).get(key)) is not None}
    match list(vars(constraint).items()) if constraint else []:
        case []:
            return price
        case [("start_date", start)]:
            return {"from": start.isoformat(), **price}
        case [("start_time", start), ("end_time", end)] if not (start.utcoffset() or end.utcoffset()):
            return {"daily": [time.hour * 3600 + time.minute * 60 for time in (start, end)], **price}
    raise ValueError(f"{PACKAGE} limits a price in an unfamiliar way: {constraint!r}")


def entry_of(model: Any) -> dict[str, Any]:
    is_dated = isinstance(model.prices, list)
    prices = (
        [_price(each.prices, each.constraint) for each in model.prices]
        if is_dated
        else [_price(model.prices)]
    )
    if model.id.endswith(":free") and prices == [{}]:
        prices = [{"input": 0.0, "output": 0.0}]
    pattern = _pattern(model.match)
    is_implied = pattern == f"^{_literal(model.id)}$"
    return {"id": model.id, **({} if is_implied else {"match": pattern}), "prices": prices}


def _provider(provider: Any) -> dict[str, Any]:
    fields = {
        "id": provider.id,
        "makes": provider.model_match and _pattern(provider.model_match),
        "alias": provider.provider_match and _pattern(provider.provider_match),
        "resells": provider.fallback_model_providers,
        "isLastResort": provider.id in LAST_RESORTS,
        "models": [entry_of(model) for model in provider.models],
    }
    return {name: value for name, value in fields.items() if value or name == "models"}


@cache
def price_list() -> str:
    # Slow to import, and most commands do not need it.
    from genai_prices.data import providers

    package = distribution(PACKAGE)
    document = {
        "source": PACKAGE,
        "version": package.version,
        "date": CHECKED,
        "licence": package.read_text("licenses/LICENSE"),
        "providers": [_provider(provider) for provider in providers],
    }
    return json.dumps(document, separators=(",", ":"))
