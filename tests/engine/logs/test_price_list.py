"""The real price list and its rules for names, against the genai-prices package itself."""

import json
import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from genai_prices import Usage, calc_price
from genai_prices.data import providers

from refdist.render.prices import price_list

PRICE = """async (list, calls) => {
  const { nameOf, costOf } = (await load("core/prices.js")).pricerOf(list);
  return calls.map(([usage, time]) => [nameOf(usage.model), costOf(usage, time, false)?.total ?? null]);
}"""
# Fees that refdist leaves out.
EXTRAS = {"requests_kcount", "output_reasoning_mtok"}

# These differ on purpose: see NAMES.
VARIANT = re.compile(r"[-:](free|batch)\b|distill|:[\d.]+b\b")


def names_in(clause):
    [(kind, value)] = vars(clause).items()
    if kind == "or_":
        return [name for part in value for name in names_in(part)]
    return [] if kind in ("regex", "and_") else [value]


def by_package(name, host, prompt, time):
    usage = Usage(input_tokens=prompt, cache_read_tokens=500, cache_write_tokens=200, output_tokens=70)
    try:
        return calc_price(usage, name, provider_id=host, genai_request_timestamp=time)
    except LookupError:
        return None


def test_every_provider_is_priced_as_the_package_prices_it(engine):
    chance, cases = random.Random(1), []
    for provider in providers:
        for model in provider.models:
            names = [model.id, *names_in(model.match)]
            for name in dict.fromkeys(
                [*names, f"{model.id}-20260102"] if provider.model_match else names[:1]
            ):
                time = datetime(2025, 6, 1, tzinfo=UTC) + timedelta(minutes=chance.randrange(850_000))
                call = (chance.choice([1000, 300_000]), time)
                if VARIANT.search(name.lower()):
                    continue
                if found := by_package(name, None, *call):
                    cases.append((name, *call, found, False))
                elif found := by_package(name, provider.id, *call):
                    cases.append((f"{provider.id}/{name}", *call, found, True))
    counts = {"cached": 500, "written": 200, "output": 70}
    calls = [
        [{"model": name, "prompt": size, **counts}, at.timestamp() * 1000] for name, size, at, *_ in cases
    ]
    agreed = set()
    ours = engine.evaluate(PRICE, json.loads(price_list()), calls)
    for (name, size, time, found, is_hosted), (listed, cost) in zip(cases, ours, strict=True):
        # Behind a host's prefix, the maker's own entry comes first.
        bare = re.sub(r"^.*/|(?<![^/.])[a-z-]+\.(?=[a-z])|-v\d+:\d+$", "", name.lower())
        if is_hosted and (made := by_package(bare, None, size, time)):
            found = made
        rates = {key for key, rate in vars(found.model_price).items() if rate is not None}
        if rates >= {"input_mtok", "output_mtok"} and not rates & EXTRAS:
            assert (listed, cost) == (found.model.id, pytest.approx(float(found.total_price))), name
            agreed.add(found.provider.id)
    assert len(agreed) >= 40


NAMES = {
    "global.openai.gpt-6-sol": "gpt-6-sol",
    "converse/jp.anthropic.claude-haiku-4-5-20251001-v1:0": "claude-haiku-4-5",
    "cx/gpt-5.5-xhigh": "gpt-5.5",
    "gpt-5(high)": "gpt-5",
    "claude-opus-5-thinking-max": "claude-opus-5",
    "claude-opus-5-5[1m]": "claude-opus-5-5",
    "claude-fable-5.1": "claude-fable-5-1",
    "gemini-2-5-pro": "gemini-2.5-pro",
    "gpt-5-20250807": "gpt-5",
    "moonshotai/Kimi-K2.5": "kimi-k2.5",
    "kimi-k2-thinking": "kimi-k2-thinking",
    "openrouter/qwen/qwen3-coder": "qwen/qwen3-coder",
    "copilot/mai-code-2": "mai-code-2",
    "codex-mini-latest": "codex-mini",
    "us.amazon.nova-pro-v1:0": "amazon.nova-pro-v1:0",
    "claude-4.5-sonnet-thinking": "claude-sonnet-4-5",
    "openrouter/anthropic/claude-sonnet-4.5:batch": "anthropic/claude-sonnet-4.5:batch",
    "openrouter/deepseek/deepseek-r1-distill-qwen-32b": "deepseek/deepseek-r1-distill-qwen-32b",
    # The package would charge the original's rates.
    "deepseek/deepseek-r1:free": None,
    "kimi-k2.5-free": None,
    "ollama/deepseek-r1:8b": None,
    "qwen3.5-27b-claude-4.6-opus-distilled": None,
    # Neither a host, a version nor a dearer mode is guessed.
    "qwen3-coder": None,
    "claude-opus-5-9": None,
    "gpt-5-9": None,
    "gpt-5-high-fast": None,
    "auto": None,
    "high": None,
}


def test_a_variant_has_its_own_price_or_none(engine):
    names = {
        f"{provider.id}/{model.id}": model.id
        for provider in providers
        for model in provider.models
        if VARIANT.search(model.id.lower())
    }
    calls = [[{"model": name, "prompt": 9, "cached": 0, "output": 9}, 1.8e12] for name in names]
    found = engine.evaluate(PRICE, json.loads(price_list()), calls)
    priced = {name: listed for name, (listed, cost) in zip(names, found, strict=True) if cost is not None}
    assert priced.items() <= names.items()
    assert {cost for name, (_, cost) in zip(names, found, strict=True) if name.endswith(":free")} == {0}


def test_what_gateways_add_is_taken_off(engine):
    calls = [[{"model": name, "prompt": 9, "cached": 0, "output": 9}, 1.8e12] for name in NAMES]
    found = engine.evaluate(PRICE, json.loads(price_list()), calls)
    assert {name: cost and listed for name, (listed, cost) in zip(NAMES, found, strict=True)} == NAMES
